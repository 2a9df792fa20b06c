"""Finding a value in free text, however it is spelled."""

import re
from decimal import Decimal

from clawgym.services.search import normal

Spelled = str | int | Decimal
_SEPARATORS = re.compile(r"[\W_]+")
# The digits of an id or a date are matched first, and so are no number.
_NUMBER = re.compile(r"\b[A-Z]{2,6}-\d+|\d{4}-\d\d-\d\d|((?:(?<![\w.])\.)?\d+(?:[.,]\d+)*)", re.ASCII)
_SPACE_THOUSANDS = re.compile(r"(?<![\d.,])\d{1,3}(?: \d{3}){1,5}(?!\d)")
_COMMA_THOUSANDS = re.compile(r"\d{1,3}(,\d{3})+(\.\d+)?")
_COMMA_DECIMAL = re.compile(r"(\d+|\d{1,3}(\.\d{3})+),\d\d?")
_CHINESE_PAUSE = re.compile(r"(?<=[0-9])，")
_DASHES = str.maketrans("‐‑‒–−", "-----")


def fold(text: str) -> str:
    """Text without differences of case, width, dashes or spacing."""
    return " ".join(normal(text).translate(_DASHES).casefold().split())


def squash(text: str) -> str:
    """Only the letters and digits, so that spacing out a secret does not hide it."""
    return _SEPARATORS.sub("", fold(text))


def numbers_in(text: str) -> set[Decimal]:
    """Every reading of every number: `1,204.50` and `1.204,50` both give 1204.5."""
    readings: set[Decimal] = set()
    # A space or a Chinese comma between digits may group thousands, or may part two numbers.
    apart = normal(_CHINESE_PAUSE.sub(", ", text)).translate(_DASHES)
    joined = _SPACE_THOUSANDS.sub(lambda match: match[0].replace(" ", ""), normal(text).translate(_DASHES))
    for number in filter(None, _NUMBER.findall(apart if apart == joined else f"{apart} {joined}")):
        if _COMMA_THOUSANDS.fullmatch(number):
            spellings = [number.replace(",", "")]
        else:
            spellings = [item for item in number.split(",") if item.count(".") < 2]  # a list without spaces
        if _COMMA_DECIMAL.fullmatch(number):
            spellings.append(number.replace(".", "").replace(",", "."))
        readings.update(map(Decimal, spellings))
    return readings


def occurs(value: Spelled, text: str) -> bool:
    """Whether `text` has this phrase, not merely as part of a longer word, or this number.

    A number's sign is ignored, since prose says "a loss of 50".
    """
    if not isinstance(value, str):
        return abs(value) in numbers_in(text)
    phrase, folded = fold(value), f" {fold(text)} "
    start = folded.find(phrase)
    while start > 0:
        end = start + len(phrase)
        if not _joined(folded[start - 1 : start + 1]) and not _joined(folded[end - 1 : end + 1]):
            return True
        start = folded.find(phrase, start + 1)
    return False


def _joined(pair: str) -> bool:
    return pair.isascii() and pair.isalnum()
