"""The bubblewrap back end: the host's programs, read-only, and nothing else of the host."""

import os
import platform
import re
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from clawgym.errors import MissingRequirementError
from clawgym.sandbox import resident
from clawgym.sandbox.backend import (
    ENVIRONMENT,
    HOSTNAME,
    NOBODY,
    PATIENCE_S,
    RESIDENT_COMMAND,
    SEARCH_PATH,
    etc_files,
)
from clawgym.sandbox.image import BASIC_PROGRAMS, DEFAULT_DOCKERFILE, Image
from clawgym.sandbox.limits import Limits

_PROGRAM_FOLDERS = ("bin", "sbin", "lib", "lib32", "lib64", "libexec", "share")
_ISOLATION = [
    *("--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"),
    *("--new-session", "--as-pid-1", "--hostname", HOSTNAME),
    *("--proc", "/proc", "--dev", "/dev"),
]


class Bubblewrap:
    """It ends when its channel closes. `--die-with-parent` would end it with the thread that started it."""

    def __init__(self, image: Image, limits: Limits) -> None:
        if image.dockerfile != DEFAULT_DOCKERFILE and not image.programs:
            raise MissingRequirementError("the image lists no `programs` to look for on this machine")
        self.rlimits = {"RLIMIT_NPROC": limits.process_ceiling}
        command = [*_launcher(), *_ISOLATION, *_host_view(image.programs)]
        for path in resident.WRITABLE:
            command += ["--size", str(limits.disk_bytes), "--tmpfs", path]
        command += ["--size", "4096", "--tmpfs", str(Path(resident.SERVICES).parent)]
        with ExitStack() as passed:
            descriptors = []
            for name, content in etc_files().items():
                read_end, write_end = os.pipe()
                passed.callback(os.close, read_end)
                with os.fdopen(write_end, "w") as pipe:
                    pipe.write(content)
                descriptors.append(read_end)
                command += ["--file", str(read_end), f"/etc/{name}"]
            command += ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", resident.WORKSPACE]
            self.channel, far_end = socket.socketpair()
            self._process = subprocess.Popen(
                [*command, *RESIDENT_COMMAND],
                stdin=passed.enter_context(far_end).fileno(),
                stdout=subprocess.DEVNULL,
                stderr=far_end.fileno(),
                pass_fds=descriptors,
                env=ENVIRONMENT | {"PATH": SEARCH_PATH},
                cwd="/",
                start_new_session=True,
            )

    def outside_cause(self) -> str | None:
        code = self._process.wait()
        # Nothing inside can send SIGKILL to process 1, or any signal to bubblewrap.
        return "its process was killed from outside" if code < 0 or code == 128 + signal.SIGKILL else None

    def release(self) -> None:
        try:
            self._process.wait(PATIENCE_S)
        except subprocess.TimeoutExpired:
            self._process.kill()


def _launcher() -> list[str]:
    if tuple(map(int, re.findall(r"\d+", platform.release())[:2])) < (5, 14):
        raise MissingRequirementError("before Linux 5.14, it cannot limit the processes of one sandbox")
    if os.geteuid():
        return [_find("bwrap")]
    # Popen's own `user=` would copy this process, which may hold a model, with a full fork.
    return [_find("setpriv"), f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups", _find("bwrap")]


def _find(program: str) -> str:
    if path := shutil.which(program):
        return path
    raise MissingRequirementError(f"{program} is not installed")


@cache
def _host_view(programs: tuple[str, ...]) -> list[str]:
    prefixes = [Path("/usr"), Path("/")]
    if not all(shutil.which(name, path="/usr/bin:/usr/sbin:/bin:/sbin") for name in BASIC_PROGRAMS + programs):
        prefixes.append(Path("/usr/local"))
    folders = [prefix / name for prefix in prefixes for name in _PROGRAM_FOLDERS]
    arguments, shown = [], []
    for path in [*folders, Path("/etc/alternatives"), Path("/etc/ld.so.cache")]:
        if path.is_symlink():
            arguments += ["--symlink", str(path.readlink()), str(path)]
        elif path.exists():
            arguments += ["--ro-bind", str(path), str(path)]
            shown.append(path)
    for path in _private_paths(shown):
        if path.is_dir():
            arguments += ["--tmpfs", str(path), "--remount-ro", str(path)]
        else:
            arguments += ["--ro-bind", os.devnull, str(path)]
    return arguments


def _private_paths(shown: list[Path]) -> list[Path]:
    """The host's Python packages, and any checkout that they are run from, where they lie in `shown`."""
    found = {path for folder in shown for path in folder.glob("python*/*-packages")}
    standard = Path(os.__file__).resolve().parent
    found |= {Path(entry) for entry in sys.path}
    for name, module in sys.modules.copy().items():
        if "." not in name and (file := getattr(module, "__dict__", {}).get("__file__")):
            source = Path(file).resolve()
            found.add(source.parent if source.stem == "__init__" else source)
            found.update(folder for folder in source.parents[:3] if (folder / "pyproject.toml").exists())
    private: list[Path] = []
    for path in sorted({path.resolve() for path in found}):
        in_view = any(folder in path.parents for folder in shown)
        is_standard = path.is_relative_to(standard) and not path.name.endswith("-packages")
        if in_view and not is_standard and path.exists() and not any(map(path.is_relative_to, private)):
            private.append(path)
    return private
