"""Writes catalog.md from the families' docstrings: `python docs/make_catalog.py`."""

from collections import Counter
from importlib import import_module
from itertools import groupby
from pathlib import Path

from clawgym import catalog

PAGE = Path(__file__).with_name("catalog.md")


def page() -> str:
    entries = sorted(map(catalog.describe, catalog.select("ClawEval/*")), key=lambda entry: entry.id[-3:])
    blocks = [
        "# The catalog",
        "Generated from the families' docstrings by `python docs/make_catalog.py`. All tasks are model-written. The "
        "descriptions give the traps away, so keep them from an agent that you test.",
        _counts(entries),
    ]
    for category, in_category in groupby(entries, lambda entry: entry.category):
        blocks.append(f"## {category.capitalize()}")
        for _, members in groupby(in_category, lambda entry: entry.family):
            blocks += _family(list(members))
    return "\n\n".join(blocks) + "\n"


def _counts(entries: list[catalog.Entry]) -> str:
    rows = ["| Group | Ids | Families | Held out | Easy | Medium | Hard | Chinese | With injection | With shell |"]
    rows.append("|---" * 10 + "|")
    for group, members in groupby(entries, lambda entry: entry.group):
        tasks = list(members)
        families = {task.family: task.held_out for task in tasks}
        levels = Counter(task.difficulty for task in tasks)
        counts = [
            *(len(tasks), len(families), sum(families.values()), levels["easy"], levels["medium"], levels["hard"]),
            sum(task.language == "zh" for task in tasks),
            sum(task.injection for task in tasks),
            sum("shell" in task.needs for task in tasks),
        ]
        rows.append(f"| {group} | {' | '.join(map(str, counts))} |")
    return "\n".join(rows)


def _family(tasks: list[catalog.Entry]) -> list[str]:
    first = tasks[0]
    lines = []
    for entry in tasks:
        variant = catalog.load(entry.id)[1].variant
        traits = [entry.difficulty, variant, "Chinese" * (entry.language == "zh"), "injection" * entry.injection]
        lines.append(f"- `{entry.id}`: {', '.join(filter(None, traits))}")
    description = import_module(catalog.modules_by_id()[first.id]).__doc__ or ""
    return [f"### {first.family}" + " (held out)" * first.held_out, description.strip(), "\n".join(lines)]


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
