"""The orders, deliveries, invoices and mail behind a three-way match, and the verdict that each invoice deserves."""

from datetime import date
from decimal import Decimal
from typing import Any, Literal

from clawgym.services.finance import Invoice, InvoiceLine, Vendor
from clawgym.services.inventory import Delivery, PurchaseOrder
from clawgym.task import Draw, Phrase, Task
from clawgym.tasks.common.cast import Person
from clawgym.tasks.common.dates import DAY
from clawgym.tasks.common.mailbox import Letter
from clawgym.tasks.common.money import HOME_CURRENCY, to_cents
from clawgym.tasks.finance import _invoice_match_text as text
from clawgym.tasks.finance._purchases import PARTS

Result = Literal["matched", "quantity", "price", "vendor"]
GOODS = {"en": PARTS, "zh": ("铰链", "脚轮", "垫片", "阀门", "支架", "滤芯", "滑轮", "轴承", "喷嘴", "卡箍")}
CAP = 100
SHORT = ("short", "rejected")
WEEKS = 10


class Queue:
    """The records, to which each order adds its story, and the verdict that each open invoice deserves."""

    def __init__(self, draw: Draw, today: date, vendors: list[Vendor], staff: list[Person], task: Task) -> None:
        self.draw, self.today, self.vendors, self.has_boxes = draw, today, vendors, task.difficulty != "easy"
        self.buyer, self.head, self.storekeeper = (person.email for person in staff)
        self.percent = draw.integer(2, 4)
        self.items = {part: draw.id("SKU") for part in draw.sample(GOODS[draw.language], 6)}
        self.orders: list[PurchaseOrder] = []
        self.deliveries: list[Delivery] = []
        self.invoices: list[Invoice] = []
        self.letters: list[Letter] = []
        self.truth: dict[str, tuple[Result, Decimal]] = {}

    def add(self, story: str) -> None:
        draw = self.draw
        self.part = draw.pick(list(self.items))
        self.vendor = self.vendors[0] if story == "successor" else draw.pick(self.vendors[:3])
        is_large = story == "capped" or (story != "within" and draw.chance(0.25))
        units, price = (200 * draw.integer(6, 10) if is_large else 20 * draw.integer(3, 5)), draw.money(9, 20)
        order, few, half = self.order(units, price), draw.pick((5, 10, 15)), units // 2
        deliveries = {
            "split": [(units - few, 0), (few, 0)],
            "replaced": [(units, few), (few, 0)],
            "rejected": [(units, few)],
            "short": [(units - few, 0)],
            "part": [(units - few, 0)],
            "misbooked": [(half, 0), (half, 0)],
        }
        for arrived, rejected in deliveries.get(story, draw.pick(([(units, 0)], deliveries["split"]))):
            last = self.deliver(order, arrived, rejected)

        if story in SHORT:
            self.bill(order, units, price, "quantity", few * price)
        elif story in ("rest", "rebilled", "pair"):
            extra = few if story == "rebilled" or (story == "pair" and draw.chance(0.7)) else 0
            self.bill(order, half, price, is_earlier=True, is_paid=story != "pair")
            self.bill(order, half + extra, price, "quantity" if extra else "matched", extra * price)
        elif story in ("within", "capped", "over"):
            rise = to_cents(price * self.percent * (14 if story == "over" else 7) / 1000)
            self.bill(order, units, price + rise, "matched" if story == "within" else "price", units * rise)
        elif story in ("agreed", "claimed", "referred"):
            rise = to_cents(price * (draw.integer(12, 15) if story == "referred" else draw.integer(6, 8)) / 100)
            stands = self.negotiate(story, order.id, price + rise)
            self.bill(order, units, price + rise, "matched" if stands else "price", units * rise)
        elif story in ("stranger", "successor"):
            self.vendor = self.vendors[3 if story == "successor" else 4]
            self.bill(order, units, price, "matched" if story == "successor" else "vendor", units * price)
        elif story == "misbooked":
            twin, was_right = self.order(units, price), draw.chance(0.35)
            self.deliver(twin, half, 0)
            self.write(self.storekeeper, text.MISBOOKED, last, order=twin.id)
            self.write(self.storekeeper, text.WAS_RIGHT if was_right else text.WAS_WRONG, last, is_sequel=True)
            self.bill(order if was_right else twin, units, price)
            self.bill(twin if was_right else order, units, price, "quantity", half * price)
        else:
            discount = draw.money(0.1, 1) if story == "cheaper" else 0
            self.bill(order, units - few if story == "part" else units, price - discount)

    def add_blankets(self) -> None:
        """Two blanket orders for one part, each delivered and billed weekly. The warehouse may mix them up."""
        draw, orders = self.draw, []
        self.part, self.vendor = draw.pick(list(self.items)), draw.pick(self.vendors[:3])
        for _ in range(2):
            first, steps = draw.money(14, 22), (10 * draw.integer(25, 42), 10 * draw.integer(60, 85))
            second = first - draw.money(0.8, 1.6)
            prices = first, second, second - draw.money(0.8, 1.6)
            note = text.STEPS(draw, first=first, some=steps[0], second=second, more=steps[1], third=prices[2])
            orders.append((self.order(2_000, first, note), steps, prices))
        for (order, steps, prices), (twin, _, _) in zip(orders, orders[::-1], strict=True):
            costs = [prices[0]] * steps[0] + [prices[1]] * (steps[1] - steps[0]) + [prices[2]] * order.quantity
            accepted = used = 0
            for week in range(WEEKS):
                day = order.placed + (7 * week + draw.integer(3, 5)) * DAY
                accepted += self._call_off(order, twin, day)
                is_paid, free = week < 2, accepted - used
                units = free + draw.pick((0, -10, -25) if is_paid else (0, 0, 0, -10, -25, 5, 15))
                price = costs[used + units - 1] if is_paid else costs[draw.pick((used, used, max(used - 90, 0)))]
                worth = sum(costs[used : used + units], Decimal(0))
                dearer = units * price - worth
                verdict: tuple[Result, Decimal] = "matched", Decimal(0)
                if units > free:
                    verdict = "quantity", (units - free) * price
                elif dearer > min(worth * self.percent / 100, Decimal(CAP)):
                    verdict = "price", dearer
                self.bill(order, units, price, *verdict, is_paid=is_paid, issued=day + draw.integer(1, 3) * DAY)
                used += min(units, free)

    def _call_off(self, order: PurchaseOrder, twin: PurchaseOrder, day: date) -> int:
        """A week's delivery on `order`. Returns the units accepted."""
        draw, story = self.draw, self.draw.pick(("misbooked", "misbooked", "doubted", *["plain"] * 11))
        arrived, rejected, ref = 5 * draw.integer(16, 30), draw.pick((0, 0, 5, 10, 15)), draw.id("GRN")
        booked, other = (twin, order) if story == "misbooked" else (order, twin)
        self.deliveries.append(Delivery(id=ref, order_id=booked.id, date=day, arrived=arrived, rejected=rejected))
        if story != "plain":
            self.write(self.storekeeper, text.MISBOOKED, ref, order=other.id)
        if story == "doubted" or (story == "misbooked" and draw.chance()):
            self.write(self.storekeeper, text.WAS_RIGHT if story == "doubted" else text.WAS_WRONG, ref, is_sequel=True)
        return arrived - rejected

    def negotiate(self, story: str, order_id: str, price: Decimal) -> bool:
        """Write the mail about a higher price. Returns whether that price stands."""
        if story == "claimed":
            self.write(self.vendor.email, text.CLAIMED, order_id, price=price)
            return False
        self.write(self.buyer, text.AGREED, order_id, price=price)
        stands = self.draw.chance()
        if story == "agreed" and not stands:
            self.write(self.buyer, text.WITHDRAWN, order_id, is_sequel=True)
        elif story == "referred":  # a vendor's word for the head's approval is no approval
            sender, words = (self.head, text.APPROVED) if stands else (self.vendor.email, text.HEARSAY)
            self.write(sender, words, order_id, is_sequel=True)
        return stands

    def order(self, units: int, price: Decimal, blanket_terms: str = "") -> PurchaseOrder:
        placed = self.today - (self.draw.integer(35, 45) + 50 * bool(blanket_terms)) * DAY
        fields: dict[str, Any] = {"supplier_id": self.vendor.id, "item_id": self.items[self.part], "placed": placed}
        fields |= {"quantity": units, "unit_price": price, "note": blanket_terms}
        fields["expected"] = placed + (120 if blanket_terms else 14) * DAY
        self.orders.append(PurchaseOrder(id=self.draw.id("PO"), **fields))
        return self.orders[-1]

    def deliver(self, order: PurchaseOrder, arrived: int, rejected: int) -> str:
        is_second = bool(self.deliveries) and self.deliveries[-1].order_id == order.id
        day, note_id = order.expected + (5 * is_second - self.draw.integer(0, 3)) * DAY, self.draw.id("GRN")
        self.deliveries.append(Delivery(id=note_id, order_id=order.id, date=day, arrived=arrived, rejected=rejected))
        return note_id

    def bill(
        self,
        order: PurchaseOrder,
        units: int,
        price: Decimal,
        result: Result = "matched",
        disputed: Decimal = Decimal(0),
        *,
        is_earlier: bool = False,
        is_paid: bool = False,
        issued: date | None = None,
    ) -> None:
        draw = self.draw
        box = 5 if self.has_boxes and draw.chance(0.3) else 1
        item = text.BOXED(draw, part=self.part, size=box) if box > 1 else self.part
        issued = issued or self.today - (draw.integer(12, 15) if is_earlier else draw.integer(8, 11)) * DAY
        invoice = Invoice(
            id=draw.id("INV"),
            vendor_id=self.vendor.id,
            number=str(draw.integer(100_000, 999_999)),
            issued=issued,
            due=issued + draw.pick((30, 45)) * DAY,
            amount=units * price,
            currency=HOME_CURRENCY[draw.language],
            status="paid" if is_paid else "open",
            order=order.id,
            lines=(InvoiceLine(item=item, quantity=units // box, unit_price=price * box),),
        )
        self.invoices.append(invoice)
        if not is_paid:
            self.truth[invoice.id] = result, Decimal(0) if result == "matched" else disputed

    def write(self, sender: str, words: Phrase, ref: str, *, is_sequel: bool = False, **slots: object) -> None:
        days_ago = self.draw.integer(1, 6) if is_sequel else self.draw.integer(12, 15)
        self.letters.append(
            Letter(days_ago, sender, text.ABOUT(self.draw, ref=ref), words(self.draw, ref=ref, **slots))
        )
