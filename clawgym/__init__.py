"""Gymnasium environments that grade tool-using agents on what they did. Importing this registers the ids."""

from clawgym.envs.registration import register, register_all
from clawgym.errors import InfrastructureError, UsageError

__all__ = ["InfrastructureError", "UsageError", "register"]

register_all()
