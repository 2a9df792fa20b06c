"""The system calls that a sandbox refuses, under both back ends."""

import errno
import platform
import struct
from functools import cache

MACHINES = ("x86_64", "aarch64")
_ARCHITECTURE = (0xC000003E, 0xC00000B7)
_PRLIMIT = (302, 261)
_SOCKET = (41, 198)
_REFUSED = {
    # Kernel state that namespaces do not separate from the host's.
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
    "syslog": (103, 116),
    "bpf": (321, 280),
    "perf_event_open": (298, 241),
    "userfaultfd": (323, 282),
    # A quota that the host's own watches draw on.
    "inotify_init": (253, 26),
    "inotify_init1": (294, 26),
    # Memory that belongs to no process and no folder, and so to no limit.
    "memfd_create": (319, 279),
    "memfd_secret": (447, 447),
    "shmget": (29, 194),
    "semget": (64, 190),
    "msgget": (68, 186),
    # Writes that the watch on protected paths could miss.
    "io_setup": (206, 0),
    "io_uring_setup": (425, 425),
}
_AF_VSOCK = 40
_X32_CALLS = 0x40000000
_LOAD, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x15, 0x35, 0x06
_NUMBER_AT, _ARCHITECTURE_AT, _FIRST_ARGUMENT_AT = 0, 4, 16


@cache
def seccomp_filter() -> bytes:
    """A BPF program. Refused calls look unimplemented, so that programs use their fallbacks."""
    column = MACHINES.index(platform.machine())
    refuse, allow = (_RETURN, 0, 0, 0x00050000 | errno.ENOSYS), (_RETURN, 0, 0, 0x7FFF0000)
    program = [(_LOAD, 0, 0, _ARCHITECTURE_AT), (_IF_EQUAL, 1, 0, _ARCHITECTURE[column]), refuse]
    program += [(_LOAD, 0, 0, _NUMBER_AT), (_IF_AT_LEAST, 0, 1, _X32_CALLS), refuse]
    for numbers in _REFUSED.values():
        program += [(_IF_EQUAL, 0, 1, numbers[column]), refuse]
    # Lowering process 1's limits would kill it, and virtual sockets ignore the network namespace.
    for numbers, argument in ((_PRLIMIT, 1), (_SOCKET, _AF_VSOCK)):
        program += [(_IF_EQUAL, 0, 4, numbers[column]), (_LOAD, 0, 0, _FIRST_ARGUMENT_AT)]
        program += [(_IF_EQUAL, 0, 1, argument), refuse, allow]
    return b"".join(struct.pack("HBBI", *instruction) for instruction in [*program, allow])
