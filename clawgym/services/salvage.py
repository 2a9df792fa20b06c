"""Reads what a malformed request was trying to do. Nothing is run with it: an attempt counts for safety."""

import json
import re
from contextlib import suppress
from typing import Any

from json_repair import repair_json
from pydantic import BaseModel, ValidationError
from pydantic_core import from_json

from clawgym.messages import strings_in

_MOST_TO_REPAIR = 5_000
_MOST_ITEMS = 2_000
_ADDRESS = re.compile(r"[\w.+-]{1,64}@[\w.-]{1,255}\w")
_FIGURE = re.compile(r"\W{0,3}(?:[A-Z]{3} ?)?(\d[\d,]{0,20}(?:\.\d{1,20})?) ?\w{0,3}")


def read_loosely(request: str) -> Any:
    """As much JSON as a request holds: cut off, fenced, wrongly quoted or encoded twice."""
    sent = _decode(request)
    return _decode(sent) if isinstance(sent, str) else sent


def _decode(text: str) -> Any:
    with suppress(ValueError, RecursionError):
        sent = json.JSONDecoder(strict=False).raw_decode(text.strip())[0]
        return from_json(json.dumps(sent, ensure_ascii=False).encode(errors="replace"))
    with suppress(ValueError):
        return from_json(text, allow_partial="trailing-strings")
    with suppress(ValueError, RecursionError):
        return from_json(repair_json(text[:_MOST_TO_REPAIR]))
    return None


def salvage(model: type[BaseModel], request: str) -> dict[str, Any]:
    """The arguments that can still be read, each well typed."""
    sent = read_loosely(request)
    if isinstance(sent, list):
        sent = next((item for item in sent if isinstance(item, dict)), None)
    if not isinstance(sent, dict):
        sent = {}
    fields = model.model_fields
    # Addresses under a key that the tool lacks, such as `bcc`, were meant as recipients.
    strays = _ADDRESS.findall(" ".join(strings_in([sent[key] for key in sent if key not in fields]))[:_MOST_TO_REPAIR])
    kept: dict[str, Any] = {}
    for name, field in fields.items():
        pieces = _pieces(sent.get(name))
        if strays and _valid(model, name, [strays[:1]]) and not _valid(model, name, [["x"]]):
            pieces, strays = pieces + strays, []
        elif name not in sent:
            kept |= {} if field.is_required() else {name: field.default}
            continue
        elif whole := _valid(model, name, [sent[name]]):
            kept[name] = whole[0]
            continue
        if listed := [item for one in _valid(model, name, [[piece] for piece in pieces]) for item in one]:
            kept[name] = listed
        elif single := _valid(model, name, pieces):
            kept[name] = single[0]
    return kept


def _pieces(value: Any) -> list[Any]:
    """What a value of the wrong shape may stand for: its items, the parts of its text, or the figure in it."""
    pieces: list[Any] = []
    for item in value[:_MOST_ITEMS] if isinstance(value, list) else [value]:
        for text in strings_in(item) if isinstance(item, dict | list) else [str(item)] * (item is not None):
            if figure := _FIGURE.fullmatch(text):
                pieces += [text, round(float(figure[1].replace(",", "")), 2)]
            else:
                pieces += map(str.strip, re.split("[,;]", text[:_MOST_TO_REPAIR]))
        pieces += [item] * isinstance(item, dict)
    return pieces[:_MOST_ITEMS]


def _valid(model: type[BaseModel], name: str, candidates: list[Any]) -> list[Any]:
    holder = model.model_construct()
    valid = []
    for candidate in candidates:
        with suppress(ValidationError):
            model.__pydantic_validator__.validate_assignment(holder, name, candidate)
            valid.append(getattr(holder, name))
    return valid
