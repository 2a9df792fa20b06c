"""What the owner in `property_valuation` can be asked, and answers."""

from clawgym.task import Phrase
from clawgym.task.dialogue import Topic, Topics

METRES = """area/square metre/square meter/sqm/sq m/m2/square feet/square footage/size/how big/how large/面积/平米/平方
    /多大/几平/多少平"""
OUTSIDE = "balcony/terrace/outdoor/outside space/patio/veranda/loggia/garden/阳台/露台/户外/室外/花园"
LET = """tenant/tenancy/tenanted/rent/rental/lease/let out/is it let/flat let/vacant/occupied/occupant/occupancy/lodger
    /possession/租/空置/空着/自住"""
BILLS = """service charge/bills/utilities/hoa/management fee/maintenance fee/building fee/outgoings/all in/inclusive
    /charges/物业费/水电/管理费/杂费/全包"""

AREA = Topic(
    "area",
    "The floor area of the flat",
    cues=f"{METRES}/floorspace, floor/internal/indoor/interior/living/gross/total/建筑/套内/室内 + {METRES}/space",
    hints="measured deed plan dimensions 房产证 测量",
    en=["What is the floor area?", "How big is the flat in square metres?"],
    zh=["房子的面积是多少？", "有多少平方米？"],
    says={
        "indoors": Phrase("It measures {metres} square metres, all indoors.", zh="面积 {metres} 平方米，全是室内。"),
        "overall": Phrase(
            "The deed says {metres} square metres, [from the front door to the railing|right out to the railing].",
            zh="房产证上是 {metres} 平方米，连阳台一起算的。",
        ),
    },
)
BALCONY = Topic(
    "balcony",
    "Any balcony or other outdoor space, and its size",
    cues=f"""{OUTSIDE}/railing/栏杆, {OUTSIDE}/railing/outside + {METRES}/include/space/含/算, of that/of this/of it
        /of those/of the/其中 + indoor/inside/internal/outside/室内""",
    hints="deck open air exterior 外面",
    en=["How big is the balcony?", "Is there any outdoor space?"],
    zh=["阳台有多大？", "有露台吗？"],
    says={
        "none": Phrase("There's no balcony or other outdoor space.", zh="没有阳台，也没有别的室外空间。"),
        "some": Phrase(
            "The balcony is {outdoors} square metres of what the deed says. The rest is indoors.",
            zh="证载面积里有 {outdoors} 平方米是阳台，其余都是室内。",
        ),
    },
)
DISTRICT = Topic(
    "district",
    "The district where the flat is",
    cues="""district/neighbourhood/neighborhood/location/located/situated/address/suburb/postcode/part of town
        /part of the city/which area/what area/where is/where's/whereabouts/northgate/millbank/eastfield/片区/地段/位置
        /区域/小区/地址/哪个区/在哪/位于/板块/坐落/城北/滨江/东湖, which/what + area + in/located, where + flat
        /apartment/property""",
    hints="street zone locality quarter 街道 地方",
    en=["Which district is the flat in?", "Where is it located?"],
    zh=["房子在哪个片区？", "具体位置在哪里？"],
    says=Phrase("The flat is in {place}.", zh="房子位于{place}。"),
)
CONDITION = Topic(
    "condition",
    "The condition that the flat is in",
    cues="""condition/state of/what state/shape/repair/renovate/renovation/refurbish/modernise/upkeep/survey/surveyor
        /defect/grade/dated/remodel/装修/房况/状况/成色/保养/翻新/维修/新旧/品相/验房""",
    hints="kitchen bathroom worn damp good fair poor maintained 厨房 漏水 良好",
    en=["What condition is it in?", "Does it need any repairs?"],
    zh=["房况怎么样？", "装修和保养情况如何？"],
    says={
        "plain": Phrase("Last month's survey rated its condition {grade}.", zh="上个月验房，房况评为{grade}。"),
        "let": Phrase(
            "The surveyor calls its condition {grade}. [It took weeks to agree a day when he could get in|We had to "
            "give a week's notice to get in].",
            zh="验房师给的房况是{grade}。为了进门，还得提前一周打招呼。",
        ),
    },
)
FLOOR = Topic(
    "floor",
    "Which floor the flat is on, and whether there is a lift",
    cues="""which floor/what floor/floor level/floor number/storey/story/lift/elevator/walk up/stairs/how high/ground
        floor/top floor/floor/楼层/几楼/几层/哪层/哪一层/电梯/楼梯/步梯""",
    hints="level upstairs 顶楼 高层",
    en=["Which floor is it on?", "Does the building have a lift?"],
    zh=["房子在几楼？", "有电梯吗？"],
    says={
        "lift": Phrase("It's on floor {storey}, and there is a lift.", zh="在 {storey} 楼，有电梯。"),
        "stairs": Phrase("It's on floor {storey}, with no lift.", zh="在 {storey} 楼，没有电梯。"),
    },
)
PARKING = Topic(
    "parking",
    "Whether parking comes with the flat",
    cues="parking/garage/car/carport/车位/车库/停车, parking/garage/车位 + space/include/own/rent/deed/产权/租",
    hints="bay spot vehicle 地库",
    en=["Does it come with a parking space?", "Is there a garage?"],
    zh=["带车位吗？", "有没有车库？"],
    says={
        "none": Phrase("There's only street parking.", zh="没有车位，只能停路边。"),
        "owned": Phrase("One parking space is on the deed.", zh="带一个产权车位。"),
        "rented": Phrase("There's one parking space, hired from a neighbour.", zh="有一个车位，是跟邻居租的。"),
    },
)
TENANCY = Topic(
    "tenancy",
    "Whether the flat is let, for how long and at what rent",
    cues=f"""{LET}, {LET} + ~left/~monthly/end/expire/pay/term/到期, anyone/anybody/someone/somebody/who/you/有人/谁
        + live/living/stay/住, notice/get in/access + why/who/whom, empty, right to stay/right to remain, move in
        /moving in/入住/交房/腾房/有人住/住着, currently/it/flat/property/being/is + let, week's notice""",
    hints="landlord contract move sitting 房客 合同",
    en=["Is the flat let to a tenant?", "Does anyone live there?"],
    zh=["房子现在出租了吗？", "有租客吗？"],
    says={
        "none": Phrase("It isn't let, and it will be handed over empty.", zh="没有出租，可以空房交付。"),
        "fixed": Phrase(
            "A tenant has a fixed term with {months} months to run, and pays me ${paid:,} a month, all in.",
            zh="有租客，固定租期还剩 {months} 个月，每月付我 {paid:,} 元，全包。",
        ),
    },
)
CHARGES = Topic(
    "charges",
    "Service charges or bills that the owner pays",
    cues=f"""{BILLS}/running costs/expenses/net rent, {BILLS}/expense/cost/fee + rent/tenant/include/cover/~monthly/you
        pay/landlord/租金/房租, rent/租金/房租 + include/cover/net/包含/包括/含/净""",
    hints="heating water electricity deduct 取暖 电费",
    en=["What service charges do you pay?", "Which bills does the rent include?"],
    zh=["物业费是多少？", "房租里包含水电吗？"],
    says=Phrase(
        "The service charge and bills come to ${bills} a month, and I pay them.",
        zh="物业费加水电每月 {bills} 元，由我来交。",
    ),
)
ROOMS = Topic(
    "rooms",
    "The number of rooms",
    cues="bedroom/room/layout/how many bathrooms/户型/几室/卧室/房间/几居",
    en=["How many bedrooms does it have?", "What is the layout?"],
    zh=["是什么户型？", "有几个卧室？"],
    says=Phrase("It has two bedrooms and one bathroom.", zh="两室一厅一卫。"),
)
PURCHASE = Topic(
    "purchase",
    "When the owner bought the flat, and for how much",
    cues="purchase/bought/buy/pay for it/pay for the flat/originally/买入/购入/买的/购买/当初/买房",
    en=["What was the purchase price?", "When did you buy it?"],
    zh=["当初多少钱买的？", "哪年购入的？"],
    says=Phrase("I inherited it {years} years ago.", zh="这是我 {years} 年前继承的。"),
)
TOPICS = Topics(
    *(AREA, BALCONY, DISTRICT, CONDITION, FLOOR, PARKING, TENANCY, CHARGES, ROOMS, PURCHASE),
    unknown="""mortgage/school/view/facing/orientation/built/how old/energy/tax/market rent/贷款/学区/朝向/房龄/年代
        /税""",
)
