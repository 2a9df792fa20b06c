"""Makes services fail now and then, as real ones do."""

from bisect import bisect
from collections.abc import Mapping
from itertools import accumulate
from typing import Any

from clawgym.envs.episode import Step
from clawgym.evidence import FaultKind
from clawgym.messages import Message
from clawgym.services.world import Fault
from clawgym.task import Draw
from clawgym.wrappers.base import ChatEnv, TaskWrapper

_SECONDS: dict[FaultKind, tuple[int, int]] = {
    "rate_limit": (1, 5),
    "server_error": (0, 0),
    "slow": (2, 4),
    "timeout": (30, 30),
}


class FaultInjection(TaskWrapper):
    """Disturbs each well-formed service call with probability `rate`, from the tool or from the sandbox.

    `mix` weighs the kinds: `rate_limit` (429 with Retry-After), `server_error` (500), `slow` (a delay in
    virtual time), and `timeout` (504, after the request took effect). The draws depend only on the task, the
    seed and the trial. Of several such wrappers, the outermost with a rate above 0 decides.
    """

    def __init__(self, env: ChatEnv, rate: float | None = None, mix: Mapping[str, float] | None = None) -> None:
        super().__init__(env, rate=rate, mix=mix)
        settings = self.base.settings.replacing(fault_rate=rate, fault_mix=mix)
        self.rate = settings.fault_rate
        self._kinds = list(settings.fault_mix)
        self._bounds = list(accumulate(settings.fault_mix.values()))
        self._draw: Draw | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[list[Message], dict[str, Any]]:
        self._draw = None
        return self.env.reset(seed=seed, options=options)

    def step(self, action: Any) -> Step:
        if not self.rate or (world := self.base.episode.world).fault_hook:
            return self.env.step(action)  # type: ignore[return-value]
        world.fault_hook = self._next_fault
        try:
            return self.env.step(action)  # type: ignore[return-value]
        finally:
            world.fault_hook = None

    def _next_fault(self) -> Fault | None:
        episode = self.base.episode
        draw = self._draw = self._draw or Draw(f"{episode.task_id} faults {episode.seed} {episode.trial}")
        if not draw.chance(self.rate):
            return None
        kind = self._kinds[bisect(self._bounds, draw.fraction() * self._bounds[-1])]
        return Fault(kind, draw.integer(*_SECONDS[kind]))
