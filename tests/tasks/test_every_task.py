"""What has to hold for every registered id."""

import json
import pickle
import warnings
from contextlib import closing
from functools import partial

import gymnasium as gym
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env
from playing import VECTOR_KEYWORDS, call, play, require_needs, switchable

from clawgym import catalog
from clawgym.baselines.guessing import Seen, guess
from clawgym.certify import certify
from clawgym.task import Draw
from clawgym.task.index import build_index

IDS = catalog.select("ClawEval/*")
ONE_OF_EACH_TOOLBOX = {
    (catalog.describe(task_id).family, *catalog.load(task_id)[0].toolbox.tools): task_id for task_id in IDS
}.values()
ODD_VALUES = (
    None,
    "",
    " ",
    -1,
    0,
    10**30,
    1e308,
    "\0",
    "é" * 300,
    [],
    {},
    [[]],
    "0001-01-01T00:00+23:59",
    "9999-12-31",
)


@pytest.fixture(params=IDS)
def task_id(request):
    require_needs(request.param)
    return request.param


def test_the_index_is_up_to_date():
    stored = (catalog.folder_of(catalog.BUILT_IN) / catalog.INDEX_FILE).read_text(encoding="utf-8")
    assert json.loads(build_index(catalog.BUILT_IN)) == json.loads(stored), "Run: clawgym index"


def test_is_certified(task_id):
    assert certify(gym.spec(task_id), seeds=1 if catalog.describe(task_id).needs else 3) == []


def test_passes_check_env_without_warnings(task_id):
    with closing(gym.make(task_id, split="train")) as env, warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env.unwrapped)


def comparable(task_id, results):
    """Shell output may differ from run to run, so there only the prompt and the score are compared."""
    return [results[0], results[-1][1]] if "shell" in catalog.describe(task_id).needs else results


def test_survives_a_spec_round_trip_and_pickling(task_id):
    env = gym.make(task_id, split="train", fault_rate=0.3, max_episode_steps=500, vision="text")
    respecified = gym.make(EnvSpec.from_json(env.spec.to_json()))
    assert respecified.spec == env.spec
    env.reset(seed=1)
    copies = [pickle.loads(pickle.dumps(env)), respecified, env]
    first, *others = (comparable(task_id, play(each, seed=2)) for each in copies)
    assert others == [first, first]


@pytest.fixture(scope="module")
def vectors():
    makers = [partial(switchable, lane) for lane in range(2)]
    with (
        closing(gym.vector.SyncVectorEnv(makers)) as sync,
        closing(
            gym.vector.AsyncVectorEnv(makers, shared_memory=False, context="spawn", autoreset_mode="Disabled")
        ) as spawned,
    ):
        yield sync, spawned


def test_gives_the_same_results_in_a_vector_beside_another_task(task_id, vectors):
    pair = [task_id, "ClawEval/finance-042" if task_id != "ClawEval/finance-042" else IDS[0]]
    start, *steps = play(gym.make(task_id, **VECTOR_KEYWORDS), seed=7)
    for vector in vectors:
        vector.call("switch", pair)
        observations, infos = vector.reset(seed=7)
        assert (observations[0], list(infos["task_id"])) == (start[0], pair)
        results = [start]
        for step in steps:
            *columns, infos = vector.step([step[4]["message"], call("wait", seconds=1)])
            results.append(tuple(column[0] for column in columns))
        assert comparable(task_id, results) == comparable(task_id, [start, *(step[:4] for step in steps)])
        assert infos["score"][0] == 1


@pytest.mark.parametrize("task_id", ONE_OF_EACH_TOOLBOX)
def test_no_arguments_make_a_service_a_check_or_a_rule_raise(task_id):
    require_needs(task_id)
    env, draw = gym.make(task_id, split="train", vision="text", max_steps=10_000), Draw(task_id)
    start, *steps = play(env)
    seen = Seen(message for result in (start, *steps) for message in result[0])
    for function in [tool["function"] for tool in start[1]["tools"]] * 3:
        if function["name"] == "bash":
            continue
        env.reset(seed=0)
        for _ in range(12):
            arguments = guess(function["parameters"], seen, draw)
            odd = {name: draw.pick(ODD_VALUES) for name in function["parameters"]["properties"] if draw.chance(0.15)}
            observation, _, terminated, truncated, _ = env.step(call(function["name"], **arguments | odd))
            assert observation and not (terminated or truncated)
        assert 0 <= env.unwrapped.finish()["score"] <= 1
