"""`clawgym gate`."""

from pathlib import Path
from typing import Annotated

import typer

from clawgym.cli.report import Folders, K
from clawgym.errors import UsageError


def gate(
    folders: Folders,
    min_pass: Annotated[float | None, typer.Option(metavar="P", help="The least Pass^k, from 0 to 1.")] = None,
    min_coverage: Annotated[float, typer.Option(metavar="C", help="The least share of trials with a score.")] = 1.0,
    baseline: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Fail on a significant drop from this run.")
    ] = None,
    k: K = None,
) -> None:
    """Check a run in CI. Exits with 0 if it passes, 1 if it fails, and 3 if an outage leaves that open."""
    from clawgym.runs.gate import findings_of, outcome_of
    from clawgym.runs.report import one_line
    from clawgym.runs.report_figures import Sample
    from clawgym.runs.store import find_runs

    for flag, share in ("--min-pass", min_pass), ("--min-coverage", min_coverage):
        if share is not None and not 0 <= share <= 1:
            raise UsageError(f"{flag} is a share from 0 to 1, not {share:g}.")
    baselines = [Sample(folder) for folder in find_runs([baseline] if baseline else [])]
    runs = [Sample(folder, k) for folder in find_runs(folders)]
    findings = [findings_of(run, min_pass, min_coverage, baselines) for run in runs]
    for run, found in zip(runs, findings, strict=True):
        typer.echo(one_line(f"{outcome_of(found).name}: {run.manifest.label} in {run.folder}"))
        for finding in found:
            typer.echo(f"  {finding.outcome.name.lower():<7}{finding.reason}")
    raise typer.Exit(outcome_of([finding for found in findings for finding in found]).value)
