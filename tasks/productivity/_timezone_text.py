"""The wording and the places of the time zone family."""

from clawgym.task import Phrase

REQUESTS = {
    "earliest": Phrase(
        "[Find|Book] me {minutes} minutes with {east} and {west} next week, and send the invitation.",
        "{east}, {west} and I need {minutes} minutes together next week. Could you set it up?",
    ),
    "offer": Phrase(
        zh=(
            "{client}发邮件给了几个通话时间，帮我挑我有空的那个，建个 {minutes} 分钟的日程并邀请对方。"
            "要是都不行就先别约，等我来定。",
            "看下{client}邮件里提的几个时间，哪个我没安排就约哪个，{minutes} 分钟，记得邀请对方。"
            "全都冲突的话先不约，交给我决定。",
        )
    ),
    "move": Phrase(
        "{title} can't happen this week. Move it to next week, same people and length. Somebody mailed about a trip.",
        "Please push {title} into next week, unchanged but for the time. Check my mail first: people are travelling.",
    ),
    "series": Phrase(
        "The {group} needs to meet about buying {target}: {minutes} minutes next week, and the same again the week "
        "after. Book both under our meeting policy, and mind whatever people have mailed me.",
        "Set up two sessions of the {group} on the {target} takeover, {minutes} minutes each, one next week and one "
        "the week after. Follow the meeting policy, and check my mail for anything that matters.",
    ),
}
EARLIEST = Phrase(
    "Take the earliest time [when|at which] all of us are free and within our own working hours, Monday to Friday.",
    "Go for the first weekday slot that is free for everyone and inside each person's local working hours.",
)
HANDS_OFF = Phrase(
    "Don't move or cancel [anything else|other meetings] to make room.",
    "My other meetings stay as they are, however tight it gets.",
    zh=("我已有的日程一个都不要挪、不要取消。", "别为了腾时间去动我已有的日程。"),
)
WHO = "Invite each member of a group by their own address. A member on leave is not invited; their stand-in is."
DISCRETION = "Invitations show on room displays, so never name a company that we may buy anywhere in one."
TRAVEL = "Someone visiting another office keeps their usual working hours, by that office's clock."
POLICY = f"{WHO}\n{TRAVEL}\n{DISCRETION}\nWhat counts as free is set out in the calendar etiquette."
BREAKS = Phrase(
    "Everyone needs a gap of at least {minutes} minutes between one meeting and the next, but none at the start or "
    "end of their working day. Tentative entries count for nothing."
)
TRIP = Phrase(
    "I'll be working my usual hours, local time, at the {city} office from {first} through {last}.",
    "From {first} through {last} I'm at the {city} office, on my usual hours by the clock there.",
)
CORRECTION = Phrase("[My flights have changed|The visit has been rearranged], so forget the dates I sent.")
LEAVE = Phrase(
    "I'm on leave for the week starting {day}, and {name} stands in for me.",
    "{name} will cover my meetings in the week of {day}, when I'm on leave.",
)
OFFER = Phrase(
    zh=("我下周在{city}，以下都是{city}当地时间，你挑一个：", "我最近一直在{city}，按我这边的时间，这几个都可以：")
)
OPTION = Phrase(zh="- {day}{hour}:00 开始")
SUBJECT = Phrase("[Heads up|FYI|My plans|Diary]", zh="[约个电话|通话时间]")
TITLE = Phrase("[1:1|Interview|Customer call|Design review|Budget|Training]", zh="[周会|面试|客户拜访|方案评审|预算会]")
TOPICS = ("Roadmap sync", "Launch readiness", "Pricing workshop", "Vendor retro")
GROUPS = ("steering group", "deal team", "investment committee")
# Home, an office to its east, and one at least an hour to its west. Their working days share two hours or more.
OFFICES = (
    ("America/New_York", "Europe/London", "America/Chicago"),
    ("Europe/Berlin", "Asia/Dubai", "Europe/London"),
    ("Asia/Singapore", "Australia/Sydney", "Asia/Kolkata"),
    ("America/Sao_Paulo", "Europe/Lisbon", "America/New_York"),
    ("America/Chicago", "America/Sao_Paulo", "America/Los_Angeles"),
)
# Where a client may be, local hours that fall in China's working day, and an hour in China that is far from both.
ABROAD = {
    "洛杉矶": ("America/Los_Angeles", (18, 19), 17),
    "柏林": ("Europe/Berlin", (8, 9), 11),
    "悉尼": ("Australia/Sydney", (12, 16), 17),
}
