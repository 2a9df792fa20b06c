import json
import os
import time
import uuid
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import pytest

from clawgym.clock import Clock
from clawgym.errors import MissingRequirementError
from clawgym.sandbox import Image, Limits, Shell, choose_backend
from clawgym.services import Record, Service, Table, tool
from clawgym.services.world import Toolbox, World


class Note(Record, frozen=True):
    text: str


class Notes(Service):
    name = "notes"
    notes = Table(Note, "N")

    @tool(writes=True)
    def add(self, text: str) -> Note:
        """Add a note."""
        return self.notes.add(text=text)

    @tool
    def crash(self) -> None:
        """Fail as a bug would."""
        raise ZeroDivisionError


class Episode:
    """A shell in a world, called as the env calls it."""

    def __init__(self, backend, files=(), protected=(), exams=(), image=None, **limits):
        self.shell = Shell(dict(files), protected, dict(exams))
        self.world = World(Toolbox([Shell, Notes]), [self.shell], Clock(datetime(2026, 1, 5, tzinfo=UTC)))
        self.shell.connect(self.world, backend, image or Image(), Limits(**limits))

    def call(self, name, **arguments):
        return json.loads(self.world.call(name, json.dumps(arguments)).reply)

    def bash(self, command, **arguments):
        return self.call("bash", command=command, **arguments)

    def out(self, command):
        reply = self.bash(command)
        assert reply["exit_code"] == 0, reply
        return reply["stdout"]

    def python(self, source, **arguments):
        return self.bash(f"python3 - <<'END'\n{source}\nEND", **arguments)


def require(backend):
    try:
        return choose_backend(backend, Image())
    except MissingRequirementError as error:
        pytest.skip(str(error))


@pytest.fixture(params=["bubblewrap", "docker"])
def backend(request):
    return require(request.param)


@pytest.fixture
def bubblewrap():
    return require("bubblewrap")


@pytest.fixture
def engine():
    require("docker")
    import docker

    client = docker.from_env()
    yield client
    client.close()


@pytest.fixture
def start_on():
    episodes = []

    def start(*arguments, **keywords):
        episodes.append(Episode(*arguments, **keywords))
        return episodes[-1]

    yield start
    for episode in episodes:
        episode.shell.close()


@pytest.fixture
def start(backend, start_on):
    return lambda *arguments, **keywords: start_on(backend, *arguments, **keywords)


class Sleeper:
    """A background process that the host can recognise by its name."""

    def __init__(self):
        self.name = uuid.uuid4().hex
        self.command = (
            f"setsid bash -c 'exec -a {self.name} sleep 120' & "
            f"until grep -qs ^{self.name} /proc/[0-9]*/cmdline; do sleep 0.01; done"
        )

    def pid(self):
        for pid in filter(str.isdigit, os.listdir("/proc")):  # noqa: PTH208
            with suppress(OSError):
                if Path("/proc", pid, "cmdline").read_bytes().startswith(self.name.encode()):
                    return int(pid)
        return None


@pytest.fixture
def sleeper():
    return Sleeper()


@pytest.fixture
def eventually():
    def wait(condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)

    return wait


@pytest.fixture
def script():
    """Source for another Python process, in which `Episode` is defined."""
    return lambda source: f"import runpy\nEpisode = runpy.run_path({__file__!r})['Episode']\n{source}"
