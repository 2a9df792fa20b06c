"""What is installed in a sandbox, and how Docker builds it."""

import hashlib
import io
import os
import sys
import tarfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from clawgym.errors import DefinitionError, MissingRequirementError

if TYPE_CHECKING:
    from docker import APIClient

DEFAULT_DOCKERFILE = Path(__file__).parent / "default_image" / "Dockerfile"
BASIC_PROGRAMS = ("bash", "cat", "grep", "sed", "awk", "python3", "curl")


@dataclass(frozen=True, slots=True)
class Image:
    """The programs in a sandbox. `Image()` is the one that clawgym ships."""

    dockerfile: Path = DEFAULT_DOCKERFILE
    """The folder that holds it is the build context."""
    programs: tuple[str, ...] = ()
    """What the tasks need beyond the basics. Bubblewrap looks for these on the host."""

    def __post_init__(self) -> None:
        if isinstance(self.programs, str):
            raise DefinitionError(f"`programs` is a list of names, such as [{self.programs!r}].")
        object.__setattr__(self, "dockerfile", Path(self.dockerfile).absolute())
        object.__setattr__(self, "programs", tuple(self.programs))


def ensure_built(api: "APIClient", image: Image) -> str:
    """The image's tag. It is built if this engine lacks it."""
    import fcntl

    base = os.environ.get("CLAWGYM_BASE_IMAGE", "")
    tag = _tag(image.dockerfile, base)
    if not api.images(tag, quiet=True):
        with image.dockerfile.open() as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)  # of several processes, one builds and the others wait
            if not api.images(tag, quiet=True):
                _build(api, image.dockerfile, base, tag)
    return tag


def _build(api: "APIClient", dockerfile: Path, base: str, tag: str) -> None:
    print(f"Building the sandbox image {tag} from {dockerfile}. This happens once.", file=sys.stderr)
    for event in api.build(
        fileobj=io.BytesIO(_context(dockerfile)),
        custom_context=True,
        dockerfile=dockerfile.name,
        tag=tag,
        buildargs={"BASE_IMAGE": base} if base else {},
        rm=True,
        forcerm=True,
        decode=True,
    ):
        if "error" in event:
            raise MissingRequirementError(f"{dockerfile} did not build: {event['error']}")
        if "stream" in event:
            print(event["stream"], end="", file=sys.stderr, flush=True)
        elif "status" in event and not event.get("progress"):
            print(event["status"], file=sys.stderr, flush=True)


@cache
def _tag(dockerfile: Path, base: str) -> str:
    content = f"{base}\0{dockerfile.name}\0".encode() + _context(dockerfile)
    return f"clawgym-sandbox:{hashlib.sha256(content).hexdigest()[:16]}"


def _context(dockerfile: Path) -> bytes:
    """The Dockerfile's folder as an archive whose bytes depend on the content alone."""

    def normalise(entry: tarfile.TarInfo) -> tarfile.TarInfo | None:
        name = Path(entry.name).name
        if name.startswith(".") or name == "__pycache__":
            return None
        entry.mode = 0o755 if entry.mode & 0o100 else 0o644
        entry.mtime = entry.uid = entry.gid = 0
        entry.uname = entry.gname = ""
        return entry

    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        archive.add(dockerfile.parent, ".", filter=normalise)
    return packed.getvalue()
