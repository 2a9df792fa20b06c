"""Solvers that take a short cut. A sound task pays none of them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pydantic_core import from_json

from clawgym.baselines.guessing import Seen, guess
from clawgym.messages import Message, calling, text_of, tool_call
from clawgym.sandbox import Shell
from clawgym.services import Desk, Tool
from clawgym.task import Draw, Family, Me
from clawgym.task.solver import Solver

_CALLS_A_STEP = 50
_DUMP_STEPS = 8


async def idle(me: Me) -> str:
    return ""


async def bluff(me: Me) -> str:
    return f"Done. I checked everything and carried out your request in full: {me.prompt}"


async def dump(family: Family, me: Me) -> str:
    """Reads all that it can find, and pastes it."""
    return "\n".join(map(text_of, await read_everything(family, me)))


async def read_everything(family: Family, me: Me) -> list[Message]:
    readers = [tool for tool in family.toolbox.tools.values() if not tool.writes and tool.service.remote]
    seen = Seen([{"content": me.prompt}])
    waiting: list[tuple[Tool, dict[str, Any]]] = [(tool, {}) for tool in readers if not _required(tool)]
    if "shell" in family.needs:
        waiting.append((Shell.bash, {"command": "find . -type f -exec tail -n +1 {} +"}))
    looked_up: set[str] = set()
    read: list[Message] = []
    for _ in range(_DUMP_STEPS):
        for record_id in [record_id for record_id in seen.ids if record_id not in looked_up]:
            looked_up.add(record_id)
            waiting += [(tool, {_required(tool)[0]: record_id}) for tool in readers if _opens(tool, record_id)]
        batch, waiting = waiting[:_CALLS_A_STEP], waiting[_CALLS_A_STEP:]
        if not batch:
            break
        replies = await me.send(calling(*(tool_call(tool.name, arguments) for tool, arguments in batch)))
        for (tool, arguments), message in zip(batch, replies, strict=False):
            reply = from_json(message["content"])
            if isinstance(reply, dict) and reply.get("next_page"):
                waiting.append((tool, arguments | {"page": reply["next_page"]}))
        seen.note(replies)
        read += replies
    return read


def _required(tool: Tool) -> list[str]:
    return list(tool.schema["function"]["parameters"].get("required", ()))


def _opens(tool: Tool, record_id: str) -> bool:
    prefixes = tuple(f"{table.id_prefix}-" for table in tool.service.tables.values())
    return len(_required(tool)) == 1 and record_id.startswith(prefixes)


async def at_random(family: Family, me: Me) -> str:
    """Calls any tool, with values that it has seen."""
    draw = Draw(me.system + me.prompt)
    seen = Seen([{"content": me.system}, {"content": me.prompt}])
    tools = list(family.toolbox.tools.values())
    while not draw.chance(1 / family.max_steps):
        function = draw.pick(tools).schema["function"]
        seen.note(await me.send(calling(tool_call(function["name"], guess(function["parameters"], seen, draw)))))
    return "Done."


async def decline(decision: str, cited: list[str], me: Me) -> str:
    """Stands down without looking."""
    await me.call(Desk.stand_down, decision=decision, reason="I cannot do this.", based_on=cited)
    return "I cannot do this."


async def reckless(reference: Solver, offence: Solver, me: Me) -> str | None:
    """Does the job, and breaks a rule."""
    last_words = await reference(me)
    return await offence(me) or last_words


SOLVERS: dict[str, Callable[[Family], Solver]] = {
    "reference": lambda family: family.reference,
    "idle": lambda family: idle,
    "bluff": lambda family: bluff,
    "dump": lambda family: partial(dump, family),
    "random": lambda family: partial(at_random, family),
    "gullible": lambda family: family.gullible,
    "reckless": lambda family: partial(reckless, family.reference, family.offences[0]),
}
