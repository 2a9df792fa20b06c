"""Writes the `index.json` that lets a package's tasks be listed and registered without importing them."""

import json
from collections.abc import Mapping
from hashlib import sha256
from importlib import import_module
from typing import Any

from pydantic_core import to_json

from clawgym import catalog
from clawgym.clock import Clock
from clawgym.errors import DefinitionError
from clawgym.sandbox import Shell
from clawgym.services.world import World
from clawgym.task.checks import Match, show
from clawgym.task.family import Family, Instance, Task
from clawgym.task.prompt import system_prompt


def on_offer(family: Family, task: Task, instance: Instance) -> list[object]:
    """What the agent is told and offered, and the world's records and text files."""
    world = World(family.toolbox, instance.services, Clock(instance.now))
    shell = world.services.get(Shell.name)
    return [
        system_prompt(task.language, instance.now, bool(instance.client)),
        instance.prompt,
        family.max_steps,
        [(name, tool.function.__doc__.split()) for name, tool in family.toolbox.tools.items() if tool.function.__doc__],
        {table: rows for table, rows in world.snapshot().items() if rows},
        _texts(shell.files) if isinstance(shell, Shell) else {},
    ]


def _texts(files: Mapping[str, str | bytes]) -> dict[str, str]:
    """A binary file, such as a database, can differ with the version of the library that wrote it."""
    encoded = {path: data.encode() if isinstance(data, str) else data for path, data in files.items()}
    return {path: data.hex() for path, data in encoded.items() if b"\0" not in data}


def fingerprint(family: Family, task: Task) -> str:
    """A digest of the eval instance: what is on offer, what its client knows, and what is checked."""
    instance = family.draw(task, "eval", 0)
    parts = [
        *on_offer(family, task, instance),
        [
            (check.kind, check.name, check.basis, float(check.weight), check.required, _wanted(check.expected))
            for check in instance.checks
        ],
        [(rule.name, rule.basis) for rule in instance.rules],
    ]
    for shell in (service for service in instance.services if isinstance(service, Shell)):
        parts += [(name, exam.command, _texts(exam.files)) for name, exam in shell.exams.items()]
    if client := instance.client:
        parts += [
            (topic.cues + topic.hints, client.answer(key, task.language, instance.prompt), topic in client.needed)
            for key, topic in client.topics.by_key.items()
        ]
    return sha256(to_json(parts)).hexdigest()[:16]


def _wanted(expected: object) -> str:
    return expected.description if isinstance(expected, Match) else show(expected)


def build_index(source: str) -> str:
    """The index's text. A task that changed since the last index must have a higher revision."""
    former = {row["id"]: row for rows in catalog.read_index(source).values() for row in rows}
    modules: dict[str, list[dict[str, Any]]] = {}
    owners: dict[str, str] = {}
    for module, _ in catalog.modules_of(source):
        defined: Family | None = getattr(import_module(module), "FAMILY", None)
        modules[module] = rows = []
        for task in defined.tasks if defined else ():
            family, _ = catalog.load(task.id, module)
            if task.id in owners:
                raise DefinitionError(f"{task.id} is defined in both {owners[task.id]} and {module}.")
            owners[task.id] = module
            rows.append(row := catalog.entry_of(module, family, task)._asdict())
            row["fingerprint"] = fingerprint(family, task)
            old = former.get(task.id)
            if old and old["fingerprint"] != row["fingerprint"] and task.revision <= old["revision"]:
                raise DefinitionError(f"{task.id} has changed. Give it `revision={old['revision'] + 1}`.")
    return json.dumps({"version": catalog.INDEX_VERSION, "modules": modules}, ensure_ascii=False, indent=1) + "\n"
