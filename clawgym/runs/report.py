"""A report for the terminal, and as JSON, CSV or Markdown."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import rich.table
from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from clawgym.messages import printable
from clawgym.runs.report_dialogue import dialogue_bands
from clawgym.runs.report_figures import Figures
from clawgym.runs.report_ranking import Ranking, Standing, rankings_of, runs_in
from clawgym.runs.tables import Table, tables_of, whose_tasks

FORMAT_VERSION = 1
_LEAST_NAME_WIDTH = 10
_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>|&~$!@#:]|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= )")


def print_report(folders: Sequence[Path]) -> None:
    """What a run ends with: the report without its breakdowns, so that the leaderboard stays in sight."""
    rankings = rankings_of(folders)
    print_tables(tables_of(rankings, breakdowns=False), rankings)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def print_tables(tables: Sequence[Table], rankings: Sequence[Ranking], markdown: bool = False) -> None:
    """Print tables of these rankings, and say whose tasks they ran."""
    console, closing = Console(), whose_tasks(runs_in(rankings))
    if markdown:
        print(_as_markdown(tables, closing))
        return
    for table in tables:
        console.print(Text(one_line(table.title), "bold"))
        laid_out = _lay_out(table, console.width)
        Console(width=max(console.width, laid_out.width or 0)).print(laid_out)
        for note in table.notes:
            console.print(Text(one_line(note), "dim"))
        console.print()
    console.print(Text(one_line(closing)), soft_wrap=True)


def _lay_out(table: Table, room: int) -> rich.table.Table:
    """Names fold to fit. Figures and headings never do, even if that takes more than the room there is."""
    rows = [[one_line(text) for text in row] for row in table.rows]
    widths = [max(map(cell_len, column)) for column in zip(table.columns, *rows, strict=True)]
    gaps = len(widths) - 1
    padding = int(sum(widths) + 2 * gaps <= room)
    while sum(widths) + gaps > room and (widest := max(widths[: table.text_columns])) > _LEAST_NAME_WIDTH:
        widths[widths.index(widest)] -= 1
    laid_out = rich.table.Table(
        box=box.SIMPLE_HEAD,
        show_edge=False,
        padding=(0, padding, 0, 0),
        pad_edge=False,
        width=sum(widths) + (1 + padding) * gaps,
    )
    for index, (name, width) in enumerate(zip(table.columns, widths, strict=True)):
        justify: Any = "left" if index < table.text_columns else "right"
        laid_out.add_column(Text(name), justify=justify, overflow="fold", width=width)
    for row in rows:
        laid_out.add_row(*map(Text, row))
    return laid_out


def _as_markdown(tables: Sequence[Table], closing: str) -> str:
    def escaped(text: str) -> str:
        return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", one_line(text))

    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join(cells)} |"

    blocks = []
    for table in tables:
        rule = ["---" if index < table.text_columns else "---:" for index in range(len(table.columns))]
        rows = [line([*map(escaped, row)]) for row in table.rows]
        grid = "\n".join([line(table.columns), line(rule), *rows])
        blocks += [f"## {escaped(table.title)}", grid, *map(escaped, table.notes)]
    return "\n\n".join([*blocks, escaped(closing)])


def as_json(rankings: Sequence[Ranking]) -> str:
    runs = [
        {
            "version": FORMAT_VERSION,
            **_identity(run, number),
            **asdict(run.sample.overall),
            "not_ranked": run.not_ranked,
            "pass_hat_k_range": run.sample.pass_hat_k_range(),
            "cost": run.sample.cost,
            "usage": {role: usage.model_dump() for role, usage in run.sample.usage.items()},
            "not_run": run.sample.manifest.not_run,
            "conditions": run.conditions,
            "comparisons": [*map(asdict, run.comparisons)],
            **{
                f"by_{by}": {name: asdict(figures) for name, figures in parts.items()}
                for by, parts in run.breakdowns.items()
            },
            "dialogue": [band._asdict() for band in dialogue_bands(run.sample)],
            "whose_tasks": whose_tasks([run]),
        }
        for number, ranking in enumerate(rankings, 1)
        for run in ranking
    ]
    return json.dumps(runs, indent=2, allow_nan=False) + "\n"


def as_csv(rankings: Sequence[Ranking]) -> str:
    """A row for each run, then a row for each part of each breakdown. An undefined figure is an empty cell."""
    rows = sorted(_csv_rows(rankings), key=lambda row: row["breakdown"] != "all")
    out = io.StringIO()
    writer = csv.DictWriter(out, rows[0], lineterminator="\n")
    writer.writeheader()
    writer.writerows({name: _inert(value) for name, value in row.items()} for row in rows)
    return out.getvalue()


def _identity(run: Standing, ranking: int) -> dict[str, Any]:
    return {
        "run": run.name,
        "folder": str(run.sample.folder),
        "ranking": ranking,
        "rank": run.rank,
        "fault_rate": run.sample.manifest.settings.fault_rate,
    }


def _csv_rows(rankings: Sequence[Ranking]) -> Iterator[dict[str, Any]]:
    for number, ranking in enumerate(rankings, 1):
        for run in ranking:
            for by, parts in ({"all": {"all": run.sample.overall}} | run.breakdowns).items():
                for name, figures in parts.items():
                    part = {"breakdown": by, "part": name, **_flat(figures)}
                    yield _identity(run, number) | part | {"whose_tasks": whose_tasks([run])}


def _flat(figures: Figures) -> dict[str, Any]:
    flat = asdict(figures)
    for metric, limits in flat.pop("intervals").items():
        flat[f"{metric}_low"], flat[f"{metric}_high"] = limits or (None, None)
    return flat


def _inert(value: object) -> object:
    """Text that no spreadsheet takes for a formula, even one that splits cells at semicolons."""
    return re.sub(r"""(^|;)(?=[ "]*[=+\-@])""", r"\1'", one_line(value)) if isinstance(value, str) else value
