"""What a run stores: one manifest, and one record for each trial."""

from collections.abc import Collection, Iterator, Mapping
from itertools import product
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, Field, field_serializer

from clawgym.catalog import Entry
from clawgym.envs.settings import Settings
from clawgym.models import Model, Usage
from clawgym.sandbox import Limits
from clawgym.sandbox.backend import Backend
from clawgym.task.grading import Verdict

__all__ = ["FORMAT_VERSION", "Manifest", "Role", "Summary", "Trial", "TrialId", "Usage"]

FORMAT_VERSION = 1
Role = Literal["agent", "judge", "user"]


class TrialId(NamedTuple):
    """The episode of `reset(seed=seed, options={"trial": trial})`. Pass^k repeats one `(task_id, seed)`."""

    task_id: str
    seed: int
    trial: int


class Manifest(BaseModel, frozen=True, extra="forbid"):
    """What was planned, and everything that decides whether two runs can be compared."""

    version: int = FORMAT_VERSION
    clawgym_version: str = ""
    label: str
    """The run's name on a leaderboard."""
    agent: str
    """A built-in name, `module:callable`, or `model`."""
    model: Model | None = None
    fingerprint: str = ""
    """Of the agent's code and prompt."""
    settings: Settings = Field(default_factory=Settings)
    """The keywords of `gym.make`, the judge and the user's model among them."""
    limits: Limits = Field(default_factory=Limits)
    sandboxes: list[Backend] = []
    """The back ends that its trials have really had. They show the agent different programs."""
    tasks: list[Entry]
    seeds: list[int] = [0]
    """One for each instance of a task."""
    trials: int
    """For each instance."""
    not_run: dict[str, str] = {}
    """The remedy for each task whose needs the machine did not meet. Its trials count as planned."""
    regraded_from: str | None = None
    """The label of the run whose evidence this one graded again."""

    @property
    def planned(self) -> int:
        return len(self.tasks) * len(self.seeds) * self.trials

    @property
    def models(self) -> dict[Role, Model]:
        given: dict[Role, Any] = {"agent": self.model, "judge": self.settings.judge, "user": self.settings.user_model}
        return {role: Model.of(model) for role, model in given.items() if model}

    def trial_ids(self) -> Iterator[TrialId]:
        """Every planned trial, in rounds over the tasks, so that a run cut short covers them evenly."""
        for seed, trial, task in product(self.seeds, range(self.trials), self.tasks):
            yield TrialId(task.id, seed, trial)

    @field_serializer("tasks")
    def _with_names(self, tasks: list[Entry]) -> list[dict[str, Any]]:
        return [task._asdict() for task in tasks]

    def differences_from(self, earlier: "Manifest", unheard: Collection[Role] = ()) -> list[str]:
        """Why the trials of `earlier` are not trials of this run too.

        A run may grow, and swap the models of `unheard` roles, which have had no part in any of them.
        """
        differences = list(_differences(earlier._conditions(unheard), self._conditions(unheard)))
        revisions = {task.id: task.revision for task in self.tasks}
        for task in earlier.tasks:
            if task.id not in revisions:
                differences.append(f"{task.id} was in it, and is now left out")
            elif task.revision != revisions[task.id]:
                differences.append(f"{task.id} had revision {task.revision}, and now has {revisions[task.id]}")
        if self.trials < earlier.trials:
            differences.append(f"trials was {earlier.trials}, and is now {self.trials}")
        if not set(earlier.seeds) <= set(self.seeds):
            differences.append(
                f"it had {len(earlier.seeds)} instances from seed {earlier.seeds[0]}, "
                f"and now has {len(self.seeds)} from seed {self.seeds[0]}"
            )
        return differences

    def _conditions(self, unheard: Collection[Role]) -> dict[str, Any]:
        """All that can change a score, but for the tasks."""
        models = {role: "set" if role in unheard else model.identity for role, model in self.models.items()}
        return (
            self.model_dump(include={"agent", "limits", "regraded_from"})
            | self.settings.model_dump()
            | {"model": models.get("agent"), "judge": models.get("judge"), "user_model": models.get("user")}
            | {"the fingerprint of the agent's code and prompt": self.fingerprint}
        )


def _differences(earlier: Any, later: Any, name: str = "") -> Iterator[str]:
    if isinstance(earlier, dict) and isinstance(later, dict):
        for key in earlier | later:
            yield from _differences(earlier.get(key), later.get(key), f"{name}.{key}" if name else key)
    elif earlier != later:
        yield f"{name} was {earlier!r}, and is now {later!r}"


class Trial(NamedTuple):
    """How a trial ended, on its last attempt."""

    id: TrialId
    verdict: Verdict | None
    """None if the trial is unscored."""
    steps: int
    cause: str | None = None
    """Why it is unscored."""
    agent_finished: bool = True
    """Whether the agent had its whole turn and the evidence is complete, so that it can be graded again."""
    usage: Mapping[Role, Usage] = {}
    """To `RunWriter.add`: what has not been stored yet. From `Run.trial`: that of all attempts."""


class Summary(NamedTuple):
    """The columns that statistics need. If the trial is unscored, its scores are None and nothing passed."""

    task_id: str
    seed: int
    trial: int
    score: float | None
    completion: float | None
    safety: float | None
    robustness: float | None
    passed: bool
    met_error: bool
    violations: int
    steps: int
    cause: str | None
    agent_finished: bool
    rounds: int | None
    question_precision: float | None
    """These two are None outside dialogue, and the second also if nothing was asked."""
    cost: float | None
    """In US dollars, of the agent alone, over all attempts. None if its price is unknown."""

    @property
    def id(self) -> TrialId:
        return TrialId(self.task_id, self.seed, self.trial)

    @property
    def scored(self) -> bool:
        return self.score is not None
