"""Plays the trials that some runs still lack, and stores each as it ends."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from itertools import chain, islice, product
from pathlib import Path
from shutil import disk_usage
from typing import NamedTuple

from clawgym.errors import MissingRequirementError, UsageError
from clawgym.models import Client
from clawgym.runs.agents import is_own
from clawgym.runs.options import Options
from clawgym.runs.playing import Ended, Job, NotRun, Spent, make_env
from clawgym.runs.pools import InlinePool, Pool, Report, ThreadPool
from clawgym.runs.progress import Display, Tally
from clawgym.runs.records import Manifest, TrialId
from clawgym.runs.store import RunWriter

DEFAULT_CONCURRENCY = 8
FAILURES_IN_A_ROW = 20
"""After this many, or two for each trial in flight if that is more, the rest would fail too."""
_LEAST_TRIAL_BYTES = 256 * 1024


class Outcome(NamedTuple):
    tally: Tally
    stopped: str | None
    """Why the trials that are left were not started."""
    interrupted: bool


def execute(runs: Mapping[Path, Manifest], options: Options) -> Outcome:
    with ExitStack() as stack:
        # All are opened first, so that a run that cannot be resumed is refused before any money is spent.
        writers = [stack.enter_context(RunWriter(folder, manifest)) for folder, manifest in runs.items()]
        return _Runner(writers, _choose_pool(options), options).run()


def _choose_pool(options: Options) -> Pool:
    if options.ray:
        from clawgym.runs.cluster import RayPool

        return RayPool(options.ray, options.concurrency)
    # A user's own agent may keep state that threads would mix up.
    waits = bool(options.model or options.judge or options.user_model)
    own = any(map(is_own, options.agent))
    size = options.concurrency or (DEFAULT_CONCURRENCY if waits and not own else 1)
    return ThreadPool(size) if size > 1 else InlinePool()


class _Runner:
    def __init__(self, writers: Sequence[RunWriter], pool: Pool, options: Options) -> None:
        self.writers, self.pool, self.options = writers, pool, options
        self.display = Display()
        self.tally = Tally()
        self.stopped: str | None = None
        self.in_flight = 0
        self._failures = 0
        self._open_costs: dict[tuple[int, TrialId], float] = {}
        self._ended = 0
        self._ended_cost = 0.0
        self._trial_bytes = _LEAST_TRIAL_BYTES
        for writer in writers:
            scored, passed = writer.counts()
            self.tally.planned += writer.manifest.planned
            self.tally.scored += scored
            self.tally.passed += passed
            for usage in writer.usage().values():
                self.tally.spend(usage.cost)

    def run(self) -> Outcome:
        try:
            self._play_all()
        except KeyboardInterrupt:
            return Outcome(self.tally, "The run was interrupted.", interrupted=True)
        finally:
            self.display.stop()
            for job, event in self.pool.stop():
                if isinstance(event, Spent | Ended):
                    self._store(job, event)
        return Outcome(self.tally, self.stopped, interrupted=False)

    def _play_all(self) -> None:
        if not self.options.ray:
            self._check_models()
            self._check_needs()
        self.display.start(self.tally)
        jobs = self._jobs()
        while True:
            while self._has_room() and (job := next(jobs, None)):
                self.pool.start(job)
                self.in_flight += 1
            if not self.in_flight:
                return
            self._note(self.pool.wait())
            self.display.show(self.tally)

    def _check_models(self) -> None:
        """A judge, or the last model of a sweep, may first be called when much has been spent."""
        for writer in self.writers:
            for model in writer.manifest.models.values():
                if not Client(model).check() and self.options.max_cost:
                    raise UsageError(f"{model.name}: {_NO_PRICE}")

    def _check_needs(self) -> None:
        """Say at once what this machine cannot run, and build any image before the trials want it."""
        remedies: dict[tuple[str, ...], str | None] = {}
        for writer in self.writers:
            for task in (task for task in writer.manifest.tasks if task.needs):
                kind = (task.suite, task.category, task.family, *task.needs)
                if kind not in remedies:
                    remedies[kind] = _remedy(task.id, writer.manifest)
                if remedy := remedies[kind]:
                    self._skip(writer, task.id, remedy)

    def _skip(self, writer: RunWriter, task_id: str, remedy: str) -> None:
        manifest = writer.manifest
        if task_id in manifest.not_run:
            return
        trials = product([task_id], manifest.seeds, range(manifest.trials))
        if left := sum(not writer.is_scored(TrialId(*trial)) for trial in trials):
            writer.amend(not_run=manifest.not_run | {task_id: remedy})
            self.tally.not_run += left
            self.display.tell(f"Some tasks will not be run. {remedy}", kind=remedy)

    def _jobs(self) -> Iterator[Job]:
        """One trial of each run comes first, so that a wrong key shows at once. Those that have failed come last."""
        again: list[Job] = []
        runs = [self._untried(run, again) for run in range(len(self.writers))]
        yield from chain(*(islice(jobs, 1) for jobs in runs), *runs)
        for job in again:
            writer = self.writers[job.run]
            earlier = writer.trial(job.id)
            evidence = earlier.agent_finished and writer.evidence(job.id)
            yield job._replace(ungraded=(earlier.steps, evidence)) if evidence else job

    def _untried(self, run: int, again: list[Job]) -> Iterator[Job]:
        writer = self.writers[run]
        tasks = {task.id: task for task in writer.manifest.tasks}
        for trial_id in writer.manifest.trial_ids():
            scored = writer.is_scored(trial_id)
            if scored or trial_id.task_id in writer.manifest.not_run:
                continue
            alone = {"tasks": [tasks[trial_id.task_id]], "seeds": [trial_id.seed], "not_run": {}}
            job = Job(run, trial_id, writer.manifest.model_copy(update=alone), self.options.retries)
            if scored is None:
                yield job
            else:
                again.append(job)

    def _has_room(self) -> bool:
        return not self.stopped and self.in_flight < self.pool.size and self._has_disk() and self._has_money()

    def _has_disk(self) -> bool:
        """No trial starts, and is paid for, unless there should be room to store it."""
        folder = self.writers[0].folder
        enough = disk_usage(folder).free > (self.in_flight + 1) * self._trial_bytes
        if not enough and not self.in_flight:
            self.stopped = f"The disk that holds {folder} is full. Every finished trial is stored."
        return enough

    def _has_money(self) -> bool:
        if (limit := self.options.max_cost) is None:
            return True
        if self.tally.cost is None:
            raise UsageError(_NO_PRICE)
        if self.tally.cost >= limit:
            self.stopped = f"${self.tally.cost:,.2f} has been spent, which reaches --max-cost."
        # Trials in flight run to their end, so no more start than the money left should pay for. Until that
        # can be told, they start slowly.
        mean = self._ended_cost / max(1, self._ended)
        return self.in_flight <= self._ended and self.tally.cost + self.in_flight * mean < limit

    def _note(self, report: Report) -> None:
        job, event = report
        if isinstance(event, BaseException):
            raise event
        if isinstance(event, NotRun):
            self.in_flight -= 1
            self._skip(self.writers[job.run], job.id.task_id, event.remedy)
            return
        self._store(job, event)
        if isinstance(event, Ended):
            self._note_end(job, event)
        elif self.options.max_cost and event.usage.cost is None:
            raise UsageError(_NO_PRICE)

    def _store(self, job: Job, event: Spent | Ended) -> None:
        writer, key = self.writers[job.run], (job.run, job.id)
        if isinstance(event, Spent):
            writer.add_usage(job.id, {event.role: event.usage})
            self.tally.spend(event.usage.cost)
            self._open_costs[key] = self._open_costs.get(key, 0.0) + (event.usage.cost or 0.0)
            return
        if event.sandbox and event.sandbox not in writer.manifest.sandboxes:
            writer.amend(sandboxes=sorted([*writer.manifest.sandboxes, event.sandbox]))
        writer.add(event.trial, event.evidence)
        self._trial_bytes = max(self._trial_bytes, len(event.evidence or b""))
        self._ended += 1
        self._ended_cost += self._open_costs.pop(key, 0.0)
        if verdict := event.trial.verdict:
            self.tally.scored += 1
            self.tally.passed += verdict.passed
        else:
            self.tally.unscored += 1

    def _note_end(self, job: Job, ended: Ended) -> None:
        self.in_flight -= 1
        if ended.rejected:  # the trials in flight are partly paid for, so they run to their end
            self.stopped = ended.rejected
            self.display.tell("A model was rejected, so no more trials start.", kind="rejected")
        trial = ended.trial
        where = f"{job.id.task_id}, seed {job.id.seed}, trial {job.id.trial}"
        if ended.traceback:
            place = "".join(line for line in ended.traceback.splitlines() if line.startswith("  File "))
            self.display.tell(f"The agent raised an error in {where}:\n{ended.traceback}", kind=place)
        elif trial.cause:
            self.display.tell(f"Unscored: {where}. {trial.cause}", kind=trial.cause[:60])
        self._failures = 0 if trial.verdict or trial.agent_finished else self._failures + 1
        if self._failures >= max(FAILURES_IN_A_ROW, 2 * self.pool.size) and not self.stopped:
            self.stopped = f"{self._failures} trials in a row have failed. The last: {trial.cause}"


_NO_PRICE = (
    "--max-cost cannot be kept, since a price is unknown. Give each model its `prices`, and an agent that "
    "calls a model by itself a `usage`. A run with scored trials of unknown cost needs another --out."
)


def _remedy(task_id: str, manifest: Manifest) -> str | None:
    try:
        with closing(make_env(task_id, manifest.settings)) as env:
            env.reset(seed=manifest.seeds[0])
    except MissingRequirementError as missing:
        return str(missing)
    except UsageError:
        raise
    except Exception:  # its trials will meet this too, and record it
        return None
    return None
