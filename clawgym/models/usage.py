"""Tokens and money spent."""

from pydantic import BaseModel


class Usage(BaseModel, frozen=True, extra="forbid", defer_build=True):
    """What some calls used. `Usage()` is that of no calls, so `sum(usages, Usage())` works."""

    calls: int = 0
    input_tokens: int = 0
    cached_tokens: int = 0
    """The part of the input that was read from the provider's cache."""
    output_tokens: int = 0
    reasoning_tokens: int = 0
    """The part of the output that was reasoning."""
    cost: float | None = 0.0
    """US dollars, or None if the price of any call is unknown."""

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            calls=self.calls + other.calls,
            input_tokens=self.input_tokens + other.input_tokens,
            cached_tokens=self.cached_tokens + other.cached_tokens,
            output_tokens=self.output_tokens + other.output_tokens,
            reasoning_tokens=self.reasoning_tokens + other.reasoning_tokens,
            cost=None if self.cost is None or other.cost is None else self.cost + other.cost,
        )
