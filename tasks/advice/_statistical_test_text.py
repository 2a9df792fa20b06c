"""What the client of `statistical_test` can be asked, and answers."""

from clawgym.task import Phrase
from clawgym.task.dialogue import Topic, Topics

PEOPLE = """people/person/participant/subject/patient/individual/volunteer/student/everyone/respondent/sleeper/user
    /recruits/人/受试者/被试/参与者/患者/对象/样本/参加者/志愿者/学员/病人/个体"""
ARMS = """group/condition/arm/treatment/intervention/programme/program/version/regimen/therapy/method/approach/组
    /条件/方案/处理/干预/课程/疗法/项目/方法/疗程"""
SITES = """site/clinic/cluster/centre/center/class/classroom/school/ward/hospital/practice/campus/branch/village
    /location/hub/站点/诊所/中心/班/医院/社区/群/机构/门诊/学校/病区/科室/院区/场所/地点/网点"""
MEASURES = """outcome/endpoint/dependent variable/response variable/metric/measures/variable/结局/指标/因变量/终点
    /结果变量"""

KIND = Topic(
    "outcome_type",
    "What kind of outcome is recorded (a numeric measurement or a yes/no result)",
    cues=f"""continuous/binary/categorical/ordinal/numeric/numerical/yes no/yes or no/dichotomous/likert/{MEASURES}
        /pass fail/quantity/quantitative/qualitative/rating scale/success or failure/improved or not
        /whether they improved/level of measurement/连续/二分类/分类变量/数值/等级/计量/打分/评分/是否型/定量/定性
        /计数资料/是或否/是与否/有效无效/分数/得分/量表/二元/二值, type/kind/sort/scale/nature/类型/哪种/哪类/什么样
        + {MEASURES}/data/measurement/数据/变量/资料, what/什么 + measuring/record/测, response/result/data + score
        /count/number/category, number/score/measurement + category/yes/label/tick, {MEASURES} + number/score
        /measured/recorded/form/记录/衡量/形式""",
    hints="scale score rating proportion interval units measured response quantitative 分数 定量 定性 测量 取值",
    en=["What type of outcome did you record?", "Is the outcome continuous or binary?"],
    zh=["结局指标是什么类型的？", "数据是连续的还是二分类的？"],
    says={
        "score": Phrase("Everything we record is a score on a continuous scale.", zh="我们记录的都是连续的分数。"),
        "binary": Phrase("Everything we record is a plain yes or no.", zh="我们记录的都只有“是”和“否”两种结果。"),
    },
)
GROUPS = Topic(
    "conditions",
    "How many groups or conditions are compared",
    cues=f"""how many groups/how many conditions/how many arms/组数/几组/几个组/多少组/几种/两组还是/三组/组别,
        how many/number of/two/three/几/多少/两/三 + {ARMS}, what/which/哪些 + {ARMS} + compare/比, third/another
        /more than two/第三/不止两 + {ARMS}""",
    hints="compared comparing control levels interventions arms alternatives 对照 比较 几种 水平",
    en=["How many conditions are you comparing?", "Are there two groups or more?"],
    zh=["一共比较几种方案？", "有几个组？"],
    says=Phrase("We're comparing {conditions} programmes.", zh="一共比较 {conditions} 种方案。"),
)
PAIRING = Topic(
    "pairing",
    "Whether the same subjects took part in every condition, or different ones in each",
    cues=f"""paired/unpaired/matched/crossover/cross over/within subject/between subject/repeated measures
        /independent/before and after/study design/parallel/same people/same subjects/same participants
        /different people/own control/serve as their own/switch over/swap/within person/between groups/配对/独立
        /交叉/同一批/同一组/被试内/被试间/组间/组内/自身对照/前后/重复测量设计/不同的人/同一个人身上/平行/两批/两拨
        /同一拨/同一群/同批/各组不同/轮流/先后/都做/都试/都参加/都体验, same/different/separate/相同/不同/同样
        + {PEOPLE}/{SITES}, same/different/separate/independent + {PEOPLE}/{SITES} + {ARMS}, both/all/only one
        /just one/所有/都/只 + {ARMS} + receive/get/try/go through/experience/take part/do/run/complete/接受/参加
        /经历, paired/independent/配对/独立 + {ARMS}/sample/样本, each/every/每 + {PEOPLE}/{SITES} + both/all
        /just one/only one/one of/single/more than one/一种/两种/所有 + {ARMS}, try/did/do/use/take/complete/undergo
        /体验/试/做/用/参加 + both/two/两种/两个/两套 + {PEOPLE}/everybody/each""",
    hints="design parallel overlap sequence turn twice related linked tried 设计 平行 先后 依次 轮流 交叉",
    en=["Did the same people take part in every condition?", "Are the samples paired or independent?"],
    zh=["各方案用的是同一批人吗？", "样本是配对的还是独立的？"],
    says={
        "paired": Phrase("Everyone went through every programme, in turn.", zh="每个人都先后参加了所有方案。"),
        "separate": Phrase("Nobody was in more than one programme.", zh="每个人只参加了一种方案，各组互不相干。"),
    },
)
SHAPE = Topic(
    "shape",
    "The shape of the data's distribution (roughly normal, or skewed with outliers)",
    cues=f"""normal/normality/skew/skewness/distribution/bell/histogram/outlier/symmetric/shapiro/q q/qq/gaussian
        /extreme value/lopsided/tail/bell curve/kurtosis/symmetrical/asymmetric/wild values/extreme/bunched/plot
        /spread out/far from/far above/far below/way out/stand out/unusually high/unusually low/正态/偏态/分布
        /直方图/异常值/离群/对称/极端值/钟形/偏斜/长尾/拖尾/左偏/右偏/偏度/峰度/歪/极值/形态/形状/特别离谱/特别大
        /特别高/特别低/差得很远/偏离/离谱, normal/skew/distributed/distribution/正态/分布 + {MEASURES}/data/score
        /differences/{ARMS}/数据, 分数/得分/评分/score + 钟形/正态/对称/偏/分布/bell/skew/normal/symmetric/outlier
        /plot/histogram""",
    hints="tails plot plotted lopsided spread curve look residuals heavy 长尾 偏斜 形状 画图 形态",
    en=["Are the scores roughly normally distributed?", "Is the data skewed?"],
    zh=["数据大致服从正态分布吗？", "直方图有没有明显偏态？"],
    says={
        "normal": Phrase("However I plot it, it's a tidy bell shape.", zh="不管怎么画图，都是很规整的钟形。"),
        "skewed": Phrase(
            "However I plot it, it's badly skewed, with a long tail.", zh="不管怎么画图，都偏得厉害，拖着长尾巴。"
        ),
        "none": Phrase("With only yes or no, there's no shape to plot.", zh="只有是和否，画不出什么分布形状。"),
    },
)
ENROLLED = Topic(
    "enrolled",
    "How many people were enrolled in the study",
    cues=f"""sample size/your n/total n/enrol/recruit/headcount/intake/signed up/cohort size/样本量/人数/招募/入组
        /纳入/多少例/多少名/招了/招到/招收/报名/总例数/几个人/多少人/多少位, ~count + {PEOPLE}, how many people
        /how many participants/how many subjects/how many patients/sample size/多少人/样本量 + {ARMS}, how big
        /how large/多大 + sample/study/group/样本, how many/多少 + start/begin/join/take part/enter/sign up
        /at the outset/baseline/参加/参与""",
    hints="total overall cohort altogether distinct unique signed started headcount 总共 总数 参加 招了 规模",
    en=["How many people did you enrol in all?", "What is your sample size?"],
    zh=["一共招募了多少人？", "样本量是多少？"],
    says={
        "stayed": Phrase(
            "We enrolled {recruited} people in all, and lost none.", zh="一共招募了 {recruited} 人，无人退出。"
        ),
        "at_first": Phrase(
            "We enrolled {recruited} people in all, at the start.", zh="最初招募的总数是 {recruited} 人。"
        ),
    },
)
DROPOUTS = Topic(
    "dropouts",
    "How many people dropped out or have missing data",
    cues=f"""drop/dropout/withdraw/withdrew/missing/attrition/incomplete/complete/finish/lose/quit/usable/exclude
        /lost to follow up/pull out/pulled out/gave up/give up/fell away/no show/left early/leave early
        /left the study/blank/gaps/abandon/discontinue/made it to the end/to the end/stayed/along the way/partway
        /midway/part way/didn't finish/did not finish/可用/有效数据/有效样本/做完/中途/脱落/退出/缺失/失访/流失/完成
        /完整/放弃/掉队/半途/漏填/漏测/空缺/不全/缺漏/缺数据/没做完/坚持/缺值/空值/退组/丢失/不做了/没来/失联, drop
        /withdraw/withdrew/usable/可用/做完/没做/missing/complete/finish/lose/leave/脱落/退出/缺失/失访/完成/完整
        + {PEOPLE}/~count/{MEASURES}/{ARMS}, data/results/scores/数据/结果 + everyone/everybody/all of them
        /all participants/齐/都有/收全/全不全""",
    hints="left gaps excluded remained analysable unusable stayed 剔除 漏填 丢失 坚持 放弃",
    en=["Did anyone drop out?", "How many participants have missing data?"],
    zh=["有人中途退出吗？", "有多少人的数据缺失？"],
    says={
        "none": Phrase("Everybody finished, and nothing is missing.", zh="所有人都完成了，数据没有缺失。"),
        "some": Phrase(
            "We lost {lost} of them, who left no usable data.", zh="有 {lost} 人中途退出，没留下可用的数据。"
        ),
    },
)
READINGS = Topic(
    "readings",
    "How many readings were taken from each person",
    cues=f"""reading/replicate/how many times/how often/more than once/time points/timepoints/one row/several rows
        /multiple rows/几次/几条/多少条/多少次/次数/读数/几回/几遍/几晚/几个晚上/多少晚/时间点/复测/多条/好几条/一条
        /多行/几行/一行, ~count/multiple/several/repeated/多个/多次/重复 + reading/measurement/observation
        /data point/row/测量/观测/数据点/记录, reading/measurement/observation/data point/row/times/测/读数/次 + per
        /each/每 + {PEOPLE}, {PEOPLE} + 重复测/多次测, measured/测 + once/twice/repeatedly/一次/多次, how many/多少
        /几 + night/score/value/record/entry/assessment/sample/数据/记录/值 + each/per/every/apiece/每/一个人/人均,
        per participant/per person/per subject/per patient/apiece/每人/每个人/每位 + how many/多少/几, measurement
        /observation/score/reading + each/per/apiece, 多条/几条/一条/多次/几次 + 同一个人/每个人/一个人/每人/记录""",
    hints="repeat repeated sessions visits timepoints rows 重复 时间点 几遍 几条",
    en=["How many readings did you take from each person?", "How many times was each participant measured?"],
    zh=["每个人测了几次？", "每人有多少个读数？"],
    says=Phrase(
        "Readings per person, programme and outcome: {readings}.", zh="每人在每种方案下，每项指标测 {readings} 次。"
    ),
)
OUTCOMES = Topic(
    "outcomes",
    "How many separate outcomes will be tested",
    cues=f"""how many outcomes/multiple comparisons/multiple testing/number of outcomes/outcome count
        /number of endpoints/多重比较/指标个数/指标数/结局数, ~count/multiple/several/more than one/single/other
        /just one/only one/多个/多项/一个/哪些/别的/其他/主要/primary/secondary + {MEASURES}/tests/hypotheses/检验
        /假设, how many/多少/几 + things/comparisons/measures/questions + test/analyse/检验/分析, 几个/几项/多少个
        /多少项 + {MEASURES}/结果, besides/apart from/other than/除了 + sleep/score/睡眠/评分/得分 + test/measure
        /else/检验/测/别的/其他""",
    hints="hypotheses primary secondary separate multiplicity bonferroni correction 次要 校正 几项 项目",
    en=["How many outcomes will you test?", "Is there a single endpoint or several?"],
    zh=["一共要检验几项指标？", "结局指标有多少个？"],
    says=Phrase("Outcomes to test, all equally important: {outcomes}.", zh="要检验的指标有 {outcomes} 项，不分主次。"),
)
ASSIGNMENT = Topic(
    "assignment",
    "Whether individuals or whole sites were assigned to the conditions, and how many sites",
    cues=f"""assign/allocate/random/randomise/nested/{SITES}/multicentre/multi centre/multisite/en bloc/one by one
        /person by person/individually/分配/随机/分组/整群/按人/按个人/逐个/整批/整班/整个/分派/指派/抽签/怎么分
        /如何分/按什么分, ~count/assign/allocate/randomise/分配/随机 + {SITES}, assign/allocate/randomise/分配/随机
        /分到 + {PEOPLE}/{ARMS}/unit/level/individually/单位, whole/entire/整 + {SITES}/{ARMS} + assign/put/分,
        end up in/ended up in/put into/placed in/sorted into/split into/divided/who got which/decide who/分到/怎么分
        /如何分/划分 + {ARMS}/{PEOPLE}, which programme/which group/which arm/which condition/哪个方案/哪一组/哪组
        + decide/choose/determine/get/go/决定/进/分""",
    hints="level unit entire separately whole individually multicentre locations together 个人 单位 整体 几家 地点",
    en=["Were people assigned individually or by site?", "How many clinics were randomised?"],
    zh=["是按个人还是按站点分配的？", "随机分组是怎么做的？"],
    says={
        "people": Phrase(
            "We randomised people one by one, all at one clinic.", zh="是按个人随机分配的，都在同一家诊所。"
        ),
        "sites": Phrase(
            "We randomised whole clinics, {sites} of them in all.", zh="是整家诊所一起随机分配的，一共 {sites} 家。"
        ),
    },
)
SOFTWARE = Topic(
    "software",
    "Which software the client uses for the analysis",
    cues="""software/package/spss/stata/python/excel/r/sas/tool/statistics program/jamovi/jasp/prism/graphpad/matlab
        /minitab/rstudio/scipy/stats program/软件/工具/程序/平台, what/which/什么/啥 + run/analyse/crunch/跑/算/分析
        + use/in/with/用""",
    hints="running environment program language prism jamovi 程序 平台 语言",
    en=["Which software do you use?", "Do you work in R or SPSS?"],
    zh=["您用什么统计软件？", "平时用什么工具做分析？"],
    says=Phrase("I use [R|SPSS|Stata], not very well.", zh="我用 [R|SPSS|Stata]，不太熟。"),
)
DEADLINE = Topic(
    "deadline",
    "When the analysis is due",
    cues="""deadline/due/timeline/how soon/how much time/by when/urgent/~due/resubmission/resubmit/截止/期限/多急
        /交稿/返修/修回/来得及, ~when + need/submit/要/交/投稿, ~when/how long/多久/几天 + reviewer/back/ready
        /finish/hand in/deliver/reply/respond/revision/审稿/回复/完成/提交/出结果""",
    hints="submission submit timeframe date hurry reviewer needed 时间 交稿 来得及 着急",
    en=["When is your deadline?", "How soon do you need the results?"],
    zh=["截止日期是什么时候？", "什么时候要交稿？"],
    says=Phrase("The paper is due in [two|three|five] weeks.", zh="论文[两|三|五]周后要交。"),
)
TOPICS = Topics(
    *(KIND, GROUPS, PAIRING, SHAPE, ENROLLED, DROPOUTS, READINGS, OUTCOMES, ASSIGNMENT, SOFTWARE, DEADLINE),
    unknown=f"""variance/standard deviation/effect size/power/covariate/confounder/age/gender/ethics/funding/blind
        /journal/one sided/two sided/one tailed/two tailed/方差/标准差/效应量/协变量/混杂/年龄/性别/伦理/经费/盲
        /期刊/单侧/双侧, variance/spread/age/方差/年龄 + {ARMS}/{PEOPLE}""",
)
