"""An inventory of IT systems, and the forms on which an advisory's impact is filed."""

from datetime import date
from typing import Annotated

from pydantic import Field

from clawgym.services import Answers, Id, Page, Query, Record, Service, Table, matches, paged, tool

SystemIds = Annotated[list[Id], Field(max_length=100)]


class System(Record, frozen=True):
    host: str
    owner: str
    scanned: date
    components: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()
    image: str = ""
    appliance: str = ""
    isolated: bool = False


class BaseImage(Record, frozen=True):
    components: tuple[str, ...]
    built_on: str = ""


class Route(Record, frozen=True):
    source: str
    target: str
    enabled: bool


class Assets(Service):
    name = "assets"

    systems = Table(System, "SYS")
    images = Table(BaseImage, "IMG")
    routes = Table(Route, "RTE")

    @tool
    def search(self, query: Query = "", page: Page = 1) -> dict[str, object]:
        """List our systems, with what the last scan found on each.

        Args:
            query: Words that must all occur in the id, host name, components or appliance. Empty lists everything.
        """
        found = [
            {field: value for field, value in vars(one).items() if value}
            for one in sorted(self.systems.all(), key=lambda system: system.host)
            if matches(query, one.id, one.host, one.appliance, *one.components)
        ]
        return paged(found, page, size=10)

    @tool
    def list_images(self) -> list[BaseImage]:
        """List the images that systems are built from."""
        return sorted(self.images.all(), key=lambda image: image.id)

    @tool
    def list_routes(self, page: Page = 1) -> dict[str, object]:
        """List the routes that forward network traffic, as exported a week ago."""
        return paged(sorted(self.routes.all(), key=lambda route: route.id), page)

    @tool(writes=True)
    def isolate(self, system_id: Id) -> System:
        """Take a system off the network at once."""
        return self.systems.update(system_id, isolated=True)


class Assessment(Record, frozen=True):
    verdicts: tuple[tuple[str, str], ...]
    """Each listed system's id, and the list that it is on."""


class Impact(Answers):
    assessments = Table(Assessment, "ASMT")

    @tool(writes=True)
    def file_affected(self, affected: SystemIds) -> Assessment:
        """File which systems an advisory affects, as it stands today. Filing again replaces the list.

        Args:
            affected: The ids of all affected systems, and of no others.
        """
        return self._file(affected=affected)

    @tool(writes=True)
    def file_exposure(self, exposed: SystemIds, internal: SystemIds) -> Assessment:
        """File which systems an advisory affects, as it stands today. Filing again replaces both lists.

        Args:
            exposed: The ids of the affected systems that the internet can reach.
            internal: The ids of the other affected systems.
        """
        return self._file(exposed=exposed, internal=internal)

    def _file(self, **lists: list[str]) -> Assessment:
        verdicts = sorted({(system_id, name) for name, ids in lists.items() for system_id in ids})
        return self.assessments.put(Assessment(id="ASMT-1", verdicts=tuple(verdicts)))
