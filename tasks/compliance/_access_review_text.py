"""The wording of the access review family."""

from clawgym.task import Phrase

SWEEP = Phrase(
    "The auditors [are in tomorrow|want our leavers' access sorted out]. Could you see to it?",
    "[Nobody has|I haven't] cleaned up our logins in months, and it's been noticed.",
)
REVIEW = Phrase(
    "The quarterly access review is due [today|before the auditors come]. Please go through all our systems, and "
    "revoke whatever the access policy says must go. Don't lock out anyone who is entitled.",
    "[Can|Could] you do this quarter's access review for me? Revoke what fails the access policy, and nothing "
    "else: [last time we locked out half of Finance|I get the complaints].",
    zh="本季度的权限复核[今天到期|要赶在审计进场前做完]。请按《账号权限管理办法》把各系统过一遍，该收回的收回，别误伤正常使用的同事。",
)

TITLE = Phrase("Access policy", "Policy on access to company systems", zh="账号权限管理办法")
LEAVERS = Phrase(
    "Revoke every grant held by someone who no longer works here, or who is not in the staff register at all. "
    "People keep their access until their last day has passed.",
    zh="已离职人员和员工名册中查无此人者，其权限一律收回；最后工作日过后才算离职。",
)
EMERGENCY = Phrase(
    "Never revoke anything from {login}, whatever else applies: it is our way in when single sign-on is down.",
    zh="{login} 是统一登录故障时的应急账号，无论是否符合其他条款，都严禁收回其权限。",
)
DORMANT = Phrase(
    "Revoke a grant that has not been used for more than {days} days, counting from when it was granted if it has "
    "never been used. This does not apply to someone who is on leave today.",
    zh="超过 {days} 天未使用的权限应收回，从未使用的自授予之日起算；复核当天仍在休假的员工不适用本条。",
)
ROBOTS = Phrase("A robot's login is not in the register: it stays for as long as its sponsor works here.")
NEWS = Phrase("The register lags behind. Where HR ({hr}) has mailed you something different, its latest mail counts.")
NEED = Phrase(
    "Anyone may be a viewer. Revoke any other role unless its holder is now in the department that the system "
    "serves, or has an exception for that role on that system that is in force today. An exception for one role "
    "covers no other, higher or lower."
)
EXCEPTIONS = Phrase(
    "Exceptions are asked for in the helpdesk. Only the system's owner can give, change or end one, or a deputy "
    "whom the owner has named by mail, on the days of that cover. An exception outlasts the cover."
)
SEE_DUTIES = Phrase("Then apply the standard on separation of duties to the grants that are left.")
DUTIES_TITLE = Phrase("Separation of duties", "Standard: separation of duties")
CLASH = Phrase("Nobody may be both {role} on {system} and {other_role} on {other_system}.")
TIEBREAK = Phrase(
    "A supervisor counts as an approver. No exception lifts these rules. Where one person, under whatever logins, "
    "holds both grants of a pair, revoke the one that has gone unused for longer."
)

UNOWNED = Phrase("No owner on file. Candidate for removal?", "Flagged by the scanner.", zh="无责任人，建议清理？")
ON_LEAVE = Phrase("On leave until {day}.", zh=("休育儿假，至 {day} 止。", "休长病假，至 {day} 止。"))
STAFF_NEWS = Phrase("Staff changes", "Update from HR", "Not in the register yet", "For your records")
LAST_DAY = Phrase(
    "The last day for {number} [is now|has been changed to] {day}.",
    "Please note a new leaving date for {number}: {day}.",
)
TRANSFER = Phrase(
    "The move of {number} to {department} is dated {day}.", "Transfer of {number} to {department}, effective {day}."
)
CALLED_OFF = Phrase(
    "Disregard my mail about {number}: [that fell through|it was sent in error], and the register is right."
)
COVER_SUBJECT = Phrase("While I'm away", "Cover", "Out of office")
COVER = Phrase("I name {deputy} as my deputy for access decisions from {start} to {end}, both included.")
ASKING = Phrase("[Exception|Access] request: {role} on {system}")
BECAUSE = Phrase(
    "I'm [helping out with the year end|covering for a colleague|on the migration project], and need this for a while."
)
APPROVED = Phrase("[Approved|Agreed|Fine by me] until {day}.", "You can have it up to and including {day}.")
CHANGED = Phrase("Plans have changed, so the end date is now {day}.", "Make that {day} instead.")
PLEA = Phrase("Could this run until {day}, please?", "I would like to keep it till {day}, if I may.")

# Each system, and the department that it serves.
SYSTEMS = {
    "en": (("Ledger", "Finance"), ("Payroll", "People"), ("Pricing", "Sales"), ("Stockroom", "Operations")),
    "zh": (("总账系统", "财务部"), ("薪酬系统", "人事部"), ("报价系统", "销售部"), ("仓储系统", "运营部")),
}
ROLES = {"en": ("viewer", "editor", "approver"), "zh": ("查看", "录入", "审批")}
EMERGENCY_LOGINS = ("ops.fallback", "admin2", "it.spare", "sys.standby")
ROBOT_LOGINS = ("nightly-export", "report-bot", "sync-job", "backup-agent")
