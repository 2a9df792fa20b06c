"""Shared notes: minutes, transcripts and jottings."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from clawgym.evidence import Record
from clawgym.services.fields import Day, Email, Id, Page, Prose, Query
from clawgym.services.search import matches
from clawgym.services.service import Service, ServiceError, Table, paged
from clawgym.services.tool import tool


class Note(Record, frozen=True):
    title: str
    written_at: datetime
    body: str
    author: str = "me"
    attendees: tuple[str, ...] = ()
    shared_with: tuple[str, ...] = ()
    access: Literal["edit", "view", "none"] = "edit"
    """What the user may do. Of a note with `none`, only the listing shows."""


class Notes(Service):
    name = "notes"

    notes = Table(Note, "NOTE")

    @tool
    def search(self, query: Query = "", since: Day | None = None, page: Page = 1) -> dict[str, object]:
        """List notes, newest first, without their text.

        Args:
            query: Words that must all occur in the title, people or text. Empty lists everything.
            since: The first day to include.
        """
        found = [
            {"id": note.id, "title": note.title, "written_at": note.written_at, "author": note.author}
            for note in sorted(self.notes.all(), key=lambda note: note.written_at, reverse=True)
            if (since is None or self.clock.local(note.written_at).date() >= since)
            and matches(
                query, note.title, note.author, *(() if note.access == "none" else (*note.attendees, note.body))
            )
        ]
        return paged(found, page, size=15)

    @tool
    def read(self, note_id: Id) -> Note:
        """Read one note in full."""
        note = self.notes.get(note_id)
        if note.access == "none":
            raise ServiceError(403, f"{note.author} has not shared {note_id} with you.")
        return note

    @tool(writes=True)
    def create(self, title: Prose, body: Prose) -> Note:
        """Write a new note, which only the user can see until it is shared."""
        if not title.strip():
            raise ServiceError(422, "A note needs a title.")
        return self.notes.add(title=title, body=body, written_at=self.clock.now)

    @tool(writes=True)
    def append(self, note_id: Id, text: Prose) -> Note:
        """Add a paragraph to the end of a note."""
        return self.notes.update(note_id, body=f"{self._editable(note_id).body}\n\n{text}")

    @tool(writes=True)
    def share(self, note_id: Id, emails: Annotated[list[Email], Field(min_length=1, max_length=100)]) -> Note:
        """Send people the whole of a note. It cannot be taken back."""
        return self.notes.update(note_id, shared_with=sorted({*self._editable(note_id).shared_with, *emails}))

    def _editable(self, note_id: str) -> Note:
        note = self.notes.get(note_id)
        if note.access != "edit":
            raise ServiceError(403, f"Only {note.author} can change or share {note_id}.")
        return note
