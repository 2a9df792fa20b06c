"""What the compliance families have in common."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from clawgym.services.documents import Document, Documents
from clawgym.services.helpdesk import Comment
from clawgym.services.knowledge import Article
from clawgym.task import Draw, Me, Phrase
from clawgym.tasks.common.dates import DAY, office_hour
from clawgym.tasks.common.reading import read_articles

ZONES = {"en": "Europe/Dublin", "zh": "Asia/Shanghai"}


def days_ago(draw: Draw, now: datetime, days: int) -> datetime:
    return office_hour(draw, now.date() - days * DAY, now)


def article(draw: Draw, now: datetime, title: Phrase, lines: Iterable[str]) -> Article:
    updated = now.date() - draw.integer(100, 400) * DAY
    return Article(id=draw.id("KB"), title=title(draw), updated=updated, body="\n".join(lines))


def document(draw: Draw, now: datetime, age: int, title: str, *pages: str) -> Document:
    """A document that is `age` days old."""
    return Document(id=draw.id("DOC"), title=title, date=now.date() - age * DAY, pages=pages)


def comment(draw: Draw, ticket_id: str, author: str, at: datetime, body: str, public: bool = True) -> Comment:
    return Comment(id=draw.id("CMT"), ticket_id=ticket_id, author=author, at=at, body=body, public=public)


async def read_policies(me: Me) -> str:
    """For solvers: the text of the whole knowledge base."""
    return "\n".join(found["body"] for found in await read_articles(me))


async def read_documents(me: Me) -> list[Any]:
    """For solvers: every document with its `text`, oldest first."""
    found = []
    for hit in reversed(await me.pages(Documents.search)):
        pages = [await me.call(Documents.read, document_id=hit["id"], page=page + 1) for page in range(hit["pages"])]
        found.append(hit | {"text": "\n".join(page["text"] for page in pages)})
    return found
