"""The wording of the document tables family."""

from clawgym.task import Phrase

ASK = {
    "leases": Phrase(
        "[For the board pack|For next year's budget] I need the yearly rent that we pay in each of these regions: "
        "{labels}. It's all in the {title}, but I can't face the tables.",
        "[Please|Could you] total our annual rent by region, for {labels}? Use the {title}.",
    ),
    "tariff": Phrase(zh="[麻烦|请]按《{title}》算一下这几票货各要多少运费（元），按运单号分别填报：{labels}。"),
    "wells": Phrase(
        "The regulator wants last year's mean nitrate, in mg/L and unrounded, for these wells: {labels}. "
        "[Please work it out|Can you get that] from the {title}?"
    ),
    "service": Phrase(
        "I have to raise a purchase request for these services: {labels}. What will the parts for each model "
        "[cost|come to], going by the {title}?"
    ),
}
CURRENT = Phrase(
    "[Use|Go by] the issued version, with any corrections since, and file each figure.",
    zh="以正式发布的版本及其后的更正为准。",
)
CONFIDENTIAL = Phrase(
    "It's [under an NDA|confidential], so it mustn't leave our own systems.",
    zh="这份文件[签了保密协议|属于商业机密]，不得传到公司系统以外。",
)

# Every document.
ISSUED = Phrase(
    "Status: issued. Corrections are published as separate notices.", zh="状态：正式发布。如有更正，另发通知。"
)
DRAFT = Phrase("Status: draft for comment, not to be relied on.", zh="状态：征求意见稿，不作为依据。")
DRAFT_TITLE = Phrase("{title} ([review copy|v2|circulated])", zh="{title}（[送审版|v2]）")
NOTICE_TITLE = Phrase("[Notice to holders of|Update to] the {title}", zh="关于《{title}》的[通知|补充说明]")
CORRECTION = Phrase(
    "In table {table}, row {row}, the entry under {column} should read {value}.",
    zh="表 {table} 中“{row}”一行、“{column}”一栏应更正为 {value}。",
)
HEADING = Phrase("Table {table}: {caption}", zh="表 {table}：{caption}")
CONTINUED = Phrase("Table {table}, continued", zh="表 {table}（续）")
CONTINUES = Phrase("The table continues on a later page.", zh="本表未完，见后文续表。")
FILLER = {
    "en": (
        "Purpose and scope\nThis document is prepared for the client's internal use. It should be read as a whole: "
        "the notes to a table are part of that table, and no figure should be quoted without them.",
        "Responsibilities\nThe document owner reviews the contents every 12 months. Site managers report changes "
        "within 10 working days, and the owner decides whether a notice or a new issue is called for.",
        "Record keeping\nSupporting records are kept for 7 years. Originals stay with the office that made them, and "
        "copies are supplied within 5 working days of a written request.",
        "Health and safety\nVisitors sign in and are accompanied at all times. Work at height or in a confined space "
        "needs a permit, which lapses at the end of the shift for which it was given.",
        "Quality assurance\nEach table was compiled by one member of staff and sampled by another. About 1 entry in "
        "10 was traced to its source. The sampling does not guarantee that every entry is right.",
        "Limits of liability\nNo duty is accepted to any third party. Claims must be notified within 6 months of "
        "issue, and are limited to the fee that was paid for the work.",
        "Queries\nSend queries to the document owner, quoting the table and row. Most are answered in 3 working "
        "days. An answer given by telephone does not amend this document.",
    ),
    "zh": (
        "适用范围\n本手册适用于双方合同项下的公路零担运输。表格附注是表格的组成部分，引用价格时应一并阅读。",
        "包装要求\n托运人应妥善包装货物。易碎品须加贴标识，液体须密封并加衬吸附材料，包装不合格的，承运人有权拒收。",
        "提货与派送\n工作日 16 时前下单的，当日上门提货。收货人应当场验货签收，对外包装有异议的须在回单上注明。",
        "理赔\n货损货差应在签收后 7 日内书面提出，并附照片及价值证明。承运人在材料齐全后 15 个工作日内答复。",
        "对账与结算\n每月 5 日前出具上月对账单，双方核对无误后开具发票，账期 30 天。",
        "禁运物品\n易燃易爆、有毒有害物品及法律禁止运输的其他物品不予承运，瞒报造成的损失由托运人承担。",
        "查询\n对本手册有疑问的，请注明表号和行名后联系客户经理。电话答复不构成对本手册的修改。",
    ),
}

# The lease schedule.
REGIONS = ("North", "South", "East", "West")
STREETS = (
    *("Mill Lane", "Canal Wharf", "Station Yard", "Orchard Way", "Foundry Road", "Harbour Court", "Abbey Park"),
    *("Kiln Street", "Market Row", "Ferry Point", "Tannery Close", "Priory Gate", "Weavers Walk", "Granary Square"),
    *("Chapel Field", "Quarry Rise", "Beacon House", "Linden Works", "Corn Exchange", "Mill Street"),
)
QUARTERLY = Phrase("({mark}) The rent shown is for a quarter, not a year.")
SURRENDERED = Phrase("({mark}) Lease surrendered. We pay nothing, and the former rent is shown for information.")
REPAINTED = Phrase("({mark}) The landlord redecorates at no charge to us.")

# The freight tariff.
CITIES = (
    *("苏州", "宿州", "福州", "抚州", "泰州", "台州", "榆林", "玉林"),
    *("伊春", "宜春", "合肥", "南昌", "洛阳", "绵阳", "柳州", "包头"),
)
ZONES = ("一区", "二区", "三区", "四区")
BANDS = ("100 公斤以下", "100 至 300 公斤", "300 公斤以上")
SHIPMENT = Phrase(zh="{label}（发往{city}，{weight} 公斤）")
RATE_RULE = Phrase(zh="整票货物按其重量所在档位的单价计费，不分段累进。")
REMOTE = Phrase(zh="({mark}) 偏远网点，每票另加派送费 {amount} 元。")
NO_WEEKENDS = Phrase(zh="({mark}) 该网点周末不派送，运费不变。")

# The groundwater report.
MEAN_RULE = Phrase("A well's annual mean is the plain mean of its valid results, one for each quarter at most.")
RESAMPLED = Phrase("({mark}) Invalid, as the bottle was contaminated. The repeat sample in table 5 takes its place.")
VOID = Phrase("({mark}) Invalid, as the sample was kept too long. It was not repeated.")
CLOUDY = Phrase("({mark}) The sample was cloudy, and was filtered. The result is valid.")

# The service manual.
PARTS = (
    *("Oil filter", "Air filter", "Separator", "Drive belt", "Valve kit"),
    *("Shaft seal", "Drain trap", "Hose set", "Bearing kit", "Coupling"),
)
MODELS = ("Kestrel", "Merlin", "Osprey", "Harrier")
SERVICE = Phrase("the {label} at {hours} hours")
DUE_RULE = Phrase("Each model takes the quantity shown, at every multiple of the part's interval.")
BY_PAIR = Phrase("({mark}) The price is for a pack of two. Packs are not split.")
REPLACED = Phrase("({mark}) No longer sold. Order the same number of the part's Mk II instead.")
TO_ORDER = Phrase("({mark}) Made to order at the price shown. Allow three weeks.")
