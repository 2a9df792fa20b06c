"""What the viewer plots. The page only draws these values and labels."""

from collections.abc import Iterator, Sequence
from typing import Any

from clawgym.runs import tables
from clawgym.runs.report_figures import Figures, in_order
from clawgym.runs.report_ranking import Ranking, Standing, fault_rate_of, fault_series, runs_in

Chart = dict[str, Any]


def charts_of(rankings: Sequence[Ranking]) -> Iterator[Chart]:
    sweeps = fault_series(rankings)
    yield from map(_against_faults, sweeps)
    at_higher_rates = {run.name for series in sweeps for run in series[1:]}
    yield _by_difficulty([run for run in runs_in(rankings) if run.name not in at_higher_rates])


def _point(x: float | str, figures: Figures, metric: str) -> dict[str, Any]:
    return {
        "x": x,
        "value": getattr(figures, metric),
        "interval": figures.intervals[metric],
        "label": tables.cell(figures, metric),
    }


def _against_faults(series: Sequence[Standing]) -> Chart:
    return {
        "kind": "lines",
        "title": f"Against the fault rate: {tables.series_name(series)}",
        "note": "Whiskers are 95% intervals.",
        "xs": sorted(set(map(fault_rate_of, series))),
        "series": [
            {
                "name": tables.heading(metric, series),
                "points": [_point(fault_rate_of(run), run.sample.overall, metric) for run in series],
            }
            for metric in ("pass_at_k", "pass_hat_k")
        ],
    }


def _by_difficulty(runs: Sequence[Standing]) -> Chart:
    return {
        "kind": "bars",
        "title": f"{tables.heading('pass_hat_k', runs)} by difficulty",
        "note": "Whiskers are 95% intervals.",
        "xs": in_order([name for run in runs for name in run.breakdowns["difficulty"]]),
        "series": [
            {
                "name": run.name,
                "points": [_point(name, part, "pass_hat_k") for name, part in run.breakdowns["difficulty"].items()],
            }
            for run in runs
        ],
    }
