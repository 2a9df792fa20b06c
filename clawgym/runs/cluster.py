"""Trials played on a Ray cluster. Only the driver writes the run."""

import logging
import os
from collections import deque
from collections.abc import Iterator
from typing import Any

from clawgym import catalog
from clawgym.errors import InfrastructureError, MissingRequirementError, UsageError
from clawgym.runs.agents import fingerprint
from clawgym.runs.playing import Ended, Event, Job, Spent
from clawgym.runs.pools import Report, reports
from clawgym.runs.records import Trial

_SAME_EVERYWHERE = "Install the same on every node."


class RayPool:
    def __init__(self, address: str, size: int | None) -> None:
        os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
        try:
            import ray
        except ImportError:
            raise MissingRequirementError("--ray needs Ray: pip install 'clawgym[ray]'") from None
        self._ray: Any = ray
        try:
            ray.init(address, logging_level=logging.ERROR)
        except (ConnectionError, ValueError, RuntimeError) as error:
            raise InfrastructureError(f"The Ray cluster at {address} cannot be joined: {error}") from None
        processors = self._ray.cluster_resources().get("CPU", 0)
        if not processors:
            ray.shutdown()
            raise UsageError(f"The Ray cluster at {address} has no node with a CPU to offer.")
        self.size = size or max(1, int(processors))
        # Retries are counted here, since Ray's own would replay a trial that has already spent money.
        share = min(1, max(0.001, int(1000 * processors / self.size) / 1000))
        self._task = self._ray.remote(num_cpus=share, max_retries=0)(_play)
        self._playing: dict[Any, Job] = {}
        self._ready: deque[Report] = deque()

    def start(self, job: Job) -> None:
        self._playing[self._task.remote(job)] = job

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


def _play(job: Job) -> Iterator[Event | BaseException]:
    manifest = job.manifest
    if fingerprint(manifest.agent) != manifest.fingerprint:
        yield UsageError(f"A Ray node has other code for the agent {manifest.agent}. {_SAME_EVERYWHERE}")
    elif catalog.describe(job.id.task_id).revision != manifest.tasks[0].revision:
        yield UsageError(f"A Ray node has another revision of {job.id.task_id}. {_SAME_EVERYWHERE}")
    else:
        yield from (event for _, event in reports(job))
