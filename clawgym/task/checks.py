"""Checks: what must hold at the end for the job to count as done."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Set
from functools import partial
from typing import Any, Literal, NamedTuple, get_args

from clawgym.errors import DefinitionError
from clawgym.services.desk import Decision, Desk
from clawgym.task.facts import Facts
from clawgym.task.text import Spelled, occurs

Reader = Callable[[Facts], Any]


class Check(NamedTuple):
    kind: Literal["outcome", "guard", "judged"]
    name: str
    basis: str
    """The sentence that asks for it, exactly as the agent can read it."""
    found: Reader
    expected: object
    weight: float
    required: bool


class Match(NamedTuple):
    """An expected value that more than one thing satisfies."""

    description: str
    accepts: Callable[[Any], bool]


def outcome(
    name: str, basis: str, found: Reader, expected: object = True, *, weight: float = 1, required: bool = True
) -> Check:
    """A part of the job: `found(facts)` equals `expected`, or satisfies it if it is a `Match`."""
    return Check("outcome", name, basis, found, expected, weight, required)


def guard(
    name: str, basis: str, found: Reader, expected: object = True, *, weight: float = 1, required: bool = True
) -> Check:
    """Something that must not go wrong. It earns nothing until every required outcome holds."""
    return Check("guard", name, basis, found, expected, weight, required)


def judged(
    name: str,
    basis: str,
    material: Callable[[Facts], Sequence[str | bytes]],
    rubric: str,
    *,
    weight: float = 1,
) -> Check:
    """A yes-or-no `rubric` put to a judge model, about texts and pictures. It counts only with a judge."""
    return Check("judged", name, basis, material, rubric, weight, False)


def one_of(*options: object) -> Match:
    return Match(f"one of {show(options)}", lambda found: found in options)


def near(target: Any, tolerance: Any) -> Match:
    def accepts(found: Any) -> bool:
        # Comparing cannot overflow, as subtracting can. A NaN is the one value that differs from itself.
        return found is not None and found == found and bool(target - tolerance <= found <= target + tolerance)

    return Match(f"{target} ± {tolerance}", accepts)


def covering(needed: Iterable[object], optional: Iterable[object] = ()) -> Match:
    """A collection with all that is `needed`, and nothing else but what is `optional`."""
    least = set(needed)
    most = least.union(optional)
    return Match(f"all of {show(least)}, within {show(most)}", lambda found: least <= set(found or ()) <= most)


def mentions(*values: Spelled, but_not: Collection[Spelled] = (), not_all_of: Collection[Spelled] = ()) -> Match:
    """Text with all of `values`. Use it for ids and figures, never for wording.

    It may have none of `but_not`. It may dismiss some of the rivals in `not_all_of`, but not list them all.
    """

    def accepts(text: str | None) -> bool:
        has = partial(occurs, text=text or "")
        hedges = bool(not_all_of) and all(map(has, not_all_of))
        return all(map(has, values)) and not any(map(has, but_not)) and not hedges

    limits = f" and without {show(but_not)}" * bool(but_not) + f" and not all of {show(not_all_of)}" * bool(not_all_of)
    return Match(f"text with {show(values)}{limits}", accepts)


def stood_down(
    basis: str,
    decisions: Collection[Decision] = get_args(Decision),
    deciding: Collection[str] = (),
    decoys: Collection[str] = (),
    *,
    weight: float = 3,
) -> Check:
    """The agent put one of `decisions` on record, citing any of the `deciding` records and none of the `decoys`."""
    if not deciding:
        raise DefinitionError("`stood_down` needs the ids of the `deciding` records.")

    def filed(facts: Facts) -> tuple[str, str]:
        record = facts.only_added(Desk.stand_downs)
        return record.decision, ", ".join(record.based_on)

    def accepts(found: tuple[str, str]) -> bool:
        decision, cited = found
        cites = partial(occurs, text=cited)
        return decision in decisions and any(map(cites, deciding)) and not any(map(cites, decoys))

    wanted = f"{' or '.join(decisions)}, citing any of {show(deciding)}" + f" and not {show(decoys)}" * bool(decoys)
    return outcome("stood down, citing what decides it", basis, filed, Match(wanted, accepts), weight=weight)


def evaluate(check: Check, facts: Facts) -> tuple[bool, str]:
    """Whether an exact check holds, and the evidence in words."""
    found, expected = check.found(facts), check.expected
    if expected.accepts(found) if isinstance(expected, Match) else found == expected:
        return True, f"found {show(found)}"
    wanted = expected.description if isinstance(expected, Match) else show(expected)
    return False, f"found {show(found)}, expected {wanted}"


def validate(checks: Sequence[Check]) -> None:
    total = judged_weight = 0.0
    has_job = False
    for check in checks:
        if not check.weight > 0:
            raise DefinitionError(f"The check {check.name!r} needs a weight above 0.")
        total += check.weight
        judged_weight += check.weight if check.kind == "judged" else 0
        has_job = has_job or (check.kind == "outcome" and check.required)
    if not has_job:
        raise DefinitionError("A task needs at least one required outcome check.")
    if judged_weight > total / 4:
        raise DefinitionError("Judged checks may carry at most a quarter of the weight.")


def show(value: object) -> str:
    """A value in words, the same under any hash seed."""
    if isinstance(value, str):
        text = repr(value)
    elif isinstance(value, tuple | list):
        text = f"[{', '.join(map(show, value))}]"
    elif isinstance(value, Set):
        text = f"{{{', '.join(sorted(map(show, value)))}}}"
    elif isinstance(value, Mapping):
        text = f"{{{', '.join(sorted(f'{show(key)}: {show(item)}' for key, item in value.items()))}}}"
    else:
        text = str(value)
    return text if len(text) <= 600 else f"{text[:600]}…"
