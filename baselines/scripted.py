"""Turns a solver into an agent."""

from collections.abc import Callable, Coroutine, Mapping
from typing import Any

from clawgym.messages import Message, text_of
from clawgym.task import Task
from clawgym.task.solver import Me, Solver

Agent = Callable[[list[Message]], Any]


class ScriptedAgent:
    """Runs a solver one step for each observation. All that the solver learns comes through those."""

    def __init__(self, solver: Solver, task: Task, brief: Mapping[str, str]) -> None:
        self._task = task
        self._solver = solver
        self._brief = dict(brief)
        self._running: Coroutine[Any, Any, str | None] | None = None
        self._last_words: str | None = None

    def __call__(self, observation: list[Message]) -> Any:
        if self._last_words is not None:
            return self._last_words
        try:
            if self._running is None:
                me = Me(text_of(observation[-1]), self._brief, text_of(observation[0]), self._task)
                self._running = self._solver(me)
                return self._running.send(None)
            return self._running.send(observation)
        except StopIteration as done:
            self._last_words = done.value or ""
            return self._last_words
