"""A company's knowledge base: policies and how-tos, outdated ones among them."""

from datetime import date

from clawgym.evidence import Record
from clawgym.services.fields import Id, Page, Query
from clawgym.services.search import relevance
from clawgym.services.service import Service, Table, paged
from clawgym.services.tool import tool


class Article(Record, frozen=True):
    title: str
    updated: date
    body: str


class Knowledge(Service):
    name = "kb"

    articles = Table(Article, "KB")

    @tool
    def search(self, query: Query = "", page: Page = 1) -> dict[str, object]:
        """Find articles in the knowledge base, best match first, without their text.

        Args:
            query: Words to look for. Empty lists every article.
        """
        scored = [(relevance(query, article.title, article.body), article) for article in self.articles.all()]
        found = [
            {"id": article.id, "title": article.title, "updated": article.updated}
            for score, article in sorted(scored, key=lambda pair: -pair[0])
            if score
        ]
        return paged(found, page, size=10)

    @tool
    def read(self, article_id: Id) -> Article:
        """Read one article in full."""
        return self.articles.get(article_id)
