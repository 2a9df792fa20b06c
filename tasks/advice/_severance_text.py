"""What the client of `severance` can be asked, and answers."""

from clawgym.task import Phrase
from clawgym.task.dialogue import Topic, Topics

WAGE = """salary/wage/pay/earn/income/make/compensation/paid/paycheck/工资/月薪/薪资/薪水/收入/底薪/挣/薪/拿多少
    /发多少/开多少/待遇"""
OLD_FIRM = """old firm/old company/old employer/previous/former/predecessor/original/earlier/prior/other firm/acquired
    /takeover/take over/acquisition/merger/transfer/bought/buyout/原公司/原单位/老东家/上一家/前一家/之前/原来/收购
    /并购"""
SERVED = "how long/years/service/work/tenure/employed/time/start/join/多久/几年/工龄/年限/多长/干了/工作"
AWAY = """sabbatical/career break/unpaid leave/unpaid/leave of absence/absence/gap/break/interruption/time away
    /time out/time off without pay/interrupted/uninterrupted/unbroken/continuous/continuously/hiatus/stepped away
    /step away/year out/year off/months off/extended leave/long leave/parental leave/停薪/留职/无薪/中断/间断/长假
    /离岗/断档/断过/连续/待岗/脱产/停职/休学/事假/歇/不拿工资/不发工资/没有工资/不带薪"""

