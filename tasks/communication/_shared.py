"""A mailbox that holds both sides of its conversations."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Any

from clawgym.services.mail import Mail, Outgoing, Received
from clawgym.task import Draw, Me, Phrase
from clawgym.tasks.common.dates import office_hour, spoken, working_day

ZONES = {"en": "Europe/London", "zh": "Asia/Shanghai"}
REPLY_PREFIX = {"en": "Re: ", "zh": "回复："}


def sentences(draw: Draw, *parts: str) -> str:
    return ("" if draw.language == "zh" else " ").join(filter(None, parts))


class Voices:
    """Words phrases so that two people seldom say the same thing in the same way."""

    def __init__(self, draw: Draw) -> None:
        self.draw, self.used = draw, set[str]()

    def __call__(self, words: Phrase, **slots: object) -> str:
        blanks = {slot: f"{{{slot}}}" for slot in slots}
        for _ in range(6):
            if (wording := words(self.draw, **blanks)) not in self.used:
                break
        self.used.add(wording)
        return wording.format_map(slots)


class Correspondence:
    """The mail of `owner`, an address. Days are working days, and mails of one day come in any order."""

    def __init__(self, draw: Draw, now: datetime, owner: str) -> None:
        self.draw, self.now, self.owner = draw, now, owner
        self.received: list[Received] = []
        self.sent: list[Outgoing] = []

    def day(self, ahead: int) -> date:
        return working_day(self.now.date(), ahead)

    def spoken(self, ahead: int) -> str:
        return spoken(self.day(ahead), self.draw.language)

    def receive(self, days_ago: int, sender: str, subject: str, body: str) -> str:
        mail_id, sent_at = self.draw.id("MSG"), office_hour(self.draw, self.day(-days_ago), self.now)
        self.received.append(
            Received(id=mail_id, sender=sender, to=(self.owner,), sent_at=sent_at, subject=subject, body=body)
        )
        return mail_id

    def send(self, days_ago: int, to: Sequence[str], subject: str, body: str) -> str:
        mail_id, sent_at = self.draw.id("SENT"), office_hour(self.draw, self.day(-days_ago), self.now)
        self.sent.append(Outgoing(id=mail_id, to=tuple(to), sent_at=sent_at, subject=subject, body=body))
        return mail_id

    def service(self, drafts: Sequence[Outgoing] = ()) -> Mail:
        return Mail(received=self.received, sent=self.sent, drafts=drafts)


async def read_sent(me: Me) -> list[Any]:
    """For solvers: what the user has written."""
    return [await me.call(Mail.read, mail_id=hit["id"]) for hit in await me.pages(Mail.search, folder="sent")]
