"""What the client of `mortgage_prepayment` can be asked, and answers."""

from clawgym.task import Phrase
from clawgym.task.dialogue import Topic, Topics

LOAN = "mortgage/loan/home loan/房贷/贷款/按揭/借款"
CASH = "savings/cash/saved/deposit account/bank account/存款/储蓄/积蓄/现金/理财"
PREPAY = """prepay/prepaid/prepayment/overpay/overpaid/overpayment/extra/early/additional/lump sum/allowance
    /ahead of schedule/voluntary/top up/提前还/多还/额外还/提前偿还/提前归还/提前结/多交/多付/额外"""
DEBT = """debt/credit card/card/car loan/auto loan/student loan/personal loan/overdraft/liabilities/hire purchase
    /store card/buy now pay later/负债/债/信用卡/车贷/消费贷/网贷/白条/装修贷/经营贷/助学贷/分期/欠账"""

BALANCE = Topic(
    "balance",
    "How much is still owed on the mortgage",
    cues=f"""balance/principal/owe/outstanding/payoff/unpaid/redemption figure/settlement figure/to clear
        /still to pay/余额/本金/欠/没还/未还/待还/剩余贷款/尾款/还差多少/欠银行/剩多少贷款/贷款还剩/房贷还剩, left
        /remain/剩 + {LOAN}/pay/repay, {LOAN} + amount/size/how big/how large/金额, {LOAN} + balance/principal/owe
        /outstanding/余额/本金/欠, how much/多少 + clear/settle/pay off/结清/还清, how much of the loan
        /how much of the mortgage + left/remain/unpaid""",
    hints="remainder settle capital redemption 尾款 结清 还差",
    en=["How much do you still owe on the mortgage?", "What is the outstanding balance?"],
    zh=["房贷还剩多少本金没还？", "贷款余额是多少？"],
    says=Phrase("[I still owe|The statement shows a balance of] ${balance:,}.", zh="本金还剩 {balance:,} 元。"),
)
RATE = Topic(
    "rate",
    "The mortgage's current interest rate",
    cues=f"""rate/apr/interest/利率/利息/几个点/年息/年化/计息/几厘/利息多少, rate/利率 + ~now/{LOAN}/statement
        /still/changed/start, percent/percentage + charge/charging/pay, rate/利率 + ~now/changed/changed since
        /latest/actual/最新/实际/执行""",
    hints="percentage charging coupon 点位 年化 基点",
    en=["What interest rate are you paying on the mortgage now?", "Could you check the rate on your latest statement?"],
    zh=["房贷现在的利率是多少？", "目前执行的年利率是多少？"],
    says=Phrase("I've just looked it up: the rate is now {rate}%.", zh="我刚查了一下，现在执行的年利率是 {rate}%。"),
)
DEAL = Topic(
    "deal",
    "Whether the mortgage rate is fixed or variable, and how long a fixed period still runs",
    cues=f"""fixed/variable/adjustable/floating/tracker/arm/lock in/tie in/lpr/introductory/teaser/promotional/fix
        /locked/tied in/floats/float/tracks/base rate/固定利率/固定期/浮动/锁定期/重定价/锁死/锁定/固定的/挂钩
        /随行就市/跟着市场/签死/定死/每年调/一年一调/会调/重新定价, fixed/variable/adjustable/floating/deal/固定
        /浮动 + rate/period/term/end/expire/{LOAN}/利率/到期/结束, fixed/fix/deal/固定/锁定 + ~left + ~time, type
        /kind/product/类型/哪种 + {LOAN}/rate/deal/利率, rate/利率 + lock/move/fluctuate/reset/adjust/变动/调整,
        rate/利率 + go up/change/vary/stay the same/guaranteed/会变/不变/变不变/固定, 利率/rate + 签死/定死/每年调
        /会调/for good/whole term, lender/bank/银行 + change/raise/move/调/改 + rate/利率, can/could/will/会不会
        /能不能 + change/move/rise/变/调/涨 + rate/利率""",
    hints="deal reset move revert discounted product 调整 变动 锁定 挂钩",
    en=["Is the rate fixed or variable?", "When does your fixed period end?"],
    zh=["利率是固定的还是浮动的？", "固定期还有多久结束？"],
    says={
        "variable": Phrase("It's a variable rate, with no fixed period.", zh="是浮动利率，没有固定期。"),
        "fixed": Phrase("It's fixed for another {fixed_months} months.", zh="是固定的，还剩 {fixed_months} 个月。"),
    },
)
STARTED = Topic(
    "started",
    "When the mortgage was taken out",
    cues=f"""take out/take it out/originate/origination/start date/how long have you had/inception/drawdown
        /draw down/drawn down/completion date/放款/发放/贷了多久/还了几年/起贷/起息/批下来/办下来/放贷, ~when/year
        /how long + start/begin/began/sign/take/get/got/open/buy/bought/close/办/签/开始/贷的/买/申请/批, how old
        /taken/signed/issued + {LOAN}, ~when/year + borrow/arrange/set up/issued/granted/date from/complete/first/贷
        /借/放/供, how long + been paying/had/held/been running, 已经/已 + 还了/供了 + 几年/多久/多少年""",
    hints="originally inception vintage ago first signed contract began drawn 签订 起始 办理 年份 哪年",
    en=["In which year did you take out the mortgage?", "When did the loan start?"],
    zh=["房贷是哪一年办的？", "贷款是什么时候发放的？"],
    says=Phrase("We took it out in {year}.", zh="贷款是 {year} 年办的。"),
)
PREPAID = Topic(
    "prepaid",
    "Whether, and how much, the client has already prepaid this calendar year",
    cues=f"""overpayment/early repayment/extra payment/already overpaid/penalty free/fee free/charge free/提前还过
        /提前还款/提前还贷/免违约金/免罚息/免费额度/免罚, {PREPAY} + ~past/this year/calendar year/made/have you
        /used/to date/regular/今年/本年/过/用了, paid/payment/repayment + above/beyond/on top of/more than + normal
        /regular/usual/scheduled/required, beyond/above/on top of + scheduled/normal/regular/usual/required,
        {PREPAY} + since january/january/yet/so far/年初/一月/元旦, 今年 + 还过/多还/提前, over and above
        /above and beyond/paid down/pay down/chunk off/先还/还掉/提前 + ~past/this year/since january/have you/今年,
        since january/this calendar year/this year/今年 + pay off/paid off/pay down/paid anything/还, 额度/allowance
        + 用掉/用了/用过/还剩/used/left""",
    hints="january ytd sent topped automatic unused allowance 年初 额度 自动 部分还款",
    en=["Have you made any overpayments this year?", "How much have you already prepaid since January?"],
    zh=["今年已经提前还过款吗？", "今年的免费额度用了多少？"],
    says={
        "none": Phrase("I've paid nothing extra this year.", zh="今年没有提前还过。"),
        "some": Phrase(
            "Now that I check, my automatic overpayments come to ${overpaid:,} this year.",
            zh="查了才想起来，今年已经自动提前还了 {overpaid:,} 元。",
        ),
    },
)
SAVINGS = Topic(
    "savings",
    "How much cash or savings the client has in all",
    cues=f"""{CASH}/emergency fund/reserve/liquid/set aside/put aside/put away/in the bank/funds/rainy day/windfall
        /on hand/in your account/nest egg/cushion/buffer/put by/liquidity/tucked away/stashed/to hand
        /at your disposal/readily available/pot/war chest/safety net/fall back on/闲钱/资金/应急/备用金/手头/手上
        /手里/攒/流动/活期/家底/能动用/可动用/余钱/存了/卡里/银行里/账上/活钱/小金库/压箱底, {CASH} + balance/left
        /~amount/余额, money/lump sum/钱 + available/have/spare/有多少/拿出, how much/多少 + inherit/inheritance
        /bonus/receive/奖金, money/钱 + bank/account/altogether/in all/total/一共/总共/账户""",
    hints="""accessible available accounts assets checking money inherited bonus spare lump 到手 这笔钱 动用 资产
        可用 现钱""",
    en=["How much do you have in savings altogether?", "How much cash is available to you?"],
    zh=["您手头一共有多少存款？", "可动用的资金有多少？"],
    says=Phrase(
        "All told I have ${savings:,} in cash, the new money included. There's no separate emergency fund.",
        zh="连这笔钱在内，存款一共 {savings:,} 元，随时能取，没有另外的应急金。",
    ),
)
SPENDING = Topic(
    "spending",
    "The household's essential spending in a month",
    cues="""spend/expenses/outgoings/living cost/cost of living/essentials/expenditure/necessities/overheads
        /keep the household/keep the lights/run the household/run your home/get by/make ends meet/groceries/basics
        /day to day/get through/go through/burn through/live on/luxuries/bare bones/bare minimum/must pay/开销/开支
        /支出/生活费/花销/花费/柴米油盐/日常花/过日子/家用/吃喝/吃穿/日常开/养家/刚性/水电/雷打不动/硬性/必需/必要开
        /最少得花/日常, ~monthly/essential/living/household/日常/必要/基本 + spend/expenses/costs/bills/budget
        /outgoings/need/go on/live on/开销/开支/支出/花, ~monthly + cost/go out/essentials/花/用/要多少""",
    hints="""groceries utilities food bills living household necessary unavoidable basics 吃穿 水电 过日子 日常
        刚性 家用""",
    en=["What is your essential spending each month?", "How much are your monthly living costs?"],
    zh=["家里每月的必要开支是多少？", "一个月生活费大概多少？"],
    says=Phrase(
        "Essentials come to ${spending:,} a month, with the mortgage and every other repayment.",
        zh="每月必要开支 {spending:,} 元，月供和其他还款都算在里面了。",
    ),
)
OUTLAY = Topic(
    "outlay",
    "Large one-off expenses that are coming up",
    cues=f"""renovation/tuition/wedding/earmarked/horizon/committed/spoken for/big ticket/for something else/looming
        /on the horizon/new car/new roof/new kitchen/one off/surgery/expensive/装修/学费/买车/大额/别的用途/其他用途
        /用钱/要用/用掉/大钱/要花的/手术/婚礼/结婚/留学/换车/大件/大笔/大开销/大支出/一次性/大事/别的安排/另有安排
        /其他安排/另有用途/急用, ~big/~plan + pay for/buy/expenditure/expenses/purchase/spend/outlay/costs/bills
        /commitments/支出/开销/开支/用钱/花钱/花销/消费, ~plan + need + {CASH}/money, ~plan/马上/不久/年内 + ~big
        /pay out/花/用""",
    hints="""expensive upcoming roof repairs surgery medical school holiday purchase planned foresee 结婚 看病 上学
        旅行 一年内 安排 用途""",
    en=["Do you have any large expenses coming up?", "Are you planning a major purchase in the next year?"],
    zh=["未来一年有大额支出吗？", "近期有没有要用钱的地方？"],
    says={
        "none": Phrase("No big bills are coming.", zh="没有什么大额支出。"),
        "some": Phrase(
            "[The roof|Our daughter's tuition|A new boiler] will cost ${bill:,}, due in {due} months. That's all.",
            zh="{due} 个月后要付一笔[装修款|学费] {bill:,} 元，别的没有了。",
        ),
    },
)
OTHER_DEBT = Topic(
    "other_debt",
    "Other debts, with their amounts and interest rates",
    cues=f"""{DEBT}/borrowing/car finance/line of credit/heloc/other loans/owe anyone/owe anything else/elsewhere
        /花呗/借呗/外债/欠别人/别处/其他贷款/别的贷款, {DEBT} + balance/owe/outstanding/rate/interest/余额/利率/欠,
        other/else/besides/其他/别的/其它 + loan/owe/borrow/debt/balance/贷款/欠/借款/债/要还, {DEBT}/borrowing
        + high/higher + interest/rate, apart from/aside from/other than/besides/除了/以外/之外 + owe/loan/borrow/欠
        /借/贷款, {DEBT} + 利息/几个点/apr/amount/金额, only/sole/唯一/只有 + owe/debt/loan/欠/贷款/债, 外面/在外
        /别人/亲戚/朋友/friends/relatives/anyone + 欠/借/owe/borrow, 欠钱/欠款/欠债/还欠 + 除了/外面/别的/其他""",
    hints="elsewhere auto student carrying obligations financing 名下 借款 分期 经营贷",
    en=["Do you have any other debts?", "What do you owe on credit cards or car loans?"],
    zh=["您还有其他负债吗？", "有没有信用卡欠款或者车贷？"],
    says={
        "none": Phrase("The mortgage is my only debt.", zh="除了房贷没有别的负债。"),
        "some": Phrase(
            "My one other debt is a car loan of ${debt:,} at {debt_rate}%.",
            zh="另外只有一笔车贷 {debt:,} 元，年利率 {debt_rate}%。",
        ),
    },
)
WORK = Topic(
    "work",
    "The client's income, and whether they are salaried or self-employed",
    cues="""employ/employment/salary/salaried/freelance/job/income/for a living/occupation/do for work/do you work
        /your work/earn a living/take home/do you earn/contractor/payroll/own business/employee/wage/paycheck
        /own boss/work for yourself/employer/earn/earnings/livelihood/profession/sole trader/line of work/bring in
        /make a living/make a month/make a year/pay packet/your pay/get paid/trade/civil servant/工作/职业/收入/工资
        /上班/个体/工薪/自雇/受雇/做生意/打工/创业/单干/自己干/老板/挣/赚/年薪/月薪/薪水/营生/做什么/哪行/固定工资
        /雇员/自由职业/高就/任职/供职/就职/东家/公务员/体制内/职工/买卖, income/salary/收入/工资 + fixed/variable
        /steady/stable/~monthly/固定/稳定""",
    hints="business profession stable steady earnings gig permanent secure 单位 公司 从事 谋生 稳定 行业",
    en=["Are you salaried or self-employed?", "How steady is your income?"],
    zh=["您是上班拿工资还是自由职业？", "收入稳定吗？"],
    says={
        "salaried": Phrase("I'm on a steady salary, which covers the bills.", zh="我在单位上班，工资稳定，够花。"),
        "freelance": Phrase("I'm self-employed, so my income comes and goes.", zh="我是自由职业，收入时多时少。"),
    },
)
TERM = Topic(
    "term",
    "How many years the mortgage still has to run",
    cues=f"""term/tenor/maturity/mature/amortisation/years to go/years left/mortgage free/final payment/last payment
        /payments left/life of the loan/life of the mortgage/remaining life/期限/年限/剩余期/期数/多少期/几期/供完
        /供多久/供几年, ~left + years/months/how long/time/term/几年/多少年/多久/多少期, ~when/how long/多久
        + paid off/repaid/还清/还完, {LOAN} + end/finish/run/到期/结束, ~left + instalments/payments/期, ~when
        + last instalment/final instalment/clear/最后一期, 还要/还得/还需 + 还/供 + 几年/多久/多少年, ~left + life
        /length/duration + {LOAN}""",
    hints="duration length payments remaining matures tenure 多少期 到期 年数",
    en=["How many years are left on the mortgage?", "What is the remaining term?"],
    zh=["贷款还要还多少年？", "剩余期限是多久？"],
    says=Phrase("The loan has {term} years to run.", zh="贷款还有 {term} 年到期。"),
)
TOPICS = Topics(
    *(BALANCE, RATE, DEAL, STARTED, PREPAID, SAVINGS, SPENDING, OUTLAY, OTHER_DEBT, WORK, TERM),
    unknown=f"""insurance/tax/pension/retirement/credit score/risk/age/how old are you/monthly payment
        /mortgage payment/instalment/which bank/which lender/who is your lender/property value/house worth
        /home worth/保险/个税/年纪/年龄/几口/公积金/征信/养老/月供/哪家银行/哪个银行/市值/房价, {CASH}/invest/tax
        /inflation + rate/interest/earn/yield/return/利率/收益/利息, original/originally/最初/当初 + amount/borrow
        /金额, shorten/reduce/lower/缩短/减少 + term/payment/期限/年限/月供""",
)
