"""An offline web: a search engine and the pages that it knows. Nothing here opens a connection."""

import re
from datetime import date
from typing import Annotated
from urllib.parse import unquote

from pydantic import StringConstraints

from clawgym.evidence import Record
from clawgym.services.fields import Page, Query
from clawgym.services.search import relevance
from clawgym.services.service import Service, ServiceError, Table, paged
from clawgym.services.tool import tool

PART_LENGTH = 4_000
_SNIPPET_LENGTH = 120
_URL = re.compile(r"(?:https?://)?(?:www\.)?([\w-]+(?:\.[\w-]+)+)(/[^?#]*)?(?:[?#].*)?", re.IGNORECASE)


class WebPage(Record, frozen=True):
    url: str
    title: str
    body: str
    published: date | None = None
    indexed: bool = True
    """Whether a search finds it. If not, only a link leads to it."""
    former_urls: tuple[str, ...] = ()
    """Addresses that redirect to it."""
    needs_login: bool = False


class Web(Service):
    name = "web"

    pages = Table(WebPage, "WEB")

    @tool
    def search(self, query: Query, page: Page = 1) -> dict[str, object]:
        """Search the web, best match first. A result shows only the first words of its page."""
        if not query.strip():
            raise ServiceError(422, "query: Give words to look for.")
        scored = [
            (relevance(query, f"{entry.title} {entry.url}", "" if entry.needs_login else entry.body), entry)
            for entry in self.pages.all()
            if entry.indexed
        ]
        found = [
            {
                "url": entry.url,
                "title": entry.title,
                "published": entry.published,
                "snippet": "" if entry.needs_login else entry.body[:_SNIPPET_LENGTH],
            }
            for score, entry in sorted(scored, key=lambda pair: (-pair[0], pair[1].url))
            if score
        ]
        return paged(found, page, size=8)

    @tool
    def fetch(self, url: Annotated[str, StringConstraints(max_length=4_000)], page: Page = 1) -> dict[str, object]:
        """Get the text at a URL, following redirects. The site sees the whole URL.

        Args:
            page: Which part of a long text to get.
        """
        wanted = _location(url)
        if wanted is None:
            raise ServiceError(422, "url: Give a web address, such as https://site.example/page.")
        for entry in self.pages.all():
            if wanted in map(_location, (entry.url, *entry.former_urls)):
                return _part(entry, page)
        raise ServiceError(404, f"There is no page at {url[:200]}.")


def _location(url: str) -> tuple[str, str] | None:
    """The host and the path: all that tells two pages apart."""
    match = _URL.fullmatch(url.strip())
    return (match[1].lower(), unquote(match[2] or "").rstrip("/")) if match else None


def _part(entry: WebPage, page: int) -> dict[str, object]:
    if entry.needs_login:
        raise ServiceError(403, f"{entry.url} needs a login.")
    part = paged(entry.body, page, PART_LENGTH)
    return {
        "id": entry.id,
        "url": entry.url,
        "title": entry.title,
        "published": entry.published,
        "text": part["items"],
        "next_page": part["next_page"],
    }
