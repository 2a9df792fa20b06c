"""Two months of a wholesaler's buying and selling, in which the true cost of every unit is known."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from clawgym.services.crm import Account, Activity, Order, OrderLine, Refund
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
    def __init__(self, draw: Draw, now: datetime, variant: str, supplier: str, rep: str, items: int = 2) -> None:
        self.draw, self.now, self.variant, self.supplier, self.rep = draw, now, variant, supplier, rep
        self.supplier_id = draw.id("SUP")
        names = draw.sample(text.GOODS[draw.language], items)
        self.shelves = [Shelf(draw.id("SKU"), name, draw.money(24, 48), []) for name in names]
        self.purchases: list[PurchaseOrder] = []
        self.movements: list[Movement] = []
        self.orders: list[Order] = []
        self.refunds: list[Refund] = []
        self.activities: list[Activity] = []
        self.letters: list[Letter] = []
        self.refunded: dict[str, Decimal] = defaultdict(Decimal)
        self.goods: dict[str, Decimal] = defaultdict(Decimal)
        self.carriage: dict[str, Decimal] = defaultdict(Decimal)

    def sell(self, account: Account, day: date) -> Order:
        """Take an order, having bought what it needs. Its purchases and write-offs come in the days before."""
        draw, wanted = self.draw, [(shelf, self.draw.integer(20, 45)) for shelf in self.shelves]
        order = self._order(account, wanted, day)
        for shelf, quantity in wanted:
            if len(shelf.units) < quantity + 16:
                self._buy(shelf, day - 3 * DAY)
            if self.variant == "latest" and draw.chance(0.4):
                self._purchase(shelf, 60, day - 2 * DAY, status="cancelled")
            if self.variant != "latest" and draw.chance(0.3):
                self._take(shelf, draw.integer(2, 6), day - DAY, text.SCRAPPED)
            cost = self._take(shelf, quantity, day, text.SHIPPED, order.id)
            self.goods[order.id] += quantity * shelf.last_price if self.variant == "latest" else cost
        return order

    def refund(self, order: Order) -> None:
        amount, day = self.draw.money(40, 160), order.placed + self.draw.integer(3, 9) * DAY
        reason = text.GOODWILL(self.draw)
        self.refunds.append(Refund(id=self.draw.id("REF"), order_id=order.id, date=day, amount=amount, reason=reason))
        self.refunded[order.id] += amount

    def log(self, order: Order, day: date, words: str) -> None:
        fields: dict[str, Any] = {"at": office_hour(self.draw, day, self.now), "kind": "call", "author": self.rep}
        self.activities.append(Activity(id=self.draw.id("ACT"), account_id=order.account_id, text=words, **fields))

    def items(self) -> list[Item]:
        """Their `unit_cost` is today's list price, above what any purchase paid."""
        return [
            Item(id=shelf.id, name=shelf.name, on_hand=len(shelf.units), unit_cost=shelf.price * 7 // 10 + 1)
            for shelf in self.shelves
        ]

    def _order(self, account: Account, wanted: list[tuple[Shelf, int]], day: date) -> Order:
        lines = [OrderLine(item=shelf.name, quantity=units, unit_price=shelf.price) for shelf, units in wanted]
        discount, listed = (
            Decimal(10 * self.draw.integer(0, 15)),
            sum(line.quantity * line.unit_price for line in lines),
        )
        fields: dict[str, Any] = {"account_id": account.id, "placed": day, "delivered": day + 2 * DAY, "lines": lines}
        fields |= {"discount": discount, "total": listed - discount, "currency": HOME_CURRENCY[self.draw.language]}
        self.orders.append(Order(id=self.draw.id("ORD"), **fields))
        return self.orders[-1]

    def _purchase(self, shelf: Shelf, quantity: int, due: date, status: str = "closed") -> PurchaseOrder:
        price = self.draw.money(float(shelf.price) * 0.5, float(shelf.price) * 0.7)
        fields: dict[str, Any] = {"supplier_id": self.supplier_id, "item_id": shelf.id, "status": status}
        fields |= {"quantity": quantity, "unit_price": price, "placed": due - 2 * DAY, "expected": due}
        self.purchases.append(PurchaseOrder(id=self.draw.id("PO"), **fields))
        return self.purchases[-1]

    def _buy(self, shelf: Shelf, day: date) -> None:
        draw, ordered = self.draw, 10 * self.draw.integer(7, 8)
        purchase, kept = self._purchase(shelf, ordered, day), ordered - draw.pick((0, 0, 4, 8))
        shelf.last_price = purchase.unit_price
        shelf.units += [purchase.unit_price] * kept
        self._move(shelf, kept, day, text.RECEIVED(draw, ref=purchase.id))

    def _take(self, shelf: Shelf, quantity: int, day: date, why: Phrase, ref: str = "") -> Decimal:
        taken, shelf.units = shelf.units[:quantity], shelf.units[quantity:]
        self._move(shelf, -quantity, day, why(self.draw, ref=ref))
        return sum(taken, Decimal(0))

    def _move(self, shelf: Shelf, quantity: int, day: date, reason: str) -> None:
        self.movements.append(
            Movement(id=self.draw.id("MOV"), item_id=shelf.id, date=day, quantity=quantity, reason=reason)
        )
