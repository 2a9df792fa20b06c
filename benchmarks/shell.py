"""What a shell command costs, through the `bash` tool, beside its bare equivalent.

Run `python benchmarks/shell.py`. It exits with 1 if a target is missed or a back end is missing.
Each round times both sides in turn, so that other load on the machine falls on both.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime
from statistics import median

from clawgym.clock import Clock
from clawgym.errors import MissingRequirementError
from clawgym.sandbox import Exam, Image, Shell, choose_backend
from clawgym.sandbox.backend import Backend
from clawgym.services.world import Toolbox, World

COMMAND = "echo hello"
ROUNDS = 15
TARGETS: dict[Backend, float] = {"bubblewrap": 2.0, "docker": 0.1}
TOOLBOX = Toolbox([Shell])


def connect(backend: Backend, exams: dict[str, Exam]) -> tuple[Shell, Callable[[], None]]:
    shell = Shell({f"data/{number}.txt": "x" * 1000 for number in range(10)}, ["data"], exams)
    world = World(TOOLBOX, [shell], Clock(datetime(2026, 1, 5, tzinfo=UTC)))
    shell.connect(world, backend, Image())

    def call() -> None:
        reply = world.call("bash", json.dumps({"command": COMMAND})).reply
        assert json.loads(reply)["stdout"] == "hello\n"

    return shell, call


def bare(backend: Backend) -> tuple[str, list[str]]:
    if backend == "bubblewrap":
        return "bash -c", ["bash", "-c", COMMAND]
    listing = ["docker", "ps", "--quiet", "--filter", f"label=clawgym.sandbox={os.getpid()}"]
    container = subprocess.check_output(listing, text=True).strip()
    return "docker exec", ["docker", "exec", container, "bash", "-c", COMMAND]


def milliseconds(action: Callable[[], object], repeats: int) -> float:
    began = time.perf_counter()
    for _ in range(repeats):
        action()
    return (time.perf_counter() - began) * 1000 / repeats


def compare(backend: Backend) -> bool:
    shell, call = connect(backend, {})
    with closing(shell):
        call()
        name, command = bare(backend)
        repeats = 40 if backend == "bubblewrap" else 2
        rounds = [
            (
                milliseconds(call, 40),
                milliseconds(lambda: subprocess.run(command, capture_output=True, check=True), repeats),
            )
            for _ in range(ROUNDS)
        ]
    ours, theirs = map(median, zip(*rounds, strict=True))
    ratio = median(a / b for a, b in rounds)
    met = ratio <= TARGETS[backend]
    print(
        f"{backend}: {ours:.2f} ms a command, {name} {theirs:.2f} ms, ratio {ratio:.3f} "
        f"(target {TARGETS[backend]}: {'met' if met else 'MISSED'})"
    )
    return met


def time_episodes(backend: Backend) -> None:
    def episode(exams: dict[str, Exam]) -> None:
        shell, call = connect(backend, exams)
        call()
        shell.freeze()

    plain = median(milliseconds(lambda: episode({}), 1) for _ in range(ROUNDS))
    examined = median(milliseconds(lambda: episode({"a": Exam(COMMAND)}), 1) for _ in range(ROUNDS))
    print(f"{backend}: start, one command and freeze {plain:.0f} ms; with an exam {examined:.0f} ms")


def main() -> int:
    met = True
    for backend in TARGETS:
        try:
            choose_backend(backend, Image())
        except MissingRequirementError as error:
            print(f"{backend}: not measured. {error}")
            met = False
        else:
            met &= compare(backend)
            time_episodes(backend)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
