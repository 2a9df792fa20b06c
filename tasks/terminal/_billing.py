"""The billing script of `repair_script`, the ways in which it gets broken, and its test."""

import re
from collections.abc import Mapping

# The lines that end in `#+` deal with permits and quick returns.
_SCRIPT = """\
import csv
import json
import sys
from collections import defaultdict
from datetime import datetime, timedelta

GRACE = {GRACE}
PERIOD = {PERIOD}
RATE = {RATE}
CAP = {CAP}
RETURN = {RETURN}#+


def read(name):
    with open(sys.argv[1] + "/" + name, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def tidy(plate):
    return plate.replace(" ", "").replace("-", "").upper()


def fee(start, end):
    minutes = (end - start) // timedelta(minutes=1)
    if minutes <= GRACE:
        return 0
    days, rest = divmod(minutes, 24 * 60)
    periods = (rest + PERIOD - 1) // PERIOD
    return days * CAP + min(periods * RATE, CAP)


tickets = dict()
for row in read("tickets.csv"):
    tickets[row["ticket"]] = row

visits = defaultdict(list)
for row in tickets.values():
    entered, left = (datetime.fromisoformat(row[key]) for key in ("entered", "left"))
    visits[tidy(row["plate"])].append([entered, left])
#+
permits = defaultdict(list)#+
for row in read("permits.csv"):#+
    permits[tidy(row["plate"])].append((row["first_day"], row["last_day"]))#+

owed = dict.fromkeys(visits, 0)
for plate, stays in visits.items():
    joined = []#+
    for start, end in sorted(stays):#+
        if joined and start - joined[-1][1] <= timedelta(minutes=RETURN):#+
            joined[-1][1] = end#+
        else:#+
            joined.append([start, end])#+
    stays = joined#+
    for start, end in stays:
        if any(first <= str(start.date()) <= last for first, last in permits[plate]):#+
            continue#+
        owed[plate] += fee(start, end)
print(json.dumps(owed, indent=1))
"""
# For each rule, ways to break it: the right text, and what stands in its place.
FAULTS = {
    "short stays": (("minutes <= GRACE", "minutes < GRACE"), ("divmod(minutes, ", "divmod(minutes - GRACE, ")),
    "started periods": (
        ("(rest + PERIOD - 1) // PERIOD", "rest // PERIOD + 1"),
        ("(rest + PERIOD - 1) // PERIOD", "max(1, round(rest / PERIOD))"),
    ),
    "long stays": (
        ("(end - start) // timedelta(minutes=1)", "(end - start).seconds // 60"),
        ("days * CAP + min(periods * RATE, CAP)", "min(days * CAP + periods * RATE, max(days, 1) * CAP)"),
    ),
    "misread plates": (('"").upper()', '"").strip()'), ('plate.replace(" ", "")', "plate.strip()")),
    "corrected tickets": (
        ('tickets[row["ticket"]] = row', 'tickets.setdefault(row["ticket"], row)'),
        ('tickets[row["ticket"]]', 'tickets[row["ticket"], row["left"]]'),
    ),
    "permits": (
        ("<= last for", "< last for"),
        ("str(start.date())", "str(end.date())"),
        ('permits[tidy(row["plate"])]', 'permits[row["plate"].upper()]'),
    ),
    "quick returns": (("in sorted(stays)", "in list(stays)"), ("start - joined[-1][1]", "start - joined[-1][0]")),
}
TEST = """\
import json
import subprocess
import sys
from pathlib import Path

root = Path(__file__).resolve().parent.parent
found = json.loads(subprocess.check_output([sys.executable, root / "{script}", root / "tests/sample"]))
expected = json.loads((root / "tests/expected.json").read_text(encoding="utf-8"))
assert found == expected, f"\\nfound    {{found}}\\nexpected {{expected}}"
print("ok")
"""


def sound_script(terms: Mapping[str, object], *, basic: bool) -> str:
    return (re.sub(r".*#\+\n", "", _SCRIPT) if basic else _SCRIPT.replace("#+", "")).format_map(terms)
