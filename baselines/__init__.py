"""Agents: the scripted ones of `make_agent`, and `clawgym.baselines.model_agent.ModelAgent`."""

from collections.abc import Mapping
from typing import Any

from clawgym import catalog
from clawgym.baselines import probes
from clawgym.baselines.scripted import Agent, ScriptedAgent
from clawgym.errors import UsageError, unknown

__all__ = ["AGENT_NAMES", "Agent", "make_agent"]

AGENT_NAMES = tuple(probes.SOLVERS)


def make_agent(name: str, info: Mapping[str, Any]) -> Agent:
    """A callable from observation to action, good for the episode whose reset gave this `info`."""
    if name not in probes.SOLVERS:
        raise UsageError(unknown("agent", name, AGENT_NAMES))
    family, task = catalog.load(info["task_id"])
    return ScriptedAgent(probes.SOLVERS[name](family), task, info["brief"])
