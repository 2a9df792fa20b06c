"""Kills, interrupts, full and read-only disks, and other processes on the same folder."""

import json
import os
import shlex
import signal
import subprocess
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest
from runs.running import COMMAND, SLOW_AGENT, TASK, can_unshare, manifest, scores, started, summaries, usage, wait_for

from clawgym.errors import UsageError
from clawgym.runs.records import Trial, TrialId
from clawgym.runs.store import DATABASE, MANIFEST, Run, RunWriter, StorageError

needs_mounts = pytest.mark.skipif(not can_unshare("--mount"), reason="needs a mount namespace of its own")
CLAWGYM = shlex.join(COMMAND[:-1])


@contextmanager
def running(*flags, **environment):
    command = [*COMMAND, TASK, *map(str, flags), "--out", "out"]
    # A shell's background jobs ignore SIGINT, and their children would inherit that.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=os.environ | environment) as process:
        signal.signal(signal.SIGINT, previous)
        try:
            yield process
        finally:
            process.kill()


def with_own_mounts(script):
    command = ["unshare", "--map-root-user", "--mount", "sh", "-ec", script]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert ended.returncode == 0, ended.stderr
    return ended


def test_kills_lose_and_repeat_nothing(run, own_agent):
    flags = [*own_agent(SLOW_AGENT), "--instances", 30, "--fault-rate", 0.3, "--concurrency", 4]
    kept = []
    for more in (1, 7, 3):
        enough = len(kept) + more
        with running(*flags, PACE_S="0.02") as process:
            wait_for(lambda enough=enough: len(summaries("out")) >= enough, process)
        assert set(kept) < set(summaries("out"))
        kept = summaries("out")
    Path("started").unlink()
    resumed = run(TASK, *flags)
    assert len(started()) == 90 - len(kept) > 0
    unbroken = run(TASK, *flags, out="unbroken")
    assert summaries("out") == summaries("unbroken")
    assert resumed.out == unbroken.out.replace("in unbroken", "in out")


@pytest.mark.parametrize("concurrency", [1, 3])
def test_ctrl_c_does_not_wait_for_the_agent(own_agent, concurrency):
    hangs = SLOW_AGENT.replace("    agent =", "    time.sleep(600 * os.path.exists('hang'))\n    agent =")
    with running(*own_agent(hangs), "--trials", 10_000, "--concurrency", concurrency) as process:
        wait_for(lambda: summaries("out"), process)
        Path("hang").touch()
        process.send_signal(signal.SIGINT)
        said = process.communicate(timeout=60)[1]
    assert process.returncode == 130 and "Traceback" not in said and "run again with --out out" in said
    assert set(scores("out")) == {1.0}


def test_money_spent_before_a_kill_is_counted(run, server):
    flags = ["--model", "scripted", "--api-base", server.api_base, "--trials", 1]
    solve, released = server.script, threading.Event()
    server.script = lambda request: (request.step < 3 or released.wait(120)) and solve(request)
    with running(*flags) as process:
        wait_for(lambda: len(server.requests) == 4 and usage("out")["agent"].calls == 3, process)
    released.set()
    assert run(TASK, *flags).code == 0
    assert usage("out")["agent"].calls == 3 + summaries("out")[0].steps


def test_a_second_runner_is_refused_while_readers_are_served(run, own_agent):
    flags = [*own_agent(SLOW_AGENT), "--trials", 10_000]
    with running(*flags) as process:
        wait_for(lambda: summaries("out"), process)
        ended = run(TASK, *flags)
        assert ended.code == 2 and "Another process is writing" in ended.err
        with Run(Path("out")) as reader:
            seen = len(reader.summaries())
            wait_for(lambda: len(reader.summaries()) > seen, process)


@needs_mounts
def test_a_full_disk_loses_no_finished_trial(own_agent):
    command = f"{CLAWGYM} run {TASK} {shlex.join(own_agent(SLOW_AGENT))} --trials 60 --concurrency 4 --out disk/out"
    ended = with_own_mounts(f"""
        mkdir disk; mount -t tmpfs -o size=1m none disk
        {command} || echo "exit code $?"
        mount -o remount,size=50m disk
        {command}; cp -r disk/out out
    """)
    assert "is full" in ended.stderr and "exit code 3" in ended.stdout and "Traceback" not in ended.stderr
    assert (scores("out"), len(started())) == ([1.0] * 60, 60)


def test_a_write_that_fails_midway_leaves_no_part_of_its_trial(run):
    run(TASK, "--agent", "reference")
    with RunWriter(Path("out"), manifest("out")) as writer:
        writer._database.execute("PRAGMA max_page_count = 1")  # no more pages than it has
        with pytest.raises(StorageError, match="disk is full"):
            writer.add(Trial(TrialId(TASK, 0, 0), None, 1, "down"), os.urandom(100_000))
    assert scores("out") == [1.0] * 3


@needs_mounts
def test_a_read_only_disk_serves_finished_and_killed_runs(run, own_agent):
    run(TASK, "--agent", "reference", out="finished")
    with running(*own_agent(SLOW_AGENT), "--trials", 10_000) as process:
        wait_for(lambda: len(started()) > 3, process)
    ended = with_own_mounts(f"""
        mount --bind -o ro . "$PWD"; cd "$PWD"; if touch new; then exit 1; fi
        {CLAWGYM} report finished out --json
    """)
    assert sorted(report["scored"] for report in json.loads(ended.stdout)) == [3, len(summaries("out"))]


@pytest.mark.parametrize(
    ("file", "content", "complaint"),
    [
        (MANIFEST, '{"version": 99}', "format version 99"),
        (MANIFEST, '{"name": "a web app"}', "cannot be read as a run's manifest"),
        (DATABASE, "not a database, " * 100, "not a database"),
    ],
)
def test_a_damaged_or_newer_run_is_left_as_it_is(run, file, content, complaint):
    run(TASK, "--agent", "reference")
    Path("out", file).write_text(content)
    with pytest.raises(UsageError, match=complaint):
        summaries("out")
    assert complaint in run(TASK, "--agent", "reference").err
    assert Path("out", file).read_text() == content
