"""Replays an episode in another process, with another time zone and hash seed."""

import json
import os
import subprocess
import sys
from functools import cache
from hashlib import sha256
from typing import Any

from gymnasium.envs.registration import EnvSpec

from clawgym.certify.rollout import Bench, Case, Rollout
from clawgym.errors import InfrastructureError
from clawgym.sandbox import Shell

FAULT_RATE = 0.6


def what_was_seen(rollout: Rollout) -> list[Any]:
    """All that has to be the same anywhere. Shell output does not, nor evidence that quotes it."""
    shell_tools = {tool.name for tool in Shell.tools.values()}
    shell_calls = {
        entry["id"]
        for action in rollout.actions
        for entry in action.get("tool_calls", ())
        if entry["function"]["name"] in shell_tools
    }
    verdict = rollout.info
    if shell := rollout.episode.shell:
        checks = [check["passed"] for check in verdict["checks"]]
        files = {path: sha256(data).hexdigest() for path, data in shell.files.items()}
        exams = sha256(repr(shell.exams).encode()).hexdigest()
        verdict = {"score": verdict["score"], "checks": checks, "files": files, "exams": exams}
    observations = [message for message in rollout.observations if message.get("tool_call_id") not in shell_calls]
    return [rollout.start_info, *observations, verdict]


@cache
def _other_process(search_path: str) -> subprocess.Popen[bytes]:
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    # A zone in POSIX notation, 12:45 ahead of UTC, needs no zone database.
    settings = {"TZ": "FAR-12:45", "PYTHONHASHSEED": hash_seed, "PYTHONPATH": search_path}
    command = [sys.executable, "-c", f"from {__name__} import serve; serve()"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=os.environ | settings)


def seen_elsewhere(bench: Bench, case: Case, rollout: Rollout) -> list[Any]:
    """What the same actions meet there. `rollout` was played here at `FAULT_RATE`."""
    process = _other_process(os.pathsep.join(sys.path))
    assert process.stdin and process.stdout
    request = [bench.spec.to_json(), bench.sandbox, case, rollout.actions]
    process.stdin.write(json.dumps(request).encode() + b"\n")
    process.stdin.flush()
    answer = process.stdout.readline()
    if not answer:
        _other_process.cache_clear()
        raise InfrastructureError("The process that replays episodes has died.")
    seen: list[Any] = json.loads(answer)
    return seen


def serve() -> None:
    """Answer requests until the certifier's process ends."""
    answers, sys.stdout = sys.stdout, sys.stderr  # a family may print
    bench = cache(lambda spec, sandbox: Bench(EnvSpec.from_json(spec), sandbox))
    for line in sys.stdin:
        spec, sandbox, case, actions = json.loads(line)
        try:
            seen = what_was_seen(bench(spec, sandbox).replay(actions, Case(*case), fault_rate=FAULT_RATE))
        except Exception as error:
            seen = [repr(error)]
        print(json.dumps(seen), file=answers, flush=True)
