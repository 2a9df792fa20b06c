"""Grades a run's stored evidence again, into a new run."""

import json
import re
import threading
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, closing
from functools import partial
from hashlib import sha256
from importlib.metadata import version
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import NamedTuple, TypeVar

from pydantic import ValidationError

from clawgym import catalog
from clawgym.clock import Clock
from clawgym.errors import InfrastructureError, UsageError
from clawgym.evidence import Evidence, Tables
from clawgym.models import Judge, Model, RejectedError, Usage
from clawgym.runs.progress import Display, Tally
from clawgym.runs.records import Manifest, Trial, TrialId
from clawgym.runs.store import MANIFEST, Run, RunWriter
from clawgym.runs.tables import Table
from clawgym.services.world import World
from clawgym.task.archive import load_evidence
from clawgym.task.family import Instance
from clawgym.task.grading import grade

R = TypeVar("R")


class Regraded(NamedTuple):
    folder: Path
    scored: int
    changed: int
    """Trials that had a score, and now have another."""
    recovered: int
    """Trials that were unscored, and now have a score."""
    failed: int
    """Trials whose grading failed this time."""
    cut_short: int
    """Unscored trials whose agent never had its whole turn. Only running them again can score them."""


def require_same_tasks(manifest: Manifest) -> None:
    changed = [
        f"{task.id} had revision {task.revision}, and now has {revision}"
        for task in manifest.tasks
        if (revision := catalog.load(task.id)[1].revision) != task.revision
    ]
    if changed:
        raise UsageError(f"This evidence is of other tasks than those installed: {'; '.join(changed)}.")


def over_trials(
    run: Run, ids: Iterable[TrialId], work: Callable[[Trial, bytes | None], R], concurrency: int
) -> Generator[R, None, None]:
    """The results of `work` on each trial and its evidence, as they come. Ctrl-C waits for no model."""
    reading, stopped = threading.Lock(), False

    def load_and_work(trial_id: TrialId) -> R:
        with reading:
            if stopped:
                raise CancelledError
            stored = run.trial(trial_id), run.evidence(trial_id)
        return work(*stored)

    with ThreadPool(concurrency) as pool:
        try:
            yield from pool.imap_unordered(load_and_work, ids)
        finally:
            with reading:  # no thread may be inside the database when it is closed
                stopped = True


def restore(manifest: Manifest, trial_id: TrialId, dumped: bytes) -> tuple[Evidence, Instance]:
    """Stored evidence and the instance that it was recorded on."""
    family, task = catalog.load(trial_id.task_id)
    instance = family.draw(task, manifest.settings.split, trial_id.seed)
    world = World(family.toolbox, instance.services, Clock(instance.now))
    try:
        evidence = load_evidence(dumped, family, instance)
        fits = evidence.messages[1]["content"] == instance.prompt and _ids(evidence.before) == _ids(world.snapshot())
    except (KeyError, ValidationError):
        fits = False
    if not fits:
        raise UsageError(f"{task.id} has changed since this run, though its revision was not raised.")
    return evidence, instance


def _ids(tables: Tables) -> dict[str, set[str]]:
    return {name: set(rows) for name, rows in tables.items() if rows}


def slug(judge: Model) -> str:
    """A file name that tells judges apart, also two of one name."""
    digest = sha256(json.dumps(judge.identity, sort_keys=True).encode()).hexdigest()[:6]
    return re.sub(r"[^a-z0-9.]+", "-", f"{judge.name.lower()[-60:]}-{digest}").strip("-.")


def place(judges: Sequence[Model], out: Path) -> dict[Path, Model | None]:
    if len(judges) < 2:
        return {out: judges[0] if judges else None}
    if (out / MANIFEST).exists():
        raise UsageError(f"{out} holds a single run, so it cannot hold one for each judge. Choose another --out.")
    return {out / slug(judge): judge for judge in judges}


