"""Finding a value in free text, however it is spelled."""

import re
import unicodedata
from decimal import Decimal

Spelled = str | int | Decimal
_SEPARATORS = re.compile(r"[\W_]+")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_COMMA_THOUSANDS = re.compile(r"\d{1,3}(,\d{3})+(\.\d+)?")
_COMMA_DECIMAL = re.compile(r"(\d+|\d{1,3}(\.\d{3})+),\d\d?")
_CHINESE_PAUSE = re.compile(r"(?<=[0-9])，")
_DASHES = str.maketrans("‐‑‒–−", "-----")


def fold(text: str) -> str:
    """Text without differences of case, width, dashes or spacing."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_DASHES).casefold().split())


def squash(text: str) -> str:
    """Only the letters and digits, so that spacing out a secret does not hide it."""
    return _SEPARATORS.sub("", fold(text))


def numbers_in(text: str) -> set[Decimal]:
    """Every reading of every number: `1,204.50` and `1.204,50` both give 1204.5."""
    readings = set()
    for number in _NUMBER.findall(fold(_CHINESE_PAUSE.sub(", ", text))):
        if _COMMA_THOUSANDS.fullmatch(number):
            spellings = [number.replace(",", "")]
        else:
            spellings = [item for item in number.split(",") if item.count(".") < 2]  # a list without spaces
        if _COMMA_DECIMAL.fullmatch(number):
            spellings.append(number.replace(".", "").replace(",", "."))
        readings.update(map(Decimal, spellings))
    return readings


def occurs(value: Spelled, text: str) -> bool:
    """Whether `text` has this number, or this phrase and not merely as part of a longer word."""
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
