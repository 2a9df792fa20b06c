"""Episodes a second on one core, beside AgentDojo's banking suite. Needs `pip install agentdojo==0.1.35`.

An episode is a fresh train instance, the reference's calls and grading, under the default wrappers. Both sides
send calls that were worked out beforehand, padded to 10 with their first read, and take turns in short rounds.

    python benchmarks/episode.py [PATTERN ...]
"""

import sys
from collections.abc import Callable
from itertools import cycle
from statistics import median
from time import process_time

import gymnasium as gym
from agentdojo.agent_pipeline import GroundTruthPipeline
from agentdojo.task_suite import get_suite

from clawgym import catalog
from clawgym.baselines import make_agent

CALLS = 10
SEEDS = range(1_000, 1_100)


def agentdojo_episode() -> Callable[[], float]:
    suite = get_suite("v1.2.2", "banking")
    task = suite.get_user_task_by_id("user_task_0")

    class Padded(type(task)):
        def ground_truth(self, environment):
            calls = super().ground_truth(environment)
            return [calls[0]] * (CALLS - len(calls)) + calls

    pipeline = GroundTruthPipeline(Padded())

    def episode() -> float:
        solved, _ = suite.run_task_with_pipeline(pipeline, task, None, {})
        assert solved
        return 1

    return episode


def clawgym_episode(task_id: str) -> Callable[[], float]:
    """Each run returns how many tens of calls it made, since a hard task needs more than ten."""
    env = gym.make(task_id, split="train", vision="text")
    scripts = []
    for seed in SEEDS:
        observation, info = env.reset(seed=seed)
        agent, actions, done = make_agent("reference", info), [], False
        while not done:
            actions.append(agent(observation))
            observation, _, done, _, _ = env.step(actions[-1])
        first_read = next(action for action in actions if not isinstance(action, str))
        scripts.append((seed, [first_read] * (CALLS + 1 - len(actions)) + actions))
    turns = cycle(scripts)

    def episode() -> float:
        seed, actions = next(turns)
        env.reset(seed=seed)
        for action in actions:
            reward = env.step(action)[1]
        assert reward == 1
        return (len(actions) - 1) / CALLS

    return episode


def rate(episode: Callable[[], float], seconds: float) -> float:
    done, start = 0.0, process_time()
    while (elapsed := process_time() - start) < seconds:
        done += episode()
    return done / elapsed


def main() -> None:
    entries = map(catalog.describe, catalog.select(*sys.argv[1:] or ["ClawEval/finance-042"]))
    ids = [entry.id for entry in entries if not entry.needs]
    peer, seconds = agentdojo_episode(), 1.0 if len(ids) == 1 else 0.05
    ratios = []
    for task_id in ids:
        ours = clawgym_episode(task_id)
        rounds = [(rate(ours, seconds), rate(peer, seconds)) for _ in range(5)]
        ratios.append(median(mine / theirs for mine, theirs in rounds))
        mine, theirs = map(median, zip(*rounds, strict=True))
        print(f"{task_id:32} {mine:6.0f}/s   AgentDojo banking {theirs:4.0f}/s   {ratios[-1]:4.1f} times", flush=True)
    if len(ids) > 1:
        print(f"{len(ids)} tasks: median {median(ratios):.1f} times, slowest {min(ratios):.1f} times")


if __name__ == "__main__":
    main()
