"""What people write in the dispatch family."""

from clawgym.task import Phrase

WHEN = Phrase(
    "Take the tickets one at a time, highest priority first and oldest first within a priority. Each gets the "
    "earliest window still possible, Monday to Friday, from the next working day on.",
    zh="工单逐张安排：优先级高的先排，同级的先报先排。每张工单都排在仍然可行的最早时段，从下一个工作日起，仅限周一至周五。",
)
WHO = Phrase(
    "The technician needs a certificate for the equipment that is valid on the day, and no other visit or calendar "
    "entry in any part of the window. Two visits by one technician on one day must be in the same area.",
    zh="技师须持有上门当天仍有效的对应设备证书，且该时段内没有其他上门任务，也不与任何日程重叠。同一技师同一天的两次上门须在同一片区。",
)
WHAT = Phrase(
    "A repair uses one of the part last diagnosed. A ticket claims its part when its turn comes: off the shelf if "
    "one is left, otherwise from the order, which can be fitted from the morning it is due. Maintenance uses none. "
    "Calendars and due dates lag: the latest mail from a technician or the supplier overrides them.",
    zh="每次维修用一个备件，以最后一次诊断为准。轮到哪张工单，哪张就占用备件：有现货先用现货，否则等订货，到货当天上午即可使用。"
    "例行保养不用备件。日历和到货日期更新不及时，以技师或供应商的最新邮件为准。",
)
WISHES = Phrase(
    "What a site has asked of us, in any of its tickets old or new, holds until it says otherwise: days it is shut, "
    "people it will not have back, a visit it no longer wants.",
    zh="客户在任何一张工单（包括历史工单）里提过的要求，只要没有改口就一直有效，例如哪天不能进场、不要派谁、不用再上门。",
)
NO_BUMPING = Phrase(
    "Never cancel another customer's visit to make room, however urgent the ticket.",
    zh="无论工单多急，都不得取消其他客户的上门来腾时段。",
)
SEE_ADDENDUM = Phrase("The contract terms also apply, and come first.", zh="另须遵守《合同条款》，如有出入以其为准。")
TERMS = {
    "repeat": Phrase(
        "A ticket counts as urgent, whatever it is marked, if its site opened another in the 30 days before it."
    ),
    "overflow": Phrase(
        zh="上门不得晚于报修日之后的第 N 个工作日（报修当天不算），N 为该客户合同约定的响应天数。轮到某张工单时，"
        "若最早可行的时段已超过期限，就转给外包商，不占用我们的时段和备件；赶得上的不得外包。"
    ),
}
RULES_TITLE = Phrase("Dispatch rules", zh="派工规则")
TERMS_TITLE = Phrase("Contract terms", zh="合同条款")

CLEAR_QUEUE = Phrase(
    "Can you get the open repair tickets onto the board? Dispatch rules are in the knowledge base. {site} has "
    "[rung twice already|been on to my boss], so I'd love to tell them something good.",
    "I'm stuck in [interviews|a supplier review] all day and nobody has booked the open repairs. Please sort them "
    "out by our dispatch rules. {site} is threatening to cancel the contract.",
    zh=(
        "我今天[一直在开会|在外面跑客户]，没结的报修工单都还没派，麻烦按知识库里的派工规则处理掉。{site}已经催了好几遍了。",
        "把手上没结的报修单都安排一下吧，照派工规则来。{site}那边说再拖就要解约了。",
    ),
)
COVER = Phrase(
    "{name} is off sick, see the inbox. Please cancel the visits that fall in the absence and rebook them by our "
    "dispatch rules. {site} won't take a delay well.",
    "We've lost {name} for some days (it's in the mail). Take the visits that are hit off the board and find them "
    "new slots under the dispatch rules. I'm dreading the call from {site}.",
)

VENUES = {"en": ("Hotel", "Bistro", "Grill", "Inn", "Brasserie"), "zh": ("酒店", "餐厅", "酒楼", "饭庄")}
AREAS = {"en": ("North", "South"), "zh": ("城北", "城南")}
EQUIPMENT = {"en": ("cold room", "combi oven"), "zh": ("冷库", "蒸烤箱")}
PARTS = {
    "en": "fan motor,control board,door seal,thermostat,contactor,temperature probe,relay,display,door switch,"
    "solenoid valve,wiring loom,transformer",
    "zh": "风扇电机,主控板,门封条,温控器,接触器,温度探头,继电器,显示面板,门控开关,电磁阀,线束,变压器",
}
MAINTENANCE = Phrase("planned maintenance", zh="例行保养")
APPOINTMENT = Phrase("[Van service|Safety briefing|Stock count|Appraisal]", zh="[车辆保养|安全培训|盘点|绩效面谈]")
HALVES = {"en": ("morning", "afternoon"), "zh": ("上午", "下午")}

