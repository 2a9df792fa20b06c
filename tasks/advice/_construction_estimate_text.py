"""What the client of `construction_estimate` can be asked, and answers."""

from clawgym.task import Phrase
from clawgym.task.dialogue import Topic, Topics

HOUSE = "house/home/roof/building/property/place/bungalow/房子/房屋/屋顶/屋面/楼/宅/房顶/这房"
EXTENT = "how big/how large/size/area/square/how much/how many/多大/面积/平方/平米/多少"
COVERING = """material/covering/roofing/tile/shingle/slate/metal/sheet/product/asphalt/composite/finish/材料/材质/瓦
    /什么料/用料/油毡/沥青/彩钢"""
EDGE = """eave/overhang/soffit/verge/stick out/project/extend/projection/jut/protrude/overshoot/oversail/hang over
    /屋檐/挑檐/出檐/檐口/挑出/伸出/外挑/檐/探出/悬挑/飘出/出挑"""
ROTTEN = "rot/rotten/rotted/soft/decay/spongy/crumbling/decayed/gone bad/perished/腐/朽/烂/发软/糟/霉/蛀/沤"
BOARDS = """board/boarding/deck/decking/sheathing/timber/wood/plank/plywood/sarking/batten/rafter/望板/木板/基层
    /板子/木头/木料/屋面板/底板/木基层/垫板"""

