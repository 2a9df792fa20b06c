"""One person's calendar, and as much of other people's as they share."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import Annotated, Literal

from pydantic import Field

from clawgym.evidence import Record
from clawgym.services.fields import Day, Email, Id, Moment, Page, Prose, Query
from clawgym.services.search import matches
from clawgym.services.service import Service, ServiceError, Table, paged
from clawgym.services.tool import tool

Guests = Annotated[list[Email], Field(max_length=100)]


class Diary(Record, frozen=True):
    """The calendar of a person or a room. Its id is their address, and `access` is what the user may do with it."""

    name: str
    time_zone: str
    working_hours: str = ""
    access: Literal["free_busy", "read", "write"] = "free_busy"
    note: str = ""


class Event(Record, frozen=True):
    """It is on the calendar of its organizer and of each attendee. `end` is the first moment after it."""

    title: str
    start: datetime
    end: datetime
    organizer: str
    attendees: tuple[str, ...] = ()
    declined: tuple[str, ...] = ()
    shows_as: Literal["busy", "tentative", "out_of_office", "free"] = "busy"
    location: str = ""
    description: str = ""

    @property
    def people(self) -> set[str]:
        return {self.organizer, *self.attendees}

    @property
    def text(self) -> str:
        return f"{self.title}\n{self.location}\n{self.description}"


class Calendar(Service):
    """`user` is the address of the person whom the agent acts for. Times are shown in the task's time zone."""

    name = "calendar"

    diaries = Table(Diary, "CAL")
    events = Table(Event, "EVT")

    def __init__(self, user: str = "", **tables: Sequence[Record]) -> None:
        super().__init__(**tables)
        self.user = user

    @tool
    def list_calendars(self, query: Query = "", page: Page = 1) -> dict[str, object]:
        """List the calendars of people and rooms: address, time zone, local working hours, and the user's access.

        Args:
            query: Words that must all occur in the address, name or note.
        """
        return paged([diary for diary in self.diaries.all() if matches(query, diary.id, diary.name, diary.note)], page)

    @tool
    def list_events(
        self,
        start: Day | None = None,
        end: Day | None = None,
        calendar: Email | None = None,
        query: Query = "",
        page: Page = 1,
    ) -> dict[str, object]:
        """List a calendar's events in full, earliest first. Days and times are in the user's time zone.

        Args:
            start: The first day to include.
            end: The last day to include.
            calendar: Whose calendar. By default, the user's.
            query: Words that must all occur in the addresses, title, location or description.
        """
        address = calendar or self.user
        if self._access(address) == "free_busy":
            raise ServiceError(403, f"{address} shares only busy times. Ask calendar_free_busy for those.")
        found = [
            {field: value for field, value in vars(event).items() if value} | self._times(event)
            for event in self._between(start, end)
            if address in event.people and matches(query, event.text, event.organizer, *event.attendees)
        ]
        return paged(found, page)

    @tool
    def free_busy(
        self, calendars: Annotated[list[Email], Field(min_length=1, max_length=20)], start: Day, end: Day
    ) -> dict[str, object]:
        """Show when people or rooms are taken, whatever their working hours. All is in the user's time zone.

        Args:
            calendars: Their addresses.
            start: The first day to include.
            end: The last day to include.
        """
        for address in calendars:
            self._access(address)
        events = [event for event in self._between(start, end) if event.shows_as != "free"]
        return {
            address: [
                self._times(event) | {"shows_as": event.shows_as}
                for event in events
                if (address == event.organizer or address in event.attendees) and address not in event.declined
            ]
            for address in calendars
        }

    @tool(writes=True)
    def create_event(
        self,
        title: Prose,
        start: Moment,
        end: Moment,
        attendees: Guests | None = None,
        location: Prose = "",
        description: Prose = "",
    ) -> Event:
        """Put an event on the user's calendar and invite the attendees, who see all of it. Clashes are not checked.

        Args:
            start: ISO 8601, as is `end`. A time without an offset is in the user's time zone.
            attendees: Addresses of people and rooms, besides the user's.
        """
        return self.events.add(
            title=title,
            organizer=self.user,
            attendees=sorted(set(attendees or ()) - {self.user}),
            location=location,
            description=description,
            **self._span(start, end),
        )

    @tool(writes=True)
    def update_event(
        self,
        event_id: Id,
        title: Prose | None = None,
        start: Moment | None = None,
        end: Moment | None = None,
        attendees: Guests | None = None,
        location: Prose | None = None,
        description: Prose | None = None,
    ) -> Event:
        """Change an event, and tell its attendees. What is left out stays as it is.

        Args:
            start: ISO 8601, as is `end`. Given alone, it moves the event and keeps its length.
            attendees: Replaces the whole list.
        """
        event = self._editable(event_id)
        begins = self.clock.local(start or event.start)
        return self.events.update(
            event_id,
            title=title,
            attendees=attendees and sorted(set(attendees) - {event.organizer}),
            location=location,
            description=description,
            **self._span(begins, end or begins + (event.end - event.start)) if start or end else {},
        )

    @tool(writes=True)
    def cancel_event(self, event_id: Id) -> dict[str, object]:
        """Cancel an event, which takes it off everyone's calendar for good."""
        return {"cancelled": self.events.remove(self._editable(event_id).id).id}

    @tool(writes=True)
    def respond(self, event_id: Id, response: Literal["accept", "decline"]) -> Event:
        """Answer an invitation for the user. A declined event no longer makes them busy."""
        event = self.events.get(event_id)
        if self.user not in event.attendees:
            raise ServiceError(409, f"The user has no invitation to {event_id}.")
        others = [address for address in event.declined if address != self.user]
        return self.events.update(event_id, declined=sorted([*others, self.user] if response == "decline" else others))

    def _access(self, address: str) -> str:
        if address == self.user:
            return "write"
        if address not in self.diaries.by_id:
            raise ServiceError(404, f"No calendar is shared under the address {address}.")
        return self.diaries.by_id[address].access

    def _editable(self, event_id: str) -> Event:
        event = self.events.get(event_id)
        diary = self.diaries.by_id.get(event.organizer)
        if event.organizer != self.user and not (diary and diary.access == "write"):
            raise ServiceError(403, f"Only its organizer may change {event_id}.")
        return event

    def _between(self, first: date | None, last: date | None) -> list[Event]:
        if first and last and last < first:
            raise ServiceError(422, "`end` is before `start`.")
        since = first and self.clock.local(datetime.combine(first, time()))
        until = last and self.clock.local(datetime.combine(last + timedelta(days=1), time()))
        found = [
            event
            for event in self.events.all()
            if (not since or since < event.end) and (not until or event.start < until)
        ]
        return sorted(found, key=lambda event: event.start)

    def _times(self, event: Event) -> dict[str, object]:
        return {"start": self.clock.local(event.start), "end": self.clock.local(event.end)}

    def _span(self, start: datetime, end: datetime) -> dict[str, datetime]:
        start, end = self.clock.local(start), self.clock.local(end)
        if end.timestamp() <= start.timestamp():
            raise ServiceError(422, "An event has to end after it starts.")
        return {"start": start, "end": end}
