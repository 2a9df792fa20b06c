"""A judge's rulings, kept in memory and on disk so that one question has one answer."""

import os
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Literal, NamedTuple
from weakref import WeakValueDictionary

from pydantic import BaseModel

_KEPT_IN_MEMORY = 4096


class Ruling(NamedTuple):
    passed: bool
    votes: Sequence[bool]
    """Empty if the material was not fit to be put to the judge."""
    reason: str


class _Stored(BaseModel, strict=True, defer_build=True):
    version: Literal[1]
    votes: tuple[bool, bool, bool]
    reason: str


_recent: OrderedDict[Path, Ruling] = OrderedDict()
_deciding: WeakValueDictionary[Path, threading.Lock] = WeakValueDictionary()
_lock = threading.Lock()


def by_majority(votes: Sequence[bool], reason: str) -> Ruling:
    return Ruling(2 * sum(votes) > len(votes), tuple(votes), reason)


def remembered(digest: str, decide: Callable[[], Ruling]) -> Ruling:
    """The ruling kept under `digest`, which `decide` makes if there is none. The disk is best effort."""
    from platformdirs import user_cache_path

    folder = Path(os.environ.get("CLAWGYM_CACHE_DIR") or user_cache_path("clawgym"))
    path = folder / "rulings" / digest[:2] / f"{digest}.json"
    with _lock:
        deciding = _deciding.setdefault(path, threading.Lock())
    with deciding:
        ruling = _recent.get(path) or _read(path) or _publish(path, decide())
        with _lock:
            _recent[path] = ruling
            if len(_recent) > _KEPT_IN_MEMORY:
                _recent.popitem(last=False)
    return ruling


def _read(path: Path) -> Ruling | None:
    try:
        stored = _Stored.model_validate_json(path.read_bytes())
    except (OSError, ValueError):
        return None
    return by_majority(stored.votes, stored.reason)


def _publish(path: Path, ruling: Ruling) -> Ruling:
    """Store a ruling. If another process stored one first, that one stands."""
    if not ruling.votes:
        return ruling
    stored = _Stored.model_validate({"version": 1, "votes": ruling.votes, "reason": ruling.reason})
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=path.parent) as draft:
            draft.write(stored.model_dump_json().encode())
            draft.flush()
            if path.exists() and _read(path) is None:
                path.unlink()
            os.link(draft.name, path)
    return _read(path) or ruling
