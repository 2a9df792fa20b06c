"""Finds a back end that works on this machine."""

import platform
import sys
from contextlib import closing
from functools import cache
from typing import Literal

from clawgym.errors import DefinitionError, InfrastructureError, MissingRequirementError, UsageError, unknown
from clawgym.sandbox.backend import PATIENCE_S, Backend
from clawgym.sandbox.image import BASIC_PROGRAMS, Image
from clawgym.sandbox.limits import Limits
from clawgym.sandbox.seccomp import MACHINES
from clawgym.sandbox.tree import Tree

_ADVICE: dict[Backend, str] = {
    "bubblewrap": "bubblewrap 0.8+ and allow user namespaces (apt install bubblewrap python3 curl)",
    "docker": "Docker Engine, running on this machine and open to this user (apt install docker.io)",
}
_LIST_MISSING = """
for program; do type -P -- "$program" >/dev/null || echo "$program"; done
python3 -I -S -c 'import _sqlite3' || echo "Python's sqlite3 module"
"""


@cache
def choose_backend(choice: Literal["auto", "docker", "bubblewrap"], image: Image) -> Backend:
    """The first back end that really starts a sandbox with the programs. `auto` prefers bubblewrap."""
    if choice != "auto" and choice not in _ADVICE:
        raise UsageError(unknown("sandbox", choice, ["auto", *_ADVICE]))
    if not image.dockerfile.is_file():
        raise DefinitionError(f"The image's Dockerfile, {image.dockerfile}, does not exist.")
    if sys.platform != "linux" or platform.machine() not in MACHINES:
        raise MissingRequirementError(
            "The shell needs Linux on x86-64 or Arm64. Install clawgym in a Linux virtual machine or WSL 2."
        )
    problems = []
    for backend, advice in _ADVICE.items():
        if choice in ("auto", backend):
            try:
                _try(backend, image)
            except (InfrastructureError, MissingRequirementError) as error:
                problems.append(f"{advice}. It failed here: {error}")
            else:
                return backend
    raise MissingRequirementError("The shell needs a sandbox. Install " + "\nOr install ".join(problems))


def _try(backend: Backend, image: Image) -> None:
    from clawgym.sandbox.sandbox import Sandbox

    with closing(Sandbox(backend, image, Limits(), Tree())) as sandbox:
        outcome = sandbox.run(_LIST_MISSING, *BASIC_PROGRAMS, *image.programs, timeout_s=PATIENCE_S)
    if outcome.stdout or outcome.exit_code != 0:
        missing = ", ".join(outcome.stdout.decode().splitlines()) or "a working bash"
        raise MissingRequirementError(f"the sandbox lacks {missing}")
