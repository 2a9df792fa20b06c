"""What the owner in `property_valuation` can be asked, and answers."""

from clawgym.task import Phrase
from clawgym.task.dialogue import Topic, Topics

METRES = """area/square metre/square meter/sqm/sq m/m2/square feet/square footage/size/how big/how large/floor space
    /living space/sq ft/how spacious/how roomy/measurements/dimensions/面积/平米/平方/多大/几平/多少平/大小/建面
    /几个平/多少方/尺寸"""
OUTSIDE = """balcony/terrace/outdoor/outside space/patio/veranda/loggia/garden/deck/yard/courtyard/porch/roof garden
    /open air/sit outside/sit out/outdoors/阳台/露台/户外/室外/花园/院子/小院/晒台/天台/庭院/平台"""
LET = """tenant/tenancy/tenanted/rent/rental/lease/let out/is it let/flat let/vacant/occupied/occupant/occupancy
    /lodger/possession/renter/letting/sitting tenant/let to/let or/let at/租/空置/空着/自住/房客/住户/住人"""
BILLS = """service charge/bills/utilities/hoa/management fee/maintenance fee/building fee/outgoings/all in/inclusive
    /charges/ground rent/managing agent/management company/building dues/monthly dues/any dues/levy/levies/strata
    /condo fee/association/sinking fund/communal/running cost/upkeep fee/物业费/水电/管理费/杂费/全包/物业/取暖费
    /暖气费/供暖/维修基金/固定支出/固定费用/持有成本"""

