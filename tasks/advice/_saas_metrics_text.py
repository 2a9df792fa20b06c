"""What the founder of `saas_metrics` can be asked, and answers."""

from clawgym.task import Phrase
from clawgym.task.dialogue import Topic, Topics

CUSTOMER = "customer/account/user/subscriber/client/logo/客户/用户/账户/客"
PAY = "salary/payroll/wage/commission/compensation/staff/personnel/people/工资/薪/人力/人工/提成/佣金/人员"
SELLING = """marketing/advertising/ads/ad/acquisition/acquire/campaign/sales/cac/营销/市场/广告/投放/推广/获客/销售"""
OFF = "discount/coupon/rebate/off list/off the list/concession/折扣/打折/几折/优惠/让利/折后"
HELP = "support/helpdesk/help desk/customer success/customer service/客服/售后/客户成功/技术支持"
TRIAL = "trial/trialist/convert/conversion/free/freemium/试用/转化/转正/免费"

REVENUE = Topic(
    "revenue",
    "The monthly price, or revenue, per customer",
    cues=f"""arpa/arpu/acv/price/pricing/subscription fee/charge/客单价/单价/定价/价格/月费/订阅费/收费/售价, revenue
        /pay/bring in/bill/mrr/worth/收入/营收/付/贡献/收 + per/each/average/typical/a/每/平均/单 + {CUSTOMER}, revenue
        /pay/收入/付 + ~monthly, revenue/收入, 实付/实收/成交价, actually/really/实际 + pay/付""",
    hints="plan subscription contract fee 套餐 订阅",
    en=["What is your average monthly revenue per customer?", "What do you charge?"],
    zh=["每个客户平均每月付多少钱？", "客单价是多少？"],
    says={
        "net": Phrase("A customer pays us ${price} a month on average.", zh="每个客户平均每月实付 {price} 元。"),
        "list": Phrase(
            "It's ${price} a month [on the pricing page|at list price], [and people do haggle|before sales get at it].",
            zh="官网标价每月 {price} 元，不过客户总会砍价。",
        ),
    },
)
DISCOUNT = Topic(
    "discount",
    "Discounts on the list price",
    cues=f"""{OFF}/haggle/haggling/negotiate/砍价, {OFF}/haggle/negotiate + price/average/{CUSTOMER}/pay/revenue/价格
        /平均, below/less than/under/off/versus/低于/少于/比 + list/标价, after haggling/after discount
        /after negotiation + pay/price, after haggling/after discount/after negotiation/砍价后/折后 + really pay
        /actually pay/pay/付 + {CUSTOMER}/average""",
    hints="deals reduced promo knock 减免 便宜",
    en=["What discount do customers get on average?", "Do you give any discounts?"],
    zh=["平均给客户多少折扣？", "有没有优惠？"],
    says={
        "none": Phrase("We give no discounts.", zh="我们不打折。"),
        "some": Phrase(
            "Customers get {off}% off the list price on average, for as long as they stay.",
            zh="客户平均比标价少付 {off}%，续费也一样。",
        ),
    },
)
MARGIN = Topic(
    "margin",
    "The gross margin, or the cost of running the service",
    cues=f"""margin/gross margin/gross profit/cogs/cost of goods/cost of revenue/cost of sales/hosting/infrastructure
        /毛利/利润率/服务器/营业成本/直接成本/服务成本, cost/成本 + serve/deliver/provide/run/direct/variable/交付/运营,
        margin/gross profit/hosting/毛利 + {CUSTOMER}/revenue/收入, 服务/serve/serving + 成本/cost/花 + {CUSTOMER},
        cost of service/cost to serve, revenue/收入 + left/keep/remain/剩 + percent/percentage/share/比例""",
    hints="cloud keep profit profitable 云 利润",
    en=["What is your gross margin?", "What does it cost to deliver the service?"],
    zh=["毛利率是多少？", "服务成本占多少？"],
    says={
        "full": Phrase(
            "Our gross margin is {kept}%, after every cost of serving customers.",
            zh="扣掉服务客户的全部成本，毛利率是 {kept}%。",
        ),
        "partial": Phrase(
            "We keep {kept}% of what customers pay, after hosting. Anything with a salary goes under overheads.",
            zh="客户付的钱扣掉服务器费用后剩 {kept}%。凡是工资，我们都记在管理费用里。",
        ),
    },
)
SUPPORT = Topic(
    "support",
    "The cost of customer support, where the margin leaves it out",
    cues=f"""{HELP}/onboarding, {HELP}/onboarding + cost/{PAY}/team/spend/margin/成本/费用/团队/毛利, {HELP} + per/each
        /每 + {CUSTOMER}, other/else/overhead/{PAY}/其他/别的 + serve/serving/cost of service/look after/服务客户,
        other cost/other costs/staff cost/any other/overhead/其他成本/别的成本/人力成本 + serve/serving/服务
        + {CUSTOMER}, other/additional/staff/overhead/其他/别的 + cost of serving/cost for serving/cost to serve
        /服务成本""",
    hints="tickets agents care 工单 维护",
    en=["What does customer support cost?", "Are there other costs of serving customers?"],
    zh=["客服成本是多少？", "售后团队要花多少钱？"],
    says={
        "none": Phrase("Support is already counted in our margin.", zh="客服成本已经算在毛利率里了。"),
        "some": Phrase(
            "Support staff come to ${care} per customer a month, outside that margin. Serving them costs nothing else.",
            zh="客服人员摊到每个客户是每月 {care} 元，没算在毛利率里。此外没有别的服务成本。",
        ),
    },
)
CHURN = Topic(
    "churn",
    "How quickly customers cancel",
    cues=f"""churn/cancel/cancellation/retention/retain/attrition/renew/renewal/lifetime/lifespan/流失/退订/留存/续费率
        /续约/生命周期, {CUSTOMER} + leave/lose/stay/stick/quit/churn/cancel/drop/流失/离开/用多久/留多久/取消, churn
        /cancel/lose/leave/流失 + ~monthly/rate/率, 续订/不续/不再续/停用/解约""",
    hints="tenure turnover unsubscribe 停用 不续",
    en=["What is your monthly churn rate?", "How many customers cancel?"],
    zh=["每月的客户流失率是多少？", "客户退订的多吗？"],
    says=Phrase("Each month {lost}% of our paying customers cancel.", zh="每个月有 {lost}% 的付费客户退订。"),
)
SPEND = Topic(
    "spend",
    "What was spent on marketing last quarter",
    cues=f"""marketing/advertising/ads/cac/ad spend/营销/广告/投放/推广/获客, {SELLING}/win/winning + spend/cost/budget
        /expense/invest/花/费/成本/支出/投入/开支/预算, spend/花 + quarter/季度, spend/cost/花 + acquire/win/get/获取
        /拉 + {CUSTOMER}, how much/多少钱 + acquiring/winning + {CUSTOMER} + went on/go on/put into/spend/cost""",
    hints="channels paid outlay 渠道 开销",
    en=["How much did you spend on marketing last quarter?", "What was your advertising budget?"],
    zh=["上季度营销花了多少钱？", "广告投放的费用是多少？"],
    says={
        "all": Phrase(
            "Sales and marketing cost ${spent:,} last quarter, everything included.",
            zh="上季度销售和市场费用一共 {spent:,} 元，全都算上了。",
        ),
        "ads": Phrase(
            "We spent ${spent:,} on campaigns last quarter. They bring the leads, and our reps take it from there.",
            zh="上季度广告投放花了 {spent:,} 元。线索进来以后由销售跟进。",
        ),
    },
)
PAYROLL = Topic(
    "payroll",
    "What the sales and marketing staff are paid",
    cues=f"""{PAY}/reps/rep/salespeople/salesperson/sales team/销售团队, {SELLING}/reps/salespeople + {PAY}/team/团队,
        {PAY}/reps/salespeople/sales team/销售团队 + cost/spend/pay/quarter/费/成本/支出/花/季度, other/besides/else
        /其他/别的 + {SELLING} + cost/spend/expense/费/成本/支出, other/besides/apart from/其他/别的/除了
        + acquisition cost/获客成本/获客费用""",
    hints="bonus headcount employees 奖金 员工 底薪",
    en=["What do your sales staff cost in salaries?", "What are your reps paid, commission included?"],
    zh=["销售人员的工资是多少？", "销售团队的人力成本有多少？"],
    says={
        "none": Phrase("Salaries are already in our sales and marketing total.", zh="工资已经算在销售和市场费用里了。"),
        "some": Phrase(
            "Sales and marketing staff cost ${wages:,} a month with commission. Campaigns are the only other cost.",
            zh="销售和市场人员的工资加提成是每月 {wages:,} 元。除此之外就只有广告费了。",
        ),
    },
)
NEW = Topic(
    "new_customers",
    "How many new customers signed up last quarter",
    cues=f"""signup/sign up/sign ups/signed up/new customer/new account/new logo/new user/new subscriber/new client
        /new paying/新客/新增/新签/新用户/新付费/注册/拉新, how many/number of/多少/几 + {CUSTOMER} + new/win/won
        /acquire/add/gain/sign/bring in/brought/close/land/quarter/新/获得/获取/带来/签/季度""",
    hints="joined additions deals 成交 开通",
    en=["How many new customers did you win last quarter?", "How many sign-ups did you get?"],
    zh=["上季度新增了多少客户？", "新签了几个客户？"],
    says={
        "paying": Phrase("We won {joined:,} paying customers last quarter.", zh="上季度新增了 {joined:,} 个付费客户。"),
        "accounts": Phrase(
            "We opened {joined:,} new accounts last quarter. [It helps that we ask for no card|The first weeks are on "
            "us, which helps].",
            zh="上季度新开了 {joined:,} 个账户，开户不用先付钱。",
        ),
    },
)
CONVERSION = Topic(
    "conversion",
    "The share of new sign-ups that become paying customers",
    cues=f"""{TRIAL}/付费率, {TRIAL} + {CUSTOMER}/rate/signup/sign up/sign ups/pay/new/率/付费/注册, of those/of these
        /of them/of the/share/percent/percentage/fraction/proportion/其中/比例 + pay/付费/付钱, become/became/went on
        /go on/end up/turn into/start/成为/变成/转为/最终 + pay/付费, of those/of these/of the/share/percentage/其中
        + pay/付费 + account/signup/sign up/sign ups/new/账户/注册""",
    hints="upgrade card funnel 升级 漏斗",
    en=["What is your trial conversion rate?", "What share of those became paying customers?"],
    zh=["试用转付费的比例是多少？", "转化率有多高？"],
    says={
        "none": Phrase("We have no free trial, so every new customer pays.", zh="没有免费试用，新客户都是付费的。"),
        "some": Phrase(
            "Of last quarter's new accounts, {paying}% became paying customers, and the rest have lapsed.",
            zh="上季度新开的账户有 {paying}% 成了付费客户，其余都已失效。",
        ),
    },
)
BASE = Topic(
    "customers",
    "How many customers the company has in all",
    cues=f"""customer base/customer count/客户总数/客户数/存量客户, how many/number of/多少 + {CUSTOMER} + total/in all
        /altogether/active/~now/do you have/一共/总共""",
    en=["How many customers do you have today?", "How big is your customer base?"],
    zh=["现在一共有多少客户？", "客户总数是多少？"],
    says=Phrase("We have about {total:,} paying customers.", zh="付费客户大约有 {total:,} 个。"),
)
UPSELL = Topic(
    "upsell",
    "Upgrades and other revenue beyond the subscription",
    cues="upsell/expansion/add on/cross sell/setup fee/nrr/增购/加购/增值, upsell/expansion/one off/other + revenue",
    en=["Is there any expansion revenue?", "Do you upsell?"],
    zh=["客户会增购吗？", "有增值服务吗？"],
    says=Phrase("There's one plan, with no extras or set-up fees.", zh="只有一种套餐，没有增购，也不收开通费。"),
)
TOPICS = Topics(
    *(REVENUE, DISCOUNT, MARGIN, SUPPORT, CHURN, SPEND, PAYROLL, NEW, CONVERSION, BASE, UPSELL),
    unknown="""runway/burn/cash/valuation/competitor/discount rate for/sales cycle/tax/total revenue/total mrr/arr
        /engineering/估值/现金/竞争/税/研发/总收入/销售周期""",
)
