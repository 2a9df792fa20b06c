"""Amounts of money."""

from decimal import ROUND_HALF_UP, Decimal

from clawgym.services.fields import CENT

HOME_CURRENCY = {"en": "USD", "zh": "CNY"}


def to_cents(amount: Decimal) -> Decimal:
    """Rounded as a bookkeeper would: half a cent goes up."""
    return amount.quantize(CENT, ROUND_HALF_UP)