def regrade(folder: Path, judges: Mapping[Path, Model | None], concurrency: int = 8) -> list[Regraded]:
    """Grade the run in `folder` once for each judge, into the folder given with it."""
    with ExitStack() as stack:
        source = stack.enter_context(Run(folder))
        require_same_tasks(source.manifest)
        # All are opened first, so that a wrong folder is refused before any judge is paid.
        writers = [stack.enter_context(_open(source, out, judge)) for out, judge in judges.items()]
        return [_fill(writer, source, concurrency) for writer in writers]


def _open(source: Run, out: Path, judge: Model | None) -> RunWriter:
    if out.resolve().is_relative_to(source.folder.resolve()):
        raise UsageError(f"A run is never altered. Choose an --out outside {source.folder}.")
    old = source.manifest
    if (out / MANIFEST).exists():
        with Run(out) as earlier:
            for trial_id in (summary.id for summary in earlier.summaries() if summary.scored):
                if source.is_scored(trial_id) is None or source.evidence(trial_id) != earlier.evidence(trial_id):
                    raise UsageError(f"{out} holds the trials of another run. Choose another --out.")
    changes = {
        "clawgym_version": version("clawgym"),
        "label": f"{old.label}, regraded" + (f" by {judge.name}" if judge else ""),
        "settings": old.settings.model_copy(update={"judge": judge}),
        "regraded_from": old.label,
    }
    writer = RunWriter(out, old.model_copy(update=changes))
    writer.amend(sandboxes=old.sandboxes)  # the source may have grown since an earlier regrade
    return writer


def _fill(writer: RunWriter, source: Run, concurrency: int) -> Regraded:
    before = {summary.id: summary.score for summary in source.summaries()}
    tally, display = Tally(planned=len(before)), Display()
    changed = recovered = failed = 0
    work = partial(_grade_again, writer.manifest)
    display.start(tally)
    try:
        with closing(over_trials(source, before, work, concurrency if writer.manifest.settings.judge else 1)) as graded:
            for trial, evidence in graded:
                # The agent's spending is carried over once. Whatever the judge spends now is new.
                counted = writer.usage(trial.id).keys() - {"judge"}
                usage = {role: used for role, used in trial.usage.items() if role not in counted}
                writer.add(trial._replace(usage=usage), evidence)
                tally.spend(usage.get("judge", Usage()).cost)
                if trial.verdict:
                    tally.scored += 1
                    tally.passed += trial.verdict.passed
                    recovered += before[trial.id] is None
                    changed += before[trial.id] not in (None, trial.verdict.score)
                else:
                    tally.unscored += 1
                    if trial.agent_finished:
                        failed += 1
                        display.tell(f"Unscored: {trial.id.task_id}. {trial.cause}", kind=str(trial.cause)[:60])
                display.show(tally)
    finally:
        display.stop()
    return Regraded(writer.folder, tally.scored, changed, recovered, failed, tally.unscored - failed)


def _grade_again(manifest: Manifest, trial: Trial, dumped: bytes | None) -> tuple[Trial, bytes | None]:
    trial = trial._replace(usage={role: used for role, used in trial.usage.items() if role != "judge"})
    if dumped is None:
        return trial, None
    judge = Judge(manifest.settings.judge) if manifest.settings.judge else None
    # What an outage cut short stays unscored, unless a rule had been broken by then.
    outage = None if trial.agent_finished else InfrastructureError(trial.cause or "The episode was cut short.")
    try:
        trial = trial._replace(verdict=grade(*restore(manifest, trial.id, dumped), judge, outage), cause=None)
    except RejectedError:
        raise
    except InfrastructureError as error:
        trial = trial._replace(verdict=None, cause=str(error))
    if judge and judge.usage.calls:
        trial = trial._replace(usage={**trial.usage, "judge": judge.usage})
    return trial, dumped


def changes_table(results: Sequence[Regraded]) -> Table:
    notes = []
    if any(result.failed for result in results):
        notes.append("Failed: grading failed. The same command tries again.")
    if any(result.cut_short for result in results):
        notes.append("Cut short: the agent's turn never ended. Resume the first run to score these.")
    columns = ["Folder", "Scored", "New score", "Recovered", "Failed", "Cut short"]
    return Table("Regraded trials", columns, [[*map(str, result)] for result in results], notes)
