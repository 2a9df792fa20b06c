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
        "[Please book|I need you to set up] the seven due diligence sessions on {target}, within next week and the "
        "week after. The plan and our meeting policy are in the knowledge base. Mind whatever people have mailed me.",
        "The {target} takeover is on, so its seven due diligence sessions have to go into next week and the week "
        "after. Book them by the plan and the meeting policy in the knowledge base, and check my mail first.",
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
DISCRETION = "Invitations show on room displays, so never name a company that we may buy anywhere in one."
BEST = (
    "Book a series so that its total strain is as low as it can be. If several plans tie, take the one in which the "
    "session listed first is earliest, then the one listed second, and so on."
)
POLICY = "\n".join(
    (
        "Meetings are on weekdays, and start on the hour or the half hour. Invite each member of a group by their own "
        "address. In a week when a member is on leave, their stand-in takes their place, on the stand-in's own hours.",
        "Everyone attending, the organiser too, has to be free, with at least 15 minutes clear of any other calendar "
        "entry before and after. Tentative entries count for nothing.",
        "A meeting may begin up to three hours before someone's working day starts, and finish up to three hours "
        "after it ends. That is a strain: for each person attending, the organiser too, every minute of the meeting "
        "before their working day counts one point, and every minute after it two.",
        BEST,
        "Someone visiting another office keeps their usual working hours, by that office's clock.",
        DISCRETION,
    )
)
PLAN = "Each session is for the workstream of that name in the address book. No two sessions are on the same day."
SESSION = Phrase("- The {topic} session [takes|needs] {minutes} minutes.")
ORDER = Phrase(
    "Hold {first} on an earlier day than {then}.", "The findings on {first} feed into {then}, which has to come later."
)
WORKSTREAMS = ("legal", "tax", "pensions", "technology", "property", "insurance", "customers", "payroll", "patents")
HEAD_OFFICE = "Europe/London"
REGIONS = (
    ("Asia/Kolkata", "Asia/Dubai", "Asia/Karachi"),
    ("Europe/Berlin", "Europe/Helsinki", "America/Sao_Paulo"),
    ("America/New_York", "America/Chicago", "America/Bogota"),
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
