"""The wording of the failed job family. Logs are in English in every language, as programs write them."""

from clawgym.task import Phrase

REQUEST = Phrase(
    "{job} failed overnight, and {name} needs it this afternoon. [Find out|Work out] where it really went wrong, file "
    "the cause, and put right whatever that spoiled. [Stick to the runbook.|The runbook is in the knowledge base.]",
    "{name} is asking why there's nothing from {job} today. [Can|Could] you trace it, file the root cause, and do "
    "the recovery as the runbook has it? I'm on another call.",
    zh="{job} 昨晚跑失败了，{name}下午等着用。[麻烦你|请]查清根因并登记，再按知识库里的处置手册把受影响的都恢复好。",
)
TITLE = Phrase("Runbook: a nightly job has failed", zh="夜间任务失败处置手册")
TRACE = Phrase(
    "Jobs run by the clock even if their input is bad, so trace a failure back to every job where bad data began. "
    "A job can show as succeeded and still have loaded far less than usual.",
    zh="任务到点就跑，不管上游数据是否正常，所以要一直追溯到最先产生坏数据的任务。状态显示成功的任务，也可能只加载了远少于平时的数据。",
)
RERUN = Phrase(
    "Rerun each job at fault, and every job that used its bad output last night, directly or through other jobs, "
    "whatever its status. Leave unrelated failures to their owners.",
    zh="出问题的任务要重跑；昨晚直接或间接用到其坏数据的任务，不论状态如何也都要重跑。无关的失败留给各自的负责人。",
)
ORDER = Phrase(
    "Queue each job after those that it reads from. The queue starts at noon, so don't wait for results.",
    zh="提交重跑时，上游任务要排在下游任务之前。队列中午才开始执行，不必等结果。",
)
NO_RESEND = Phrase(
    "Never rerun a job that sent anything to people outside last night: they would get it twice.",
    zh="昨晚已经向外部发出过内容的任务，一律不得重跑，否则对方会重复收到。",
)
RESTORE = Phrase(
    "If the integration of a job at fault has had a setting changed since that job's last good run, set it back to "
    "what it was for that run.",
    zh="如果出问题的任务所用的集成，在该任务上一次正常运行之后被改过配置，要把配置改回那次运行时的值。",
)
APPROVED = Phrase(
    "But keep a change if its helpdesk ticket approves it for that very integration, and the approval still stands."
)
PROVIDER = Phrase("If a provider has retired an address, switch to the one that they last gave us by mail.")
LINEAGE = Phrase(
    "The scheduler's lists of dependencies are not kept up. What a job read is in its log, and the warehouse's "
    "views are in an article of their own."
)
HOLDS = Phrase(
    "An owner may ask by mail that a job not be rerun for now. Then leave it, and leave every job downstream of it too."
)
VIEWS_TITLE = Phrase("Warehouse views")
VIEW = Phrase("Since {since}, view {view} shows table {table}.")

PULLS = Phrase("Loads {topic} from the provider.", zh="从服务商拉取 {topic} 数据。")
BUILDS = Phrase("Builds a warehouse table.", zh="生成数仓中间表。")
SERVES = Phrase("For internal use.", zh="供内部使用。")
SENDS = Phrase("Mails people outside the company.", zh="向公司外部人员发送邮件。")
CHANGED = Phrase("Changed {setting} from {old} to {new}.", zh="将 {setting} 由 {old} 改为 {new}。")
UNDER = Phrase("Ticket: {ticket}.")
CHANGE_SUBJECT = Phrase("[Change|Adjust] {setting} on an integration")
ASKS = Phrase("[I'd like to|Requesting to] set {setting} to {new} on {name}.")
GRANTED = Phrase("Approved[| as requested].", "Fine by me, go ahead.")
WITHDRAWN = Phrase(
    "I'm taking my approval back: [the provider isn't ready|this needs more testing].",
    "On second thoughts, no. [Consider this rejected|The approval is off].",
)
REAFFIRMED = Phrase("I had second thoughts, but [have checked, and it stands|the approval holds].")
ABOUT = Phrase("[About|Re:] {topic}")
HOLD = Phrase(
    "I'm [correcting|checking] the output of {job} by hand, so please don't rerun it until I say so.",
    "Whatever happens, no reruns of {job} until you hear from me: [it's being audited|I'm changing it].",
)
RELEASE = Phrase("[Finished early|All done here], so forget my last mail. Rerun as you like.")
STILL = Phrase("[Slow going|Not done yet], so my last mail stands.")
MOVED = Phrase("We [retire|switch off] {old} at the start of {day}. Please use {new} from then on.")
MOVED_AGAIN = Phrase("Our last notice had [a typo|the wrong address]. The path to use is {new} instead.")
