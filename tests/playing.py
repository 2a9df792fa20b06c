"""Short ways to play an episode in a test."""

import json
from dataclasses import replace

import gymnasium as gym
import pytest

from clawgym import catalog
from clawgym.baselines import make_agent
from clawgym.errors import MissingRequirementError
from clawgym.messages import calling, tool_call
from clawgym.sandbox import Image, choose_backend

VECTOR_KEYWORDS = {"split": "train", "fault_rate": 0.3, "vision": "text"}


def spec_of(task_id, module):
    """A spec for a task that is not in the catalog, so that no other test meets it."""
    return replace(gym.spec("ClawEval/finance-042"), id=task_id, kwargs={"task_id": task_id, "module": module})


def call(tool, /, **arguments):
    return calling(tool_call(str(tool), arguments))


def reply(env, tool, /, **arguments):
    return json.loads(env.step(call(tool, **arguments))[0][0]["content"])


def play(env, agent_name="reference", seed=0):
    """Every result of an episode: that of reset, then those of the steps."""
    results = [env.reset(seed=seed)]
    agent = make_agent(agent_name, results[0][1])
    while len(results) == 1 or not any(results[-1][2:4]):
        results.append(env.step(agent(results[-1][0])))
    return results


def require_sandbox(backend="auto"):
    try:
        choose_backend(backend, Image())
    except MissingRequirementError as error:
        pytest.skip(str(error))


def require_needs(task_id):
    if "shell" in catalog.describe(task_id).needs:
        require_sandbox()


class Switchable(gym.Wrapper):
    """Lets one worker process take each task in turn, since spawning one for every id would take minutes."""

    def switch(self, task_ids):
        self.env.close()
        self.env = gym.make(task_ids[self.lane], **VECTOR_KEYWORDS)


def switchable(lane):
    env = Switchable(gym.make("ClawEval/finance-042"))
    env.lane = lane
    return env
