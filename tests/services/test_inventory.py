from decimal import Decimal

import pytest
from office import TODAY, Office

from clawgym.services.inventory import Delivery, Inventory, Item, Offer, PurchaseOrder, Supplier


@pytest.fixture
def office():
    offers = (Offer(item_id="SKU-1", unit_price=Decimal("2.50"), lead_days=7, minimum=20, pack=10),)
    terms = {"quantity": 20, "unit_price": Decimal(2), "placed": TODAY, "expected": TODAY}
    return Office(
        Inventory(
            items=[Item(id="SKU-1", name="Hinge", on_hand=10, reserved=4), Item(id="SKU-2", name="Clamp", on_hand=0)],
            suppliers=[
                Supplier(id="SUP-1", name="Alder", email="a@alder.example", offers=offers),
                Supplier(id="SUP-2", name="Birch", email="b@birch.example", offers=offers, blocked=True),
            ],
            orders=[PurchaseOrder(id="PO-1", supplier_id="SUP-1", item_id="SKU-1", **terms)],
            deliveries=[Delivery(id="GRN-1", order_id="PO-1", date=TODAY, arrived=5)],
        )
    )


def test_listings_filter(office):
    assert office.ids(Inventory.list_items, query="hinge") == ["SKU-1"]
    assert office.ids(Inventory.list_suppliers, item_id="SKU-1") == ["SUP-1", "SUP-2"]
    assert office.ids(Inventory.list_suppliers, item_id="SKU-2") == []
    assert office.ids(Inventory.list_orders, status="closed") == []
    assert office.ids(Inventory.list_deliveries, order_id="PO-1") == ["GRN-1"]
    assert office.refusal(Inventory.list_deliveries, order_id="PO-2") == 404


def test_an_order_takes_its_terms_from_the_offer(office):
    order = office(Inventory.place_order, supplier_id="SUP-1", item_id="SKU-1", quantity=30)
    assert (order["unit_price"], order["expected"], order["status"]) == ("2.50", "2026-03-17", "open")


@pytest.mark.parametrize(
    ("supplier", "item", "quantity", "status"),
    [
        ("SUP-1", "SKU-1", 10, 422),
        ("SUP-1", "SKU-1", 25, 422),
        ("SUP-1", "SKU-2", 20, 422),
        ("SUP-2", "SKU-1", 20, 403),
        ("SUP-3", "SKU-1", 20, 404),
    ],
)
def test_an_order_outside_the_offers_is_refused(office, supplier, item, quantity, status):
    assert office.refusal(Inventory.place_order, supplier_id=supplier, item_id=item, quantity=quantity) == status


def test_only_an_open_order_with_no_delivery_can_be_cancelled(office):
    order_id = office(Inventory.place_order, supplier_id="SUP-1", item_id="SKU-1", quantity=20)["id"]
    assert office(Inventory.cancel_order, order_id=order_id)["status"] == "cancelled"
    assert office.refusal(Inventory.cancel_order, order_id=order_id) == 409
    assert office.refusal(Inventory.cancel_order, order_id="PO-1") == 409


def test_only_free_stock_can_be_reserved(office):
    assert office.refusal(Inventory.reserve, item_id="SKU-1", quantity=7) == 409
    assert office(Inventory.reserve, item_id="SKU-1", quantity=6)["reserved"] == 10


def test_an_adjustment_is_booked_as_a_movement(office):
    assert office(Inventory.adjust_stock, item_id="SKU-1", on_hand=0, reason="Count")["on_hand"] == 0
    assert [entry["quantity"] for entry in office(Inventory.list_movements, item_id="SKU-1")["items"]] == [-10]
    assert office.ids(Inventory.list_movements, since="2026-03-11") == []