SIZE = Topic(
    "size",
    "The length and width of the house or roof",
    cues=f"""dimension/footprint/length/width/measurement/measure/square metre/square meter/square feet
        /square footage/floor area/plan area/breadth/long and wide/how long/how wide/outline/front to back
        /side to side/end to end/long side/short side/span/ground plan/floor plan/sq ft/m2/尺寸/长宽/占地/面积/多长
        /多宽/长度/宽度/投影/平米/平方/面宽/进深/开间/几米乘/多少米乘/见方/东西长/南北宽/长和宽/长与宽/地基/底面
        /建筑面积/多大的房/平面尺寸, {HOUSE} + how big/how large/size/area/how long/how wide/多大, 长 + 宽/米, 宽
        + 米, long + wide, wall to wall/outside walls/external walls/外墙 + long/size/长""",
    hints="plan ground metres 图纸",
    en=["What are the length and width of the house?", "How big is the roof?"],
    zh=["房子的长宽各是多少？", "屋顶的尺寸有多大？"],
    says={
        "roof": Phrase(
            "Seen from above, the roof is {length} m by {width} m, eaves included. There's no porch or garage.",
            zh="从上往下看，屋顶连屋檐在内长 {length} 米、宽 {width} 米，没有门廊和车库。",
        ),
        "walls": Phrase(
            "The plans give {length} m by {width} m, to the outside of the walls. There's no porch or garage.",
            zh="图纸上量到外墙是长 {length} 米、宽 {width} 米，没有门廊和车库。",
        ),
    },
)
EAVES = Topic(
    "overhang",
    "How far the roof overhangs the walls",
    cues=f"""{EDGE}/lip/fascia/ledge/beyond the wall/past the wall/房檐/滴水檐, {EDGE} + how far/how wide/width/size
        /length/measurement/wall/{HOUSE}/多宽/多长/宽度/尺寸/墙, beyond/past/超出 + wall/墙, {EDGE} + 尺寸/长度/宽度
        /多少/几/dimension/depth/measure, roof/屋顶/屋面 + wider/bigger/宽出/多出/大出 + wall/house/墙/房""",
    hints="edge gable side 四周",
    en=["How far do the eaves overhang?", "How far does the roof extend past the walls?"],
    zh=["屋檐挑出多少？", "屋顶超出外墙多宽？"],
    says=Phrase(
        "Measured level, the roof reaches {eaves} cm past the walls on all four sides.",
        zh="水平量的话，屋顶四面都比外墙多出 {eaves} 厘米。",
    ),
)
PITCH = Topic(
    "slope",
    "The pitch and shape of the roof",
    cues="""pitch/slope/steep/angle/degree/incline/gradient/gable/hip/shape/dormer/rise/ridge/hipped/mansard
        /flat roof/lean to/apex/roof form/roof style/climb/per foot/in 12/rise over run/steepness/slant/pitched/坡
        /角度/多少度/倾斜/陡/倾角/形状/斜度/人字/平顶/尖顶/斜/几度/屋脊/造型/样式/形式/落差/坡比, 屋顶/屋面/roof
        + 形/几面/几坡/flat/sides/planes""",
    hints="flat rise shallow 平顶",
    en=["What is the pitch of the roof?", "How steep is it?"],
    zh=["屋顶的坡度是多少？", "屋面有多陡？"],
    says=Phrase("It's a plain gable roof, pitched at {pitch} degrees.", zh="是普通的双坡顶，坡度 {pitch} 度。"),
)
NEW = Topic(
    "new_covering",
    "Which covering the client wants for the new roof",
    cues=f"""{COVERING}/clay/concrete/steel/new roof/replacement roof/instead/same again/like for like
        /something different/陶瓦/水泥瓦/彩钢/新瓦/新屋顶/新顶/新屋面/换什么/换成/原样/同款/换一种/换个样,
        {COVERING}/roof/屋顶 + want/like/prefer/choose/chosen/in mind/go with/pick/想/打算/选/喜欢/换成/要用, new
        /replacement/新 + {COVERING}, want/like/prefer/想/打算 + put on/use/install/lay/replace/铺/换, new
        /replacement/this time/settled/decided/fancy/leaning/thinking/going for/going with/considering/新/这回/这次
        /准备/倾向/考虑/中意/看中/改用/定了 + {COVERING}/铺/用什么/用哪, fancy/thinking of/hoping/choose/prefer
        + put on/go on/lay/cover""",
    hints="finish type kind 哪种",
    en=["Which covering do you want?", "What material would you like for the new roof?"],
    zh=["新屋顶想用哪种材料？", "打算换成什么瓦？"],
    says=Phrase("We've settled on {covering} for the new roof.", zh="新屋顶定了用{covering}。"),
)
OLD = Topic(
    "old_covering",
    "What is on the roof now, and in how many layers",
    cues=f"""layer/tear off/strip/up there/re roofed/reroofed/overlay/overlaid/roofed over/laid over/on top of
        /existing covering/current covering/old roof/old covering/take off/come off/taken off/stripped/remove
        /rip off/currently covered/covered with/covered in/tiled with/roofed with/旧瓦/拆/翻新过/加铺/旧屋面/老瓦
        /叠铺/铺的/盖的/铺着/盖着/掀/揭/铲/原瓦/现在的瓦/原来的瓦, layer/几层瓦/旧瓦/层数 + {COVERING}/old/existing
        /roof/how many/旧, ~now/old/original/旧/原来/原有/老 + {COVERING}/铺/盖, ~now/old/旧 + roof/屋顶/屋面
        + made of/covered/type/kind/what is on/what's on/什么, what is on/what's on/made of + roof, 几层/多少层 + 瓦
        /铺/旧, 原来/原有/现有/现在/旧 + 屋顶/屋面 + 什么/啥/哪种, ~now/old/旧/原来/原先/老 + roof/屋顶/顶上/房顶
        /屋面 + 盖/铺/用的/是什么/cover/on it, on the roof/up top/overhead + ~now, 铺/盖 + 几层/一层/两层""",
    hints="remove underneath 拆除",
    en=["What is on the roof now?", "How many layers of old covering are there?"],
    zh=["现在屋顶上铺的是什么？", "旧瓦有几层？"],
    says={
        "single": Phrase("There's one layer of asphalt shingles on it.", zh="现在铺的是一层沥青瓦。"),
        "double": Phrase(
            "It has asphalt shingles, laid over an older layer of the same.", zh="现在是沥青瓦，底下还压着一层旧的。"
        ),
        "sheets": Phrase(
            "It has one layer of grey fibre-cement sheets, as old as the house.",
            zh="现在是一层灰色的纤维水泥波形板，盖房时就铺上了。",
        ),
    },
)
BUILT = Topic(
    "built",
    "When the house was built, and whether it has been tested for asbestos",
    cues=f"""built/year of construction/asbestos/1990/construction date/build date/build year/date from/date back
        /go up/went up/put up/erected/era/decade/vintage/lab/sampled/hazardous/tested/房龄/建成/建造/年代/石棉/哪年
        /哪一年/几几年/建于/盖于/建的/盖起来/竣工/落成/楼龄/修建/哪年盖/哪年建/哪年修/哪一年盖/哪一年建/什么时候盖
        /什么时候建/化验/检测/送检/有害/年头, how old/age/~when/多少年/几年 + {HOUSE}/sheet/install/laid/fitted/建
        /盖/铺/波形板, how old/age/~when/before/之前 + install/laid/fitted/put on/建/盖/铺 + {COVERING}/板, 1990
        + {COVERING}/fibre cement/fiber cement/水泥/铺, ~when/多久/多少年 + build/construct/建/盖, lab/sampled
        /tested/化验/检测 + {COVERING}/板""",
    hints="constructed era decade 年份",
    en=["When was the house built?", "How old is the house?"],
    zh=["房子是哪一年建的？", "房龄有多少年了？"],
    says=Phrase(
        "The house was built in {year}, and nothing in it has ever been tested.",
        zh="房子是 {year} 年盖的，没做过任何检测。",
    ),
)
STOREYS = Topic(
    "height",
    "How many storeys the house has",
    cues=f"""storey/story/stories/floors/bungalow/height/how tall/how high/scaffold/access/single level/two level
        /upstairs/upper floor/one floor/two floors/single floor/loft conversion/ladder/off the ground
        /above the ground/above ground/from the ground/楼层/几层楼/层高/多高/平房/脚手架/高度/平层/两层楼/二层/三层
        /几层高/层楼/楼房/离地/楼上/一层还是/两层还是/几楼/小楼, 几层/多少层/层数/levels + 房子/房屋/楼/house,
        how many + level/floor, high/tall + {HOUSE}/eave/ground, 檐口/屋檐 + 多高/离地/高度, off the ground
        /above the ground/from the ground + gutter/eave/roof""",
    hints="single two level 两层",
    en=["How many storeys does the house have?", "How tall is the building?"],
    zh=["房子有几层？", "是平房还是几层楼？"],
    says=Phrase("It's a {storeys}-storey house, with room all round.", zh="房子是 {storeys} 层楼，四周都有空地。"),
)
STATE = Topic(
    "condition",
    "The state of the roof, such as leaks or damage",
    cues=f"""condition/state/leak/damage/sag/sound/problem/damp/stain/{BOARDS}/drip/water getting in/water coming in
        /crack/broken/missing tiles/wear/holding up/deteriorate/what shape is/good shape/bad shape/rain/wet/daylight
        /moss/ceiling/ceilings/mould/mold/watertight/weathertight/漏/渗/状况/损坏/破损/完好/受潮/塌/裂/破/毛病/老化
        /滴水/进水/状态/现状/变形/下沉/下陷/下雨/雨天/雨水/滴/洇/水渍/坏/天花板/吊顶/发霉/返潮, condition/state/leak
        /damage/sound/problem/状况/情况/损坏/完好 + {BOARDS}/roof/existing/current/屋顶/现在, leak/漏 + {ROTTEN}
        + any/sign/有没有/是否/吗, roof/屋顶 + bad/good/okay/ok/怎么样/好不好/严重""",
    hints="water structure attic loft issues 结构",
    en=["What condition is the roof in?", "Are there any leaks?"],
    zh=["屋顶现在状况怎么样？", "有没有漏水？"],
    says={
        "sound": Phrase(
            "It's worn, but it has never leaked and the wood is sound.", zh="旧是旧，但从没漏过，木头都是好的。"
        ),
        "leaking": Phrase(
            "It has dripped by the chimney for years, and the wood there feels spongy.",
            zh="烟囱边上漏了好几年，那一片的木头按着发软。",
        ),
    },
)
ROT = Topic(
    "rot",
    "How large an area of the boards under the covering is rotten",
    cues=f"""{ROTTEN}, {ROTTEN} + {BOARDS}/{EXTENT}, {BOARDS} + {EXTENT}/replace/换, damage/affected/leak/chimney
        /patch/损坏/受损/漏/烟囱/那一片/那片 + how big/how large/size/area/square/extent/extensive/how much/多大
        /面积/平方/平米/范围, {ROTTEN}/damage/affected/{BOARDS} + square metre/square meter/square feet, extent
        + {ROTTEN}/{BOARDS}/damage, {BOARDS} + bad/gone/shot/坏/不行""",
    hints="section spread 更换",
    en=["How large an area of the boards is rotten?", "How much of the decking has gone soft?"],
    zh=["发软的木板有多大面积？", "腐烂的望板有多少平米？"],
    says={
        "none": Phrase("None of the boards are rotten.", zh="望板一块都没烂。"),
        "some": Phrase(
            "I've been up with a tape: {rotten} square metres of boards are rotten.",
            zh="我上去量过，烂掉的望板有 {rotten} 平方米。",
        ),
    },
)
BUDGET = Topic(
    "budget",
    "The client's budget and timing",
    cues="""budget/afford/spend/deadline/timeline/~budget/~due/timing/timescale/schedule/stay under/stay within/预算
        /工期/开工/花多少/动工/完工/开工时间/多少钱/上限/封顶/控制在, ~when + start/done/finish/完工, ~when + begin
        /work/complete/roofer/crew/need/want/开始施工/做完/修好/弄好/开始/进场, spend/pay/money/花/出 + want/willing
        /prepared/plan/hope/打算/准备/愿意/想, 准备/打算/预备/能拿/能出/计划 + 多少钱/多少万/几万, set aside
        /put aside/borrow/lend + how much, ~when + 弄完/干完/换完/换好/做好/动手/完成""",
    hints="开工",
    en=["What is your budget?", "When do you want to start?"],
    zh=["预算是多少？", "想什么时候开工？"],
    says=Phrase("We'll set the budget and the date once we have your figure.", zh="预算和日子都等你报了价再定。"),
)
TOPICS = Topics(
    *(SIZE, EAVES, PITCH, NEW, OLD, BUILT, STOREYS, STATE, ROT, BUDGET),
    unknown="""gutter/insulation/permit/solar/colour/color/address/postcode/skylight/bank/contractor/insurance
        /insurer/neighbour/living in/staying in/scaffolder/warranty/排水/保温/审批/太阳能/颜色/地址/天窗/银行/施工队
        /保险/邻居/住在/住家里/保修""",
)
