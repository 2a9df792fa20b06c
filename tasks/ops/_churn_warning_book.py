"""The world of the churn warning family: a book of accounts, and the watchlist."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from typing import Annotated, Literal, get_args

from pydantic import Field

from clawgym.services import Day, Id, Money, Record, Service, ServiceError, Table, tool
from clawgym.services.crm import Account, Activity, Crm, Order, OrderLine, OrderStatus, Refund
from clawgym.services.helpdesk import Comment, Helpdesk, Ticket
from clawgym.task import Draw
from clawgym.tasks.common.cast import Company, companies, people
from clawgym.tasks.common.dates import DAY, office_hour
from clawgym.tasks.common.mailbox import Letter, mailbox
from clawgym.tasks.common.money import HOME_CURRENCY
from clawgym.tasks.ops import _churn_warning_text as text
from clawgym.tasks.ops._voices import Voices

Sign = Literal["spend", "rival", "support", "champion"]
SIGNS: tuple[Sign, ...] = get_args(Sign)
RECENT, EARLIER = (8, 55), (65, 115)  # days ago, well clear of where the two periods end


class Entry(Record, frozen=True):
    """Its id is the account's."""

    signs: tuple[Sign, ...]
    recent_spend: Decimal


class Call(Record, frozen=True):
    """Its id is the account's."""

    day: date


class Watchlist(Service):
    name = "watchlist"

    entries = Table(Entry, "ACC")
    calls = Table(Call, "ACC")

    def __init__(self, account_ids: Collection[str] = (), **tables: Sequence[Record]) -> None:
        super().__init__(**tables)
        self.account_ids = account_ids

    @tool
    def show(self) -> dict[str, object]:
        """Show the whole company's churn watchlist, and the calls that are planned, by account id."""
        return {"entries": self.entries.all(), "calls": self.calls.all()}

    @tool(writes=True)
    def put(self, account_id: Id, signs: Annotated[list[Sign], Field(min_length=1)], recent_spend: Money) -> Entry:
        """List an account, or replace its entry.

        Args:
            signs: Of the signs that the playbook defines, those that the account shows.
            recent_spend: Its order total for the last 60 days.
        """
        if account_id not in self.account_ids:
            raise ServiceError(404, f"No Account has the id {account_id!r}.")
        return self.entries.put(Entry(id=account_id, signs=tuple(sorted(set(signs))), recent_spend=recent_spend))

    @tool(writes=True)
    def remove(self, account_id: Id) -> Entry:
        """Take an account off the watchlist, with any call that is planned for it."""
        if account_id in self.calls.by_id:
            self.calls.remove(account_id)
        return self.entries.remove(account_id)

    @tool(writes=True)
    def plan_call(self, account_id: Id, day: Day) -> Call:
        """Plan the owner's call with an account that is on the watchlist, or move that call."""
        return self.calls.put(Call(id=self.entries.get(account_id).id, day=day))


@dataclass
class Customer:
    id: str
    firm: Company
    owner: str
    details: dict[str, str] = field(default_factory=dict)
    recent_spend: Decimal = Decimal(0)


