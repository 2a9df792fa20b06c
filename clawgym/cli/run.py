"""`clawgym run`, and the fault study, which is a sweep of it."""

import gc
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from clawgym.errors import UsageError

STUDY_FAULT_RATES = [0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6]
INCOMPLETE = 3
INTERRUPTED = 130


def _flag(metavar: str, text: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=text, show_default=False)


def run(
    tasks: Annotated[list[str] | None, typer.Argument(metavar="PATTERN", hidden=True)] = None,
    agent: Annotated[
        list[str] | None, _flag("NAME", "A built-in agent, such as reference, or your own module:callable.")
    ] = None,
    model: Annotated[list[str] | None, _flag("NAME", "A litellm model, or the name on your server.")] = None,
    api_base: Annotated[str | None, _flag("URL", "The model's server, such as http://localhost:8000/v1.")] = None,
    api_key_env: Annotated[str | None, _flag("VARIABLE", "The environment variable with its key.")] = None,
    temperature: Annotated[float | None, _flag("T", "By default, the provider's.")] = None,
    top_p: Annotated[float | None, _flag("P", "By default, the provider's.")] = None,
    max_tokens: Annotated[int | None, _flag("N", "The most in one reply.")] = None,
    reasoning_effort: Annotated[list[str] | None, _flag("LEVEL", "Such as low or high.")] = None,
    prices: Annotated[
        str | None, _flag("input=X,output=Y", "US dollars for a million tokens, if litellm does not know.")
    ] = None,
    trials: Annotated[int | None, _flag("K", "Trials of each instance. [default: 3]")] = None,
    instances: Annotated[int | None, _flag("N", "Fresh instances of each task, from the train split.")] = None,
    seed: Annotated[int | None, _flag("S", "The first instance's seed. It also draws the faults.")] = None,
    difficulty: Annotated[list[str] | None, _flag("LEVEL", "Only easy, medium or hard tasks.")] = None,
    language: Annotated[list[str] | None, _flag("CODE", "Only tasks in en or zh.")] = None,
    needs: Annotated[list[str] | None, _flag("NEED", "Only tasks that need this, such as shell or none.")] = None,
    without: Annotated[list[str] | None, _flag("NEED", "No tasks that need this.")] = None,
    split: Annotated[str | None, _flag("eval|train", "[default: eval, or train with --instances]")] = None,
    fault_rate: Annotated[list[float] | None, _flag("R", "The share of service calls that are disturbed.")] = None,
    fault_mix: Annotated[
        str | None, _flag("KIND=W,...", "Weights of rate_limit, server_error, slow and timeout.")
    ] = None,
    max_steps: Annotated[list[int] | None, _flag("N", "The step budget. [default: the task's]")] = None,
    max_calls: Annotated[int | None, _flag("N", "Tool calls in one message. [default: 50]")] = None,
    vision: Annotated[str | None, _flag("pixels|text|blind", "[default: pixels with --model, else text]")] = None,
    sandbox: Annotated[str | None, _flag("auto|docker|bubblewrap", "[default: auto]")] = None,
    judge: Annotated[str | None, _flag("MODEL", "Grades the judged checks.")] = None,
    judge_api_base: Annotated[str | None, _flag("URL", "The judge's server.")] = None,
    user_model: Annotated[str | None, _flag("MODEL", "Plays the simulated user.")] = None,
    user_api_base: Annotated[str | None, _flag("URL", "That model's server.")] = None,
    out: Annotated[str | None, _flag("DIR", "Where to store the run. [default: a new folder in ./runs]")] = None,
    label: Annotated[str | None, _flag("TEXT", "The run's name on a leaderboard.")] = None,
    concurrency: Annotated[
        int | None, _flag("N", "Trials in flight. [default: 8 with a model, 1 for your own agent]")
    ] = None,
    retries: Annotated[int | None, _flag("N", "More attempts at a trial after an outage. [default: 2]")] = None,
    max_cost: Annotated[float | None, _flag("USD", "Start no more trials once this much is spent.")] = None,
    ray: Annotated[str | None, _flag("ADDRESS", "Play the trials on this Ray cluster.")] = None,
    config: Annotated[Path | None, _flag("FILE", "A YAML file with these settings. Flags win.")] = None,
) -> None:
    """Run an agent or a model on tasks, and print the leaderboard.

    PATTERN is a glob over task ids. Run it again with the same --out to resume. Repeat --agent, --model,
    --reasoning-effort, --fault-rate or --max-steps for a sweep. --model, --judge and --user-model also take a
    model's settings as JSON. The exit code is 0 if every trial is scored, and 3 if not.
    """
    _run(locals())


@wraps(run, assigned=["__annotations__"])
def faults(**flags: Any) -> None:
    """Pass@k and Pass^k against the fault rate: a run at each rate from 0 to 0.6, and the report.

    It takes the patterns and options of `clawgym run`. Repeat --fault-rate for other rates.
    """
    _run(flags, fault_rates=STUDY_FAULT_RATES)


def _run(flags: dict[str, Any], fault_rates: list[float] | None = None) -> None:
    from clawgym.messages import printable
    from clawgym.runs.options import Options
    from clawgym.runs.plan import choose_out, place, plan
    from clawgym.runs.report import print_report
    from clawgym.runs.runner import execute

    gc.set_threshold(20_000)  # with litellm loaded, the default spends a sixth of the processor on collecting
    config = flags.pop("config")
    options = Options.read(flags | {name: _numbers(name, flags[name]) for name in ("prices", "fault_mix")}, config)
    if fault_rates and not flags["fault_rate"] and len(options.fault_rate) < 2:
        options = options.model_copy(update={"fault_rate": fault_rates})
    manifests = plan(options)
    out = choose_out(options)
    runs = place(manifests, out)
    if not options.out:  # said now, since a run that is killed cannot say it later
        typer.echo(f"Running into {out}", err=True)
    tally, stopped, interrupted = execute(runs, options)
    if not interrupted:
        print_report(list(runs))
    typer.echo(printable(f"Stored in {out}"))
    if tally.scored < tally.planned:
        ending = f"{tally.scored:,} of {tally.planned:,} trials are scored. To go on, run again with --out {out}"
        typer.echo(printable(f"{stopped} {ending}" if stopped else ending), err=True)
        raise typer.Exit(INTERRUPTED if interrupted else INCOMPLETE)


def _numbers(flag: str, text: str | None) -> dict[str, float] | None:
    if text is None:
        return None
    pairs = [pair.partition("=") for pair in text.split(",")]
    try:
        numbers = {name.strip(): float(number) for name, _, number in pairs}
    except ValueError:
        numbers = {}
    if len(numbers) != len(pairs):
        raise UsageError(f"--{flag.replace('_', '-')} takes NAME=NUMBER pairs with commas between, each name once.")
    return numbers
