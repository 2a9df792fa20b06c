import json
import os
import subprocess
import sys

import gymnasium as gym
import pytest
from playing import play

from clawgym.cli import main

TASK = "ClawEval/finance-042"


@pytest.fixture
def cli(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["clawgym", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, "".join(capsys.readouterr())

    return run


def winning_moves():
    *steps, _ = play(gym.make(TASK))[1:]
    functions = [step[4]["message"]["tool_calls"][0]["function"] for step in steps]
    return [f"{function['name']} {function['arguments']}" for function in functions]


def test_list(cli):
    (entry,) = json.loads(cli("list", "*/finance-042", "--json")[1])
    expected = {"id": TASK, "suite": "ClawEval", "group": "general", "category": "finance", "needs": []}
    assert entry.items() >= (expected | {"family": "expense_report", "difficulty": "medium", "language": "en"}).items()
    assert TASK in cli("list")[1]


@pytest.mark.parametrize("command", ["list", "certify", "play"])
def test_a_wrong_id_names_the_nearest(cli, command):
    assert cli(command, "ClawEval/finanse-042") == (
        2,
        f"Error: Unknown task 'ClawEval/finanse-042'. Did you mean '{TASK}'?\n",
    )


def test_play_one_command_a_step(cli, tmp_path):
    def step(*moves):
        return cli("play", TASK, "--session", "game.json", *moves)

    assert "finance_submit_report: Submit" in step()[1]
    assert "Did you mean 'kb_search'" in step("kb_serch")[1]
    *reads, submit = winning_moves()
    assert step(*reads)[1].count("[tool]") == len(reads)
    assert "Steps left: 17" in step(submit)[1]
    assert "holds an episode" in step("--seed", "4", "wait")[1]
    assert step("say Done.")[1].startswith("Passed. Score 1.00")
    assert step("wait")[0] == 2
    assert "say Done." in step()[1]
    (tmp_path / "notes.txt").write_text("mine")
    assert cli("play", TASK, "--session", "notes.txt")[0] == 2
    assert (tmp_path / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(("moves", "verdict"), [(winning_moves, "Passed. Score 1.00"), (list, "Not passed")])
def test_play_at_a_prompt(moves, verdict):
    command = [sys.executable, "-m", "clawgym", "play", TASK]
    assert verdict in subprocess.check_output(command, input="\n".join(moves()), text=True)


def test_a_new_package_is_certified_and_found_through_its_entry_point(tmp_path):
    def run(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        done = subprocess.run(
            [sys.executable, *arguments], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        return done.returncode, done.stdout + done.stderr

    def cli(*arguments):
        return run("-m", "clawgym", *arguments)

    assert "1 of 1 tasks certified" in cli("new", "acme-tasks")[1]
    assert "already" in cli("new", "acme-tasks")[1]
    assert run("-m", "pip", "install", "--no-deps", "--target", "site", "./acme-tasks")[0] == 0

    second = tmp_path / "site" / "acme_tasks" / "returns.py"
    cli("new", str(second), "--id", "AcmeTasks/returns-002")
    assert [entry["family"] for entry in json.loads(cli("list", "Acme*", "--json")[1])] == ["cancel_order", "returns"]
    assert cli("certify", "Acme*", "--seeds", "30")[0] == 0
    # The package may be imported before clawgym is.
    assert run("-c", "import acme_tasks.returns, gymnasium; gymnasium.make('AcmeTasks/returns-002').reset()") == (0, "")

    assert cli("index", "acme_tasks", "--check")[0] == 1
    assert cli("index", "acme_tasks")[0] == 0
    second.write_text(
        second.read_text().replace('.status, "cancelled")', '.status, "shipped")').replace("Please", "Do")
    )
    assert "AcmeTasks/returns-002 has changed. Give it `revision=2`." in cli("index", "acme_tasks")[1]
    code, output = cli("certify", "AcmeTasks/returns-002")
    assert code == 1 and "Solvable, on " in output

    second.write_text(second.read_text().replace('"easy")]', '"easy"), Task("AcmeTasks/returns-003", "easy")]'))
    (second.parent / ".ipynb_checkpoints").mkdir()
    (second.parent / ".ipynb_checkpoints" / "returns.py").write_text(second.read_text())
    (second.parent / "needy.py").write_text('import absent\nTask("AcmeTasks/needy-004", "easy")')
    assert "AcmeTasks/returns-003" in cli("list")[1]
    (second.parent / "unfinished.py").write_text('Task("AcmeTasks/next-005",')
    code, output = cli("list")
    assert code == 0 and TASK in output and "AcmeTasks/orders-001" in output and "unfinished.py" in output
    (second.parent / "index.json").write_text("<<<<<<< HEAD")
    code, output = cli("list")
    assert code == 0 and TASK in output and "index.json is damaged" in output
