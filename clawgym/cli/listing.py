"""`clawgym list`."""

import json
import sys
from typing import Annotated

import typer

from clawgym import catalog

Patterns = Annotated[list[str] | None, typer.Argument(help="Globs over ids, such as 'ClawEval/finance-*'.")]


def list_tasks(
    patterns: Patterns = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON list.")] = False,
) -> None:
    """List tasks."""
    entries = []
    for task_id in catalog.select(*patterns or ()):
        try:
            entries.append(catalog.describe(task_id))
        except Exception as error:  # one broken family must not hide the others
            print(f"{task_id} cannot be loaded: {error!r}", file=sys.stderr)
    if as_json:
        print(json.dumps([entry._asdict() for entry in entries], indent=1))
        return
    rows = [("id", "family", "difficulty", "language", "needs")]
    rows += [(entry.id, entry.family, entry.difficulty, entry.language, ", ".join(entry.needs)) for entry in entries]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
