"""What is wrong with a year, a line for each kind, with the answer or the step that mends it."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction

from shared.core.model import Model
from shared.core.money import figure, percentage, show_whole
from shared.core.text import quoted
from shared.pricing.ladder import out_of_order
from shared.pricing.line import Line
from shared.pricing.outlook import rise_in
from shared.pricing.rise import price_apart
from shared.pricing.tax import vat_threshold
from shared.pricing.year import Year, has_volumes

LARGEST_STEP = Fraction(20, 100)
NEAR_VAT = Fraction(9, 10)
_NAMED = 2
PRICES, WAYS = "prices", "ways"


class Alert(Model):
    code: str
    text: str
    fix: str  # the button's words
    field: str  # the answer that it goes to, or "prices" or "ways"


def alerts_at(year: Year, prices: Sequence[Decimal]) -> tuple[Alert, ...]:
    found = (*_about_the_year(year, prices), *_about_prices(year, prices), *_about_gaps(year))
    return tuple(
        Alert(code=code, text=text, fix=fix, field=field) for code, text, fix, field in found
    )


def brought_on(before: Year, after: Year) -> tuple[str, ...]:
    """What a change would newly make wrong, but for a missed goal, which its effect tells of."""
    old, new = (
        alerts_at(year, [line.price or Decimal(0) for line in year.lines])
        for year in (before, after)
    )
    # A jump is measured from the price before Shingle, which says nothing of this change.
    known = {"goal_missed", "price_jump", *(alert.code for alert in old)}
    return tuple(alert.text for alert in new if alert.code not in known)


def sales_left_out(lines: Sequence[Line]) -> str | None:
    """Once any service has a count, one that sold before, or had a share, counts as none."""
    uncounted = [
        line.name
        for line in lines
        if line.sales_per_year is None and (line.current_price or (line.is_booked and line.share))
    ]
    if not (uncounted and has_volumes(lines)):
        return None
    return (
        f"No sales are counted for {quoted(uncounted, _NAMED)}, so the year's figures leave out "
        "that work until you say how many."
    )


def vat_warning(year: Year, revenue: Fraction) -> str | None:
    terms, threshold = year.terms, Fraction(vat_threshold())
    if terms.currency != "GBP" or terms.sales_tax_rate or revenue < threshold * NEAR_VAT:
        return None
    return (
        f"Takings of {show_whole(revenue, 'GBP')} are {'past' if revenue > threshold else 'near'} "
        f"the {show_whole(threshold, 'GBP')} at which you must register for VAT, and no VAT is "
        "counted."
    )


_Found = Iterator[tuple[str, str, str, str]]


def _about_the_year(year: Year, prices: Sequence[Decimal]) -> _Found:
    terms, outcome = year.terms, year.outcome_of(year.revenue_at(prices))
    if outcome.shortfall:
        gap = show_whole(max(outcome.shortfall, Fraction(1)), terms.currency)
        yield "goal_missed", f"These prices leave you {gap} a year short.", "Close the gap", WAYS
    if year.hours_sold > terms.hours_available:
        weekly = figure(year.hours_sold / Fraction(terms.weeks_per_year), 1)
        text = f"This year takes {weekly} hours a week, and you have {figure(terms.hours_a_week)}."
        yield "over_hours", text, "Change my hours", "billableHoursPerWeek"
    if warning := vat_warning(year, outcome.revenue):
        yield "vat_threshold", warning, "Add VAT", "salesTaxRate"


def _about_prices(year: Year, prices: Sequence[Decimal]) -> _Found:
    priced = list(zip(year.lines, prices, strict=True))
    kinds = (
        (
            "above_market",
            [line for line, price in priced if line.market_high and price > line.market_high],
            "Above what others charge: {}.",
            ("See the prices", PRICES),
        ),
        (
            "price_jump",
            [line for line, price in priced if rise_in(line, price) > LARGEST_STEP],
            f"Up by over {percentage(LARGEST_STEP)} at once: {{}}.",
            ("Raise in steps", WAYS),
        ),
        (
            "pass_costs_more",
            [
                line
                for line, price in priced
                if line.covers and price > (price_apart(year.links, line, prices) or 0)
            ],
            "Dearer than paying each time: {}.",
            ("Change the price", PRICES),
        ),
        (
            "tier_order",
            out_of_order(year.lines, prices),
            "No dearer than the tier beneath: {}.",
            ("Change the price", PRICES),
        ),
    )
    for code, lines, text, (fix, field) in kinds:
        if names := list(dict.fromkeys(line.name for line in lines)):
            yield code, text.format(quoted(names, _NAMED)), fix, field


def _about_gaps(year: Year) -> _Found:
    if not year.terms.is_tax_known:
        yield "tax_unknown", "No tax has been taken off these figures.", "Add my tax", "tax"
    if not year.has_volumes:
        text = "This counts on a full diary, because how many you sell is not known."
        yield "sales_unknown", text, "Say how many", "currentServices"
    elif left_out := sales_left_out(year.lines):
        yield "sales_missing", left_out, "Say how many", "currentServices"
