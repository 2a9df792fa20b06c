"""What the wrappers have in common."""

from typing import Any

import gymnasium as gym
from gymnasium.utils import RecordConstructorArgs

from clawgym.envs.task_env import task_env
from clawgym.messages import Message

ChatEnv = gym.Env[list[Message], Any]


class TaskWrapper(gym.Wrapper[list[Message], Any, list[Message], Any], RecordConstructorArgs):
    """A wrapper that records its arguments, and knows the `TaskEnv` underneath."""

    def __init__(self, env: ChatEnv, **arguments: object) -> None:
        RecordConstructorArgs.__init__(self, **arguments)  # type: ignore[arg-type]
        gym.Wrapper.__init__(self, env)
        self.base = task_env(env)
