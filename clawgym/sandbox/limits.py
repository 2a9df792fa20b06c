"""How much a sandbox may use."""

from dataclasses import dataclass

from clawgym.errors import UsageError

MIB = 1 << 20


@dataclass(frozen=True, slots=True)
class Limits:
    """Reaching a limit gives the agent an observation, and its episode is graded as usual."""

    command_s: float = 300
    """The longest that one command may run, whatever timeout it asks for."""
    memory_bytes: int = 2048 * MIB
    """For all processes together."""
    processes: int = 512
    """Threads count too."""
    disk_bytes: int = 512 * MIB
    """For each of /workspace, /tmp and /dev/shm."""
    disk_entries: int = 200_000
    """Files and folders, in those three together."""
    output_bytes: int = 16 * MIB
    """A command that prints more on one stream is stopped."""
    reply_chars: int = 30_000
    """How much of one stream or file the agent is shown at a time."""
    snapshot_bytes: int = 64 * MIB
    snapshot_entries: int = 10_000
    requests: int = 5_000
    """HTTP requests to the services, over the episode."""
    request_bytes: int = 32 * MIB
    """The bodies of those requests together."""

    @property
    def process_ceiling(self) -> int:
        """Where the kernel refuses to fork. It lies above the limit, so that a patrol sees the excess."""
        return self.processes * 5 // 4 + 10

    def __post_init__(self) -> None:
        # To the kernel and to Docker, 0 often means no limit at all.
        for name in self.__slots__:
            if not getattr(self, name) > 0:
                raise UsageError(f"The limit {name} must be above 0.")
