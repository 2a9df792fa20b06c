"""The YAML file that holds the same settings as the flags."""

import inspect
from pathlib import Path

import pytest
from runs.running import TASK, manifest

from clawgym.cli.run import run as run_command
from clawgym.runs.options import Options
from clawgym.runs.plan import place, plan

CONFIG = f"tasks: {TASK}\nagent: reference\ntrials: 2\nfault-rate: 0.2\nlabel: 试验 [b]é\n"
FILE = Path("run.yaml")
EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.yaml"))


def planned(text, **flags):
    FILE.write_text(f"tasks: {TASK}\n{text}")
    return plan(Options.read(flags, FILE))


def test_every_flag_is_a_key():
    assert set(inspect.signature(run_command).parameters) == {*Options.model_fields, "config"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_it_is_read_as_editors_save_it(run, encoding, newline):
    FILE.write_text(CONFIG, encoding, newline=newline)
    ended = run("--config", FILE)
    stored = manifest("out")
    assert (stored.trials, stored.settings.fault_rate, stored.label) == (2, 0.2, "试验 [b]é")
    assert "试验 [b]é" in ended.out


def test_flags_win_even_when_they_are_zero(run):
    FILE.write_text(CONFIG)
    run("--config", FILE, "--fault-rate", 0, "--agent", "idle")
    stored = manifest("out")
    assert (stored.agent, stored.settings.fault_rate, stored.trials) == ("idle", 0, 2)


def test_a_models_own_setting_beats_the_files_and_a_flag_beats_both():
    text = "temperature: 1\nmodel: [a, {name: b, temperature: 0.5}]"
    assert [run.model.temperature for run in planned(text)] == [1, 0.5]
    assert [run.model.temperature for run in planned(text, temperature=0.0)] == [0, 0]
    assert [run.model for run in planned(text, agent=["reference"])] == [None]
    assert [run.label for run in planned("agent: idle", model=["m"])] == ["m"]


def test_lists_make_a_sweep():
    runs = planned("model: [a/x, b]\nreasoning_effort: [low, high]\nfault_rate: [0, 0.1, 0.1]")
    assert len({run.label for run in runs}) == len(place(runs, Path("out"))) == 8
    assert Path("out/a-x-high-faults-0.1") in place(runs, Path("out"))
    assert {run.settings.vision for run in runs} == {"pixels"}


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"trails: 3", "Unknown key 'trails'. Did you mean 'trials'?"),
        (b"trials: 3\ntrials: 4", "line 2: the key 'trials' is there twice"),
        (b"fault_rate: 0\nfault-rate: 1", "'fault-rate' is there twice"),
        (b"model: {name: a, name: b}", "'name' is there twice"),
        (b"model: {name: a, temprature: 1}", "Did you mean 'temperature'"),
        (b"trials: yes", "trials"),
        (b"max_cost: 1,5", "max_cost"),
        (b"tasks: *", "line 1"),
        (b"label: !!python/object/apply:os.getcwd []", "line 1"),
        (b"- a list", "should hold settings"),
        ("label: café".encode("cp1252"), "UTF-8"),
        pytest.param(b"#" * 2_000_000, "at most", id="huge"),
        pytest.param(b"label: " + b"[" * 2_000, "run.yaml", id="deep"),
        (None, "No such file"),
    ],
)
def test_a_bad_file_is_refused_by_its_cause(run, content, complaint):
    if content:
        FILE.write_bytes(content)
    ended = run(TASK, "--config", FILE)
    assert ended.code == 2 and complaint in ended.err


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_the_examples_make_sweeps(example):
    assert len(place(plan(Options.read({}, example)), Path("out"))) > 1
