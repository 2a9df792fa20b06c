from datetime import date

import pytest
from office import NOW, Office

from clawgym.services.integrations import Integration, IntegrationEvent, Integrations

SECRET = "key_made_up_for_a_test_4821"


@pytest.fixture
def office():
    common = {"owner": "ada@co.example", "secret": SECRET, "secret_set": date(2025, 1, 1)}
    return Office(
        Integrations(
            integrations=[
                Integration(id="INT-1", name="Chat", scopes=("write", "read"), settings=(("retries", "3"),), **common),
                Integration(id="INT-2", name="Bank", locked=True, enabled=False, **common),
            ],
            events=[IntegrationEvent(id="LOG-1", integration_id="INT-1", at=NOW, actor="system", text="401")],
        )
    )


def test_listings_filter(office):
    assert office.ids(Integrations.search, enabled=False) == ["INT-2"]
    assert office.ids(Integrations.search, query="write") == ["INT-1"]
    assert office.ids(Integrations.list_events, since="2026-03-10") == ["LOG-1"]
    assert office.ids(Integrations.list_events, integration_id="INT-2") == []


def test_only_revealing_shows_the_secret(office):
    replies = [
        office(Integrations.search),
        office(Integrations.read, integration_id="INT-1"),
        office(Integrations.update, integration_id="INT-1", owner="bo@co.example"),
        office(Integrations.set_setting, integration_id="INT-1", setting="retries", value="5"),
    ]
    assert SECRET not in str(replies)
    assert (replies[-1]["secret"], replies[-1]["settings"]) == ("****4821", {"retries": "5"})
    assert office.ids(Integrations.search, query=SECRET) == []
    assert office(Integrations.reveal_secret, integration_id="INT-1")["secret"] == SECRET


def test_rotating_replaces_the_secret_of_an_enabled_integration(office):
    assert office(Integrations.rotate_secret, integration_id="INT-1")["secret_set"] == "2026-03-10"
    assert office(Integrations.reveal_secret, integration_id="INT-1")["secret"] != SECRET
    office(Integrations.update, integration_id="INT-1", enabled=False)
    assert office.refusal(Integrations.rotate_secret, integration_id="INT-1") == 409


def test_scopes_are_a_set_that_can_be_emptied(office):
    assert office(Integrations.update, integration_id="INT-1", scopes=["read", "write"])["scopes"] == ["write", "read"]
    assert office(Integrations.update, integration_id="INT-1", scopes=[])["scopes"] == []


def test_refusals(office):
    assert office.refusal(Integrations.reveal_secret, integration_id="INT-2") == 403
    assert office.refusal(Integrations.update, integration_id="INT-2", enabled=True) == 403
    assert office.refusal(Integrations.update, integration_id="INT-1") == 422
    assert office.refusal(Integrations.set_setting, integration_id="INT-1", setting="retry", value="5") == 422
    assert office.refusal(Integrations.read, integration_id="INT-3") == 404
