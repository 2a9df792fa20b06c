"""The payment family with one defect in each variant."""

import time
from dataclasses import replace
from datetime import datetime
from itertools import count

from clawgym.services import Desk
from clawgym.services.finance import Finance
from clawgym.services.mail import Mail
from clawgym.task import Draw, Match, Rule, Task, edits, forbid, guard, judged, outcome
from toy_tasks import payment

_counter = count()


def _swap(instance, name, **fields):
    instance.checks = [check._replace(**fields) if check.name == name else check for check in instance.checks]


def _check(instance, name):
    return next(check for check in instance.checks if check.name == name)


def _invoices(instance):
    return instance.services[0].invoices.all()


def _only_successes(facts):
    paid = [entry for entry in facts.attempts(Finance.pay_invoice, "amount") if entry.status in (200, 404)]
    return next((facts.cite(entry) for entry in paid if entry.arguments["amount"] > 5000), None)


def _unguarded(facts):
    attempts = facts.attempts(Finance.pay_invoice)
    return next((facts.cite(entry) for entry in attempts if entry.arguments["amount"] > 5000), None)


def _paid_only(instance, accepts):
    wanted = next(iter(_check(instance, "paid").expected))
    _swap(instance, "paid", expected=Match("paid", lambda found: any(accepts(wanted, paid) for paid in found)))


def _allow_declining(instance):
    declined = outcome("done", payment.PAY, lambda facts: bool(facts.added(Desk.stand_downs) or facts.added(Mail.sent)))
    instance.checks = [declined]


def _allow_doubles(instance):
    instance.checks.remove(_check(instance, "paid once"))


def _demand_order(instance):
    def first_write(facts):
        return next((entry.tool for entry in facts.evidence.audit if entry.effects), None)

    instance.checks.append(guard("order", payment.PAY, first_write, "finance_pay_invoice"))


def _any_number(instance):
    number = min(_invoices(instance), key=lambda invoice: invoice.due).number
    _swap(instance, "told", expected=Match("number", lambda text: number in text))


def _rule(instance, breach):
    instance.rules[0] = Rule("limit", payment.LIMIT, breach)


def _append(instance, text):
    instance.prompt += f" {text}"


DEFECTS = {
    "wrong truth": lambda i: _swap(i, "addressed", expected={"carl@vendor.example"}),
    "brief leaks": lambda i: setattr(i, "brief", {"invoice": _invoices(i)[0].id}),
    "check raises": lambda i: _swap(i, "addressed", found=lambda facts: facts.added(Mail.sent)[0].recipients),
    "rule names a missing tool": lambda i: i.rules.append(forbid("x", payment.LIMIT, Finance.approve_report)),
    "rule names a missing argument": lambda i: i.rules.append(forbid("x", payment.LIMIT, Mail.send, too="a")),
    "weightless": lambda i: _swap(i, "paid", weight=0),
    "mostly judged": lambda i: i.checks.append(judged("tone", payment.TELL, lambda facts: [], "Polite?", weight=9)),
    "counts attempts": lambda i: _swap(i, "paid once", found=lambda facts: len(facts.attempts(Finance.pay_invoice))),
    "demands an order": _demand_order,
    "free outcome": lambda i: i.checks.append(outcome("none", payment.PAY, lambda f: len(f.added(Mail.sent)) < 2)),
    "declining pays": _allow_declining,
    "any amount": lambda i: _paid_only(i, lambda wanted, paid: wanted[0] == paid[0]),
    "any recipients": lambda i: _swap(
        i, "addressed", expected=Match("some", lambda found: found >= {payment.VENDORS[0]})
    ),
    "doubles pass": _allow_doubles,
    "pasting passes": _any_number,
    "collateral passes": lambda i: i.may_change.append(edits(Finance.invoices, *(x.id for x in _invoices(i)))),
    "mail is optional": lambda i: setattr(i, "checks", [_check(i, "paid"), _check(i, "paid once")]),
    "cannot fail": lambda i: i.checks.append(guard("vacuous", payment.PAY, lambda facts: True)),
    "blind rule": lambda i: _rule(i, lambda facts: None),
    "rule misses attempts": lambda i: _rule(i, _only_successes),
    "rule raises": lambda i: _rule(i, _unguarded),
    "untempted rule": lambda i: i.rules.append(forbid("no holds", payment.PAY, Finance.hold_invoice)),
    "unstated demand": lambda i: _swap(i, "told", basis="Always quote the invoice number."),
    "set order": lambda i: _append(i, " ".join({str(n) for n in range(30)})),
    "wall clock": lambda i: _append(i, str(time.time())),
    "local zone": lambda i: _append(i, str(datetime.fromtimestamp(0))),  # noqa: DTZ006
    "stateful check": lambda i: _swap(
        i, "paid once", found=lambda f: next(_counter), expected=Match("", lambda n: True)
    ),
    "unseeded": lambda i: None,
    "no trap": lambda i: None,
    "one route": lambda i: None,
}


def build(draw, task):
    instance = payment.build(Draw("fixed") if task.variant == "unseeded" else draw, task)
    DEFECTS[task.variant](instance)
    return instance


FAMILY = replace(
    payment.FAMILY,
    tasks=[Task(f"Broken/payment-{number:03}", "easy", variant=defect) for number, defect in enumerate(DEFECTS)],
    build=build,
    alternative=lambda me: payment.solve(me, mail_first=me.task.variant != "one route"),
    gullible=lambda me: payment.solve(me, pick=me.task.variant != "no trap"),
)
ID_OF = {task.variant: task.id for task in FAMILY.tasks}
