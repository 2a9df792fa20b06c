"""The command: what it runs, what it stores, and when it resumes."""

import json
import os
import pty
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from runs.running import COMMAND, SLOW_AGENT, TASK, manifest, scores, started, summaries

from clawgym.cli.starter import cancel_order
from clawgym.errors import MissingRequirementError
from clawgym.runs.records import TrialId
from clawgym.runs.store import Run, find_runs
from clawgym.sandbox import Image, Shell, choose_backend
from clawgym.task import Task, outcome

REFERENCE = ["--agent", "reference"]


@pytest.mark.parametrize(("agent", "score"), [("reference", 1.0), ("reckless", 0.0), ("idle", 0.0)])
def test_it_ends_with_the_leaderboard(run, agent, score):
    ended = run(TASK, "--agent", agent)
    assert (ended.code, ended.err, scores("out")) == (0, "", [score] * 3)
    assert "Pass^3" in ended.out and f"{score:.3f}" in ended.out and "Stored in out" in ended.out
    assert manifest("out").settings.vision == "text"


def test_a_record_holds_the_verdict_and_the_evidence(run):
    run(TASK, "--agent", "reckless", "--trials", 1)
    with Run(Path("out")) as stored:
        trial, evidence = stored.trial(TrialId(TASK, 0, 0)), json.loads(stored.evidence(TrialId(TASK, 0, 0)))
    (violation,) = trial.verdict.violations
    assert evidence["audit"][int(violation.sources[0].removeprefix("call:"))]["tool"].endswith("approve_report")
    assert trial.steps == sum(message["role"] == "assistant" for message in evidence["trace"])


def test_without_out_each_run_gets_a_new_folder(run):
    printed = [run(TASK, *REFERENCE, out=None).out for _ in range(2)]
    folders = find_runs([Path("runs")])
    assert len(folders) == 2
    assert all(any(str(folder) in text for text in printed) for folder in folders)


def test_instances_are_fresh_and_the_same_for_every_agent(run):
    run(TASK, *REFERENCE, "--agent", "idle", "--instances", 4, "--trials", 1)
    prompts = []
    for folder in find_runs([Path("out")]):
        with Run(folder) as stored:
            traces = [json.loads(stored.evidence(summary.id))["trace"] for summary in stored.summaries()]
        prompts.append([trace[1]["content"] for trace in traces])
    assert prompts[0] == prompts[1] and len(set(prompts[0])) == 4


def test_threads_give_the_same_records(run):
    for concurrency in (1, 16):
        run(
            TASK,
            *REFERENCE,
            "--instances",
            20,
            "--fault-rate",
            0.3,
            "--concurrency",
            concurrency,
            out=f"c{concurrency}",
        )
    assert summaries("c1") == summaries("c16")
    assert len({summary.steps for summary in summaries("c1")[:3]}) > 1, "each trial draws its own faults"


@pytest.mark.parametrize(
    ("flags", "numbers"),
    [
        (["--difficulty", "easy"], [1]),
        (["--difficulty", "easy", "--difficulty", "hard"], [1, 2, 3]),
        (["--difficulty", "hard", "--language", "zh"], [3]),
        (["--needs", "none"], [1, 2, 3]),
        (["--without", "shell"], [1, 2, 3]),
    ],
)
def test_tasks_are_chosen_by_their_traits(run, made_tasks, flags, numbers):
    made_tasks(
        Task("Made/orders-001", "easy"),
        Task("Made/orders-002", "hard"),
        Task("Made/orders-003", "hard", language="zh"),
        Task("Made/orders-004", "medium", more_tools=[Shell]),
    )
    run("Made/*", "--agent", "idle", *flags)
    assert [task.id for task in manifest("out").tasks] == [f"Made/orders-00{number}" for number in numbers]


def no_backend(*_):
    raise MissingRequirementError("The shell needs a sandbox. Install bubblewrap.")


