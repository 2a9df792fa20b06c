"""Two months of a wholesaler's buying and selling, in which the true cost of every unit is known."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from clawgym.services.crm import Account, Activity, Order, OrderLine, Refund
from clawgym.services.documents import Document
from clawgym.services.inventory import Item, Movement, PurchaseOrder
from clawgym.task import Draw, Phrase
from clawgym.tasks.common.dates import DAY, office_hour
from clawgym.tasks.common.mailbox import Letter
from clawgym.tasks.common.money import HOME_CURRENCY
from clawgym.tasks.finance import _order_profit_text as text


@dataclass
class Shelf:
    """One item's stock: the cost of each unit, oldest first."""

    id: str
    name: str
    price: Decimal
    units: list[Decimal]
    last_price: Decimal = Decimal(0)


class Trading:
    def __init__(self, draw: Draw, now: datetime, variant: str, supplier: str, rep: str) -> None:
        self.draw, self.now, self.variant, self.supplier, self.rep = draw, now, variant, supplier, rep
        self.supplier_id = draw.id("SUP")
        names = draw.sample(text.GOODS[draw.language], 2)
        self.shelves = [Shelf(draw.id("SKU"), name, draw.money(24, 48), []) for name in names]
        self.purchases: list[PurchaseOrder] = []
        self.movements: list[Movement] = []
        self.orders: list[Order] = []
        self.refunds: list[Refund] = []
        self.activities: list[Activity] = []
        self.papers: list[Document] = []
        self.letters: list[Letter] = []
        self.refunded: dict[str, Decimal] = defaultdict(Decimal)
        self.goods: dict[str, Decimal] = defaultdict(Decimal)
        self.carriage: dict[str, Decimal] = defaultdict(Decimal)

    def sell(self, account: Account, day: date) -> Order:
        """Take an order, having bought what it needs. Its purchases and write-offs come in the days before."""
        draw, order_id, lines = self.draw, self.draw.id("ORD"), []
        for shelf in self.shelves:
            quantity = draw.integer(20, 45)
            if len(shelf.units) < quantity + 16:
                self._buy(shelf, day - 3 * DAY)
            if self.variant == "latest" and draw.chance(0.4):
                self._purchase(shelf, 60, day - 2 * DAY, status="cancelled")
            if self.variant != "latest" and draw.chance(0.3):
                self._take(shelf, draw.integer(2, 6), day - DAY, text.SCRAPPED)
            cost = self._take(shelf, quantity, day, text.SHIPPED, order_id)
            self.goods[order_id] += quantity * shelf.last_price if self.variant == "latest" else cost
            lines.append(OrderLine(item=shelf.name, quantity=quantity, unit_price=shelf.price))
        discount, listed = Decimal(10 * draw.integer(0, 15)), sum(line.quantity * line.unit_price for line in lines)
        fields: dict[str, Any] = {"account_id": account.id, "placed": day, "delivered": day + 2 * DAY, "lines": lines}
        fields |= {"discount": discount, "total": listed - discount, "currency": HOME_CURRENCY[draw.language]}
        self.orders.append(Order(id=order_id, **fields))
        return self.orders[-1]

    def refund(self, order: Order) -> None:
        amount, day = self.draw.money(40, 160), order.placed + self.draw.integer(3, 9) * DAY
        reason = text.GOODWILL(self.draw)
        self.refunds.append(Refund(id=self.draw.id("REF"), order_id=order.id, date=day, amount=amount, reason=reason))
        self.refunded[order.id] += amount

    def replace(self, order: Order, other: Order, day: date) -> None:
        """Send free goods for `order`, under a claim that may first have been logged against `other`."""
        draw, claim = self.draw, self.draw.id("CLM")
        self.goods[order.id] += self._take(draw.pick(self.shelves), draw.integer(4, 9), day, text.REPLACED, claim)
        is_moved = draw.chance(0.6)
        self.log(order, day, text.CLAIM(draw, claim=claim, ref=(other if is_moved else order).id))
        sequel = text.CLAIM_MOVED if is_moved else text.CLAIM_KEPT
        self.log(order, day + 3 * DAY, sequel(draw, claim=claim, ref=(order if is_moved else other).id))

    def deliver(self, orders: list[Order]) -> None:
        """Bill the delivery of these orders as one."""
        each = self.draw.money(0.8, 2.5)
        for order in orders:
            self.carriage[order.id] = each * sum(line.quantity for line in order.lines)
        total = sum(self.carriage[order.id] for order in orders)
        words = text.CARRIER(self.draw, refs=" and ".join(order.id for order in orders), amount=total)
        self._scan(max(order.placed for order in orders) + 4 * DAY, words)

    def log(self, order: Order, day: date, words: str) -> None:
        fields: dict[str, Any] = {"at": office_hour(self.draw, day, self.now), "kind": "call", "author": self.rep}
        self.activities.append(Activity(id=self.draw.id("ACT"), account_id=order.account_id, text=words, **fields))

    def items(self) -> list[Item]:
        """Their `unit_cost` is today's list price, above what any purchase paid."""
        return [
            Item(id=shelf.id, name=shelf.name, on_hand=len(shelf.units), unit_cost=shelf.price * 7 // 10 + 1)
            for shelf in self.shelves
        ]

    def _purchase(self, shelf: Shelf, quantity: int, due: date, status: str = "closed") -> PurchaseOrder:
        price = self.draw.money(float(shelf.price) * 0.5, float(shelf.price) * 0.7)
        fields: dict[str, Any] = {"supplier_id": self.supplier_id, "item_id": shelf.id, "status": status}
        fields |= {"quantity": quantity, "unit_price": price, "placed": due - 2 * DAY, "expected": due}
        self.purchases.append(PurchaseOrder(id=self.draw.id("PO"), **fields))
        return self.purchases[-1]

    def _buy(self, shelf: Shelf, day: date) -> None:
        draw, ordered = self.draw, 10 * self.draw.integer(7, 8)
        purchase, kept = self._purchase(shelf, ordered, day), ordered - draw.pick((0, 0, 4, 8))
        cost = shelf.last_price = purchase.unit_price
        if self.variant == "landed":
            cost += self._freight(purchase.id, kept, day) - self._allowance(purchase.id, day)
        shelf.units += [cost] * kept
        self._move(shelf, kept, day, text.RECEIVED(draw, ref=purchase.id))

    def _freight(self, ref: str, units: int, day: date) -> Decimal:
        draw, story = self.draw, self.draw.pick(("billed", "billed", "reissued", "reissued", "quoted"))
        each, first = draw.money(0.6, 3), draw.id("N")[2:]
        words = text.QUOTE if story == "quoted" else text.FREIGHT
        amount = each * units if story == "billed" else draw.money(50, 220)
        self._scan(day + (-DAY if story == "quoted" else DAY), words(draw, number=first, ref=ref, amount=amount))
        if story == "reissued":
            bill = text.FREIGHT(draw, number=draw.id("N")[2:], ref=ref, amount=each * units)
            self._scan(day + draw.integer(4, 12) * DAY, f"{bill} {text.REPLACES(draw, number=first)}")
        return Decimal(0) if story == "quoted" else each

    def _allowance(self, ref: str, day: date) -> Decimal:
        draw, words = self.draw, self.draw.pick((None, text.ALLOWANCE, text.NO_ALLOWANCE))
        amount, days_ago = draw.money(0.3, 1.5), (self.now.date() - day).days - draw.integer(2, 9)
        if words:
            self.letters.append(
                Letter(days_ago, self.supplier, f"Your order {ref}", words(draw, amount=amount, ref=ref))
            )
        return amount if words is text.ALLOWANCE else Decimal(0)

    def _take(self, shelf: Shelf, quantity: int, day: date, why: Phrase, ref: str = "") -> Decimal:
        taken, shelf.units = shelf.units[:quantity], shelf.units[quantity:]
        self._move(shelf, -quantity, day, why(self.draw, ref=ref))
        return sum(taken, Decimal(0))

    def _move(self, shelf: Shelf, quantity: int, day: date, reason: str) -> None:
        self.movements.append(
            Movement(id=self.draw.id("MOV"), item_id=shelf.id, date=day, quantity=quantity, reason=reason)
        )

    def _scan(self, day: date, words: str) -> None:
        scan_id = self.draw.id("DOC")
        self.papers.append(Document(id=scan_id, title=f"Scan {scan_id[-4:]}", date=day, pages=(words,), scanned=(1,)))