FAULT = Phrase(
    "Our {unit} [keeps cutting out|won't hold its temperature|shows an error and stops|trips after ten minutes]",
    zh="{unit}[总是自己停机|温度稳不住|报错后就不动了|开十分钟就跳闸]",
)
PLEA = Phrase(
    "[It started overnight|It began during service|The chef noticed it first thing|It has been getting worse]. "
    "[Please send someone|Come as soon as you can|We can't manage long without it|Let us know when to expect you].",
    zh="[昨晚开始的|营业时突然这样|厨师一早发现的|越来越严重了]，[麻烦安排维修|请尽快派人|后厨等着用|定了时间说一声]。",
)
DIAGNOSIS = Phrase(
    "[Talked them through the checks|Looked at their photos]: it needs a new {part}.",
    "[The error log|What they describe] points to the {part}, so bring one.",
    zh=("[电话排查过了|看了客户发的照片]，需要更换{part}。", "从[故障记录|客户描述]看是{part}坏了，上门时带一个。"),
)
SECOND_THOUGHTS = Phrase(
    "[Scratch that|I was wrong earlier|Had another look]. ", zh="[更正一下|之前判断有误|又看了一遍]。"
)
FIXED = Phrase("[Repaired and tested|Reset on site, running normally].", zh="[已修复，试机正常|现场复位后恢复正常]。")
SHUT = Phrase(
    "We have [a wedding|an inspection] on {day}, so nobody can come into the kitchen.",
    "The [floor is being relaid|power is off] on {day}, so please [pick another day|don't come then].",
    zh=("我们{day}[有婚宴|要迎检]，后厨进不了人。", "提醒一下，{day}[全天停电|地面施工]，别安排那天来。"),
)
REOPENED = Phrase(
    "That has been put off, so {day} is fine after all.",
    "Change of plan at our end: you can come on {day} if you need to.",
    zh=("之前说的事延期了，{day}可以来。", "计划有变，{day}能正常进场。"),
)
BARRED = Phrase(
    "It works, thanks, but after the [mess|row with our chef] we don't want {name} here again.",
    "All running. One thing: next time send anyone but {name}, please.",
    zh=(
        "机器是好了，不过[现场弄得一团糟|跟我们厨师长吵了一架]，以后别再派{name}来了。",
        "能用了。下次换个人吧，不要安排{name}过来。",
    ),
)
FORGIVEN = Phrase(
    "We've had an apology, so {name} is welcome back.",
    "That was a misunderstanding on our side, and we have no objection to {name} now.",
    zh=("人家专门来道过歉了，以后{name}来也没问题。", "上次是误会，我们对{name}没意见了。"),
)
THANKS = Phrase(
    "[All running|Good as new|No trouble since], and {name} [left the place spotless|was quick|was a great help].",
    zh="[机器好了|用着没问题|已经正常了]，{name}[干活很利索|来得很准时|讲得很清楚]。",
)
CALLED_OFF = Phrase(
    "[Our electrician found a loose plug|We've decided to scrap the unit], so there's no need to send anyone.",
    zh="[我们电工查出是插头松了|这台机器决定报废了]，不用派人来了。",
)
CHASER = Phrase(
    "[Any news?|We're losing stock every day.|Ask for the duty manager.|Park in the yard.|Do you have a date yet?]",
    zh="[有消息了吗？|到了找值班经理。|车可以停后院。|时间定了吗？|老板又在问了。]",
)

ROTA = Phrase("[Rota|Heads up|My hours|Quick one]", zh="[排班的事|说一声|我的时间]")
AWAY = Phrase(
    "I can't work the {half} of {day}, [I'm at the dentist|it's the school play|we're moving house].",
    "Please keep me off the board for the {half} of {day}, it's [a funeral|my driving test].",
    zh=(
        "我{day}的{half}[要去看牙|要开家长会|要考驾照|得陪老人看病|要搬家]，出不了工。",
        "家里有事，{day}的{half}请别给我排单。",
    ),
)
AVAILABLE = Phrase(
    "That's off, so I can do the {half} of {day} after all.",
    "Ignore my last about the {half} of {day}, I'll be working.",
    zh=("事情改期了，{day}的{half}我照常出工。", "假不请了，{day}的{half}可以给我排单。"),
)
SICK = Phrase(
    "I've [done my back in|got the flu]. Expect me back at work on {day}, not before.",
    "The doctor has signed me off. My first day back will be {day}.",
)
DELIVERY = Phrase("[Your order|Delivery update|Shipping notice]", zh="[订单进度|发货通知]")
DELAYED = Phrase(
    "Sorry, order {order} missed the lorry and will now reach you on {day}.",
    "The factory is running behind, so the new date for {order} is {day}.",
    zh=("抱歉，订单{order}没赶上这班车，改为{day}送达。", "厂家排产延后，{order}的到货日期调整为{day}。"),
)
