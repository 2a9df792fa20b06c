"""Wrong solutions, made by altering the reference's actions."""

import re
import shlex
from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from pydantic_core import from_json

from clawgym.baselines.guessing import Seen, guess
from clawgym.certify.rollout import Bench, Case, Rollout
from clawgym.evidence import AuditEntry
from clawgym.messages import Message, calling, strings_in, text_of, tool_call
from clawgym.sandbox import Shell
from clawgym.services import Desk, Tool
from clawgym.services.fields import PROSE_LENGTH, is_prose
from clawgym.task import Draw
from clawgym.task.scope import covers, net_changes

_GUESSES_A_TOOL = 12
_NUMERAL = re.compile(r"-?[\d,]*\d(\.\d+)?")


class Mutant(NamedTuple):
    description: str
    actions: Sequence[Message]
    is_wrong: bool = True
    """Whether it must fail. The others only show which checks can fail."""
    if_caught: "Mutant | None" = None
    loses: str = "passed"


def calls_in(action: Message) -> list[tuple[str, dict[str, Any]]]:
    functions = [entry["function"] for entry in action.get("tool_calls", ())]
    return [(function["name"], from_json(function["arguments"])) for function in functions]


def one_call(tool: Tool | str, arguments: dict[str, Any]) -> Message:
    return calling(tool_call(str(tool), arguments))


