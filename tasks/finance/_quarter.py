"""A whole quarter of trading, in which every cost depends on the movements before it, and some of those are wrong."""

from collections import defaultdict
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from clawgym.services.crm import Account, Order, Refund
from clawgym.services.documents import Document
from clawgym.services.inventory import Item
from clawgym.task import Draw, Phrase
from clawgym.tasks.common.dates import DAY
from clawgym.tasks.common.mailbox import Letter
from clawgym.tasks.common.money import to_cents
from clawgym.tasks.finance import _order_profit_text as text
from clawgym.tasks.finance._trading import Shelf, Trading

ORDERS = 30
SAFETY_STOCK = 30


class Quarter(Trading):
    """In `landed`, purchases bear freight and stock is averaged. In `account`, it is first in, first out."""

    def __init__(self, draw: Draw, now: datetime, variant: str, supplier: str, rep: str, storekeeper: str) -> None:
        super().__init__(draw, now, variant, supplier, rep, items=4)
        self.storekeeper = storekeeper
        self.kilos = {shelf.name: draw.integer(2, 9) for shelf in self.shelves}
        self.last_unit: dict[tuple[str, str], Decimal] = {}
        self.post: dict[date, list[str]] = defaultdict(list)
        self.returned: set[str] = set()

    def run(self, customer: Account, others: list[Account]) -> list[Order]:
        """Trade for the quarter, an order every third day. Returns the customer's orders."""
        draw = self.draw
        buyers = [buyer for _ in range(ORDERS // 5) for buyer in draw.shuffled([customer, customer, customer, *others])]
        for turn, buyer in enumerate(buyers):
            day = self.now.date() - (3 * (ORDERS - turn) + 18) * DAY
            wanted = [(shelf, draw.integer(17, 59)) for shelf in draw.sample(self.shelves, 3)]
            self._restock([shelf for shelf, units in wanted if len(shelf.units) < units + SAFETY_STOCK], day - 2 * DAY)
            if turn > 3:
                self._mishap([shelf for shelf, _ in wanted], day - DAY)
            self._ship(buyer, wanted, day)
        if self.variant == "account":
            for first in range(0, ORDERS, 3):
                self._deliver(self.orders[first : first + 3])
        return [order for order in self.orders if order.account_id == customer.id]

    def items(self) -> list[Item]:
        """Their `on_hand` follows the movements as they were keyed, so it proves nothing."""
        keyed: dict[str, int] = defaultdict(int)
        for move in self.movements:
            keyed[move.item_id] += move.quantity
        return [
            item.model_copy(
                update={"on_hand": keyed[item.id], "note": text.WEIGHT(self.draw, kg=self.kilos[item.name])}
            )
            for item in super().items()
        ]

    def scans(self) -> list[Document]:
        return [
            Document(id=self.draw.id("DOC"), title=f"Post to {day}", date=day, pages=("\n".join(bills),), scanned=(1,))
            for day, bills in self.post.items()
        ]

    def _ship(self, buyer: Account, wanted: list[tuple[Shelf, int]], day: date) -> None:
        order = self._order(buyer, wanted, day)
        for shelf, units in wanted:
            self.last_unit[order.id, shelf.name] = shelf.units[units - 1]
            self.goods[order.id] += self._take(shelf, units, day, text.SHIPPED, order.id)

    def _restock(self, shelves: list[Shelf], day: date) -> None:
        """Buy these items, which come as one consignment."""
        draw, lots = self.draw, []
        for shelf in shelves:
            purchase = self._purchase(shelf, 10 * draw.integer(10, 14), day)
            self._move(shelf, purchase.quantity - draw.pick((0, 0, 3, 7)), day, text.RECEIVED(draw, ref=purchase.id))
            lots.append((shelf, purchase, self._recount(day, chance=0.2)))
        per_kilo = Decimal(0)
        if lots and self.variant == "landed":
            weight = sum(units * self.kilos[shelf.name] for shelf, _, units in lots)
            refs, is_quoted = [purchase.id for _, purchase, _ in lots], draw.chance(0.15)
            if is_quoted or draw.chance(0.2):
                self._file(day, text.QUOTE, refs, draw.money(weight * 0.2, weight * 0.5))
            if not is_quoted:
                per_kilo = self._bill(day, text.FREIGHT, refs, weight) / weight
        for shelf, purchase, units in lots:
            freight = round(per_kilo * self.kilos[shelf.name], 12)  # so that an exact half cent stays one
            self._receive(shelf, units, to_cents(purchase.unit_price + freight - self._allowance(purchase.id, day)))

    def _receive(self, shelf: Shelf, units: int, cost: Decimal) -> None:
        shelf.units += [cost] * units
        if self.variant == "landed":
            shelf.units = [to_cents(sum(shelf.units, Decimal(0)) / len(shelf.units))] * len(shelf.units)

    def _mishap(self, stocked: list[Shelf], day: date) -> None:
        """A write-off, a return or a claim. Only the `stocked` items have units to spare."""
        draw, story = self.draw, self.draw.pick(("scrapped", "returned", "claimed"))
        order = draw.pick(self.orders[-6:-1])
        shelf = draw.pick([shelf for shelf in stocked if (order.id, shelf.name) in self.last_unit])
        alike = [
            other
            for other in self.orders[:-1]
            if other is not order and other.account_id == order.account_id and (other.id, shelf.name) in self.last_unit
        ]
        if story == "returned" and order.id not in self.returned:
            self._take_back(order, shelf, day)
        elif story == "claimed" and alike:
            self._replace(order, alike[-1], shelf, day)
        else:
            self._move(shelf, -draw.integer(2, 9), day, text.SCRAPPED(draw))
            del shelf.units[: -self._recount(day, chance=0.4)]

    def _take_back(self, order: Order, shelf: Shelf, day: date) -> None:
        draw, units, cost = self.draw, self.draw.integer(3, 12), self.last_unit[order.id, shelf.name]
        self.returned.add(order.id)
        self._move(shelf, units, day, text.RETURNED(draw, ref=order.id))
        self._receive(shelf, units, cost)
        self.goods[order.id] -= units * cost
        fields: dict[str, Any] = {"amount": units * shelf.price, "reason": text.FOR_RETURN(draw)}
        self.refunds.append(Refund(id=draw.id("REF"), order_id=order.id, date=day + DAY, **fields))
        self.refunded[order.id] += fields["amount"]

    def _replace(self, order: Order, other: Order, shelf: Shelf, day: date) -> None:
        """Send free goods for `order`, under a claim that may first have been logged against `other`."""
        draw, claim, is_moved = self.draw, self.draw.id("CLM"), self.draw.chance(0.6)
        self.goods[order.id] += self._take(shelf, draw.integer(4, 9), day, text.REPLACED, claim)
        self.log(order, day, text.CLAIM(draw, claim=claim, ref=(other if is_moved else order).id))
        sequel = text.CLAIM_MOVED if is_moved else text.CLAIM_KEPT
        self.log(
            order, day + draw.integer(3, 15) * DAY, sequel(draw, claim=claim, ref=(order if is_moved else other).id)
        )

    def _recount(self, day: date, chance: float) -> int:
        """The true quantity of the last movement, which the storekeeper may correct, and then think again."""
        draw, move = self.draw, self.movements[-1]
        if not draw.chance(chance):
            return move.quantity
        first, second = (move.quantity - slip for slip in draw.sample(range(2, 12), 2))
        subject, age = text.COUNT_SUBJECT(draw), (self.now.date() - day).days - draw.integer(2, 8)
        self.letters.append(Letter(age, self.storekeeper, subject, text.RECOUNT(draw, ref=move.id, units=abs(first))))
        words, true = draw.pick(((None, first), (text.RECOUNT, second), (text.AS_KEYED, move.quantity)))
        if words:
            body = words(draw, ref=move.id, units=abs(true))
            self.letters.append(Letter(age - draw.integer(2, 12), self.storekeeper, subject, body))
        return true

    def _allowance(self, ref: str, day: date) -> Decimal:
        draw = self.draw
        if draw.chance(0.6):
            return Decimal(0)
        words, amount = draw.pick((text.ALLOWANCE, text.ALLOWANCE, text.NO_ALLOWANCE)), draw.money(0.3, 1.5)
        age = (self.now.date() - day).days - draw.integer(2, 18)
        self.letters.append(Letter(age, self.supplier, f"Your order {ref}", words(draw, amount=amount, ref=ref)))
        return amount if words is text.ALLOWANCE else Decimal(0)

    def _deliver(self, orders: list[Order]) -> None:
        weights = {order.id: sum(line.quantity * self.kilos[line.item] for line in order.lines) for order in orders}
        weight = sum(weights.values())
        total = self._bill(orders[-1].placed + 2 * DAY, text.CARRIER, list(weights), weight)
        self.carriage |= {order_id: total * kilos / weight for order_id, kilos in weights.items()}

    def _bill(self, day: date, words: Phrase, refs: list[str], weight: int) -> Decimal:
        """What carrying this weight cost in the end. The first bill may be replaced."""
        draw = self.draw
        number = self._file(day, words, refs, amount := draw.money(weight * 0.2, weight * 0.5))
        if draw.chance(0.35):
            amount, day = draw.money(weight * 0.2, weight * 0.5), day + draw.integer(7, 11) * DAY
            self._file(day, words, refs, amount, text.REPLACES(draw, number=number))
        return amount

    def _file(self, day: date, words: Phrase, refs: list[str], amount: Decimal, *remarks: str) -> str:
        """Put a paper into the post that is scanned on the next Friday. Returns its number."""
        number = self.draw.id("N")[2:]
        paper = words(self.draw, number=number, refs=" and ".join(refs), amount=amount)
        self.post[day + (4 - day.weekday()) % 7 * DAY].append(" ".join([paper, *remarks]))
        return number
