"""Trials played on a Ray cluster. Only the driver writes the run."""

import logging
import os
from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any

from clawgym import catalog
from clawgym.errors import InfrastructureError, MissingRequirementError, UsageError
from clawgym.runs.agents import fingerprint
from clawgym.runs.playing import Ended, Event, Job, Spent
from clawgym.runs.pools import Report, reports
from clawgym.runs.records import Manifest, Trial


class RayPool:
    def __init__(self, address: str, size: int | None, manifests: Sequence[Manifest]) -> None:
        os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
        try:
            import ray
        except ImportError:
            raise MissingRequirementError("--ray needs Ray: pip install 'clawgym[ray]'") from None
        if address == "local" or "://" in address:
            raise UsageError("--ray takes the HOST:PORT of a running cluster's head, or 'auto'.")
        self._ray: Any = ray
        try:
            ray.init(address, logging_level=logging.ERROR)
        except (ConnectionError, ValueError, RuntimeError) as error:
            raise InfrastructureError(f"No Ray cluster answers at {address}: {error}") from None
        processors = self._ray.cluster_resources().get("CPU", 0)
        if not processors:
            ray.shutdown()
            raise UsageError(f"The Ray cluster at {address} has no node with a CPU to offer.")
        self.size = size or max(1, int(processors))
        # Retries are counted here, since Ray's own would replay a trial that has already spent money.
        share = min(1, max(0.001, int(1000 * processors / self.size) / 1000))
        self._task = self._ray.remote(num_cpus=share, max_retries=0)(_play)
        self._expected = [
            (manifest.fingerprint, {task.id: task.revision for task in manifest.tasks}) for manifest in manifests
        ]
        self._playing: dict[Any, Job] = {}
        self._ready: deque[Report] = deque()

    def start(self, job: Job) -> None:
        code, revisions = self._expected[job.run]
        self._playing[self._task.remote(job, code, revisions[job.id.task_id])] = job

    def wait(self) -> Report:
        while not self._ready:
            for stream in self._ray.wait(list(self._playing), timeout=0.5)[0]:
                self._read(stream)
        return self._ready.popleft()

    def _read(self, stream: Any) -> None:
        job = self._playing[stream]
        try:
            event = self._ray.get(next(stream))
        except self._ray.exceptions.RayTaskError as error:
            event = InfrastructureError(f"A Ray worker cannot play trials: {error.cause!r}")
        except self._ray.exceptions.RayError as error:
            del self._playing[stream]
            if job.retries:
                self.start(job._replace(retries=job.retries - 1))
                return
            steps, evidence = job.ungraded or (0, None)
            trial = Trial(job.id, None, steps, f"Ray lost the trial: {type(error).__name__}.", bool(evidence))
            self._ready.append((job, Ended(trial, evidence)))
            return
        if not isinstance(event, Spent):
            del self._playing[stream]
        self._ready.append((job, event))

    def stop(self) -> Iterator[Report]:
        self._ray.shutdown()  # the cluster ends the tasks of a driver that has left
        return iter(self._ready)


def _play(job: Job, code: str, revision: int) -> Iterator[Event | BaseException]:
    if fingerprint(job.agent) != code:
        yield UsageError(f"A Ray worker has other code for the agent {job.agent}. Install the same everywhere.")
    elif catalog.describe(job.id.task_id).revision != revision:
        yield UsageError(f"A Ray worker has another revision of {job.id.task_id}. Install the same everywhere.")
    else:
        yield from (event for _, event in reports(job))
