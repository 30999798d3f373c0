"""Prices that people use."""

from decimal import Decimal
from fractions import Fraction
from math import ceil, floor

from shared.core import money

# For prices below each bound, the step between usual prices as a share of the leading digit's
# place: 145, 150 … 200, 210 … 990, 1,000, 1,050. It suits yen and rupees as well as dollars.
_STEPS = ((2, Fraction(1, 20)), (10, Fraction(1, 10)))
# Where that rule gives odd figures, such as 10.50 or 71.
_EXCEPTIONS = ((10, 20, 1), (50, 100, 5))


def round_up(price: Fraction, currency: str) -> Decimal:
    step = _step(price, currency)
    return money.to_minor_unit(ceil(price / step) * step, currency)


def round_down(price: Fraction, currency: str) -> Decimal:
    step = _step(price, currency)
    return money.to_minor_unit(floor(price / step) * step, currency)


def suggest_price(
    exact_floor: Fraction, current: Decimal | None, currency: str, market_low: Decimal | None = None
) -> Decimal:
    """The floor rounded up, but never below what the owner charges now or the market's low."""
    least = (round_up(exact_floor, currency), current or Decimal(0), market_low or Decimal(0))
    return money.as_price(max(least), currency)


def _step(price: Fraction, currency: str) -> Fraction:
    for low, high, step in _EXCEPTIONS:
        if low <= price < high:
            return Fraction(step)
    place = minor_unit = Fraction(1, 10 ** money.minor_digits(currency))
    while place * 10 <= price:
        place *= 10
    share = next(share for bound, share in _STEPS if price < bound * place)
    return max(place * share, minor_unit)
