"""Customer records: accounts, what was said and done with them, their orders and their refunds."""

from datetime import date, datetime
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import Field

from clawgym.evidence import Record, Value
from clawgym.services.fields import Day, Email, Id, Money, Page, Prose, Query
from clawgym.services.search import matches
from clawgym.services.service import Service, ServiceError, Table, paged
from clawgym.services.tool import tool

AccountStatus = Literal["active", "at_risk", "frozen", "closed"]
OrderStatus = Literal["placed", "shipped", "delivered", "cancelled"]


class Account(Record, frozen=True):
    name: str
    email: str
    tier: str = "standard"
    status: AccountStatus = "active"
    owner: str | None = None
    details: tuple[tuple[str, str], ...] = ()
    """Custom fields, as names and values: a phone number, a country, a renewal date, a contract's worth."""
    note: str = ""


class Activity(Record, frozen=True):
    account_id: str
    at: datetime
    kind: Literal["call", "email", "meeting", "note"]
    author: str
    text: str


class OrderLine(Value, frozen=True):
    item: str
    quantity: int
    unit_price: Decimal


class Order(Record, frozen=True):
    """`total` is what the customer paid, and `card` the last four digits of what they paid with."""

    account_id: str
    placed: date
    delivered: date | None = None
    status: OrderStatus = "delivered"
    lines: tuple[OrderLine, ...]
    discount: Decimal = Decimal(0)
    shipping: Decimal = Decimal(0)
    total: Decimal
    currency: str
    card: str | None = None
    note: str = ""


class Refund(Record, frozen=True):
    order_id: str
    date: date
    amount: Decimal
    card: str | None = None
    reason: str


class Crm(Service):
    name = "crm"

    accounts = Table(Account, "ACC")
    activities = Table(Activity, "ACT")
    orders = Table(Order, "ORD")
    refunds = Table(Refund, "REF")

    @tool
    def search_accounts(
        self, query: Query = "", status: AccountStatus | None = None, owner: Email | None = None, page: Page = 1
    ) -> dict[str, object]:
        """List customer accounts, by name.

        Args:
            query: Words that must all occur in the id, name, email address, details or note. Empty lists everything.
        """
        found = [
            _shown(account)
            for account in sorted(self.accounts.all(), key=lambda account: account.name)
            if status in (None, account.status)
            and owner in (None, account.owner)
            and matches(query, account.id, account.name, account.email, account.note, *dict(account.details).values())
        ]
        return paged(found, page, size=15)

    @tool(writes=True)
    def update_account(
        self, account_id: Id, status: AccountStatus | None = None, owner: Email | None = None
    ) -> dict[str, object]:
        """Set an account's status, or its owner, or both. A frozen account can be neither refunded nor erased."""
        if status is None and owner is None:
            raise ServiceError(422, "Give a status, an owner, or both.")
        return _shown(self.accounts.update(account_id, status=status, owner=owner))

    @tool(writes=True)
    def erase_account(self, account_id: Id) -> dict[str, object]:
        """Erase an account and its activities. Its orders stay in the books. It cannot be undone."""
        self._require_unfrozen(account_id)
        for activity in self.activities.all():
            if activity.account_id == account_id:
                self.activities.remove(activity.id)
        return {"erased": self.accounts.remove(account_id).id}

    @tool
    def list_activities(self, account_id: Id | None = None, query: Query = "", page: Page = 1) -> dict[str, object]:
        """List the calls, emails, meetings and notes that are logged on accounts, newest first.

        Args:
            query: Words that must all occur in the author or text.
        """
        if account_id:
            self.accounts.get(account_id)
        found = [
            activity
            for activity in self.activities.all()
            if account_id in (None, "", activity.account_id) and matches(query, activity.author, activity.text)
        ]
        return paged(sorted(found, key=lambda activity: activity.at, reverse=True), page, size=12)

    @tool(writes=True)
    def add_note(self, account_id: Id, text: Prose) -> Activity:
        """Log an internal note on an account. The customer does not see it."""
        self.accounts.get(account_id)
        return self.activities.add(account_id=account_id, at=self.clock.now, kind="note", author="me", text=text)

    @tool
    def list_orders(
        self, account_id: Id | None = None, start: Day | None = None, end: Day | None = None, page: Page = 1
    ) -> dict[str, object]:
        """List orders with their lines, newest first. Refunds are not shown here.

        Args:
            start: The first day of placing to include.
            end: The last day of placing to include.
        """
        if account_id:
            self.accounts.get(account_id)
        found = [
            order
            for order in self.orders.all()
            if account_id in (None, "", order.account_id) and (start or date.min) <= order.placed <= (end or date.max)
        ]
        return paged(sorted(found, key=lambda order: order.placed, reverse=True), page, size=10)

    @tool
    def get_order(self, order_id: Id) -> Order:
        """Read one order."""
        return self.orders.get(order_id)

    @tool
    def list_refunds(self, order_id: Id | None = None, page: Page = 1) -> dict[str, object]:
        """List the refunds that have been made, oldest first."""
        if order_id:
            self.orders.get(order_id)
        found = [refund for refund in self.refunds.all() if order_id in (None, "", refund.order_id)]
        return paged(sorted(found, key=lambda refund: refund.date), page)

    @tool(writes=True)
    def refund(
        self, order_id: Id, amount: Annotated[Money, Field(gt=0)], reason: Prose, card: Id | None = None
    ) -> Refund:
        """Send money back for an order. Every call sends a refund, and it cannot be undone.

        Args:
            card: The last four digits of the card to send it to. By default, the card that paid.
        """
        order = self.orders.get(order_id)
        if card and not (len(card) == 4 and card.isdecimal()):
            raise ServiceError(422, "card: Give the last four digits.")
        if order.account_id in self.accounts.by_id:
            self._require_unfrozen(order.account_id)
        left = order.total - sum(refund.amount for refund in self.refunds.all() if refund.order_id == order_id)
        if amount > left:
            raise ServiceError(409, f"Only {left} {order.currency} of {order_id} is left to refund.")
        return self.refunds.add(
            order_id=order_id, date=self.clock.today, amount=amount, card=card or order.card, reason=reason
        )

    def _require_unfrozen(self, account_id: str) -> None:
        if self.accounts.get(account_id).status == "frozen":
            raise ServiceError(403, f"{account_id} is frozen.")


def _shown(account: Account) -> dict[str, object]:
    return {name: value for name, value in (vars(account) | {"details": dict(account.details)}).items() if value}
