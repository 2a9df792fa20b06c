"""How varied the train instances are, and what the best fixed sequence of actions earns on them.

    python benchmarks/variety.py [PATTERN ...]

Instances that differ only in their ids count as the same. The fixed sequence is the reference's solution whose
writes recur most often on other seeds. In the shell it is replayed on fewer seeds, since each needs a sandbox.
"""

import re
import sys
from collections import Counter
from hashlib import sha256

import gymnasium as gym
from pydantic_core import to_json

from clawgym import catalog
from clawgym.certify.mutants import calls_in
from clawgym.certify.rollout import Bench, Case
from clawgym.task.index import on_offer

SEEDS, SOLVED, SEEDS_IN_SHELL = 1_000, 30, 20
_SERIAL = re.compile(rb"-\d{5}\b")


def different_instances(bench: Bench) -> int:
    digests = set()
    for seed in range(SEEDS):
        instance = bench.family.draw(bench.task, "train", seed)
        _, prompt, _, _, *world = on_offer(bench.family, bench.task, instance)
        if client := instance.client:
            world += [client.answer(topic.key, bench.task.language, prompt) for topic in client.needed]
        files = [sha256(data).hexdigest() for each in instance.services for data in getattr(each, "files", {}).values()]
        digests.add(sha256(_SERIAL.sub(b"", to_json([prompt, world, files]))).digest())
    return len(digests)


def fixed_pass_rate(bench: Bench) -> float:
    tools, has_shell = bench.family.toolbox.tools, bool(bench.family.needs)
    solutions = [
        bench.play(bench.family.reference, Case("train", SEEDS + seed)) for seed in range(1 if has_shell else SOLVED)
    ]
    counts = Counter(repr(solution.decisions) for solution in solutions)
    commonest = max(solutions, key=lambda solution: counts[repr(solution.decisions)])
    writes = [action for action in commonest.actions if any(tools[name].writes for name, _ in calls_in(action))]
    seeds = range(SEEDS_IN_SHELL if has_shell else SEEDS)
    return sum(bench.replay(writes, Case("train", seed)).info["passed"] for seed in seeds) / len(seeds)


def main() -> None:
    rows = []
    for task_id in catalog.select(*sys.argv[1:]):
        bench = Bench(gym.spec(task_id))
        rows.append((different_instances(bench), fixed_pass_rate(bench)))
        print(f"{task_id:32} {rows[-1][0]:5} different   a fixed sequence passes {rows[-1][1]:.1%}", flush=True)
    different, rates = zip(*rows, strict=True)
    print(f"{len(rows)} tasks: at least {min(different)} of {SEEDS} different; at most {max(rates):.1%} passed")


if __name__ == "__main__":
    main()
