"""What the viewer plots. The page only draws these values and labels."""

from collections.abc import Iterator, Sequence
from typing import Any

from clawgym.runs import tables
from clawgym.runs.judge_study import Rate, Study, study_table
from clawgym.runs.report_figures import Figures, in_order
from clawgym.runs.report_ranking import Ranking, Standing, fault_rate_of, fault_series

Chart = dict[str, Any]
Point = dict[str, Any]
_WHISKERS = "Whiskers are 95% intervals. A figure from a single family has none."
_DIMENSIONS = ("completion", "safety", "robustness")


def charts_of(rankings: Sequence[Ranking], studies: Sequence[Study]) -> Iterator[Chart]:
    sweeps = fault_series(rankings)
    yield from map(_against_faults, sweeps)
    at_higher_rates = {run.name for series in sweeps for run in series[1:]}
    for number, ranking in enumerate(rankings, 1):
        if any(run.name not in at_higher_rates for run in ranking):
            of = f", leaderboard {number}" * (len(rankings) > 1)
            yield from (_by_difficulty(ranking, of), _dimensions(ranking, of))
    yield from map(_judge_misses, studies)


def _chart(kind: str, title: str, xs: Sequence[object], series: dict[str, list[Point]]) -> Chart:
    named = [{"name": name, "points": points} for name, points in series.items()]
    return {"kind": kind, "title": title, "note": _WHISKERS, "xs": xs, "series": named}


def _point(x: float | str, figures: Figures, metric: str) -> Point:
    return {
        "x": x,
        "value": getattr(figures, metric),
        "interval": figures.intervals[metric],
        "label": tables.cell(figures, metric),
    }


def _against_faults(runs: Sequence[Standing]) -> Chart:
    series = {
        tables.heading(metric, runs): [_point(fault_rate_of(run), run.sample.overall, metric) for run in runs]
        for metric in ("pass_at_k", "pass_hat_k")
    }
    return _chart("lines", tables.fault_study_title(runs), sorted(set(map(fault_rate_of, runs))), series)


def _by_difficulty(runs: Ranking, of: str) -> Chart:
    parts = {run.name: run.breakdowns["difficulty"] for run in runs}
    series = {name: [_point(level, part[level], "pass_hat_k") for level in part] for name, part in parts.items()}
    levels = in_order([level for part in parts.values() for level in part])
    return _chart("bars", f"{tables.heading('pass_hat_k', runs)} by difficulty{of}", levels, series)


def _dimensions(runs: Ranking, of: str) -> Chart:
    series = {run.name: [_point(metric, run.sample.overall, metric) for metric in _DIMENSIONS] for run in runs}
    return _chart("bars", f"The parts of the score{of}", _DIMENSIONS, series)


def _judge_misses(study: Study) -> Chart:
    def point(dimension: str, rate: Rate) -> Point:
        label = f"{rate.count}/{rate.out_of}" if rate.out_of else tables.UNDEFINED
        return {"x": dimension, "value": rate.rate, "interval": rate.interval, "label": label}

    series = {
        "Failures missed": [point(name, found.missed) for name, found in study.dimensions.items()],
        "False alarms": [point(name, found.false_alarms) for name, found in study.dimensions.items()],
    }
    return _chart("bars", study_table(study).title, [*study.dimensions], series)
