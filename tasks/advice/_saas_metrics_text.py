"""What the founder of `saas_metrics` can be asked, and answers."""

from clawgym.task import Phrase
from clawgym.task.dialogue import Topic, Topics

CUSTOMER = """customer/account/user/subscriber/client/logo/seat/tenant/businesses/companies/firms/客户/用户/账户/客
    /商户/商家/家/户/企业"""
PAY = """salary/payroll/wage/commission/compensation/staff/personnel/people/pay packet/bonus/headcount cost
    /employment cost/remuneration/工资/薪/人力/人工/提成/佣金/人员/奖金/底薪/人头费/用人"""
SELLING = """marketing/advertising/ads/ad/acquisition/acquire/campaign/sales/cac/营销/市场/广告/投放/推广/获客/销售"""
OFF = """discount/coupon/rebate/off list/off the list/concession/money off/knock off/knocked off/price break
    /price cut/markdown/reduction/reduced/special price/special deal/promo code/voucher/cheaper/折扣/打折/几折/优惠
    /让利/折后/降价/减免/便宜/返点/返利/打个折/八折/九折"""
HELP = """support/helpdesk/help desk/customer success/customer service/tickets/help line/helpline/customer care
    /answering/service desk/account management/客服/售后/客户成功/技术支持/工单/答疑/客户支持/客户服务/支持"""
TRIAL = "trial/trialist/convert/conversion/free/freemium/试用/转化/转正/免费"

