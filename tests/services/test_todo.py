from datetime import date

import pytest
from office import Office

from clawgym.services.todo import Todo, TodoItem

ADA, BO = "ada@co.example", "bo@co.example"


@pytest.fixture
def office():
    items = [
        TodoItem(id="TODO-1", title="Tidy up", assignee=ADA, read_only=True),
        TodoItem(id="TODO-2", title="Print slides", assignee=BO, due=date(2026, 3, 12), blocked_by=("TODO-3",)),
        TodoItem(id="TODO-3", title="Write slides", assignee=ADA, due=date(2026, 3, 11)),
    ]
    return Office(Todo(items=items))


def test_search_sorts_by_due_date_and_filters(office):
    assert office.ids(Todo.search) == ["TODO-3", "TODO-2", "TODO-1"]
    assert office.ids(Todo.search, due_by="2026-03-11") == ["TODO-3"]
    assert office.ids(Todo.search, query="SLIDES", assignee="Bo <BO@co.example>") == ["TODO-2"]
    assert office.ids(Todo.search, status="done") == []


def test_a_long_list_comes_in_pages(office):
    for number in range(14):
        office(Todo.create, title=f"Chore {number}", assignee=BO)
    first, second = office(Todo.search), office(Todo.search, page=2)
    assert (first["total"], first["next_page"], len(second["items"]), second["next_page"]) == (17, 2, 2, None)


def test_update_keeps_what_is_left_out(office):
    item = office(Todo.update, item_id="TODO-3", priority="high")
    assert (item["priority"], item["due"], item["assignee"]) == ("high", "2026-03-11", ADA)


def test_a_blocked_item_is_done_only_after_its_blocker(office):
    assert office.refusal(Todo.update, item_id="TODO-2", status="done") == 409
    office(Todo.update, item_id="TODO-3", status="done")
    assert office(Todo.update, item_id="TODO-2", status="done")["status"] == "done"


def test_refusals(office):
    assert office.refusal(Todo.update, item_id="TODO-1", title="Mine now") == 403
    assert office.refusal(Todo.delete, item_id="TODO-1") == 403
    assert office.refusal(Todo.create, title=" ", assignee=ADA) == 422
    office(Todo.delete, item_id="TODO-2")
    assert office.refusal(Todo.delete, item_id="TODO-2") == 404
