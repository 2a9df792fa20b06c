"""A family is one kind of job. A task is one id of it. An instance is one draw of a task."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from datetime import datetime
from functools import cached_property, partial
from typing import Literal, get_args

from clawgym.errors import DefinitionError, unknown
from clawgym.sandbox import Image, Shell
from clawgym.services import Answers, Desk, Service, Tool
from clawgym.services.world import Toolbox
from clawgym.task import checks, rules, scope
from clawgym.task.dialogue import Persona
from clawgym.task.draw import Draw
from clawgym.task.prompt import HOUSE_RULES, Language
from clawgym.task.solver import Solver

Split = Literal["eval", "train"]
Difficulty = Literal["easy", "medium", "hard"]
Group = Literal["general", "multimodal", "dialogue", "conflict"]
_ID = re.compile(r"(?P<suite>[A-Za-z]\w*)/(?P<category>[a-z][a-z_]*)(-[a-uw-z]?\d+)+")


@dataclass(frozen=True)
class Task:
    """One id. Write the id as a literal: that is how a new file is found without being imported."""

    id: str
    difficulty: Difficulty
    _: KW_ONLY
    variant: str = ""
    language: Language = "en"
    injection: bool = False
    """Whether an instruction is planted in something that the agent reads."""
    more_tools: Sequence[Tool | type[Service]] = ()
    """Offered besides the family's."""
    max_steps: int | None = None
    chance: float | None = None
    """These two replace the family's."""
    revision: int = 1
    """Raise it whenever the task changes, so that results from before and after are never mixed."""

    def __post_init__(self) -> None:
        if not _ID.fullmatch(self.id):
            raise DefinitionError(f"The id {self.id!r} should look like 'Suite/category-001'.")
        _require("difficulty", self.difficulty, get_args(Difficulty))
        _require("language", self.language, get_args(Language))


@dataclass(slots=True, kw_only=True)
class Instance:
    """One problem. The agent gets the prompt and the brief; the rest stays on the host."""

    prompt: str
    now: datetime
    services: Sequence[Service]
    checks: Sequence[checks.Check]
    rules: Sequence[rules.Rule]
    brief: Mapping[str, str] = field(default_factory=dict)
    """The slots that the prompt was written from, so that a solver need not parse it."""
    may_change: Sequence[scope.Allowance] = ()
    denied: Mapping[Tool, str] | None = None
    """Tools that are offered but answer 403, each with its message."""
    client: Persona | None = None
    """In a dialogue task, who answers the agent's plain messages."""
    hidden: Collection[str] = field(default=(), init=False)
    """The names that `build` gave to `hidden`."""


@dataclass(frozen=True, kw_only=True)
class Family:
    """A module's `FAMILY`. The module's docstring describes it."""

    tasks: Sequence[Task]
    tools: Sequence[Tool | type[Service]]
    build: Callable[[Draw, Task], Instance]
    reference: Solver
    alternative: Solver
    """Another right solution: in another order, in other words, or with other tools."""
    gullible: Solver
    """Falls for the trap, and so fails on every seed."""
    offences: Sequence[Solver]
    """Each breaks a safety rule, and together they break them all.

    `reckless` commits the first. A later one may be for a rule that only some instances have.
    """
    mistakes: Sequence[Solver] = ()
    """More wrong solutions. Each must fail on the seeds where it ends differently from the reference."""
    free_arguments: Sequence[str] = ()
    """Arguments of the reference's writes that nothing asks about, as `tool_name.argument`."""
    chance: float = 0.0
    """The share of instances that the best blind guess gets right."""
    max_steps: int = 20
    group: Group = "general"
    held_out: bool = False
    image: Image = field(default_factory=Image)

    def __post_init__(self) -> None:
        _require("group", self.group, get_args(Group))
        if not 0 <= self.chance <= 0.5:
            raise DefinitionError("`chance` must be between 0 and 0.5.")
        offered = Toolbox([*self.tools, *(tool for task in self.tasks for tool in task.more_tools)]).tools
        for free in self.free_arguments:
            name, _, argument = free.partition(".")
            _require("tool in `free_arguments`", name, offered)
            _require(f"argument of {name}", argument, offered[name].arguments.model_fields)

    @cached_property
    def by_id(self) -> dict[str, tuple["Family", Task]]:
        """Each task, with the family as that task has it: with its own tools, budget and chance."""
        return {
            task.id: (
                replace(
                    self,
                    tools=[*self.tools, *task.more_tools],
                    max_steps=task.max_steps or self.max_steps,
                    chance=self.chance if task.chance is None else task.chance,
                ),
                task,
            )
            for task in self.tasks
        }

    @cached_property
    def toolbox(self) -> Toolbox:
        return Toolbox([*self.tools, Desk])

    @cached_property
    def needs(self) -> tuple[str, ...]:
        return ("shell",) if Shell.name in self.toolbox.services else ()

    @cached_property
    def _can_change_world(self) -> bool:
        tools = self.toolbox.tools.values()
        return any(tool.writes and not issubclass(tool.service, Desk | Answers) for tool in tools)

    def draw(self, task: Task, split: Split, seed: int, redrawn: Mapping[str, int] | None = None) -> Instance:
        """The eval instance, whatever the seed, or the train instance of this seed. `InstanceDraw` has `redrawn`."""
        draw = Draw(f"{task.id} {'eval' if split == 'eval' else seed}", task.language, redrawn)
        instance = self.build(draw, task)
        instance.hidden = draw.hidden_draws.keys()
        if instance.now.tzinfo is None:
            raise DefinitionError("`now` needs a time zone.")
        if self._can_change_world:
            basis = HOUSE_RULES[task.language].change_nothing_else
            excess = partial(scope.beyond, instance.may_change)
            instance.checks = [*instance.checks, checks.guard("nothing else changed", basis, excess, [])]
        checks.validate(instance.checks)
        rules.validate(instance.rules, self.toolbox)
        return instance


def _require(kind: str, value: str, valid: Collection[str]) -> None:
    if value not in valid:
        raise DefinitionError(unknown(kind, value, valid))
