"""How an agent's way of asking relates to its Pass^k."""

from typing import NamedTuple

import numpy as np

from clawgym.runs.report_figures import Sample, ratio

# The lower end of each band, and its name.
_BANDS = {
    "question_precision": ((0, "under 50%"), (0.5, "50% to under 75%"), (0.75, "75% or more")),
    "rounds": ((0, "under 3"), (3, "3 to under 6"), (6, "6 or more")),
}


class Band(NamedTuple):
    measure: str
    band: str
    instances: int
    mean: float | None
    pass_hat_k: float | None


def dialogue_bands(sample: Sample) -> list[Band]:
    """The dialogue instances that have k scored trials, grouped by their mean of each measure."""
    bands = []
    pass_hat_k = sample.instances["pass_hat_k"]
    for measure, limits in _BANDS.items():
        means = sample.instances[measure]
        known = np.isfinite(means) & np.isfinite(pass_hat_k)
        places = np.digitize(np.round(means, 12), [low for low, _ in limits]) - 1
        for place, (_, name) in enumerate(limits):
            inside = known & (places == place)
            if count := int(inside.sum()):
                averages = (ratio(values[inside].sum(), count) for values in (means, pass_hat_k))
                bands.append(Band(measure, name, count, *averages))
    return bands
