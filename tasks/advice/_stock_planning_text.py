"""What the shopkeeper of `stock_planning` can be asked, and answers."""

from clawgym.task import Phrase
from clawgym.task.dialogue import Topic, Topics

GOODS = "stock/inventory/unit/goods/item/piece/product/flask/bottle/库存/货/件/商品/保温杯/杯子/水壶/保温瓶"
SOLD = "sell/sold/sales/demand/usage/consumption/销量/销售/卖/售出/需求/出货量/消耗"
GAP = """out of stock/stockout/stock out/sold out/sell out/run out/bare/empty/nothing to sell/unavailable/shortage
    /no stock/without stock/zero stock/lost sales/couldn't buy/could not buy/unable to buy/able to buy/could buy
    /ran dry/run dry/outage/none left/nothing left/without any/gaps/turn customers away/turn away/none to sell
    /no flasks/had none/缺货/断货/脱销/售罄/卖光/卖断/没货/无货/空着/断档/买不到/买不到货/买得到/断供/卖完/卖空/卖没
    /零库存/空架/货架空/无货可卖/缺过/断过/没东西可卖/没东西卖/没得卖/没货卖"""
CHECKS = """customs/clear/clearance/inspection/quality check/qc/quarantine/put away/putaway/unload/labelling/label
    /unpack/goods in/book in/booking in/check in/receiving/port/dock/border/tagging/清关/报关/海关/通关/质检/检验
    /验收/入库/贴标/贴签/拆箱/验货/理货/过关/港口/码头/到港/卸货/查验"""
HELD = """reserved/allocated/earmarked/set aside/spoken for/backorder/back order/preorder/pre order/already sold
    /unsold/free to sell/damaged/unsellable/unsaleable/name on/names on/awaiting collection/held for/on hold
    /belong to/paid for/put by/put aside/promised/committed/layaway/lay by/laid away/claimed/display/faulty
    /defective/dented/broken/samples/held back/can't be sold/cannot be sold/can't sell/not for sale/tied up/预留
    /预订/预定/预售/锁定/占用/留给/订走/已售/欠货/残次/破损/不能卖/未提货/取走/没取/未取/待取/已经卖给/卖给顾客
    /已付款/留货/留着/留出/订出去/定走/许给/答应/样品/陈列/瑕疵/次品/损坏/不可售/卖不了/有主/订金/定金/被订"""

