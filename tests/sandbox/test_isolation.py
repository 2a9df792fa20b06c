import os
import shutil
import socket
import subprocess
import sys
import uuid
from pathlib import Path

import pytest

import clawgym


def test_a_listener_on_the_host_is_out_of_reach(start):
    name = uuid.uuid4().hex
    with socket.create_server(("127.0.0.1", 0)) as server, socket.socket(socket.AF_UNIX) as abstract:
        abstract.bind(f"\0{name}")
        abstract.listen()
        reply = start().python(f"""
import socket
print([name for _, name in socket.if_nameindex() if name.startswith(("lo", "eth", "en"))])
print(socket.socket().connect_ex({server.getsockname()}) != 0)
print(socket.socket(socket.AF_UNIX).connect_ex("\\0{name}") != 0)""")
    assert reply["stdout"] == "['lo']\nTrue\nTrue\n"


def test_the_hosts_files_environment_and_privileges_stay_outside(start, tmp_path, monkeypatch):
    monkeypatch.setenv("A_KEY", "marker-in-the-environment")
    (tmp_path / "marker").touch()
    episode = start()
    assert "marker" not in episode.bash("env; cat /proc/[0-9]*/environ")["stdout"]
    for path in (tmp_path / "marker", Path(clawgym.__file__).resolve(), pytest.__file__):
        assert episode.call("read", path=str(path))["error"]["status"] in (404, 422)
    assert episode.out("find / -name resident.py -o -name evidence.py 2>/dev/null; true") == ""
    assert episode.out("find /usr/lib/python3/dist-packages -name '*.py' 2>/dev/null; true") == ""
    assert episode.out("awk '/^Cap(Eff|Bnd)|^NoNewPrivs/ {print $2 + 0}' /proc/self/status") == "0\n0\n1\n"
    assert episode.out("id -u") != "0\n"
    assert episode.bash("unshare --user true")["exit_code"] == 1
    assert episode.out("for d in / /usr/bin /etc /dev /run; do touch $d/x 2>&- && echo $d; done; true") == ""


def test_only_the_sandboxs_own_processes_are_visible(start):
    assert start().out("set -- /proc/[0-9]*; echo $#; ls /proc/self/fd") == "2\n0\n1\n2\n3\n"


def test_the_resident_cannot_be_read_or_limited(start):
    episode = start()
    assert episode.bash("head -c1 /proc/1/mem")["stderr"].endswith("Permission denied\n")
    assert "Supervisor" not in episode.out("cat /proc/1/cmdline")
    reply = episode.python("import resource; resource.prlimit(1, resource.RLIMIT_CPU, (0, 0))")
    assert "not implemented" in reply["stderr"]
    assert "not implemented" in episode.python("import os; os.memfd_create('a')")["stderr"]
    assert episode.out("ulimit -n 100; ulimit -n") == "100\n"


def test_two_sandboxes_share_nothing(start):
    start().out("touch a /tmp/b /dev/shm/c")
    assert start().out("ls -A . /tmp /dev/shm | grep -c '^[abc]$'; true") == "0\n"


def test_both_back_ends_show_the_same(start_on, bubblewrap, engine):
    command = "env|sort; id -un; pwd; umask; uname -n; stat -c '%n %a %U' * d/*; ulimit -n; echo x >/etc/hosts"
    files = {"a": "1", "run": "#!/bin/sh\n", "d/b": b"\xff"}
    replies = [start_on(backend, files).bash(command) for backend in (bubblewrap, "docker")]
    replies[1]["stderr"] = replies[1]["stderr"].replace("Permission denied", "Read-only file system")
    assert replies[0] == replies[1]


@pytest.mark.parametrize(
    "place",
    ["/usr/local/lib/python3.11/site-packages", "/usr/local/share/vendored", "/usr/local/src/checkout"],
)
def test_a_system_wide_install_is_hidden(bubblewrap, tmp_path, script, place):
    """In a mount namespace of the test's own, /usr/local holds clawgym and a program that a task needs."""
    local = tmp_path / "local"
    target = local / Path(place).relative_to("/usr/local")
    shutil.copytree(Path(clawgym.__file__).parent, target / "clawgym", ignore=shutil.ignore_patterns("*.pyc"))
    (target / "clawgym" / "answers.txt").write_text("marker")
    (local / "bin").mkdir()
    shutil.copy("/bin/true", local / "bin" / "special")
    source = script("""
import clawgym
from clawgym.sandbox import Image
episode = Episode("bubblewrap", image=Image(programs=["special"]))
print(clawgym.__file__, episode.out("special && find /usr/local -type f"))""")
    if os.geteuid() or Path(sys.executable).resolve().is_relative_to("/usr/local"):
        pytest.skip("mounting over /usr/local needs root, and a Python that lives elsewhere")
    mount = ["unshare", "--mount", "sh", "-c", 'mount --bind "$0" /usr/local && exec "$@"', local]
    done = subprocess.run(
        [*mount, sys.executable, "-P", "-c", source],
        env=os.environ | {"PYTHONPATH": place},
        capture_output=True,
        text=True,
    )
    assert done.stdout.split() == [f"{place}/clawgym/__init__.py", "/usr/local/bin/special"], done.stderr
