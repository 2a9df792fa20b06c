"""The `clawgym` command. Each command imports what it needs when it runs, so that `--help` is quick."""

import io
import sys

import typer

from clawgym.cli import authoring, gate, listing, play, regrade, report, run, view
from clawgym.errors import InfrastructureError, UsageError

app = typer.Typer(
    help="Test and train tool-using agents on tasks that are graded on what the agent did.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command("list")(listing.list_tasks)
for command in (play.play, run.run, report.report, view.view, gate.gate, regrade.regrade):
    app.command()(command)
for tool in (authoring.new, authoring.certify, authoring.index):
    app.command()(tool)

studies = typer.Typer(help="Claw-Eval's studies, each one command.", no_args_is_help=True, rich_markup_mode=None)
app.add_typer(studies, name="study")
for study in (run.faults, report.difficulty, regrade.judge):
    studies.command()(study)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a terminal may lack a script that a task uses
    try:
        app(prog_name="clawgym")
    except (UsageError, InfrastructureError) as error:
        from clawgym.messages import printable

        print(f"Error: {printable(str(error))}", file=sys.stderr)
        sys.exit(2 if isinstance(error, UsageError) else 3)
