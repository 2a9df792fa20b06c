"""The errors that clawgym raises. Nothing that an agent sends raises any of them."""

from collections.abc import Iterable
from difflib import get_close_matches


class InfrastructureError(RuntimeError):
    """A failure of clawgym or of a provider. It never becomes a score."""


class UsageError(ValueError):
    """A wrong id, keyword, flag or file. The message says what to change."""


class DefinitionError(UsageError):
    """A family or service is written wrongly."""


class MissingRequirementError(UsageError):
    """The task needs something that this machine lacks. The message says what to install."""


def unknown(kind: str, name: object, valid: Iterable[str]) -> str:
    """Say that `name` is not a valid `kind`, and give the nearest one that is."""
    text = str(name)[:100]
    nearest = get_close_matches(text, sorted(valid), n=1, cutoff=0.4)
    return f"Unknown {kind} {text!r}." + (f" Did you mean {nearest[0]!r}?" if nearest else "")
