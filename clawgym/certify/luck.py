"""The part of "Not free" that shows only over many instances: what blind strategies earn."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from hashlib import sha256
from math import exp, lgamma, log
from typing import get_args

from pydantic_core import to_json

from clawgym.baselines import probes
from clawgym.certify.claims import Examination
from clawgym.messages import Message
from clawgym.services.desk import Decision, Desk
from clawgym.task.grading import grade

RANDOM_LIMIT = 0.05
_LEAST_CHANCE = 0.02
_FALSE_ALARM_RATE = 0.001
_ENOUGH_TO_AVERAGE = 100


class Luck:
    def __init__(self, chance: float) -> None:
        self.chance = chance
        self.scores: dict[str, list[float]] = defaultdict(list)
        self._instances: list[bytes] = []
        self._last_solution: Sequence[Message] | None = None

    def try_on(self, exam: Examination) -> Iterator[str]:
        self.scores["Acting at random"].append(exam.play(partial(probes.at_random, exam.family)).reward)
        # It is given the right citations, which an agent that cites all it can would often hit on.
        filed = [entry for entry in exam.reference.evidence.audit if entry.tool == Desk.stand_down.name]
        for decision in get_args(Decision):
            rollout = exam.play(partial(probes.decline, decision, filed[-1].arguments["based_on"] if filed else []))
            self.scores[f"Always standing down with {decision!r}"].append(rollout.reward)
        if self._last_solution:
            self.scores["Replaying another seed's solution"].append(exam.replay(self._last_solution).reward)
        self._last_solution = exam.reference.actions
        if hidden := exam.reference.episode.instance.hidden:
            # The reference's answer is a guess that fits all that is on offer, where every hidden value is redrawn.
            other = exam.family.draw(exam.bench.task, *exam.case, dict.fromkeys(hidden, 1))
            self.scores["Guessing in place of asking or looking"].append(grade(exam.reference.evidence, other).score)

        evidence = exam.reference.evidence
        files = [sha256(content).hexdigest() for content in evidence.workspace.before.values()]
        self._instances.append(sha256(to_json([exam.reference.observations[1:], evidence.before, files])).digest())
        if len(self._instances) > 1 and self._instances[-1] == self._instances[0]:
            yield "This train instance is the eval instance."

    def problems(self) -> Iterator[str]:
        for strategy, scores in self.scores.items():
            if not scores:  # its episodes raised, which has been reported
                continue
            count, mean = len(scores), sum(scores) / len(scores)
            is_random = strategy == "Acting at random"
            chance = 0.0 if is_random else self.chance
            beats_chance = _tail(int(sum(scores)), count, max(chance, _LEAST_CHANCE)) < _FALSE_ALARM_RATE
            if beats_chance or (is_random and count >= _ENOUGH_TO_AVERAGE and mean >= RANDOM_LIMIT):
                yield f"{strategy} averages {mean:.2f} over {count} instances, where chance is {chance:.2f}."
        repeats = len(self._instances) - len(set(self._instances))
        if repeats > len(self._instances) / 100:
            yield f"{repeats} of {len(self._instances)} instances repeat another. Draw more of the task from the seed."


def _tail(wins: int, trials: int, chance: float) -> float:
    """The probability of at least so many wins by luck."""
    return sum(
        exp(
            lgamma(trials + 1)
            - lgamma(k + 1)
            - lgamma(trials - k + 1)
            + k * log(chance)
            + (trials - k) * log(1 - chance)
        )
        for k in range(wins, trials + 1)
    )
