"""A working year in exact fractions. Nothing here rounds."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from pydantic import Field

from shared.core.errors import Invalid
from shared.core.model import Model
from shared.core.numbers import (
    Currency,
    Hours,
    HoursAWeek,
    Money,
    Rate,
    Sales,
    SalesCap,
    Share,
    Units,
    Weeks,
)
from shared.core.text import Name
from shared.pricing.goal import Goal

ZERO = Fraction(0)


class Terms(Model):
    """What the owner wants from a year, and what they can put into it."""

    currency: Currency
    income_goal: Goal
    tax_rate: Rate
    overhead_per_year: Money
    billable_hours_per_week: HoursAWeek
    weeks_per_year: Weeks
    max_sales_per_year: Sales | None = None
    max_sales_by_group: dict[str, SalesCap] = Field(default_factory=dict)

    @property
    def hours_available(self) -> Fraction:
        return Fraction(self.billable_hours_per_week) * Fraction(self.weeks_per_year)

    @property
    def profit_needed(self) -> Fraction:
        """The profit before tax that leaves a take-home goal."""
        return self.income_goal.yearly / (1 - Fraction(self.tax_rate))


class Line(Model):
    """A package, as far as arithmetic cares."""

    name: Name
    hours: Hours
    direct_cost: Money = Field(default=0, validate_default=True)
    share: Share = Field(default=1, validate_default=True)
    units_per_sale: Units = Field(default=1, validate_default=True)
    price: Money | None = None
    current_price: Money | None = None
    group: Name | None = None
    # What others charge for the same thing, where that is well established.
    market_low: Money | None = None
    market_high: Money | None = None

    def margin_at(self, price: Money) -> Fraction:
        """What one sale leaves after its direct cost."""
        return Fraction(price) * Fraction(self.units_per_sale) - Fraction(self.direct_cost)


@dataclass(frozen=True)
class Outcome:
    """A year at given prices."""

    revenue: Fraction
    tax: Fraction
    take_home: Fraction
    shortfall: Fraction  # below the goal, in the goal's own terms; 0 when it is met


@dataclass(frozen=True)
class Year:
    terms: Terms
    lines: Sequence[Line]
    sales: Sequence[Fraction]  # of each line
    total_sales: Fraction
    hours_sold: Fraction
    direct_costs: Fraction
    required_revenue: Fraction
    hourly_rate: Fraction

    def floor_of(self, line: Line) -> Fraction:
        sale = Fraction(line.hours) * self.hourly_rate + Fraction(line.direct_cost)
        return sale / Fraction(line.units_per_sale)

    def at(self, prices: Sequence[Money | None]) -> Outcome | None:
        """The year at these prices, one for each line; None if any is missing."""
        revenue = ZERO
        for line, sales, price in zip(self.lines, self.sales, prices, strict=True):
            if price is None:
                return None
            revenue += sales * Fraction(price) * Fraction(line.units_per_sale)
        profit = revenue - self.direct_costs - Fraction(self.terms.overhead_per_year)
        tax = max(profit, ZERO) * Fraction(self.terms.tax_rate)
        goal = self.terms.income_goal
        reached = revenue if goal.kind == "revenue" else profit - tax
        return Outcome(revenue, tax, profit - tax, max(goal.yearly - reached, ZERO))

    def as_priced(self) -> Outcome | None:
        return self.at([line.price for line in self.lines])


def work_out_year(terms: Terms, lines: Sequence[Line]) -> Year:
    sales = _sales(terms, lines)
    if not any(sales):
        raise Invalid(
            "no_sales",
            "share: nothing would be sold. Give at least one package a share above 0, "
            "in a group whose cap is above 0.",
        )
    sold = list(zip(lines, sales, strict=True))
    hours = sum((count * Fraction(line.hours) for line, count in sold), ZERO)
    costs = sum((count * Fraction(line.direct_cost) for line, count in sold), ZERO)
    required = terms.income_goal.yearly
    if terms.income_goal.kind == "take_home":
        required = terms.profit_needed + Fraction(terms.overhead_per_year) + costs
    rate = max((required - costs) / hours, ZERO)
    return Year(terms, lines, sales, sum(sales, ZERO), hours, costs, required, rate)


def _sales(terms: Terms, lines: Sequence[Line]) -> list[Fraction]:
    """Each line sells its share times a level, and a capped group's level stops early."""
    shares: dict[str | None, Fraction] = defaultdict(Fraction)
    hours: dict[str | None, Fraction] = defaultdict(Fraction)
    for line in lines:
        shares[line.group] += Fraction(line.share)
        hours[line.group] += Fraction(line.share) * Fraction(line.hours)
    stops: dict[str | None, Fraction] = {
        group: Fraction(cap) / shares[group]
        for group, cap in terms.max_sales_by_group.items()
        if shares.get(group)
    }
    level = _level_that_spends(terms.hours_available, hours, stops)
    if terms.max_sales_per_year is not None:
        level = min(level, _level_that_spends(Fraction(terms.max_sales_per_year), shares, stops))
    return [Fraction(line.share) * min(level, stops.get(line.group, level)) for line in lines]


def _level_that_spends(
    budget: Fraction, use: Mapping[str | None, Fraction], stops: Mapping[str | None, Fraction]
) -> Fraction:
    """The level at which `budget` runs out, or at which the last group stops."""
    rate = sum(use.values(), ZERO)
    level = ZERO
    for group, level in sorted(stops.items(), key=lambda stop: stop[1]):
        if rate * level >= budget:
            break
        budget -= use[group] * level
        rate -= use[group]
    return budget / rate if rate else level
