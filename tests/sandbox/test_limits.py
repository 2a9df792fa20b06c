"""Whatever the agent does, it gets an observation and its workspace can be frozen."""

import signal

import pytest

from clawgym.sandbox import sandbox

MIB = 1 << 20


@pytest.mark.parametrize("with_server", [False, True])
def test_a_timeout_stops_all_that_the_command_started(start, sleeper, with_server):
    episode = start()
    if with_server:
        episode.out(sleeper.command)
    late = "sh -c 'sleep 0.6; touch late'"
    reply = episode.bash(f"echo begun; setsid {late} & timeout 9 {late} & {late}", timeout_s=0.2)
    assert reply["exit_code"] is None
    assert "time limit of 0.2 s" in reply["note"]
    assert reply["stdout"] == "begun\n"
    assert episode.out("sleep 0.7; ls") == ""
    assert bool(sleeper.pid()) == with_server


def test_a_timeout_is_capped(start):
    assert "0.1 s" in start(command_s=0.1).bash("sleep 100", timeout_s=1e300)["note"]


def test_a_background_process_lives_on_and_can_log(start):
    episode = start()
    job = "until [ -e go ]; do sleep 0.01; done; head -c 1000000 /dev/zero && touch done"
    assert episode.out(f"sleep 600 & ({job}) & echo started") == "started\n"
    assert episode.out("touch go; until [ -e done ]; do sleep 0.01; done; echo logged") == "logged\n"


def test_output_is_capped(start):
    episode = start(output_bytes=MIB, reply_chars=100)
    endless = episode.bash("yes")
    assert endless["exit_code"] is None
    assert "1,048,576 bytes of output" in endless["note"]
    assert len(endless["stdout"]) < 200
    long = episode.bash("seq 10000 >&2")
    assert long["exit_code"] == 0
    assert long["stderr"].startswith("1\n2\n")
    assert long["stderr"].endswith("9999\n10000\n")
    assert "left out" in long["note"]


@pytest.mark.parametrize("folder", ["/workspace", "/tmp", "/dev/shm"])
def test_the_disk_limit_is_on_the_total(start, folder):
    episode = start(disk_bytes=MIB)
    reply = episode.bash(f"for i in 1 2 3; do head -c 400000 /dev/zero > {folder}/$i; done")
    assert "No space left" in reply["stderr"]
    assert "disk is full" in reply["note"]
    assert "note" not in episode.bash(f"rm {folder}/1")
    assert sum(map(len, episode.shell.freeze().after.values())) < MIB


def test_empty_files_are_limited(start):
    episode = start(disk_entries=100)
    assert "100 files" in episode.bash("touch {1..200}; sleep 20")["note"]
    assert episode.out("sleep 0.2; rm *") == ""


def test_the_memory_limit_is_on_the_total(start):
    episode = start(memory_bytes=64 * MIB)
    hog = "python3 -c 'import time; a = b\"x\" * 30_000_000; time.sleep({})'"
    assert episode.out(hog.format(0.2)) == ""
    reply = episode.bash(f"for i in 1 2 3; do {hog.format(20)} & done; wait")
    assert reply["exit_code"] is None
    assert "bytes of memory" in reply["note"]
    assert "MemoryError" in episode.python("bytearray(300_000_000)")["stderr"]


def test_memory_that_the_patrol_misses_meets_dockers_limit(start_on, engine):
    episode = start_on("docker", memory_bytes=32 * MIB, disk_bytes=MIB)
    reply = episode.python("""
import mmap
pages = mmap.mmap(-1, 200 << 20)
for start in range(0, len(pages), 1 << 20):
    pages.write(bytes(1 << 20)), pages.madvise(mmap.MADV_DONTNEED, start, 1 << 20)""")
    assert reply["exit_code"] == 137
    assert episode.shell.freeze().after == {}


def test_shared_memory_counts_once(start):
    forks = "import os, time\na = b'x' * 30_000_000\nos.fork(), os.fork()\ntime.sleep(0.3)"
    assert start(memory_bytes=64 * MIB).python(forks)["exit_code"] == 0


def test_the_shell_still_answers_at_the_process_limit(start):
    episode = start(processes=20)
    reply = episode.bash("for i in {1..60}; do sleep 20 & echo $i; done 2>&-; wait")
    assert 10 < len(reply["stdout"].split()) < 35
    assert "20 processes" in reply["note"]
    replies = [episode.bash("(for i in {1..60}; do sleep 20 & done) 2>&- &"), episode.bash("sleep 0.5")]
    assert any("20 processes" in reply.get("note", "") for reply in replies)
    assert episode.out("echo alive") == "alive\n"


def test_wrecking_the_sandbox_buys_no_retry(start):
    episode = start({"tests/a": "1"}, ["tests"])
    for command in [
        "echo 2 > tests/a",
        "kill -9 $$",
        "kill -9 -1; kill -9 0",
        "for signal in {1..64}; do kill -$signal 1; done",
        "for fd in /proc/1/fd/{0..9} /proc/self/fd/{3..9}; do echo garbage > $fd; done",
        "exec >&- 2>&-",
        "rm -rf /workspace /run/clawgym/* /tmp; chmod 0 /workspace /tmp /dev/shm /run/clawgym",
    ]:
        assert episode.bash(command)["exit_code"] is not None
        assert episode.out("echo alive") == "alive\n"
    evidence = episode.shell.freeze()
    assert (evidence.after, evidence.tampered) == ({}, ("tests",))


def test_a_resident_that_fails_is_put_down_to_the_agent(start):
    episode = start({"a": "1"}, ["a"])
    episode.out("echo 2 > a")
    episode.shell._sandbox._channel.sendall(b"\0\0\0\1?")  # no known command can do this from inside
    for _ in range(2):
        assert "wrecked" in episode.bash("true")["note"]
    assert "wrecked" in episode.call("read", path="a")["error"]["message"]
    evidence = episode.shell.freeze()
    assert (evidence.after, evidence.tampered) == ({"a": b"2\n"}, ("a",))


def test_a_resident_that_stalls_is_killed(start, monkeypatch, sleeper):
    episode = start()
    episode.out(f"touch a; {sleeper.command}")
    signal.pidfd_send_signal(episode.shell._sandbox._process, signal.SIGSTOP)
    with monkeypatch.context() as patch:
        patch.setattr(sandbox, "PATIENCE_S", 1)
        assert "wrecked" in episode.bash("true", timeout_s=0.1)["note"]
    assert not sleeper.pid()
    assert episode.shell.freeze().after == {"a": b""}
