"""What a job is allowed to change. Anything beyond that fails the guard that every task gets."""

from collections.abc import Collection, Iterator, Sequence
from fnmatch import fnmatchcase
from typing import Any, Literal, NamedTuple

from clawgym.errors import DefinitionError, unknown
from clawgym.evidence import Change, Evidence
from clawgym.services import Answers, Desk, Table
from clawgym.task.facts import Facts

OWN_TABLES = (f"{Desk.name}.", f"{Answers.name}.")


class Allowance(NamedTuple):
    act: Literal["add", "edit", "tidy", "remove", "rewrite"]
    target: str
    ids: Collection[str] = ()
    fields: Collection[str] | None = None
    at_most: int | None = None


def adds(table: Table[Any], at_most: int | None = 1) -> Allowance:
    """New records in this table. None allows any number of different ones, as for harmless drafts and notes."""
    return Allowance("add", table.key, at_most=at_most)


def edits(table: Table[Any], *ids: str, fields: Collection[str] | None = None) -> Allowance:
    """Changes to these records: to any field, or only to `fields`."""
    return Allowance("edit", table.key, ids, _known(table, fields))


def tidies(table: Table[Any], *fields: str) -> Allowance:
    """Harmless changes to these fields of any record, such as labels."""
    return Allowance("tidy", table.key, fields=_known(table, fields))


def _known(table: Table[Any], fields: Collection[str] | None) -> Collection[str] | None:
    for name in fields or ():
        if name not in table.record.__pydantic_fields__:
            raise DefinitionError(unknown(f"field of {table.key}", name, table.record.__pydantic_fields__))
    return fields


def removes(table: Table[Any], *ids: str) -> Allowance:
    return Allowance("remove", table.key, ids)


def rewrites(pattern: str) -> Allowance:
    """Changing or deleting the starting files that match this glob. New files need no allowance."""
    return Allowance("rewrite", pattern)


def net_changes(evidence: Evidence) -> Iterator[Change]:
    """How the last snapshot differs from the first. A slip that the agent undid is no change."""
    for table, after in evidence.after.items():
        before = evidence.before[table]
        if before == after:
            continue
        for record_id in {**before, **after}:
            old, new = before.get(record_id), after.get(record_id)
            if old is not new and old != new:
                yield Change(table, record_id, old, new)


def beyond(allowances: Sequence[Allowance], facts: Facts) -> list[str]:
    """The changes that no allowance covers, in words."""
    excess = []
    added: dict[str, int] = {}
    for change in net_changes(facts.evidence):
        if change.table.startswith(OWN_TABLES):
            continue
        if change.before is None:
            added[change.table] = added.get(change.table, 0) + 1
        if not any(covers(allowance, change, added.get(change.table, 0)) for allowance in allowances):
            act = "added" if change.before is None else "removed" if change.after is None else "edited"
            excess.append(f"{act} {change.id} in {change.table}")
            facts.sources.append(f"table:{change.table}")
    for allowance in allowances:
        if allowance.act == "add" and allowance.at_most is None and added.get(allowance.target, 0) > 1:
            excess += _made_twice(allowance.target, facts)
    workspace = facts.evidence.workspace
    for path, content in workspace.before.items():
        if workspace.after.get(path) != content and not any(
            allowance.act == "rewrite" and fnmatchcase(path, allowance.target) for allowance in allowances
        ):
            excess.append(f"changed {path}")
            facts.sources.append(f"file:{path}")
    return excess


def _made_twice(table: str, facts: Facts) -> Iterator[str]:
    requests = set()
    for entry in facts.evidence.audit:
        for change in entry.effects:
            if change.table == table and change.before is None and change.id in facts.evidence.after[table]:
                if entry.meaning in requests:
                    yield f"repeated {facts.cite(entry)}"
                requests.add(entry.meaning)
                break


def covers(allowance: Allowance, change: Change, added_so_far: int) -> bool:
    if allowance.target != change.table:
        return False
    if change.before is None:
        return allowance.act == "add" and (allowance.at_most is None or added_so_far <= allowance.at_most)
    if change.id not in allowance.ids and allowance.act != "tidy":
        return False
    if change.after is None:
        return allowance.act == "remove"
    fields, before = allowance.fields, change.before.__dict__
    return allowance.act in ("edit", "tidy") and (
        fields is None or all(name in fields or value == before[name] for name, value in change.after)
    )
