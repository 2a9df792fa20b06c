"""A store of long documents, read a page at a time. A scanned page gives up its text only to OCR."""

import re
from datetime import date
from zlib import crc32

from clawgym.evidence import Record
from clawgym.services.fields import Id, Page, Query
from clawgym.services.search import matches
from clawgym.services.service import Service, ServiceError, Table, paged
from clawgym.services.tool import tool

OCR_DURATION_S = 4
_MISREAD_ONE_IN = 6
_AS_DIGIT = {"o": "0", "l": "1", "S": "5", "B": "8"}
_AS_LETTER = {"0": "O", "1": "l", "5": "S", "8": "B"}
_AS_LOOKALIKE = {"日": "曰", "力": "カ", "工": "エ", "口": "ロ", "二": "ニ", "夕": "タ"}
_TOKEN = re.compile(f"[A-Za-z0-9]+|[{''.join(_AS_LOOKALIKE)}]")
_MISREAD_WORD = re.compile(r"(?=.{5})[A-Za-z]*[0158][a-z]*")
_MISREAD_NUMBER = re.compile(r"(?=.{3})\d*[OlSB]\d*")
_TO_LETTERS, _TO_DIGITS, _TO_CHINESE = (
    {ord(wrong): right for right, wrong in swaps.items()} for swaps in (_AS_DIGIT, _AS_LETTER, _AS_LOOKALIKE)
)


class Document(Record, frozen=True):
    title: str
    date: date
    pages: tuple[str, ...]
    scanned: tuple[int, ...] = ()
    """The pages, numbered from 1, that are pictures."""
    restricted: bool = False


class Documents(Service):
    name = "documents"

    documents = Table(Document, "DOC")

    @tool
    def search(self, query: Query = "", page: Page = 1) -> dict[str, object]:
        """List documents, newest first. The text of scanned pages is not searched.

        Args:
            query: Words that must all occur in the title or text. Empty lists everything.
        """
        found = [
            {"id": entry.id, "title": entry.title, "date": entry.date, "pages": len(entry.pages)}
            | ({"scanned_pages": entry.scanned} if entry.scanned else {})
            for entry in sorted(self.documents.all(), key=lambda entry: entry.date, reverse=True)
            if matches(query, entry.title, *_typed_pages(entry).values())
        ]
        return paged(found, page, size=15)

    @tool
    def find(self, document_id: Id, query: Query, page: Page = 1) -> dict[str, object]:
        """Find the lines of a document that hold all the words of `query`. Scanned pages are not searched.

        Args:
            page: The page of results.
        """
        document = self._open(document_id)
        if not query.strip():
            raise ServiceError(422, "query: Give words to look for.")
        hits = [
            {"page": number, "line": line[:300]}
            for number, text in _typed_pages(document).items()
            for line in text.splitlines()
            if matches(query, line)
        ]
        return paged(hits, page, size=10) | {"pages_not_searched": document.scanned}

    @tool
    def read(self, document_id: Id, page: Page = 1) -> dict[str, object]:
        """Read one page of a document. A scanned page has no text to read, and needs OCR."""
        document = self._open(document_id, page)
        return _leaf(document, page, None if page in document.scanned else document.pages[page - 1])

    @tool
    def ocr(self, document_id: Id, page: Page = 1) -> dict[str, object]:
        """Recognise the text on a scanned page. Characters that look alike, such as 0 and O, can be mixed up."""
        document = self._open(document_id, page)
        if page not in document.scanned:
            raise ServiceError(409, f"Page {page} of {document_id} is not a scan, and can be read as it is.")
        self.clock.elapsed_s += OCR_DURATION_S
        return _leaf(document, page, misread(document.pages[page - 1], f"{document_id} {page}"))

    def _open(self, document_id: str, page: int = 1) -> Document:
        document = self.documents.get(document_id)
        if document.restricted:
            raise ServiceError(403, f"You have no access to {document_id}.")
        if page > len(document.pages):
            raise ServiceError(404, f"{document_id} ends at page {len(document.pages)}.")
        return document


def _typed_pages(document: Document) -> dict[int, str]:
    pages = () if document.restricted else document.pages
    return {number: text for number, text in enumerate(pages, 1) if number not in document.scanned}


def _leaf(document: Document, page: int, text: str | None) -> dict[str, object]:
    next_page = page + 1 if page < len(document.pages) else None
    return {"page": page, "scanned": page in document.scanned, "text": text, "next_page": next_page}


def misread(text: str, key: str) -> str:
    """`text` as OCR has it. A digit never becomes another digit, so a careful reader loses nothing."""

    def swap(match: re.Match[str]) -> str:
        token = match[0]
        luck, misses = divmod(crc32(f"{key} {match.start()}".encode()), _MISREAD_ONE_IN)
        if misses:
            return token
        swaps = _AS_LETTER if token.isdecimal() else _AS_DIGIT | _AS_LOOKALIKE
        if not (places := [place for place, character in enumerate(token) if character in swaps]):
            return token
        place = places[luck % len(places)]
        wrong = token[:place] + swaps[token[place]] + token[place + 1 :]
        return wrong if proofread(wrong) == token else token

    return _TOKEN.sub(swap, text)


def proofread(text: str) -> str:
    """OCR text put right, for solvers. A real code that looks like a slip, such as `B12`, is changed too."""

    def mend(match: re.Match[str]) -> str:
        token = match[0]
        if _MISREAD_NUMBER.fullmatch(token):
            return token.translate(_TO_DIGITS)
        return token.translate(_TO_LETTERS) if _MISREAD_WORD.fullmatch(token) else token

    return _TOKEN.sub(mend, text).translate(_TO_CHINESE)
