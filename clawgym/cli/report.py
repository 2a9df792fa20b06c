"""`clawgym report` and `clawgym study difficulty`."""

from pathlib import Path
from typing import Annotated

import typer

from clawgym.errors import UsageError

Folders = Annotated[list[Path], typer.Argument(metavar="DIR", help="Runs, or folders that hold runs.")]
K = Annotated[
    int | None, typer.Option("--k", metavar="K", min=1, help="The k of Pass^k. By default, each run's trials.")
]
Markdown = Annotated[bool, typer.Option("--markdown", help="Print the tables as Markdown.")]


def report(
    folders: Folders,
    json: Annotated[bool, typer.Option("--json", help="Print a list with one object for each run.")] = False,
    csv: Annotated[bool, typer.Option("--csv", help="Print a row for each run and each part of it.")] = False,
    markdown: Markdown = False,
    k: K = None,
) -> None:
    """Print the leaderboard, with intervals, paired tests and breakdowns."""
    from clawgym.runs.report import as_csv, as_json, print_tables
    from clawgym.runs.report_ranking import rankings_of
    from clawgym.runs.tables import tables_of

    if json + csv + markdown > 1:
        raise UsageError("Choose one of --json, --csv and --markdown.")
    rankings = rankings_of(folders, k)
    if json or csv:
        typer.echo(as_json(rankings) if json else as_csv(rankings), nl=False)
    else:
        print_tables(tables_of(rankings), rankings, markdown)


def difficulty(folders: Folders, markdown: Markdown = False, k: K = None) -> None:
    """Print Pass^k by difficulty."""
    from clawgym.runs.report import print_tables
    from clawgym.runs.report_ranking import rankings_of, runs_in
    from clawgym.runs.tables import breakdown

    rankings = rankings_of(folders, k)
    print_tables([breakdown(runs_in(rankings), "difficulty")], rankings, markdown)