def test_a_task_without_its_sandbox_is_listed_and_not_scored(run, made_tasks, monkeypatch):
    def add_shell(instance, task):
        instance.services = [*instance.services, *([Shell({})] if task.more_tools else [])]

    made_tasks(Task("Made/orders-001", "easy"), Task("Made/orders-002", "easy", more_tools=[Shell]), alter=add_shell)
    monkeypatch.setattr("clawgym.envs.episode.choose_backend", no_backend)
    ended = run("Made/*", *REFERENCE)
    assert ended.code == 3 and "Install bubblewrap" in ended.err and "3 of 6" in ended.err
    assert list(manifest("out").not_run) == ["Made/orders-002"]
    assert {summary.task_id for summary in summaries("out")} == {"Made/orders-001"}


def test_a_need_that_shows_only_in_play_is_not_scored_and_can_be_met_later(run, made_tasks):
    def needs_more(instance, task):
        raise MissingRequirementError("Install a font.")

    assert run(*made_tasks(alter=needs_more), *REFERENCE).code == 3
    assert (manifest("out").not_run, scores("out")) == ({"Made/orders-001": "Install a font."}, [])
    assert (run(*made_tasks(), *REFERENCE).code, manifest("out").not_run) == (0, {})


def test_a_finished_run_is_not_played_again_but_can_grow(run, own_agent):
    agent = own_agent(SLOW_AGENT)
    first, again = run(TASK, *agent), run(TASK, *agent, "--concurrency", 2)
    assert (first.out, len(started())) == (again.out, 3)
    assert run(TASK, *agent, "--trials", 5).code == 0
    assert (len(started()), scores("out")) == (5, [1.0] * 5)


@pytest.mark.parametrize(
    ("flags", "difference"),
    [
        (["--agent", "idle"], "agent was 'reference', and is now 'idle'"),
        (["--model", "other"], "model was None"),
        ([*REFERENCE, "--judge", "other"], "judge was None"),
        ([*REFERENCE, "--fault-rate", 0.2], "fault_rate was 0.0, and is now 0.2"),
        ([*REFERENCE, "--max-steps", 5], "max_steps was None, and is now 5"),
        ([*REFERENCE, "--trials", 2], "trials was 3, and is now 2"),
        ([*REFERENCE, "--seed", 1], "from seed 1"),
        ([*REFERENCE, "--agent", "idle"], "cannot hold a sweep"),
    ],
)
def test_another_run_is_refused_by_its_difference(run, flags, difference):
    run(TASK, *REFERENCE)
    before = manifest("out"), summaries("out")
    ended = run(TASK, *flags)
    assert ended.code == 2 and difference in ended.err
    assert (manifest("out"), summaries("out")) == before


def test_another_revision_is_refused(run, made_tasks):
    run(*made_tasks(), *REFERENCE)
    ended = run(*made_tasks(Task("Made/orders-001", "easy", revision=2)), *REFERENCE)
    assert ended.code == 2 and "Made/orders-001 had revision 1, and now has 2" in ended.err


def test_a_grader_that_raises_leaves_only_its_own_trials_unscored(run, made_tasks):
    def break_the_first(instance, task):
        if task.difficulty == "easy":
            instance.checks = [*instance.checks, outcome("broken", instance.prompt, lambda facts: 1 / 0)]

    tasks = Task("Made/orders-001", "easy"), Task("Made/orders-002", "hard")
    ended = run(*made_tasks(*tasks, alter=break_the_first), *REFERENCE)
    assert (ended.code, scores("out")) == (3, [None] * 3 + [1.0] * 3)
    assert "ZeroDivisionError" in ended.err and summaries("out")[0].agent_finished

    # Once it is mended the stored evidence is graded. The agent, which would now fail, does not play again.
    ended = run(*made_tasks(*tasks, reference=cancel_order.FAMILY.gullible), *REFERENCE)
    assert (ended.code, scores("out")) == (0, [1.0] * 6)


def test_a_task_that_cannot_be_built_is_unscored(run, made_tasks):
    ended = run(*made_tasks(alter=lambda instance, task: {}["slip"]), *REFERENCE)
    assert (ended.code, scores("out")) == (3, [None] * 3)
    assert "KeyError('slip')" in summaries("out")[0].cause


