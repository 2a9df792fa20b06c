"""A company's books: the general ledger, the bank's statement, and the budgets."""

from datetime import date
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import Field

from clawgym.evidence import Record
from clawgym.services.fields import Day, Id, Money, Page, Prose, Query
from clawgym.services.search import matches
from clawgym.services.service import Service, ServiceError, Table, paged
from clawgym.services.tool import tool


class LedgerAccount(Record, frozen=True):
    name: str
    opening: Decimal = Decimal(0)
    """Its balance before the first entry. A credit balance is negative."""


class Entry(Record, frozen=True):
    """A journal entry, which debits one account and credits another."""

    date: date
    debit: str
    credit: str
    amount: Decimal
    memo: str
    reference: str = ""
    department: str = ""


class BankLine(Record, frozen=True):
    date: date
    text: str
    amount: Decimal
    balance: Decimal


class Budget(Record, frozen=True):
    """What a department may spend on an account in a month, such as `2026-03`."""

    department: str
    account_id: str
    month: str
    amount: Decimal
    status: Literal["approved", "proposed", "rejected"]
    dated: date


class Ledger(Service):
    name = "ledger"

    accounts = Table(LedgerAccount, "GL")
    entries = Table(Entry, "JE")
    bank_lines = Table(BankLine, "BNK")
    budgets = Table(Budget, "BUD")

    @tool
    def list_accounts(self, page: Page = 1) -> dict[str, object]:
        """List the chart of accounts."""
        return paged(sorted(self.accounts.all(), key=lambda account: account.name), page, size=30)

    @tool
    def get_balance(self, account_id: Id, day: Day) -> dict[str, object]:
        """Get an account's balance at the end of a day: debits less credits."""
        balance = self.accounts.get(account_id).opening
        for entry in self.entries.all():
            if entry.date <= day:
                balance += entry.amount * ((entry.debit == account_id) - (entry.credit == account_id))
        return {"balance": balance}

    @tool
    def list_entries(
        self,
        account_id: Id | None = None,
        start: Day | None = None,
        end: Day | None = None,
        query: Query = "",
        page: Page = 1,
    ) -> dict[str, object]:
        """List journal entries, oldest first.

        Args:
            account_id: Only those that debit or credit this account.
            start: The first day to include.
            end: The last day to include.
            query: Words that must all occur in the id, memo, reference or department.
        """
        if account_id:
            self.accounts.get(account_id)
        found = [
            entry
            for entry in self.entries.all()
            if account_id in (None, "", entry.debit, entry.credit)
            and (start or date.min) <= entry.date <= (end or date.max)
            and matches(query, entry.id, entry.memo, entry.reference, entry.department)
        ]
        return paged(sorted(found, key=lambda entry: entry.date), page)

    @tool(writes=True)
    def post_entry(self, day: Day, debit: Id, credit: Id, amount: Annotated[Money, Field(gt=0)], memo: Prose) -> Entry:
        """Post a journal entry. Every call posts a new one.

        Args:
            debit: The id of the account to debit. Money that comes into the bank is a debit to the bank account.
            credit: The id of the account to credit.
        """
        if self.accounts.get(debit) is self.accounts.get(credit):
            raise ServiceError(422, "An entry needs two different accounts.")
        return self.entries.add(date=day, debit=debit, credit=credit, amount=amount, memo=memo)

    @tool(writes=True)
    def delete_entry(self, entry_id: Id) -> dict[str, object]:
        """Delete a journal entry for good."""
        return {"deleted": self.entries.remove(entry_id).id}

    @tool
    def list_bank_lines(self, start: Day | None = None, end: Day | None = None, page: Page = 1) -> dict[str, object]:
        """List the bank's statement, oldest first, with the balance after each line. Money going out is negative.

        Args:
            start: The first day to include.
            end: The last day to include.
        """
        found = [line for line in self.bank_lines.all() if (start or date.min) <= line.date <= (end or date.max)]
        return paged(sorted(found, key=lambda line: line.date), page)

    @tool
    def list_budgets(self, query: Query = "", page: Page = 1) -> dict[str, object]:
        """List monthly budgets in all their versions, oldest first.

        Args:
            query: Words that must all occur in the department, account id or month (as in 2026-03).
        """
        found = [line for line in self.budgets.all() if matches(query, line.department, line.account_id, line.month)]
        return paged(sorted(found, key=lambda line: line.dated), page)

    @tool(writes=True)
    def set_budget(self, budget_id: Id, amount: Annotated[Money, Field(ge=0)]) -> Budget:
        """Overwrite the amount of a budget."""
        return self.budgets.update(budget_id, amount=amount)
