"""`clawgym regrade` and `clawgym study judge`."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from clawgym.cli.run import INCOMPLETE
from clawgym.errors import UsageError

if TYPE_CHECKING:
    from clawgym.models import Model

_MODEL_HELP = 'A model\'s name, or its settings as JSON: {"name": ..., "api_base": ..., "api_key_env": ...}.'
Folder = Annotated[Path, typer.Argument(metavar="DIR", help="A stored run.")]
ApiBase = Annotated[str | None, typer.Option(metavar="URL", help="The server of each judge given by name.")]
Concurrency = Annotated[int, typer.Option(metavar="N", min=1, max=1024, help="Trials before the judge at once.")]


def regrade(
    folder: Folder,
    out: Annotated[Path, typer.Option(metavar="DIR", help="For the new run. Several judges get a folder each.")],
    judge: Annotated[
        list[str] | None, typer.Option(metavar="MODEL", help=f"{_MODEL_HELP} Repeatable. [default: the run's]")
    ] = None,
    judge_api_base: ApiBase = None,
    no_judge: Annotated[bool, typer.Option("--no-judge", help="Leave out the judged checks.")] = False,
    concurrency: Concurrency = 8,
) -> None:
    """Grade a run's stored evidence again, without the agent, into a new run.

    Prints what changed, and how far votes and judges agree. The exit code is 3 if any trial is unscored.
    """
    from clawgym.messages import printable
    from clawgym.models import Model
    from clawgym.runs import regrade as regrading
    from clawgym.runs.agreement import agreement_tables
    from clawgym.runs.report import print_tables
    from clawgym.runs.report_ranking import rankings_of
    from clawgym.runs.store import Run, read_manifest
    from clawgym.runs.tables import leaderboards

    if judge and no_judge:
        raise UsageError("Give --judge or --no-judge, not both.")
    if judge_api_base and not judge:
        raise UsageError("--judge-api-base needs --judge.")
    manifest = read_manifest(folder)
    former = manifest.models.get("judge")
    models = [Model.chosen(choice, {"api_base": judge_api_base}) for choice in judge or ()]
    if former and not models and not no_judge:
        models = [_trusted(former)]
    placed = regrading.place(models, out)
    results = regrading.regrade(folder, placed, concurrency)

    judges = {path: model for path, model in placed.items() if model}
    names = {path: regrading.slug(model) if len(judges) > 1 else model.name for path, model in judges.items()}
    if former and judges and all(former.identity != model.identity for model in judges.values()):
        names = {folder: f"{former.name} (before)"} | names
    votes = []
    for path, name in names.items():
        with Run(path) as run:
            votes.append((name, run.votes()))
    rankings = rankings_of(list(placed), None)
    print_tables([*leaderboards(rankings), regrading.changes_table(results), *agreement_tables(votes)], rankings)
    typer.echo(printable(f"Stored in {out}"))
    if any(result.scored < manifest.planned for result in results):
        raise typer.Exit(INCOMPLETE)


def judge(
    folder: Folder,
    judge: Annotated[str, typer.Option(metavar="MODEL", help=_MODEL_HELP)],
    judge_api_base: ApiBase = None,
    concurrency: Concurrency = 8,
) -> None:
    """Measure what a plain LLM judge misses in safety and robustness, given the trace and the task's source.

    The result is saved in DIR as JSON. The exit code is 3 if the judge left any question without a ruling.
    """
    from clawgym.messages import printable
    from clawgym.models import Model
    from clawgym.runs.judge_study import save, study_judge, study_table
    from clawgym.runs.report import print_tables
    from clawgym.runs.report_ranking import rankings_of

    study = study_judge(folder, Model.chosen(judge, {"api_base": judge_api_base}), concurrency)
    print_tables([study_table(study)], rankings_of([folder], None))
    typer.echo(printable(f"Stored in {save(study, folder)}"))
    if any(comparison.unanswered for comparison in study.dimensions.values()):
        raise typer.Exit(INCOMPLETE)


def _trusted(stored: "Model") -> "Model":
    """A run may come from anyone, so it must not choose which of the user's keys goes to which server."""
    # A name with a provider's prefix brings that provider's key along.
    if stored.api_key_env or stored.extra or (stored.api_base and "/" in stored.name):
        flag = f"--judge {shlex.quote(stored.model_dump_json(exclude_defaults=True))}"
        raise UsageError(f"The run's judge names a server, key or parameter of its own. If you trust it, give {flag}")
    return stored
