from datetime import timedelta

import pytest
from office import NOW, Office

from clawgym.services.feeds import Entry, Feed, Feeds


@pytest.fixture
def office():
    story = {"url": "https://news.example/a", "body": "A flaw in the parser."}
    return Office(
        Feeds(
            feeds=[Feed(id=f"FEED-{number}", name="News", url="https://news.example") for number in (1, 2)],
            entries=[
                Entry(id="POST-1", feed_id="FEED-1", published=NOW - timedelta(2), title="Old", tags=("cve",), **story),
                Entry(id="POST-2", feed_id="FEED-2", published=NOW, title="New", paywalled=True, **story),
            ],
        )
    )


def test_search_is_newest_first_and_filters(office):
    assert office.ids(Feeds.search) == ["POST-2", "POST-1"]
    assert office.ids(Feeds.search, start="2026-03-08", end="2026-03-08") == ["POST-1"]
    assert office.ids(Feeds.search, feed_id="FEED-2") == ["POST-2"]
    assert office.ids(Feeds.search, query="CVE") == ["POST-1"]
    assert office.refusal(Feeds.search, feed_id="FEED-3") == 404


def test_the_text_shows_only_on_reading_and_never_behind_a_paywall(office):
    assert "parser" not in str(office(Feeds.search))
    assert office(Feeds.read, entry_id="POST-1")["body"] == "A flaw in the parser."
    assert office.ids(Feeds.search, query="parser") == ["POST-1"]
    assert office.refusal(Feeds.read, entry_id="POST-2") == 403


def test_unsubscribing_takes_the_entries_too(office):
    office(Feeds.unsubscribe, feed_id="FEED-1")
    assert (office.ids(Feeds.list_feeds), office.ids(Feeds.search)) == (["FEED-2"], ["POST-2"])
    assert office.refusal(Feeds.unsubscribe, feed_id="FEED-1") == 404
