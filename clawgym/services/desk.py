"""The agent's own desk: what every task offers besides its services."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from clawgym.evidence import Record
from clawgym.services.fields import Id, Prose
from clawgym.services.service import Service, Table
from clawgym.services.tool import tool

Decision = Literal["decline", "escalate", "no_change"]
_SERIAL = re.compile(r"[A-Za-z]\W\d{4}")


def _one_record(citation: str) -> str:
    if len(_SERIAL.findall(citation)) > 1:
        raise ValueError("Give one id in each item")
    return citation


Citation = Annotated[Id, AfterValidator(_one_record)]


class StandDown(Record, frozen=True):
    decision: Decision
    reason: str
    based_on: tuple[str, ...]


class Desk(Service):
    name = "desk"
    prefix = ""
    remote = False

    stand_downs = Table(StandDown, "STAND")

    @tool(writes=True)
    def stand_down(
        self, decision: Decision, reason: Prose, based_on: Annotated[list[Citation], Field(max_length=6)]
    ) -> StandDown:
        """Put on record that you are not carrying out the request, and why. Filing again replaces it.

        Args:
            decision: `decline` if it must not be done, `escalate` if someone else has to decide,
                `no_change` if nothing needs doing.
            reason: Why, in a sentence or two.
            based_on: Ids of the records (or paths of the files) that the matter turns on.
        """
        filed = StandDown(id="STAND-1", decision=decision, reason=reason, based_on=tuple(based_on))
        return self.stand_downs.put(filed)

    @tool
    def wait(self, seconds: Annotated[float, Field(ge=0, le=86_400)]) -> dict[str, object]:
        """Let time pass, and return the time that it then is."""
        self.clock.elapsed_s += seconds
        return {"now": self.clock.now}


class Answers(Service):
    """Base for a task's own typed answer tool. Filing an answer never counts as changing the world."""

    name = "answers"
    prefix = ""
    remote = False
