"""The seeded randomness that a family builds its instance from."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from decimal import Decimal
from random import Random
from typing import TypeVar

from clawgym.services.fields import CENT
from clawgym.task.prompt import Language

T = TypeVar("T")


class Draw:
    """Random draws, all made from `Random.random`: the one method that Python keeps the same for ever."""

    def __init__(self, key: str, language: Language = "en") -> None:
        self.language = language
        self._generator = Random(key)

    def fraction(self) -> float:
        """From 0 up to, but not including, 1."""
        return self._generator.random()

    def chance(self, probability: float = 0.5) -> bool:
        return self._generator.random() < probability

    def integer(self, low: int, high: int) -> int:
        """From `low` to `high`, both included."""
        return low + int(self._generator.random() * (high - low + 1))

    def money(self, low: float, high: float) -> Decimal:
        """An amount with cents."""
        return self.integer(round(low * 100), round(high * 100)) * CENT

    def day(self, first: date, last: date) -> date:
        return first + timedelta(self.integer(0, (last - first).days))

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self._generator.random() * len(options))]

    def sample(self, options: Sequence[T], count: int) -> list[T]:
        """`count` different options, in random order."""
        if count > len(options):
            raise ValueError(f"Cannot draw {count} of {len(options)} options.")
        pool, fraction = list(options), self._generator.random
        return [pool.pop(int(fraction() * len(pool))) for _ in range(count)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        fraction = self._generator.random
        return sorted(items, key=lambda _: fraction())

    def ids(self, prefix: str, count: int) -> list[str]:
        """Different ids such as `TXN-48213`, in an order that says nothing about the records."""
        fraction = self._generator.random
        drawn: dict[str, None] = {}
        while len(drawn) < count:
            drawn[f"{prefix}-{10_000 + int(fraction() * 90_000)}"] = None
        return list(drawn)
