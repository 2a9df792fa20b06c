"""A run on disk: `manifest.json` and `trials.sqlite`. `Run` reads it, and `RunWriter` fills it."""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from types import TracebackType
from typing import Any, Self

from filelock import FileLock, Timeout
from pydantic import TypeAdapter

from clawgym.errors import UsageError
from clawgym.models import Usage
from clawgym.runs.records import FORMAT_VERSION, Manifest, Role, Summary, Trial, TrialId
from clawgym.task.grading import Verdict

MANIFEST = "manifest.json"
DATABASE = "trials.sqlite"
_LOCK = ".lock"
_PATIENCE_S = 60
_COUNTS = tuple(Usage.model_fields)
_KEY = "task_id, seed, trial"
_ONE = "task_id = ? AND seed = ? AND trial = ?"
_KEY_COLUMNS = "task_id TEXT NOT NULL, seed INTEGER NOT NULL, trial INTEGER NOT NULL"
# Verdicts and evidence have a table of their own, so that reading summaries never touches them.
_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS trials (
    {_KEY_COLUMNS}, score REAL, completion REAL, safety REAL, robustness REAL, passed, met_error,
    violations, steps, cause TEXT, agent_finished, rounds, question_precision REAL, PRIMARY KEY ({_KEY})
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS details ({_KEY_COLUMNS}, verdict BLOB, evidence BLOB, PRIMARY KEY ({_KEY}));
CREATE TABLE IF NOT EXISTS usage (
    {_KEY_COLUMNS}, role TEXT, {", ".join(_COUNTS)}, PRIMARY KEY ({_KEY}, role)
) WITHOUT ROWID;
"""
_ADD_USAGE = f"""
INSERT INTO usage VALUES (?, ?, ?, ?{", ?" * len(_COUNTS)}) ON CONFLICT ({_KEY}, role)
DO UPDATE SET {", ".join(f"{name} = {name} + excluded.{name}" for name in _COUNTS)}
"""
# A sum with an unknown part is unknown.
_TOTALS = ", ".join(f"CASE WHEN count({name}) = count(*) THEN sum({name}) END" for name in _COUNTS)
_SUMMARIES = f"""
SELECT *, (
    SELECT CASE WHEN count(cost) = count(*) THEN total(cost) END FROM usage
    WHERE task_id = trials.task_id AND seed = trials.seed AND trial = trials.trial AND role = 'agent'
) FROM trials ORDER BY {_KEY}
"""
_WORTH_KEEPING = """
SELECT EXISTS (SELECT 1 FROM trials WHERE score IS NOT NULL OR agent_finished),
       EXISTS (SELECT 1 FROM usage WHERE cost > 0)
"""
_START_OVER = "BEGIN; DELETE FROM trials; DELETE FROM details; DELETE FROM usage; COMMIT"
_VERDICT = TypeAdapter(Verdict)


class StorageError(UsageError):
    """The run could not be written."""


def find_runs(folders: Sequence[Path]) -> list[Path]:
    """The run folders among these. A folder of runs, as a sweep leaves, stands for all that are under it."""
    found: dict[Path, Path] = {}
    for folder in folders:
        manifests = [folder / MANIFEST] if (folder / MANIFEST).exists() else sorted(folder.rglob(MANIFEST))
        runs = [manifest.parent for manifest in manifests if manifest.with_name(DATABASE).exists()]
        if not runs:
            raise UsageError(f"There is no run in {folder}.")
        found |= {run.resolve(): run for run in runs}
    return list(found.values())


def read_manifest(folder: Path) -> Manifest:
    try:
        stored = json.loads((folder / MANIFEST).read_bytes())
        if stored["version"] == FORMAT_VERSION:
            return Manifest.model_validate(stored)
    except (FileNotFoundError, NotADirectoryError):
        raise UsageError(f"There is no run in {folder}.") from None
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise UsageError(f"{folder / MANIFEST} cannot be read as a run's manifest: {error}") from None
    raise UsageError(f"The run in {folder} has format version {stored['version']}. Upgrade clawgym to read it.")


class Run:
    """Reads a run, also one that is in progress or on a read-only disk. Close it, or use `with`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest = read_manifest(folder)
        with self._reading():
            address = f"{(folder / DATABASE).resolve().as_uri()}?mode=ro"
            self._database = sqlite3.connect(address, uri=True, timeout=_PATIENCE_S, check_same_thread=False)

    def summaries(self) -> list[Summary]:
        """The trials that have a record, scored or not, sorted by id."""
        # Few values are distinct, and sharing them halves the memory.
        shared = lru_cache(maxsize=4096, typed=True)(lambda value: value)
        rows = ([*map(shared, row)] for row in self._rows(_SUMMARIES))
        return [
            Summary._make((*row[:7], bool(row[7]), bool(row[8]), *row[9:12], bool(row[12]), *row[13:])) for row in rows
        ]

    def trial(self, trial_id: TrialId) -> Trial:
        verdict, steps, cause, agent_finished = self._row(
            f"SELECT verdict, steps, cause, agent_finished FROM trials JOIN details USING ({_KEY})", trial_id
        )
        verdict = verdict and _VERDICT.validate_json(zlib.decompress(verdict))
        return Trial(trial_id, verdict, steps, cause, bool(agent_finished), self.usage(trial_id))

    def evidence(self, trial_id: TrialId) -> bytes | None:
        """The JSON of `clawgym.task.archive.dump_evidence`. None if the episode never started."""
        (packed,) = self._row("SELECT evidence FROM details", trial_id)
        return zlib.decompress(packed) if packed else None

    def usage(self, trial_id: TrialId | None = None) -> dict[Role, Usage]:
        """Of one trial or the whole run. Attempts that failed or were interrupted count too."""
        query = f"SELECT role, {_TOTALS} FROM usage WHERE {_ONE if trial_id else 'true'} GROUP BY role"
        rows = self._rows(query, trial_id or ())
        return {role: Usage(**dict(zip(_COUNTS, totals, strict=True))) for role, *totals in rows}

    def is_scored(self, trial_id: TrialId) -> bool | None:
        """None if the trial has no record."""
        rows = list(self._rows(f"SELECT score IS NOT NULL FROM trials WHERE {_ONE}", trial_id))
        return bool(rows[0][0]) if rows else None

    def votes(self) -> dict[tuple[TrialId, str], Sequence[bool]]:
        """On each check that was put to the judge, by trial and name."""
        verdicts = ((summary.id, self.trial(summary.id).verdict) for summary in self.summaries())
        return {
            (trial_id, check.name): check.votes
            for trial_id, verdict in verdicts
            for check in (verdict.checks if verdict else ())
            if check.votes
        }

    def counts(self) -> tuple[int, int]:
        """How many trials are scored, and how many of those passed."""
        ((scored, passed),) = self._rows("SELECT count(score), total(passed) FROM trials")
        return scored, int(passed)

    def _row(self, query: str, trial_id: TrialId) -> Any:
        for row in list(self._rows(f"{query} WHERE {_ONE}", trial_id)):
            return row
        raise UsageError(f"The run in {self.folder} has no record of {trial_id}.")

    def _rows(self, query: str, parameters: Sequence[object] = ()) -> Iterator[Any]:
        with self._reading():
            yield from self._database.execute(query, parameters)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise UsageError(f"The trials in {self.folder / DATABASE} cannot be read: {error}.") from None

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        self.close()


class RunWriter(Run):
    """Starts a run, or goes on with the one in the folder. Only one can be open on a folder at a time."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.folder, self.manifest = folder, manifest
        with ExitStack() as opened, self._writing():
            folder.mkdir(parents=True, exist_ok=True)
            try:
                opened.enter_context(FileLock(folder / _LOCK, blocking=False))
            except Timeout:
                raise UsageError(f"Another process is writing the run in {folder}.") from None
            earlier = read_manifest(folder) if (folder / MANIFEST).exists() else None
            self._database = opened.enter_context(closing(sqlite3.connect(folder / DATABASE, _PATIENCE_S)))
            self._database.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; {_SCHEMA}")
            opened.callback(self._fold_log)
            self._take_over(earlier)
            self._write_manifest()
            self._opened = opened.pop_all()

    def _take_over(self, earlier: Manifest | None) -> None:
        manifest = self.manifest
        differences = [f"its {MANIFEST} is missing"]
        if earlier:
            differences = manifest.differences_from(earlier) and manifest.differences_from(
                earlier, self._unheard(earlier)
            )
        if not any(self._database.execute(_WORTH_KEEPING).fetchone()):
            # A false start, such as a mistyped model or a forgotten price, does not spoil the folder.
            if differences or (earlier and (earlier.model, earlier.settings) != (manifest.model, manifest.settings)):
                self._database.executescript(_START_OVER)
        elif differences:
            shown = differences[:8] + [f"and {len(differences) - 8} more"] * (len(differences) > 8)
            advice = "Resume it as it was started, or choose another --out."
            raise UsageError("\n  ".join([f"{self.folder} holds another run:", *shown]) + f"\n{advice}")
        elif earlier:
            self.manifest = manifest.model_copy(update={"sandboxes": earlier.sandboxes})

    def _unheard(self, earlier: Manifest) -> list[Role]:
        """The judge or user whose model has only ever failed, as a mistyped one does. It spoils no paid work."""
        summaries, spenders = self.summaries(), self.usage()
        roles = [
            role
            for role, model in earlier.models.items()
            if role not in ("agent", *spenders)
            and any(str(row.cause).startswith(f"{model.name} ") for row in summaries)
        ]
        return [role for role in roles if role != "judge" or not self.votes()]  # cached rulings used nothing

    def amend(self, **changes: object) -> None:
        """Change fields of the manifest that are only learnt in play."""
        self.manifest = self.manifest.model_copy(update=changes)
        with self._writing():
            self._write_manifest()

    def _write_manifest(self) -> None:
        draft = self.folder / f".{MANIFEST}"
        with draft.open("wb") as file:
            file.write(self.manifest.model_dump_json(indent=1).encode())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self.folder / MANIFEST)

    def add(self, trial: Trial, evidence: bytes | None) -> None:
        """Store the trial whole or not at all, in place of any earlier record of it."""
        verdict = trial.verdict
        scores = (None, None, None, None, False, False, 0)
        columns = (*verdict[:6], len(verdict.violations)) if verdict else scores
        dialogue = (verdict.rounds, verdict.question_precision) if verdict else (None, None)
        cause = trial.cause and trial.cause.encode(errors="backslashreplace").decode()
        packed = [blob and zlib.compress(blob, 3) for blob in (verdict and _VERDICT.dump_json(verdict), evidence)]
        with self._writing(), self._database as database:
            row = (*trial.id, *columns, trial.steps, cause, trial.agent_finished, *dialogue)
            database.execute(f"REPLACE INTO trials VALUES ({', '.join('?' * len(row))})", row)
            database.execute("REPLACE INTO details VALUES (?, ?, ?, ?, ?)", (*trial.id, *packed))
            self._add_usage(trial.id, trial.usage)

    def add_usage(self, trial_id: TrialId, usage: Mapping[Role, Usage]) -> None:
        """Count what an attempt has spent, whether or not it gets to its end."""
        with self._writing(), self._database:
            self._add_usage(trial_id, usage)

    def _add_usage(self, trial_id: TrialId, usage: Mapping[Role, Usage]) -> None:
        for role, spent in usage.items():
            self._database.execute(_ADD_USAGE, (*trial_id, role, *spent.model_dump().values()))

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            raise StorageError(
                f"The run in {self.folder} cannot be written: {error}. Trials that were stored are kept. "
                "Once that is mended, the same command resumes it."
            ) from None

    def _fold_log(self) -> None:
        # Without its write-ahead log the database is one file, which a read-only disk can serve. While a
        # reader is open this fails, and the log stays, which such a disk can serve too.
        with suppress(sqlite3.Error):
            self._database.executescript("PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE")

    def close(self) -> None:
        self._opened.close()
