"""Leak-free: a value that has to be asked or looked for shows nowhere else, and the answer turns on it."""

from collections.abc import Iterator

from clawgym.certify.rollout import Bench, Case
from clawgym.evidence import Evidence
from clawgym.task.grading import grade
from clawgym.task.index import on_offer

_REDRAWS = 4
_REDRAWS_TO_DECIDE = 200


def leaks(bench: Bench, case: Case, solved: Evidence) -> Iterator[str]:
    """Redraw each hidden value alone, and grade the evidence of the `solved` episode against what results."""
    family, task = bench.family, bench.task
    instance = family.draw(task, *case)
    deciding = [topic.key for topic in instance.client.needed] if instance.client else instance.hidden
    for name in deciding:
        if name not in instance.hidden:
            yield f"{name!r} is needed, but is not drawn from `draw.hidden(topic)`."
    for name in instance.hidden:
        decides = False
        for number in range(1, _REDRAWS_TO_DECIDE + 1):
            other = family.draw(task, *case, {name: number})
            if (on_offer(family, task, other), other.brief) != (on_offer(family, task, instance), instance.brief):
                yield f"Redrawing the hidden value {name!r} changes the prompt or the world, which gives it away."
                return
            decides = decides or not grade(solved, other).passed
            if number >= _REDRAWS and (decides or name not in deciding):
                break
        if decides and name not in deciding:
            yield f"The answer turns on {name!r}, which is not among the client's `needed` topics."
        if name in deciding and not decides:
            yield f"The same answer passes however {name!r} is redrawn, so it is not needed here."
