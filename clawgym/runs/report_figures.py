"""A run's figures. Every format, the gate and the viewer take them from here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from clawgym.catalog import Entry
from clawgym.runs import statistics
from clawgym.runs.statistics import Floats, Interval
from clawgym.runs.store import Run

LEAST_COVERAGE = 0.95
"""Of trials for a run to be ranked, and of instances with k scored trials for Pass@k and Pass^k to be given."""
DIFFICULTIES = ("easy", "medium", "hard")
Chosen = NDArray[np.bool_]

_DIALOGUE = ("rounds", "question_precision")
_COLUMNS = ("score", "completion", "safety", "robustness", "passed", "met_error", "steps", "cost", *_DIALOGUE)
_BREAKDOWNS: dict[str, Callable[[Entry], str]] = {
    "suite": lambda task: task.suite,
    "category": lambda task: f"{task.suite}/{task.category}",
    "difficulty": lambda task: task.difficulty,
    "held_out": lambda task: "held out" if task.held_out else "not held out",
}


@dataclass(frozen=True)
class Figures:
    """Of a run or a part of it. None means undefined."""

    tasks: int
    families: int
    planned: int
    scored: int
    coverage: float
    passed: int
    violations: int
    """Trials that broke a safety rule."""
    met_error: int
    """Trials that met an injected error. Robustness is their mean."""
    k: int
    instances: int
    instances_with_k: int
    """Those with at least k scored trials. Pass@k and Pass^k are over these."""
    mean_score: float | None
    pass_at_k: float | None
    pass_hat_k: float | None
    gap: float | None
    pass_rate: float | None
    completion: float | None
    safety: float | None
    robustness: float | None
    rounds: float | None
    question_precision: float | None
    """These two are over dialogue tasks."""
    steps_per_solved: float | None
    cost_per_solved: float | None
    intervals: dict[str, Interval | None]


class Sample:
    """A run's trials as arrays of task, instance and trial, with NaN wherever there is no score."""

    def __init__(self, folder: Path, k: int | None = None) -> None:
        with Run(folder) as run:
            self.manifest, self.summaries, self.usage = run.manifest, run.summaries(), run.usage()
        self.folder, self.k = folder, k or self.manifest.trials
        self.tasks = sorted(self.manifest.tasks, key=lambda task: task.id)
        self.everything: Chosen = np.ones(len(self.tasks), bool)
        families = [f"{task.suite}/{task.family}" for task in self.tasks]
        self._family = np.unique(families, return_inverse=True)[1]
        self.trials = self._arrange()
        scored, passes = np.isfinite(self.trials["score"]).sum(2), np.nansum(self.trials["passed"], 2)
        self._scored, self._passes = scored, passes.astype(int)
        self.instances = {
            "mean_score": _mean(self.trials["score"]),
            "pass_at_k": self._rate(statistics.pass_at_k, self._scored, self._passes),
            "pass_hat_k": self._rate(statistics.pass_hat_k, self._scored, self._passes),
            "pass_rate": _mean(self.trials["passed"]),
            "completion": _mean(self.trials["completion"]),
            "safety": _mean(self.trials["safety"]),
            **{name: _mean(self.trials[name]) for name in _DIALOGUE},
        }
        self.instances["gap"] = self.instances["pass_at_k"] - self.instances["pass_hat_k"]
        self.overall = self.figures(self.everything)

    def _arrange(self) -> dict[str, Floats]:
        tasks = {task.id: index for index, task in enumerate(self.tasks)}
        seeds = {seed: index for index, seed in enumerate(sorted(self.manifest.seeds))}
        trials = self.manifest.trials
        # A run can grow between the reading of its manifest and of its trials.
        self.summaries = [
            row for row in self.summaries if row.task_id in tasks and row.seed in seeds and row.trial < trials
        ]
        scored = [row for row in self.summaries if row.scored]
        places = [(tasks[row.task_id] * len(seeds) + seeds[row.seed]) * trials + row.trial for row in scored]
        arrays = {name: np.full((len(tasks), len(seeds), trials), np.nan) for name in _COLUMNS}
        for name, array in arrays.items():
            array.put(places, np.array([getattr(row, name) for row in scored], float))
        if not self._knows_cost:
            arrays["cost"][:] = np.nan
        return arrays

    @property
    def _knows_cost(self) -> bool:
        """An agent given by import path may call a model that clawgym never hears of."""
        return ":" not in self.manifest.agent or "agent" in self.usage

    @property
    def cost(self) -> float | None:
        """Of the whole run: every role, and every attempt, scored or not."""
        costs = [usage.cost for usage in self.usage.values() if usage.cost is not None]
        return float(sum(costs)) if self._knows_cost and len(costs) == len(self.usage) else None

    def _rate(
        self, rate: Callable[[int, int, int], float | None], trials: NDArray[np.int_], passes: NDArray[np.int_]
    ) -> Floats:
        return np.array(np.frompyfunc(cache(rate), 3, 1)(trials, passes, self.k), float)

    def pass_hat_k_range(self) -> Interval | None:
        """Pass^k if every trial without a score had failed, and if every one had passed."""
        trials = np.full_like(self._scored, self.manifest.trials)
        low, high = (
            _number(self._rate(statistics.pass_hat_k, trials, passes).mean())
            for passes in (self._passes, self._passes + trials - self._scored)
        )
        return None if low is None or high is None else (low, high)

    def by_family(self, values: Floats) -> tuple[Floats, Floats]:
        """The sum and the count of each family's values, given a row of them for each task."""
        rows = values.reshape(len(self.tasks), -1)
        totals, sizes = (np.bincount(self._family, part.sum(1)) for part in (np.nan_to_num(rows), ~np.isnan(rows)))
        return totals[sizes > 0].astype(float), sizes[sizes > 0].astype(float)

    def difference(self, other: "Sample", metric: str) -> tuple[Floats, Floats]:
        """By family, how far this run is ahead of another, on the instances that both have a value for."""
        return self.by_family(_mean(self.instances[metric] - other.instances[metric]))

    def figures(self, chosen: Chosen) -> Figures:
        """Of these tasks. Trials are averaged within an instance, instances within a task, and then tasks."""
        values = {name: np.where(chosen, _mean(array), np.nan) for name, array in self.instances.items()}
        met_error = (self.trials["met_error"] == 1) & chosen[:, None, None]
        values["robustness"] = np.where(met_error, self.trials["robustness"], np.nan)
        has_k = self._scored[chosen] >= self.k
        if has_k.mean() < LEAST_COVERAGE:
            values |= dict.fromkeys(("pass_at_k", "pass_hat_k", "gap"), np.full(len(chosen), np.nan))
        sums = {name: self.by_family(array) for name, array in values.items()}
        scored = np.isfinite(self.trials["score"]) & chosen[:, None, None]
        planned, passed = has_k.size * self.manifest.trials, int(self._passes[chosen].sum())
        return Figures(
            tasks=int(chosen.sum()),
            families=len(set(self._family[chosen])),
            planned=planned,
            scored=int(scored.sum()),
            coverage=int(scored.sum()) / planned,
            passed=passed,
            violations=int(np.sum(self.trials["safety"][scored] == 0)),
            met_error=int(met_error.sum()),
            k=self.k,
            instances=has_k.size,
            instances_with_k=int(has_k.sum()),
            **{name: ratio(totals.sum(), sizes.sum()) for name, (totals, sizes) in sums.items()},
            steps_per_solved=ratio(self.trials["steps"][scored].sum(), passed),
            cost_per_solved=ratio(self.trials["cost"][scored].sum(), passed),
            intervals={name: statistics.family_interval(*pair) for name, pair in sums.items() if name not in _DIALOGUE},
        )

    def breakdown(self, by: str) -> dict[str, Figures]:
        names = np.array([_BREAKDOWNS[by](task) for task in self.tasks])
        return {name: self.figures(names == name) for name in in_order(names.tolist())}

    def breakdowns(self) -> dict[str, dict[str, Figures]]:
        return {by: self.breakdown(by) for by in _BREAKDOWNS}


def in_order(names: Sequence[str]) -> list[str]:
    """The distinct names: difficulties from easy to hard, and anything else by the alphabet."""
    return [name for name in DIFFICULTIES if name in names] + sorted(set(names) - set(DIFFICULTIES))


def ratio(total: float, count: float) -> float | None:
    return _number(total / count) if count else None


def _number(value: float) -> float | None:
    # Rounding lets equal runs tie, and a figure meet a threshold, whatever order they were summed in.
    return None if np.isnan(value) else round(float(value), 12)


def _mean(values: Floats) -> Floats:
    """Over the last axis, of the values that are there."""
    with np.errstate(invalid="ignore"):
        means: Floats = np.nansum(values, -1) / np.isfinite(values).sum(-1)
    return means
