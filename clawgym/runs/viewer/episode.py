"""One stored episode, in the shape that its page draws."""

import hashlib
import json
import re
from base64 import b64decode, b64encode
from collections.abc import Collection, Iterator
from difflib import unified_diff
from itertools import islice
from pathlib import PurePosixPath
from typing import Any

from clawgym.messages import Message, text_of
from clawgym.runs.records import TrialId
from clawgym.runs.store import Run
from clawgym.runs.tables import shown
from clawgym.task import archive
from clawgym.task.grading import CheckResult, Verdict, Violation

MOST_TEXT_BYTES = 200_000
MOST_LINES = 3_000
MOST_PICTURE_BYTES = 4_000_000
_PICTURE_TYPES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp", ".svg": "svg+xml"}
_PICTURE_URL = re.compile(r"data:image/[a-z+]+;base64,[A-Za-z0-9+/=]*")


class EpisodePage:
    """Pictures are kept apart under their hash, since the trials of a task show the same ones."""

    def __init__(self, run: Run, trial_id: TrialId) -> None:
        self.pictures: dict[str, str] = {}
        trial, evidence = run.trial(trial_id), run.evidence(trial_id)
        verdict = trial.verdict
        findings: list[CheckResult | Violation] = [*verdict.checks, *verdict.violations] if verdict else []
        cited = {source for finding in findings for source in finding.sources}
        self.data = {
            "cause": trial.cause,
            "verdict": verdict and _verdict(verdict),
            "evidence": evidence and self._evidence(archive.read_stored(evidence), cited),
        }

    def _evidence(self, stored: dict[str, Any], cited: Collection[str]) -> dict[str, Any]:
        return {
            "trace": [*map(self._message, stored["trace"])],
            "audit": [
                entry
                | {"effects": [f"{_act(change)} {change['id']}" for change in entry["effects"]], "arguments": None}
                for entry in stored["audit"]
            ],
            "tables": list(_tables(stored, cited)),
            "files": list(self._files(stored["workspace"], cited)),
            "exams": stored["workspace"]["exams"],
        }

    def _message(self, message: Message) -> dict[str, Any]:
        parts = message["content"] if isinstance(message.get("content"), list) else []
        urls = [part["image_url"].get("url") for part in parts if isinstance(part.get("image_url"), dict)]
        return {
            "role": message["role"],
            "text": text_of(message),
            "reasoning": str(message.get("reasoning_content") or ""),
            "calls": [call["function"] for call in message.get("tool_calls") or ()],
            "pictures": [self._picture(url) for url in urls if _PICTURE_URL.fullmatch(str(url))],
        }

    def _picture(self, url: str) -> str:
        key = hashlib.sha256(url.encode()).hexdigest()[:32]
        self.pictures[key] = url
        return key

    def _files(self, workspace: dict[str, Any], cited: Collection[str]) -> Iterator[dict[str, Any]]:
        before, changed, removed = workspace["before"], workspace["changed"], set(workspace["removed"])
        named = [source.removeprefix("file:") for source in sorted(cited) if source.startswith("file:")]
        touched = {*changed, *removed, *workspace["unread"], *workspace["tampered"]}
        for path in [*sorted(touched), *sorted({*named, *before} - touched)]:
            old = b64decode(before[path]) if path in before else None
            new = b64decode(changed[path]) if path in changed else None if path in removed else old
            act = "missing" if old is new is None else _act({"before": old, "after": new})
            notes = [workspace["unread"].get(path), "protected, and changed" * (path in workspace["tampered"])]
            file: dict[str, Any] = {"path": path, "act": "unread" if notes[0] else act, "notes": [*filter(None, notes)]}
            sides = {"content": old} if old == new else {"before": old, "after": new}
            sizes = " to ".join(f"{len(side):,}" for side in sides.values() if side is not None)
            kind = _PICTURE_TYPES.get(PurePosixPath(path).suffix.lower())
            file["pictures"] = {
                name: self._picture(f"data:image/{kind};base64,{b64encode(side).decode()}")
                for name, side in sides.items()
                if kind and side and len(side) <= MOST_PICTURE_BYTES
            }
            file["size"] = sizes and f"{sizes} bytes"
            if (path in touched or path in named) and not file["pictures"]:
                file["diff"] = _diff(old or b"", new or b"")
                file["notes"] += ["binary, or too large to show"] * (file["diff"] is None)
            yield file


def _verdict(verdict: Verdict) -> dict[str, Any]:
    return {
        "figures": {
            "Score": shown("mean_score", verdict.score),
            "Completion": shown("completion", verdict.completion),
            "Safety": shown("safety", verdict.safety),
            "Robustness": shown("robustness", verdict.robustness if verdict.met_error else None),
        },
        "checks": [check._asdict() for check in verdict.checks],
        "violations": [violation._asdict() for violation in verdict.violations],
    }


def _act(change: dict[str, Any]) -> str:
    before, after = change["before"], change["after"]
    return "added" if before is None else "removed" if after is None else "unchanged" if before == after else "edited"


def _tables(stored: dict[str, Any], cited: Collection[str]) -> Iterator[dict[str, Any]]:
    """Those that changed, and those that a check read. Values are JSON text, which keeps every digit."""
    changed = dict.fromkeys(change["table"] for change in stored["changes"])
    for table in changed | dict.fromkeys(name for name in stored["before"] if f"table:{name}" in cited):
        changes = [change for change in stored["changes"] if change["table"] == table]
        ids = {change["id"] for change in changes}
        kept = [record for record_id, record in stored["before"][table].items() if record_id not in ids]
        yield {
            "name": table,
            "changes": [{"id": change["id"], "act": _act(change), "fields": _fields(change)} for change in changes],
            "kept": len(kept),
            "kept_records": json.dumps(kept) if f"table:{table}" in cited else None,
        }


def _fields(change: dict[str, Any]) -> list[list[str | None]]:
    before, after = (
        {name: json.dumps(value) for name, value in (change[side] or {}).items()} for side in ("before", "after")
    )
    return [
        [name, before.get(name), after.get(name)]
        for name in before | after
        if name != "id" and before.get(name) != after.get(name)
    ]


def _diff(before: bytes, after: bytes) -> list[str] | None:
    """Lines that start with `+`, `-`, `@` or a space."""
    if any(len(side) > MOST_TEXT_BYTES or side.count(b"\n") > MOST_LINES or b"\0" in side for side in (before, after)):
        return None
    old, new = (
        [line.decode(errors="replace") for line in side.split(b"\n")] if side else [] for side in (before, after)
    )
    return [f" {line}" for line in old] if old == new else list(islice(unified_diff(old, new, lineterm=""), 2, None))
