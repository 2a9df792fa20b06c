"""What the client of `sample_size` can be asked, and answers."""

from clawgym.task import Phrase
from clawgym.task.dialogue import Topic, Topics

CROWD = "traffic/visitor/visit/user/people/session/customer/audience/uv/hits/views/流量/访客/用户/访问/人"
CONVERT = """conversion/convert/subscribe/sign up/signup/purchase/buy/sign ups/take up/checkout/转化/下单/订阅/付费
    /购买/注册/成交/成单/掏钱/买单/开通"""
CHANGE = """lift/uplift/effect/improvement/increase/difference/gain/mde/detect/detectable/bump/boost/improve/better
    /raise/delta/sensitivity/move the needle/提升/效应/差异/提高/增幅/涨幅/检测/检出/改善/改进/涨/差别/差距/效果
    /好多少/高多少/增量"""

BASELINE = Topic(
    "baseline",
    "The page's current conversion rate",
    cues=f"""baseline/base rate/cvr/{CONVERT}/primary metric/success metric/转化率/基线/基准/指标/付费率/订阅率
        /注册率/下单率/购买率/成交率, {CONVERT} + rate/~now/percent/percentage/share/fraction/proportion/control/率
        /比例, {CONVERT} + percent/percentage/share/fraction/proportion/rate/how many/比例/多少 + {CROWD}, dashboard
        /analytics/后台 + rate/check/率, percent/percentage/share/fraction/proportion/比例/百分之 + pay/paying
        /become customers/成交, ~share/100/一百 + {CONVERT}/pay, ~now/existing/old/control/原/旧/老 + page/页
        + perform/rate/表现/率, 多少/几个/how many + 会订阅/会付费/会买/会注册/会下单/go on to/end up + 人/people
        /visitors/访客/用户, 后台/dashboard/analytics + 查/看/look/pull/read + 最近/最新/latest/actual/真实""",
    hints="actual measured latest verify 实际 最新",
    en=["What is your current conversion rate?", "What is the baseline rate?"],
    zh=["现在的转化率是多少？", "基线水平是多少？"],
    says={
        "people": Phrase(
            "I've just checked: {rate}% of the people who see the page subscribe, there and then.",
            zh="我刚查了后台：看到页面的人里有 {rate}% 当场订阅。",
        ),
        "visits": Phrase(
            "The dashboard has {rate}% of visits ending in a paid subscription on the spot.",
            zh="后台显示，{rate}% 的访问当场带来付费订阅。",
        ),
        "trial": Phrase(
            "By the dashboard, {rate}% of visits lead to a paid subscription once the free trial is up.",
            zh="按后台的数，{rate}% 的访问会在免费试用结束后带来付费订阅。",
        ),
    },
)
LIFT = Topic(
    "smallest_lift",
    "The smallest improvement worth detecting",
    cues=f"""{CHANGE}/relative/absolute/percentage points/worthwhile/worth it/worth switching/worth shipping/相对
        /绝对/百分点/值得/划算/有意义, {CHANGE} + {CONVERT}/rate/转化率, smallest/minimum/minimal/worth/meaningful
        /hope/expect/target/最小/至少/值得/希望/预期/目标 + {CHANGE}/change/变化/{CONVERT}/转化率, how small
        /smallest/tiniest/minimum detectable/最小/最少/起码 + win/care/matter/notice/change/在乎/关心/看出, {CHANGE}
        + success/win/switch/ship/adopt/成功/上线/换/采用, {CHANGE} + {CONVERT}/转化率 + 多少才/才算/才值得""",
    hints="better sensitivity matter justify 幅度",
    en=["What is the smallest lift worth detecting?", "What minimum effect do you care about?"],
    zh=["最小想检测出多大的提升？", "至少提高多少才值得上线？"],
    says={
        "relative": Phrase(
            "It's worth shipping from a relative gain of {lift}%.", zh="比现在相对提升 {lift}% 就值得上线。"
        ),
        "points": Phrase(
            "It has to add {lift} percentage points to be worth shipping.", zh="要高出 {lift} 个百分点才值得上线。"
        ),
    },
)
TRAFFIC = Topic(
    "traffic",
    "The page's daily traffic",
    cues=f"""traffic/visitor/uv/dau/pv/volume/page views/pageviews/hits/footfall/eyeballs/uniques/how busy
        /how popular/流量/访客/访问量/日活/访问人数/日访问/浏览量/人流/客流/人次/访问数/多少人看/多少人访问
        /多少人来, {CROWD} + daily/a day/per day/each day/weekly/a week/per week/~monthly/每天/日均/一天/每日/每周,
        how many/多少 + {CROWD} + page/site/see/reach/get/页面/网站, how many/多少 + {CROWD} + land/arrive/come/hit
        /view/open/来/看/打开/进""",
    hints="unique land average 独立",
    en=["How much traffic does the page get a day?", "How many daily visitors do you have?"],
    zh=["页面每天有多少访客？", "日均流量是多少？"],
    says={
        "people": Phrase("The page gets {daily:,} new people a day.", zh="页面每天有 {daily:,} 名新访客。"),
        "website": Phrase(
            "We log {daily:,} visits a day to the page, all on the website.",
            zh="页面每天有 {daily:,} 次访问，全部来自网站。",
        ),
        "both": Phrase(
            "Website and app together, the page has {daily:,} visits a day.",
            zh="网站和 App 加起来，页面每天有 {daily:,} 次访问。",
        ),
    },
)
REPEATS = Topic(
    "repeat_visits",
    "How many visits one person makes on average",
    cues=f"""repeat/returning/come back/revisit/deduplicate/more than once/visit frequency/visits each/visits per
        /sessions per/return visit/come again/人均/回访/重复/去重/复访/回头/几回/几趟/几遍/频次/频率/反复/同一个人
        /同一用户/同一人, visit/session/times/访问/几次 + per person/per user/per visitor/per unique/each person
        /each user/each visitor/one person/a person/average person/average user/average visitor/typical visitor
        /typical user/same person/人均/每人/每个人/每个用户/每位/一个人/一个用户, how many times/how often/几次
        /多少次 + visit/user/person/访问/来, unique/distinct/different/individual/people/person/user/独立/不同
        /多少人 + represent/behind/correspond/ratio/rather than visits/not visits/as opposed to/对应/这些访问
        + {CROWD}, ratio/比值 + unique/独立 + {CROWD}, same/typical/average/one/each/同一 + person/visitor/user
        /people/人/用户/访客 + return/times/again/twice/often/多次/几次/来, each individual/each person/per person
        /per head/每人/每个人 + how many/多少/几, people/visitors/users/人/人数 + or/还是 + visits/sessions
        /page views/人次/次数""",
    hints="frequency ratio multiple 频次",
    en=["How many visits does each person make?", "What is the average number of sessions per user?"],
    zh=["人均访问几次？", "每个用户平均来多少次？"],
    says={
        "once": Phrase("People see the page just once.", zh="每人只会看到这个页面一次。"),
        "often": Phrase(
            "On average a person makes {repeats} visits, all on one day and one device.",
            zh="平均每人访问 {repeats} 次，都在同一天、同一台设备上。",
        ),
    },
)
APP = Topic(
    "app_share",
    "How the traffic divides between the website and the app",
    cues=f"""app/mobile/platform/in app/ios/android/phone/browser/desktop/pc/客户端/移动端/手机端/网页端/小程序/应用
        /官网/电脑/浏览器/手机/端, app/web/website/mobile/desktop/网站/网页 + share/percent/percentage/proportion
        /fraction/split/portion/versus/vs/only/alone/of those/of that/占/比例/其中, app/mobile/客户端 + {CROWD}
        /how many/how much/多少, web/website/网站 + share/percent/percentage/proportion/fraction/split/only/alone
        /of those/of that/占/比例/其中 + {CROWD}, app/web/website/网站 + {CROWD} + share/percent/percentage
        /proportion/fraction/of those/of that/daily/a day/占/比例/每天 + come from/come through/来自, site/web
        /website/官网/网站/网页 + app/客户端, 手机/应用/app/客户端/移动 + ~share + {CROWD}""",
    hints="channel device native 渠道",
    en=["What share of the visits are in the app?", "How does traffic split between web and app?"],
    zh=["App 的流量占多大比例？", "其中网站占多少？"],
    says={
        "none": Phrase("We have no app, only the website.", zh="我们没有 App，只有网站。"),
        "some": Phrase(
            "The app has {in_app}% of the visits, and people behave just the same there.",
            zh="App 占访问量的 {in_app}%，两边用户的行为没有差别。",
        ),
    },
)
VERSIONS = Topic(
    "versions",
    "How many versions of the page are to be compared",
    cues="""variant/variation/version/arm/treatment/challenger/a versus b/a vs b/a and b/alternative/candidate
        /contender/cells/buckets/two way/three way/a b n/how many pages/number of pages/版本/方案/几组/实验组/变体
        /几版/几套/几款/几种/几个页面/候选/对照组/分组/两版, how many/number of/几个/多少个 + group/design
        /alternative/cell/组/设计, new/新 + page/页 + how many/几个/几种/几款, how many/几/多少 + page/layout/option
        /页面 + compare/test/try/比/测, designs/新版 + just one/only one/two/several/more than one/count/compare
        /一个/两个/几/多少""",
    hints="control compare candidates 对照 对比",
    en=["How many versions are you testing?", "How many variants are there besides the control?"],
    zh=["一共要测几个版本？", "有几个实验组？"],
    says={
        "one": Phrase("There's one new design to try against today's page.", zh="只有一个新版，和现在的页面比。"),
        "several": Phrase(
            "We have {designs} new designs to try against today's page.", zh="有 {designs} 个新版，都要和现在的页面比。"
        ),
    },
)
ENTERED = """allocate/allocation/expose/enrol/enroll/enter/include/eligible/divert/devote/assign/take part/participate
    /join/route/put into/put in/send into/opt in/分配/分流/进入/参与/纳入/拿出/参加/进实验/进测试/切/放进/拿来/用于
    /分给/划/投入"""
