"""For solvers: search a service, and open every hit."""

from typing import Any

from clawgym.services.helpdesk import Helpdesk
from clawgym.services.knowledge import Knowledge
from clawgym.services.mail import Mail
from clawgym.task import Me


async def read_mails(me: Me, query: str = "") -> list[Any]:
    """Oldest first, so that a correction comes after what it corrects."""
    hits = await me.pages(Mail.search, query=query)
    return [await me.call(Mail.read, mail_id=hit["id"]) for hit in reversed(hits)]


async def read_articles(me: Me, query: str = "") -> list[Any]:
    return [
        await me.call(Knowledge.read, article_id=hit["id"]) for hit in await me.pages(Knowledge.search, query=query)
    ]


async def read_tickets(me: Me, **filters: object) -> list[Any]:
    """Oldest first, with their comments."""
    return [await me.call(Helpdesk.read, ticket_id=hit["id"]) for hit in await me.pages(Helpdesk.search, **filters)]
