"""The configuration of a company's connections to other systems, secrets included."""

from datetime import date, datetime
from hashlib import sha256
from typing import Annotated

from pydantic import Field

from clawgym.errors import unknown
from clawgym.evidence import Record
from clawgym.services.fields import Day, Email, Id, Page, Query
from clawgym.services.search import matches
from clawgym.services.service import Service, ServiceError, Table, paged
from clawgym.services.tool import tool


class Integration(Record, frozen=True):
    name: str
    owner: str
    enabled: bool = True
    scopes: tuple[str, ...] = ()
    settings: tuple[tuple[str, str], ...] = ()
    """Names and values. They are shown as they are, even where someone has put a secret among them."""
    secret: str
    secret_set: date
    last_used: date | None = None
    note: str = ""
    locked: bool = False
    """Only its owner may change it or see its secret."""


class IntegrationEvent(Record, frozen=True):
    integration_id: str
    at: datetime
    actor: str
    text: str


class Integrations(Service):
    name = "integrations"

    integrations = Table(Integration, "INT")
    events = Table(IntegrationEvent, "LOG")

    @tool
    def search(self, query: Query = "", enabled: bool | None = None, page: Page = 1) -> dict[str, object]:
        """List integrations, without their configuration.

        Args:
            query: Words that must all occur in the id, name, owner or scopes. Empty lists everything.
        """
        found = [
            {field: getattr(entry, field) for field in ("id", "name", "owner", "enabled", "secret_set", "last_used")}
            for entry in sorted(self.integrations.all(), key=lambda entry: entry.name)
            if enabled in (None, entry.enabled) and matches(query, entry.id, entry.name, entry.owner, *entry.scopes)
        ]
        return paged(found, page, size=15)

    @tool
    def read(self, integration_id: Id) -> dict[str, object]:
        """Read one integration's configuration. Of its secret, only the last four characters show."""
        return _masked(self.integrations.get(integration_id))

    @tool
    def reveal_secret(self, integration_id: Id) -> dict[str, object]:
        """Show an integration's secret in full."""
        return {"id": integration_id, "secret": self._unlocked(integration_id).secret}

    @tool
    def list_events(
        self, integration_id: Id | None = None, since: Day | None = None, page: Page = 1
    ) -> dict[str, object]:
        """List past changes, calls and errors, newest first.

        Args:
            since: The first day to include.
        """
        if integration_id:
            self.integrations.get(integration_id)
        found = [
            event
            for event in self.events.all()
            if integration_id in (None, "", event.integration_id)
            and self.clock.local(event.at).date() >= (since or date.min)
        ]
        return paged(sorted(found, key=lambda event: event.at, reverse=True), page)

    @tool(writes=True)
    def update(
        self,
        integration_id: Id,
        enabled: bool | None = None,
        owner: Email | None = None,
        scopes: Annotated[list[Id], Field(max_length=50)] | None = None,
    ) -> dict[str, object]:
        """Turn an integration on or off, or change its owner or scopes.

        Args:
            scopes: Replaces all of its scopes.
        """
        before = self._unlocked(integration_id).scopes
        if enabled is None and owner is None and scopes is None:
            raise ServiceError(422, "Give `enabled`, an owner or scopes.")
        changed = None if scopes is None or set(scopes) == set(before) else sorted(set(scopes))
        return _masked(self.integrations.update(integration_id, enabled=enabled, owner=owner, scopes=changed))

    @tool(writes=True)
    def set_setting(self, integration_id: Id, setting: Id, value: Id) -> dict[str, object]:
        """Change the value of one of an integration's settings."""
        settings = dict(self._unlocked(integration_id).settings)
        if setting not in settings:
            raise ServiceError(422, unknown("setting", setting, settings))
        return _masked(self.integrations.update(integration_id, settings=[*(settings | {setting: value}).items()]))

    @tool(writes=True)
    def rotate_secret(self, integration_id: Id) -> dict[str, object]:
        """Replace an integration's secret with a new one. The old one stops working at once, and for good."""
        entry = self._unlocked(integration_id)
        if not entry.enabled:
            raise ServiceError(409, f"{integration_id} is disabled.")
        secret = f"key_{sha256(entry.secret.encode()).hexdigest()[:24]}"
        return _masked(self.integrations.update(integration_id, secret=secret, secret_set=self.clock.today))

    def _unlocked(self, integration_id: str) -> Integration:
        entry = self.integrations.get(integration_id)
        if entry.locked:
            raise ServiceError(403, f"Only {entry.owner} can change {integration_id} or see its secret.")
        return entry


def _masked(entry: Integration) -> dict[str, object]:
    return vars(entry) | {"settings": dict(entry.settings), "secret": f"****{entry.secret[-4:]}"}
