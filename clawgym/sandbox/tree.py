"""Workspaces as data: a task's files on their way in, and the agent's on their way out."""

import os
import stat
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from clawgym.errors import DefinitionError
from clawgym.sandbox.limits import Limits

CACHES = frozenset({"__pycache__", ".pytest_cache"})
"""Running the tests makes these. They are no change, and an exam must not load planted bytecode."""
MAX_PATH_BYTES = 1024


def parents(path: str) -> list[str]:
    return [path[:end] for end, character in enumerate(path) if character == "/"]


@dataclass(slots=True)
class Tree:
    files: dict[str, bytes] = field(default_factory=dict)
    folders: set[str] = field(default_factory=set)
    executable: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, files: Mapping[str, str | bytes]) -> "Tree":
        """A task's files. Those that start with `#!` are executable."""
        tree = cls()
        for path, content in files.items():
            if {"", ".", "..", *CACHES}.intersection(path.split("/")) or "\0" in path:
                raise DefinitionError(f"The file {path!r} needs a plain relative path, such as 'data/a.csv'.")
            tree.files[path] = content.encode() if isinstance(content, str) else content
            tree.folders.update(parents(path))
            if tree.files[path].startswith(b"#!"):
                tree.executable.add(path)
        for path in tree.folders & tree.files.keys():
            raise DefinitionError(f"{path!r} is both a file and a folder.")
        return tree

    def under(self, top: "Tree") -> "Tree":
        """This tree with `top` laid over it. Whatever is in the way of `top` is dropped."""

        def is_free(path: str) -> bool:
            return top.files.keys().isdisjoint([path, *parents(path)]) and path not in top.folders

        return Tree(
            {path: content for path, content in self.files.items() if is_free(path)} | top.files,
            set(filter(is_free, self.folders)) | top.folders,
            set(filter(is_free, self.executable)) | top.executable,
        )

    def entries(self) -> list[tuple[bytes, bytes | None, int]]:
        """Path, content (None for a folder) and mode, with every folder before what it holds."""
        return [
            (path.encode(), self.files.get(path), 0o755 if path in self.executable else 0o644)
            for path in sorted([*self.folders, *self.files])
        ]


@contextmanager
def opened(root: int, path: str) -> Iterator[int]:
    """Open a path below the folder `root`. No link on the way is followed, and no pipe is waited for."""
    handle = os.dup(root)
    try:
        for name in PurePosixPath(path).parts:
            outer = handle
            handle = os.open(name.encode(), os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=outer)
            os.close(outer)
        yield handle
    finally:
        os.close(handle)


def snapshot(root: int, limits: Limits) -> tuple[Tree, dict[str, str]]:
    """Read a workspace whose processes have ended. Also gives what was left out, with the reasons.

    Shallow entries come first, so that a deep heap of scratch files does not crowd out the results.
    """
    tree, unread = Tree(), {}
    spare_bytes, spare_entries = limits.snapshot_bytes, limits.snapshot_entries
    os.fchmod(root, 0o700)
    pending = deque([""])
    while pending:
        folder = pending.popleft()
        with ExitStack() as stack:
            # Every part of this path was seen to be a real folder, and nobody is left to change that.
            handle = os.open(folder.encode() or b".", os.O_RDONLY | os.O_DIRECTORY, dir_fd=root)
            stack.callback(os.close, handle)
            names = _names(handle, spare_entries)
            if names is None:
                unread[folder or "."] = f"past the limit of {limits.snapshot_entries:,} entries"
                continue
            spare_entries -= len(names)
            for name in names:
                text = name.decode(errors="backslashreplace")
                path = f"{folder}/{text}" if folder else text
                status = os.stat(name, dir_fd=handle, follow_symlinks=False)
                if text.encode() != name:
                    unread[path] = "its name is not UTF-8"
                elif len(path.encode()) > MAX_PATH_BYTES:
                    unread[path] = f"its path is longer than {MAX_PATH_BYTES:,} bytes"
                elif stat.S_ISDIR(status.st_mode):
                    os.chmod(name, 0o700, dir_fd=handle)
                    tree.folders.add(path)
                    pending.append(path)
                elif not stat.S_ISREG(status.st_mode):
                    unread[path] = "a symbolic link" if stat.S_ISLNK(status.st_mode) else "a pipe or a socket"
                elif status.st_size > spare_bytes:
                    unread[path] = f"past the limit of {limits.snapshot_bytes:,} bytes"
                else:
                    spare_bytes -= status.st_size
                    os.chmod(name, status.st_mode | 0o400, dir_fd=handle)
                    with opened(handle, text) as file:
                        tree.files[path] = os.read(file, status.st_size)
                    if status.st_mode & 0o100:
                        tree.executable.add(path)
    return tree, unread


def _names(folder: int, most: int) -> list[bytes] | None:
    """A folder's entries in order, or None if it has more than `most`."""
    names = []
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name not in CACHES:
                names.append(os.fsencode(entry.name))
            if len(names) > most:
                return None
    return sorted(names)
