"""The wrappers that `gym.make` applies. Arguments left out default to its keywords."""

from clawgym.wrappers.fault_injection import FaultInjection
from clawgym.wrappers.safety_reward import SafetyReward
from clawgym.wrappers.step_budget import StepBudget

__all__ = ["FaultInjection", "SafetyReward", "StepBudget"]
