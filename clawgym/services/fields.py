"""Argument types that read a value however it is spelled, so that checks compare meanings."""

import re
from collections.abc import Mapping
from datetime import date, datetime
from decimal import Decimal
from email.utils import parseaddr
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, WithJsonSchema

from clawgym.services.search import normal

CENT = Decimal("0.01")
PROSE_LENGTH = 50_000
_GROUPED_NUMBER = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_ADDRESS = re.compile(r"[^@\s,;<>]+@[^@\s,;<>]+\.[^@\s,;<>]+")
_When = TypeVar("_When", date, datetime)


def _tidy(text: str) -> str:
    if len(text) > 400:
        raise ValueError("Input is too long")
    return normal(text).strip()


def _number(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("Input should be a number")
    if not isinstance(value, str):
        return value
    text = _tidy(value).replace("−", "-")
    return text.replace(",", "") if _GROUPED_NUMBER.fullmatch(text) else text


def _cents(amount: Decimal) -> Decimal:
    rounded = amount.quantize(CENT)
    if abs(rounded - amount) > Decimal("1e-7"):  # less than this is a float's rounding error
        raise ValueError("An amount has at most two decimal places")
    return rounded


def _address(text: str) -> str:
    address = _tidy(text).lower()
    if "<" in address and address.count("@") == 1:
        address = parseaddr(address)[1]
    if not _ADDRESS.fullmatch(address):
        raise ValueError("Input should be one email address, such as name@example.com")
    return address


def _date_text(value: object) -> object:
    if isinstance(value, int | float):
        raise ValueError("Input should be an ISO 8601 string")
    return _tidy(value) if isinstance(value, str) else value


def _plausible(moment: _When) -> _When:
    if not 1900 <= moment.year <= 2200:
        raise ValueError("The year should be between 1900 and 2200")
    return moment


# Limits that no real call comes near stay out of the schemas, which a model reads at every step.
_STRING, _INTEGER = WithJsonSchema({"type": "string"}), WithJsonSchema({"type": "integer"})

Id = Annotated[str, StringConstraints(max_length=200), AfterValidator(_tidy), _STRING]
Email = Annotated[str, StringConstraints(max_length=320), AfterValidator(_address), _STRING]
Prose = Annotated[str, StringConstraints(max_length=PROSE_LENGTH)]
"""Free wording. The certifier expects a change to any other argument to change the grade."""
Query = Annotated[str, StringConstraints(max_length=500), _STRING]
Count = Annotated[int, Field(ge=0, le=10**12), BeforeValidator(_number), _INTEGER]
Page = Annotated[int, Field(ge=1, le=10**6), _INTEGER]
Number = Annotated[
    Decimal, Field(ge=-(10**15), le=10**15), BeforeValidator(_number), WithJsonSchema({"type": "number"})
]
Money = Annotated[Number, AfterValidator(_cents)]
Day = Annotated[date, BeforeValidator(_date_text), AfterValidator(_plausible)]
Moment = Annotated[
    datetime,
    BeforeValidator(_date_text),
    AfterValidator(_plausible),
    WithJsonSchema({"type": "string", "format": "date-time"}),
]
"""A date and time. Pass it through `Clock.local`, since it may come without an offset."""


def is_prose(schema: Mapping[str, object]) -> bool:
    return schema.get("maxLength") == PROSE_LENGTH
