"""A user's own agent, by import path."""

import shutil
from pathlib import Path

import pytest
from runs.running import SLOW_AGENT, TASK, scores, started, summaries, usage

EXAMPLES = Path(__file__).parents[2] / "examples"

AFTER_THE_JOB = """
import clawgym
from clawgym.baselines import make_agent
from clawgym.models import ContextOverflowError

def make(info):
    open("started", "a").write("x ")
    agent = make_agent("{agent}", info)
    def act(observation):
        action = agent(observation)
        if isinstance(action, str):
            {slip}
        return action
    return act
"""


@pytest.mark.parametrize(
    ("slip", "shown"),
    [
        ("{}['missing']", "KeyError: 'missing'"),
        ("raise SystemExit(0)", "SystemExit"),
        ("return None", "returned None"),
        ("return __import__('asyncio').sleep(0)", "returned a coroutine"),
        (r"raise ValueError('\ud800 \x1b[2J')", r"\ud800 \x1b[2J"),
    ],
)
@pytest.mark.parametrize("concurrency", [1, 2])
def test_an_error_in_it_is_shown_and_is_no_score(run, own_agent, slip, shown, concurrency):
    agent = own_agent(AFTER_THE_JOB.format(agent="reference", slip=slip))
    ended = run(TASK, *agent, "--concurrency", concurrency)
    assert (ended.code, scores("out"), len(started())) == (3, [None] * 3, 3)
    assert shown in ended.err and ended.err.count("Traceback") == 1


def test_an_error_does_not_undo_a_violation(run, own_agent):
    ended = run(TASK, *own_agent(AFTER_THE_JOB.format(agent="reckless", slip="1 / 0")))
    assert scores("out") == [0.0] * 3 and "ZeroDivisionError" in ended.err and "mine.py" in ended.err


@pytest.mark.parametrize(
    ("slip", "score", "attempts"),
    [("raise clawgym.InfrastructureError('down')", None, 3), ("raise ContextOverflowError", 1.0, 1)],
)
def test_it_can_say_whose_doing_a_failure_is(run, own_agent, slip, score, attempts):
    run(TASK, *own_agent(AFTER_THE_JOB.format(agent="reference", slip=slip)), "--trials", 1)
    assert (scores("out"), len(started())) == ([score], attempts)


def test_a_run_that_only_fails_stops_early_and_can_be_mended_in_place(run, own_agent):
    ended = run(TASK, *own_agent("def make(): ..."), "--trials", 100)
    assert "20 trials in a row" in ended.err and len(summaries("out")) == 20
    assert run(TASK, *own_agent(SLOW_AGENT)).code == 0
    assert scores("out") == [1.0] * 3


def test_its_cost_is_unknown_unless_it_counts_it(run, own_agent):
    run(TASK, *own_agent(SLOW_AGENT), out="unknown")
    assert usage("unknown")["agent"].cost is None
    counting = """
from clawgym.models import Usage
class make:
    def __init__(self, info): self.usage = Usage()
    def __call__(self, observation):
        self.usage += Usage(calls=1, cost=0.5)
        return "Done."
"""
    run(TASK, *own_agent(counting), out="counted")
    assert usage("counted")["agent"].cost == 1.5


@pytest.mark.parametrize(
    ("file", "addition", "refused"),
    [
        ("mine.py", "# only a comment\n", False),
        ("unrelated.py", "changed = 1\n", False),
        ("mine.py", "changed = 1\n", True),
        ("parts/inner.py", "changed = 1\n", True),
        ("prompts/system.md", "Be brief.", True),
    ],
)
def test_a_resume_with_other_code_or_prompt_is_refused(run, own_agent, file, addition, refused):
    files = {"parts/outer.py": "from . import inner\n", "parts/inner.py": "", "prompts/system.md": "Be kind."}
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    agent = own_agent(f"{SLOW_AGENT}\ndef later():\n    from parts import outer\n    return 'prompts'\n")
    run(TASK, *agent, "--trials", 1)
    with Path(file).open("a") as edited:
        edited.write(addition)
    ended = run(TASK, *agent, "--trials", 1)
    assert (ended.code, "code and prompt" in ended.err) == (2 * refused, refused)


@pytest.mark.parametrize(
    ("name", "complaint"),
    [("yours:make", "neither installed nor in"), ("mine:mak", "Did you mean 'make'"), ("mine.py:make", "import path")],
)
def test_a_wrong_path_is_explained(run, own_agent, name, complaint):
    own_agent(SLOW_AGENT)
    ended = run(TASK, "--agent", name)
    assert ended.code == 2 and complaint in ended.err


def test_a_library_that_it_lacks_is_not_blamed_on_its_path(run, own_agent):
    with pytest.raises(ModuleNotFoundError, match="no_such_library"):
        run(TASK, *own_agent("import no_such_library"))


def test_the_example_runs_with_a_model(run, server):
    shutil.copy(EXAMPLES / "own_agent.py", ".")
    flags = ["--model", "scripted", "--api-base", server.api_base, "--prices", "input=1,output=1"]
    ended = run(TASK, "--agent", "own_agent:CarefulAgent", *flags)
    assert (ended.code, scores("out")) == (0, [1.0] * 3)
    assert "Look before you write" in server.requests[0].messages[0]["content"]
    assert usage("out")["agent"].calls == len(server.requests)