REVENUE = Topic(
    "revenue",
    "The monthly price, or revenue, per customer",
    cues=f"""arpa/arpu/acv/price/pricing/subscription fee/charge/revenue/average ticket/plan cost/subscription cost
        /monthly fee/monthly subscription/list price/sticker price/客单价/单价/定价/价格/月费/订阅费/收费/售价/收入
        /实付/实收/成交价/套餐/户均/一个月收/每月收/标价/原价, revenue/pay/bring in/bill/mrr/worth/收入/营收/付/贡献
        /收 + per/each/average/typical/a/每/平均/单 + {CUSTOMER}, revenue/pay/收入/付 + ~monthly, actually/really
        /实际 + pay/付, subscription/plan/seat/订阅 + cost/how much/多少钱, {CUSTOMER} + ~monthly + bring/spend/bill
        /invoice/generate/交/带来/收/掏""",
    hints="plan subscription contract fee 套餐 订阅",
    en=["What is your average monthly revenue per customer?", "What do you charge?"],
    zh=["每个客户平均每月付多少钱？", "客单价是多少？"],
    says={
        "net": Phrase(
            "A customer really pays us ${price} a month on average, with nothing to come off.",
            zh="每个客户平均每月实付 {price} 元，不用再扣什么。",
        ),
        "list": Phrase(
            "It's ${price} a month [on the pricing page|at list price], [and people do haggle|before sales get at it].",
            zh="官网标价每月 {price} 元，不过客户总会砍价。",
        ),
    },
)
DISCOUNT = Topic(
    "discount",
    "Discounts on the list price",
    cues=f"""{OFF}/haggle/haggling/negotiate/full price/砍价/全价, {OFF}/haggle/negotiate + price/average/{CUSTOMER}
        /pay/revenue/价格/平均, below/less than/under/off/versus/低于/少于/比 + list/标价, after haggling
        /after discount/after negotiation + pay/price, after haggling/after discount/after negotiation/砍价后/折后
        + really pay/actually pay/pay/付 + {CUSTOMER}/average, {OFF} + list/sticker/sticker price/list price/标价
        /定价/成交/actually/实际, pay/付/收/卖/成交 + full price/原价/全价, cut/drop/lower/reduce/shave/降/让
        + price/价, cut the price/drop the price/lower the price/cut prices/annual plan/prepay + deal/close/cheaper
        /less""",
    hints="deals reduced promo knock 减免 便宜",
    en=["What discount do customers get on average?", "Do you give any discounts?"],
    zh=["平均给客户多少折扣？", "有没有优惠？"],
    says={
        "none": Phrase(
            "We give no discounts, so the figure to go by is our monthly price.",
            zh="我们不打折，所以看每月的定价就行。",
        ),
        "some": Phrase(
            "Customers get {off}% off our monthly list price on average, for as long as they stay.",
            zh="客户平均比每月的标价少付 {off}%，续费也一样。",
        ),
    },
)
MARGIN = Topic(
    "margin",
    "The gross margin, or the cost of running the service",
    cues=f"""margin/gross margin/gross profit/cogs/cost of goods/cost of revenue/cost of sales/hosting
        /infrastructure/cost of service/cost to serve/direct costs/delivery cost/running costs/servers/cloud
        /bandwidth/aws/keep the service running/gross/unit cost/variable cost/payment fees/cost of delivery
        /cost of running/毛利/利润率/服务器/营业成本/直接成本/服务成本/带宽/云服务/云资源/运维/交付成本/运营成本
        /托管/变动成本/边际成本/手续费, cost/成本 + serve/deliver/provide/run/direct/variable/交付/运营, margin
        /gross profit/hosting/毛利 + {CUSTOMER}/revenue/收入, 服务/serve/serving + 成本/cost/花 + {CUSTOMER},
        revenue/收入 + left/keep/remain/剩 + percent/percentage/share/比例, dollar/every 100/每收/每块/每一块/一百块
        /100 + keep/left/remain/剩/留/赚/落""",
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
    cues=f"""{HELP}/onboarding, {HELP}/onboarding + cost/{PAY}/team/spend/margin/成本/费用/团队/毛利, {HELP} + per
        /each/每 + {CUSTOMER}, other/else/overhead/{PAY}/其他/别的 + serve/serving/cost of service/look after
        /服务客户, other cost/other costs/staff cost/any other/overhead/其他成本/别的成本/人力成本 + serve/serving
        /服务 + {CUSTOMER}, other/additional/staff/overhead/其他/别的 + cost of serving/cost for serving
        /cost to serve/服务成本, looking after/look after/taking care of/helping/assist/维护/伺候/照顾/解答
        + {CUSTOMER}, looking after/helping + {CUSTOMER} + spend/cost""",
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
    cues=f"""churn/cancel/cancellation/retention/retain/attrition/renew/renewal/lifetime/lifespan/unsubscribe/defect
        /walk away/drop off/drop out/lapse/stop paying/stop subscribing/stick around/tenure/don't come back
        /do not renew/don't renew/stop using/switch away/leakage/流失/退订/留存/续费率/续约/生命周期/续订/不续
        /不再续/停用/解约/不用了/走掉/跑掉/跑了/退掉/退出/续费/续签/留不住/留下来/停止付费/不再付/不再用/不付了
        /不再订/不回来/不续订/留存率/掉客, {CUSTOMER} + leave/lose/stay/stick/quit/churn/cancel/drop/流失/离开
        /用多久/留多久/取消, churn/cancel/lose/leave/流失 + ~monthly/rate/率, {CUSTOMER} + go away/depart/remain
        /keep/走/待多久/能留/停, how long/多久 + {CUSTOMER} + last/keep paying/with you/付/用/订, {CUSTOMER}/~share
        + are gone/have gone/have left/disappear/没了/走了, 不再付 + {CUSTOMER}/~monthly""",
    hints="tenure turnover unsubscribe 停用 不续",
    en=["What is your monthly churn rate?", "How many customers cancel?"],
    zh=["每月的客户流失率是多少？", "客户退订的多吗？"],
    says=Phrase("Each month {lost}% of our paying customers cancel.", zh="每个月有 {lost}% 的付费客户退订。"),
)
SPEND = Topic(
    "spend",
    "What was spent on marketing last quarter",
    cues=f"""marketing/advertising/ads/cac/ad spend/paid media/paid search/paid channels/adverts/campaigns/promotion
        /acquisition spend/acquisition budget/growth spend/growth budget/seo/ppc/google ads/sponsorship/营销/广告
        /投放/推广/获客/市场费/市场投入/市场预算/市场活动/买量/宣传/渠道费/投流/信息流/竞价, {SELLING}/win/winning
        + spend/cost/budget/expense/invest/花/费/成本/支出/投入/开支/预算, spend/花 + quarter/季度, spend/cost/花
        + acquire/win/get/获取/拉 + {CUSTOMER}, how much/多少钱 + acquiring/winning + {CUSTOMER} + went on/go on
        /put into/spend/cost, lay out/laid out/outlay/put into/invest/砸/投 + getting/winning/finding/attracting
        /acquiring/拉/获 + {CUSTOMER}""",
    hints="channels paid outlay 渠道 开销",
    en=["How much did you spend on marketing last quarter?", "What was your advertising budget?"],
    zh=["上季度营销花了多少钱？", "广告投放的费用是多少？"],
    says={
        "all": Phrase(
            "Sales and marketing cost ${spent:,} last quarter, with salaries and all else.",
            zh="上季度销售和市场费用一共 {spent:,} 元，连工资在内全都算上了。",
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
    cues=f"""{PAY}/reps/rep/salespeople/salesperson/sales team/sales staff/sales people/sales force/marketers
        /marketing team/marketing staff/销售团队/销售人员/营销人员/市场人员/市场团队/业务员/销售员, {SELLING}/reps
        /salespeople + {PAY}/team/团队, {PAY}/reps/salespeople/sales team/销售团队 + cost/spend/pay/quarter/费/成本
        /支出/花/季度, other/besides/else/其他/别的 + {SELLING} + cost/spend/expense/费/成本/支出, other/besides
        /apart from/其他/别的/除了 + acquisition cost/获客成本/获客费用, sales team/marketing team/sales staff
        /marketing staff/marketers/营销人员/销售人员/市场人员/团队 + pay/cost/earn/{PAY}/发/开, sales and marketing
        /销售和市场/市场和销售/销售和营销 + {PAY}/team/团队, 销售/市场/营销/sales/marketing/selling + 人/people
        /folks/team/staff + 开/发/付/给/cost/pay/earn""",
    hints="bonus headcount employees 奖金 员工 底薪 销售",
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
        /new paying/newcomers/joined/新客/新增/新签/新用户/新付费/注册/拉新/新来/新进/新开/新拉/新获/签下/签了/拉来
        /拉到/拉了, how many/number of/多少/几 + {CUSTOMER} + new/win/won/acquire/add/gain/sign/bring in/brought
        /close/land/quarter/新/获得/获取/带来/签/季度, how many/多少/几 + join/come on board/came aboard/onboard/win
        /land/进来/加入/签约, new/新 + {CUSTOMER} + quarter/three months/季/三个月""",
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
    cues=f"""{TRIAL}/stick after/付费率/付费转化/掏钱/转付费, {TRIAL} + {CUSTOMER}/rate/signup/sign up/sign ups/pay
        /new/率/付费/注册, of those/of these/of them/of the/share/percent/percentage/fraction/proportion/其中/比例
        + pay/付费/付钱, become/became/went on/go on/end up/turn into/start/成为/变成/转为/最终 + pay/付费, of those
        /of these/of the/share/percentage/其中 + pay/付费 + account/signup/sign up/sign ups/new/账户/注册, ~share
        + upgrade/subscribe/paying/付费/买单, 真正/really/actually + 付/pay + new/新/sign up/注册 + 里/中/of those
        /of these/of the""",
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
    cues=f"""customer base/customer count/total customers/total clients/total accounts/total subscribers/total users
        /installed base/user base/subscriber base/client base/on the books/on your books/active accounts
        /active customers/客户总数/客户数/存量客户/总客户/用户总数/总用户/客户总量/客户规模/用户规模/存量/在用客户
        /客户量, how many/number of/多少 + {CUSTOMER} + total/in all/altogether/active/~now/do you have/一共/总共,
        how many/number of/count/多少/几 + {CUSTOMER} + overall/all told/whole/entire/serve/现有/共/累计/在用/手上
        /总, how many/多少 + {CUSTOMER} + pay you/paying/付费/在付 + ~now""",
    en=["How many customers do you have today?", "How big is your customer base?"],
    zh=["现在一共有多少客户？", "客户总数是多少？"],
    says=Phrase("We have about {total:,} paying customers.", zh="付费客户大约有 {total:,} 个。"),
)
UPSELL = Topic(
    "upsell",
    "Upgrades and other revenue beyond the subscription",
    cues=f"""upsell/expansion/add on/cross sell/setup fee/nrr/upgrade/higher tier/bigger plan/premium/paid extras
        /sell extras/buy extras/addon/professional services/consulting/implementation fee/onboarding fee/one off fee
        /overage/buy more/spend more/pay more/extra seats/more seats/move up/增购/加购/增值/升级/附加/交叉销售
        /实施费/定制/二次销售/追加/加钱/多买/更多功能/高级版/更贵, upsell/expansion/one off/other + revenue, beyond
        /besides/apart from/other than/on top of/outside/除了/以外/之外 + subscription/订阅/月费, other/extra
        /additional/其他/别的/额外 + revenue/income/收入/营收/进账, 订阅外/订阅之外/订阅以外/非订阅/non subscription
        + 收入/营收/revenue/income, 加钱/多买/buy more/spend more/pay more + {CUSTOMER}, {CUSTOMER} + grow/expand
        /bigger + over time/later/逐渐""",
    en=["Is there any expansion revenue?", "Do you upsell?"],
    zh=["客户会增购吗？", "有增值服务吗？"],
    says=Phrase("There's one plan, with no extras or set-up fees.", zh="只有一种套餐，没有增购，也不收开通费。"),
)
TOPICS = Topics(
    *(REVENUE, DISCOUNT, MARGIN, SUPPORT, CHURN, SPEND, PAYROLL, NEW, CONVERSION, BASE, UPSELL),
    unknown="""runway/burn/cash/valuation/competitor/discount rate for/sales cycle/tax/total revenue/total mrr/arr
        /engineering/investor/founded/funding round/估值/现金/竞争/税/研发/总收入/销售周期/投资人/成立/融资,
        how many/多少/几 + employees/staff/员工""",
)
