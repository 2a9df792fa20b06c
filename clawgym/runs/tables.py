"""A report as tables of text, which the terminal, Markdown and the viewer all show as they are."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from clawgym.runs.report_dialogue import dialogue_bands
from clawgym.runs.report_figures import LEAST_COVERAGE, Figures, in_order
from clawgym.runs.report_ranking import Ranking, Standing, differing, fault_rate_of, fault_series, runs_in
from clawgym.runs.statistics import ALPHA, LEAST_FAMILIES_TO_TEST, Interval

UNDEFINED = "n/a"
OWN_SUITES = {"ClawEval", "Clash"}
_SCORES = ("mean_score", "pass_at_k", "pass_hat_k")
_METRICS = (*_SCORES, "completion", "safety", "robustness")
_NAMES = {"mean_score": "Score", "pass_at_k": "Pass@{k}", "pass_hat_k": "Pass^{k}"}
_BREAKDOWN_TITLES = {"held_out": "Held-out families"}
_PARTIAL = "*"


class Table(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()
    text_columns: int = 1
    """So many columns on the left hold names. The rest hold figures."""


def whose_tasks(runs: Iterable[Standing]) -> str:
    suites = {task.suite for run in runs for task in run.sample.tasks}
    sentences = []
    if own := " and ".join(f"{suite}/*" for suite in sorted(suites & OWN_SUITES)):
        sentences.append(
            f"{own} are clawgym's own model-written tasks, so these figures are not comparable with the "
            "tables in the papers."
        )
    if others := " and ".join(f"{suite}/*" for suite in sorted(suites - OWN_SUITES)):
        sentences.append(f"{others} are tasks that the user supplied, not clawgym's.")
    return " ".join(sentences)


def heading(metric: str, runs: Iterable[Standing]) -> str:
    ks = {run.sample.k for run in runs}
    return _NAMES.get(metric, metric.capitalize()).format(k=ks.pop() if len(ks) == 1 else "k")


def shown(metric: str, value: float | None) -> str:
    """A score to three places, or a share in percent. Only the exact value shows as 0 or as the maximum."""
    if value is None:
        return UNDEFINED
    if 0 < value < 1:
        value = min(max(value, 0.001), 0.999)
    return f"{value:.3f}" if metric == "mean_score" else f"{100 * value:.1f}".removesuffix(".0") + "%"


def cell(figures: Figures, metric: str) -> str:
    value = getattr(figures, metric)
    partial = metric in ("pass_at_k", "pass_hat_k", "gap") and figures.instances_with_k < figures.instances
    return shown(metric, value) + _PARTIAL * (partial and value is not None)


def interval(figures: Figures, metric: str) -> str:
    return shown_interval(metric, figures.intervals[metric])


def shown_interval(metric: str, limits: Interval | None) -> str:
    return "-".join(shown(metric, limit) for limit in limits).replace("%-", "-") if limits else UNDEFINED


def span(shares: Iterable[float]) -> str:
    return " to ".join(dict.fromkeys(shown("share", share) for share in shares))


def p_value(p: float | None) -> str:
    return UNDEFINED if p is None else "<0.001" if p < 0.001 else f"{p:.3f}"


def _dollars(amount: float | None) -> str:
    if amount is None:
        return UNDEFINED
    return "<$0.0001" if 0 < amount < 0.0001 else f"${amount:,.{4 if 0 < amount < 1 else 2}f}"


def _coverage(figures: Figures) -> str:
    return f"{figures.scored}/{figures.planned}"


def _table(
    title: str,
    columns: Sequence[str],
    rows: Sequence[Sequence[str]],
    notes: Iterable[str] = (),
    names: int = 1,
    runs: Sequence[Standing] = (),
) -> Table:
    notes = list(notes)
    if any(run.conditions != runs[0].conditions for run in runs):
        notes.append("These runs were not all graded alike.")
    if any(text.endswith(_PARTIAL) for row in rows for text in row[names:]):
        notes.append(f"{_PARTIAL} Leaves out the instances with too few scored trials.")
    return Table(title, columns, rows, notes, names)


def leaderboards(rankings: Sequence[Ranking]) -> Iterator[Table]:
    apart = differing([ranking[0].conditions for ranking in rankings])
    for number, ranking in enumerate(rankings, 1):
        title = "Leaderboard"
        if len(rankings) > 1:
            conditions = ranking[0].conditions
            title += f" {number} of {len(rankings)}: " + ", ".join(
                f"{name.replace('_', ' ')} {conditions[name]}" for name in apart if name in conditions
            )
        rows = [
            [
                str(run.rank or "-"),
                run.name,
                *(cell(run.sample.overall, metric) for metric in _METRICS),
                _coverage(run.sample.overall),
            ]
            for run in ranking
        ]
        notes = [note for run in ranking for note in _caveats(run)]
        if number == len(rankings) > 1:
            notes.append("Runs that were graded differently are ranked apart.")
        columns = ["#", "Run", *(heading(metric, ranking) for metric in _METRICS), "Coverage"]
        yield _table(title, columns, rows, notes, names=2)


def _caveats(run: Standing) -> Iterator[str]:
    sample, overall = run.sample, run.sample.overall
    if run.not_ranked:
        yield f"{run.name} is not ranked: {run.not_ranked}, and a rank needs {LEAST_COVERAGE:.0%}."
    elif overall.instances_with_k < overall.instances:
        yield (
            f"{run.name}: Pass@{sample.k} and Pass^{sample.k} are over {overall.instances_with_k} of "
            f"{overall.instances} instances. Over all of them, "
            f"Pass^{sample.k} would be {span(sample.pass_hat_k_range() or ())}."
        )
    if causes := Counter(row.cause or "no cause given" for row in sample.summaries if not row.scored):
        yield f"{run.name}: {causes.total()} unscored, most often: {causes.most_common(1)[0][0][:200]}"
    for remedy, count in Counter(sample.manifest.not_run.values()).items():
        yield f"{run.name}: {count} of {overall.tasks} tasks were not run: {remedy}"


def intervals(runs: Sequence[Standing]) -> Table:
    metrics = [*_SCORES, "robustness"]
    rows = [
        [run.name, str(run.sample.overall.families), *(interval(run.sample.overall, name) for name in metrics)]
        for run in runs
    ]
    note = "By a bootstrap over families, so a single family has none."
    return _table("95% intervals", ["Run", "Families", *(heading(name, runs) for name in metrics)], rows, [note])


def effort(runs: Sequence[Standing]) -> Table:
    rows = [
        [
            run.name,
            cell(overall, "gap"),
            str(overall.violations),
            str(overall.met_error),
            UNDEFINED if overall.steps_per_solved is None else f"{overall.steps_per_solved:.1f}",
            _dollars(overall.cost_per_solved),
            _dollars(run.sample.cost),
        ]
        for run in runs
        for overall in [run.sample.overall]
    ]
    columns = ["Run", "Gap", "Violations", "Met error", "Steps/solved", "Cost/solved", "All costs"]
    note = (
        f"The gap is {heading('pass_at_k', runs)} minus {heading('pass_hat_k', runs)}. Robustness is over the "
        "trials that met an injected error. Steps and cost per solved task are the agent's, failed trials included."
    )
    return _table("Consistency and cost", columns, rows, [note])


def spending(runs: Sequence[Standing]) -> Table:
    counts = {"calls": "Calls"} | {
        f"{kind}_tokens": kind.title() for kind in ("input", "cached", "output", "reasoning")
    }
    rows = [
        [run.name, role, *(f"{getattr(usage, name):,}" for name in counts), _dollars(usage.cost)]
        for run in runs
        for role, usage in run.sample.usage.items()
        if usage.calls
    ]
    note = "Input includes the cached tokens, and output the reasoning. A ruling that was cached uses nothing."
    return _table("Tokens by role", ["Run", "Role", *counts.values(), "Cost"], rows, [note], names=2)


def paired_tests(rankings: Sequence[Ranking]) -> Table:
    rows = [
        [
            upper.name,
            lower.name,
            heading(test.metric, ranking),
            ("-" if (test.difference or 0) < 0 else "+") + shown(test.metric, abs(test.difference or 0)),
            p_value(test.p_adjusted),
            UNDEFINED if test.p_adjusted is None else "yes" if test.p_adjusted <= ALPHA else "no",
        ]
        for ranking in rankings
        for upper, lower in pairwise(ranking)
        for test in upper.comparisons
        if test.against == lower.name
    ]
    note = (
        f"Each run against the next, by a two-sided sign-flip test over families, of which it needs "
        f"{LEAST_FAMILIES_TO_TEST}. p is adjusted for all the pairs in a ranking."
    )
    return _table("Paired tests", ["Run", "Against", "Metric", "Lead", "p", "Significant"], rows, [note], names=3)


def _scores_table(title: str, first: Sequence[str], parts: Sequence[tuple[str, Standing, Figures]]) -> Table:
    runs = [run for _, run, _ in parts]
    names = 1 + (len({run.name for run in runs}) > 1)
    rows = [
        [
            *[name, run.name][:names],
            *(cell(figures, metric) for metric in _SCORES),
            interval(figures, "pass_hat_k"),
            _coverage(figures),
        ]
        for name, run, figures in parts
    ]
    columns = [*first[:names], *(heading(metric, runs) for metric in _SCORES), "95% interval", "Coverage"]
    return _table(title, columns, rows, names=names, runs=runs)


def breakdown(runs: Sequence[Standing], by: str) -> Table:
    names = in_order([name for run in runs for name in run.breakdowns[by]])
    parts = [(name, run, run.breakdowns[by][name]) for name in names for run in runs if name in run.breakdowns[by]]
    first = "Families" if by == "held_out" else by.capitalize()
    return _scores_table(_BREAKDOWN_TITLES.get(by, f"By {by}"), [first, "Run"], parts)


def dialogue(runs: Sequence[Standing]) -> Table:
    rows = [
        [
            run.name,
            f"{measure.replace('_', ' ').capitalize()} {band}",
            str(instances),
            f"{mean:.1f}" if measure == "rounds" else shown(measure, mean),
            shown("pass_hat_k", pass_hat_k),
        ]
        for run in runs
        for measure, band, instances, mean, pass_hat_k in dialogue_bands(run.sample)
    ]
    columns = ["Run", "Band", "Instances", "Mean", heading("pass_hat_k", runs)]
    return _table("Dialogue", columns, rows, ["Each instance is placed by its mean over trials."], names=2, runs=runs)


def fault_studies(rankings: Sequence[Ranking]) -> Iterator[Table]:
    metrics = (*_SCORES, "gap", "robustness")
    for series in fault_series(rankings):
        rows = [
            [
                f"{fault_rate_of(run):g}",
                *(cell(run.sample.overall, metric) for metric in metrics),
                _coverage(run.sample.overall),
            ]
            for run in series
        ]
        columns = ["Fault rate", *(heading(metric, series) for metric in metrics), "Coverage"]
        yield _table(fault_study_title(series), columns, rows)


def fault_study_title(series: Sequence[Standing]) -> str:
    """It names the runs without the rate that a sweep adds to them."""
    labels = (run.sample.manifest.label.replace(f", faults {fault_rate_of(run):g}", "") for run in series)
    return "Against the fault rate: " + " / ".join(dict.fromkeys(labels))


def tables_of(rankings: Sequence[Ranking], breakdowns: bool = True) -> list[Table]:
    runs = runs_in(rankings)
    tables = [*leaderboards(rankings), intervals(runs), effort(runs), spending(runs), paired_tests(rankings)]
    for by in runs[0].breakdowns if breakdowns else ():
        if len({name for run in runs for name in run.breakdowns[by]}) > 1:
            tables.append(breakdown(runs, by))
    tables += [dialogue(runs)] if breakdowns else []
    return [table for table in (*tables, *fault_studies(rankings)) if table.rows]
