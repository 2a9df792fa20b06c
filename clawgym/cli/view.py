"""`clawgym view`."""

from pathlib import Path
from typing import Annotated

import typer

from clawgym.cli.report import Folders, K
from clawgym.errors import UsageError


def view(
    folders: Folders,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="By default, report.html in the first DIR.")] = None,
    episode: Annotated[
        list[str] | None,
        typer.Option(metavar="GLOB", help="Embed just these episodes, by task id or TASK:SEED:TRIAL. Repeatable."),
    ] = None,
    launch: Annotated[bool, typer.Option("--open", help="Open the page in a browser.")] = False,
    k: K = None,
) -> None:
    """Write the report as one HTML file, with a page for each episode."""
    from clawgym.runs.report import one_line
    from clawgym.runs.report_ranking import rankings_of
    from clawgym.runs.viewer import write_viewer

    out = out or folders[0] / "report.html"
    if out.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"--out names the file to write, which ends in .html. {out} does not.")
    embedded, episodes = write_viewer(rankings_of(folders, k), out, episode or ())
    typer.echo(one_line(f"Wrote {out}, with the evidence of {embedded:,} of {episodes:,} episodes."))
    if launch:
        typer.launch(out.resolve().as_uri())
