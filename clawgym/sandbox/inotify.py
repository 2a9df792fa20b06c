"""File events for every sandbox of a process, from one inotify instance: a user gets only 128."""

import ctypes
import os
import re
import select
import struct
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

MODIFY, CLOSE_WRITE, MOVED_FROM, MOVED_TO, CREATE, DELETE = 0x2, 0x8, 0x40, 0x80, 0x100, 0x200
DELETE_SELF, MOVE_SELF, OVERFLOW, IGNORED, ONESHOT = 0x400, 0x800, 0x4000, 0x8000, 0x80000000
_EVENT = struct.Struct("iIII")

Listener = Callable[[int, bytes], None]
"""Gets an event's mask and, for a folder, the name of the entry. IGNORED says that the watch has ended."""


class Inotify:
    def __init__(self) -> None:
        self._lock = threading.RLock()  # garbage collection may remove a watch from inside `deliver`
        self._listeners: dict[int, Listener] = {}
        self._handle = -1

    def add(self, handle: int, mask: int, listener: Listener) -> int:
        with self._lock:
            if self._handle < 0:
                self._libc = ctypes.CDLL(None, use_errno=True)
                self._handle = _checked(self._libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC))
                threading.Thread(target=self._keep_queue_short, name="clawgym-inotify", daemon=True).start()
            path = f"/proc/self/fd/{handle}".encode()
            watch = _checked(self._libc.inotify_add_watch(self._handle, path, ctypes.c_uint32(mask)))
            self._listeners[watch] = listener
            return watch

    def remove(self, watches: list[int]) -> None:
        with self._lock:
            for watch in watches:
                if self._listeners.pop(watch, None):
                    self._libc.inotify_rm_watch(self._handle, watch)

    def deliver(self) -> None:
        """Hand every event so far to its listener."""
        with self._lock, suppress(BlockingIOError):
            events, offset = os.read(self._handle, 1 << 23), 0  # more than a full queue
            while offset < len(events):
                watch, mask, _, size = _EVENT.unpack_from(events, offset)
                offset += _EVENT.size + size
                if mask & OVERFLOW:
                    self._report_ended_watches()
                elif listener := self._listeners.get(watch):
                    listener(mask, events[offset - size : offset].rstrip(b"\0"))

    def _report_ended_watches(self) -> None:
        """A one-shot watch that fired has ended, even if a full queue lost its event."""
        listing = Path(f"/proc/self/fdinfo/{self._handle}").read_text()
        alive = {int(watch, 16) for watch in re.findall(r"wd:(\w+)", listing)}
        for watch, listener in self._listeners.copy().items():
            if watch not in alive:
                listener(IGNORED, b"")

    def _keep_queue_short(self) -> None:
        poll = select.poll()
        poll.register(self._handle, select.POLLIN)
        while poll.poll():
            self.deliver()


_by_process: dict[int, Inotify] = {}


def shared_inotify() -> Inotify:
    """This process's instance. A forked child that read its parent's would take events away from it."""
    return _by_process.setdefault(os.getpid(), Inotify())


def _checked(result: int) -> int:
    if result < 0:
        number = ctypes.get_errno()
        raise OSError(number, f"{os.strerror(number)} (see the limits in /proc/sys/fs/inotify)")
    return result