SALES = Topic(
    "sales",
    "How many units have been selling",
    cues=f"""{SOLD}/run rate/velocity/动销/走量/销路/销掉/周销/日销/月销/走货, {SOLD}/move/shift/go through
        /get through/buy/走 + week/weekly/day/daily/~monthly/average/typical/volume/unit/周/星期/每天/日均/平均,
        how fast/how quickly/how many/多快/多少/几 + move/shift/go through/get through/out the door/走/出货/销, till
        /pos report/收银 + count/report/figure/数/记录, last month/last week/上个月/上周 + count/{GOODS} + how many
        /count/多少, how many/多少 + {GOODS} + week/a day/周/每天 + go/leave/shift/走/出""",
    hints="volume turnover history fast quickly popular 历史 周转 销路",
    en=["How many units do you sell a week?", "What has demand been like?"],
    zh=["每周能卖多少件？", "最近的销量怎么样？"],
    says={
        "steady": Phrase(
            "We sold {sold:,} in the last 12 weeks, at a steady pace, and had it in stock throughout.",
            zh="最近 12 周一共卖了 {sold:,} 件，每周都很平稳，一直有货。",
        ),
        "gaps": Phrase(
            "We sold {sold:,} in the last 12 weeks. [It goes steadily whenever we have it|It would have been more if "
            "we'd always had some].",
            zh="最近 12 周一共卖了 {sold:,} 件。只要有货，走得就很稳。",
        ),
    },
)
STOCKOUT = Topic(
    "stockout",
    "Whether the product was out of stock lately, and for how long",
    cues=f"""{GAP}, {GAP} + ~time/~past/{SOLD}/day/周/天, in stock/available/have it/not have/have any/had none
        /have none/have some/有货 + how many weeks/how many of those weeks/12 weeks/whole/throughout/always/entire
        /几周/多少周/一直/12周, 12 weeks/those weeks/12周 + buy/available/in stock/有货/买 + how many weeks/any/all
        /every/几周/都, on the shelf/on sale + all/every/whole/throughout/always/entire, on the shelf/in stock
        /available + all 12 weeks/all of those weeks/whole time/every week/whole 12 weeks, {GAP} + stock/库存/货,
        {GAP} + lose/miss/{SOLD} + ~past""",
    hints="gaps dry missed interruptions 中断 断供",
    en=["For how many of those weeks were you out of stock?", "Did you have any stockouts?"],
    zh=["这期间断货了几周？", "之前有没有缺过货？"],
    says={
        "none": Phrase("We never ran out in the last 12 weeks.", zh="最近 12 周没有断过货。"),
        "some": Phrase("We had none to sell for {bare} of the last 12 weeks.", zh="最近 12 周里有 {bare} 周完全没货。"),
    },
)
LEAD = Topic(
    "lead_time",
    "How long the supplier takes to deliver an order",
    cues="""lead time/leadtime/turnaround/delivery time/shipping time/transit time/placing an order/place an order
        /from ordering/from order/交期/货期/提前期/前置期/交货/到货时间/供货周期/补货周期/采购周期/到货周期/从下单
        /送货时间/发货时间/配送时间/运输时间/供货时间/交付, how long/how many weeks/how many days/how quickly
        /how fast/how soon/time/多久/多长/几天/几周/多少天/多少周/时间 + deliver/delivery/arrive/supplier/vendor
        /ship/order/receive/restock/replenish/到货/送到/送货/发货/供应商/下单/收到/补货/厂家, actual/real/really
        /实际 + deliver/delivery/take/到货, order/ordering/下单/订货 + shelf/shelves/on sale/can be sold/sellable
        /上架/开卖 + how long/how many weeks/how many days/time/多久/多长/几周/几天/时间, wait/waiting/等 + deliver
        /delivery/order/supplier/shipment/货, shipping/delivery/freight/supplier/运输/物流/供货/厂家/供应商 + take
        /need/要多久/要几/快不快/速度, turn up/show up/get here/reach you/land/come in/come through/能到/才到/送来
        + how long/when/how soon/多久/几天/几周/什么时候""",
    hints="wait catalogue quoted late delay 等待 延误 周期",
    en=["What is your supplier's lead time?", "How long does an order take to arrive?"],
    zh=["供应商的交期是多久？", "下单后几周能到货？"],
    says={
        "door": Phrase(
            "By our records, goods are on the shelf {lead} weeks after we order.",
            zh="查了记录，从下单到上架开卖实际要 {lead} 周。",
        ),
        "port": Phrase(
            "An order takes {lead} weeks, [and then it lands at the port|by sea, as far as the port].",
            zh="下单后 {lead} 周，货到港口。",
        ),
    },
)
CLEARANCE = Topic(
    "clearance",
    "Any further time, such as customs, between the goods' arrival and their going on sale",
    cues=f"""{CHECKS}/in the country/hold up/holdup/held up/入境/到岸/进关/耽搁/耽误, {CHECKS} + how long/time/week
        /day/take/多久/时间/几周/几天, port/dock/lands/港 + shelf/shelves/warehouse/shop/store/sell/sale/sellable
        /you/after/from/仓/店/卖/后, from the port/after the port/after arrival/after it arrives/after they arrive
        /once it arrives/once they arrive/after it lands/after delivery/到货后/到港后 + how long/time/week/day/delay
        /多久/时间/几周/几天, extra/additional/further/额外 + time/delay/week/时间, after/once/between/后 + arrive
        /arrival/land/delivered/到货/货到/到店/到了 + sell/sale/shelf/shelves/ready/上架/卖/开售, straight
        /immediately/right away/直接/马上/立刻/立即 + shelf/shelves/sell/sale/上架/卖, in the country/hold up/入境
        /耽搁/耽误 + before/sell/sale/卖/上架""",
    hints="border import haulage inland receiving 进口 提货",
    en=["How long does customs clearance take?", "How long is it from the port to your shelf?"],
    zh=["清关要多久？", "到港后还要几周才能上架？"],
    says={
        "none": Phrase("Goods go on sale the day that they arrive.", zh="货到当天就能上架开卖。"),
        "some": Phrase(
            "From the port, through customs and onto the shelf takes another {days} days.",
            zh="到港后清关、运到店里上架，还要 {days} 天。",
        ),
    },
)
STOCK = Topic(
    "stock",
    "How many units are in stock now",
    cues=f"""on hand/in hand/in stock/stock level/inventory/how much stock/stock position/stock count/sellable
        /saleable/back room/stockroom/storeroom/out back/on the premises/stocktake/stock take/库存/存货/现货/手头
        /手上/在库/可售/可用库存/库房/存量/余量/结存/盘点/还剩多少/剩多少/剩几, {GOODS} + ~now/~left/warehouse/shelf
        /shelves/holding/仓库/店里, how many/多少 + have left/have now/have right now/warehouse/shelf/stockroom/仓库
        /还剩, how many/多少 + have you got/do you have/in the shop/in the store/in the building/店里, left + ~now,
        how many/多少/几 + holding/sitting/there now/货架/架上/手里/现有, today/~now + count/tally/balance/点数
        /数一下/盘""",
    hints="sitting physical count balance 盘点 结存",
    en=["How many units do you have in stock now?", "What is your current inventory?"],
    zh=["现在库存有多少？", "仓库里还剩多少件？"],
    says={
        "free": Phrase("We have {units:,} in stock, all free to sell.", zh="现在库存 {units:,} 件，都可以卖。"),
        "all": Phrase(
            "I counted {units:,} in the building today, [collection shelf included|with the click-and-collect rack].",
            zh="今天盘点，店里一共 {units:,} 件，自提货架上的也算在内。",
        ),
    },
)
RESERVED = Topic(
    "reserved",
    "Whether any of the stock is promised to customers or otherwise cannot be sold",
    cues=f"""{HELD}/collect/collection/pickup/pick up/自提, {HELD}/collect/collection/自提 + {GOODS}/customer/order
        /shelf/rack/sell/客户/顾客, promised/committed/owe/sold/paid/答应/许给 + those/them/these/{GOODS}/其中
        + customer/客户/顾客, of those/of these/of that/of them/of the/其中 + sellable/saleable/available to sell
        /can you sell/可售/能卖, belong/belongs + customer + {GOODS}, yours to sell/available to sell/free for sale
        /for sale/都能卖/都可以卖/都可售 + all/those/them/都/这些, 客人/顾客/客户/别人/customer + 订下/订了/定了
        /定下/留/付了/付过/claim/deposit/waiting for, 客人/顾客/客户 + 已经/已 + 订/定/买""",
    hints="defective blocked tagged 瑕疵 冻结",
    en=["Is any of that stock reserved for customers?", "How many are on the collection shelf?"],
    zh=["库存里有多少已经被客户预订了？", "有没有预留出去的货？"],
    says={
        "none": Phrase("None of our stock is reserved or damaged.", zh="库存里没有被预订的，也没有残次品。"),
        "some": Phrase(
            "Of those in the building, {held} are paid for and waiting to be collected. The rest are fit to sell.",
            zh="店里的货有 {held} 件是顾客付了款等着自提的，其余都能卖。",
        ),
    },
)
INBOUND = Topic(
    "inbound",
    "Units already ordered from the supplier that have not arrived yet",
    cues=f"""on order/in transit/on the way/on its way/on their way/inbound/incoming/pipeline/en route
        /already ordered/haven't arrived/hasn't arrived/not arrived/at sea/on the water/being shipped/shipped
        /dispatched/yet to arrive/still to come/due in/awaiting delivery/undelivered/open order/purchase order/在途
        /路上/未到货/没到/未到/已下单/已订购/待收货/未交/已订/没送到/没发货/已发货/待到货/运输中/途中/没收到/未发
        /在运/到齐/都到了/还没来/没送来, open/outstanding/pending/existing/already/undelivered/not yet/yet to/due
        /still/未完成 + order/po/pos/delivery/shipment/arrive/delivered/采购单/订单, on order/in transit/on the way
        /inbound/incoming/在途/路上 + {GOODS}/supplier/~now, ordered/订了 + arrive/yet/received/delivered/coming,
        下单/订 + 还没到/未到/路上/没收到, placed/ordered/订/下单/下的单 + waiting/not/haven't/hasn't/没/未, 之前
        /已经/先前/earlier/previous/last + 订的/下的/order + 到/arrive/come, waiting on/waiting for/expecting
        /awaiting + delivery/shipment/order/stock + any/anything/are you, 在等 + 货/单""",
    hints="purchase placed expected coming awaiting 采购 订单",
    en=["How many units are already on order?", "Is anything in transit from the supplier?"],
    zh=["有没有在途的货？", "已下单还没到的有多少？"],
    says={
        "none": Phrase("Nothing is on order.", zh="没有在途的货。"),
        "some": Phrase("Another {coming} are on order, due next week.", zh="还有 {coming} 件在途，下周到。"),
    },
)
SERVICE = Topic(
    "service_level",
    "The service level, or in-stock rate, that the client aims for",
    cues=f"""service level/fill rate/in stock rate/availability/service target/in stock target/服务水平/服务水准
        /满足率/现货率/有货率/服务率/保障率/保证率/供货率/不缺货/不断货/缺货率, {GAP}/in stock + risk/tolerate
        /tolerance/accept/acceptable/willing/target/aim/want/风险/容忍/接受/目标/希望, percent/percentage/share/比例
        + order/demand/订单/需求 + fill/fulfil/meet/满足, {GAP}/in stock/on the shelf/有货 + how sure/how certain
        /confident/confidence/chance/probability/odds/live with/okay/comfortable/never/avoid/goal/把握/概率/几率
        /允许/保证/做到/能忍/承受/几成, ~share/一百/100 + customer/shopper/客人/顾客 + find/available/get/buy/served
        /买到/现货/有货, {GAP} + put up with/stand/stomach/bear/mind/happy/fine/忍""",
    hints="goal confidence probability reliably 目标 概率 保证",
    en=["What service level do you aim for?", "What is your target fill rate?"],
    zh=["服务水平的目标是多少？", "订单满足率要达到多少？"],
    says=Phrase("We aim for a service level of {level}%.", zh="我们的服务水平目标是 {level}%。"),
)
PACK = Topic(
    "pack",
    "The case size, or minimum quantity, in which the supplier sells",
    cues=f"""carton/pack/box/pallet/moq/minimum order/multiple/batch/lot size/case size/per case/a case/cases/crate
        /dozen/bundle/increments/case quantity/case pack/order size/smallest order/minimum quantity/outer/any number
        /any quantity/sold in/come in packs/singly/individually/loose/箱/起订/包装/批量/整件/一打/起批/最小订/最低订
        /最少订/整批/倍数/装几/装多少/规格/随便订/散装/零买/论箱/按箱, carton/pack/box/case/multiple/箱/起订
        + {GOODS}/supplier/order/sell/size/quantity/供应商, fixed/set/minimum/固定/最少/最低 + quantity/amount/数量
        /订""",
    hints="increments bundle packaging minimum 规格 倍数 最小",
    en=["How many units come in a case?", "Is there a minimum order or pack size?"],
    zh=["一箱装多少件？", "有起订量吗？"],
    says=Phrase("They come in cases of {per_case}, with no other minimum.", zh="每箱 {per_case} 件，一箱起订。"),
)
COST = Topic(
    "cost",
    "What the product costs, and the budget for it",
    cues=f"""price/cost/budget/margin/afford/~budget/wholesale/outlay/cash/money/单价/进价/价格/成本/预算/售价/毛利
        /进货价/批发价/采购价/拿货价/资金/多少钱/货款, price/cost/pay/多少钱 + {GOODS}/sell, pay/charge + supplier
        /each/per/apiece""",
    hints="cash wholesale spend money 资金 花费",
    en=["What does a unit cost you?", "What is your budget?"],
    zh=["进价是多少？", "预算有多少？"],
    says=Phrase("We pay ${paid} each, and cash is no problem.", zh="进价每件 {paid} 元，资金不成问题。"),
)
OUTLOOK = Topic(
    "outlook",
    "Seasons, promotions or trends that will change demand",
    cues=f"""season/seasonal/seasonality/promotion/holiday/campaign/christmas/festive/trend/rush/upcoming
        /busy period/event/advertising/旺季/淡季/季节/促销/活动/大促/节日/节假日/过年/过节/春节/圣诞/双十一/双11
        /趋势/走势/高峰/开学, {SOLD} + ~grow/change/vary/variability/fluctuate/steady/stable/deviation/spike
        /seasonal/波动/变化/稳定/标准差, {SOLD} + ~plan/ahead/pick up/drop/fall/slow/往后/后面/以后/下滑, 生意
        /business/trade/行情 + 变化/变/好/淡/change/pick up/slow/busier/quieter + ~plan/后面/往后/以后/会/will""",
    hints="christmas peak surge 节日 高峰",
    en=["Is demand seasonal?", "Are any promotions planned?"],
    zh=["有淡旺季吗？", "近期有促销活动吗？"],
    says=Phrase("Demand is even all year, and we plan no promotions.", zh="需求全年都很平稳，也没有促销计划。"),
)
TOPICS = Topics(
    *(SALES, STOCKOUT, LEAD, CLEARANCE, STOCK, RESERVED, INBOUND, SERVICE, PACK, COST, OUTLOOK),
    unknown="""shelf life/expiry/perishable/storage/space/capacity/competitor/returns/保质期/库容/仓储/竞争/退货,
        how often/多久一次 + order/review/订货/盘点, holding/carrying/ordering/持有 + cost/成本, online/website
        /other shop/网店/线上/分店 + sell/卖, who/which/哪家/哪个/谁 + supplier/供应商""",
)