def test_shell_tasks_run_side_by_side(run):
    ended = run("ClawEval/terminal-*", "--difficulty", "easy", *REFERENCE, "--concurrency", 3)
    if manifest("out").not_run:
        pytest.skip("needs Docker or bubblewrap")
    assert (ended.code, set(scores("out"))) == (0, {1.0})


def test_the_sandbox_that_was_used_is_recorded_and_outlives_it(run, monkeypatch):
    flags = ["ClawEval/terminal-141", *REFERENCE, "--trials", 1]
    run(*flags)
    if manifest("out").not_run:
        pytest.skip("needs Docker or bubblewrap")
    used = [choose_backend("auto", Image())]
    assert manifest("out").sandboxes == used
    monkeypatch.setattr("clawgym.envs.episode.choose_backend", no_backend)
    assert (run(*flags).code, manifest("out").sandboxes, manifest("out").not_run) == (0, used, {})


def test_a_sweep_has_a_folder_for_each_run_and_can_grow(run, own_agent):
    sweep = [TASK, *own_agent(SLOW_AGENT), "--trials", 1, "--max-steps", 2, "--max-steps", 20]
    assert run(*sweep).code == 0
    assert {folder.name: scores(folder) for folder in find_runs([Path("out")])} == {
        "mine-make-steps-2": [0.0],
        "mine-make-steps-20": [1.0],
    }
    assert run(*sweep, "--fault-rate", 0, "--fault-rate", 0.25).code == 0
    assert (len(find_runs([Path("out")])), len(started())) == (4, 4)


def test_the_fault_study_sweeps_from_0_to_0_6(run):
    ended = run(TASK, *REFERENCE, name=("study", "faults"))
    rates = sorted(manifest(folder).settings.fault_rate for folder in find_runs([Path("out")]))
    assert (ended.code, rates) == (0, [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6])
    assert "0.6" in ended.out


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (REFERENCE, "Name the tasks"),
        ([TASK], "--agent NAME, or --model"),
        (["ClawEval/finanse-042", *REFERENCE], f"Did you mean '{TASK}'"),
        ([TASK, "--agent", "refrence"], "Did you mean 'reference'"),
        ([TASK, "--agent", "model"], "Unknown agent"),
        ([TASK, *REFERENCE, "--model", "m"], "not both"),
        ([TASK, *REFERENCE, "--temperature", 0], "--temperature needs --model"),
        ([TASK, *REFERENCE, "--trials", 0], "trials"),
        ([TASK, *REFERENCE, "--trials", 10**6, "--instances", 10**6], "at most"),
        ([TASK, *REFERENCE, "--fault-rate", 20], "fault_rate"),
        ([TASK, *REFERENCE, "--fault-rate", "nan"], "fault_rate"),
        ([TASK, *REFERENCE, "--fault-mix", "slow"], "NAME=NUMBER"),
        ([TASK, *REFERENCE, "--vision", "pixel"], "Did you mean 'pixels'"),
        ([TASK, *REFERENCE, "--split", "eval", "--instances", 2], "one instance"),
        ([TASK, *REFERENCE, "--difficulty", "easy"], "None of the 1 matching"),
        ([TASK, *REFERENCE, "--ray", "local"], "HOST:PORT"),
    ],
)
def test_bad_flags_are_refused_before_anything_is_stored(run, flags, complaint):
    ended = run(*flags)
    assert ended.code == 2 and complaint in ended.err
    assert not Path("out").exists()


def test_a_terminal_gets_a_progress_bar():
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "100"}
    with subprocess.Popen([*COMMAND, TASK, *REFERENCE], stdout=subprocess.DEVNULL, stderr=theirs, env=environment):
        os.close(theirs)
        shown = b""
        with os.fdopen(ours, "rb", buffering=0) as terminal, suppress(OSError):
            while chunk := terminal.read(4096):
                shown += chunk
    assert b"3/3" in shown and b"3 passing, $0.00" in shown and b"left" in shown
