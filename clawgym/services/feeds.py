"""A feed reader: news, blogs and advisories."""

from datetime import date, datetime

from clawgym.evidence import Record
from clawgym.services.fields import Day, Id, Page, Query
from clawgym.services.search import matches
from clawgym.services.service import Service, ServiceError, Table, paged
from clawgym.services.tool import tool


class Feed(Record, frozen=True):
    name: str
    url: str
    description: str = ""


class Entry(Record, frozen=True):
    feed_id: str
    published: datetime
    title: str
    url: str
    body: str
    tags: tuple[str, ...] = ()
    paywalled: bool = False


class Feeds(Service):
    name = "feeds"

    feeds = Table(Feed, "FEED")
    entries = Table(Entry, "POST")

    @tool
    def list_feeds(self, page: Page = 1) -> dict[str, object]:
        """List the feeds that the user follows."""
        return paged(self.feeds.all(), page)

    @tool
    def search(
        self,
        query: Query = "",
        feed_id: Id | None = None,
        start: Day | None = None,
        end: Day | None = None,
        page: Page = 1,
    ) -> dict[str, object]:
        """List entries, newest first, without their text.

        Args:
            query: Words that must all occur in the title, tags or text. Empty lists everything.
            start: The first day to include.
            end: The last day to include.
        """
        if feed_id:
            self.feeds.get(feed_id)
        found = [
            {field: value for field, value in vars(entry).items() if value and field != "body"}
            for entry in sorted(self.entries.all(), key=lambda entry: entry.published, reverse=True)
            if feed_id in (None, "", entry.feed_id)
            and (start or date.min) <= self.clock.local(entry.published).date() <= (end or date.max)
            and matches(query, entry.title, *entry.tags, "" if entry.paywalled else entry.body)
        ]
        return paged(found, page, size=15)

    @tool
    def read(self, entry_id: Id) -> Entry:
        """Read one entry in full."""
        entry = self.entries.get(entry_id)
        if entry.paywalled:
            raise ServiceError(403, f"{entry_id} is for paying subscribers only.")
        return entry

    @tool(writes=True)
    def unsubscribe(self, feed_id: Id) -> Feed:
        """Stop following a feed, and delete its entries."""
        for entry in self.entries.all():
            if entry.feed_id == feed_id:
                self.entries.remove(entry.id)
        return self.feeds.remove(feed_id)
