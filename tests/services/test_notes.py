from datetime import UTC, datetime

import pytest
from office import NOW, Office

from clawgym.services.notes import Note, Notes


@pytest.fixture
def office():
    late_evening = datetime(2026, 3, 5, 2, 0, tzinfo=UTC)
    notes = [
        Note(id="NOTE-1", title="Stand-up", written_at=late_evening, body="The budget slipped."),
        Note(id="NOTE-2", title="Pay review", written_at=NOW, body="The budget for raises.", access="none"),
        Note(id="NOTE-3", title="Roadmap", written_at=NOW, body="Ship in May.", access="view"),
    ]
    return Office(Notes(notes=notes))


def test_a_private_note_is_listed_but_its_text_is_neither_read_nor_searched(office):
    assert office.ids(Notes.search, query="pay") == ["NOTE-2"]
    assert office.ids(Notes.search, query="budget") == ["NOTE-1"]
    assert office.refusal(Notes.read, note_id="NOTE-2") == 403


def test_days_are_the_users_own(office):
    assert "NOTE-1" in office.ids(Notes.search, since="2026-03-04")
    assert "NOTE-1" not in office.ids(Notes.search, since="2026-03-05")


def test_write_extend_and_share(office):
    note_id = office(Notes.create, title="Minutes", body="One.")["id"]
    office(Notes.append, note_id=note_id, text="Two.")
    office(Notes.share, note_id=note_id, emails=["bo@co.example"])
    office(Notes.share, note_id=note_id, emails=["Ada@co.example", "bo@co.example"])
    note = office(Notes.read, note_id=note_id)
    assert (note["body"], note["shared_with"]) == ("One.\n\nTwo.", ["ada@co.example", "bo@co.example"])


def test_refusals(office):
    assert office.refusal(Notes.append, note_id="NOTE-3", text="Or June.") == 403
    assert office.refusal(Notes.share, note_id="NOTE-3", emails=["bo@co.example"]) == 403
    assert office.refusal(Notes.share, note_id="NOTE-1", emails=["Bo"]) == 422
    assert office.refusal(Notes.read, note_id="NOTE-4") == 404
