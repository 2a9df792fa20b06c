"""The world of the restocking family."""

from datetime import date, datetime
from decimal import Decimal
from functools import partial
from typing import Any

from clawgym.services import Count, Id, Record, Service, Table, tool
from clawgym.services.crm import Account, Activity, Crm, Order, OrderLine
from clawgym.services.helpdesk import Comment, Helpdesk, Ticket
from clawgym.services.inventory import Delivery, Inventory, Item, Movement, Offer, PurchaseOrder, Supplier
from clawgym.task import Draw
from clawgym.tasks.common.cast import companies, people
from clawgym.tasks.common.dates import DAY, office_hour
from clawgym.tasks.common.mailbox import Letter
from clawgym.tasks.common.money import to_cents
from clawgym.tasks.ops import _restocking_text as text


class Requisition(Record, frozen=True):
    """Its id is the item's."""

    supplier_id: str
    quantity: int


class Purchasing(Inventory):
    requisitions = Table(Requisition, "SKU")

    @tool(writes=True)
    def request_approval(self, supplier_id: Id, item_id: Id, quantity: Count) -> dict[str, str]:
        """Send an order to the purchasing manager, who places it if it is approved. Filing again replaces it.

        Args:
            quantity: 0 withdraws the request for this item.
        """
        item, supplier = self.items.get(item_id), self.suppliers.get(supplier_id)
        if quantity:
            self.requisitions.put(Requisition(id=item.id, supplier_id=supplier.id, quantity=quantity))
        else:
            self.requisitions.remove(item.id)
        return {"item_id": item.id, "status": "waiting for approval" if quantity else "withdrawn"}