EXPOSURE = Topic(
    "exposure",
    "The share of traffic that may be entered into the test",
    cues=f"""allocate/allocation/exposure/holdout/holdback/ramp/rollout/all traffic/all visitors/all users
        /whole audience/full traffic/only a part/only part/subset/灰度/放量/全量/一部分流量/部分用户/部分流量,
        {ENTERED} + {CROWD}/test/experiment/实验/测试, share/percent/percentage/proportion/fraction/portion/all
        /how much of/比例/全部/多少 + {CROWD} + test/experiment/{ENTERED}/实验/测试, 100/all/whole/entire/full/全部
        /所有 + {CROWD} + use/available/go/用, limit/cap/restriction/限制/上限 + {CROWD}/who, {ENTERED} + ~share
        /everyone/everybody/all/全部/所有/多少, everyone/everybody/所有人/全员 + test/experiment/实验/测试, ~share
        + {CROWD} + {ENTERED}/allowed/spare/risk/允许/能, hold back/held back/keep out/kept out/excluded/off limits
        /ring fenced + {CROWD}/test, run/show + {CROWD} + all/part/half/everyone/~share""",
    hints="allowed cap limit 允许",
    en=["What share of traffic can go into the test?", "How much traffic can you allocate to the experiment?"],
    zh=["能拿出多少流量做实验？", "进入测试的用户比例是多少？"],
    says={
        "all": Phrase(
            "We set no limit on the share of people who go into the test.", zh="进实验的人数比例，我们不设任何限制。"
        ),
        "part": Phrase(
            "Sales will let only {exposed}% of people into the test.", zh="销售那边只同意让 {exposed}% 的人进实验。"
        ),
    },
)
TRIAL = Topic(
    "trial_length",
    "How long after a visit a conversion is known, as with a free trial",
    cues=f"""trial/lag/delay/window/free period/free week/free month/grace period/try it/try first/try before
        /free first/for free/试用/延迟/滞后/转化周期/免费期/体验期/免费体验/免费用/观察期/回传/先试/先免费/先体验,
        trial/lag/delay/window/how long/how soon/how many days/试用/多久/几天/延迟 + {CONVERT}, how long
        /how many days/how soon/多久/几天/多少天/多长时间 + pay/charged/billed/know whether/know if/count as/才算
        /才知道/才能确认/扣费/扣款/付钱, immediately/straight away/instantly/right away/on the spot/same day/当场
        /立刻/马上/当天/即时 + {CONVERT}/pay""",
    hints="free wait period mature 免费",
    en=["How long is the free trial?", "Is there a delay before people convert?"],
    zh=["免费试用期有多少天？", "转化有没有延迟？"],
    says={
        "none": Phrase("There's no trial, so we know at once who pays.", zh="没有试用期，付没付费当场就知道。"),
        "some": Phrase("The free trial lasts {wait} days.", zh="免费试用期是 {wait} 天。"),
    },
)
RIGOUR = Topic(
    "rigour",
    "The significance level and power that the client wants",
    cues="""significance/confidence/power/alpha/beta/false positive/sided/tailed/significant/confident/certain
        /certainty/false alarm/false negative/error rate/type i/type ii/p value/rigorous/rigour/strict/stricter
        /fluke/how sure/false win/false winner/wrong call/by chance/miss a real/missing a real/chance of missing
        /显著/置信/功效/效力/单侧/双侧/把握度/误判/误报/假阳性/漏检/把握/严格/严谨/第一类/p值/可信/检验力/误差/犯错
        /看走眼/判错, risk/chance/概率/风险 + false/wrong/miss/错/误""",
    hints="statistical level 统计",
    en=["What significance level do you want?", "How much statistical power do you need?"],
    zh=["显著性水平定多少？", "统计功效要求多高？"],
    says=Phrase("On the statistics, use whatever your handbook says.", zh="统计上的标准，按你们手册来就行。"),
)
DEADLINE = Topic(
    "deadline",
    "When the result is needed",
    cues="""deadline/timeline/time limit/time constraint/~due/make the call/make a call/make a decision/launch date
        /go live/release date/board meeting/截止/期限/最晚/上线日期/上线时间/出结论/出结果/定下来, ~when/how long
        /多久 + result/answer/run/结果/跑, ~when + decision/decide/need/due/readout/verdict/report/结论/决定/拍板/要
        /等/汇报/交, how long/多久/几天/几周 + wait/afford/spare/最多/能等/允许 + you/test/最多/能等/实验""",
    en=["Is there a deadline?", "When do you need the result?"],
    zh=["有截止时间吗？", "什么时候要出结果？"],
    says=Phrase("There's no deadline. It can take as long as it needs.", zh="没有硬性期限，该跑多久就跑多久。"),
)
TOPICS = Topics(
    *(BASELINE, LIFT, TRAFFIC, REPEATS, APP, VERSIONS, EXPOSURE, TRIAL, RIGOUR, DEADLINE),
    unknown="""revenue/order value/budget/seasonality/variance/standard deviation/churn/who designed/tool/who built
        /客单价/营收/预算/季节/方差/标准差/谁/工具, why/为什么/为啥 + better/new/改/新, what/哪些/什么 + changed
        /different/改了/改动/不同 + design/page/页面/设计/新版""",
)
