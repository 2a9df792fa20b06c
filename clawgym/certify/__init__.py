"""The certificate: machine-run evidence that a task can be solved, and that cheap tricks fail."""

import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from gymnasium.envs.registration import EnvSpec

from clawgym.certify import interview
from clawgym.certify.claims import CLAIMS, Examination
from clawgym.certify.luck import Luck
from clawgym.certify.rollout import Bench, Case
from clawgym.errors import UsageError

__all__ = ["CLAIMS", "Failure", "certify"]

_FAILURES_A_CLAIM = 3


class Failure(NamedTuple):
    claim: str
    where: str
    explanation: str


def certify(spec: EnvSpec, seeds: int, sandbox: str = "auto") -> list[Failure]:
    """Test every claim on the eval instance and on `seeds` train instances. No failures is a certificate.

    A claim is dropped after a few failures, so a broken task is reported quickly.
    """
    module = spec.kwargs["module"]
    try:
        bench = Bench(spec, sandbox)
    except Exception as error:
        return [Failure("Solvable", module, _describe(error, module))]
    luck = Luck(bench.family.chance)
    claims: list[tuple[str, Callable[[Examination], Iterator[str]]]] = [
        *CLAIMS.items(),
        *interview.TESTS,
        ("Not free", luck.try_on),
    ]
    failures: dict[str, dict[str, Failure]] = {claim: {} for claim in CLAIMS}
    for case in [Case("eval", 0), *(Case("train", seed) for seed in range(seeds))]:
        exam = Examination(bench, case)
        for claim, test in claims:
            found = failures[claim]
            problems = _problems(test, exam, module) if len(found) < _FAILURES_A_CLAIM else []
            for problem in problems:
                found.setdefault(problem, Failure(claim, str(case), problem))
            if problems and claim == "Solvable":
                return [failure for found in failures.values() for failure in found.values()]  # the rest build on it
    overall = [Failure("Not free", "all instances", problem) for problem in luck.problems()]
    return [failure for found in failures.values() for failure in found.values()] + overall


def _problems(test: Callable[[Examination], Iterator[str]], exam: Examination, module: str) -> list[str]:
    problems: list[str] = []
    try:
        for problem in test(exam):
            problems.append(problem)
    except Exception as error:
        problems.append(_describe(error, module))
    return problems


def _describe(error: BaseException, module: str) -> str:
    """The error, and the last line of the family's own file that led to it."""
    text = str(error) if isinstance(error, UsageError) else f"{type(error).__name__}: {error}"
    frames = [
        frame for cause in (error, error.__cause__) if cause for frame in traceback.extract_tb(cause.__traceback__)
    ]
    own = [frame for frame in frames if Path(frame.filename).stem == module.rpartition(".")[2]]
    return f"{text} ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else text
