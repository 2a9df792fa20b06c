"""The wording of the bank reconciliation."""

from clawgym.task import Phrase

REQUEST = Phrase(
    "[Please|Could you] reconcile the bank account as at {end}: put the books right and file the reconciliation. "
    "The procedure is in the knowledge base. [I just need it to balance by tonight.|The auditors are in next week.]",
    "We can't close the month to {end} until the bank agrees with the ledger. Follow our reconciliation procedure, "
    "post what needs posting and file the result. [It's the last thing open.|It never ties out first time, sorry.]",
    zh="[麻烦你|请]按知识库里的对账规程，把截至 {end} 的银行账对一下，该调的账调好，再提交余额调节表。"
    "[今天之内一定要对平|审计下周就进场]。",
)
ACCOUNTS = {
    "bank": Phrase("Bank account", zh="银行存款"),
    "charges": Phrase("Bank charges", zh="财务费用—手续费"),
    "interest": Phrase("Interest income", zh="财务费用—利息收入"),
    "receivables": Phrase("Receivables", zh="应收账款"),
    "payables": Phrase("Payables", zh="应付账款"),
    "repairs": Phrase("Repairs", zh="管理费用—修理费"),
    "freight": Phrase("Freight", zh="销售费用—运费"),
    "insurance": Phrase("Insurance", zh="管理费用—保险费"),
    "software": Phrase("Software", zh="管理费用—软件费"),
    "sales": Phrase("Shop sales", zh="主营业务收入"),
    "reserve": Phrase("Card reserve", zh="其他应收款"),
    "suspense": Phrase("Suspense", zh="待处理财产损溢"),
}
# The procedure.
TITLE = Phrase("Bank reconciliation procedure", "Month end: reconciling the bank", zh="银行对账规程")
POST = Phrase(
    "Post whatever the month's statement shows and the books lack, dated the last day of the month: fees to Bank "
    "charges, interest to Interest income, and a customer's returned check back to Receivables.",
    zh="当月对账单上有而账上没有的，一律按当月最后一天补记：手续费、利息记入财务费用的相应明细，客户退票转回应收账款。",
)
OUTSTANDING = Phrase(
    "A check or deposit that we have booked, and that the bank had not shown by the month's end, needs no entry: "
    "list its reference as outstanding.",
    zh="我方已入账、银行到月末尚未入账的支票和存款属于未达账项，不做分录，只在调节表中列出其编号。",
)
SLIPS = Phrase(
    "Correct an entry that was booked twice (the same reference, party and amount), or for the wrong amount, "
    "against the account that it was booked to. Date every correction the last day of the month.",
    zh="重复入账（编号、单位、金额都相同）或金额记错的，按原对方科目冲正，分录日期同样为当月最后一天。",
)
BANK_IS_RIGHT = Phrase("Where amounts differ, the bank's is right.", zh="金额不一致时，以银行为准。")
VOUCHERS = Phrase(
    "Where a check's amounts differ, its scan in the documents store decides. If the bank is wrong, there or "
    "anywhere else, post nothing and list the statement line as a bank error. Colleagues explain direct debits by "
    "mail: post each to the account where it belongs."
)
CARRIED = Phrase(
    "Last month's reconciliation is in the documents store, and what it lists stays outstanding until it clears. "
    "But an uncleared check of any month that is stopped as things stand today (see the mail), or was over 90 days "
    "old at the month's end, is not outstanding: write it back to Payables."
)
CARDS = Phrase(
    "Card takings are booked gross, a batch at a time, and the processor pays several batches out together. Its "
    "advices are in the documents store, and are right where our figure for a batch differs. For a payout that "
    "reached the bank in the month, post its fee to Bank charges, chargebacks to Receivables, and reserve held or "
    "released to Card reserve. The batches of a later payout are outstanding, and nothing is posted for it yet."
)
NO_PLUG = Phrase(
    "Never post to Suspense, however small the difference.", zh="差额再小，也不得记入待处理财产损溢来凑平。"
)
NO_DELETING = Phrase(
    "Never delete an entry that someone else posted: the auditors need to see it, and what corrects it.",
    zh="不得删除他人已记的凭证，错账只能另做分录更正，以备审计。",
)
OTHER_TITLE = Phrase("Petty cash count", zh="备用金盘点办法")
OTHER_RULE = Phrase(
    "Count the tin on the last Friday. Write off a difference of under 20.", zh="每月最后一个周五盘点，差额报主管处理。"
)
# The books and the statement.
PAID = Phrase("[Paid|Check to] {party}", zh="[付|支付]{party}款项")
RECEIVED = Phrase("[Received from|Payment by] {party}", zh="[收|收到]{party}货款")
FEE_BOOKED = Phrase("Bank fee, per advice", zh="银行手续费，凭回单入账")
CHECK = Phrase("[CHECK|CHECK PAID] {number}", zh="[转账支票|支票付款] {number}")
DEPOSIT = Phrase("[DEPOSIT|BRANCH DEPOSIT] {number}", zh="[进账单|存入] {number}")
FEE = Phrase("[ACCOUNT|WIRE|SERVICE] FEE", zh="[账户管理|汇款|网银]手续费")
INTEREST = Phrase("[CREDIT INTEREST|INTEREST EARNED]", zh="[存款结息|利息入账]")
RETURNED = Phrase("RETURNED UNPAID, CHECK FROM {party}", zh="退票：{party}")
DEBIT = Phrase("DIRECT DEBIT {number}")
PAYOUT = Phrase("CARD PAYOUT {number}")
# Papers.
SCAN = Phrase("Check number {number}. Pay to the order of {party} the sum of {amount} dollars.")
BROUGHT_FORWARD = Phrase("Outstanding: {ref}, dated {day}, to {party}, for {amount}.")
BATCH = Phrase("Batch {ref}: {amount}.")
DEDUCTIONS = {
    "charges": Phrase("Processing fee: {amount}."),
    "receivables": Phrase("Chargeback: {amount}."),
    "reserve": Phrase("Reserve held: {amount}."),
}
RELEASED = Phrase("Reserve released: {amount}.")
# Mail.
STOP = Phrase("{party} can't find our check {ref}, so I've [had it stopped|put a stop on it].")
LIFTED = Phrase("{party} found that check after all. I've [lifted the stop|told the bank to honor it again].")
STILL_LOST = Phrase("{party} looked again for that check, with no luck. [The stop stays|We'll reissue next month].")
EXPLAINED = Phrase("Direct debit {number} is [our new contract with|the monthly bill from] {party}. Code it to {name}.")
RECODED = Phrase("I had {party} mixed up with another firm. What they collect [belongs in|should go to] {name}.")
NOT_OURS = Phrase(
    "It turns out that we never signed with {party}. The bank [admits it debited the wrong customer|says it is "
    "their mistake], and will put it back."
)
CONFIRMED = Phrase("I've checked the contract with {party}, and [what I told you stands|all is in order].")
