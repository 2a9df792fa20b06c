"""Purchases whose worth is not what the invoice says: short deliveries, rejects, and amended prices."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from clawgym.services.documents import Document, Documents, proofread
from clawgym.services.finance import InvoiceLine, Vendor
from clawgym.services.inventory import Delivery, Inventory, Item, PurchaseOrder
from clawgym.task import Draw, Me, Phrase
from clawgym.tasks.common.dates import DAY

HEADING = Phrase("Amendment to the supply contract with {vendor}.")
NEW_PRICE = Phrase(
    "For orders placed on or after {since}, the unit price of {item} is {price}.",
    "The price of {item} becomes {price} each, on orders dated {since} or later.",
)
BULK_PRICE = Phrase("Where at least {least} {item} are ordered at once, on or after {since}, each costs {price}.")
SIGNED = Phrase("Signed for both parties.", "Agreed and signed by buyer and vendor.")
UNSIGNED = Phrase("Proposed by the vendor. Buyer's signature: (blank)", "Draft for discussion, not yet signed.")
PARTS = ("hinges", "castors", "gaskets", "valves", "brackets", "filters", "pulleys", "bearings", "nozzles", "clamps")


class Purchase(NamedTuple):
    order_id: str
    billed: InvoiceLine
    accepted: int
    agreed_price: Decimal


class Purchases:
    """The warehouse's records and the contract papers, for at most one purchase of each of the `PARTS`."""

    def __init__(self, draw: Draw, vendors: Sequence[Vendor]) -> None:
        self.draw, self.vendors, count = draw, vendors, len(PARTS)
        self.items = [
            Item(id=item_id, name=part, on_hand=draw.integer(5, 200))
            for item_id, part in zip(draw.ids("SKU", count), draw.shuffled(PARTS), strict=True)
        ]
        self.orders: list[PurchaseOrder] = []
        self.deliveries: list[Delivery] = []
        self.order_ids, self.delivery_ids = iter(draw.ids("PO", count)), iter(draw.ids("GRN", 2 * count))
        self.papers: dict[tuple[str, str], list[str]] = defaultdict(list)

    def buy(self, vendor: Vendor, invoiced: date) -> Purchase:
        draw, item = self.draw, self.items[len(self.orders)]
        order = PurchaseOrder(
            id=next(self.order_ids),
            supplier_id=vendor.id,
            item_id=item.id,
            quantity=10 * draw.integer(5, 16),
            unit_price=draw.money(9, 40),
            placed=invoiced - draw.integer(14, 20) * DAY,
            expected=invoiced,
            status="closed",
        )
        self.orders.append(order)
        billed, agreed = self._negotiate(order, vendor, item.name)
        line = InvoiceLine(item=item.name, quantity=order.quantity, unit_price=billed)
        return Purchase(order.id, line, self._deliver(order), agreed)

    def _negotiate(self, order: PurchaseOrder, vendor: Vendor, item: str) -> tuple[Decimal, Decimal]:
        """Write the order's amendments. Returns the price that is billed, and the one that was agreed."""
        draw, price = self.draw, order.unit_price
        higher, lower = price + draw.money(0.5, 3), price - draw.money(0.5, 2)
        before, after = order.placed - draw.integer(2, 12) * DAY, order.placed + draw.integer(2, 9) * DAY
        rival = draw.pick([other for other in self.vendors if other is not vendor])
        # Each amendment: whose contract, which paper, from when, the price, and the least quantity.
        billed, agreed, amendments = draw.pick(
            (
                (price, price, [(vendor, "second", after, lower, 0)]),
                (price, price, [(rival, "second", before, lower, 0)]),
                (price, price, [(vendor, "second", before, lower, order.quantity + 10)]),
                (price, lower, [(vendor, "second", before, lower, order.quantity)]),
                (price, lower, [(vendor, "second", before, lower, 0)]),
                (higher, higher, [(vendor, "first", before, higher, 0)]),
                (higher, price, [(vendor, "first", after, higher, 0)]),
                (higher, price, [(vendor, "draft", before, higher, 0)]),
                (
                    higher,
                    lower,
                    [(vendor, "first", before - 40 * DAY, higher, 0), (vendor, "second", before, lower, 0)],
                ),
            )
        )
        for party, paper, since, new_price, least in amendments:
            words = BULK_PRICE if least else NEW_PRICE
            self.papers[party.name, paper].append(words(draw, since=since, item=item, price=new_price, least=least))
        return billed, agreed

    def _deliver(self, order: PurchaseOrder) -> int:
        """Book the order's deliveries in. Returns how many units were accepted."""
        ordered, few = order.quantity, self.draw.integer(3, 14)
        # Each delivery: how many arrived, and how many of those were rejected.
        accepted, deliveries = self.draw.pick(
            (
                (ordered, [(ordered, 0)]),
                (ordered, [(ordered - few, 0), (few, 0)]),
                (ordered, [(ordered, few), (few, 0)]),
                (ordered - few, [(ordered - few, 0)]),
                (ordered - few, [(ordered, few)]),
                (ordered - 2, [(ordered - few, 0), (few, 2)]),
            )
        )
        for week, (arrived, rejected) in enumerate(deliveries):
            day = order.expected + (7 * week - self.draw.integer(1, 3)) * DAY
            self.deliveries.append(
                Delivery(id=next(self.delivery_ids), order_id=order.id, date=day, arrived=arrived, rejected=rejected)
            )
        return accepted

    def services(self, today: date) -> tuple[Inventory, Documents]:
        draw, scans = self.draw, []
        for scan_id, ((vendor, paper), lines) in zip(
            draw.ids("DOC", len(self.papers)), self.papers.items(), strict=True
        ):
            text = "\n".join([HEADING(draw, vendor=vendor), *lines, (UNSIGNED if paper == "draft" else SIGNED)(draw)])
            day = today - draw.integer(1, 9) * DAY
            scans.append(Document(id=scan_id, title=f"Scan {scan_id[-4:]}", date=day, pages=(text,), scanned=(1,)))
        return Inventory(items=self.items, orders=self.orders, deliveries=self.deliveries), Documents(documents=scans)


async def accepted_and_agreed(me: Me, vendor_names: dict[str, str]) -> dict[str, tuple[int, Decimal]]:
    """For solvers: of each purchase order, the units that were accepted and the price that was agreed."""
    accepted: dict[str, int] = defaultdict(int)
    for delivery in await me.pages(Inventory.list_deliveries):
        accepted[delivery["order_id"]] += delivery["arrived"] - delivery["rejected"]
    amendments = []
    for scan in await me.pages(Documents.search):
        text = proofread((await me.call(Documents.ocr, document_id=scan["id"]))["text"])
        if SIGNED.is_in(text):
            amendments += [HEADING.read(text) | line for line in NEW_PRICE.read_all(text) + BULK_PRICE.read_all(text)]
    item_names = {item["id"]: item["name"] for item in await me.pages(Inventory.list_items)}
    terms = {}
    for order in await me.pages(Inventory.list_orders):
        covering = [
            line
            for line in amendments
            if (line["vendor"], line["item"]) == (vendor_names[order["supplier_id"]], item_names[order["item_id"]])
            and line["since"] <= order["placed"]
            and int(line.get("least", 0)) <= order["quantity"]
        ]
        latest = max(covering, key=lambda line: line["since"], default={"price": order["unit_price"]})
        terms[order["id"]] = accepted[order["id"]], Decimal(latest["price"])
    return terms
