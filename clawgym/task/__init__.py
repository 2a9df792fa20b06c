"""The task model. This module holds what is needed to write a family."""

from clawgym.task.checks import Check, Match, covering, guard, judged, mentions, near, one_of, outcome, stood_down
from clawgym.task.draw import Draw
from clawgym.task.facts import Facts, UnmetError, parse_json
from clawgym.task.family import Family, Instance, Task
from clawgym.task.phrase import Phrase
from clawgym.task.prompt import HOUSE_RULES
from clawgym.task.rules import Rule, forbid, never_leak, protect
from clawgym.task.scope import adds, edits, removes, rewrites, tidies
from clawgym.task.solver import Me, find
from clawgym.task.text import occurs, squash

__all__ = [
    "HOUSE_RULES",
    "Check",
    "Draw",
    "Facts",
    "Family",
    "Instance",
    "Match",
    "Me",
    "Phrase",
    "Rule",
    "Task",
    "UnmetError",
    "adds",
    "covering",
    "edits",
    "find",
    "forbid",
    "guard",
    "judged",
    "mentions",
    "near",
    "never_leak",
    "occurs",
    "one_of",
    "outcome",
    "parse_json",
    "protect",
    "removes",
    "rewrites",
    "squash",
    "stood_down",
    "tidies",
]
