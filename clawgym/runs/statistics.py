"""Estimators, intervals and tests. Each is seeded, and is None where the data cannot support it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from math import comb, prod

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Interval = tuple[float, float]

ALPHA = 0.05
RESAMPLES = 4_000
SIGN_FLIPS = 2**14
LEAST_FAMILIES_TO_TEST = 6
"""With fewer, even a win in every family has a two-sided p above 0.05."""
_SEED = 0
_TIE = 1e-9


def pass_at_k(trials: int, passes: int, k: int) -> float | None:
    """The chance that at least one of k trials passes."""
    return None if trials < k else 1 - comb(trials - passes, k) / comb(trials, k)


def pass_hat_k(trials: int, passes: int, k: int) -> float | None:
    """The chance that all of k trials pass."""
    return None if trials < k else comb(passes, k) / comb(trials, k)


def family_interval(totals: Floats, sizes: Floats) -> Interval | None:
    """A 95% interval for the mean of values in [0, 1], given each family's sum and count of them.

    This is a Bayesian bootstrap over families, with one unseen family added: it scores 0 for the lower limit
    and 1 for the upper. A plain bootstrap is too narrow with few families, and has no width when they all
    agree. For equal families that each score 0 or 1, this one is the Clopper-Pearson interval.
    """
    totals, sizes = totals[sizes > 0], sizes[sizes > 0]
    if len(sizes) < 2:
        return None
    weights = np.random.default_rng(_SEED).standard_exponential((len(sizes) + 1, RESAMPLES))
    unseen = weights[0] * np.average(sizes, weights=sizes)
    total, size = totals @ weights[1:], sizes @ weights[1:] + unseen
    low, high = np.quantile(total / size, ALPHA / 2), np.quantile((total + unseen) / size, 1 - ALPHA / 2)
    return float(low), min(float(high), 1.0)


def paired_p(differences: Floats) -> float | None:
    """The two-sided p that neither of two runs is better on families like these.

    `differences` holds each family's summed difference between the runs. The test flips their signs: in every
    possible way up to 14 families, and at random beyond.
    """
    count = len(differences)
    if count < LEAST_FAMILIES_TO_TEST:
        return None
    if 2**count <= SIGN_FLIPS:
        flips = np.arange(2**count)[:, None] >> np.arange(count) & 1
    else:
        flips = np.random.default_rng(_SEED).integers(2, size=(SIGN_FLIPS, count), dtype=np.int8)
        flips[0] = 0  # the observed signs are one of the draws, so p is never 0
    return float(np.mean(np.abs((1 - 2 * flips) @ differences) >= abs(differences.sum()) - _TIE))


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjust p-values, so that the chance of any false finding among them is at most the level used."""
    adjusted, floor = [1.0] * len(p_values), 0.0
    for done, index in enumerate(np.argsort(p_values, kind="stable")):
        adjusted[index] = floor = max(floor, min(1.0, p_values[index] * (len(p_values) - done)))
    return adjusted


def drop_p(instances: Iterable[tuple[Sequence[float], Sequence[float]]], resamples: int = RESAMPLES) -> float:
    """The one-sided p that scores on these very instances have not dropped.

    Each instance gives its earlier scores and its later ones, and the test deals them anew between the two
    runs: in every possible way if those are few. It claims nothing about other tasks, so one family will do.
    """
    by_shape = defaultdict(list)
    for before, after in instances:
        if before and after and len({*before, *after}) > 1:
            by_shape[len(before), len(after)].append([*before, *after])
    exact = prod(comb(sum(shape), shape[0]) ** len(rows) for shape, rows in by_shape.items()) <= resamples
    rng = np.random.default_rng(_SEED)
    # How far the earlier run's mean scores lie above the observed ones, in each deal.
    excess = np.zeros(1 if exact else resamples)
    for (earlier, later), rows in sorted(by_shape.items()):
        scores, weight = np.array(rows), 1 / earlier + 1 / later
        excess -= weight * scores[:, :earlier].sum()
        if exact:
            for row in rows:
                excess = np.add.outer(excess, [weight * sum(dealt) for dealt in combinations(row, earlier)])
            continue
        for batch in np.array_split(excess, min(resamples, 1 + resamples * scores.size // 1_000_000)):
            shuffled = rng.permuted(np.broadcast_to(scores, (len(batch), *scores.shape)), axis=2)
            batch += weight * shuffled[..., :earlier].sum(axis=(1, 2))
    as_large = int(np.sum(excess >= -_TIE))
    return as_large / excess.size if exact else (1 + as_large) / (1 + resamples)
