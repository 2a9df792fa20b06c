"""Process 1 of a sandbox: it runs the host's commands and enforces the limits.

The host sends this source over the channel, so it is in no file that the agent can read. It runs on the
sandbox's Python (3.9 or later), and imports only what loads quickly.
"""

# ruff: noqa: PTH102, PTH123, PTH208, SIM105

from __future__ import annotations

import _socket
import ctypes
import marshal
import os
import resource
import select
import struct
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from typing import Any
else:
    import _signal as signal

WORKSPACE = "/workspace"
WRITABLE = (WORKSPACE, "/tmp", "/dev/shm")
SERVICES = "/run/clawgym/services.sock"
REPLY = struct.Struct("!iIII")  # exit code or STOPPED, the limits that were hit, the sizes of both streams
STOPPED = -1
TIME, OUTPUT, MEMORY, PROCESSES, ENTRIES, DISK = 1, 2, 4, 8, 16, 32

PATROL_S = 0.1
MAX_OPEN_FILES = 4096
MAX_LINGERING_PIPES = 256
PR_SET_DUMPABLE, PR_SET_SECCOMP, SECCOMP_MODE_FILTER = 4, 22, 2
CATCHABLE_SIGNALS = set(range(1, 32)) - {signal.SIGKILL, signal.SIGSTOP}


def main() -> None:
    channel = _socket.socket(fileno=0)
    limits, rlimits, seccomp, entries, with_services = receive(channel)
    os.umask(0o022)
    os.chdir(WORKSPACE)
    for path, content, mode in entries:
        if content is None:
            os.mkdir(path)
        else:
            with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT, mode), "wb") as file:
                file.write(content)
    del entries
    handles = [os.pidfd_open(os.getpid()), os.open(WORKSPACE, os.O_RDONLY)]
    if with_services:
        listener = _socket.socket(_socket.AF_UNIX)
        listener.bind(SERVICES)
        listener.listen(128)
        handles.append(listener.detach())
        os.environ["CLAWGYM_SERVICES"] = SERVICES
    confine(rlimits, seccomp)
    supervisor = Supervisor(channel, limits)
    rights = struct.pack(f"{len(handles)}i", *handles)
    channel.sendmsg([b"\n"], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, rights)])
    for handle in handles:
        os.close(handle)
    os.dup2(supervisor.null, 2)  # it led to the channel, to explain a failed start
    while True:
        supervisor.wait(PATROL_S if supervisor.has_children else None)
        if supervisor.called:
            supervisor.run(*receive(channel))


def receive(channel: _socket.socket) -> Any:
    size = int.from_bytes(read_exactly(channel, 4), "big")
    return marshal.loads(read_exactly(channel, size))


def read_exactly(channel: _socket.socket, size: int) -> bytearray:
    data = bytearray()
    while len(data) < size:
        chunk = channel.recv(min(size - len(data), 1 << 20))
        if not chunk:
            os._exit(0)  # the host is gone, and the kernel ends every process of the sandbox with this one
        data += chunk
    return data


def confine(rlimits: dict[str, int], seccomp: bytes) -> None:
    """Set what every command inherits, and put this process out of the commands' reach."""
    for name, wanted in {"RLIMIT_CORE": 0, "RLIMIT_NOFILE": MAX_OPEN_FILES, **rlimits}.items():
        ceiling = resource.getrlimit(getattr(resource, name))[1]
        value = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
        resource.setrlimit(getattr(resource, name), (value, value))
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # process 1 gets only the signals that it handles
    prctl = ctypes.CDLL(None, use_errno=True).prctl
    instructions = ctypes.create_string_buffer(seccomp)
    program = struct.pack("HP", len(seccomp) // 8, ctypes.addressof(instructions))
    if prctl(PR_SET_DUMPABLE, 0) or prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, program):
        raise OSError(ctypes.get_errno(), "prctl failed")


