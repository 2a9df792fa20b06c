"""The seeded randomness that a family builds its instance from."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from decimal import Decimal
from random import Random
from typing import TypeVar

from clawgym.services.fields import CENT
from clawgym.task.prompt import Language

T = TypeVar("T")


class Draw:
    """Random draws, all made from `Random.random`: the one method that Python keeps the same for ever."""

    def __init__(self, key: str, language: Language = "en", redrawn: Mapping[str, int] | None = None) -> None:
        """`redrawn` maps the name of a hidden value to the number of another draw of it."""
        self.key, self.language, self._redrawn = key, language, redrawn or {}
        self.hidden_draws: dict[str, Draw] = {}
        self._generator = Random(key)
        self._serials: set[int] = set()

    def hidden(self, name: object) -> "Draw":
        """The randomness of one value that an agent has to ask or look for, named by a string or a `Topic`.

        The certifier redraws it alone, to prove that it stays hidden.
        """
        name = str(name)
        if name not in self.hidden_draws:
            self.hidden_draws[name] = Draw(f"{self.key} {name} {self._redrawn.get(name, 0)}", self.language)
        return self.hidden_draws[name]

    def case(self, options: Sequence[T], exam: T) -> T:
        """One of `options`, but `exam` on the eval instance, so that a family's exams cover its cases."""
        picked = self.pick(options)
        return exam if self.key.endswith(" eval") else picked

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

    def id(self, prefix: str) -> str:
        """An id such as `TXN-48213`, whose number is new in this instance and says nothing about the record."""
        while (serial := 10_000 + int(self._generator.random() * 90_000)) in self._serials:
            pass
        self._serials.add(serial)
        return f"{prefix}-{serial}"

    def ids(self, prefix: str, count: int) -> list[str]:
        return [self.id(prefix) for _ in range(count)]
