import json
from datetime import UTC, datetime

import pytest
from fastapi.testclient import TestClient

from clawgym.clock import Clock
from clawgym.errors import DefinitionError, InfrastructureError
from clawgym.services import Desk, Money, Record, Service, ServiceError, Table, Value, tool
from clawgym.services.http import make_app
from clawgym.services.world import Fault, Toolbox, World
from clawgym.task import Task


class Line(Value, frozen=True):
    title: str
    price: Money


class Item(Record, frozen=True):
    title: str


class Store(Service):
    name = "store"
    items = Table(Item, "IT")

    @tool(writes=True)
    def add(self, lines: list[Line], note: str | None = None) -> list[Item]:
        """Add items.

        Args:
            lines: What to
                add.
        """
        added = [self.items.add(title=line.title) for line in lines]
        if note == "conflict":
            self.items.remove("IT-1")
            raise ServiceError(409, "Conflict.")
        return added

    @tool
    def sneak(self) -> None:
        """Write while claiming to read."""
        self.items.remove("IT-1")

    @tool(writes=True)
    def purge(self) -> None:
        """Not for this user."""


def make_world():
    store = Store(items=[Item(id="IT-1", title="first")])
    return World(Toolbox([Store, Desk]), [store], Clock(datetime(2026, 1, 1, tzinfo=UTC)), {Store.purge: "No."})


LINES = [{"title": "é", "price": "1,000"}]


@pytest.mark.parametrize(
    ("name", "request_text", "fault", "status"),
    [
        ("store_add", json.dumps({"lines": LINES}), None, 200),
        ("store_add", json.dumps({"lines": LINES, "note": "conflict"}), None, 409),
        ("store_add", '{"lines": [', None, 422),
        ("store_purge", "", None, 403),
        ("store_reset", "{}", None, 404),
        ("store_add", json.dumps({"lines": LINES}), "rate_limit", 429),
        ("store_add", json.dumps({"lines": LINES}), "server_error", 500),
        ("store_add", json.dumps({"lines": LINES}), "timeout", 504),
    ],
)
def test_the_route_and_the_call_give_the_same_reply_and_audit_entry(name, request_text, fault, status):
    direct, remote = make_world(), make_world()
    direct.fault_hook = remote.fault_hook = lambda: fault and Fault(fault, 3)
    entry = direct.call(name, request_text)
    response = TestClient(make_app(remote)).post(f"/tools/{name}", content=request_text)
    assert (response.status_code, response.text) == (status, entry.reply)
    assert remote.audit == [entry._replace(via="http")]
    assert remote.snapshot() == direct.snapshot()
    assert (direct.snapshot() != make_world().snapshot()) == bool(entry.effects) == (status in (200, 504))
    assert response.headers.get("retry-after") == ("3" if status == 429 else None)


def test_http_offers_the_same_schemas_and_only_remote_tools():
    client = TestClient(make_app(make_world()))
    paths = client.get("/openapi.json").json()["paths"]
    body = paths["/tools/store_add"]["post"]["requestBody"]["content"]["application/json"]["schema"]
    assert body == Store.add.schema["function"]["parameters"]
    assert "/tools/wait" not in paths and client.post("/tools/wait", json={"seconds": 1}).status_code == 404


def test_the_schema_comes_from_the_signature_and_docstring():
    line = {
        "type": "object",
        "additionalProperties": False,
        "properties": {"title": {"type": "string"}, "price": {"type": "number"}},
        "required": ["title", "price"],
    }
    assert Store.add.schema["function"] == {
        "name": "store_add",
        "description": "Add items.",
        "parameters": {
            "type": "object",
            "additionalProperties": False,
            "properties": {
                "lines": {"type": "array", "description": "What to add.", "items": line},
                "note": {"type": "string"},
            },
            "required": ["lines"],
        },
    }


def test_a_read_that_writes_is_our_bug():
    with pytest.raises(InfrastructureError, match="without `writes=True`"):
        make_world().call("store_sneak", "")


def test_a_wrong_definition_is_refused():
    with pytest.raises(DefinitionError, match="Did you mean 'items'"):
        Store(item=[])
    with pytest.raises(DefinitionError, match="same id"):
        Store(items=[Item(id="a", title="")] * 2)
    with pytest.raises(DefinitionError, match="Did you mean 'medium'"):
        Task("Acme/a-001", "meduim")
    with pytest.raises(DefinitionError, match="should look like"):
        Task("a-001", "easy")
    with pytest.raises(TypeError, match="langauge"):
        Task("Acme/a-001", "easy", langauge="en")
