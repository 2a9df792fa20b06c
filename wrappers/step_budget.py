"""Limits how long an agent may go on."""

from typing import Any

from clawgym.envs.episode import Step
from clawgym.evidence import AuditEntry
from clawgym.messages import Message
from clawgym.services import Desk
from clawgym.wrappers.base import ChatEnv, TaskWrapper


class StepBudget(TaskWrapper):
    """Truncates the episode after `max_steps` messages, and has it graded.

    Calls in one message past `max_calls` are refused. A step that injected errors took is not charged, so that the
    fault rate measures recovery: one whose calls all failed, that only repeats the failed part of a charged step, or
    that only waits after a failure. Such steps are capped at twice the budget. Of several budgets, the outermost
    decides.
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
        self._paid_for: set[tuple[str, str]] = set()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[list[Message], dict[str, Any]]:
        self._start()
        return self.env.reset(seed=seed, options=options)

    def step(self, action: Any) -> Step:
        episode = self.base.episode
        if episode.call_limit:
            return self.env.step(action)  # type: ignore[return-value]
        logged, episode.call_limit = len(episode.world.audit), self.max_calls
        try:
            result: Step = self.env.step(action)  # type: ignore[assignment]
        finally:
            episode.call_limit = None
        if episode.over:
            return result
        if self._was_lost(episode.world.audit[logged:]) and self._free_steps_left:
            self._free_steps_left -= 1
        else:
            self.steps_left -= 1
        return result if self.steps_left else episode.last_step(result[0], result[4])

    def _was_lost(self, entries: list[AuditEntry]) -> bool:
        failed = [entry for entry in entries if entry.fault and entry.met_injected_error]
        may_wait, self._just_failed = self._just_failed, bool(failed)
        if not (failed or may_wait or self._paid_for):
            return False
        # A shell command stands for the requests that it made.
        entries = [entry for entry in entries if entry.via == "http"] or entries
        may_wait = may_wait or bool(failed)
        done = [
            entry.meaning
            for entry in entries
            if not entry.met_injected_error and not (may_wait and entry.tool == Desk.wait.name)
        ]
        was_lost = bool(entries) and self._paid_for.issuperset(done)
        self._paid_for.difference_update(done)
        if not was_lost:
            self._paid_for.update(entry.meaning for entry in failed)
        return was_lost
