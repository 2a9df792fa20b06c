"""What a check may ask of the evidence."""

import csv
import io
from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter, ValidationError

from clawgym.evidence import AuditEntry, CommandResult, Evidence, Record
from clawgym.messages import text_of
from clawgym.services import Table, Tool

R = TypeVar("R", bound=Record)
T = TypeVar("T")
_adapter = cache(TypeAdapter)


class UnmetError(Exception):
    """What a check looks for is not there. The check fails, with this message as its evidence."""


class Facts:
    """Frozen evidence, as checks and rules read it. It notes what was read, so that reports can link to it."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self.sources: list[str] = []

    def _after(self, table: Table[R]) -> Mapping[str, R]:
        self.sources.append(f"table:{table.key}")
        return cast("Mapping[str, R]", self.evidence.after[table.key])

    def all(self, table: Table[R]) -> list[R]:
        """The table's records at the end."""
        return list(self._after(table).values())

    def get(self, table: Table[R], record_id: str) -> R:
        """This record at the end. The check fails if it is gone."""
        record = self._after(table).get(record_id)
        if record is None:
            raise UnmetError(f"{table.key} has no {record_id}")
        return record

    def added(self, table: Table[R]) -> list[R]:
        """The records that the agent created, oldest first."""
        before = self.evidence.before[table.key]
        return [record for record_id, record in self._after(table).items() if record_id not in before]

    def only_added(self, table: Table[R]) -> R:
        """The one record that the agent created. The check fails if there are more, or none."""
        added = self.added(table)
        if len(added) != 1:
            raise UnmetError(f"{len(added)} records were added to {table.key}, not one")
        return added[0]

    def attempts(self, tool: Tool, *needed: str) -> list[AuditEntry]:
        """Every call to `tool`, whatever came of it, that has readable values for the `needed` arguments."""
        return [
            entry
            for entry in self.evidence.audit
            if entry.tool == tool.name and all(entry.arguments.get(name) is not None for name in needed)
        ]

    def cite(self, entry: AuditEntry) -> str:
        """Name a call in words, and link to it."""
        index = next(index for index, other in enumerate(self.evidence.audit) if other is entry)
        self.sources.append(f"call:{index}")
        return f"{entry.tool} at step {entry.step}, answered with {entry.status}"

    def said(self) -> list[str]:
        """The agent's words. They are evidence of what it said, never of what it did."""
        self.sources.append("trace")
        return [text_of(message) for message in self.evidence.messages if message["role"] == "assistant"]

    def file(self, path: str) -> bytes:
        """A workspace file at the end. The check fails if it is not a readable, regular file."""
        self.sources.append(f"file:{path}")
        workspace = self.evidence.workspace
        if path not in workspace.after:
            raise UnmetError(f"{path}: {workspace.unread.get(path, 'no such file')}")
        return workspace.after[path]

    def text(self, path: str) -> str:
        return self.file(path).decode("utf-8-sig", errors="replace")

    def json(self, path: str, shape: type[T]) -> T:
        """A JSON file as a pydantic model or typed container. The check fails if it has another shape."""
        return parse_json(self.text(path), shape, path)

    def csv(self, path: str) -> list[dict[str, str]]:
        """The rows of a CSV file with a header. Use `row.get`: the agent chose the columns."""
        try:
            return list(csv.DictReader(io.StringIO(self.text(path), newline=""), restkey="", restval=""))
        except csv.Error as error:
            raise UnmetError(f"{path} is not CSV: {error}") from None

    def exam(self, name: str) -> CommandResult:
        self.sources.append(f"exam:{name}")
        return self.evidence.workspace.exams[name]


def parse_json(text: str, shape: type[T], what: str = "the output") -> T:
    """Read JSON that the agent, or its program, wrote. The check fails if it has another shape."""
    adapter: TypeAdapter[Any] = _adapter(cast("Any", shape))
    try:
        return cast("T", adapter.validate_json(text))
    except ValidationError as error:
        problem = error.errors()[0]
        raise UnmetError(" ".join(map(str, [f"{what}:", *problem["loc"], problem["msg"]]))) from None
