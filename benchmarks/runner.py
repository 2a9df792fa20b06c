"""Measures `clawgym run`: against a slow model, under SIGKILL, and at ten times the size.

python benchmarks/runner.py [slow-model] [kills] [growth]
"""

import json
import os
import random
import subprocess
import sys
import time
from contextlib import chdir, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from clawgym.runs.records import Summary
from clawgym.runs.store import MANIFEST, Run

TASK = "ClawEval/finance-042"
CLAWGYM = [sys.executable, "-m", "clawgym"]
SERVER = Path(__file__).resolve().parents[1] / "tests" / "scripted_server.py"
IN_FLIGHT, WAVES = 128, 5
KILLS, KILLED_IN_FLIGHT = 20, 8
SMALL = 5_000

# The reference, slowed so that 20 kills cannot outlast the run. It writes a byte for each episode it starts.
PACED_AGENT = """
import time
from clawgym.baselines import make_agent

def make(info):
    with open("started", "a") as log:
        log.write("x")
    time.sleep(0.1)
    return make_agent("reference", info)
"""


def start(out: str, *flags: object) -> subprocess.Popen[bytes]:
    return subprocess.Popen([*CLAWGYM, "run", TASK, *map(str, flags), "--out", out], stdout=subprocess.DEVNULL)


def measure(out: str, *flags: object) -> tuple[float, float, float]:
    """The whole command's seconds, its seconds on a processor, and its peak memory in MiB."""
    began = time.perf_counter()
    _, status, used = os.wait4(start(out, *flags).pid, 0)
    if status:
        sys.exit(f"The run in {out} is incomplete.")
    return time.perf_counter() - began, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024


def stored(out: str) -> set[Summary]:
    if not Path(out, MANIFEST).exists():
        return set()
    with Run(Path(out)) as run:
        return set(run.summaries())


def slow_model() -> bool:
    command = [sys.executable, str(SERVER), "--delay", "1", "--play", TASK]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        model = ["--model", "scripted", "--api-base", server.stdout.readline().strip()]
        seconds, busy, _ = measure("slow", *model, "--trials", IN_FLIGHT * WAVES, "--concurrency", IN_FLIGHT)
    trials = stored("slow")
    ideal = sum(trial.steps for trial in trials) / IN_FLIGHT
    print(
        f"1 s a reply, {len(trials)} trials, {IN_FLIGHT} in flight: {seconds:.1f} s with start-up ({busy:.1f} s busy), "
        f"against an ideal of {ideal:.1f} s: {seconds / ideal:.2f} times (target 1.25)"
    )
    return seconds <= 1.25 * ideal and all(trial.passed for trial in trials)


def kills() -> bool:
    Path("paced.py").write_text(PACED_AGENT)
    flags = ["--agent", "paced:make", "--instances", 500, "--fault-rate", 0.3, "--max-steps", 9]
    moments = random.Random(0)
    log = Path("started")
    kept: set[Summary] = set()
    lost = repeated = hits = 0
    for last in [False] * KILLS + [True]:
        log.write_text("")
        with start("killed", *flags, "--concurrency", 64 if last else KILLED_IN_FLIGHT) as runner:
            with suppress(subprocess.TimeoutExpired):
                runner.wait(None if last else moments.uniform(0.2, 2))
            runner.kill()
        hits += runner.returncode < 0
        now = stored("killed")
        lost += len(kept - now)
        # An episode that was started and has no new record was in flight at the kill, or was a repeat.
        repeated += max(0, len(log.read_text()) - len(now - kept) - (0 if last else KILLED_IN_FLIGHT))
        before_last, kept = len(kept), now
    measure("unbroken", *flags, "--concurrency", 64)
    same = kept == stored("unbroken") and report("killed") == report("unbroken")
    print(
        f"{hits} SIGKILLs over the first {before_last:,} of {len(kept):,} trials: {lost} lost, {repeated} repeated, "
        f"and the report is {'the same as' if same else 'NOT that of'} an unbroken run"
    )
    return same and hits == KILLS and before_last > 0 and not lost and not repeated


def report(out: str) -> object:
    (figures,) = json.loads(subprocess.check_output([*CLAWGYM, "report", out, "--json"]))
    return figures | {"folder": None}


def growth() -> bool:
    measured: list[tuple[float, float]] = []
    for trials in (SMALL, 10 * SMALL):
        seconds, busy, memory = measure(str(trials), "--agent", "reference", "--instances", trials // 5, "--trials", 5)
        print(f"{trials:,} trials: {seconds:.1f} s ({busy:.1f} s busy), {trials / seconds:,.0f}/s, {memory:.0f} MiB")
        measured.append((seconds, memory))
    slower, larger = (measured[1][index] / measured[0][index] for index in (0, 1))
    print(f"10 times the trials: {slower:.1f} times the time (target 12), {larger:.2f} times the memory (1.5)")
    return slower <= 12 and larger <= 1.5


def main() -> None:
    # Growth is first: a child's peak memory starts at this process's, which reading the other runs raises.
    parts = {"growth": growth, "slow-model": slow_model, "kills": kills}
    if not set(sys.argv[1:]) <= set(parts):
        sys.exit(__doc__)
    with TemporaryDirectory() as folder, chdir(folder):
        missed = [name for name, part in parts.items() if name in (sys.argv[1:] or parts) and not part()]
    sys.exit(f"Missed: {', '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