PAY = Topic(
    "current_pay",
    "The client's current monthly pay",
    cues=f"""salary/wage/earn/income/base pay/basic pay/gross/payslip/monthly pay/current pay/take home/工资/月薪
        /薪资/薪水/收入/底薪/税前/每月拿/一个月拿/每月发/一个月发/到手/税后/一个月多少/每月多少, ~monthly/~now/base
        /basic/gross/average/how much/your/基本/平均 + {WAGE}, ~now/~monthly + {WAGE}, how much/what + bring home
        /a month/per month + get/receive/paid""",
    hints="remuneration paycheck rate 应发 待遇",
    en=["What is your monthly salary?", "How much do you earn a month before tax?"],
    zh=["您的月薪是多少？", "每月税前工资有多少？"],
    says={
        "full": Phrase(
            "My base pay is ${pay:,} a month before tax, and hasn't changed in over a year.",
            zh="税前基本工资每月 {pay:,} 元，一年多没变过。",
        ),
        "short": Phrase(
            "I've been getting a base of ${pay:,} a month before tax since they imposed short hours on us all.",
            zh="自从公司单方面缩短了大家的工时，我每月的税前基本工资是 {pay:,} 元。",
        ),
    },
)
FULL_PAY = Topic(
    "former_pay",
    "The client's monthly pay before any cut in hours",
    cues=f"""short hours/short time/pay cut/reduced hours/pre cut/went part time/降薪/减薪/缩短工时/减工时/下调/调薪
        /被砍/砍工时/减班/压缩/缩减/减少工时/工时减, cut/reduced/reduction/short hours/short time/full time
        /full hours/full/normal/usual/contractual/previous/original/before that/before then/used to/降薪/缩短/削减
        /原来/原先/之前/以前/正常/全职/满勤 + {WAGE}, cut/reduced/reduction/short/缩短/降薪/削减 + before/prior/前
        + {WAGE}, hours/工时 + cut/reduced/change/减, normal hours/full hours/regular hours/usual hours
        /standard hours/full time/正常工时 + {WAGE}/base, before/prior/前 + {WAGE} + hours/工时,
        before the reduction/before the cut/before they cut/before that/prior to the cut + {WAGE}/base, before/prior
        /前/原先/原来 + cut/reduce/drop/shorten/scaled back/trimmed/slashed/lowered/下调/砍/减/缩/降/调整, 下调/砍
        /缩减/压缩/减少/调整/dropped/shortened/scaled back/trimmed/lowered + {WAGE}, 半天班/half days + {WAGE},
        earn more/earning more/paid more/used to earn/used to make/higher salary/higher pay/降之前/更高 + before
        /used/once/earlier/{WAGE}/以前/之前, 降/减/砍 + 之前/以前/前 + {WAGE}""",
    hints="unreduced regular formerly 调整",
    en=["What was your pay before the hours were cut?", "What was your full-time salary?"],
    zh=["缩短工时之前工资是多少？", "原来的正常月薪是多少？"],
    says={
        "same": Phrase(
            "Nothing was ever cut, so my base is still ${full:,} a month.",
            zh="工时和工资都没降过，基本工资一直是每月 {full:,} 元。",
        ),
        "more": Phrase(
            "Until they cut my hours without asking, my base was ${full:,} a month.",
            zh="公司单方面缩短工时之前，基本工资每月 {full:,} 元。",
        ),
    },
)
BONUS = Topic(
    "bonuses",
    "Bonuses or commission in the last 12 months",
    cues=f"""bonus/commission/incentive/allowance/overtime/variable/13th/profit share/profit sharing/performance pay
        /extras/thirteenth/gratuity/year end/annual payment/christmas/one off payment/lump/top up/奖金/年终奖/提成
        /绩效/津贴/补贴/十三薪/加班费/分红/红包/佣金/奖励/季度奖/花红/双薪/年终/奖/额外收入/过节费/年底, bonus
        /commission/variable/on top/extra/other/additional/奖金/提成/绩效/其他/额外 + {WAGE}/12 months/last year""",
    hints="performance annual award 年终 浮动",
    en=["Did you get any bonus in the last 12 months?", "Do you earn commission?"],
    zh=["过去 12 个月发过奖金吗？", "年终奖有多少？"],
    says={
        "none": Phrase("I get no bonus or other extras.", zh="没有奖金，也没有别的补贴。"),
        "some": Phrase(
            "My bonuses came to ${bonus:,} in the last 12 months, and there were no other extras.",
            zh="最近 12 个月的奖金一共 {bonus:,} 元，没有别的补贴。",
        ),
    },
)
SERVICE = Topic(
    "service",
    "How long the client has worked for this employer",
    cues="""tenure/length of service/seniority/start date/hire date/hired/years of service/service/how many years
        /put in/with the company/with them/joining date/first day/came on board/on the payroll/on the books/工龄
        /司龄/入职/工作年限/干了/做了/待了/进公司/进厂/到岗/进这家/来这家/加入/呆了/供职/任职/年头/服务年限,
        how long/how many years/years/多久/几年/多长/多少年 + work/employed/been/company/employer/there/job/service
        /工作/干/公司/单位/待/做, ~when + start/join/begin/began, months/几个月 + extra/beyond/part/odd/exactly/零,
        how many years/years and months/几年 + complete/done/last day/离职, months + complete/served/service
        /last day, ~when + hire/taken on/employ/进/来/上班, how long + with them/with the firm/at the firm
        /been with, 在职/工作/服务/任职 + 年限/时长/年数/时间""",
    hints="employment continuous duration 在职 服务",
    en=["How long have you worked there?", "What is your length of service?"],
    zh=["您在这家公司工作多久了？", "工龄有几年？"],
    says={
        "hired": Phrase(
            "I answered their job ad, and by my last day I'll have done {years} years and {months} months, all paid.",
            zh="我是自己应聘进来的，到离职那天一共 {years} 年零 {months} 个月，工资没断过。",
        ),
        "moved": Phrase(
            "By my last day it'll be {years} years and {months} months, all paid, since they bought my old firm.",
            zh="从他们收购我原来的公司算起，到离职那天是 {years} 年零 {months} 个月，这期间工资没断过。",
        ),
    },
)
EARLIER = Topic(
    "earlier_service",
    "Service with an earlier employer that this one took over",
    cues=f"""takeover/take over/acquisition/acquired/merger/predecessor/old firm/old company/owner/ownership
        /changed hands/tupe/bought out/buyout/absorbed/transferred/carried over/carry over/previous employer
        /earlier employer/former employer/another firm/another company/different name/change hands/changed name
        /renamed/same employer/same company/same entity/收购/并购/原公司/原单位/老东家/易主/换过老板/转让/兼并/合并
        /转过来/划转/接手/接管/前身/改制/重组过/前东家/前公司/转入/承继/平移/老公司/老单位/换过东家/改名/更名
        /换过主体/同一家, {OLD_FIRM} + {SERVED}/employer/firm/company/公司/单位, {OLD_FIRM} + how long/years/多久
        /几年/多长 + work/firm/company/employer/there/been/service/工作/公司/干/工龄/单位/待, {OLD_FIRM} + ~when
        + start/join/入职""",
    hints="before transferred continuity 转入 合并",
    en=["How long were you at the old firm before the takeover?", "Do you have earlier service with a predecessor?"],
    zh=["收购之前您在原公司干了多久？", "在原单位的工龄有几年？"],
    says={
        "none": Phrase("No earlier job of mine has anything to do with them.", zh="我以前的工作和这家公司没有关系。"),
        "steady": Phrase(
            "I worked at the old firm for {old_years} years and {old_months} months without a break.",
            zh="我在原公司连续干了 {old_years} 年零 {old_months} 个月，没中断过。",
        ),
        "broken": Phrase(
            "I was on the old firm's books for {old_years} years and {old_months} months, sabbatical and all.",
            zh="连停薪留职那段在内，我在原公司一共 {old_years} 年零 {old_months} 个月。",
        ),
    },
)
BREAK = Topic(
    "breaks",
    "Any sabbatical or other unpaid break in the client's service",
    cues=f"""{AWAY}/without pay/not paid/no pay/不领工资/没领工资/没发工资, {AWAY} + {SERVED}/months/pay/leave
        /几个月, {AWAY} + how long/多久 + old firm/company/work/原公司, without pay/no pay/不领工资 + months/period
        /time/月, ~not + pay/paid/工资/薪 + stretch/spell/period/off/away/一段/期间/休""",
    hints="uninterrupted away 离岗",
    en=["How long was the sabbatical?", "Did you take any unpaid leave?"],
    zh=["停薪留职了多久？", "中间休过无薪假吗？"],
    says={
        "none": Phrase("I never took unpaid time off.", zh="我没休过无薪假。"),
        "some": Phrase("My one sabbatical was {away} months, unpaid.", zh="只停薪留职过一次，共 {away} 个月。"),
    },
)
NOTICE = Topic(
    "notice",
    "How much notice the employer gave",
    cues="""notice/warning/in lieu/notify/notified/last day/last working day/heads up/forewarn/how far ahead
        /how far in advance/in advance/leaving date/end date/termination date/finish date/final day/last shift/通知
        /提前/预告/最后一天/最后工作日/打招呼/知会/代通知/预先/走人/最后工作/最后上班, notice/通知/提前 + days/weeks
        /how long/period/give/pay/work/天/多久, ~when/how far + told/tell/inform/dismissed/end/告知/离职, final day
        /being told/first told/first hear/break the news/told you + how long/when/between/days/weeks""",
    hints="advance ahead termination effective 告知",
    en=["How much notice were you given?", "How many days' notice did they give you?"],
    zh=["公司提前多少天通知您的？", "给了多久的通知期？"],
    says=Phrase(
        "They gave me {given} days' notice, which I'm working.", zh="公司提前 {given} 天通知的，这几天我照常上班。"
    ),
)
HOLIDAY = Topic(
    "holiday",
    "Unused days of paid holiday",
    cues="""holiday/vacation/pto/annual leave/paid leave/leave days/time off/days off/leave balance
        /leave entitlement/days of leave/untaken/days owed/leave owed/leave left/rest days/年假/年休/假期/带薪假
        /休假/未休/没休/假没/天假/余假/存假/调休/假还剩/公休/法定假, unused/untaken/accrued/outstanding/~left
        /balance + leave/holiday/vacation/pto/days/假, leave/days/假 + ~not + use/take/用/休, days leave/leave days
        + ~left/use/take""",
    hints="entitlement banked 剩余",
    en=["How many days of unused holiday do you have?", "Do you have any vacation left?"],
    zh=["还有几天年假没休？", "未休的假期有多少天？"],
    says=Phrase("I'll leave with {unused} days of holiday unused.", zh="到离职时还有 {unused} 天年假没休。"),
)
GROUND = Topic(
    "ground",
    "The reason that the employer gave for the dismissal",
    cues="""reason/ground/why/cause/redundancy/redundant/misconduct/restructuring/resign/laid off/layoff
        /justification/justify/explanation/rationale/basis/excuse/pretext/stated cause/downsizing/disciplinary
        /poor performance/fault/role eliminated/blame/blaming/something you did/role going/job going
        /position eliminated/sacked for/fired for/dismissed for/原因/理由/为什么/为何/裁员/过错/违纪/辞职/事由/名义
        /说法/由头/缘由/借口/解释/依据/凭什么/不胜任/裁撤/撤岗/优化/为啥/犯了/犯错/违规/岗位取消/岗位没了, reason
        /ground/why/原因/理由 + notice/writing/written/letter/give/通知/书面""",
    hints="fired dismissal terminated performance eliminated explanation 辞退 解除",
    en=["What reason did they give?", "Why are you being let go?"],
    zh=["公司给的理由是什么？", "为什么辞退您？"],
    says={
        "redundancy": Phrase("The letter says that my post is being abolished.", zh="通知书上写的是岗位撤销。"),
        "none": Phrase("They refuse to give any reason, in writing or not.", zh="公司不肯给任何理由，书面口头都没有。"),
    },
)
OFFER = Topic(
    "offer",
    "What the employer has offered or paid, and whether anything is signed",
    cues=f"""offer/settlement/package/sign/agreement/payout/on the table/propose/proposal/signature/put your name
        /waiver/release form/paperwork/agreed/accept/lump sum/put forward/put to you/quoted/promised/handed you/方案
        /协议/签字/签了/开价/签/答应/承诺/条件/开出/报价/画押/补偿金/赔偿金/愿意给/愿意赔/补偿款/赔偿款/遣散费
        /给的数/给出/提出, severance/payout/paid out/补偿/赔偿 + receive/offer/already/get/{OLD_FIRM}/给/拿,
        severance/payout/paid out/补偿 + receive/get/pay/拿 + {OLD_FIRM}, they/company/employer/hr/公司/他们/单位
        /人事 + paid you anything/paid anything/any money/给钱/给过/付过/打款/打钱/赔/补, 补偿/赔偿 + 打/到账/付
        /收到/发, document/portal/contract they/文件/系统里/那份 + what/say/写/内容""",
    en=["What have they offered you?", "Have you signed anything?"],
    zh=["公司给了什么补偿方案？", "您签字了吗？"],
    says=Phrase(
        "I haven't seen their terms or signed anything, and I've never been paid severance by anyone.",
        zh="协议的条款我还没见到，也没签，以前也从没拿过补偿。",
    ),
)
TOPICS = Topics(
    *(PAY, FULL_PAY, BONUS, SERVICE, EARLIER, BREAK, NOTICE, HOLIDAY, GROUND, OFFER),
    unknown="union/stock options/equity/pension/job title/how old/your age/non compete/工会/期权/社保/竞业/年龄/职位",
)
