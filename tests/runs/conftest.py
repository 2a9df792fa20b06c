import sys
from dataclasses import replace
from pathlib import Path
from types import ModuleType, SimpleNamespace

import gymnasium as gym
import pytest
from runs.running import TASK
from scripted_server import WIRES, ScriptedServer, playing

from clawgym import catalog
from clawgym.cli import main
from clawgym.cli.starter import cancel_order
from clawgym.envs.registration import register_all
from clawgym.models import client
from clawgym.runs import agents
from clawgym.task import Task


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test works in a folder of its own, and no retry waits."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("CLAWGYM_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(client, "sleep", lambda seconds: None)
    return tmp_path


@pytest.fixture
def run(monkeypatch, capsys, folder):
    """`clawgym run` in this process, which forgets the user's agent afterwards as a new process would."""

    def command(*arguments, out="out", name=("run",)):
        words = [*name, *map(str, arguments), *(["--out", out] if out else [])]
        monkeypatch.setattr(sys, "argv", ["clawgym", *words])
        monkeypatch.setattr(sys, "dont_write_bytecode", True)
        try:
            with pytest.raises(SystemExit) as ended:
                main()
        finally:
            agents.find_agent.cache_clear()
            agents.fingerprint.cache_clear()
            for key, module in list(sys.modules.items()):
                if str(getattr(module, "__dict__", {}).get("__file__")).startswith(str(folder)):
                    del sys.modules[key]
        printed = capsys.readouterr()
        return SimpleNamespace(code=ended.value.code, out=printed.out, err=printed.err)

    return command


@pytest.fixture(params=WIRES)
def wire(request):
    return request.param


@pytest.fixture
def server():
    """A model that solves the task."""
    with ScriptedServer(playing("reference", TASK)) as serving:
        yield serving


@pytest.fixture
def model(server, wire):
    """The flags that reach it."""
    chosen = server.model(wire)
    return ["--model", chosen.name, "--api-base", chosen.api_base]


@pytest.fixture
def own_agent():
    def write(source, name="mine"):
        Path(f"{name}.py").write_text(source)
        return ["--agent", f"{name}:make"]

    return write


@pytest.fixture
def made_tasks(monkeypatch):
    """Registers tasks `Made/...` from the starter family, with `alter` applied to each instance."""
    locations = dict(catalog._locations())
    monkeypatch.setattr(catalog, "_locations", lambda: locations)

    def make(*tasks, alter=lambda instance, task: None, **changes):
        def build(draw, task):
            instance = cancel_order.FAMILY.build(draw, task)
            alter(instance, task)
            return instance

        module = ModuleType("made_tasks")
        tasks = tasks or [Task("Made/orders-001", "easy")]
        module.FAMILY = replace(cancel_order.FAMILY, tasks=tasks, build=build, **changes)
        monkeypatch.setitem(sys.modules, module.__name__, module)
        locations.update({task.id: catalog._Location(module.__name__, None) for task in tasks})
        register_all()
        return [task.id for task in tasks]

    yield make
    for task_id in [task_id for task_id in gym.registry if task_id.startswith("Made/")]:
        del gym.registry[task_id]
