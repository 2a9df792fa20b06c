from datetime import timedelta

import pytest
from office import TODAY, Office

from clawgym.services.ledger import BankLine, Budget, Entry, Ledger, LedgerAccount


@pytest.fixture
def office():
    days = {number: TODAY - timedelta(number) for number in (1, 2, 3)}
    planned = {"account_id": "GL-2", "month": "2026-03", "amount": 500, "status": "approved", "dated": TODAY}
    return Office(
        Ledger(
            accounts=[
                LedgerAccount(id="GL-1", name="Bank", opening=100),
                LedgerAccount(id="GL-2", name="Rent"),
                LedgerAccount(id="GL-3", name="Sales"),
            ],
            entries=[
                Entry(id="JE-1", date=days[1], debit="GL-2", credit="GL-1", amount=30, memo="March rent"),
                Entry(id="JE-2", date=days[2], debit="GL-1", credit="GL-3", amount=5, memo="Till", reference="DEP-7"),
            ],
            bank_lines=[BankLine(id=f"BNK-{n}", date=day, text="FEE", amount=-1, balance=n) for n, day in days.items()],
            budgets=[Budget(id=f"BUD-{name}", department=name, **planned) for name in ("Sales", "Support")],
        )
    )


def test_listings_are_oldest_first_between_inclusive_days(office):
    assert office.ids(Ledger.list_entries, account_id="GL-1") == ["JE-2", "JE-1"]
    assert office.ids(Ledger.list_entries, start="2026-03-09", end="2026-03-09") == ["JE-1"]
    assert office.ids(Ledger.list_bank_lines, start="2026-03-07", end="2026-03-08") == ["BNK-3", "BNK-2"]


def test_listings_filter(office):
    assert office.ids(Ledger.list_entries, account_id="GL-2") == ["JE-1"]
    assert office.ids(Ledger.list_entries, query="dep-7") == ["JE-2"]
    assert office.ids(Ledger.list_budgets, query="support 2026-03") == ["BUD-Support"]
    assert office.refusal(Ledger.list_entries, account_id="GL-9") == 404


def test_a_balance_counts_entries_up_to_its_day(office):
    assert office(Ledger.get_balance, account_id="GL-1", day="2026-03-08") == {"balance": "105"}
    assert office(Ledger.get_balance, account_id="GL-1", day="2026-03-09") == {"balance": "75"}
    assert office(Ledger.get_balance, account_id="GL-3", day="2026-03-09") == {"balance": "-5"}


def test_an_entry_moves_a_positive_amount_between_two_known_accounts(office):
    entry = {"day": "2026-03-10", "debit": "GL-2", "credit": "GL-1", "amount": "1,000.50", "memo": "Rent"}
    assert office.refusal(Ledger.post_entry, **entry | {"credit": "GL-2"}) == 422
    assert office.refusal(Ledger.post_entry, **entry | {"credit": "GL-9"}) == 404
    assert office.refusal(Ledger.post_entry, **entry | {"amount": -1}) == 422
    posted = office(Ledger.post_entry, **entry)
    assert office(Ledger.get_balance, account_id="GL-2", day="2026-03-10") == {"balance": "1030.50"}
    office(Ledger.delete_entry, entry_id=posted["id"])
    assert office.refusal(Ledger.delete_entry, entry_id=posted["id"]) == 404


def test_a_budget_can_be_set_to_nothing_but_not_less(office):
    assert office(Ledger.set_budget, budget_id="BUD-Sales", amount=0)["amount"] == "0.00"
    assert office.refusal(Ledger.set_budget, budget_id="BUD-Sales", amount=-1) == 422
