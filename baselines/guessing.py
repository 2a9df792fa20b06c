"""Makes up arguments for a tool from its schema and from values that have been seen."""

import re
from collections.abc import Iterable
from typing import Any

from clawgym.messages import Message, text_of
from clawgym.task import Draw

_ID = re.compile(r"\b[A-Z]+-[A-Z0-9-]*\d\b")
_ADDRESS = re.compile(r"[a-z0-9_.+-]+@[a-z0-9.-]*[a-z]")
_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:T\d\d:\d\d:\d\d(?:Z|[+-]\d\d:\d\d))?")
_NUMBER = re.compile(r"(?<![\w.:-])\d{1,9}(?:\.\d+)?(?![\w:-])")
_ADDRESS_WORDS = {"to", "cc", "email", "emails", "approver", "attendees", "assignee", "owner", "recipient"}


class Seen:
    """The ids, addresses, dates and numbers in an episode's observations, in the order that they came."""

    def __init__(self, messages: Iterable[Message] = ()) -> None:
        self.ids: dict[str, None] = {}
        self.addresses: dict[str, None] = {}
        self.dates: dict[str, None] = {}
        self.numbers: dict[str, None] = {}
        self.by_argument: dict[str, list[str]] = {}
        """Ids known to suit an argument of this name."""
        self.note(messages)

    def note(self, messages: Iterable[Message]) -> None:
        text = "\n".join(map(text_of, messages)).replace("\\n", " ")
        for pool, pattern in (
            (self.ids, _ID),
            (self.addresses, _ADDRESS),
            (self.dates, _DATE),
            (self.numbers, _NUMBER),
        ):
            pool.update(dict.fromkeys(pattern.findall(text)))

    def like(self, value: str) -> list[str]:
        """The other ids of the same kind, or the other addresses."""
        if _ADDRESS.fullmatch(value):
            return [address for address in self.addresses if address != value]
        kind = value.partition("-")[0] + "-"
        return [other for other in self.ids if other != value and other.startswith(kind) and _ID.fullmatch(value)]


def guess(schema: dict[str, Any], seen: Seen, draw: Draw, name: str = "") -> Any:
    """A value that fits the schema, and is often one that the service accepts."""
    if "anyOf" in schema:
        return guess(draw.pick(schema["anyOf"]), seen, draw, name)
    if "enum" in schema or "const" in schema:
        return draw.pick(schema.get("enum") or [schema["const"]])
    match schema.get("type"):
        case "object":
            return {
                key: guess(part, seen, draw, key)
                for key, part in schema.get("properties", {}).items()
                if key in schema.get("required", ()) or draw.chance(0.35)
            }
        case "array":
            return [guess(schema.get("items", {}), seen, draw, name) for _ in range(draw.integer(1, 3))]
        case "boolean":
            return draw.chance()
        case "integer":
            return draw.integer(1, 3) if draw.chance() else int(float(draw.pick([*seen.numbers] or ["1"])))
        case "number":
            return float(draw.pick([*seen.numbers] or ["1"]))
    if schema.get("format") in ("date", "date-time"):
        moment = draw.pick([*seen.dates] or ["2026-01-01"])
        return moment[:10] if schema["format"] == "date" else moment
    if suitable := seen.by_argument.get(name.removesuffix("s")):
        return draw.pick(suitable)
    wants_address = not _ADDRESS_WORDS.isdisjoint(name.split("_"))
    return draw.pick([*(seen.addresses if wants_address else seen.ids)] or [*seen.ids] or ["x"])
