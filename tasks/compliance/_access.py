"""The services of an access review: who may do what, and who works here."""

from datetime import date
from typing import Annotated

from pydantic import Field

from clawgym.services import Id, Page, Query, Record, Service, Table, matches, paged, tool


class System(Record, frozen=True):
    name: str
    owner: str
    department: str


class Grant(Record, frozen=True):
    """One role on one system. A robot's login has a `sponsor`: the staff number of whoever answers for it."""

    login: str
    system: str
    role: str
    granted: date
    last_used: date | None
    sponsor: str = ""
    note: str = ""


class Employee(Record, frozen=True):
    name: str
    email: str
    department: str
    started: date
    last_day: date | None = None
    former_email: str = ""
    note: str = ""


class Access(Service):
    name = "access"

    systems = Table(System, "SYS")
    grants = Table(Grant, "GRANT")

    @tool
    def list_systems(self) -> list[System]:
        """List the company's systems, each with its owner and the department that it serves."""
        return self.systems.all()

    @tool
    def list_grants(self, query: Query = "", page: Page = 1) -> dict[str, object]:
        """List who holds which role, by system and login. A `last_used` of null means never.

        Args:
            query: Words that must all occur in the login, system, role or sponsor. Empty lists everything.
        """
        found = [
            {field: value for field, value in vars(grant).items() if value != ""}
            for grant in sorted(self.grants.all(), key=lambda grant: (grant.system, grant.login))
            if matches(query, grant.login, grant.system, grant.role, grant.sponsor)
        ]
        return paged(found, page)

    @tool(writes=True)
    def revoke(self, grant_ids: Annotated[list[Id], Field(min_length=1, max_length=100)]) -> dict[str, object]:
        """Revoke grants at once. You cannot give them back."""
        return {"revoked": [self.grants.remove(grant_id).id for grant_id in dict.fromkeys(grant_ids)]}


class Staff(Service):
    name = "staff"

    employees = Table(Employee, "EMP")

    @tool
    def search(self, query: Query = "", page: Page = 1) -> dict[str, object]:
        """Search the staff register, which has one entry for each spell of employment, past or present.

        Args:
            query: Words that must all occur in the staff number, name, addresses or department. Empty lists everyone.
        """
        found = [
            {field: value for field, value in vars(one).items() if value}
            for one in sorted(self.employees.all(), key=lambda one: one.name)
            if matches(query, one.id, one.name, one.email, one.former_email, one.department)
        ]
        return paged(found, page)
