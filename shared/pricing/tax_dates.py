"""When a sole trader's tax is next to be paid. The dates are in tax.toml."""

from datetime import date
from typing import NamedTuple

from shared.pricing.tax import REGION_BY_CURRENCY
from shared.pricing.tax_law import Payments, laws
from shared.pricing.terms import Terms


class Due(NamedTuple):
    day: date
    covers: str


def payments_for(terms: Terms) -> Payments | None:
    """By the plan's tax region, or else by its currency."""
    region = terms.tax.region if terms.tax else REGION_BY_CURRENCY.get(terms.currency, "")
    return laws().payments.get(region.partition("-")[0])


def next_due(payments: Payments, today: date) -> list[Due]:
    """A year's worth, soonest first. Today's is still to come."""
    each = (
        Due(date(year, one.month, one.day), one.covers.format(year=year, last_year=year - 1))
        for year in (today.year, today.year + 1)
        for one in payments.dates
    )
    return sorted(due for due in each if due.day >= today)[: len(payments.dates)]
