"""One running sandbox, from the host's side."""

import marshal
import os
import select
import signal
import socket
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from clawgym.errors import InfrastructureError
from clawgym.sandbox import resident
from clawgym.sandbox.backend import PATIENCE_S, Backend, Enclosure, finalizer
from clawgym.sandbox.bubblewrap import Bubblewrap
from clawgym.sandbox.guard import Guard
from clawgym.sandbox.image import Image
from clawgym.sandbox.limits import Limits
from clawgym.sandbox.seccomp import seccomp_filter
from clawgym.sandbox.tree import Tree

if TYPE_CHECKING:
    from clawgym.sandbox.gateway import Gateway
    from clawgym.services.world import World

_WRECKED = "The sandbox was wrecked from inside, and runs no more commands. Its files stay as they were."


class Outcome(NamedTuple):
    exit_code: int | None
    """None if the command was stopped at a limit."""
    stdout: bytes
    stderr: bytes
    note: str
    """Which limits were hit, if any."""


class Sandbox:
    """The workspace exists only in the sandbox's memory. The host holds a handle to it, which outlives it."""

    def __init__(
        self,
        backend: Backend,
        image: Image,
        limits: Limits,
        tree: Tree,
        protected: Sequence[str] = (),
        world: "World | None" = None,
    ) -> None:
        self._limits, self._world = limits, world
        self._gateway: Gateway | None = None
        self._wrecked = False
        self._failure: str | None = None
        self._resources = ExitStack()
        self._release = finalizer(self, self._resources.close)
        try:
            self._start(backend, image, tree, protected)
        except BaseException as error:
            self.close()
            if isinstance(error, OSError):
                raise InfrastructureError(f"The sandbox did not start: {error}") from error
            raise

    def _start(self, backend: Backend, image: Image, tree: Tree, protected: Sequence[str]) -> None:
        self._enclosure = _enclose(backend, image, self._limits)
        self._resources.callback(self._enclosure.release)
        self._channel = self._resources.enter_context(self._enclosure.channel)
        self._channel.settimeout(PATIENCE_S)
        # The resident's patrol counts memory in use. This only refuses one absurd allocation at once.
        rlimits = self._enclosure.rlimits | {"RLIMIT_DATA": 4 * self._limits.memory_bytes}
        with suppress(ConnectionError):  # it has ended already, and has said why
            self._channel.sendall(_resident_source())
            self._send((asdict(self._limits), rlimits, seccomp_filter(), tree.entries(), bool(self._world)))
        handles = self._receive_handles()
        for handle in handles:
            os.set_inheritable(handle, False)
            self._resources.callback(os.close, handle)
        self._process, self.workspace, *self._listeners = handles
        self.guard = Guard(self.workspace, tree, protected)
        self._resources.callback(self.guard.close)
        self._resources.callback(_kill, self._process)
        if os.geteuid() not in (0, os.fstat(self.workspace).st_uid):
            raise OSError("its files belong to another user, as they do under rootless Docker")
        self.guard.start()

    def _receive_handles(self) -> list[int]:
        said = b""
        with suppress(ConnectionError):
            while (message := socket.recv_fds(self._channel, 4096, 3))[0]:
                if message[1]:
                    return message[1]
                said += message[0]
        raise OSError(said.decode(errors="replace").strip()[-500:] or "it ended at once")

    def run(self, script: str, *arguments: str, stdin: bytes = b"", timeout_s: float) -> Outcome:
        """Run a bash script, whose `$1` and so on are the arguments."""
        self._raise_failure()
        if self._wrecked:
            return Outcome(None, b"", b"", _WRECKED)
        timeout_s = min(timeout_s, self._limits.command_s)
        words = [word.encode(errors="replace") for word in (script, "bash", *arguments)]
        try:
            outcome = self._exchange(words, stdin, timeout_s)
        except BaseException as error:
            self._failure = str(error) if isinstance(error, InfrastructureError) else f"It met {error!r}."
            _kill(self._process)
            raise
        self.guard.check()
        return outcome

    def _exchange(self, words: list[bytes], stdin: bytes, timeout_s: float) -> Outcome:
        try:
            self._send((words, stdin, timeout_s))
            self._serve_until_reply(time.monotonic() + timeout_s + PATIENCE_S)
            exit_code, hits, *sizes = resident.REPLY.unpack(self._read(resident.REPLY.size))
            if max(sizes) > self._limits.output_bytes:
                raise ValueError
            stdout, stderr = map(self._read, sizes)
        except ConnectionError:
            self._explain_death()
        except (TimeoutError, ValueError):
            self._wrecked = True
            _kill(self._process)
        else:
            note = _describe(hits, self._limits, timeout_s) if hits else ""
            return Outcome(None if exit_code == resident.STOPPED else exit_code, stdout, stderr, note)
        return Outcome(None, b"", b"", _WRECKED)

    def _serve_until_reply(self, deadline: float) -> None:
        if not self._gateway:
            ready = _readable([self._channel.fileno(), *self._listeners], deadline - time.monotonic())
            if not ready:
                raise TimeoutError
            if self._world is None or self._listeners[0] not in ready:
                return
            from clawgym.sandbox.gateway import Gateway

            self._gateway = Gateway(self._listeners[0], self._world, self._limits)
        self._gateway.serve_until_readable(self._channel.fileno(), deadline)

    def _send(self, message: tuple[Any, ...]) -> None:
        packed = marshal.dumps(message, 4)
        self._channel.sendall(len(packed).to_bytes(4) + packed)

    def _read(self, size: int) -> bytes:
        data = bytearray()
        while len(data) < size:
            chunk = self._channel.recv(min(size - len(data), 1 << 20))
            if not chunk:
                raise ConnectionError
            data += chunk
        return bytes(data)

    def _explain_death(self) -> None:
        if cause := self._enclosure.outside_cause():
            self._failure = f"The sandbox was lost: {cause}."
        self._raise_failure()
        self._wrecked = True

    def _raise_failure(self) -> None:
        if self._failure:
            raise InfrastructureError(self._failure)

    def stop(self) -> None:
        """End every process. The workspace can still be read."""
        self._raise_failure()
        if not self._wrecked and _readable([self._channel.fileno(), self._process], 0):
            self._explain_death()
        if not _kill(self._process):
            raise InfrastructureError("The sandbox's processes did not end when they were killed.")

    def close(self) -> None:
        self._failure = self._failure or "The sandbox has been closed."
        self._release()
        if self._gateway:
            self._gateway.close()


