"""A field service system: technicians, customers' sites, spare parts, and the board of visits."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Literal

from clawgym.services import Day, Id, Page, Record, Service, ServiceError, Table, Value, paged, tool

Window = Literal["morning", "afternoon"]
WINDOWS: tuple[Window, Window] = ("morning", "afternoon")


class Certificate(Value, frozen=True):
    equipment: str
    last_valid_day: date


class Technician(Record, frozen=True):
    name: str
    email: str
    certificates: tuple[Certificate, ...]


class Site(Record, frozen=True):
    name: str
    former_name: str
    area: str
    response_days: int


class Part(Record, frozen=True):
    name: str
    on_shelf: int
    on_order: int
    order: str
    order_due: date


class Visit(Record, frozen=True):
    technician_id: str
    day: date
    window: Window
    area: str
    job: str
    """A ticket's id, or what else the visit is for."""


class Handover(Record, frozen=True):
    ticket_id: str


class FieldService(Service):
    """`areas` gives the area of each open ticket's site."""

    name = "field"

    technicians = Table(Technician, "TECH")
    sites = Table(Site, "SITE")
    parts = Table(Part, "PRT")
    visits = Table(Visit, "VIS")
    handovers = Table(Handover, "SUB")

    def __init__(self, areas: Mapping[str, str], **tables: Sequence[Record]) -> None:
        super().__init__(**tables)
        self.areas = areas

    @tool
    def list_technicians(self) -> list[Technician]:
        """List the technicians, with their certificates."""
        return self.technicians.all()

    @tool
    def list_sites(self) -> list[Site]:
        """List the customers' sites. `response_days` is the contract's response time, in working days."""
        return self.sites.all()

    @tool
    def list_parts(self) -> list[Part]:
        """List the spare parts, on the shelf and on order. Booking a visit does not change these figures."""
        return self.parts.all()

    @tool
    def list_visits(self, technician_id: Id | None = None, page: Page = 1) -> dict[str, object]:
        """List the visits booked from the next working day on, earliest first."""
        if technician_id:
            self.technicians.get(technician_id)
        found = [visit for visit in self.visits.all() if technician_id in (None, "", visit.technician_id)]
        return paged(sorted(found, key=lambda visit: (visit.day, visit.window != "morning")), page)

    @tool(writes=True)
    def book_visit(self, ticket_id: Id, technician_id: Id, day: Day, window: Window) -> Visit:
        """Book a visit, and notify the technician and the customer. Only clashes with other visits are refused.

        Args:
            window: `morning` is 08:00 to 12:00, `afternoon` 13:00 to 17:00.
        """
        self._require_waiting(ticket_id)
        self.technicians.get(technician_id)
        if day < self.clock.today:
            raise ServiceError(422, f"{day} is in the past.")
        for visit in self.visits.all():
            if (visit.technician_id, visit.day, visit.window) == (technician_id, day, window):
                raise ServiceError(409, f"{technician_id} already has {visit.id} then.")
        area = self.areas[ticket_id]
        return self.visits.add(technician_id=technician_id, day=day, window=window, area=area, job=ticket_id)

    @tool(writes=True)
    def cancel_visit(self, visit_id: Id) -> dict[str, object]:
        """Cancel a visit, which frees its window, and notify the technician and the customer."""
        return {"cancelled": self.visits.remove(visit_id).id}

    @tool(writes=True)
    def subcontract(self, ticket_id: Id) -> Handover:
        """Hand a ticket to the subcontractor, who bills for it at once. It cannot be taken back."""
        self._require_waiting(ticket_id)
        return self.handovers.add(ticket_id=ticket_id)

    def _require_waiting(self, ticket_id: str) -> None:
        if ticket_id not in self.areas:
            raise ServiceError(404, f"No open ticket has the id {ticket_id[:100]!r}.")
        for visit in self.visits.all():
            if visit.job == ticket_id:
                raise ServiceError(409, f"{ticket_id} already has the visit {visit.id}.")
        if any(handover.ticket_id == ticket_id for handover in self.handovers.all()):
            raise ServiceError(409, f"{ticket_id} is with the subcontractor.")
