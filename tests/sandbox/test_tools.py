import pytest

from clawgym.errors import DefinitionError, UsageError
from clawgym.sandbox import Exam, Limits, Shell


def test_bash(start):
    episode = start({"run": "#!/bin/sh\necho ran"})
    assert episode.bash("./run; echo bad >&2; exit 3") == {
        "exit_code": 3,
        "stdout": "ran\n",
        "stderr": "bad\n",
    }
    assert episode.out("cd /tmp; export A=1; cat; yes | head -1") == "y\n"
    assert episode.out("pwd; echo $A") == "/workspace\n\n"
    assert episode.out(r"printf 'a\0\377猫'") == "a\0\ufffd猫"
    assert episode.out("python3 -c 'import sqlite3; print(sqlite3.connect(\"\").total_changes)'") == "0\n"
    for command in ("echo \0", "#" * 200_000):
        assert episode.bash(command)["error"]["status"] == 422
    assert episode.out("#" * 131_071) == ""


def test_write_makes_what_the_shell_would(start):
    episode = start()
    odd, text = "-new dir/$(touch x)'\n*.txt", "é $HOME\0\r\n" * 100_000
    assert episode.call("write", path=odd, content=text) == {"path": odd, "bytes": len(text.encode())}
    episode.call("write", path="/workspace/a", content="1\n")
    episode.call("write", path="empty", content="")
    assert episode.out("echo 1 > b; stat -c %a a b") == "644\n644\n"
    assert "Read-only" in episode.call("write", path="/usr/bin/x/y", content=text)["error"]["message"]
    assert episode.shell.freeze().after == {odd: text.encode(), "a": b"1\n", "b": b"1\n", "empty": b""}


def test_read_pages_through_a_long_file(start):
    text = "".join(f"line {number}\n" for number in range(100))
    episode = start({"a": text, "wide": "x" * 999}, reply_chars=200)
    pages, line = [], 1
    while line:
        reply = episode.call("read", path="a", first_line=line)
        pages.append(reply["content"])
        line = reply["next_line"]
    assert "".join(pages) == text
    assert len(pages) == 4
    wanted = {"content": "line 2\n", "total_lines": 100, "next_line": 4}
    assert episode.call("read", path="a", first_line=3, max_lines=1) == wanted
    assert "left out" in episode.call("read", path="wide")["note"]
    assert episode.call("read", path="none")["error"]["status"] == 404


def test_file_tools_refuse_what_is_not_a_file(start):
    episode = start({"d/a": "1"}, output_bytes=1000)
    episode.out("mkfifo pipe; truncate -s 10G huge")
    for path in ("pipe", "d", "/dev/zero"):
        assert "not a regular file" in episode.call("read", path=path)["error"]["message"]
        assert "not a regular file" in episode.call("write", path=path, content="")["error"]["message"]
    assert "limit" in episode.call("edit", path="huge", old="\0", new="")["error"]["message"]
    assert episode.call("grep", pattern="1", path="pipe") == {"matches": ""}


def test_edit(start):
    episode = start({"a": b"one two two \xff\r\n"}, output_bytes=1000)
    assert episode.call("edit", path="a", old="six", new="")["error"]["status"] == 409
    assert "2 times" in episode.call("edit", path="a", old="two", new="2")["error"]["message"]
    assert episode.call("edit", path="a", old="one", new="1" * 1000)["error"]["status"] == 413
    assert episode.call("edit", path="a", old="one", new=r"\1")["replaced"] == 1
    assert episode.call("edit", path="a", old="two", new="2", replace_all=True)["replaced"] == 2
    assert episode.shell.freeze().after == {"a": b"\\1 2 2 \xff\r\n"}


def test_glob_and_grep(start):
    episode = start({"b.py": "x = 12\n-v\n", "a b/c.py": "X = 3\n", "a b/d.txt": ""})
    assert episode.call("glob", pattern="**/*.py") == {"paths": "a b/c.py\nb.py\n"}
    assert episode.call("glob", pattern="a b/*.txt") == {"paths": "a b/d.txt\n"}
    assert episode.call("glob", pattern="$(echo b.py)") == {"paths": ""}
    found = episode.call("grep", pattern=r"x = \d", ignore_case=True)
    assert found == {"matches": "a b/c.py:1:X = 3\nb.py:1:x = 12\n"}
    assert episode.call("grep", pattern="-v", path="b.py") == {"matches": "b.py:2:-v\n"}
    assert episode.call("grep", pattern="absent") == {"matches": ""}
    assert episode.call("grep", pattern="(")["error"]["status"] == 422
    assert episode.call("grep", pattern="x", path="none")["error"]["status"] == 404


@pytest.mark.parametrize(
    "definition",
    [
        {"files": {"../a": ""}},
        {"files": {"/a": ""}},
        {"files": {"a": "", "a/b": ""}},
        {"files": {"tests/a": ""}, "protected": ["test"]},
        {"exams": {"a": Exam("true", {"a//b": ""})}},
    ],
)
def test_a_wrong_definition_is_refused(definition):
    with pytest.raises(DefinitionError):
        Shell(**definition)


def test_a_limit_of_zero_is_refused():
    with pytest.raises(UsageError, match="disk_bytes"):
        Limits(disk_bytes=0)
