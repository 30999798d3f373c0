"""A year beside the year that a change would make of it."""

from decimal import Decimal
from fractions import Fraction

from shared.core import money
from shared.core.errors import Invalid
from shared.core.model import Model
from shared.core.money import figure, show
from shared.core.numbers import Computed
from shared.pricing.goal import KIND_IN_WORDS
from shared.pricing.year import ZERO, Line, Outcome, Terms, Year


class YearInBrief(Model):
    revenue: Computed
    take_home: Computed
    sales: Computed
    hours: Computed
    shortfall: Computed


class Effect(Model):
    """A side is null while nothing is on sale."""

    before: YearInBrief | None
    after: YearInBrief | None
    in_words: str


class Cushion(Model):
    """Of the sales whose price rose, how many could go with the owner still no worse off."""

    sales: Computed
    out_of: Computed
    percent: Computed

    def in_words(self) -> str:
        return (
            f"You could lose {figure(self.sales, 1)} of those {figure(self.out_of, 1)} sales a "
            f"year ({figure(self.percent, 1)}%) and still be no worse off."
        )


def changed_by(
    price: Decimal, percent: Decimal, currency: str, instead: Decimal | None = None
) -> Decimal:
    """To the minor unit, or as finely as the price is already written."""
    if instead is None:
        places = max(money.minor_digits(currency), -int(price.normalize().as_tuple().exponent))
        instead = money.half_up(Fraction(price) * (1 + Fraction(percent) / 100), places)
    return money.as_price(instead, currency)


def with_days_less(terms: Terms, days_less: Decimal, days_now: Decimal) -> Terms:
    hours = Fraction(terms.billable_hours_per_week) * (1 - Fraction(days_less) / Fraction(days_now))
    if (left := money.half_up(hours, 6)) <= 0:
        raise Invalid(
            "invalid_input", f"daysLessAWeek: must be below the {figure(days_now)} that you work."
        )
    return terms.model_copy(update={"billable_hours_per_week": left})


def effect_of(before: Year | None, after: Year | None) -> Effect:
    old, new = (in_brief(year) if year else None for year in (before, after))
    if after is None or new is None:
        return Effect(before=old, after=None, in_words="Nothing would be on sale.")
    currency, goal = after.terms.currency, after.terms.income_goal
    if old == new:
        told = "This leaves your year's figures as they are."
        return Effect(before=old, after=new, in_words=told)
    if old is None:
        told = f"You would take home {show(new.take_home, currency)} a year."
    else:
        gain = new.take_home - old.take_home
        told = (
            f"Your year's take-home goes from {show(old.take_home, currency)} to "
            f"{show(new.take_home, currency)} ({show(abs(gain), currency)} "
            f"{'less' if gain < 0 else 'more'}), and revenue from {show(old.revenue, currency)} "
            f"to {show(new.revenue, currency)}"
        )
        told += (
            ", if you sell as many as planned."
            if old.sales == new.sales
            else f", on {figure(new.sales, 1)} sales in place of {figure(old.sales, 1)}."
        )
    verdict = f"falls {show(new.shortfall, currency)} short of" if new.shortfall else "reaches"
    aim = f"your goal of {show(goal.yearly, currency)} {KIND_IN_WORDS[goal.kind]}"
    return Effect(before=old, after=new, in_words=f"{told} That {verdict} {aim}.")


def cushion_of(before: Year, after: Year) -> Cushion | None:
    """For the same packages at other prices. A lost sale saves its cost, and is not replaced."""
    sold = earned = would_earn = ZERO
    for sales, old, new in zip(before.sales, before.lines, after.lines, strict=True):
        if _margin(new) > _margin(old):
            sold += sales
            earned += sales * _margin(old)
            would_earn += sales * _margin(new)
    if would_earn <= 0:
        return None
    share = min(1 - earned / would_earn, Fraction(1))
    return Cushion(
        sales=money.down(share * sold, 1),
        out_of=money.half_up(sold, 1),
        percent=money.down(share * 100, 1),
    )


def rise_to_goal(year: Year) -> Computed | None:
    """The percentage on every price that would close the gap, where there is one."""
    outcome = _outcome(year)
    if not (outcome.shortfall and outcome.revenue):
        return None
    return money.up((year.required_revenue / outcome.revenue - 1) * 100, 1)


def _margin(line: Line) -> Fraction:
    return line.margin_at(line.price or Decimal(0))


def _outcome(year: Year) -> Outcome:
    outcome = year.as_priced()
    assert outcome  # everything in a catalog has a price
    return outcome


def in_brief(year: Year) -> YearInBrief:
    outcome, currency = _outcome(year), year.terms.currency
    return YearInBrief(
        revenue=money.to_minor_unit(outcome.revenue, currency),
        take_home=money.to_minor_unit(outcome.take_home, currency),
        sales=money.half_up(year.total_sales, 2),
        hours=money.half_up(year.hours_sold, 2),
        shortfall=money.up_to_minor_unit(outcome.shortfall, currency),
    )
