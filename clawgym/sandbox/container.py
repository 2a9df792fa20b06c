"""The Docker back end."""

import json
import os
import socket
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import docker
from docker.errors import DockerException

from clawgym.errors import InfrastructureError
from clawgym.sandbox import resident
from clawgym.sandbox.backend import ENVIRONMENT, HOSTNAME, PATIENCE_S, RESIDENT_COMMAND, etc_files, identity
from clawgym.sandbox.image import Image, ensure_built
from clawgym.sandbox.limits import Limits

LABEL = "clawgym.sandbox"
"""Every container has this label. Its value is the id of the process that started it."""
_CHANNEL = "/run/.channel"
_ABANDONED_AFTER_S = 600


class Container:
    """The engine removes it when the resident ends, which the resident does when its channel closes."""

    def __init__(self, image: Image, limits: Limits) -> None:
        self.rlimits: dict[str, int] = {}
        try:
            with closing(docker.from_env(timeout=PATIENCE_S).api) as api:
                _remove_abandoned(os.environ.get("DOCKER_HOST"))
                self._start(api, ensure_built(api, image), limits)
        except (DockerException, OSError) as error:
            raise InfrastructureError(f"The Docker engine did not start a sandbox: {error}") from error

    def _start(self, api: docker.APIClient, tag: str, limits: Limits) -> None:
        # A mount outlives its source's name, so the host keeps no file once the container runs.
        with tempfile.TemporaryDirectory(prefix="clawgym-") as folder, _listen(folder) as listener:
            mounts = {_CHANNEL: Path(folder, "channel")}
            for name, content in etc_files().items():
                mounts[f"/etc/{name}"] = Path(folder, name)
                Path(folder, name).write_text(content)
            for target, source in mounts.items():
                source.chmod(0o666 if target == _CHANNEL else 0o644)
            since = str(int(time.time()))
            container = _create(api, tag, limits, mounts)
            try:
                # Subscribed now, because the engine forgets a container, and soon its events, once it ends.
                filters = json.dumps({"container": [container], "event": ["oom", "kill", "die", "destroy"]})
                query = {"since": since, "filters": filters}
                self._feed = api.get(f"{api.base_url}/events", params=query, stream=True, timeout=PATIENCE_S)
                self._events = map(json.loads, self._feed.iter_lines())
                api.start(container)
                self.channel = listener.accept()[0]
            except BaseException:
                with suppress(DockerException, OSError):
                    api.remove_container(container, force=True, v=True)
                raise

    def _read_events(self, until: str) -> dict[str, Any]:
        seen = {}
        with suppress(OSError, ValueError):
            for event in self._events:
                seen[event["Action"]] = event["Actor"]["Attributes"]
                if until in seen:
                    break
        return seen

    def outside_cause(self) -> str | None:
        events = self._read_events(until="die")
        if "die" not in events:
            return "the Docker engine stopped"
        killed = events["die"].get("exitCode") == "137" and "oom" not in events
        if killed or "kill" in events:
            return "its container was removed or stopped from outside, or the engine was shut down"
        return None

    def release(self) -> None:
        self._read_events(until="destroy")
        self._feed.close()


@contextmanager
def _listen(folder: str) -> Iterator[socket.socket]:
    with socket.socket(socket.AF_UNIX) as listener:
        handle = os.open(folder, os.O_PATH)
        try:
            listener.bind(f"/proc/self/fd/{handle}/channel")  # a socket's path holds only 108 bytes
        finally:
            os.close(handle)
        listener.listen()
        listener.settimeout(PATIENCE_S)
        yield listener


def _create(api: docker.APIClient, tag: str, limits: Limits, mounts: dict[str, Path]) -> str:
    user, group = identity()
    owned = f"exec,mode=755,uid={user},gid={group}"
    folders = dict.fromkeys(resident.WRITABLE, f"{owned},size={limits.disk_bytes}")
    # The resident enforces the memory limit, as under bubblewrap. This stands behind it, and counts files.
    memory = 2 * limits.memory_bytes + len(folders) * limits.disk_bytes
    host_config = api.create_host_config(
        auto_remove=True,
        cap_drop=["ALL"],
        init=False,
        ipc_mode="none",
        log_config=docker.types.LogConfig(type="none"),
        mem_limit=memory,
        memswap_limit=memory,
        mounts=[docker.types.Mount(to, str(source), "bind", read_only=True) for to, source in mounts.items()],
        network_mode="none",
        pids_limit=limits.process_ceiling,
        read_only=True,
        security_opt=["no-new-privileges"],
        tmpfs=folders | {str(Path(resident.SERVICES).parent): f"{owned},size=4096"},
        userns_mode="host",
    )
    created = api.create_container(
        tag,
        entrypoint=[*RESIDENT_COMMAND, _CHANNEL],
        environment=ENVIRONMENT,
        healthcheck={"test": ["NONE"]},
        host_config=host_config,
        hostname=HOSTNAME,
        labels={LABEL: str(os.getpid())},
        network_disabled=True,
        stop_signal="SIGKILL",
        use_config_proxy=False,
        user=f"{user}:{group}",
        working_dir=resident.WORKSPACE,
    )
    return str(created["Id"])


@cache
def _remove_abandoned(engine: str | None) -> None:
    """Once an engine: remove containers whose owner was killed between creating and starting them."""
    with closing(docker.from_env(timeout=PATIENCE_S).api) as api:
        for container in api.containers(all=True, filters={"label": LABEL, "status": "created"}):
            if container["Created"] < time.time() - _ABANDONED_AFTER_S:
                with suppress(DockerException):  # another process may have come first
                    api.remove_container(container["Id"], v=True)