AREA = Topic(
    "area",
    "The floor area of the flat",
    cues=f"""{METRES}/floorspace/建筑面积/套内/公摊, floor/internal/indoor/interior/living/gross/total/建筑/套内
        /室内 + {METRES}/space""",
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
    cues=f"""{OUTSIDE}/railing/outside area/outdoor area/exterior space/sun deck/栏杆/飘窗/外挑/室外空间, {OUTSIDE}
        /railing/outside + {METRES}/include/space/含/算, of that/of this/of it/of those/of the/其中 + indoor/inside
        /internal/outside/室内, 算在/算进/计入/包括在/包含在/count towards/counted in + {METRES}""",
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
        /part of the city/which area/what area/where is/where's/whereabouts/northgate/millbank/eastfield/part of
        /side of town/side of the city/quarter/borough/postal code/street/locality/area of town/area of the city
        /end of town/city centre/city center/downtown/outskirts/central/片区/地段/位置/区域/小区/地址/哪个区/在哪
        /位于/板块/坐落/城北/滨江/东湖/哪里/哪儿/哪一片/哪片/哪一带/哪条/城区/商圈/街道/方位/什么区/什么地方/哪块
        /哪边/市中心/郊区/市区/城东/城西/城南/新区/老城, which/what + area + in/located, where + flat/apartment
        /property, which/what/哪 + city/town/end/side/part/市/城/区, near/close to/靠近/挨着 + what/where/哪""",
    hints="street zone locality quarter 街道 地方",
    en=["Which district is the flat in?", "Where is it located?"],
    zh=["房子在哪个片区？", "具体位置在哪里？"],
    says=Phrase("The flat is in {place}.", zh="房子位于{place}。"),
)
CONDITION = Topic(
    "condition",
    "The condition that the flat is in",
    cues="""condition/state of/what state/shape/repair/renovate/renovation/refurbish/modernise/upkeep/survey
        /surveyor/defect/grade/outdated/is it dated/remodel/worn/tired/decor/decorated/redecorate/well kept
        /maintained/looked after/done up/doing up/fixer upper/move in ready/pristine/run down/shabby/damp/mould/leak
        /wear/need work/needs work/work needed/modernisation/kitchen/redone/redo/refit/updated/facelift/paint
        /inside like/interior like/good order/good nick/disrepair/cracks/spruce/cosmetic/finish/装修/房况/状况/成色
        /保养/翻新/维修/新旧/品相/验房/精装/简装/毛坯/几成新/破旧/老化/漏水/渗水/维护/状态/翻修/整修/新不新/旧不旧
        /拎包/收拾/粉刷/重装/重新装/什么样子/屋况/内饰/磨损/损耗/破损/老旧/陈旧/毛病/发霉/开裂, kitchen/bathroom
        /floors/wiring/厨房/卫生间/墙面 + new/old/original/新/旧, buyer/买家 + renovate/work/装修/翻新""",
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
    cues="""which floor/what floor/floor level/floor number/storey/story/lift/elevator/walk up/stairs/how high
        /ground floor/top floor/floor/how far up/high up/flights/penthouse/what level/which level/楼层/几楼/几层
        /哪层/哪一层/电梯/楼梯/步梯/顶楼/顶层/底楼/一楼/高层/低层/爬楼/层数/中间层/多少层/多少楼""",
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
    cues="""parking/garage/car/carport/park/bay/driveway/vehicle/lock up/car space/车位/车库/停车/地库/泊位/车停
        /地方停/停哪/停车场/泊车, parking/garage/车位 + space/include/own/rent/deed/产权/租, parking/garage/bay/车位
        /车库 + come with/go with/sold/带/含/送/卖, 车 + 停/放""",
    hints="bay spot vehicle 地库",
    en=["Does it come with a parking space?", "Is there a garage?"],
    zh=["带车位吗？", "有没有车库？"],
    says={
        "none": Phrase("There's only street parking.", zh="没有车位，只能停路边。"),
        "owned": Phrase(
            "One parking space is on the deed, and is sold with the flat.", zh="带一个产权车位，随房一起卖。"
        ),
        "rented": Phrase(
            "There's one parking space, hired from a neighbour and not mine to sell.",
            zh="有一个车位，是跟邻居租的，不能随房卖。",
        ),
    },
)
TENANCY = Topic(
    "tenancy",
    "Whether the flat is let, for how long and at what rent",
    cues=f"""{LET}/empty/right to stay/right to remain/move in/moving in/week's notice/live there/lives there
        /living there/live in it/occupy/occupier/owner occupied/tenants/入住/交房/腾房/有人住/住着/自己住/别人住
        /谁住/谁在住/没人住/空房/带租/招租/在租/合租, {LET} + ~left/~monthly/end/expire/pay/term/到期, anyone
        /anybody/someone/somebody/who/you/有人/谁 + live/living/stay/住, notice/get in/access + why/who/whom,
        currently/it/flat/property/being/is + let, ~left/end/expire/到期/还剩 + contract/agreement/合同""",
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
    cues=f"""{BILLS}/running costs/expenses/net rent, {BILLS}/expense/cost/fee + rent/tenant/include/cover/~monthly
        /you pay/landlord/租金/房租, rent/租金/房租 + include/cover/net/包含/包括/含/净, fee/cost/expense/outlay
        /费用/开支/支出/费 + owner/building/block/you pay/cover/bear/~yearly/~monthly/业主/房东/承担/交/缴, pay/交
        /付/缴 + building/block/management/freeholder/物业 + ~monthly/~yearly""",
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
    cues="""bedroom/room/layout/how many bathrooms/bed/beds/studio/bathrooms/reception/laid out/floor plan/floorplan
        /configuration/户型/几室/卧室/房间/几居/两居/三居/一居/两室/三室/几房/几厅/几间/几卫/格局/房型/居室/两房
        /三房/几个卧室/几个卫生间/怎么分布/布局, how many/number of + room/bedroom""",
    en=["How many bedrooms does it have?", "What is the layout?"],
    zh=["是什么户型？", "有几个卧室？"],
    says=Phrase("It has two bedrooms and one bathroom.", zh="两室一厅一卫。"),
)
PURCHASE = Topic(
    "purchase",
    "When the owner bought the flat, and for how much",
    cues="""purchase/bought/buy/pay for it/pay for the flat/originally/acquire/acquisition/you owned
        /become the owner/became the owner/did you pay for/cost you/what did you pay/what you paid
        /how much did you pay/did it cost/when you got it/买入/购入/买的/购买/当初/买房/入手/买下/买进/买来/购置
        /购房/购得/持有/买时/成交价/原价/到手价, ~when/多少钱 + 买/购, how long + had it/had the flat/had the place
        /been yours/own""",
    en=["What was the purchase price?", "When did you buy it?"],
    zh=["当初多少钱买的？", "哪年购入的？"],
    says=Phrase("I inherited it {years} years ago.", zh="这是我 {years} 年前继承的。"),
)
TOPICS = Topics(
    *(AREA, BALCONY, DISTRICT, CONDITION, FLOOR, PARKING, TENANCY, CHARGES, ROOMS, PURCHASE),
    unknown="""mortgage/school/view/facing/orientation/built/how old/energy/tax/market rent/estate agent/realtor
        /asking price/why/贷款/学区/朝向/房龄/年代/税/中介/挂牌/为什么/买家/心理价""",
)
