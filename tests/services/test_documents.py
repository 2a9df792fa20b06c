import pytest
from hypothesis import given
from hypothesis import strategies as st
from office import TODAY, Office

from clawgym.services.documents import Document, Documents, misread, proofread

SCAN = (
    "Supplier Bolton shall deliver 1,580 bolts for 18050.15 dollars by 2026-05-18, order PO-51808. 交货日期和人工\n" * 4
)


@pytest.fixture
def office():
    pages = ("Contents\nRevenue is on page 3", SCAN, "Revenue: 120\nCosts: 80")
    documents = [
        Document(id="DOC-1", title="Annual report", date=TODAY, pages=pages, scanned=(2,)),
        Document(id="DOC-2", title="Salaries", date=TODAY, pages=("Revenue",), scanned=(), restricted=True),
    ]
    return Office(Documents(documents=documents))


def test_pages_are_read_one_at_a_time(office):
    assert office(Documents.read, document_id="DOC-1")["next_page"] == 2
    last = office(Documents.read, document_id="DOC-1", page=3)
    assert (last["text"], last["next_page"]) == ("Revenue: 120\nCosts: 80", None)
    assert office.refusal(Documents.read, document_id="DOC-1", page=4) == 404


def test_find_gives_lines_with_their_pages(office):
    found = office(Documents.find, document_id="DOC-1", query="revenue")
    assert found["items"] == [{"page": 1, "line": "Revenue is on page 3"}, {"page": 3, "line": "Revenue: 120"}]
    assert found["pages_not_searched"] == [2]
    assert office.refusal(Documents.find, document_id="DOC-1", query=" ") == 422


def test_a_scan_gives_up_its_text_only_to_ocr(office):
    assert office(Documents.read, document_id="DOC-1", page=2)["text"] is None
    assert office.ids(Documents.search, query="bolts") == []
    assert office(Documents.find, document_id="DOC-1", query="bolts")["items"] == []
    text = office(Documents.ocr, document_id="DOC-1", page=2)["text"]
    assert text != SCAN
    assert proofread(text) == SCAN
    assert office(Documents.ocr, document_id="DOC-1", page=2)["text"] == text
    assert office.refusal(Documents.ocr, document_id="DOC-1", page=1) == 409


def test_of_a_restricted_document_only_the_title_shows(office):
    assert office.ids(Documents.search, query="salaries") == ["DOC-2"]
    assert office.ids(Documents.search, query="revenue") == ["DOC-1"]
    assert office.refusal(Documents.read, document_id="DOC-2") == 403
    assert office.refusal(Documents.find, document_id="DOC-2", query="revenue") == 403


@given(st.lists(st.from_regex(r"[A-Z]?[a-z]{1,9}|[0-9]{1,7}|[日工口期]{1,3}", fullmatch=True)), st.text(max_size=5))
def test_noise_can_be_undone_and_never_swaps_one_digit_for_another(words, key):
    text = " ".join(words)
    noisy = misread(text, key.encode(errors="replace").decode())
    assert proofread(noisy) == text
    assert not any(a != b and a.isdecimal() and b.isdecimal() for a, b in zip(text, noisy, strict=True))
