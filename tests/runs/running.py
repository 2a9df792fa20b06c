"""What the tests of the runner share."""

import subprocess
import sys
import time
from pathlib import Path

from clawgym.runs.store import MANIFEST, Run

TASK = "ClawEval/finance-042"
COMMAND = [sys.executable, "-m", "clawgym", "run"]

# The reference at a slower pace. It notes the start of each episode in the file `started`.
SLOW_AGENT = """
import os, time
from clawgym.baselines import make_agent

def make(info):
    with open("started", "a") as log:
        print(os.environ.get("NODE", "here"), file=log)
    agent = make_agent("reference", info)
    def act(observation):
        time.sleep(float(os.environ.get("PACE_S", 0.002)))
        return agent(observation)
    return act
"""


def summaries(folder):
    if not (Path(folder) / MANIFEST).exists():
        return []
    with Run(Path(folder)) as run:
        return run.summaries()


def scores(folder):
    return [summary.score for summary in summaries(folder)]


def manifest(folder):
    with Run(Path(folder)) as run:
        return run.manifest


def usage(folder):
    with Run(Path(folder)) as run:
        return run.usage()


def started():
    return Path("started").read_text().split() if Path("started").exists() else []


def wait_for(condition, process, patience_s=120):
    deadline = time.monotonic() + patience_s
    while not condition():
        assert process.poll() is None, "it ended too early"
        assert time.monotonic() < deadline, "it took too long"
        time.sleep(0.01)


def can_unshare(*flags):
    command = ["unshare", "--map-root-user", *flags, "true"]
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except FileNotFoundError:
        return False
