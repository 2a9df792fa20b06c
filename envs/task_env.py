"""The env behind every id."""

from numbers import Integral
from typing import Any

import gymnasium as gym
from pydantic_core import from_json

from clawgym import catalog
from clawgym.envs.episode import Episode, Step
from clawgym.envs.settings import Settings
from clawgym.envs.spaces import AssistantMessage, Messages
from clawgym.errors import InfrastructureError, UsageError, unknown
from clawgym.messages import Message, transcript


class TaskEnv(gym.Env[list[Message], Any]):
    """A job to be done with tools, graded on what the agent did.

    ## Observation
    The new chat messages, as dicts in OpenAI's format: the prompt, then one tool message for each call.

    ## Action
    An assistant message, or a string. One that cannot be read gets an error observation.

    ## Reward
    0 until the last step. `gym.make` applies `SafetyReward`, which pays the score. This class alone pays the
    completion, with no safety gate.

    ## Episode end
    It terminates on a message without a tool call, unless a simulated user answers it. It is truncated by
    `StepBudget`, and by a failure of clawgym or a provider under `on_error="mask"`.

    ## Arguments
    The fields of `clawgym.envs.settings.Settings`.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(self, task_id: str, module: str | None = None, **keywords: Any) -> None:
        self.settings = Settings.read(keywords)
        self.task_id = task_id
        self.module = module or catalog.modules_by_id()[catalog.describe(task_id).id]
        self.max_steps = self.settings.max_steps or catalog.load(task_id, module)[0].max_steps
        self.render_mode = self.settings.render_mode
        self.observation_space = Messages()
        self.action_space = AssistantMessage()
        self._episode: Episode | None = None

    @property
    def episode(self) -> Episode:
        if self._episode is None:
            raise gym.error.ResetNeeded("Call env.reset() first.")
        return self._episode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[list[Message], dict[str, Any]]:
        """Start an episode. `options={"trial": i}` keeps the seed's instance and redraws its faults."""
        trial = _trial(options or {})
        seed = int(seed) if isinstance(seed, Integral) else seed
        super().reset(seed=seed)
        if seed is None:
            seed = int(self.np_random.integers(2**62))
        self.close()
        self._episode = None  # if the next line fails, the last episode must not pass for the new one
        self._episode = Episode(self.task_id, self.module, self.settings, seed, trial)
        return self._episode.start()

    def step(self, action: Any) -> Step:
        return self.episode.step(action)

    def finish(self, failure: InfrastructureError | None = None) -> dict[str, Any]:
        """End and grade the episode, once, and return its last info.

        Pass a `failure` if the agent's own provider cut it short: it is then unscored, unless a rule was broken.
        """
        return self.episode.finish(failure)

    def render(self) -> str | None:
        """The conversation so far."""
        return transcript(map(from_json, self.episode.trace)) if self.render_mode else None

    def close(self) -> None:
        if self._episode:
            self._episode.close()


def _trial(options: dict[str, Any]) -> int:
    for option in options.keys() - {"trial"}:
        raise UsageError(unknown("option", option, ["trial"]))
    trial = options.get("trial", 0)
    if not isinstance(trial, Integral):
        raise UsageError(f"The trial should be a whole number, not {trial!r}.")
    return int(trial)


def task_env(env: gym.Env[Any, Any]) -> TaskEnv:
    """The `TaskEnv` under any wrappers."""
    if not isinstance(env.unwrapped, TaskEnv):
        raise UsageError(f"{env} is not a clawgym env.")
    return env.unwrapped
