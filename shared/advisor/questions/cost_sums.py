"""What a new or higher cost does: a running cost, or one that comes with each sale."""

from decimal import Decimal
from fractions import Fraction
from typing import Literal, NamedTuple

from shared.advisor.questions.question import Answer, Business
from shared.advisor.questions.sums import USUAL_STEP, Which, gain_in, tried, working_of
from shared.catalog.catalog import Package
from shared.core import money
from shared.core.errors import Invalid
from shared.core.money import figure
from shared.core.text import quoted
from shared.reading.fields import Money, MoneyChange, Percent
from shared.reading.periods import PERIODS_A_YEAR

CostPeriod = Literal["week", "month", "quarter", "year", "sale", "once"]
_NAMED = 3


class OtherCost(Which):
    per: CostPeriod | None = None
    amount: MoneyChange | None = None
    percent: Percent | None = None
    was: Money | None = None
    becomes: Money | None = None
    scope: Literal["all", "one"] = "all"


class _Rise(NamedTuple):
    what: str
    parts: dict[str, object]  # of a scenario


def costs(business: Business, given: OtherCost) -> Answer:
    named, notes = business.packages(given.which), list[str]()
    if named and given.per not in ("sale", None):
        raise Invalid("invalid_input", "which: can be chosen only for a cost on every sale.")
    own = {package.direct_cost for package in named}
    if given.becomes is not None and given.was is None and len(own) == 1:
        given = given.but(was=own.pop())
        notes.append(
            f"Your plan has {business.exactly(given.was or 0)} for all the costs of one. If your "
            "figure is for only part of that, change the details and give what that part was."
        )
    change = _change_in(business, given)
    if change is None:
        rise = _on_all_costs(business, given, named)
        notes.append("If it is only one of your costs, change the details and give its amount.")
    else:
        rise = _on_one(business, change, given.per, named)
        if given.per == "sale" and not named and business.live.catalog.packages[1:]:
            notes.append("If it is only for one service, change the details and choose that one.")
    scenario, found = tried(business, **rise.parts)
    told = f"{rise.what} leaves you {gain_in(business, found)}."
    how = (*notes, *working_of(business, found))
    if given.per == "once":
        told = told.replace(" a year", " this year")
        how += ("All of it is counted as a cost of this one year.",)
        return Answer(told, how, "See whether your year so far can bear it.", then="progress")
    if change == 0:
        return Answer("That is what your plan already has.", tuple(notes), "Try another figure.")
    if not (change or given.percent):
        return Answer(told, how, "Give your own figure, to put it in your plan.")
    step = "Put it in your plan, so that your prices are judged against it."
    return Answer(told, how, step, scenario=scenario)


def _on_all_costs(business: Business, given: OtherCost, named: list[Package]) -> _Rise:
    percent = USUAL_STEP if given.percent is None else given.percent
    size = f"{figure(abs(percent))}% {'off' if percent < 0 else 'on'}"
    if named:
        what = f"{size} the costs of {_names(business, named)}"
        return _Rise(what, _on_sales(named, percent=percent))
    if given.per == "sale":
        what = f"{size} all {business.whole(business.year.direct_costs)} of your jobs' own costs"
        return _Rise(what, _on_sales(named, percent=percent))
    running = business.live.terms.overhead_per_year
    what = f"{size} all {business.whole(running)} of your running costs"
    return _Rise(what, {"overhead_change": money.half_up(running * percent / 100, 2)})


def _on_one(
    business: Business, change: Decimal, per: CostPeriod | None, named: list[Package]
) -> _Rise:
    size = f"{'Saving' if change < 0 else 'Spending'} {business.exactly(abs(change))}"
    size += " more" * (change >= 0 and per != "once")
    if per is None:
        raise Invalid("input_needed", "per: is needed to work this out.")
    if per == "sale":
        of = _names(business, named) if named else "every service"
        return _Rise(f"{size} on each sale of {of}", _on_sales(named, amount=change))
    if per == "once":
        return _Rise(f"{size} once", {"overhead_change": change})
    return _Rise(f"{size} a {per}", {"overhead_change": change * PERIODS_A_YEAR[per]})


def _on_sales(named: list[Package], **size: Decimal) -> dict[str, object]:
    return {"direct_costs": [{"package_ids": [package.id for package in named], **size}]}


def _names(business: Business, named: list[Package]) -> str:
    return quoted([business.live.catalog.full_name(package) for package in named], _NAMED)


def _change_in(business: Business, given: OtherCost) -> Decimal | None:
    """None where it is a share of every cost."""
    if given.becomes is not None:
        if given.was is None:
            raise Invalid("input_needed", "was: is needed, to know how much it changes by.")
        return given.becomes - given.was
    if given.percent is not None and given.was is not None:
        more = Fraction(given.was) * Fraction(given.percent) / 100
        return money.to_minor_unit(more, business.live.currency)
    if given.amount is None and given.scope == "one":
        lacking = "amount" if given.percent is None else "was"
        raise Invalid("input_needed", f"{lacking}: is needed for one cost alone.")
    return given.amount
