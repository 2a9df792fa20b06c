"""Watches a workspace's protected paths from the host."""

import os
from collections.abc import Sequence
from functools import partial

from clawgym.sandbox import inotify
from clawgym.sandbox.tree import CACHES, Tree, opened, parents

_FILE_EVENTS = inotify.MODIFY | inotify.MOVE_SELF | inotify.DELETE_SELF | inotify.ONESHOT
_FOLDER_EVENTS = inotify.DELETE | inotify.MOVED_FROM | inotify.MOVED_TO | inotify.CREATE | inotify.CLOSE_WRITE
_SQLITE_COMPANIONS = ("-journal", "-wal", "-shm")
_ANY_NEW_ENTRY = "\0"


class Guard:
    """Make it before the agent's first command, and close it before the workspace's handle."""

    def __init__(self, root: int, tree: Tree, protected: Sequence[str]) -> None:
        self._root, self._tree, self._protected = root, tree, protected
        self._roots = {path.rstrip("/") for path in protected}
        self._files = set(filter(self._is_protected, tree.files))
        self._folders = set(filter(self._is_protected, tree.folders))
        self._above = {parent for path in self._roots for parent in parents(path)}
        self._changed: set[str] = set()
        self._opened_to_write: set[str] = set()
        self._inotify = inotify.shared_inotify()
        self._watches: list[int] = []

    def start(self) -> None:
        for path in self._files:
            self._watch(path, _FILE_EVENTS, partial(self._on_file, path))
        for path in self._folders | self._above | {""} if self._roots else ():
            self._watch(path, _FOLDER_EVENTS, partial(self._on_folder, path))

    def _watch(self, path: str, mask: int, listener: inotify.Listener) -> None:
        with opened(self._root, path) as handle:
            self._watches.append(self._inotify.add(handle, mask, listener))

    def _is_protected(self, path: str) -> bool:
        return not self._roots.isdisjoint([path, *parents(path)])

    def _is_intrusion(self, folder: str, name: str) -> bool:
        """Whether an entry of this name is foreign to a protected folder. Reading a database makes some."""
        path = f"{folder}/{name}"
        if path in self._files or path in self._folders or name in CACHES or name.startswith("pytest-cache-"):
            return False
        return not (name.endswith(_SQLITE_COMPANIONS) and path.rpartition("-")[0] in self._files)

    def _on_file(self, path: str, mask: int, name: bytes) -> None:
        self._changed.add(path)

    def _on_folder(self, folder: str, mask: int, raw_name: bytes) -> None:
        name = raw_name.decode(errors="surrogateescape")
        path = f"{folder}/{name}" if folder else name
        if mask & inotify.CLOSE_WRITE:
            if path in self._files:
                self._opened_to_write.add(path)
        elif path in self._files or path in self._folders or path in self._above:
            self._changed.add(path)
        elif name and folder in self._folders and self._is_intrusion(folder, name):
            self._changed.add(f"{folder}/{_ANY_NEW_ENTRY}")

    def check(self) -> None:
        """Compare the files that were open for writing: a write through a memory map raises no event."""
        if self._watches:
            self._inotify.deliver()
            while self._opened_to_write:
                self._compare(self._opened_to_write.pop())

    def _compare(self, path: str) -> None:
        try:
            with opened(self._root, path) as handle:
                if path in self._files:
                    original = self._tree.files[path]
                    if os.read(handle, len(original) + 1) != original:
                        self._changed.add(path)
                else:
                    with os.scandir(handle) as entries:
                        names = (os.fsencode(entry.name).decode(errors="surrogateescape") for entry in entries)
                        if any(self._is_intrusion(path, name) for name in names):
                            self._changed.add(f"{path}/{_ANY_NEW_ENTRY}")
        except FileNotFoundError:
            self._changed.add(path)
        except OSError:
            return  # such as a mode that bars the host: no proof of a change, and events tell the rest

    def tampered(self) -> tuple[str, ...]:
        """The protected paths, as the task wrote them, that have been changed so far."""
        if self._watches:
            self.check()
            for path in (self._files | self._folders) - self._changed:
                self._compare(path)
        changed = self._changed.copy()
        inside = {folder for path in changed for folder in [path, *parents(path)]}
        return tuple(
            path for path in self._protected if path.rstrip("/") in inside or not changed.isdisjoint(parents(path))
        )

    def close(self) -> None:
        self.tampered()
        watches, self._watches = self._watches, []
        self._inotify.remove(watches)
