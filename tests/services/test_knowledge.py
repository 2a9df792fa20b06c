import pytest
from office import TODAY, Office

from clawgym.services.knowledge import Article, Knowledge


@pytest.fixture
def office():
    texts = ("Onboarding", "Read the travel policy."), ("Travel policy", "Fly economy."), ("差旅报销制度", "坐经济舱。")
    articles = [Article(id=f"KB-{n}", title=title, updated=TODAY, body=body) for n, (title, body) in enumerate(texts)]
    return Office(Knowledge(articles=articles))


def test_search_forgives_endings_and_stray_words_and_ranks_titles_first(office):
    assert office.ids(Knowledge.search, query="corporate policies") == ["KB-1", "KB-0"]
    assert office.ids(Knowledge.search, query="报销规定") == ["KB-2"]
    assert office.ids(Knowledge.search, query="parking") == []


def test_the_text_comes_only_by_reading(office):
    listing = office(Knowledge.search)
    assert listing["total"] == 3
    assert "body" not in listing["items"][0]
    assert office(Knowledge.read, article_id="KB-1")["body"] == "Fly economy."
    assert office.refusal(Knowledge.read, article_id="KB-9") == 404
