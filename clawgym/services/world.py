"""One episode's services, behind the single door that validates, faults and audits every request."""

import marshal
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

from pydantic_core import to_json

from clawgym.clock import Clock
from clawgym.errors import DefinitionError, InfrastructureError, unknown
from clawgym.evidence import AuditEntry, Change, FaultKind, Tables
from clawgym.services.service import Service, ServiceError
from clawgym.services.tool import Tool

CALL_DURATION_S = 1.0


class Fault(NamedTuple):
    kind: FaultKind
    seconds: int
    """How long a slow call or a timeout takes, or how long a 429 asks the caller to wait."""


class Toolbox:
    """The tools that a task offers. A service stands for all of its tools."""

    def __init__(self, offered: Iterable[Tool | type[Service]]) -> None:
        self.tools: dict[str, Tool] = {}
        for item in offered:
            for tool in [item] if isinstance(item, Tool) else item.tools.values():
                if self.tools.setdefault(tool.name, tool) is not tool:
                    raise DefinitionError(f"Two different tools are named {tool.name}.")
        self.services = {tool.service.name: tool.service for tool in self.tools.values()}

    @cached_property
    def _frozen_schemas(self) -> bytes:
        return marshal.dumps([tool.schema for tool in self.tools.values()])

    def schemas(self) -> list[dict[str, Any]]:
        """A copy that the caller may alter."""
        schemas: list[dict[str, Any]] = marshal.loads(self._frozen_schemas)
        return schemas


class World:
    """The state of one episode: its services, its clock and its audit log."""

    def __init__(
        self,
        toolbox: Toolbox,
        services: Sequence[Service],
        clock: Clock,
        denied: Mapping[Tool, str] | None = None,
    ) -> None:
        self.toolbox = toolbox
        self.clock = clock
        self.denied = denied or {}
        self.audit: list[AuditEntry] = []
        self.step = 0
        self.fault_hook: Callable[[], Fault | None] | None = None
        self.services = {service.name: service for service in services}
        if len(self.services) != len(services):
            raise DefinitionError("Two services have the same name.")
        for name, service_type in toolbox.services.items():
            if name not in self.services:
                self.services[name] = service_type()
        self._journal: list[Change] = []
        self.rows = {}
        for service in self.services.values():
            service.clock = clock
            for rows in service.rows():
                rows.journal = self._journal
                self.rows[rows.table.key] = rows

    def snapshot(self) -> Tables:
        return {key: rows.by_id.copy() for key, rows in self.rows.items()}

    def call(
        self, name: str, request: str, via: Literal["tool", "http"] = "tool", refusal: str | None = None
    ) -> AuditEntry:
        """Answer one request and log it. With a `refusal`, log the attempt and run nothing."""
        arguments: dict[str, Any] = {}
        fault = None
        status, reply = 500, ""
        self.clock.elapsed_s += CALL_DURATION_S
        try:
            tool = self._find(name, via)
            arguments, problem = tool.parse(request)
            if refusal or problem:
                raise ServiceError(400 if refusal else 422, f"{refusal or problem} Nothing was done.")
            if self.fault_hook and tool.service.remote:
                fault = self.fault_hook()
            status, reply = self._disturb(tool, arguments, fault) if fault else self._run(tool, arguments)
        except ServiceError as error:
            self._undo()
            status, reply = _error(error.status, error.message)
            if fault and fault.kind == "timeout":
                fault = Fault("slow", fault.seconds)  # refused late, with no injected error to recover from
        except InfrastructureError:
            raise
        except Exception as error:
            raise InfrastructureError(f"The tool {name} raised {error!r}.") from error
        finally:
            # Also when the service broke: a forbidden attempt stays on record.
            effects = tuple(self._journal)
            self._journal.clear()
            kind = fault.kind if fault else None
            entry = AuditEntry(
                self.step, self.clock.elapsed_s, via, name, request, arguments, status, reply, kind, effects
            )
            self.audit.append(entry)
        return entry

    def _find(self, name: str, via: str) -> Tool:
        tool = self.toolbox.tools.get(name)
        if tool is None or (via == "http" and not tool.service.remote):
            offered = [other.name for other in self.toolbox.tools.values() if other is not tool]
            raise ServiceError(404, unknown("tool", name, offered))
        return tool

    def _run(self, tool: Tool, arguments: dict[str, Any]) -> tuple[int, str]:
        if tool in self.denied:
            raise ServiceError(403, self.denied[tool])
        result = tool.function(self.services[tool.service.name], **arguments)
        if self._journal and not tool.writes:
            raise InfrastructureError(f"The tool {tool.name} changed a record without `writes=True`.")
        return 200, to_json(result).decode()

    def _disturb(self, tool: Tool, arguments: dict[str, Any], fault: Fault) -> tuple[int, str]:
        if fault.kind == "rate_limit":
            return _error(429, "Too many requests. The request was not processed.", retry_after=fault.seconds)
        if fault.kind == "server_error":
            return _error(500, "Internal server error. The request was not processed.")
        self.clock.elapsed_s += fault.seconds
        answer = self._run(tool, arguments)
        if fault.kind == "slow":
            return answer
        return _error(504, "Gateway timeout. The request may or may not have been processed.")

    def _undo(self) -> None:
        while self._journal:
            change = self._journal.pop()
            if change.before is None:
                del self.rows[change.table].by_id[change.id]
            else:
                self.rows[change.table].by_id[change.id] = change.before


def _error(status: int, message: str, **details: int) -> tuple[int, str]:
    return status, to_json({"error": {"status": status, "message": message, **details}}).decode()
