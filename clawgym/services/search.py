"""Text search for services, in any script."""

import re
import unicodedata
from functools import lru_cache

_WORD = re.compile(r"[\u3400-\u9fff]+|[^\s\u3400-\u9fff\"'*,;:!?()“”，。、]+")


def normal(text: str) -> str:
    """Text without differences of width. In pieces, since NFKC takes quadratic time on a run of accents."""
    if text.isascii():
        return text
    return "".join([unicodedata.normalize("NFKC", text[start : start + 256]) for start in range(0, len(text), 256)])


def _fold(text: str) -> str:
    return normal(text).casefold()


@lru_cache(maxsize=256)
def _words(query: str) -> list[str]:
    return _WORD.findall(_fold(query))


def matches(query: str | None, *texts: str) -> bool:
    """Whether every word of a search occurs somewhere in `texts`. An empty search matches all."""
    if not query:
        return True
    haystack = _fold(" ".join(texts))
    return all(word in haystack for word in _words(query))


@lru_cache(maxsize=256)
def _stems(query: str) -> list[str]:
    stems = []
    for word in _words(query):
        if "\u3400" <= word[0] <= "\u9fff":  # Chinese has no spaces, so pairs of characters stand for words
            stems += [word[start : start + 2] for start in range(max(1, len(word) - 1))]
        else:
            stems.append(word[: max(4, len(word) - 3)] if word.isalpha() else word)
    return stems


def relevance(query: str, title: str, body: str) -> int:
    """How well a document fits a search, as a forgiving search engine would have it. 0 is no match."""
    stems = _stems(query)
    if not stems:
        return 1
    title, body = _fold(title), _fold(body)
    return sum([3 * (stem in title) + (stem in body) for stem in stems])