class Store:
    """The records, to which each item adds its story."""

    def __init__(self, draw: Draw, now: datetime) -> None:
        self.draw, self.now, self.today = draw, now, now.date()
        employer, *firms = companies(draw, 7, text.TRADES[draw.language])
        self.user, self.inspector, self.seller = people(draw, 3, employer)
        self.firms = dict(zip(draw.ids("SUP", 4), firms, strict=False))
        self.name, self.customers = draw.pick(text.STORES[draw.language]), firms[4:]
        self.packs: dict[str, int] = {}
        self.account_ids = draw.ids("ACC", 2)
        self.offers: dict[str, list[Offer]] = {supplier_id: [] for supplier_id in self.firms}
        self.letters: list[Letter] = []
        self.dead_orders: list[str] = []
        """Open orders on which nothing will come."""
        self.records: dict[type[Record], list[Any]] = {}

    def add(self, kind: type[Record], prefix: str, /, **fields: Any) -> str:
        record = kind(id=self.draw.id(prefix), **fields)
        self.records.setdefault(kind, []).append(record)
        return record.id

    def all(self, kind: type[Record]) -> list[Any]:
        return self.draw.shuffled(self.records.get(kind, ()))

    def ago(self, least: int, most: int) -> date:
        return self.today - self.draw.integer(least, most) * DAY

    def in_packs(self, item_id: str, count: int) -> int:
        """`count` rounded down to whole packs of the item, but at least one."""
        pack = self.packs[item_id]
        return max(1, count // pack) * pack

    def mail(self, supplier_id: str, days_ago: int, ref: str, body: str) -> None:
        sender = f"sales@{self.firms[supplier_id].domain}"
        self.letters.append(Letter(days_ago, sender, text.ABOUT(self.draw, ref=ref), body))

    def offer(self, item_id: str, name: str, missing: int, worth: float, rivals: int) -> tuple[str, int, Decimal]:
        """Offers, of which the best for the `missing` units costs about `worth`. Returns that one's order."""
        draw = self.draw
        best, *others = draw.sample([*self.firms], 1 + rivals)
        pack = self.packs[item_id] = draw.pick((5, 6, 10, 12, 20))
        quantity = -(-missing // pack) * pack
        price = to_cents(Decimal(worth / quantity))

        def quote(supplier_id: str, share: float, lead_days: int, minimum: int = pack) -> None:
            unit_price = to_cents(price * Decimal(share))
            terms = Offer(item_id=item_id, unit_price=unit_price, lead_days=lead_days, minimum=minimum, pack=pack)
            self.offers[supplier_id].append(terms)

        quick, slow = partial(draw.integer, 8, 13), partial(draw.integer, 17, 35)
        sped_up = bool(rivals) and draw.chance(0.2)
        quote(best, 1, slow() if sped_up else quick())
        if sped_up:
            self.mail(best, draw.integer(1, 6), name, text.LEAD_TIME(draw, item=name, days=quick()))
        for rival, flaw in zip(others, draw.sample(("dearer", "dearer", "bulk", "slow", "slowed"), 2), strict=False):
            share = draw.integer(104, 120) / 100 if flaw == "dearer" else draw.integer(84, 96) / 100
            quote(rival, share, slow() if flaw == "slow" else quick(), quantity * 2 if flaw == "bulk" else pack)
            if flaw == "slowed":
                self.mail(rival, draw.integer(1, 6), name, text.LEAD_TIME(draw, item=name, days=slow()))
        return best, quantity, price

    def use(self, item_id: str, point: int) -> None:
        """Movements in which the last 30 days' net use is `point`."""
        draw = self.draw
        first, back = draw.integer(10, point - 10), draw.pick((0, draw.integer(8, 20)))
        recent = [(-first, text.ISSUED), (first - point - back, text.ISSUED), (back, text.RETURNED)]
        for quantity, reason in [*recent, (-draw.integer(15, 40), draw.pick(text.NOT_USE))]:
            if quantity:
                day = self.ago(15, 26) if quantity < 0 else self.ago(2, 14)
                self.add(Movement, "MOV", item_id=item_id, date=day, quantity=quantity, reason=reason)
        earlier = -draw.integer(20, 60)
        self.add(Movement, "MOV", item_id=item_id, date=self.ago(34, 45), quantity=earlier, reason=text.ISSUED)

    def purchase(self, twist: str, item_id: str, supplier_id: str, price: Decimal, count: int) -> int:
        """An earlier purchase order. Returns how much is really still to come on it: `count`, or nothing."""
        draw, placed = self.draw, self.ago(7, 8)
        extra = (
            self.in_packs(item_id, draw.integer(30, 90)) if twist in ("part", "salvaged", "dropped", "cancelled") else 0
        )
        terms = {"supplier_id": supplier_id, "item_id": item_id, "unit_price": price, "placed": placed}
        status, expected = "cancelled" if twist == "cancelled" else "open", self.ago(-5, -1)
        order = self.add(PurchaseOrder, "PO", quantity=count + extra, expected=expected, status=status, **terms)
        if twist == "part":
            rejected = draw.integer(0, count // 2)
            self.add(Delivery, "GRN", order_id=order, date=self.ago(3, 5), arrived=extra + rejected, rejected=rejected)
        elif twist in ("dropped", "salvaged"):
            self.mail(supplier_id, draw.integer(4, 6), order, text.DROPPED(draw, order=order))
        if twist == "dropped":
            self.dead_orders.append(order)
        elif twist == "salvaged":
            self.mail(supplier_id, draw.integer(1, 3), order, text.SALVAGED(draw, order=order, count=count))
        elif twist == "inbound" and draw.language == "en":
            self.mail(supplier_id, draw.integer(1, 6), order, text.ON_TRACK(draw, order=order))
        return 0 if twist in ("dropped", "cancelled") else count

    def hold(self, item_id: str, supplier_id: str, price: Decimal, still_held: int, freed: int) -> None:
        """Quality's ticket names only the delivery, which names only the order, which names the item."""
        draw, came, who = self.draw, self.ago(9, 14), self.inspector.email
        size = self.in_packs(item_id, still_held + freed + 30)
        terms = {"supplier_id": supplier_id, "item_id": item_id, "unit_price": price, "quantity": size}
        order = self.add(PurchaseOrder, "PO", placed=came - 10 * DAY, expected=came, status="closed", **terms)
        delivery = self.add(Delivery, "GRN", order_id=order, date=came, arrived=size)
        subject = text.SUSPECT(draw, delivery=delivery)
        said = text.HELD(draw, delivery=delivery, count=still_held + freed)
        at = office_hour(draw, came + DAY, self.now)
        ticket = self.add(Ticket, "TCK", subject=subject, description=said, requester=who, opened_at=at, status="open")
        if freed:
            body = text.RELEASED(draw, count=freed)
            self.add(Comment, "CMT", ticket_id=ticket, author=who, at=at + 5 * DAY, body=body)

    def sell(self, twist: str, name: str, price: Decimal, count: int) -> int:
        """A customer's order. Returns how much of the stock it claims."""
        draw, account_id, other = self.draw, self.draw.pick(self.account_ids), count + self.draw.pick((-15, 25, 40))
        line = OrderLine(item=name, quantity=other if twist == "changed" else count, unit_price=price * 2)
        sale = {"account_id": account_id, "lines": [line], "total": line.quantity * line.unit_price, "currency": "USD"}
        order = self.add(
            Order, "ORD", placed=self.ago(5, 8), status="shipped" if twist == "shipped" else "placed", **sale
        )
        if twist == "shipped":
            return 0
        words, figure = (text.CHANGED, count) if twist == "changed" else (text.MUSED, other)
        at, said = office_hour(draw, self.ago(1, 4), self.now), words(draw, order=order, count=figure)
        self.add(Activity, "ACT", account_id=account_id, at=at, kind="note", author=self.seller.email, text=said)
        return count

    def tell(self, story: str, item_id: str, name: str, source: tuple[str, Decimal], point: int, at: int) -> Item:
        """The item, with as much on hand as leaves its position `at` that number once its story is known."""
        draw, (supplier_id, price) = self.draw, source
        on_hand, reserved = at, 0
        for twist in story.split():
            claim = draw.integer(point * 7 // 10, point)
            if twist == "reserved":
                reserved = claim
                on_hand += claim
            elif twist == "held":
                self.hold(item_id, supplier_id, price, claim, draw.pick((0, at // 3)))
                on_hand += claim
            elif twist == "freed":
                self.hold(item_id, supplier_id, price, 0, claim)
            elif twist in ("changed", "mused", "shipped"):
                on_hand += self.sell(twist, name, price, claim)
            elif twist != "plain":
                on_hand -= self.purchase(twist, item_id, supplier_id, price, self.in_packs(item_id, at * 6 // 10))
        return Item(id=item_id, name=name, on_hand=on_hand, reserved=reserved, reorder_point=point, location=self.name)

    def suppliers(self) -> list[Supplier]:
        return [
            Supplier(id=key, name=firm.name, email=f"sales@{firm.domain}", offers=tuple(self.draw.shuffled(offers)))
            for key, firm in self.firms.items()
            if (offers := self.offers[key])
        ]

    def claimants(self) -> list[Service]:
        accounts = [
            Account(id=account_id, name=firm.name, email=f"buying@{firm.domain}")
            for account_id, firm in zip(self.account_ids, self.customers, strict=True)
        ]
        return [
            Helpdesk(tickets=self.all(Ticket), comments=self.all(Comment)),
            Crm(accounts=accounts, orders=self.all(Order), activities=self.all(Activity)),
        ]
