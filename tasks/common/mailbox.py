"""Filling a mailbox."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from clawgym.services.mail import Mail, Received
from clawgym.task import Draw
from clawgym.tasks.common.dates import DAY, office_hour


class Letter(NamedTuple):
    days_ago: int
    """At least 1. Letters of one day come in any order."""
    sender: str
    subject: str
    body: str


def mailbox(draw: Draw, now: datetime, owner: str, letters: Sequence[Letter]) -> Mail:
    """The mail service of `owner`, an address, with these letters in the inbox."""
    return Mail(
        received=[
            Received(
                id=mail_id,
                sender=sender,
                to=(owner,),
                sent_at=office_hour(draw, now.date() - days_ago * DAY, now),
                subject=subject,
                body=body,
            )
            for mail_id, (days_ago, sender, subject, body) in zip(draw.ids("MSG", len(letters)), letters, strict=True)
        ]
    )
