"""The model client, and the judge that is built on it. litellm is imported at the first call."""

from clawgym.models.client import Client
from clawgym.models.failures import ContextOverflowError, RejectedError
from clawgym.models.judge import Judge
from clawgym.models.model import Model, Prices
from clawgym.models.rulings import Ruling
from clawgym.models.usage import Usage

__all__ = ["Client", "ContextOverflowError", "Judge", "Model", "Prices", "RejectedError", "Ruling", "Usage"]
