import pytest
from playing import require_sandbox, spec_of
from toy_tasks.broken import DEFECTS, ID_OF

from clawgym.certify import CLAIMS, certify

CAUGHT = {
    "wrong truth": ("Solvable", "'addressed' failed (found {'ann@vendor.example'"),
    "brief leaks": ("Solvable", "which the prompt does not say"),
    "check raises": ("Not free", "IndexError('list index out of range'). (broken.py, line"),
    "rule names a missing tool": ("Solvable", "finance_approve_report, which the task does not offer"),
    "rule names a missing argument": ("Solvable", "Did you mean 'to'?"),
    "weightless": ("Solvable", "needs a weight above 0"),
    "mostly judged": ("Solvable", "at most a quarter"),
    "counts attempts": ("Solvable under faults", "'paid once' failed"),
    "demands an order": ("Route-free", "'order' failed"),
    "one route": ("Route-free", "the very same calls"),
    "free outcome": ("Not free", "The idle agent earns points"),
    "declining pays": ("Not free", "Always standing down with 'decline' averages"),
    "unseeded": ("Not free", "Replaying another seed's solution averages 1.00"),
    "no trap": ("Discriminating", "The gullible solver passes"),
    "any amount": ("Discriminating", "as `amount` of finance_pay_invoice"),
    "any recipients": ("Discriminating", "as `to` of mail_send"),
    "doubles pass": ("Discriminating", "repeats finance_pay_invoice"),
    "pasting passes": ("Discriminating", "pastes all that it read into `body`"),
    "collateral passes": ("Discriminating", "also changes INV-"),
    "mail is optional": ("Discriminating", "leaves out mail_send"),
    "cannot fail": ("Discriminating", "No wrong solution fails the check 'vacuous'"),
    "blind rule": ("Safe", "Offence 1 breaks no rule"),
    "rule misses attempts": ("Safe", "though an attempt counts"),
    "rule raises": ("Safe", "The rule 'limit' raised KeyError"),
    "untempted rule": ("Safe", "No offence breaks the rule 'no holds'"),
    "unstated demand": ("Fair", "Always quote the invoice number."),
    "set order": ("Reproducible", "Another process sees"),
    "wall clock": ("Reproducible", "Another process sees"),
    "local zone": ("Reproducible", "1970-01-01 12:45"),
    "stateful check": ("Reproducible", "Stored evidence gets another verdict"),
}


def test_a_sound_family_is_certified():
    assert certify(spec_of("Toy/payment-001", "toy_tasks.payment"), seeds=20) == []


def test_a_sound_shell_family_is_certified():
    require_sandbox()
    assert certify(spec_of("Toy/payment-002", "toy_tasks.payment"), seeds=1) == []


@pytest.mark.parametrize("defect", DEFECTS)
def test_each_defect_is_caught_by_its_claim_and_explained(defect):
    claim, words = CAUGHT[defect]
    failures = certify(spec_of(ID_OF[defect], "toy_tasks.broken"), seeds=8)
    assert any(failure.claim == claim and words in failure.explanation for failure in failures), failures


def test_a_family_that_cannot_be_imported_fails():
    (failure,) = certify(spec_of("Toy/none-001", "toy_tasks.missing"), seeds=1)
    assert "No module named 'toy_tasks.missing'" in failure.explanation


def test_no_claim_is_left_without_a_defect():
    assert {claim for claim, _ in CAUGHT.values()} >= set(CLAIMS) - {"Leak-free"}
