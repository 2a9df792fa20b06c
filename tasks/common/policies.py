"""A policy in two versions, of which the newer is not always the one that applies."""

from datetime import date
from typing import Any

from clawgym.services.knowledge import Article
from clawgym.task import Draw, Phrase
from clawgym.tasks.common.dates import DAY


def two_versions(draw: Draw, title: str, scope: Phrase, day: date, right: str, other: str) -> list[Article]:
    """Articles of which the one with the `right` text covers `day`. Each opens with `scope`, which has a `{since}`."""
    if draw.chance():
        change, texts = day - draw.integer(0, 40) * DAY, (other, right)
    else:
        change, texts = day + draw.integer(1, 9) * DAY, (right, other)
    starts = change - draw.integer(200, 500) * DAY, change
    return draw.shuffled(
        Article(id=article_id, title=title, updated=since - 14 * DAY, body=f"{scope(draw, since=since)}\n{text}")
        for article_id, since, text in zip(draw.ids("KB", 2), starts, texts, strict=True)
    )


def in_force(articles: list[Any], scope: Phrase, day: str) -> str:
    """For solvers: of the articles that were read, the text of the version that covers `day`."""
    versions = {found["since"]: article["body"] for article in articles for found in scope.read_all(article["body"])}
    return str(versions[max(since for since in versions if since <= day)])
