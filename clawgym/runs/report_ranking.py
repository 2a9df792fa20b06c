"""Which runs can be compared, how they rank, and whether their differences are more than chance."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from itertools import combinations
from pathlib import Path

from clawgym.models import Model
from clawgym.runs import statistics
from clawgym.runs.records import Manifest
from clawgym.runs.report_figures import LEAST_COVERAGE, Figures, Sample, ratio
from clawgym.runs.store import find_runs

COMPARED = ("pass_hat_k", "mean_score")
NO_SANDBOX_YET = "not used"
_NEEDS_OF_SIGHT = {"vision", "video", "browser"}


@dataclass(frozen=True)
class Comparison:
    """A paired test of one run against another of its ranking."""

    against: str
    metric: str
    difference: float | None
    families: int
    p: float | None
    p_adjusted: float | None
    """By Holm's method, over all pairs of the ranking."""


@dataclass
class Standing:
    """A run in a report."""

    name: str
    sample: Sample
    conditions: dict[str, str]
    rank: int | None = None
    comparisons: list[Comparison] = field(default_factory=list)

    @cached_property
    def breakdowns(self) -> dict[str, dict[str, Figures]]:
        return self.sample.breakdowns()

    @property
    def not_ranked(self) -> str | None:
        """Why the run cannot be ranked."""
        overall = self.sample.overall
        if overall.coverage < LEAST_COVERAGE:
            return f"{overall.scored} of {overall.planned} trials have a score"
        if overall.pass_hat_k is None:
            return f"{overall.instances_with_k} of {overall.instances} instances have {overall.k} scored trials"
        return None


Ranking = list[Standing]


def rankings_of(folders: Sequence[Path], k: int | None = None) -> list[Ranking]:
    """The runs in these folders: one list, best first, for each way in which they were graded."""
    samples = [Sample(folder, k) for folder in find_runs(folders)]
    labels = Counter(sample.manifest.label for sample in samples)
    standings = [
        Standing(
            name=sample.manifest.label + f" ({sample.folder})" * (labels[sample.manifest.label] > 1),
            sample=sample,
            conditions=conditions_of(sample.manifest) | {"k": str(sample.k)},
        )
        for sample in samples
    ]
    return [_ranked(alike) for alike in _grouped(standings, lambda standing: standing.conditions)]


def conditions_of(manifest: Manifest) -> dict[str, str]:
    """Everything but the agent that can change a run's grades."""
    settings, tasks, seeds = manifest.settings, manifest.tasks, sorted(manifest.seeds)
    conditions = {
        "tasks": f"{len(tasks)} #{_digest(sorted(task.id for task in tasks))}",
        "revisions": f"#{_digest(sorted((task.id, task.revision) for task in tasks if task.revision != 1))}",
        # The eval split has one instance, whatever the seed.
        "instances": str(len(seeds)) + f" #{_digest(seeds)}" * (settings.split != "eval"),
    }
    needs = {need for task in tasks for need in task.needs}
    no_effect = {"sandbox", "render_mode", "on_error"}
    no_effect |= set() if settings.fault_rate else {"fault_mix"}
    no_effect |= set() if needs & _NEEDS_OF_SIGHT else {"vision"}
    for name, value in settings:
        if name in ("judge", "user_model") and value is not None:
            conditions[name] = f"{Model.of(value).name} #{_digest(Model.of(value).identity)}"
        elif name not in no_effect:
            conditions[name] = "none" if value is None else str(value)
    if "shell" in needs:
        conditions["sandbox"] = " and ".join(manifest.sandboxes) or NO_SANDBOX_YET
        conditions["limits"] = f"#{_digest(asdict(manifest.limits))}"
    return conditions


def differing(conditions: Sequence[dict[str, str]]) -> list[str]:
    """The names of the conditions that have more than one value among these."""
    names = dict.fromkeys(name for one in conditions for name in one)
    return [name for name in names if len({one[name] for one in conditions if name in one}) > 1]


def fault_series(rankings: Sequence[Ranking]) -> list[list[Standing]]:
    """Each set of runs that differ in nothing but their fault rate, lowest rate first."""

    def rest(standing: Standing) -> object:
        manifest = standing.sample.manifest
        conditions = standing.conditions | {"fault_rate": "", "fault_mix": str(manifest.settings.fault_mix)}
        model = manifest.model and manifest.model.identity
        return manifest.agent, model, manifest.fingerprint, sorted(conditions.items())

    runs = sorted(runs_in(rankings), key=fault_rate_of)
    return [series for series in _grouped(runs, rest) if len(set(map(fault_rate_of, series))) > 1]


def fault_rate_of(standing: Standing) -> float:
    return standing.sample.manifest.settings.fault_rate


def runs_in(rankings: Sequence[Ranking]) -> list[Standing]:
    return [standing for ranking in rankings for standing in ranking]


def _grouped(standings: Iterable[Standing], key: Callable[[Standing], object]) -> list[list[Standing]]:
    groups = defaultdict(list)
    for standing in standings:
        groups[repr(key(standing))].append(standing)
    return list(groups.values())


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:8]


def _merit(standing: Standing) -> tuple[float, float]:
    return standing.sample.overall.pass_hat_k or 0, standing.sample.overall.mean_score or 0


def _ranked(alike: list[Standing]) -> Ranking:
    ranked = sorted((standing for standing in alike if not standing.not_ranked), key=_merit, reverse=True)
    for standing in ranked:
        standing.rank = 1 + sum(_merit(other) > _merit(standing) for other in ranked)
    for metric in COMPARED:
        _compare(list(combinations(ranked, 2)), metric)
    return ranked + [standing for standing in alike if standing.not_ranked]


def _compare(pairs: list[tuple[Standing, Standing]], metric: str) -> None:
    differences = [upper.sample.difference(lower.sample, metric) for upper, lower in pairs]
    p_values = [statistics.paired_p(totals) for totals, _ in differences]
    adjusted = statistics.holm([1.0 if p is None else p for p in p_values])
    for (upper, lower), (totals, sizes), p, holm in zip(pairs, differences, p_values, adjusted, strict=True):
        difference = ratio(totals.sum(), sizes.sum())
        upper.comparisons.append(Comparison(lower.name, metric, difference, len(sizes), p, None if p is None else holm))
