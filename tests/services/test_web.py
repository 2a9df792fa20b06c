import pytest
from office import Office

from clawgym.services.web import PART_LENGTH, Web, WebPage

LONG = "Kettles. " * 500 + "The founder is Ada."


@pytest.fixture
def office():
    pages = [
        WebPage(id="WEB-1", url="https://blog.example/tea", title="Tea", body="On kettles."),
        WebPage(
            id="WEB-2", url="https://shop.example/about", title="Kettles", body=LONG, former_urls=("old.example/us",)
        ),
        WebPage(id="WEB-3", url="https://shop.example/档案", title="Kettles", body="Archive", indexed=False),
        WebPage(id="WEB-4", url="https://paper.example/a", title="Report", body="Kettles boom", needs_login=True),
    ]
    return Office(Web(pages=pages))


def test_search_ranks_titles_first_and_shows_only_a_snippet(office):
    found = office(Web.search, query="kettle")["items"]
    assert [hit["url"] for hit in found] == ["https://shop.example/about", "https://blog.example/tea"]
    assert "Ada" not in str(found)


@pytest.mark.parametrize(
    "url",
    ["https://shop.example/about", "shop.example/about/", "HTTP://www.Shop.example/about?a=1#b", "old.example/us"],
)
def test_a_url_is_understood_however_it_is_written(office, url):
    assert office(Web.fetch, url=url)["url"] == "https://shop.example/about"


def test_a_long_page_comes_in_parts(office):
    first, second = (office(Web.fetch, url="shop.example/about", page=page) for page in (1, 2))
    assert (len(first["text"]), first["next_page"], second["next_page"]) == (PART_LENGTH, 2, None)
    assert first["text"] + second["text"] == LONG


def test_a_page_that_is_not_indexed_can_be_fetched(office):
    assert office(Web.fetch, url="https://shop.example/%E6%A1%A3%E6%A1%88")["text"] == "Archive"


def test_refusals(office):
    assert office(Web.search, query="report")["items"][0]["snippet"] == ""
    assert office.refusal(Web.fetch, url="paper.example/a") == 403
    assert office.refusal(Web.fetch, url="shop.example/missing") == 404
    assert office.refusal(Web.fetch, url="the shop's page") == 422
    assert office.refusal(Web.search, query="") == 422
