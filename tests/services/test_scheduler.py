from datetime import timedelta

import pytest
from office import NOW, Office

from clawgym.services.scheduler import Job, Run, Scheduler


@pytest.fixture
def office():
    nightly = {"schedule": "0 2 * * *", "owner": "ada@co.example"}
    log = (*(f"INFO batch {number}" for number in range(45)), "ERROR disk full")
    return Office(
        Scheduler(
            jobs=[
                Job(id="JOB-1", name="export", **nightly),
                Job(id="JOB-2", name="report", depends_on=("JOB-1",), **nightly),
                Job(id="JOB-3", name="payroll", locked=True, **nightly),
            ],
            runs=[
                Run(id="RUN-1", job_id="JOB-1", started=NOW - timedelta(1), status="failed", log=log),
                Run(id="RUN-2", job_id="JOB-2", started=NOW, status="skipped"),
            ],
        )
    )


def test_listings_filter_and_leave_out_the_logs(office):
    assert office.ids(Scheduler.list_jobs, query="pay") == ["JOB-3"]
    assert office.ids(Scheduler.list_runs) == ["RUN-2", "RUN-1"]
    assert office.ids(Scheduler.list_runs, status="failed") == ["RUN-1"]
    assert office.ids(Scheduler.list_runs, since="2026-03-10") == ["RUN-2"]
    assert "disk full" not in str(office(Scheduler.list_runs))


def test_a_log_is_paged_and_searched(office):
    assert office(Scheduler.read_log, run_id="RUN-1")["next_page"] == 2
    assert office(Scheduler.read_log, run_id="RUN-1", query="error")["items"] == ["ERROR disk full"]
    assert office.refusal(Scheduler.read_log, run_id="RUN-3") == 404


def test_a_job_is_queued_once_and_only_while_enabled(office):
    assert office(Scheduler.run_job, job_id="JOB-1")["status"] == "queued"
    assert office.refusal(Scheduler.run_job, job_id="JOB-1") == 409
    office(Scheduler.update_job, job_id="JOB-2", enabled=False)
    assert office.refusal(Scheduler.run_job, job_id="JOB-2") == 409


def test_a_schedule_is_stored_with_single_spaces(office):
    assert office(Scheduler.update_job, job_id="JOB-1", schedule="*/15  2,4 * * 1-5")["schedule"] == "*/15 2,4 * * 1-5"


@pytest.mark.parametrize("schedule", ["", "daily", "0 24 * * *", "0 2 * *", "*/0 * * * *", "0 2 0 * *"])
def test_a_bad_schedule_is_refused(office, schedule):
    assert office.refusal(Scheduler.update_job, job_id="JOB-1", schedule=schedule) == 422


def test_a_job_that_is_needed_cannot_be_deleted(office):
    assert office.refusal(Scheduler.delete_job, job_id="JOB-1") == 409
    office(Scheduler.delete_job, job_id="JOB-2")
    assert office.ids(Scheduler.list_runs) == ["RUN-1"]


@pytest.mark.parametrize("tool", [Scheduler.run_job, Scheduler.update_job, Scheduler.delete_job])
def test_a_locked_job_is_its_owners(office, tool):
    assert office.refusal(tool, job_id="JOB-3") == 403
