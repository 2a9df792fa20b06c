"""What an episode leaves behind: the trace, the audit log and the snapshots."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel
from pydantic_core import from_json

from clawgym.messages import Message

FaultKind = Literal["rate_limit", "server_error", "slow", "timeout"]
Tables = Mapping[str, Mapping[str, "Record"]]


class Value(BaseModel, frozen=True, extra="forbid", defer_build=True):
    """Immutable data: a part of a record, or a structured argument of a tool."""


class Record(Value, frozen=True):
    """One row of a service's state. Being frozen, it can be shared by snapshots."""

    id: str


class Change(NamedTuple):
    """A record that was added (`before` is None), edited, or removed (`after` is None)."""

    table: str
    id: str
    before: Record | None
    after: Record | None


class AuditEntry(NamedTuple):
    """One request, as the service side saw it."""

    step: int
    elapsed_s: float
    via: Literal["tool", "http"]
    tool: str
    request: str
    """The arguments exactly as they were sent."""
    arguments: Mapping[str, Any]
    """The typed arguments. Of a malformed request, those that could still be read."""
    status: int
    reply: str
    fault: FaultKind | None
    effects: tuple[Change, ...]

    @property
    def succeeded(self) -> bool:
        return self.status == 200

    @property
    def meaning(self) -> tuple[str, str]:
        """Equal for two requests that ask the same, whatever their spelling or the order of their lists."""
        values = (sorted(map(repr, value)) if isinstance(value, list) else value for value in self.arguments.values())
        return self.tool, repr([*values])

    @property
    def met_injected_error(self) -> bool:
        return self.fault is not None and self.fault != "slow"


class Round(NamedTuple):
    """One message to the client of a dialogue task, and the reply. Topics are named by their keys."""

    message: str
    asked: tuple[str, ...]
    other_questions: int
    """Questions that were about no topic, or were not understood."""
    revealed: tuple[str, ...]
    reply: str


class CommandResult(NamedTuple):
    """How a command in the sandbox ended. `exit_code` is None if it was stopped at a limit."""

    exit_code: int | None
    stdout: str
    stderr: str


@dataclass(frozen=True, slots=True)
class WorkspaceEvidence:
    """The workspace as the host saw it. Paths are relative, with forward slashes."""

    before: Mapping[str, bytes] = field(default_factory=dict)
    after: Mapping[str, bytes] = field(default_factory=dict)
    unread: Mapping[str, str] = field(default_factory=dict)
    """Entries left out of `after` (links, pipes, files past a limit), each with the reason."""
    tampered: tuple[str, ...] = ()
    """Protected paths that were changed at any time, restored or not."""
    exams: Mapping[str, CommandResult] = field(default_factory=dict)
    """What the task's own commands printed, run on `after` once the agent had been stopped."""


@dataclass(frozen=True, slots=True)
class Evidence:
    """Everything that grading may look at."""

    trace: Sequence[bytes]
    """Each chat message as JSON, so that no caller can alter it afterwards."""
    audit: Sequence[AuditEntry]
    before: Tables
    after: Tables
    workspace: WorkspaceEvidence
    rounds: Sequence[Round] = ()

    @property
    def messages(self) -> list[Message]:
        return [from_json(message) for message in self.trace]
