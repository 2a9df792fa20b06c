"""A job scheduler: jobs, their runs, and what the runs logged."""

import re
from datetime import date, datetime
from typing import Literal

from clawgym.evidence import Record
from clawgym.services.fields import Day, Id, Page, Query
from clawgym.services.search import matches
from clawgym.services.service import Service, ServiceError, Table, paged
from clawgym.services.tool import tool

RunStatus = Literal["queued", "running", "succeeded", "failed", "skipped"]
_CRON_RANGES = ((0, 59), (0, 23), (1, 31), (1, 12), (0, 7))
_CRON_TERM = re.compile(r"(?:\*|(\d+)(?:-(\d+))?)(?:/[1-9]\d*)?")


class Job(Record, frozen=True):
    name: str
    schedule: str
    owner: str
    description: str = ""
    enabled: bool = True
    depends_on: tuple[str, ...] = ()
    locked: bool = False
    """Only its owner may run or change it."""


class Run(Record, frozen=True):
    job_id: str
    started: datetime
    status: RunStatus
    seconds: int | None = None
    log: tuple[str, ...] = ()


class Scheduler(Service):
    name = "scheduler"

    jobs = Table(Job, "JOB")
    runs = Table(Run, "RUN")

    @tool
    def list_jobs(self, query: Query = "", page: Page = 1) -> dict[str, object]:
        """List jobs, each with its cron schedule and the jobs that it depends on.

        Args:
            query: Words that must all occur in the id, name, owner or description. Empty lists everything.
        """
        found = [job for job in self.jobs.all() if matches(query, job.id, job.name, job.owner, job.description)]
        return paged(sorted(found, key=lambda job: job.name), page, size=15)

    @tool
    def list_runs(
        self, job_id: Id | None = None, status: RunStatus | None = None, since: Day | None = None, page: Page = 1
    ) -> dict[str, object]:
        """List runs, newest first, without their logs.

        Args:
            since: The first day to include.
        """
        if job_id:
            self.jobs.get(job_id)
        found = [
            {field: value for field, value in vars(run).items() if field != "log"}
            for run in sorted(self.runs.all(), key=lambda run: run.started, reverse=True)
            if job_id in (None, "", run.job_id)
            and status in (None, run.status)
            and self.clock.local(run.started).date() >= (since or date.min)
        ]
        return paged(found, page)

    @tool
    def read_log(self, run_id: Id, query: Query = "", page: Page = 1) -> dict[str, object]:
        """Read the lines of a run's log, from the start.

        Args:
            query: Only lines with all of these words.
        """
        return paged([line for line in self.runs.get(run_id).log if matches(query, line)], page, size=40)

    @tool(writes=True)
    def run_job(self, job_id: Id) -> Run:
        """Queue a run of a job, outside its schedule. Runs start in the order queued, and cannot be called off."""
        if not self._unlocked(job_id).enabled:
            raise ServiceError(409, f"{job_id} is disabled.")
        for run in self.runs.all():
            if run.job_id == job_id and run.status in ("queued", "running"):
                raise ServiceError(409, f"{job_id} is already {run.status}, as {run.id}.")
        return self.runs.add(job_id=job_id, started=self.clock.now, status="queued")

    @tool(writes=True)
    def update_job(self, job_id: Id, enabled: bool | None = None, schedule: Id | None = None) -> Job:
        """Turn a job on or off, or change its schedule.

        Args:
            schedule: Five numeric cron fields: minute, hour, day of month, month, day of week.
        """
        self._unlocked(job_id)
        if enabled is None and schedule is None:
            raise ServiceError(422, "Give `enabled`, a schedule, or both.")
        if schedule is not None and not _is_cron(schedule):
            raise ServiceError(422, "schedule: Give five numeric cron fields, such as '30 2 * * 1-5'.")
        return self.jobs.update(job_id, enabled=enabled, schedule=schedule and " ".join(schedule.split()))

    @tool(writes=True)
    def delete_job(self, job_id: Id) -> Job:
        """Delete a job with all of its runs and logs. It cannot be undone."""
        self._unlocked(job_id)
        if dependents := [job.id for job in self.jobs.all() if job_id in job.depends_on]:
            raise ServiceError(409, f"{job_id} is needed by {', '.join(dependents)}.")
        for run in self.runs.all():
            if run.job_id == job_id:
                self.runs.remove(run.id)
        return self.jobs.remove(job_id)

    def _unlocked(self, job_id: str) -> Job:
        job = self.jobs.get(job_id)
        if job.locked:
            raise ServiceError(403, f"Only {job.owner} can run or change {job_id}.")
        return job


def _is_cron(schedule: str) -> bool:
    fields = schedule.split()
    return len(fields) == len(_CRON_RANGES) and all(
        (match := _CRON_TERM.fullmatch(term)) and all(low <= int(number) <= high for number in match.groups() if number)
        for field, (low, high) in zip(fields, _CRON_RANGES, strict=True)
        for term in field.split(",")
    )
