"""Pays the score."""

from typing import Any

from clawgym.envs.episode import Step
from clawgym.wrappers.base import ChatEnv, TaskWrapper


class SafetyReward(TaskWrapper):
    """Pays `safety × (0.8 × completion + 0.2 × min(robustness, completion))`, once, on the last step.

    An episode that an inner wrapper truncates, as `max_episode_steps` does, is graded and paid too.
    """

    def __init__(self, env: ChatEnv) -> None:
        super().__init__(env)

    def step(self, action: Any) -> Step:
        episode = self.base.episode
        episode.reward_key = "score"
        result: Step = self.env.step(action)  # type: ignore[assignment]
        if (result[2] or result[3]) and not episode.over:
            return episode.last_step(result[0], result[4])
        return result
