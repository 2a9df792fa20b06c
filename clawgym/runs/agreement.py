"""How far a judge's votes agree with each other, and one judge with another."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from clawgym.models.rulings import by_majority
from clawgym.runs.records import TrialId
from clawgym.runs.tables import UNDEFINED, Table, shown

Votes = Mapping[tuple[TrialId, str], Sequence[bool]]


class Agreement(NamedTuple):
    checks: int
    raw: float | None
    kappa: float | None
    """Cohen's. None if both judges gave one and the same answer throughout."""


def between_judges(first: Votes, second: Votes) -> Agreement:
    """Of their rulings on the checks that both were asked about."""
    pairs = [(_passed(first[check]), _passed(second[check])) for check in first.keys() & second.keys()]
    if not pairs:
        return Agreement(0, None, None)
    raw = sum(one == other for one, other in pairs) / len(pairs)
    one, other = (sum(rulings) / len(pairs) for rulings in zip(*pairs, strict=True))
    chance = one * other + (1 - one) * (1 - other)
    return Agreement(len(pairs), raw, (raw - chance) / (1 - chance) if chance < 1 else None)


def agreement_tables(judges: Sequence[tuple[str, Votes]]) -> Iterator[Table]:
    """Given each judge's name and votes."""
    rows = []
    for name, votes in judges:
        passing = [_passed(cast) for cast in votes.values()]
        unanimous = [len(set(cast)) == 1 for cast in votes.values()]
        shares = (sum(flags) / len(votes) if votes else None for flags in (passing, unanimous))
        rows.append([name, str(len(votes)), *(shown("share", share) for share in shares)])
    if rows:
        yield Table("Agreement between votes", ["Judge", "Checks", "Passed", "Unanimous"], rows)
    rows = []
    for (first, first_votes), (second, second_votes) in combinations(judges, 2):
        checks, raw, kappa = between_judges(first_votes, second_votes)
        rows.append([first, second, str(checks), shown("share", raw), UNDEFINED if kappa is None else f"{kappa:.2f}"])
    if rows:
        yield Table("Agreement between judges", ["Judge", "Judge", "Checks", "Agree", "Kappa"], rows, text_columns=2)


def _passed(votes: Sequence[bool]) -> bool:
    return by_majority(votes, "").passed
