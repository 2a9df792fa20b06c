"""Chat messages in OpenAI's format, and the reading of whatever an agent sends as one."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
from pydantic import BaseModel
from pydantic_core import from_json, to_json

from clawgym.errors import UsageError

Message = dict[str, Any]

MAX_MESSAGE_BYTES = 4_000_000
MAX_CALLS = 1_000
_ROOM_TO_NEST = 100
_CALL_PART = re.compile("tool|function")
_UNSENDABLE_IN_NAME = re.compile(r"[^a-zA-Z0-9_-]")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_EXPECTED = 'Send text, or an assistant message with "content" and "tool_calls" in OpenAI\'s format.'


class Call(NamedTuple):
    id: str
    tool: str
    request: str
    """The arguments exactly as they were sent."""


class MalformedActionError(ValueError):
    """The action cannot be read as an assistant message. The agent is told why."""


def tool_call(tool: str, arguments: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """One entry of an assistant message's `tool_calls`. The env fills in its id."""
    return {"type": "function", "function": {"name": tool, "arguments": to_json(arguments or {}).decode()}}


def calling(*calls: dict[str, Any]) -> Message:
    """An assistant message that makes these tool calls."""
    return {"role": "assistant", "content": None, "tool_calls": list(calls)}


def text_of(message: Message) -> str:
    content = message.get("content") or ""
    if isinstance(content, str):
        return content
    return "".join(part["text"] for part in content if isinstance(part.get("text"), str))


def strings_in(data: object) -> Iterator[str]:
    """Every leaf of JSON-like data, as text."""
    pending = [data]
    while pending:
        item = pending.pop()
        if isinstance(item, dict):
            pending.extend(reversed(item.values()))
        elif isinstance(item, list | tuple):
            pending.extend(reversed(item))
        elif item is not None:
            yield str(item)


def read_action(action: object, used_ids: set[str]) -> tuple[Message, list[Call]]:
    """A copy of `action` that any provider accepts back, and the calls that it makes."""
    message = _plain({"content": action} if isinstance(action, str) else action)
    if not isinstance(message, dict) or not ("content" in message or "tool_calls" in message or "refusal" in message):
        if hasattr(action, "choices") or hasattr(action, "finish_reason"):  # the caller's slip, and not the agent's
            raise UsageError("`step` takes the message, `response.choices[0].message`, not what holds it.")
        raise MalformedActionError(_EXPECTED)
    content = message.pop("content", None)
    entries = message.pop("tool_calls", None) or []
    if not isinstance(entries, list) or message.get("function_call") or not _is_text(content):
        raise MalformedActionError(_EXPECTED)
    if len(entries) > MAX_CALLS:
        raise MalformedActionError(f"A message can hold at most {MAX_CALLS} tool calls.")
    sendable = {key: value for key, value in message.items() if value is not None}
    sendable["role"] = "assistant"
    if not entries:
        sendable["content"] = content or ""
        return sendable, []
    sendable["content"] = content
    sendable["tool_calls"] = entries = [entry if isinstance(entry, dict) else {} for entry in entries]
    return sendable, [_repair(entry, used_ids) for entry in entries]


def _plain(action: object) -> Any:
    try:
        try:
            encoded = to_json(action, inf_nan_mode="null", fallback=_dump)
        except ValueError:  # half a surrogate pair has no UTF-8 form
            encoded = json.dumps(action, ensure_ascii=False, default=_dump).encode(errors="replace")
        if len(encoded) <= MAX_MESSAGE_BYTES:
            if encoded.count(b"{") + encoded.count(b"[") > _ROOM_TO_NEST:
                from_json(b"[" * _ROOM_TO_NEST + encoded + b"]" * _ROOM_TO_NEST)  # it has to load inside a record too
            return from_json(encoded)
    except (ValueError, TypeError, RecursionError):
        raise MalformedActionError(_EXPECTED) from None
    raise MalformedActionError(f"A message can hold at most {MAX_MESSAGE_BYTES:,} bytes.")


def _dump(value: object) -> Any:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, BaseModel):
        return value.model_dump()
    raise TypeError


def _is_text(content: object) -> bool:
    if isinstance(content, list):
        # A call hidden in a content part would otherwise pass for a final answer.
        return all(isinstance(part, dict) and not _CALL_PART.search(str(part.get("type"))) for part in content)
    return content is None or isinstance(content, str)


def _repair(entry: dict[str, Any], used_ids: set[str]) -> Call:
    """Make one `tool_calls` entry sendable, in place, and return the call as it was made."""
    call_id = entry.get("id")
    number = len(used_ids)
    while not isinstance(call_id, str) or not call_id.strip() or call_id in used_ids:
        number += 1
        call_id = f"call{number:05}"  # nine letters and digits, the one form that every provider takes
    used_ids.add(call_id)

    function = entry.get("function")
    if not isinstance(function, dict):
        function = {key: entry.pop(key) for key in ("name", "arguments") if key in entry}
    tool = str(function.get("name") or "")
    request = function.get("arguments", "")
    if not isinstance(request, str):
        request = to_json(request).decode()

    function["name"] = _UNSENDABLE_IN_NAME.sub("_", tool[:64]) or "unnamed"
    function["arguments"] = request if _is_json_object(request) else "{}"
    entry["id"], entry["type"], entry["function"] = call_id, "function", function
    return Call(call_id, tool, request)


def _is_json_object(text: str) -> bool:
    try:
        return isinstance(from_json(text, allow_inf_nan=False), dict)
    except ValueError:
        return False


def printable(text: str) -> str:
    """Text that cannot steer a terminal: control characters other than line breaks and tabs are escaped."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def transcript(messages: Iterable[Message]) -> str:
    """A conversation as plain text."""
    lines = []
    for message in messages:
        if text := text_of(message):
            lines.append(f"[{message['role']}] {text}")
        for entry in message.get("tool_calls") or ():
            lines.append(f"[{message['role']}] {entry['function']['name']} {entry['function']['arguments']}")
    return printable("\n".join(lines))
