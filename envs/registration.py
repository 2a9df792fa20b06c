"""Gives every task in the catalog a Gymnasium id."""

import warnings

import gymnasium as gym
from gymnasium.envs.registration import WrapperSpec

from clawgym import catalog

_WRAPPERS = tuple(
    WrapperSpec(name, f"clawgym.wrappers:{name}", {}) for name in ("FaultInjection", "StepBudget", "SafetyReward")
)


def register(package: str) -> None:
    """Add the families in an importable package. An installed package can use its entry point instead."""
    catalog.add_source(package)
    register_all()


def register_all() -> None:
    for task_id, module in catalog.modules_by_id().items():
        if task_id in gym.registry:
            continue
        try:
            gym.register(
                task_id,
                entry_point="clawgym.envs.task_env:TaskEnv",
                # With its module, a spec works in a process that has not registered the task.
                kwargs={"task_id": task_id, "module": module},
                additional_wrappers=_WRAPPERS,
                order_enforce=False,
                disable_env_checker=True,
            )
        except gym.error.Error as error:
            warnings.warn(f"A task in {module} was not registered: {error}", stacklevel=2)
