"""The report, the gate and the viewer over 100,000 trials. Needs Playwright, and Chromium on the PATH.

Four runs of 500 tasks, 10 instances and 5 trials are filled with copies of real finance-042 episodes, with their
evidence. Each command is timed as a new process. Name a FOLDER to keep the runs, and use them again.

    python benchmarks/report.py [FOLDER]
"""

import random
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import sync_playwright

from clawgym import catalog
from clawgym.envs.settings import Settings
from clawgym.models import Usage
from clawgym.runs.records import Manifest, TrialId
from clawgym.runs.store import Run, RunWriter

TASK = "ClawEval/finance-042"
REPORT_TARGET_S = 10
SKILLS = (0.9, 0.8, 0.6, 0.4)
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def clawgym(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "clawgym", *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)


def fill(folder: Path) -> None:
    episodes = []
    for agent in "gullible", "reference":
        clawgym("run", TASK, "--agent", agent, "--trials", 1, "--fault-rate", 0.3, "--out", folder / agent)
        with Run(folder / agent) as run:
            episodes.append((run.trial(TrialId(TASK, 0, 0)), run.evidence(TrialId(TASK, 0, 0))))
    rng = random.Random(0)
    tasks = [
        catalog.describe(TASK)._replace(
            id=f"Benchmark/area{number % 20}-{number:03}",
            suite="Benchmark",
            category=f"area{number % 20}",
            family=f"family{number % 100}",
            difficulty=("easy", "medium", "hard")[number % 3],
            held_out=number % 5 == 0,
        )
        for number in range(500)
    ]
    hardness = {task.id: (1 + number % 3) * (number % 100) / 100 for number, task in enumerate(tasks)}
    usage = {"agent": Usage(calls=10, cost=0.02)}
    settings = Settings(split="train", fault_rate=0.3)
    for skill in SKILLS:
        manifest = Manifest(
            label=f"skill {skill}", agent="model", settings=settings, tasks=tasks, seeds=[*range(10)], trials=5
        )
        with RunWriter(folder / "runs" / str(skill), manifest) as run:
            for trial_id in manifest.trial_ids():
                trial, evidence = episodes[rng.random() < skill ** hardness[trial_id.task_id]]
                run.add(trial._replace(id=trial_id, usage=usage), evidence)


@contextmanager
def timed(what: str, seconds: dict[str, float]) -> Iterator[None]:
    start = perf_counter()
    yield
    seconds[what] = perf_counter() - start
    print(f"{what:<32}{seconds[what]:6.2f} s", flush=True)


def measure(folder: Path) -> bool:
    runs, html, seconds = folder / "runs", folder / "report.html", {}
    if not runs.exists():
        fill(folder)
    for flags in [], ["--json"]:
        with timed(" ".join(["report", *flags]), seconds):
            clawgym("report", runs, *flags)
    met = max(seconds.values()) < REPORT_TARGET_S
    with timed("gate, 25,000 against 25,000", seconds):
        clawgym("gate", runs / str(SKILLS[0]), "--baseline", runs / str(SKILLS[1]))
    with timed("view", seconds):
        clawgym("view", runs, "--out", html)
    print(f"{'  its file':<32}{html.stat().st_size / 1e6:6.1f} MB")
    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE).new_page(offline=True)
        with timed("  open it", seconds):
            page.goto(html.resolve().as_uri())
            page.locator(".leaderboards").wait_for()
        with timed("  list the episodes", seconds):
            page.click("nav >> text=Episodes")
            page.get_by_role("heading", name="100,000 episodes").wait_for()
        with timed("  filter them", seconds):
            page.select_option("[name=Evidence]", "in this file")
        with timed("  open an episode", seconds):
            page.locator("tbody a").first.click()
            page.locator(".panes").wait_for()
    print(f"A report in under {REPORT_TARGET_S} s: {'met' if met else 'missed'}")
    return met


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        sys.exit(not measure(Path(sys.argv[1] if sys.argv[1:] else scratch)))