def _enclose(backend: Backend, image: Image, limits: Limits) -> Enclosure:
    if backend == "bubblewrap":
        return Bubblewrap(image, limits)
    from clawgym.sandbox.container import Container

    return Container(image, limits)


@cache
def _resident_source() -> bytes:
    source = Path(resident.__file__).read_bytes()
    return b"%8d" % len(source) + source


def _readable(handles: list[int], timeout_s: float) -> list[int]:
    poll = select.poll()
    for handle in handles:
        poll.register(handle, select.POLLIN)
    return [handle for handle, _ in poll.poll(max(0, timeout_s) * 1000)]


def _kill(process: int) -> bool:
    """Kill process 1, and say whether it ended. The kernel lets it end only after all the others."""
    with suppress(ProcessLookupError):
        signal.pidfd_send_signal(process, signal.SIGKILL)
    return bool(_readable([process], PATIENCE_S))


def _describe(hits: int, limits: Limits, timeout_s: float) -> str:
    everything = "Every process was stopped at the limit of"
    notes = {
        resident.TIME: f"The command was stopped at its time limit of {timeout_s:g} s.",
        resident.OUTPUT: f"The command was stopped at the limit of {limits.output_bytes:,} bytes of output.",
        resident.MEMORY: f"{everything} {limits.memory_bytes:,} bytes of memory.",
        resident.PROCESSES: f"{everything} {limits.processes:,} processes and threads.",
        resident.ENTRIES: f"{everything} {limits.disk_entries:,} files and folders.",
        resident.DISK: f"The disk is full: /workspace and /tmp hold {limits.disk_bytes:,} bytes each.",
    }
    return " ".join(note for hit, note in notes.items() if hits & hit)
