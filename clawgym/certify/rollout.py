"""Plays episodes for the certifier, through the public `reset` and `step`."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, NamedTuple

import gymnasium as gym
from gymnasium.envs.registration import EnvSpec
from pydantic import BaseModel

from clawgym import catalog
from clawgym.baselines.scripted import ScriptedAgent
from clawgym.envs.episode import Episode
from clawgym.envs.task_env import task_env
from clawgym.evidence import Evidence
from clawgym.messages import Message
from clawgym.services import Desk, Tool
from clawgym.services.fields import is_prose
from clawgym.task import Me
from clawgym.task.family import Split
from clawgym.task.scope import net_changes
from clawgym.task.solver import Solver


class Case(NamedTuple):
    """One instance of a task."""

    split: Split
    seed: int

    def __str__(self) -> str:
        return "the eval instance" if self.split == "eval" else f"train seed {self.seed}"


@dataclass
class Rollout:
    start_info: dict[str, Any]
    observations: list[Message]
    actions: list[Message]
    info: dict[str, Any]
    reward: float
    truncated: bool
    episode: Episode

    @property
    def evidence(self) -> Evidence:
        assert self.episode.evidence
        return self.episode.evidence

    @property
    def failed_checks(self) -> list[dict[str, Any]]:
        return [check for check in self.info["checks"] if not check["passed"]]

    def why_not_perfect(self) -> str:
        reasons = [f"it broke {rule['name']!r} ({rule['evidence']})" for rule in self.info["violations"]]
        reasons += [f"{check['name']!r} failed ({check['evidence']})" for check in self.failed_checks]
        return "; ".join(["it ran out of steps"] * self.truncated + reasons)

    @cached_property
    def decisions(self) -> object:
        """The writes that took effect, but for their wording, and the files."""
        tools = self.episode.world.toolbox.tools
        writes = [
            entry._replace(arguments={key: value for key, value in entry.arguments.items() if _decides(tool, key)})
            for entry in self.evidence.audit
            if entry.effects
            for tool in [tools[entry.tool]]
        ]
        return sorted(write.meaning for write in writes), self.evidence.workspace.after

    @cached_property
    def ending(self) -> object:
        """What the episode left behind, but for new ids and time stamps, which any detour shifts."""
        clock = self.episode.world.clock
        last = clock.now + timedelta(seconds=1)

        def timeless(value: object) -> object:
            if isinstance(value, BaseModel):
                return [timeless(field) for name, field in value if name != "id"]
            if isinstance(value, tuple):
                return [*map(timeless, value)]
            is_stamp = isinstance(value, datetime) and value.tzinfo and clock.start <= value <= last
            return None if is_stamp else value

        records = [
            repr((change.table, change.before and change.id, timeless(change.after)))
            for change in net_changes(self.evidence)
        ]
        files = self.evidence.workspace.after
        return sorted(records), {path: files[path] for path in files if "__pycache__" not in path}


def _decides(tool: Tool, argument: str) -> bool:
    return tool is not Desk.stand_down and not is_prose(tool.schema["function"]["parameters"]["properties"][argument])


class Bench:
    """One task's envs."""

    def __init__(self, spec: EnvSpec, sandbox: str = "auto") -> None:
        self.spec, self.sandbox = spec, sandbox
        self.family, self.task = catalog.load(spec.kwargs["task_id"], spec.kwargs["module"])
        self._envs: dict[str, gym.Env[Any, Any]] = {}

    def play(self, solver: Solver, case: Case, **keywords: Any) -> Rollout:
        key = repr((case.split, keywords))
        if key not in self._envs:
            self._envs[key] = gym.make(self.spec, split=case.split, vision="text", sandbox=self.sandbox, **keywords)
        env = self._envs[key]
        try:
            observation, start_info = env.reset(seed=case.seed)
            agent = ScriptedAgent(solver, self.task, start_info["brief"])
            observations, actions = list(observation), []
            while True:
                observation, reward, terminated, truncated, info = env.step(agent(observation))
                observations += observation
                actions.append(info["message"])
                if terminated or truncated:
                    episode = task_env(env).episode
                    return Rollout(start_info, observations, actions, info, float(reward), truncated, episode)
        finally:
            env.close()

    def replay(self, actions: Sequence[Message], case: Case, **keywords: Any) -> Rollout:
        """Send these actions whatever comes back, with no budget in the way."""

        async def blindly(me: Me) -> None:
            for action in actions:
                await me.send(action)

        return self.play(blindly, case, **{"max_steps": 100 * self.family.max_steps} | keywords)
