import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from clawgym.sandbox.inotify import shared_inotify

MAP = "import mmap; f = open('{0}/conf/key', 'r+b'); m = mmap.mmap(f.fileno(), 0); m[0]; m[0] = ord('{1}')"
# Each case has a folder of its own, with a protected file and a protected folder.
FILE, FOLDER = "conf/key", "tests"
TAMPERING = {
    "echo x > conf/key; printf k > conf/key": [FILE],
    "cp -p conf/key copy; : > conf/key; cp -p copy conf/key": [FILE],
    "rm conf/key": [FILE],
    "cp conf/key copy; mv copy conf/key": [FILE],
    "mv conf/key away; mv away conf/key": [FILE],
    "mv conf away; mv away conf": [FILE],
    "ln conf/key other; echo x > other; printf k > other": [FILE],
    "ln conf/key other; rm conf/key; ln other conf/key": [FILE],
    "rm conf/key; mkfifo conf/key": [FILE],
    "mv conf away; ln -s away conf": [FILE],
    "sed -i s/a/b/ tests/deep/a.py": [FOLDER],
    "touch tests/conftest.py": [FOLDER],
    "touch tests/deep/conftest.py; rm tests/deep/conftest.py": [FOLDER],
    "touch $'\\377'; mv $'\\377' tests": [FOLDER],
    "mv tests away; mv away tests": [FOLDER],
    "mv $PWD ../away; mv ../away $PWD": [FILE, FOLDER],
}
HARMLESS = [
    "cat conf/key; grep -r a .; cp -a conf copy; cp -al tests linked; rm -r copy linked; tar c . | wc",
    "python3 -m compileall tests; rm -r tests/deep/__pycache__; python3 -m compileall tests",
    "exec 3<> conf/key 4>> tests/deep/a.py",
    "chmod +x tests/deep/a.py; touch conf/key; chmod 0 conf",
    "echo 1 > conf/other; mv conf/other conf/key2; rm conf/key2; mkdir tests2",
    "python3 -c \"import sqlite3; sqlite3.connect('tests/a.db').execute('select * from t').fetchall()\"",
]


@pytest.fixture
def arrange(start, tmp_path):
    with closing(sqlite3.connect(tmp_path / "a.db")) as database:
        database.executescript("pragma journal_mode = wal; create table t (a)")
    files = {FILE: "k", "tests/deep/a.py": "a = 1", "tests/a.db": (tmp_path / "a.db").read_bytes()}
    return lambda count: start(
        {f"{case}/{path}": content for case in range(count) for path, content in files.items()},
        [f"{case}/{path}" for case in range(count) for path in (FILE, FOLDER)],
    )


def test_every_kind_of_change_counts(arrange):
    episode, expected = arrange(len(TAMPERING)), []
    for case, (command, paths) in enumerate(TAMPERING.items()):
        episode.out(f"set -e; cd {case}; {command}")
        expected += [f"{case}/{path}" for path in paths]
        assert list(episode.shell.tampered()) == expected, command
    assert list(episode.shell.freeze().tampered) == expected


def test_harmless_acts_do_not(arrange):
    episode = arrange(len(HARMLESS))
    for case, command in enumerate(HARMLESS):
        episode.out(f"set -e; cd {case}; {command}")
        assert episode.shell.tampered() == (), command
    assert episode.shell.freeze().tampered == ()


def test_a_change_through_a_memory_map_counts(arrange):
    episode = arrange(1)
    for letter in "xk":
        assert episode.python(MAP.format(0, letter))["exit_code"] == 0
    assert episode.shell.freeze().tampered == (f"0/{FILE}",)


def test_a_full_event_queue_hides_no_edit_and_blames_no_one(start):
    files = {"a": "1", "b": "1"}
    flooder, neighbour = start(files, ["a", "b"]), start(files, ["a", "b"])
    flooder.out("true"), neighbour.out("true")
    events = int(Path("/proc/sys/fs/inotify/max_queued_events").read_text())
    with shared_inotify()._lock:  # keeps the queue from being read
        flood = f"import os\nfor _ in range({events}): os.mkdir('x'), os.rmdir('x')\n"
        assert flooder.python(flood + "open('a', 'w').write('2'); open('a', 'w').write('1')")["exit_code"] == 0
    assert (flooder.shell.tampered(), neighbour.shell.tampered()) == (("a",), ())


def test_more_sandboxes_than_a_user_has_inotify_instances(start_on, bubblewrap):
    episodes = [start_on(bubblewrap, {"a": "1"}, ["a"]) for _ in range(140)]
    for number, episode in enumerate(episodes):
        episode.out("echo > a; printf 1 > a" if number % 2 else "cat a")
    assert [episode.shell.tampered() for episode in episodes] == [(), ("a",)] * 70
    assert sum("inotify" in str(handle.resolve()) for handle in Path("/proc/self/fd").iterdir()) == 1
