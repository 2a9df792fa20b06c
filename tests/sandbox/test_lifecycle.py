import gc
import os
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from clawgym.errors import InfrastructureError, UsageError
from clawgym.sandbox import Image, Shell
from clawgym.services.world import Toolbox, World


def containers(engine, pid):
    return engine.api.containers(all=True, filters={"label": f"clawgym.sandbox={pid}"})


def parent_of(pid):
    return int(Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[1])


def test_importing_is_cheap():
    source = "import sys, clawgym.sandbox; print({'docker', 'fastapi', 'httpx', 'h11'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", source], text=True) == "set()\n"


def test_a_shell_pickles_unless_it_is_running(start, backend):
    episode = start({"a": "1"})
    world = World(Toolbox([Shell]), [episode.shell], episode.world.clock)
    episode.shell.connect(world, backend, Image())
    episode.world = pickle.loads(pickle.dumps(world))
    episode.shell = episode.world.services["shell"]
    assert episode.out("cat a") == "1"
    with pytest.raises(UsageError, match="running cannot be pickled"):
        pickle.dumps(episode.shell)


def test_close_leaves_nothing(start, sleeper):
    def handles():
        gc.collect()
        return sum("inotify" not in str(path.resolve()) for path in Path("/proc/self/fd").iterdir())

    before, episode = handles(), start({"a": "1"}, ["a"])
    episode.out(f'rm a; curl -s --unix-socket "$CLAWGYM_SERVICES" localhost; {sleeper.command}')
    episode.shell.close()
    episode.shell.close()
    assert not sleeper.pid()
    assert handles() == before
    assert episode.shell.tampered() == ("a",)
    with pytest.raises(InfrastructureError, match="closed"):
        episode.shell.freeze()


def test_garbage_collection_closes(start, backend, sleeper):
    episode = type(start())(backend)
    episode.out(f'curl -s --unix-socket "$CLAWGYM_SERVICES" localhost; {sleeper.command}')
    del episode
    gc.collect()
    assert not sleeper.pid()


def test_a_sandbox_outlives_the_thread_that_started_it(start):
    episodes = [start() for _ in range(3)]
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda number: episodes[number].out(f"echo {number} > a"), range(3)))
    assert [episode.out("sleep 0.05; cat a") for episode in episodes] == ["0\n", "1\n", "2\n"]


def test_a_forked_child_leaves_the_sandbox_alone(bubblewrap, script):
    source = script("""
import os, sys
episode = Episode("bubblewrap", {"a": "1"}, ["a"])
episode.out("true")
if os.fork() == 0:
    sys.exit()
os.wait()
episode.out("rm a")
print(episode.shell.freeze().tampered)""")
    assert subprocess.check_output([sys.executable, "-c", source], text=True) == "('a',)\n"


def test_nothing_outlives_a_killed_process(backend, sleeper, script, eventually, tmp_path, request):
    source = script(f"import sys; Episode({backend!r}).bash(sys.stdin.read() + '; sleep 100', timeout_s=100)")
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", source], stdin=subprocess.PIPE, env=environment) as runner:
        try:
            runner.stdin.write(sleeper.command.encode())
            runner.stdin.close()
            eventually(sleeper.pid)
        finally:
            runner.kill()
    eventually(lambda: not sleeper.pid())
    assert list(tmp_path.iterdir()) == []
    if backend == "docker":
        eventually(lambda: not containers(request.getfixturevalue("engine"), runner.pid))


@pytest.mark.parametrize("next_act", ["bash", "freeze"])
def test_a_kill_from_outside_is_an_infrastructure_error(start, sleeper, eventually, next_act):
    episode, other = start({"a": "1"}, ["a"]), start()
    episode.out(f"rm a; {sleeper.command}"), other.out("true")
    resident = parent_of(sleeper.pid())
    os.kill(resident, signal.SIGKILL)
    eventually(lambda: not Path(f"/proc/{resident}").exists())
    with pytest.raises(InfrastructureError, match="from outside"):
        episode.bash("true") if next_act == "bash" else episode.shell.freeze()
    assert episode.shell.tampered() == ("a",)
    assert other.out("echo untouched") == "untouched\n"


def test_a_container_removed_during_a_command(start_on, engine, sleeper, eventually):
    episode = start_on("docker")
    with ThreadPoolExecutor(1) as pool:
        reply = pool.submit(episode.bash, f"{sleeper.command}; sleep 100")
        eventually(sleeper.pid)
        (container,) = containers(engine, os.getpid())
        engine.api.remove_container(container["Id"], force=True)
        with pytest.raises(InfrastructureError, match="container was removed or stopped from outside"):
            reply.result()


def test_close_removes_the_container(start_on, engine):
    episode = start_on("docker")
    episode.out("true")
    assert len(containers(engine, os.getpid())) == 1
    episode.shell.close()
    assert containers(engine, os.getpid()) == []


def test_an_engine_that_is_gone_is_an_infrastructure_error(start_on, monkeypatch, tmp_path):
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/none.sock")
    episode = start_on("docker", {"a": "1"}, ["a"])
    with pytest.raises(InfrastructureError, match="Docker engine"):
        episode.bash("true")
    assert episode.shell.tampered() == ()


def test_an_ordinary_user(backend, script):
    """As root, the rest of the suite never meets a file that it may not read."""
    source = script(f"""
import os
from clawgym.sandbox import Exam
episode = Episode({backend!r}, {{"d/a": "1", "b": "2"}}, ["d", "b"], {{"show": Exam("cat d/a")}})
episode.out("id -u > d/a; chmod 0 d/a d b .")
print(episode.shell.tampered())
evidence = episode.shell.freeze()
print(evidence.tampered, evidence.exams["show"].stdout == f"{{os.getuid()}}\\n", evidence.after["b"])""")
    if os.geteuid() == 0:
        # Modules load while this is still root: the interpreter may lie in a folder that only root can enter.
        engine = Path(os.environ.get("DOCKER_HOST", "/var/run/docker.sock").removeprefix("unix://"))
        groups = [engine.stat().st_gid] if backend == "docker" else []
        become = f"""
from clawgym.sandbox import Image, choose_backend
choose_backend({backend!r}, Image())
os.setgroups({groups}), os.setgid(54321), os.setuid(54321)
import ctypes; ctypes.CDLL(None).prctl(4, 1)  # dumpable again, as a process that started as this user is
"""
        source = source.replace("import os\n", f"import os\n{become}", 1)
    output = subprocess.check_output([sys.executable, "-c", source], text=True)
    assert output == "('d',)\n('d',) True b'2'\n"
