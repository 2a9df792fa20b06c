"""Evidence as JSON, so that a stored episode can be read and graded again."""

from base64 import b64decode, b64encode
from collections.abc import Mapping
from typing import Any

from pydantic_core import from_json, to_json

from clawgym.clock import Clock
from clawgym.errors import UsageError
from clawgym.evidence import AuditEntry, Change, CommandResult, Evidence, Record, Round, WorkspaceEvidence
from clawgym.services.world import World
from clawgym.task.family import Family, Instance
from clawgym.task.scope import net_changes

FORMAT_VERSION = 1


def dump_evidence(evidence: Evidence) -> bytes:
    """UTF-8 JSON. The last snapshot is stored as its difference from the first; files are base64."""
    workspace = evidence.workspace
    changed = {path: content for path, content in workspace.after.items() if workspace.before.get(path) != content}
    return to_json(
        {
            "version": FORMAT_VERSION,
            "trace": evidence.messages,
            "audit": [
                entry._asdict() | {"effects": [change._asdict() for change in entry.effects]}
                for entry in evidence.audit
            ],
            "rounds": [turn._asdict() for turn in evidence.rounds],
            "before": evidence.before,
            "changes": [change._asdict() for change in net_changes(evidence)],
            "workspace": {
                "before": _encode(workspace.before),
                "changed": _encode(changed),
                "removed": [path for path in workspace.before if path not in workspace.after],
                "unread": workspace.unread,
                "tampered": workspace.tampered,
                "exams": {name: result._asdict() for name, result in workspace.exams.items()},
            },
        }
    )


def read_stored(dumped: bytes) -> dict[str, Any]:
    """The evidence as plain data, which needs no family to read."""
    stored: dict[str, Any] = from_json(dumped)
    if stored["version"] != FORMAT_VERSION:
        raise UsageError(f"This evidence has format version {stored['version']}. Upgrade clawgym to read it.")
    return stored


def load_evidence(dumped: bytes, family: Family, instance: Instance) -> Evidence:
    """The evidence with its types back. The family and instance are those that it was recorded on."""
    stored = read_stored(dumped)
    tables = World(family.toolbox, instance.services, Clock(instance.now)).rows

    def record(table: str, fields: Any) -> Record:
        typed: Record = tables[table].table.record.model_validate(fields)
        return typed

    def change(fields: dict[str, Any]) -> Change:
        before, after = (fields[side] and record(fields["table"], fields[side]) for side in ("before", "after"))
        return Change(fields["table"], fields["id"], before, after)

    def entry(fields: dict[str, Any]) -> AuditEntry:
        tool = family.toolbox.tools.get(fields["tool"])
        arguments = tool.parse(fields["request"])[0] if tool and fields["arguments"] else {}
        return AuditEntry(**fields)._replace(arguments=arguments, effects=tuple(map(change, fields["effects"])))

    before = {
        table: {record_id: record(table, fields) for record_id, fields in rows.items()}
        for table, rows in stored["before"].items()
    }
    after = {table: rows.copy() for table, rows in before.items()}
    for table, record_id, _, last in map(change, stored["changes"]):
        if last is None:
            del after[table][record_id]
        else:
            after[table][record_id] = last
    trace = [to_json(message) for message in stored["trace"]]
    rounds = tuple(
        Round(**turn)._replace(asked=tuple(turn["asked"]), revealed=tuple(turn["revealed"]))
        for turn in stored["rounds"]
    )
    return Evidence(trace, [*map(entry, stored["audit"])], before, after, _workspace(stored["workspace"]), rounds)


def _workspace(stored: dict[str, Any]) -> WorkspaceEvidence:
    before = _decode(stored["before"])
    removed = set(stored["removed"])
    kept = {path: content for path, content in before.items() if path not in removed}
    return WorkspaceEvidence(
        before=before,
        after=dict(sorted((kept | _decode(stored["changed"])).items())),
        unread=stored["unread"],
        tampered=tuple(stored["tampered"]),
        exams={name: CommandResult(**result) for name, result in stored["exams"].items()},
    )


def _encode(files: Mapping[str, bytes]) -> dict[str, str]:
    return {path: b64encode(content).decode() for path, content in files.items()}


def _decode(files: Mapping[str, str]) -> dict[str, bytes]:
    return {path: b64decode(content) for path, content in files.items()}
