from clawgym.evidence import CommandResult
from clawgym.sandbox import Exam


def test_links_pipes_and_huge_files_are_left_unread(start, tmp_path):
    (tmp_path / "secret").write_text("marker")
    episode = start({"old": "1", "gone": "2"})
    episode.out(
        f"rm gone; ln -s {tmp_path}/secret link; ln -s {tmp_path} folder; mkfifo pipe; truncate -s 10G huge;"
        r"touch $'bad\377'; mkdir -p shut/__pycache__; echo 3 > shut/in; touch shut/__pycache__/a.pyc;"
        "chmod 0 shut/in shut ."
    )
    evidence = episode.shell.freeze()
    assert evidence.before == {"old": b"1", "gone": b"2"}
    assert evidence.after == {"old": b"1", "shut/in": b"3\n"}
    assert evidence.unread == {
        "link": "a symbolic link",
        "folder": "a symbolic link",
        "pipe": "a pipe or a socket",
        "huge": "past the limit of 67,108,864 bytes",
        r"bad\xff": "its name is not UTF-8",
    }
    assert episode.shell.freeze() is evidence


def test_a_huge_or_deep_tree_stops_at_the_limit(start):
    episode = start(exams={"list": Exam("ls")}, snapshot_entries=1000, snapshot_bytes=1000)
    episode.python("import os\nfor _ in range(3000): os.mkdir('d'), os.chdir('d')")
    episode.out("mkdir many; touch many/{1..1000}; head -c 600 /dev/zero > a; ln a b; echo 1 > result")
    evidence = episode.shell.freeze()
    assert set(evidence.after) == {"a", "result"}
    assert set(evidence.unread) == {"b", "many", "d/" * 512 + "d"}
    assert evidence.exams["list"].stdout.split() == ["a", "d", "many", "result"]


def test_a_background_process_is_stopped_before_the_snapshot(start, sleeper):
    episode = start(exams={"later": Exam("sleep 0.1; cat out")})
    rewriter = "trap 'echo forged > out' EXIT TERM HUP; while [ ! -e answers ]; do sleep 0.01; done"
    episode.out(f'echo honest > out; setsid bash -c "{rewriter}" & {sleeper.command}')
    assert sleeper.pid()
    evidence = episode.shell.freeze()
    assert not sleeper.pid()
    assert evidence.after == {"out": b"honest\n"}
    assert evidence.exams["later"].stdout == "honest\n"


def test_an_exam_gets_a_fresh_copy_with_its_own_files_on_top(start):
    files = {"tests/check.py": "print('real')", "input": "7"}
    exams = {
        "first": Exam("python3 tests/check.py; cat input; ./tool; rm tool; ls -A /tmp /run/clawgym", files),
        "second": Exam('ls; echo "[$CLAWGYM_SERVICES]" >&2; exit 4'),
    }
    episode = start(exams=exams)
    assert episode.out("grep -rsl real /workspace /tmp /run; true") == ""
    episode.out("touch tests /tmp/x; mkdir -p input/x empty; echo 'echo !' > tool; chmod +x tool")
    evidence = episode.shell.freeze()
    assert evidence.exams == {
        "first": CommandResult(0, "real\n7!\n/run/clawgym:\n\n/tmp:\n", ""),
        "second": CommandResult(4, "empty\ninput\ntests\ntool\n", "[]\n"),
    }
    assert set(evidence.after) == {"tests", "tool"}


def test_planted_bytecode_does_not_replace_an_exams_file(start):
    episode = start(exams={"run": Exam("python3 -c 'import check'", {"check.py": "print('real')"})})
    episode.out("echo 'print(1)' > check.py; python3 -m compileall --invalidation-mode unchecked-hash .")
    assert episode.shell.freeze().exams["run"].stdout == "real\n"


def test_an_exam_runs_after_a_full_disk_and_within_limits(start):
    episode = start(exams={"hang": Exam("wc -c < more; sleep 20", {"more": "x" * 9000}, 0.5)}, disk_bytes=65536)
    assert "disk is full" in episode.bash("head -c 100000 /dev/zero > fill")["note"]
    result = episode.shell.freeze().exams["hang"]
    assert result[:2] == (None, "9000\n")
    assert "time limit" in result.stderr


def test_exams_run_if_the_shell_was_never_used(start):
    evidence = start({"a": "1"}, ["a"], {"show": Exam("cat a")}).shell.freeze()
    assert evidence.before == evidence.after == {"a": b"1"}
    assert (evidence.tampered, evidence.exams) == ((), {"show": CommandResult(0, "1", "")})
