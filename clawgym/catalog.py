"""Which tasks exist, found without importing any of them.

A source is a package of families: `clawgym.tasks`, and each that an installed package names under the entry
point group `clawgym.tasks`. Its generated `index.json` describes its tasks. For ids that the index does not
know yet, each module is searched for `Task("Suite/category-001", ...)`, and imported only when more than ids is needed.
"""

import ast
import json
import re
import warnings
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from clawgym.errors import DefinitionError, UsageError, unknown

if TYPE_CHECKING:
    from clawgym.task import Family, Task

BUILT_IN = "clawgym.tasks"
INDEX_FILE = "index.json"
INDEX_VERSION = 1
_LIKE_AN_ID = re.compile(r"""Task\(\s*(?:id\s*=\s*)?["']([^"']+)""")


class Entry(NamedTuple):
    """What `clawgym list` says about a task."""

    id: str
    suite: str
    group: str
    category: str
    family: str
    difficulty: str
    language: str
    needs: list[str]
    injection: bool
    held_out: bool
    revision: int
    summary: str


class _Location(NamedTuple):
    module: str
    indexed: dict[str, Any] | None


@cache
def _locations() -> dict[str, _Location]:
    found = dict(_scan(BUILT_IN))
    for source in sorted({point.module for point in entry_points(group=BUILT_IN)}):
        try:
            _merge(found, _scan(source))
        except (UsageError, ImportError, SyntaxError) as error:
            warnings.warn(f"The tasks in {source} were not loaded: {error}", stacklevel=2)
    return found


def _merge(found: dict[str, _Location], more: Iterable[tuple[str, _Location]]) -> None:
    added: dict[str, _Location] = {}
    for task_id, location in more:
        if (first := found.get(task_id) or added.get(task_id)) and first.module != location.module:
            raise DefinitionError(f"{task_id} is defined in both {first.module} and {location.module}.")
        added[task_id] = location
    found.update(added)


def folder_of(source: str) -> Path:
    top, *below = source.split(".")
    spec = find_spec(top)  # of a dotted name, this would import the parents
    if not spec or not spec.submodule_search_locations:
        raise UsageError(f"{source} is not an installed package.")
    if source == BUILT_IN:  # mapped to a folder of its own by an editable install
        spec, below = find_spec(source) or spec, []
    folder = Path(next(iter(spec.submodule_search_locations or ())), *below)
    if not folder.is_dir():
        raise UsageError(f"{source} is not a package.")
    return folder


def modules_of(source: str) -> Iterator[tuple[str, Path]]:
    folder = folder_of(source)
    for path in sorted(folder.rglob("[!_.]*.py")):
        parts = path.relative_to(folder).with_suffix("").parts
        if not any(part.startswith(".") for part in parts):  # such as a notebook's checkpoints
            yield ".".join([source, *parts]), path


def read_index(source: str) -> dict[str, list[dict[str, Any]]]:
    path = folder_of(source) / INDEX_FILE
    try:
        index: Any = json.loads(path.read_bytes()) if path.exists() else {"version": None}
        return dict(index["modules"]) if index["version"] == INDEX_VERSION else {}
    except (ValueError, KeyError, TypeError):
        raise UsageError(f"{path} is damaged. Delete it, and run `clawgym index {source}`.") from None


def _scan(source: str) -> Iterator[tuple[str, _Location]]:
    index = read_index(source)
    for module, path in modules_of(source):
        rows = {row["id"]: row for row in index.get(module, ())}
        yield from ((task_id, _Location(module, row)) for task_id, row in rows.items())
        if not rows.keys() >= set(_LIKE_AN_ID.findall(path.read_text(encoding="utf-8", errors="replace"))):
            yield from ((task_id, _Location(module, None)) for task_id in _literal_ids(path) if task_id not in rows)


def _literal_ids(path: Path) -> Iterator[str]:
    try:
        tree = ast.parse(path.read_bytes(), path)
    except SyntaxError as error:  # one file being written must not hide the others
        warnings.warn(f"The tasks in {path} were not loaded: line {error.lineno}: {error.msg}", stacklevel=2)
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] == "Task":
            for first in [
                *node.args[:1],
                *(keyword.value for keyword in node.keywords if keyword.arg == "id"),
            ]:
                if isinstance(first, ast.Constant) and isinstance(first.value, str) and "/" in first.value:
                    yield first.value


def add_source(source: str) -> None:
    _merge(_locations(), _scan(source))


def modules_by_id() -> dict[str, str]:
    return {task_id: location.module for task_id, location in _locations().items()}


def select(*patterns: str) -> list[str]:
    """The ids that match any of these globs, sorted. A pattern that matches none is an error."""
    ids = _locations()
    chosen: set[str] = set()
    for pattern in patterns or ("*",):
        matching = [task_id for task_id in ids if fnmatchcase(task_id, pattern)]
        if not matching:
            raise UsageError(unknown("task", pattern, ids))
        chosen.update(matching)
    return sorted(chosen)


def _locate(task_id: str) -> _Location:
    if task_id not in _locations():
        raise UsageError(unknown("task", task_id, _locations()))
    return _locations()[task_id]


def load(task_id: str, module: str | None = None) -> "tuple[Family, Task]":
    """Import the task's family."""
    module = module or _locate(task_id).module
    family: Family | None = getattr(import_module(module), "FAMILY", None)
    if family is None or task_id not in family.by_id:
        raise DefinitionError(f"{module} has no `FAMILY` with the task {task_id}.")
    return family.by_id[task_id]


def describe(task_id: str) -> Entry:
    module, indexed = _locate(task_id)
    if indexed:
        return Entry(*(indexed[name] for name in Entry._fields))
    return entry_of(module, *load(task_id))


def entry_of(module: str, family: "Family", task: "Task") -> Entry:
    suite, _, name = task.id.partition("/")
    return Entry(
        id=task.id,
        suite=suite,
        group=family.group,
        category=name.partition("-")[0],
        family=module.rpartition(".")[2],
        difficulty=task.difficulty,
        language=task.language,
        needs=list(family.needs),
        injection=task.injection,
        held_out=family.held_out,
        revision=task.revision,
        summary=(import_module(module).__doc__ or "").strip().partition("\n")[0].strip(),
    )
