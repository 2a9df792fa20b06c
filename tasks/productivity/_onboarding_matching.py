"""How the solvers of the onboarding family match buddies, by another method than the one that builds the pool."""

from functools import lru_cache

Candidate = tuple[int, int, tuple[int, ...]]
"""A volunteer's rating and hours, and their points with each starter: 0 where they cannot serve."""


@lru_cache(maxsize=8)
def best_ratings(candidates: tuple[Candidate, ...], budget: int) -> tuple[int, ...]:
    """The rating of each starter's buddy. It keeps the best matching for each set of starters served and hours used."""
    count = len(candidates[0][2])
    best = {(0, 0): (0, (0,) * count)}
    for rating, hours, points in candidates:
        for (served, used), (total, ratings) in list(best.items()):
            for index, gain in enumerate(points if used + hours <= budget else ()):
                if gain and not ratings[index]:
                    state = served | 1 << index, used + hours
                    longer = total + gain, (*ratings[:index], rating, *ratings[index + 1 :])
                    best[state] = max(longer, best.get(state, longer))
    return max(best.values(), key=lambda found: (all(found[1]), found))[1]
