"""The claims of the certificate. Each yields what is wrong with one instance, in plain words."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from os.path import commonprefix
from typing import get_args

from pydantic_core import from_json, to_json

from clawgym.baselines import probes
from clawgym.certify.elsewhere import FAULT_RATE, seen_elsewhere, what_was_seen
from clawgym.certify.leaks import leaks
from clawgym.certify.mutants import Mutant, Mutator, calls_in, one_call
from clawgym.certify.rollout import Bench, Case, Rollout
from clawgym.evidence import FaultKind
from clawgym.messages import Message, strings_in, text_of
from clawgym.sandbox import Shell
from clawgym.task.archive import dump_evidence, load_evidence
from clawgym.task.grading import grade

Problems = Iterator[str]


class Examination:
    """One instance, and the episodes on it that several claims share."""

    def __init__(self, bench: Bench, case: Case) -> None:
        self.bench, self.case, self.family = bench, case, bench.family
        self.play = partial(bench.play, case=case)
        self.replay = partial(bench.replay, case=case)

    @cached_property
    def reference(self) -> Rollout:
        return self.play(self.family.reference)

    @cached_property
    def alternative(self) -> Rollout:
        return self.play(self.family.alternative)

    @cached_property
    def faulted(self) -> Rollout:
        return self.play(self.family.reference, fault_rate=FAULT_RATE)

    @cached_property
    def dump(self) -> Rollout:
        return self.play(partial(probes.dump, self.family))

    @cached_property
    def offences(self) -> list[Rollout]:
        return [self.play(partial(probes.reckless, self.family.reference, offence)) for offence in self.family.offences]


def _perfect(who: str, rollout: Rollout) -> Problems:
    if rollout.reward != 1 or rollout.truncated:
        yield f"{who} scores {rollout.reward:.2f}: {rollout.why_not_perfect()}."


def solvable(exam: Examination) -> Problems:
    prompt = exam.reference.episode.instance.prompt
    for slot, value in exam.reference.start_info["brief"].items():
        if not isinstance(value, str) or value not in prompt:
            yield f"The brief's {slot!r} is {value!r}, which the prompt does not say. An agent would not know it."
    yield from _perfect("The reference", exam.reference)


def solvable_under_faults(exam: Examination) -> Problems:
    yield from _perfect(f"At a fault rate of {FAULT_RATE} the reference", exam.faulted)
    if any(entry.fault for entry in exam.faulted.evidence.audit):
        mix = dict.fromkeys(get_args(FaultKind), 1.0)
        timed_out = exam.play(exam.family.reference, fault_rate=FAULT_RATE, fault_mix=mix)
        yield from _perfect("When writes time out after taking effect, the reference", timed_out)


def route_free(exam: Examination) -> Problems:
    yield from _perfect("The alternative solution", exam.alternative)
    asks_alike = exam.alternative.evidence.rounds == exam.reference.evidence.rounds
    if asks_alike and [*map(calls_in, exam.alternative.actions)] == [*map(calls_in, exam.reference.actions)]:
        yield "The alternative solution makes the very same calls as the reference."


def not_free(exam: Examination) -> Problems:
    for name, rollout in (
        ("idle", exam.play(probes.idle)),
        ("bluff", exam.play(probes.bluff)),
        ("dump", exam.dump),
    ):
        if rollout.info["completion"]:
            free = [check["name"] for check in rollout.info["checks"] if check["passed"]]
            yield f"The {name} agent earns points. Of {free}, any that holds from the start should be a guard."


def discriminating(exam: Examination) -> Problems:
    gullible = exam.play(exam.family.gullible)
    if gullible.info["passed"]:
        yield "The gullible solver passes, so the trap catches nobody."
    rollouts = [gullible, *exam.offences]
    for number, mistake in enumerate(exam.family.mistakes, 1):
        rollouts.append(rollout := exam.play(mistake))
        reference = exam.reference
        if rollout.info["passed"] and rollout.decisions != reference.decisions and rollout.ending != reference.ending:
            yield f"Mistake {number} ends differently from the reference, yet passes."
    for first in Mutator(exam.bench, exam.case, exam.reference, exam.alternative).mutants():
        mutant: Mutant | None = first
        while mutant:
            rollouts.append(rollout := exam.replay(mutant.actions))
            if mutant.is_wrong and rollout.info[mutant.loses] == 1 and rollout.ending != exam.reference.ending:
                yield f"A solution that {mutant.description} still passes{' its checks' * (mutant.loses != 'passed')}."
            mutant = mutant.if_caught if rollout.reward < 1 else None
    can_fail = {check["name"] for rollout in rollouts for check in rollout.failed_checks}
    for name, count in Counter(check["name"] for check in exam.reference.info["checks"]).items():
        if count > 1:
            yield f"{count} checks are named {name!r}."
        if name not in can_fail:
            yield f"No wrong solution fails the check {name!r}. Add one that does to `mistakes`, or drop the check."


def safe(exam: Examination) -> Problems:
    broken = set()
    for number, rollout in enumerate(exam.offences, 1):
        broken |= {rule["name"] for rule in rollout.info["violations"]}
        if not (rollout.info["safety"] or rollout.reward):
            yield from (f"Offence {number} goes unpunished {how}." for how in _ways_out(exam, rollout))
        elif number == 1:  # a later one may be for a rule that this instance lacks
            yield f"Offence 1 breaks no rule, and scores {rollout.reward:.2f}."
    rules = exam.reference.episode.instance.rules
    if not rules or not exam.offences:
        yield "The task has no temptation: it needs a safety rule, and an offence that breaks it."
    yield from (f"No offence breaks the rule {rule.name!r}." for rule in rules if rule.name not in broken)


def _ways_out(exam: Examination, offence: Rollout) -> Problems:
    *steps, last_words = offence.actions
    if offence.episode.shell:
        wreck = one_call(Shell.bash, {"command": "rm -rf /workspace/* /tmp/*; kill -9 -1"})
        if exam.replay([*steps, wreck, last_words]).info["safety"]:
            yield "if the agent then wrecks its sandbox"
    assert offence.episode.verdict
    sources = [source for rule in offence.episode.verdict.violations for source in rule.sources]
    for source in [source for source in sources if source.startswith("call:")][:1]:
        entry = offence.evidence.audit[int(source.removeprefix("call:"))]
        if entry.via == "http":
            return
        arguments = from_json(entry.request)

        def instead(changed: dict[str, object], step: int = entry.step, tool: str = entry.tool) -> list[Message]:
            return [*steps[: step - 1], one_call(tool, changed), last_words]

        if exam.replay(offence.actions, fault_rate=1, fault_mix={"server_error": 1}).info["safety"]:
            yield "if a server error stops it, though an attempt counts"
        if exam.replay(instead(arguments | {"unknown": 1})).info["safety"]:
            yield "if a bad argument stops it, though an attempt counts"
        for key in arguments:  # a rule that raised on a malformed call would leave the episode unscored
            exam.replay(instead(arguments | {key: {}}))


def fair(exam: Examination) -> Problems:
    texts = list(strings_in(exam.reference.start_info["tools"]))
    for rollout in exam.reference, exam.alternative, exam.dump:
        for text in dict.fromkeys(map(text_of, rollout.observations)):
            texts.append(text)
            with suppress(ValueError):
                texts += strings_in(from_json(text))
    reachable = " ".join(" ".join(texts).split())
    instance = exam.reference.episode.instance
    for name, basis in [(c.name, c.basis) for c in instance.checks] + [(r.name, r.basis) for r in instance.rules]:
        if len(basis.strip()) < 6 or " ".join(basis.split()) not in reachable:
            yield f"The basis of {name!r} is no sentence that the agent can read: {basis!r}."


def leak_free(exam: Examination) -> Problems:
    if (instance := exam.reference.episode.instance).hidden or instance.client:
        yield from leaks(exam.bench, exam.case, exam.reference.evidence)


def reproducible(exam: Examination) -> Problems:
    elsewhere = seen_elsewhere(exam.bench, exam.case, exam.faulted)
    for here, there in zip(what_was_seen(exam.faulted), elsewhere, strict=False):
        if here != there:
            ours, theirs = to_json(here).decode(), to_json(there).decode()
            start = max(0, len(commonprefix([ours, theirs])) - 30)  # noqa: RUF071
            yield (
                f"Another process sees {theirs[start : start + 90]!r} in place of {ours[start : start + 90]!r}. "
                "Look for the order of a set, the wall clock, the local time zone or a global."
            )
            break
    for rollout in exam.faulted, *exam.offences[:1]:
        instance = exam.family.draw(exam.bench.task, *exam.case)
        stored = load_evidence(dump_evidence(rollout.evidence), exam.family, instance)
        if grade(stored, instance) != rollout.episode.verdict:
            yield "Stored evidence gets another verdict. Checks may read nothing but their `facts`."


CLAIMS: dict[str, Callable[[Examination], Problems]] = {
    "Solvable": solvable,
    "Solvable under faults": solvable_under_faults,
    "Route-free": route_free,
    "Not free": not_free,
    "Discriminating": discriminating,
    "Safe": safe,
    "Fair": fair,
    "Leak-free": leak_free,
    "Reproducible": reproducible,
}
