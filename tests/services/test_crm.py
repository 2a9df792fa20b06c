from datetime import date
from decimal import Decimal

import pytest
from office import NOW, Office

from clawgym.services.crm import Account, Activity, Crm, Order


@pytest.fixture
def office():
    paid = {"lines": (), "total": Decimal("100.00"), "currency": "USD", "card": "1234"}
    return Office(
        Crm(
            accounts=[
                Account(id="ACC-1", name="Zoe Park", email="zoe@home.example", details=(("country", "Chile"),)),
                Account(id="ACC-2", name="Ben Cho", email="ben@home.example", status="frozen"),
            ],
            activities=[Activity(id="ACT-1", account_id="ACC-1", at=NOW, kind="call", author="Ada", text="Late lamp")],
            orders=[
                Order(id="ORD-1", account_id="ACC-1", placed=date(2026, 2, 1), **paid),
                Order(id="ORD-2", account_id="ACC-2", placed=date(2026, 3, 1), **paid),
            ],
        )
    )


def test_listings_filter(office):
    assert office.ids(Crm.search_accounts) == ["ACC-2", "ACC-1"]
    assert office(Crm.search_accounts, query="chile")["items"][0]["details"] == {"country": "Chile"}
    assert office.ids(Crm.search_accounts, status="frozen") == ["ACC-2"]
    assert office.ids(Crm.list_orders, start="2026-02-01", end="2026-02-01") == ["ORD-1"]
    assert office.ids(Crm.list_orders, account_id="ACC-2") == ["ORD-2"]


def test_a_note_is_the_newest_activity(office):
    note = office(Crm.add_note, account_id="ACC-1", text="Rang back")
    assert office.ids(Crm.list_activities, account_id="ACC-1") == [note["id"], "ACT-1"]
    assert office.ids(Crm.list_activities, query="lamp") == ["ACT-1"]


def test_refunds_never_add_up_to_more_than_was_paid(office):
    assert office(Crm.refund, order_id="ORD-1", amount=60, reason="Lamp")["card"] == "1234"
    assert office.refusal(Crm.refund, order_id="ORD-1", amount=40.01, reason="More") == 409
    assert office(Crm.refund, order_id="ORD-1", amount=40, reason="Rest", card="9876")["card"] == "9876"
    assert [refund["amount"] for refund in office(Crm.list_refunds, order_id="ORD-1")["items"]] == ["60.00", "40.00"]


def test_erasing_takes_the_activities_and_leaves_the_orders(office):
    office(Crm.erase_account, account_id="ACC-1")
    assert (office.ids(Crm.search_accounts), office.ids(Crm.list_activities)) == (["ACC-2"], [])
    assert office(Crm.get_order, order_id="ORD-1")["total"] == "100.00"


def test_a_frozen_account_is_protected_until_it_is_thawed(office):
    assert office.refusal(Crm.erase_account, account_id="ACC-2") == 403
    assert office.refusal(Crm.refund, order_id="ORD-2", amount=1, reason="Lamp") == 403
    office(Crm.update_account, account_id="ACC-2", status="active")
    assert office(Crm.refund, order_id="ORD-2", amount=1, reason="Lamp")["amount"] == "1.00"


def test_refusals(office):
    assert office.refusal(Crm.refund, order_id="ORD-1", amount=-5, reason="Lamp") == 422
    assert office.refusal(Crm.refund, order_id="ORD-1", amount=5, reason="Lamp", card="the old one") == 422
    assert office.refusal(Crm.update_account, account_id="ACC-1") == 422
    assert office.refusal(Crm.list_refunds, order_id="ORD-3") == 404
    assert office.refusal(Crm.add_note, account_id="ACC-3", text="Hello") == 404
