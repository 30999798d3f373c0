"""The tax that a profit causes, and the profit that leaves a given amount after it."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import partial
from math import ceil
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple, get_args

from pydantic import BeforeValidator, ValidationInfo, field_validator

from shared.core import money
from shared.core.model import Model, is_stored
from shared.core.text import KEYWORD
from shared.reading.fields import Rate, YearlyMoney

if TYPE_CHECKING:
    from shared.pricing.tax_law import Laws

ZERO = Fraction(0)

FilingStatus = Literal["single", "joint", "head"]
Region = Literal["GB", "GB-SCT", "US"]
# Taken where no region is given.
REGION_BY_CURRENCY: dict[str | None, Region] = {"GBP": "GB", "USD": "US"}

_MOST_STATE_RATE = Decimal("0.25")
_CENT = Fraction(1, 100)
_SECANT_TRIES = 7


def _laws() -> "Laws":
    from shared.pricing.tax_law import laws  # whatever reads a catalog loads this module

    return laws()


def _region(value: object) -> str:
    code = value.strip().upper() if isinstance(value, str) else ""
    code = {"UK": "GB", "UK-SCT": "GB-SCT"}.get(code, code)
    if code not in get_args(Region):
        raise ValueError(
            "must be GB, GB-SCT (Scotland) or US. Elsewhere, leave out tax and give taxRate instead"
        )
    return code


def _year(value: object) -> object:
    is_number = isinstance(value, int | str) and not isinstance(value, bool)
    if not (is_number and len(year := str(value).strip()) == 4 and year.isdecimal()):
        raise ValueError("must be the year in which the tax year starts, like 2026")
    return int(year)


class Tax(Model):
    """Where and how the owner is taxed."""

    region: Annotated[Region, BeforeValidator(_region)]
    year: Annotated[int, BeforeValidator(_year)] | None = None
    other_income: YearlyMoney | None = None  # the owner's own wages
    filing_status: Annotated[FilingStatus, KEYWORD] | None = None  # None is single
    state_rate: Rate | None = None

    @field_validator("filing_status", "state_rate")
    @classmethod
    def _only_in_the_us(cls, value: object, info: ValidationInfo) -> object:
        if value is not None and info.data.get("region", "US") != "US":
            field = cls.model_fields[str(info.field_name)].alias
            raise ValueError(f"is only for the region US; remove {field}")
        return value

    @field_validator("state_rate")
    @classmethod
    def _within_what_states_take(cls, rate: Decimal | None, info: ValidationInfo) -> Decimal | None:
        if rate is not None and rate > _MOST_STATE_RATE and not is_stored(info):
            raise ValueError(
                f"must be at most {_MOST_STATE_RATE}, like 0.05 or 5%. "
                "Give state and local income tax alone; federal tax is worked out for you"
            )
        return rate


class TaxBasis(Model):
    """Which rules a figure rests on."""

    region: Region
    year: int
    currency: str
    name: str  # for a sentence
    sources: tuple[str, ...]


def basis_of(tax: Tax) -> TaxBasis:
    year = _year_used(tax)
    if tax.region == "US":
        currency, sources = "USD", _laws().us[year].sources()
        name = f"US self-employment tax and federal income tax for {year}"
        if tax.state_rate is not None:
            name += f", with state tax at {money.figure(tax.state_rate * 100, 3)}%"
    else:
        is_scottish = tax.region == "GB-SCT"
        currency, sources = "GBP", _laws().uk[year].sources(is_scottish)
        whose = "Scottish" if is_scottish else "UK"
        name = f"{whose} income tax and National Insurance for {year}–{(year + 1) % 100:02}"
    return TaxBasis(region=tax.region, year=year, currency=currency, name=name, sources=sources)


def vat_threshold() -> Decimal:
    """The year's revenue, in pounds, above which a UK business must register for VAT."""
    uk = _laws().uk
    return Decimal(uk[max(uk)].vat.threshold)


def tax_on(profit: Fraction, tax: Tax) -> Fraction:
    """The extra tax that a profit causes, on top of what the owner's wages do. A loss has none."""
    return _extra_tax(tax)(profit) if profit > 0 else ZERO


class _Trial(NamedTuple):
    profit: Fraction
    left: Fraction  # after tax


def profit_that_leaves(amount: Fraction, tax: Tax) -> Fraction:
    """The least profit that leaves `amount` after its tax, and never one that leaves less.

    It is exact where the tax is linear, and under a cent over where the tax curves or steps.
    """
    if amount <= 0:
        return amount
    extra_tax = _extra_tax(tax)

    def trial(profit: Fraction) -> _Trial:
        return _Trial(profit, profit - extra_tax(profit))

    low, high = _Trial(ZERO, ZERO), trial(_first_guess(amount, tax))
    while high.left < amount:
        low, high = high, trial(high.profit * 2)

    # Two trials in the answer's own band point straight at it. Halving is for steps and curves.
    last, latest, tries = low, high, 0
    while high.profit - low.profit > _CENT:
        guess = _up_to_cent((low.profit + high.profit) / 2)
        if (tries := tries + 1) <= _SECANT_TRIES and last.left != latest.left:
            aim = _up_to_cent(_on_the_line(amount, last, latest))
            if low.profit < aim <= high.profit:
                guess = min(aim, high.profit - _CENT)
        last, latest = latest, trial(guess)
        low, high = (latest, high) if latest.left < amount else (low, latest)

    exact = trial(_on_the_line(amount, low, high))
    return exact.profit if exact.left >= amount else high.profit


def _first_guess(amount: Fraction, tax: Tax) -> Fraction:
    if tax.region != "US":
        return _up_to_cent(amount)
    # Self-employment tax starts all at once, so a profit just under it leaves more than one just
    # over. Trying that profit first keeps the search to one side of the drop.
    untaxed = _up_to_cent(_laws().us[_year_used(tax)].self_employment.least_profit) - _CENT
    return max(_up_to_cent(amount), untaxed)


def _on_the_line(amount: Fraction, one: _Trial, other: _Trial) -> Fraction:
    return one.profit + (amount - one.left) * (other.profit - one.profit) / (other.left - one.left)


def _up_to_cent(amount: Fraction) -> Fraction:
    return Fraction(ceil(amount * 100), 100)


def _extra_tax(tax: Tax) -> Callable[[Fraction], Fraction]:
    year, wages = _year_used(tax), Fraction(tax.other_income or 0)
    if tax.region == "US":
        owed = partial(_laws().us[year].owed, wages=wages, status=tax.filing_status or "single")
    else:
        owed = partial(_laws().uk[year].owed, wages=wages, is_scottish=tax.region == "GB-SCT")
    on_wages_alone, state_rate = owed(ZERO), Fraction(tax.state_rate or 0)
    return lambda profit: owed(profit) - on_wages_alone + profit * state_rate


def _year_used(tax: Tax) -> int:
    years = _laws().us if tax.region == "US" else _laws().uk
    return tax.year if tax.year is not None and tax.year in years else max(years)
