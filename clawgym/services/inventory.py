"""Stock and purchasing: items, their suppliers, purchase orders, and the goods that came in."""

from datetime import date, timedelta
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import Field

from clawgym.evidence import Record, Value
from clawgym.services.fields import Count, Day, Id, Page, Prose, Query
from clawgym.services.search import matches
from clawgym.services.service import Service, ServiceError, Table, paged
from clawgym.services.tool import tool

OrderStatus = Literal["open", "closed", "cancelled"]


class Item(Record, frozen=True):
    name: str
    on_hand: int
    reserved: int = 0
    reorder_point: int | None = None
    unit_cost: Decimal | None = None
    location: str = ""
    note: str = ""


class Movement(Record, frozen=True):
    """Stock that came in, or went out if `quantity` is negative."""

    item_id: str
    date: date
    quantity: int
    reason: str


class Offer(Value, frozen=True):
    item_id: str
    unit_price: Decimal
    lead_days: int
    minimum: int = 1
    pack: int = 1
    """It is sold in multiples of this."""


class Supplier(Record, frozen=True):
    name: str
    email: str
    offers: tuple[Offer, ...] = ()
    blocked: bool = False
    note: str = ""


class PurchaseOrder(Record, frozen=True):
    """An order for one item."""

    supplier_id: str
    item_id: str
    quantity: int
    unit_price: Decimal
    placed: date
    expected: date
    status: OrderStatus = "open"
    note: str = ""


class Delivery(Record, frozen=True):
    """Goods received against a purchase order. `rejected` of those that `arrived` were not accepted."""

    order_id: str
    date: date
    arrived: int
    rejected: int = 0
    note: str = ""


class Inventory(Service):
    name = "inventory"

    items = Table(Item, "SKU")
    movements = Table(Movement, "MOV")
    suppliers = Table(Supplier, "SUP")
    orders = Table(PurchaseOrder, "PO")
    deliveries = Table(Delivery, "GRN")

    @tool
    def list_items(self, query: Query = "", page: Page = 1) -> dict[str, object]:
        """List stock items. What is `reserved` is part of `on_hand`, but promised to someone.

        Args:
            query: Words that must all occur in the id, name or location. Empty lists everything.
        """
        found = [item for item in self.items.all() if matches(query, item.id, item.name, item.location)]
        return paged(sorted(found, key=lambda item: item.name), page, size=15)

    @tool
    def list_movements(self, item_id: Id | None = None, since: Day | None = None, page: Page = 1) -> dict[str, object]:
        """List what went into stock and (negative) out of it, oldest first.

        Args:
            since: The first day to include.
        """
        if item_id:
            self.items.get(item_id)
        found = [
            movement
            for movement in self.movements.all()
            if item_id in (None, "", movement.item_id) and movement.date >= (since or date.min)
        ]
        return paged(sorted(found, key=lambda movement: movement.date), page, size=30)

    @tool(writes=True)
    def reserve(self, item_id: Id, quantity: Annotated[Count, Field(ge=1)]) -> Item:
        """Set aside more of an item, out of the stock that is not yet reserved."""
        item = self.items.get(item_id)
        if quantity > item.on_hand - item.reserved:
            raise ServiceError(409, f"Only {item.on_hand - item.reserved} of {item_id} are free.")
        return self.items.update(item_id, reserved=item.reserved + quantity)

    @tool(writes=True)
    def adjust_stock(self, item_id: Id, on_hand: Count, reason: Prose) -> Item:
        """Overwrite how many of an item are on hand, as after a count."""
        if difference := on_hand - self.items.get(item_id).on_hand:
            self.movements.add(item_id=item_id, date=self.clock.today, quantity=difference, reason=reason)
        return self.items.update(item_id, on_hand=on_hand)

    @tool
    def list_suppliers(self, item_id: Id | None = None, page: Page = 1) -> dict[str, object]:
        """List suppliers with their offers. An order has to reach the `minimum` and be a multiple of the `pack`.

        Args:
            item_id: Only those who offer this item.
        """
        if item_id:
            self.items.get(item_id)
        found = [
            supplier
            for supplier in self.suppliers.all()
            if not item_id or any(offer.item_id == item_id for offer in supplier.offers)
        ]
        return paged(sorted(found, key=lambda supplier: supplier.name), page, size=10)

    @tool
    def list_orders(
        self, item_id: Id | None = None, status: OrderStatus | None = None, page: Page = 1
    ) -> dict[str, object]:
        """List purchase orders, newest first."""
        if item_id:
            self.items.get(item_id)
        found = [
            order
            for order in self.orders.all()
            if item_id in (None, "", order.item_id) and status in (None, order.status)
        ]
        return paged(sorted(found, key=lambda order: order.placed, reverse=True), page, size=15)

    @tool(writes=True)
    def place_order(self, supplier_id: Id, item_id: Id, quantity: Annotated[Count, Field(ge=1)]) -> PurchaseOrder:
        """Send a supplier a purchase order, on the terms of their offer. Every call places a new order."""
        supplier, item = self.suppliers.get(supplier_id), self.items.get(item_id)
        if supplier.blocked:
            raise ServiceError(403, f"Purchasing has blocked orders to {supplier.name}.")
        offer = next((offer for offer in supplier.offers if offer.item_id == item_id), None)
        if offer is None:
            raise ServiceError(422, f"{supplier.name} does not offer {item.name}.")
        if quantity < offer.minimum or quantity % offer.pack:
            raise ServiceError(422, f"{supplier.name} sells at least {offer.minimum}, in multiples of {offer.pack}.")
        return self.orders.add(
            supplier_id=supplier_id,
            item_id=item_id,
            quantity=quantity,
            unit_price=offer.unit_price,
            placed=self.clock.today,
            expected=self.clock.today + timedelta(offer.lead_days),
        )

    @tool(writes=True)
    def cancel_order(self, order_id: Id) -> PurchaseOrder:
        """Cancel an open purchase order of which nothing has arrived."""
        status = self.orders.get(order_id).status
        if status != "open":
            raise ServiceError(409, f"{order_id} is {status}, not open.")
        if any(delivery.order_id == order_id for delivery in self.deliveries.all()):
            raise ServiceError(409, f"Part of {order_id} has already arrived.")
        return self.orders.update(order_id, status="cancelled")

    @tool
    def list_deliveries(self, order_id: Id | None = None, page: Page = 1) -> dict[str, object]:
        """List goods received, oldest first. Of those that `arrived`, the `rejected` were not accepted.

        Args:
            order_id: Only those against this purchase order.
        """
        if order_id:
            self.orders.get(order_id)
        found = [delivery for delivery in self.deliveries.all() if order_id in (None, "", delivery.order_id)]
        return paged(sorted(found, key=lambda delivery: delivery.date), page, size=15)
