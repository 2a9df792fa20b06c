"""Choosing the episodes to embed, and writing the file."""

import glob
import gzip
import hashlib
import json
import shlex
from base64 import b64encode
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from fnmatch import fnmatchcase
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import NamedTuple

from clawgym.errors import UsageError
from clawgym.runs.judge_study import saved_in, study_table
from clawgym.runs.records import Summary
from clawgym.runs.report_ranking import Ranking, Standing, runs_in
from clawgym.runs.store import Run
from clawgym.runs.tables import shown, tables_of, whose_tasks
from clawgym.runs.viewer.charts import charts_of
from clawgym.runs.viewer.episode import EpisodePage

FORMAT_VERSION = 1
MOST_EPISODES = 3_000
MOST_BYTES = 30_000_000
OUTCOMES = ("violation", "failed", "unscored", "passed")
"""In the order in which they get room on the page."""
_SCRIPTS = ("elements.js", "charts.js", "episode.js", "episodes.js", "main.js")


class Episode(NamedTuple):
    run: int
    summary: Summary

    @property
    def name(self) -> str:
        return ":".join(map(str, self.summary.id))

    @property
    def outcome(self) -> int:
        row = self.summary
        name = "violation" if row.violations else "passed" if row.passed else "failed" if row.scored else "unscored"
        return OUTCOMES.index(name)


def write_viewer(rankings: Sequence[Ranking], out: Path, patterns: Sequence[str] = ()) -> tuple[int, int]:
    """Write the page, and return how many episodes have their evidence in it, and how many there are.

    With `patterns`, globs over `TASK:SEED:TRIAL`, it holds the evidence of all that match, and no other.
    """
    runs = runs_in(rankings)
    episodes = [Episode(number, row) for number, run in enumerate(runs) for row in run.sample.summaries]
    wanted = _matching(episodes, patterns) if patterns else _most_telling(episodes)
    blocks = dict(_evidence_blocks(runs, episodes, wanted, limited=not patterns))
    embedded = sum(name.startswith("episode-") for name in blocks)
    blocks["report"] = _packed(_report(rankings, episodes, chosen_by_user=bool(patterns)))

    def asset(name: str) -> str:
        return files(__package__).joinpath(name).read_text("utf-8")

    script = "\n".join(map(asset, _SCRIPTS))
    page = Template(asset("page.html")).substitute(
        style=asset("style.css"),
        script=script,
        script_hash=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        # Every block is base64, so no text of a model's or a user's ever meets the HTML parser.
        data="\n".join(f'<script type="text/plain" id="{name}">{block}</script>' for name, block in blocks.items()),
    )
    try:
        out.write_bytes(page.encode())
    except OSError as error:
        raise UsageError(f"{out} cannot be written: {error.strerror}. Choose another --out.") from None
    return embedded, len(episodes)


def _matching(episodes: Sequence[Episode], patterns: Sequence[str]) -> list[int]:
    wanted = set()
    for pattern in patterns:
        found = {
            index
            for index, episode in enumerate(episodes)
            if fnmatchcase(episode.name, pattern) or fnmatchcase(episode.summary.task_id, pattern)
        }
        if not found:
            raise UsageError(f"No episode matches {pattern!r}. Give a glob over task ids or TASK:SEED:TRIAL.")
        wanted |= found
    return sorted(wanted)


def _most_telling(episodes: Sequence[Episode]) -> list[int]:
    """One episode of each run, task and outcome comes before the second of any."""
    seen: Counter[tuple[int, str, int]] = Counter()
    order = []
    for index, episode in enumerate(episodes):
        kind = run, task_id, outcome = episode.run, episode.summary.task_id, episode.outcome
        seen[kind] += 1
        order.append((seen[kind], outcome, task_id, run, index))
    return [key[-1] for key in sorted(order)[:MOST_EPISODES]]


def _evidence_blocks(
    runs: Sequence[Standing], episodes: Sequence[Episode], wanted: Sequence[int], limited: bool
) -> Iterator[tuple[str, str]]:
    room, known = MOST_BYTES, set[str]()
    with ExitStack() as opened:
        stores = [opened.enter_context(Run(run.sample.folder)) for run in runs]
        for index in wanted:
            page = EpisodePage(stores[episodes[index].run], episodes[index].summary.id)
            blocks = {f"picture-{key}": url for key, url in page.pictures.items() if key not in known}
            blocks[f"episode-{index}"] = _packed(page.data)
            size = sum(map(len, blocks.values()))
            if size <= room or not limited:
                room -= size
                known.update(page.pictures)
                yield from blocks.items()
            elif room < MOST_BYTES / 10:  # until then, one huge episode does not keep out the rest
                return


def _report(rankings: Sequence[Ranking], episodes: Sequence[Episode], chosen_by_user: bool) -> dict[str, object]:
    runs = runs_in(rankings)
    tasks = {task.id: task for run in runs for task in run.sample.tasks}
    studies = [study for run in runs for study in saved_in(run.sample.folder)]
    numbers = {task_id: number for number, task_id in enumerate(tasks)}
    return {
        "version": FORMAT_VERSION,
        "whose_tasks": whose_tasks(runs),
        "leaderboards": len(rankings),
        "tables": [table._asdict() for table in (*tables_of(rankings), *map(study_table, studies))],
        "charts": list(charts_of(rankings, studies)),
        "runs": [{"name": run.name, "folder": shlex.quote(str(run.sample.folder))} for run in runs],
        "tasks": [task._asdict() | {"pattern": shlex.quote(glob.escape(task.id))} for task in tasks.values()],
        "outcomes": OUTCOMES,
        "chosen_by_user": chosen_by_user,
        "episodes": [
            (
                episode.run,
                numbers[row.task_id],
                str(row.seed),  # JavaScript would round a large one
                row.trial,
                episode.outcome,
                shown("mean_score", row.score),
                row.steps,
                int(row.met_error),
            )
            for episode in episodes
            for row in [episode.summary]
        ],
    }


def _packed(data: object) -> str:
    return b64encode(gzip.compress(json.dumps(data, separators=(",", ":")).encode(), 6, mtime=0)).decode()
