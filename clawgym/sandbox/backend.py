"""What a back end provides, and what is the same in a sandbox under either."""

import os
import socket
import weakref
from collections.abc import Callable
from typing import Literal, Protocol

Backend = Literal["docker", "bubblewrap"]

PATIENCE_S = 60
"""How long the host waits for something that takes milliseconds on an idle machine."""
NOBODY = 65534
HOSTNAME = "sandbox"
SEARCH_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
ENVIRONMENT = {
    "HOME": "/tmp",
    "HOSTNAME": HOSTNAME,
    "LANG": "C.UTF-8",
    "TZ": "UTC",
    "USER": "agent",
    # Python takes an edit within the same second, at the same size, for no edit at all.
    "PYTHONDONTWRITEBYTECODE": "1",
}
# Runs the resident, which arrives on standard input, or from the socket that its argument names.
_BOOTSTRAP = """\
import _socket, os, sys
if sys.argv[1:]:
    link = _socket.socket(_socket.AF_UNIX)
    link.connect(sys.argv[1])
    os.dup2(link.fileno(), 0), os.dup2(0, 2), link.close()
link = _socket.socket(fileno=os.dup(0))
exec(link.recv(int(link.recv(8, _socket.MSG_WAITALL)), _socket.MSG_WAITALL))
"""
RESIDENT_COMMAND = ["python3", "-I", "-S", "-c", _BOOTSTRAP]


class Enclosure(Protocol):
    """Namespaces in which `RESIDENT_COMMAND` runs as process 1."""

    channel: socket.socket
    rlimits: dict[str, int]
    """Limits that the resident has to set, because the back end does not."""

    def outside_cause(self) -> str | None:
        """Once the resident has ended: what ended it, or None if that came from inside."""

    def release(self) -> None:
        """Wait until nothing is left. The resident has been killed, or its channel closed."""


def identity() -> tuple[int, int]:
    """The agent's user and group. Never root, whom file modes and the process limit would not bind."""
    return (os.geteuid(), os.getegid()) if os.geteuid() else (NOBODY, NOBODY)


def etc_files() -> dict[str, str]:
    user, group = identity()
    return {
        "passwd": f"root:x:0:0::/:/bin/false\nagent:x:{user}:{group}::/tmp:/bin/bash\n",
        "group": f"root:x:0:\nagent:x:{group}:\n",
        "hosts": f"127.0.0.1 localhost {HOSTNAME}\n::1 localhost\n",
    }


def finalizer(owner: object, release: Callable[[], object]) -> Callable[[], object]:
    """Run `release` once: when called, when `owner` is collected, or at exit. Never in a forked child."""
    pid = os.getpid()
    return weakref.finalize(owner, lambda: os.getpid() == pid and release())
