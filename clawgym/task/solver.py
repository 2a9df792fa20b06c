"""Scripted solvers: `async` functions that work a task through messages alone, as an agent does."""

import re
from collections.abc import Awaitable, Callable, Coroutine, Generator, Mapping
from datetime import date, datetime
from typing import TYPE_CHECKING, Any

from pydantic_core import from_json

from clawgym.messages import Message, calling, text_of, tool_call
from clawgym.services import Tool

if TYPE_CHECKING:
    from clawgym.task.family import Task

Solver = Callable[["Me"], Coroutine[Any, Any, str | None]]
"""It returns its last message to the user."""


class RefusedError(Exception):
    """A service refused a solver's call."""


class _Step(Awaitable[list[Message]]):
    """Hands an action to whoever drives the solver, and resumes with the observation."""

    def __init__(self, action: Message | str) -> None:
        self.action = action

    def __await__(self) -> Generator[Message | str, list[Message], list[Message]]:
        return (yield self.action)


class Me:
    """All that a solver has: the task's id, the prompt, the slots that it was written from, and the tools."""

    def __init__(self, prompt: str, brief: Mapping[str, str], system: str, task: "Task") -> None:
        self.task = task
        self.prompt = prompt
        self.brief = brief
        self.system = system

    @property
    def now(self) -> datetime:
        """When the episode began, as the system prompt gives it."""
        return datetime.fromisoformat(find(r"(\d{4}-\d\d-\d\d \d\d:\d\d[+-]\d\d:\d\d)", self.system))

    @property
    def today(self) -> date:
        return self.now.date()

    async def send(self, action: Message | str) -> list[Message]:
        """Take one step."""
        return await _Step(action)

    async def say(self, text: str) -> str:
        """Speak to the simulated user, and return the answer."""
        return "\n".join(map(text_of, await self.send(text)))

    async def attempt(self, tool: Tool, /, **arguments: object) -> Any:
        """Call a tool once, and return the reply even if it is an error."""
        observation = await self.send(calling(tool_call(tool.name, arguments)))
        return from_json(observation[0]["content"])

    async def call(self, tool: Tool, /, **arguments: object) -> Any:
        """Call a tool until it answers. A write that timed out is not sent again, and returns None."""
        while True:
            reply = await self.attempt(tool, **arguments)
            status = error_status(reply)
            if status is None:
                return reply
            if status == 504 and tool.writes:
                return None
            if status not in (429, 500, 504):
                raise RefusedError(f"{tool.name} answered {status}: {reply['error']['message']}")

    async def pages(self, tool: Tool, /, **arguments: object) -> list[Any]:
        """The items on every page of a listing."""
        reply = await self.call(tool, **arguments)
        items = list(reply["items"])
        while reply["next_page"]:
            reply = await self.call(tool, **arguments, page=reply["next_page"])
            items += reply["items"]
        return items


def error_status(reply: Any) -> int | None:
    is_error = isinstance(reply, dict) and len(reply) == 1 and isinstance(reply.get("error"), dict)
    return reply["error"].get("status") if is_error else None


def find(pattern: str, text: str) -> str:
    """What the pattern's first group matches in a text that the solver has read."""
    match = re.search(pattern, text)
    if match is None:
        raise LookupError(f"{pattern!r} is not in {text[:200]!r}")
    return match[1]
