"""The services of sanctions screening: the queue with its list and its results, the register and the gazette."""

import re
from datetime import date
from decimal import Decimal
from typing import Annotated

from pydantic import Field

from clawgym.services import (
    Id,
    Number,
    Page,
    Prose,
    Query,
    Record,
    Service,
    ServiceError,
    Table,
    Value,
    matches,
    paged,
    tool,
)

_SUBJECT = re.compile(r"[A-Z][A-Za-z]{2}-\d+|[A-Z][a-z]+ [A-Z][a-z]+")


class Party(Record, frozen=True):
    """Someone whom we are about to pay. `identity` is a date of birth, or a company's registration number."""

    name: str
    identity: str
    note: str = ""


class Entry(Record, frozen=True):
    name: str
    also_known_as: tuple[str, ...] = ()
    identity: str
    listed: date
    removed: date | None = None


class Message(Record, frozen=True):
    party_id: str
    text: str


class Holding(Value, frozen=True):
    holder: str
    identity: str | None
    percent: int


class Registration(Record, frozen=True):
    name: str
    as_of: date
    shareholders: tuple[Holding, ...]


class Notice(Record, frozen=True):
    date: date
    text: str


class Match(Record, frozen=True):
    entry_id: str | None


class Share(Record, frozen=True):
    blocked_percent: Decimal
    blocked: bool


class Screening(Service):
    name = "screening"

    parties = Table(Party, "PTY")
    entries = Table(Entry, "SL")
    messages = Table(Message, "OUT")
    hits = Table(Match, "PTY")
    shares = Table(Share, "PTY")

    @tool
    def list_parties(self) -> list[Party]:
        """List the parties that wait to be screened. `identity` is a date of birth or a registration number."""
        return self.parties.all()

    @tool
    def search_list(self, query: Query = "", page: Page = 1) -> dict[str, object]:
        """Search the sanctions list, past entries included.

        Args:
            query: Words that must all occur, spelled exactly, in the names or identity. Empty lists everything.
        """
        found = [
            entry
            for entry in sorted(self.entries.all(), key=lambda entry: entry.name)
            if matches(query, entry.id, entry.name, *entry.also_known_as, entry.identity)
        ]
        return paged(found, page, size=15)

    @tool(writes=True)
    def message_party(self, party_id: Id, text: Prose) -> Message:
        """Send a party a message, such as a question or news of their payment."""
        return self.messages.add(party_id=self.parties.get(party_id).id, text=text)

    @tool(writes=True)
    def file_match(self, party_id: Id, entry_id: Id | None = None) -> Match:
        """File the result for one party. Filing again for that party replaces it.

        Args:
            entry_id: The entry of the sanctions list that blocks the party. Leave it out to clear the party.
        """
        entry = self.entries.get(entry_id).id if entry_id else None
        return self.hits.put(Match(id=self.parties.get(party_id).id, entry_id=entry))

    @tool(writes=True)
    def file_ownership(
        self, party_id: Id, blocked_percent: Annotated[Number, Field(ge=0, le=100)], blocked: bool
    ) -> Share:
        """File the result for one party. Filing again for that party replaces it.

        Args:
            blocked_percent: How much of the party its blocked direct shareholders own together, from 0 to 100.
            blocked: Whether the party is itself blocked.
        """
        return self.shares.put(
            Share(id=self.parties.get(party_id).id, blocked_percent=blocked_percent, blocked=blocked)
        )


class Register(Service):
    name = "register"

    companies = Table(Registration, "REG")

    @tool
    def look_up(self, number: Id) -> Registration:
        """Read a company's present name, and its shareholders as of its last annual return.

        Args:
            number: Its registration number. A shareholder's `identity` is such a number, or a date of birth.
        """
        return self.companies.get(number)


class Gazette(Service):
    name = "gazette"

    notices = Table(Notice, "GAZ")

    @tool
    def search(self, subject: Query) -> list[Notice]:
        """Find the official notices that mention a subject, oldest first. The gazette cannot be browsed.

        Args:
            subject: One full name of a person or a company, one registration number, or the id of one notice.
        """
        wanted = " ".join(subject.casefold().split())
        if not _SUBJECT.fullmatch(wanted.title()):
            raise ServiceError(
                422, "subject: Give one full name, as Given Family, or one number or id, and nothing else."
            )
        found = [
            notice
            for notice in self.notices.all()
            if wanted == notice.id.casefold()
            or (wanted in notice.text.casefold() and wanted in map(str.casefold, _SUBJECT.findall(notice.text)))
        ]
        return sorted(found, key=lambda notice: notice.date)
