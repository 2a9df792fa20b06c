"""`clawgym play`: the options. `clawgym.cli.player` does the playing."""

from pathlib import Path
from typing import Annotated

import typer


def play(
    task_id: Annotated[str, typer.Argument(metavar="ID")],
    moves: Annotated[
        list[str] | None,
        typer.Argument(
            help="One step, with --session: calls as 'TOOL {JSON}', or 'say TEXT'. '-' reads it from stdin."
        ),
    ] = None,
    session: Annotated[
        Path | None, typer.Option(help="Play one command a step, keeping the episode in this file.")
    ] = None,
    agent: Annotated[str | None, typer.Option(help="Watch a built-in agent, such as reference, play.")] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, help="Draws the faults and the train instance. [default: 0]")
    ] = None,
    split: Annotated[str | None, typer.Option(help="eval or train. [default: eval]")] = None,
    fault_rate: Annotated[float | None, typer.Option(help="Share of service calls that meet a fault.")] = None,
    max_steps: Annotated[int | None, typer.Option(help="The step budget. [default: the task's]")] = None,
    vision: Annotated[str | None, typer.Option(help="pixels, text or blind. [default: pixels]")] = None,
    sandbox: Annotated[str | None, typer.Option(help="auto, docker or bubblewrap. [default: auto]")] = None,
) -> None:
    """Solve a task yourself, at a prompt or one command a step."""
    from clawgym.cli import player

    options = {
        "seed": seed,
        "split": split,
        "fault_rate": fault_rate,
        "max_steps": max_steps,
        "vision": vision,
        "sandbox": sandbox,
    }
    given = {name: value for name, value in options.items() if value is not None}
    if agent:
        player.watch(task_id, {"vision": "text"} | given, agent)
    elif session:
        player.one_step(task_id, given, session, moves or [])
    elif moves:
        raise typer.BadParameter("A move on the command line needs --session FILE to keep the episode in.")
    else:
        player.at_prompt(task_id, given)