def read_proc(pid: str, name: str) -> bytes:
    try:
        with open(f"/proc/{pid}/{name}", "rb") as file:
            return file.read()
    except OSError:
        return b""


class Process:
    def __init__(self, pid: str, stat: bytes) -> None:
        fields = stat.rpartition(b")")[2].split()
        self.pid, self.zombie = pid, fields[0] == b"Z"
        self.group, self.session = int(fields[2]), int(fields[3])
        self.threads, self.resident_bytes = int(fields[17]), int(fields[21]) * resource.getpagesize()

    def share_bytes(self) -> int:
        """Its memory, with shared pages divided among their users. Slower to read."""
        fields = read_proc(self.pid, "smaps_rollup").partition(b"\nPss:")[2].split()
        return int(fields[0]) * 1024 if fields else self.resident_bytes


def processes() -> list[Process]:
    pids = [name for name in os.listdir("/proc") if name.isdigit() and name != "1"]
    return [Process(pid, stat) for pid in pids if (stat := read_proc(pid, "stat"))]


def count_entries() -> int:
    return sum(disk.f_files - disk.f_ffree for disk in map(os.statvfs, WRITABLE))


def kill(target: int) -> None:
    try:
        os.kill(target, signal.SIGKILL)
    except ProcessLookupError:
        pass