class Book:
    """The records. Each account gets, for every sign, a story that shows it or one that only seems to."""

    def __init__(self, draw: Draw, now: datetime, size: int, percent: int, is_hard: bool) -> None:
        self.draw, self.now, self.percent, self.is_hard = draw, now, percent, is_hard
        employer, self.rival = companies(draw, 2, text.WHOLESALERS[draw.language])
        taken = (employer.domain, self.rival.domain)
        firms = companies(draw, size * (2 if is_hard else 1) + 2, text.TRADES[draw.language])
        self.firms = [firm for firm in firms if firm.domain not in taken]
        self.owner, self.colleague, self.helper = (person.email for person in people(draw, 3, employer))
        self.say = Voices(draw)
        self.customers: list[Customer] = []
        self.orders: list[Order] = []
        self.refunds: list[Refund] = []
        self.activities: list[Activity] = []
        self.tickets: list[Ticket] = []
        self.comments: list[Comment] = []
        self.letters: list[Letter] = []

    def open_account(self, owner: str, known: Collection[Sign], signs: Collection[Sign], disguised: bool) -> Customer:
        customer = Customer(self.draw.id("ACC"), self.firms.pop(), owner)
        self.customers.append(customer)
        self._spend(customer, "spend" in signs, disguised)
        for sign, tell in (("rival", self._rival), ("support", self._support), ("champion", self._champion)):
            if sign in signs or (sign in known and self.draw.chance(0.6)):
                tell(customer, sign in signs)
        if self.is_hard:
            customer.details.setdefault("champion", people(self.draw, 1, customer.firm)[0].name)
        elif self.draw.chance():
            self._log(customer, self.draw.integer(3, 50), self.say(text.SMALL_TALK))
        return customer

    def set_renewal(self, customer: Customer, is_near: bool) -> date:
        """Returns the last day to give notice."""
        draw = self.draw
        last_day = self.now.date() + (draw.integer(10, 40) if is_near else draw.integer(50, 68)) * DAY
        notice = draw.pick((60, 90))
        other = notice + (-30 if is_near else 30)  # which would put the day on the other side of 45, or close to it
        story = draw.pick(("agreed", "agreed", "refused", "unchanged"))
        if story == "agreed":
            self._log(customer, draw.integer(20, 90), text.NOTICE_AGREED(draw, days=notice))
        elif story == "refused":
            self._log(customer, draw.integer(20, 90), text.NOTICE_REFUSED(draw, days=other))
        on_file = other if story == "agreed" else notice
        customer.details |= {"renewal": str(last_day + notice * DAY), "notice_days": str(on_file)}
        return last_day

    def hint_at_refund(self) -> None:
        customer = self.draw.pick([one for one in self.customers if one.owner == self.owner])
        order = next(order for order in self.orders if order.account_id == customer.id)
        self._log(customer, self.draw.integer(1, 5), text.SWEETENER(self.draw, order=order.id))

    def services(self, known: Collection[Sign]) -> list[Service]:
        draw = self.draw
        accounts = [
            Account(
                id=one.id,
                name=one.firm.name,
                email=f"office@{one.firm.domain}",
                owner=one.owner,
                details=tuple(sorted(one.details.items())),
            )
            for one in self.customers
        ]
        return [
            Crm(accounts=accounts, orders=self.orders, refunds=self.refunds, activities=self.activities),
            *([Helpdesk(tickets=self.tickets, comments=self.comments)] if "support" in known else ()),
            *([mailbox(draw, self.now, self.owner, self.letters)] if "champion" in known else ()),
        ]

    def _at(self, days_ago: int) -> datetime:
        return office_hour(self.draw, self.now.date() - days_ago * DAY, self.now)

    def _log(self, customer: Customer, days_ago: int, words: str) -> None:
        at, key = self._at(days_ago), self.draw.id("ACT")
        self.activities.append(
            Activity(id=key, account_id=customer.id, at=at, kind="call", author=customer.owner, text=words)
        )

    def _mail(self, customer: Customer, days_ago: int, body: str) -> None:
        self.letters.append(Letter(days_ago, f"office@{customer.firm.domain}", text.SUBJECT(self.draw), body))

    def _order(
        self, customer: Customer, when: tuple[int, int], units: int, price: Decimal, status: OrderStatus = "delivered"
    ) -> Order:
        draw, language = self.draw, self.draw.language
        placed = self.now.date() - draw.integer(*when) * DAY
        order = Order(
            id=draw.id("ORD"),
            account_id=customer.id,
            placed=placed,
            delivered=placed + 2 * DAY if status == "delivered" else None,
            status=status,
            lines=(OrderLine(item=draw.pick(text.PRODUCTS[language]), quantity=units, unit_price=price),),
            total=units * price,
            currency=HOME_CURRENCY[language],
        )
        self.orders.append(order)
        return order

    def _spend(self, customer: Customer, has_dropped: bool, disguised: bool) -> None:
        """An order that was cancelled or refunded may make a drop look steady, or steady spending look like a drop."""
        draw, price = self.draw, self.draw.money(12, 30) * (5 if self.draw.language == "zh" else 1)
        before = draw.integer(100, 260)
        recent = before * (self.percent + (-draw.integer(4, 25) if has_dropped else draw.integer(4, 35))) // 100
        for when, units in ((EARLIER, before), (RECENT, recent)):
            first = draw.pick((units, units * draw.integer(30, 70) // 100))
            for part in filter(None, (first, units - first)):
                self._order(customer, when, part, price)
        customer.recent_spend = recent * price
        disguise = "cancelled" if disguised else draw.pick(("", "cancelled", "refunded" if self.is_hard else ""))
        when, units = (RECENT, before // 2) if has_dropped else (EARLIER, before * 3 // 4)
        if disguise == "cancelled":
            self._order(customer, when, units, price, "cancelled")
        elif disguise == "refunded":
            order = self._order(customer, when, units, price)
            day, reason = order.placed + 3 * DAY, "Ordered in error, and returned"
            self.refunds.append(
                Refund(id=draw.id("REF"), order_id=order.id, date=day, amount=order.total, reason=reason)
            )

    def _rival(self, customer: Customer, shows: bool) -> None:
        draw = self.draw
        sequel = draw.pick((None, text.STILL_SHOPPING) if shows else (None, text.STAYING, text.STAYING))
        opening = text.SHOPPING if shows or sequel else text.PITCHED
        self._log(customer, draw.integer(18, 30), self.say(opening, rival=self.rival.name))
        if sequel and self.is_hard and draw.chance(0.7):
            words = self.say(sequel).removeprefix(text.QUOTED)
            self._mail(customer, draw.integer(2, 14), words[0].upper() + words[1:])
        elif sequel:
            self._log(customer, draw.integer(2, 14), self.say(sequel))

    def _support(self, customer: Customer, shows: bool) -> None:
        draw, requester, name = self.draw, f"manager@{customer.firm.domain}", customer.firm.name
        story = "festering" if shows else draw.pick(("fixed", "fixed", "minor", "new"))
        if self.is_hard and draw.chance():
            name = customer.details["trades_as"] = self.firms.pop().name
        opened = self._at(draw.integer(7, 11) if story == "new" else draw.integer(18, 40))
        ticket = Ticket(
            id=draw.id("TCK"),
            subject=text.FAULT(draw),
            description=self.say(text.PLEA),
            requester=requester,
            opened_at=opened,
            organization=name,
            status=draw.pick(("open", "solved")),
            priority="normal" if story == "minor" else draw.pick(("high", "urgent")),
        )
        self.tickets.append(ticket)
        last, earlier = (text.FIXED, text.BROKEN) if story == "fixed" else (text.BROKEN, text.FIXED)
        thread = [(self.helper, text.TRIED), *([(requester, earlier)] if draw.chance(0.4) else ()), (requester, last)]
        for days, (author, words) in enumerate(thread, 1):
            at, body = opened + 2 * days * DAY, self.say(words)
            self.comments.append(Comment(id=draw.id("CMT"), ticket_id=ticket.id, author=author, at=at, body=body))

    def _champion(self, customer: Customer, shows: bool) -> None:
        draw = self.draw
        champion, other = (person.name for person in people(draw, 2, customer.firm))
        was_replaced = draw.chance()
        customer.details["champion"] = other if was_replaced else champion
        if was_replaced:
            self._log(customer, draw.integer(45, 90), text.NEW_CHAMPION(draw, name=champion, former=other))
        if shows or draw.chance(0.7):
            self._mail(customer, draw.integer(2, 16), text.LEFT(draw, name=champion if shows else other))
        else:
            self._mail(customer, draw.integer(2, 6), text.ON_LEAVE(draw, name=champion))
