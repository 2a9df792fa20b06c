"""Limits how long an agent may go on."""

from typing import Any

from clawgym.envs.episode import Step
from clawgym.messages import Message
from clawgym.services import Desk
from clawgym.wrappers.base import ChatEnv, TaskWrapper


class StepBudget(TaskWrapper):
    """Truncates the episode after `max_steps` messages, and has it graded.

    Calls in one message past `max_calls` are refused. A step that met an injected error is not charged, nor is
    one that only waits after it, so that the fault rate measures recovery. Such steps are capped at twice
    the budget.
    """

    def __init__(self, env: ChatEnv, max_steps: int | None = None, max_calls: int | None = None) -> None:
        super().__init__(env, max_steps=max_steps, max_calls=max_calls)
        settings = self.base.settings.replacing(max_steps=max_steps, max_calls=max_calls)
        self.max_steps = settings.max_steps or self.base.max_steps
        self.max_calls = settings.max_calls
        self._start()

    def _start(self) -> None:
        self.steps_left = self.max_steps
        self._free_steps_left = 2 * self.max_steps
        self._just_failed = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[list[Message], dict[str, Any]]:
        self._start()
        return self.env.reset(seed=seed, options=options)

    def step(self, action: Any) -> Step:
        episode = self.base.episode
        logged, outer_limit = len(episode.world.audit), episode.call_limit
        episode.call_limit = outer_limit or self.max_calls
        try:
            result: Step = self.env.step(action)  # type: ignore[assignment]
        finally:
            episode.call_limit = outer_limit
        if episode.over:
            return result

        entries = episode.world.audit[logged:]
        backed_off = self._just_failed and {entry.tool for entry in entries} == {Desk.wait.name}
        self._just_failed = any(entry.met_injected_error for entry in entries)
        if (self._just_failed or backed_off) and self._free_steps_left:
            self._free_steps_left -= 1
        else:
            self.steps_left -= 1
        return result if self.steps_left else episode.last_step(result[0], result[4])
