"""The `clawgym` command. Each command imports what it needs when it runs, so that `--help` is quick."""

import sys

import typer

from clawgym.cli.authoring import certify, index, new
from clawgym.cli.gate import gate
from clawgym.cli.listing import list_tasks
from clawgym.cli.play import play
from clawgym.cli.regrade import judge, regrade
from clawgym.cli.report import difficulty, report
from clawgym.cli.run import faults, run
from clawgym.cli.view import view
from clawgym.errors import InfrastructureError, UsageError

app = typer.Typer(
    help="Test and train tool-using agents on tasks that are graded on what the agent did.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command("list")(list_tasks)
for command in (play, run, report, view, gate, regrade, new, certify, index):
    app.command()(command)

studies = typer.Typer(help="Claw-Eval's studies, each one command.", no_args_is_help=True, rich_markup_mode=None)
app.add_typer(studies, name="study")
for study in (faults, difficulty, judge):
    studies.command()(study)


def main() -> None:
    try:
        app(prog_name="clawgym")
    except (UsageError, InfrastructureError) as error:
        from clawgym.messages import printable

        print(f"Error: {printable(str(error))}", file=sys.stderr)
        sys.exit(2 if isinstance(error, UsageError) else 3)