class Supervisor:
    def __init__(self, channel: _socket.socket, limits: dict[str, int]) -> None:
        self.channel, self.limits = channel, limits
        self.environment = dict(os.environb)
        self.null = os.open(os.devnull, os.O_RDWR)
        self.woken, wake = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.pthread_sigmask(signal.SIG_SETMASK, ())
        self.poll = select.poll()
        for source in (channel.fileno(), self.woken):
            self.poll.register(source, select.POLLIN)
        # Output pipes. Those of finished commands have no buffer, and are read so that servers can log.
        self.pipes: dict[int, bytearray | None] = {}
        self.feed: tuple[int, memoryview] | None = None
        self.command = self.hits = self.entries = 0
        self.exit_code: int | None = None
        self.has_children = self.called = False
        self.next_patrol = 0.0

    def run(self, arguments: list[bytes], stdin: bytes, timeout_s: float) -> None:
        deadline = time.monotonic() + timeout_s
        earlier = {process.session for process in processes()} if self.has_children else set()
        streams = self.start(arguments, stdin)
        while self.exit_code is None:
            self.wait(max(0, min(PATROL_S, deadline - time.monotonic())))
            if self.called:
                os._exit(0)  # the host never speaks during a command, so it has hung up
            flooded = max(map(len, streams)) > self.limits["output_bytes"]
            if self.exit_code is None and (flooded or time.monotonic() >= deadline):
                self.hits |= OUTPUT if flooded else TIME
                self.stop(spare=earlier)
        self.end_feed()
        for pipe in [pipe for pipe, buffer in self.pipes.items() if buffer is not None]:
            self.drain(pipe)
            if pipe in self.pipes:
                self.pipes[pipe] = None
        for pipe in list(self.pipes)[:-MAX_LINGERING_PIPES]:
            self.forget(pipe)
        if max(map(len, streams)) > self.limits["output_bytes"]:
            self.hits, self.exit_code = self.hits | OUTPUT, STOPPED
        if not all(os.statvfs(path).f_bavail for path in WRITABLE):
            self.hits |= DISK
        stdout, stderr = (stream[: self.limits["output_bytes"]] for stream in streams)
        self.channel.sendall(REPLY.pack(self.exit_code, self.hits, len(stdout), len(stderr)) + stdout + stderr)
        self.hits = 0

    def start(self, arguments: list[bytes], stdin: bytes) -> list[bytearray]:
        streams, ends = [bytearray(), bytearray()], []
        if stdin:
            read_end, write_end = os.pipe()
            os.set_blocking(write_end, False)
            self.poll.register(write_end, select.POLLOUT)
            self.feed = write_end, memoryview(stdin)
        ends.append(read_end if stdin else os.dup(self.null))
        for stream in streams:
            read_end, write_end = os.pipe()
            self.poll.register(read_end, select.POLLIN)
            os.set_blocking(read_end, False)
            self.pipes[read_end] = stream
            ends.append(write_end)
        try:
            self.spawn(arguments, ends)
        except BlockingIOError:  # background processes have used up the limit
            self.hits |= PROCESSES
            self.stop(spare=set())
            self.spawn(arguments, ends)
        for end in ends:
            os.close(end)
        return streams

    def spawn(self, arguments: list[bytes], ends: list[int]) -> None:
        self.command = os.posix_spawnp(
            "bash",
            [b"bash", b"-c", *arguments],
            self.environment,
            file_actions=[(os.POSIX_SPAWN_DUP2, end, number) for number, end in enumerate(ends)],
            setsid=True,
            setsigdef=CATCHABLE_SIGNALS,
        )
        self.exit_code, self.has_children = None, True
        try:  # should memory run out between patrols, the kernel picks the command before anything else
            with open(f"/proc/{self.command}/oom_score_adj", "wb", buffering=0) as score:
                score.write(b"1000")
        except OSError:
            pass  # it has ended already

    def wait(self, timeout_s: float | None) -> None:
        self.called = False
        for source, _ in self.poll.poll(None if timeout_s is None else timeout_s * 1000):
            if source == self.woken:
                os.read(source, 4096)
                self.reap(os.WNOHANG)
            elif source in self.pipes:
                self.drain(source)
            elif self.feed and source == self.feed[0]:
                try:
                    self.feed = source, self.feed[1][os.write(source, self.feed[1]) :]
                except BrokenPipeError:
                    self.end_feed()
                if self.feed and not self.feed[1]:
                    self.end_feed()
            else:
                self.called = True
        if self.has_children and time.monotonic() >= self.next_patrol:
            self.patrol()

    def drain(self, pipe: int) -> None:
        try:
            chunk = os.read(pipe, 1 << 20)  # all that a pipe can hold
        except BlockingIOError:
            return
        buffer = self.pipes[pipe]
        if not chunk:
            self.forget(pipe)
        elif buffer is not None:
            buffer += chunk

    def forget(self, pipe: int) -> None:
        self.pipes.pop(pipe, None)
        self.poll.unregister(pipe)
        os.close(pipe)

    def end_feed(self) -> None:
        if self.feed:
            self.forget(self.feed[0])
            self.feed = None

    def reap(self, flags: int) -> None:
        try:
            while (ended := os.waitpid(-1, flags))[0]:
                if ended[0] == self.command and self.exit_code is None:
                    code = os.waitstatus_to_exitcode(ended[1])
                    self.exit_code = code if code >= 0 else 128 - code
        except ChildProcessError:
            self.has_children = False

    def patrol(self) -> None:
        running, most = processes(), self.limits["memory_bytes"]
        former, self.entries = self.entries, count_entries()
        hits = ENTRIES if self.entries > max(former, self.limits["disk_entries"]) else 0
        if sum(process.threads for process in running) > self.limits["processes"]:
            hits |= PROCESSES
        if sum(p.resident_bytes for p in running) > most and sum(p.share_bytes() for p in running) > most:
            hits |= MEMORY
        if hits:
            self.hits |= hits
            self.stop(spare=set())
            self.entries = count_entries()
        self.next_patrol = time.monotonic() + PATROL_S

    def stop(self, spare: set[int]) -> None:
        """Kill every process outside the `spare` sessions, or all of them if those cannot be told apart."""
        if self.exit_code is None:
            self.exit_code = STOPPED
        for _ in range(50 if spare else 0):
            doomed = [process for process in processes() if process.session not in spare]
            for group in {process.group for process in doomed if process.group > 1}:
                kill(-group)
            if all(process.zombie for process in doomed):
                return
            time.sleep(0.01)
        kill(-1)
        self.reap(0)


if __name__ == "__main__":
    main()
