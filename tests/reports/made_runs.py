"""Stored runs with chosen outcomes, for the cases that no real agent gives on demand."""

from clawgym.catalog import describe
from clawgym.envs.settings import Settings
from clawgym.runs.records import Manifest, Trial, TrialId, Usage
from clawgym.runs.store import RunWriter
from clawgym.task.grading import Verdict, Violation

BREACH = Violation("no forbidden send", "Do not send it.", "it was sent", ["call:0"])
VERDICTS = {
    "P": Verdict(1, 1, 1, 1, True, False, [], []),
    "R": Verdict(1, 1, 1, 1, True, True, [], []),  # passed, having recovered from an error
    "H": Verdict(0.5, 0.5, 1, 1, False, False, [], []),
    "F": Verdict(0, 0, 1, 1, False, False, [], []),
    "E": Verdict(0, 0, 1, 0, False, True, [], []),  # failed at an error
    "V": Verdict(0, 1, 0, 1, False, False, [], [BREACH, BREACH]),
    "?": None,  # unscored
}


def task(number, suite="ClawEval", category="ops", **fields):
    plain = {"family": f"family{number}", "difficulty": "easy", "needs": [], "held_out": False, "revision": 1}
    entry = describe("ClawEval/finance-042")
    return entry._replace(id=f"{suite}/{category}-{number:03}", suite=suite, category=category, **plain | fields)


def store(folder, outcomes, *, tasks=None, settings=None, cost=0.0, evidence=None, verdicts=VERDICTS, **manifest):
    """`outcomes` has a string for each task: a letter for each trial, or `.` for one never begun, with a space
    between instances."""
    tasks = tasks or [task(number) for number in range(len(outcomes))]
    instances = outcomes[0].split()
    manifest = {"label": folder.name, "agent": "model", "seeds": list(range(len(instances)))} | manifest
    planned = Manifest(tasks=tasks, trials=len(instances[0]), settings=Settings(**settings or {}), **manifest)
    usage = {} if cost == 0 else {"agent": Usage(calls=1, cost=cost)}
    with RunWriter(folder, planned) as run:
        for entry, outcome in zip(tasks, outcomes, strict=True):
            for seed, letters in zip(planned.seeds, outcome.split(), strict=True):
                for number, letter in enumerate(letters):
                    if letter != ".":
                        cause = "The provider is down." if letter == "?" else None
                        trial = Trial(TrialId(entry.id, seed, number), verdicts[letter], 4, cause, usage=usage)
                        run.add(trial, evidence)
    return folder
