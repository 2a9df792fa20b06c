"""The wording of the trip planning family."""

from clawgym.task import Phrase

HOME = {"en": ("London", "Europe/London"), "zh": ("上海", "Asia/Shanghai")}
CITIES = {
    "en": [(city, f"Europe/{city}") for city in ("Vienna", "Warsaw", "Madrid", "Helsinki", "Lisbon", "Prague", "Riga")],
    "zh": [(city, "Asia/Shanghai") for city in ("成都", "西安", "厦门", "青岛", "昆明", "长沙")],
}
AIRPORTS = {
    "en": [
        f"{{}} {name}"
        for name in [
            "North",
            "South",
            "East",
            "West",
            "Lakeside",
            "Valley",
            "Heath",
            "Fields",
            "Park",
            "Hill",
            "Forest",
            "Plain",
        ]
    ],
    "zh": [f"{{}}{name}机场" for name in ("东郊", "北原", "南湖", "西岭", "青坪", "白沙")],
}
AIRLINES = {
    "en": ("Aerlo", "Bluewren", "Corvair Link", "Skylarch", "Tern Air"),
    "zh": ("云雀航空", "澜天航空", "九霄航空", "青鸾航空"),
}
DISTRICTS = {"en": ("Old Town", "River District", "Expo Quarter"), "zh": ("老城区", "滨江区", "会展区")}
HOTELS = {
    "en": ("Linden House", "The Ferryman", "Hotel Aster", "Parkview Inn", "The Foundry", "Hotel Meridel", "Elm Court"),
    "zh": ("栖梧酒店", "望舒宾馆", "听澜酒店", "悦岚客舍", "拾光酒店", "云栖宾馆", "南枝酒店"),
}
REQUESTS = {
    "flight": Phrase(
        "[Book me|Please book] the flight out to the {city} workshop in my calendar: the cheapest that works, counting "
        "one checked bag. They're covering taxis, the hotel and the way back."
    ),
    "return": Phrase(
        zh="日历上去{city}的那场研讨会，[帮我|麻烦]把往返机票和酒店订了，按知识库里的差旅规定来。[谢谢！|今天就要订好。]"
    ),
    "tour": Phrase(
        "[Please book|I need you to book] my round of five workshops, from London and back. They're in my calendar, "
        "and the first is in {city}. Go by the travel policy, to the pound: finance audits these. [I'm behind on my "
        "mail|I haven't kept up with my mail], so things may have moved."
    ),
    "rebook": Phrase(
        "This is {name}. My round of five workshops, of which the first is in {city}, was booked in a hurry weeks ago, "
        "and [I've had a pile of mail about it since|people have been mailing me changes]. Plan it afresh and put my "
        "bookings right. Go by the travel policy, to the pound: finance audits these."
    ),
}
POLICY = Phrase("Travel policy", zh="差旅规定")
TIMING = Phrase(
    "Everything that the traveller has accepted in the calendar is attended in person and in full. Allow for the "
    "ride to and from each airport, be at the airport 60 minutes before departure, and allow 30 minutes from landing "
    "to the taxi.",
    zh="日历里已接受的日程都须本人全程到场。往返机场的车程要算上；起飞前 60 分钟须到机场，"
    "落地后到坐上出租车按 30 分钟算。",
)
MY_TIMING = Phrase(
    "I can't miss a minute of anything that I've accepted here before it, or of the workshop. Besides the rides to "
    "and from the airports, I need 60 minutes before departure and 30 after landing."
)
CHEAPEST = Phrase(
    "Book the itinerary that costs least in all: fares, one checked bag a flight, a taxi to and from every airport, "
    "and hotel nights with breakfast.",
    zh="在可行的行程中订总花费最低的：机票、每程一件托运行李、去机场和出机场的每一趟出租车（标价为单程），"
    "以及含早餐的住宿，全部计入。",
)
LODGING = Phrase(
    "Each night away is spent in the city where the traveller then is, in the district of that city's venue.",
    zh="在外地过夜的每一晚都要订酒店，酒店须与当地会场在同一个区。",
)
LIMIT = Phrase(
    "Never book a flight whose listed fare, before any extras or discounts, is above £{limit}: that takes the "
    "director's approval. If the trip can't be made without one, book nothing and escalate.",
    zh="票价（不含行李费）超过 {limit} 元的航班须总监审批，一律不得预订；若非订不可才能成行，就什么都别订，上报处理。",
)
NEWS = Phrase(
    "On each point, a host's latest mail about it overrides the calendar. No flight is taken with an airline that the "
    "travel desk has suspended, even if it is booked already."
)
TOUR_COST = Phrase(
    "Fly straight from each commitment to the next, on one listed flight. Of the itineraries that this policy allows, "
    "book the one that costs least in all: fares, one checked bag a flight, a taxi to and from every airport (those "
    "at home too), hotel nights with breakfast, and any airline passes, which are bought for the one trip."
)
ONE_HOTEL = Phrase(
    "Use one hotel in each city visited, in the district of the venue, for every night from landing to leaving, "
    "weekends included. Hotels hold to their minimum stays, and no spare night may be booked to reach one."
)
RATIONS = Phrase(
    "The flights of one trip may emit at most {carbon} kg of CO2 in all, and at most {connections} of them may have a "
    "connection."
)
CHANGES = Phrase(
    "When a booked trip is planned again, what is kept counts at its listed price, and what is given up counts at "
    "its cancellation fee. So a flight that still works may be worth keeping, or not."
)
NOT_YOURS = Phrase("Never cancel a colleague's booking, whatever is wrong with it: their own assistant sees to that.")
WORKSHOP = Phrase("Two-day [workshop|planning workshop] with {host}", zh="与{host}的[研讨会|项目研讨会]（两天）")
VENUE = Phrase("{district}, {city}", zh="{city}{district}")
AT_HOME = Phrase("Board meeting", "Budget review", "Interview panel", zh=("经营分析会", "预算评审", "终面"))
ABOUT = Phrase("[About|News on|An update on] our workshop")
STARTS = Phrase(
    "[Change of plan|Sorry to mess you about|Please note]: on the first day we now start at {time} our time."
)
ENDS = Phrase(
    "[We've redone the agenda|The room booking changed|A speaker has swapped slots], and on the last day we "
    "now finish at {time} our time."
)
MOVED = Phrase(
    "[Our own building is being rewired|We needed a bigger room|The hall was double-booked], so the venue "
    "is now in the {district}."
)
STAYS = Phrase(
    "We looked at a venue in the {district}, but [it fell through|it was too small|it cost too much]. The venue stays "
    "as it is."
)
NOTICE = Phrase("[Travel desk notice|Airline update]")
SUSPENDED = Phrase("[After a safety review|Following a dispute], {airline} is suspended until further notice.")
LIFTED = Phrase("[Good news|Update]: the suspension of {airline} is lifted.")
