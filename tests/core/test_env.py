import copy
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import gymnasium as gym
import numpy as np
import pytest
from playing import call, play, reply, require_sandbox, spec_of

from clawgym import UsageError
from clawgym.baselines import make_agent
from clawgym.envs.vector import make_vector

TASK = "ClawEval/finance-042"


def world_of(env, **reset):
    env.reset(**reset)
    return env.unwrapped.episode.world.snapshot()


def test_eval_is_one_instance_and_train_draws_from_the_seed():
    exam, practice = gym.make(TASK), gym.make(TASK, split="train")
    assert world_of(exam, seed=1) == world_of(exam, seed=2) == world_of(exam)
    assert world_of(practice, seed=1) == world_of(practice, seed=np.int64(1), options={"trial": 5})
    worlds = [world_of(exam), world_of(practice, seed=0), world_of(practice), world_of(practice)]
    assert len(set(map(repr, worlds))) == 4


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"fault_rat": 0.2}, "Did you mean 'fault_rate'"),
        ({"split": "training"}, "Did you mean 'train'"),
        ({"sandbox": "bwrap"}, "Did you mean 'bubblewrap'"),
        ({"fault_rate": 20}, "less than or equal to 1"),
        ({"fault_rate": float("nan")}, "fault_rate"),
        ({"max_steps": 0}, "max_steps"),
    ],
)
def test_a_wrong_keyword_names_the_nearest_valid_one(keywords, words):
    with pytest.raises(UsageError, match=words):
        gym.make(TASK, **keywords)


def test_other_wrong_names_do_too():
    with pytest.raises(gym.error.NameNotFound, match="finance-042"):
        gym.make("ClawEval/finanse-042")
    with pytest.raises(UsageError, match="Did you mean 'trial'"):
        gym.make(TASK).reset(options={"trail": 1})
    with pytest.raises(UsageError, match="Did you mean 'reference'"):
        make_agent("referense", {})
    with pytest.raises(gym.error.ResetNeeded):
        gym.make(TASK).step("Hello")


def test_the_prefix_registers_the_ids_and_heavy_imports_wait():
    program = (
        "import sys, gymnasium as gym\n"
        f"env = gym.make('clawgym:{TASK}'); env.reset(seed=0); env.step('Done.')\n"
        "print(sorted({'litellm', 'fastapi', 'docker', 'httpx', 'typer'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"


def test_render_shows_the_conversation_and_cannot_steer_the_terminal(make):
    env = make(render_mode="ansi")
    env.step(call("wait", seconds=1)), env.step("Bye\x1b[2J")
    assert '[assistant] wait {"seconds":1}' in env.render() and env.render().endswith("Bye\\x1b[2J")


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_made_midway_goes_on_alike_and_apart(clone):
    env = gym.make(TASK, split="train", fault_rate=0.5)
    start, *steps = play(env, seed=3)
    env.reset(seed=3)
    for step in steps[:4]:
        env.step(step[4]["message"])
    for branch in clone(env), env:
        assert [branch.step(step[4]["message"]) for step in steps[4:]] == steps[4:]
    assert steps[-1][1] == 1 and start


def test_a_running_shell_refuses_to_be_copied(make):
    require_sandbox()
    env = make("Toy/payment-002")
    reply(env, "bash", command="true")
    with pytest.raises(UsageError, match="cannot be pickled"):
        pickle.dumps(env)


def test_a_family_can_bring_its_own_image():
    require_sandbox("docker")
    with closing(gym.make(spec_of("Toy/payment-002", "toy_tasks.own_image"))) as env:
        env.reset(seed=0)
        assert reply(env, "bash", command="cat /opt/marker")["stdout"] == "ours\n"


def test_64_envs_at_once_each_log_only_their_own(make):
    envs = [make() for _ in range(64)]

    def send(number):
        for _ in range(5):
            reply(envs[number], "mail_send", to=["a@b.example"], subject=str(number), body="x")

    with ThreadPoolExecutor(16) as pool:
        list(pool.map(send, range(64)))
    for number, env in enumerate(envs):
        world = env.unwrapped.episode.world
        assert [entry.arguments["subject"] for entry in world.audit] == [str(number)] * 5
        assert [mail.subject for mail in world.snapshot()["mail.sent"].values()] == [str(number)] * 5


@pytest.mark.parametrize("asynchronous", [False, True])
def test_a_vector_keeps_messages_whole_and_drops_no_action(asynchronous):
    messages = [{"role": "assistant", "content": "a", "extra": extra} for extra in ({"x": 1}, {"x": {"y": 2**70}})]
    with closing(make_vector([TASK, "ClawEval/ops-093"], asynchronous)) as envs:
        for _ in range(2):
            first = envs.reset(seed=0)[0]
            *_, terminated, _, infos = envs.step(messages)
            assert terminated.all() and list(infos["message"]) == messages
        assert envs.step(messages)[0] == first  # the next step resets


@pytest.mark.filterwarnings("ignore")
def test_shared_memory_is_refused_rather_than_wrong():
    with pytest.raises(ValueError, match="shared_memory=False"):
        gym.make_vec(TASK, 2, vectorization_mode="async")