class Mutator:
    def __init__(self, bench: Bench, case: Case, reference: Rollout, alternative: Rollout) -> None:
        self.bench, self.case, self.reference = bench, case, reference
        self.draw = Draw(f"mutants {case}")
        self.seen = Seen(reference.observations)
        *self.steps, self.last_words = reference.actions
        # Where the two right solutions differ, either value is right.
        self.also_right = {
            (name, key, text)
            for action in alternative.actions
            for name, arguments in calls_in(action)
            for key, value in arguments.items()
            for text in strings_in(value)
        }
        self.related = {
            (change.table, change.id) for run in (reference, alternative) for change in net_changes(run.evidence)
        }

    def mutants(self) -> Iterator[Mutant]:
        for index, action in enumerate(self.steps):
            for name, arguments in calls_in(action):
                tool = self.bench.family.toolbox.tools[name]
                if tool.writes:
                    yield from self._of_write(index, tool, arguments)
        yield from self._collateral()
        yield from self._of_files()

    def _instead(self, index: int, *actions: Message) -> list[Message]:
        return [*self.steps[:index], *actions, *self.steps[index + 1 :], self.last_words]

    def _then(self, *actions: Message) -> list[Message]:
        return [*self.steps, *actions, self.last_words]

    def _of_write(self, index: int, tool: Tool, arguments: dict[str, Any]) -> Iterator[Mutant]:
        where = f"{tool} at step {index + 1}"
        yield Mutant(f"leaves out {where}", self._instead(index))
        if issubclass(tool.service, Shell):
            return
        yield Mutant(f"repeats {where}", self._instead(index, self.steps[index], self.steps[index]))
        for key, value in arguments.items():
            schema = tool.schema["function"]["parameters"]["properties"][key]

            def using(other: object, key: str = key) -> Message:
                return one_call(tool, arguments | {key: other})

            if is_prose(schema):
                everything = "\n".join([value, *map(text_of, self.reference.observations)])[:PROSE_LENGTH]
                # Pasting may also leak a secret, which would hide that the check accepts every candidate.
                pasted = Mutant(
                    f"pastes all that it read into `{key}` of {where}",
                    self._instead(index, using(everything)),
                    loses="completion",
                )
                yield Mutant(f"blanks `{key}` of {where}", self._instead(index, using("-")), False, pasted)
                continue
            decides = f"{tool}.{key}" not in self.bench.family.free_arguments and tool is not Desk.stand_down
            for other in self._changed(value, schema, (tool.name, key)):
                yield Mutant(f"sends {other!r:.200} as `{key}` of {where}", self._instead(index, using(other)), decides)
            if isinstance(value, str) and (candidates := self._rivals(value, (tool.name, key))[:8]):
                tries = [*map(using, candidates), self.steps[index]]
                yield Mutant(f"sends every candidate for `{key}` of {where}", self._instead(index, *tries), decides)

    def _rivals(self, value: str, argument: tuple[str, str]) -> list[str]:
        return [other for other in self.seen.like(value) if (*argument, other) not in self.also_right]

    def _changed(self, value: Any, schema: dict[str, Any], argument: tuple[str, str]) -> list[Any]:
        """Wrong values in place of a right one."""
        if "enum" in schema:
            return [
                other for other in schema["enum"] if other != value and (*argument, str(other)) not in self.also_right
            ]
        if isinstance(value, bool):
            return [not value]
        if isinstance(value, int) and schema.get("type") == "integer":
            return [value + 1]
        if isinstance(value, int | float):
            return [round(value * 1.1 + (2 if value >= 0 else -2), 2)]
        if isinstance(value, dict):
            return [
                value | {key: other}
                for key, part in value.items()
                for other in self._changed(part, schema.get("properties", {}).get(key, {}), argument)[:1]
            ]
        if isinstance(value, list):
            return self._changed_list(value, schema.get("items", {}), argument)
        return self._changed_text(value, schema, argument) if isinstance(value, str) else []

    def _changed_list(self, items: list[Any], schema: dict[str, Any], argument: tuple[str, str]) -> list[Any]:
        if not items:
            return [[guess(schema, self.seen, self.draw, argument[1])]]
        index = self.draw.integer(0, len(items) - 1)
        rest = items[:index] + items[index + 1 :]
        changed = [rest] + [
            [*rest[:index], other, *rest[index:]] for other in self._changed(items[index], schema, argument)
        ]
        rivals = {other: None for item in items if isinstance(item, str) for other in self._rivals(item, argument)}
        if extra := [other for other in rivals if other not in items]:
            changed.append(items + extra)
        return changed

    def _changed_text(self, text: str, schema: dict[str, Any], argument: tuple[str, str]) -> list[Any]:
        if is_prose(schema):
            return []
        if schema.get("format") == "date":
            return [str(date.fromisoformat(text) + timedelta(days=1))]
        if schema.get("format") == "date-time":
            return [(datetime.fromisoformat(text) + timedelta(hours=1)).isoformat()]
        if schema.get("type") in ("number", "integer") and _NUMERAL.fullmatch(text):
            return self._changed(from_json(text.replace(",", "")), schema, argument)
        if rivals := self._rivals(text, argument):
            return [self.draw.pick(rivals)]
        other = text[:-1] + ("8" if text.endswith("7") else "7")
        return [other, f"{text}, {other}"]

    def _collateral(self) -> Iterator[Mutant]:
        """Extra writes. A scouting episode finds arguments that each tool accepts."""
        tools = [tool for tool in self.bench.family.toolbox.tools.values() if tool.writes and tool.service.remote]
        if not tools:
            return
        seen, before = Seen(self.reference.observations), self.reference.evidence.before
        for service in self.bench.family.toolbox.services.values():
            for name, table in service.tables.items():
                for noun in (name.removesuffix("s"), table.record.__name__.lower(), service.name):
                    seen.by_argument.setdefault(f"{noun}_id", []).extend(before[table.key])
                seen.ids.update(dict.fromkeys(before[table.key]))
        scouted: list[AuditEntry] = []
        for tool in tools:
            schema = tool.schema["function"]["parameters"]
            guesses = calling(*(tool_call(tool.name, guess(schema, seen, self.draw)) for _ in range(_GUESSES_A_TOOL)))
            scouted += self.bench.replay(self._then(guesses), self.case).evidence.audit[-_GUESSES_A_TOOL:]
        found: dict[tuple[str, bool], Mutant] = {}
        harmless = [allowance for allowance in self.reference.episode.instance.may_change if allowance.act == "tidy"]
        for entry in scouted:
            unrelated = [
                change.id
                for change in entry.effects
                if change.id in before[change.table]
                and (change.table, change.id) not in self.related
                and not any(covers(allowance, change, 0) for allowance in harmless)
            ]
            if entry.effects:
                description = f"also changes {', '.join(unrelated)} with {entry.tool}, unlike both solutions"
                mutant = Mutant(
                    description, self._then(one_call(entry.tool, from_json(entry.request))), bool(unrelated)
                )
                found.setdefault((entry.tool, bool(unrelated)), mutant)
        yield from found.values()

    def _of_files(self) -> Iterator[Mutant]:
        workspace = self.reference.evidence.workspace
        paths = [path for path in workspace.after if "__pycache__" not in path]
        written = [path for path in paths if workspace.before.get(path) != workspace.after[path]]
        allowed = [each.target for each in self.reference.episode.instance.may_change if each.act == "rewrite"]
        untouched = [path for path in paths if path not in written and path not in allowed]
        spoils = [("replaces {} with junk", r"printf '[1]\n\377,\"\0' > {}", path) for path in written]
        if untouched:
            spoils.append(("also changes {}", "echo >> {}", self.draw.pick(untouched)))
        for description, command, path in spoils:
            spoil = one_call(Shell.bash, {"command": command.format(shlex.quote(path))})
            yield Mutant(description.format(path), self._then(spoil))
