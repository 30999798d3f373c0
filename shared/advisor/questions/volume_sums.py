"""Answers that are a number of sales: those that reach a goal, and those that cover the costs."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from shared.advisor.questions.question import Answer, Business
from shared.advisor.questions.sums import Which, gain_in, tried, working_of
from shared.advisor.reserve import share_in
from shared.advisor.seasons import seasons_of
from shared.catalog.catalog import Package
from shared.core import money
from shared.core.errors import Invalid
from shared.core.money import figure, percentage
from shared.core.text import counted, listed
from shared.pricing.making_up import left_in, revenue_of
from shared.pricing.stated_goal import GoalAsGiven
from shared.pricing.terms import ZERO
from shared.pricing.what_if import revenue_by_service, rise_to_goal
from shared.pricing.year import Year
from shared.reading.fields import Percent, Volume
from shared.reading.months import NamedMonths, months_in_words

_IN_THE_MIX = 4  # services named
_NEVER = "At these prices a sale leaves nothing after its own costs, so no number of them"
_RAISE_FIRST = "Look at your prices first."


class OtherGoal(Which):
    goal: GoalAsGiven | None = None


class OtherSales(Which):
    sales_per_year: Volume | None = None
    more: Volume | None = None
    fewer: Volume | None = None
    percent: Percent | None = None
    months: NamedMonths = ()


def other_sales(business: Business, given: OtherSales) -> Answer:
    named = business.packages(given.which)
    sizes = {n: size for n, size in given if n not in ("which", "months") and size is not None}
    if not sizes:
        raise Invalid("input_needed", "salesPerYear: is needed to work this out.")
    spread = []
    if given.months:
        if given.percent is None:
            raise Invalid("invalid_input", "months: can go only with a change in percent.")
        share = share_in(seasons_of(business.workspace, business.live), given.months)
        sizes["percent"] = money.half_up(Fraction(given.percent) * share, 4)
        spread.append(
            f"Your plan has {percentage(share)} of the year's work in "
            f"{months_in_words(given.months)}, so the year's sales change by "
            f"{figure(sizes['percent'], 1)}%."
        )
    scenario, found = tried(business, volumes=[{"package_ids": [p.id for p in named], **sizes}])
    before, after = found.effect.before, found.effect.after
    assert before
    assert after
    year, *how = working_of(business, found)
    told = f"That leaves you {gain_in(business, found)}. {year}"
    of = f"The change is {'only to those named' if named else 'to all jobs, in your usual mix'}"
    counts = (
        f"{of}: {figure(after.sales, 0)} sales a year in all, and not {figure(before.sales, 0)}."
    )
    has_add_ons = given.percent is None and any(
        p.is_add_on and p not in named for p in business.live.catalog.packages
    )
    extras = ("Add-ons are taken to sell as before.",) * has_add_ons
    step = "Put it in your plan, if you expect it."
    return Answer(told, (*spread, counts, *how, *extras), step, scenario=scenario)


def planned_sales(business: Business) -> str:
    return f"You plan {counted(figure(business.year.total_sales, 0), 'sale')} a year."


def goal_sales(business: Business, given: OtherGoal) -> Answer:
    year, scenario = business.year, None
    if given.goal:
        scenario, found = tried(business, income_goal=given.goal)
        year = business.live.catalog.year(year.terms.but(income_goal=found.goal))
    terms = year.terms
    goal = f"{terms.income_goal.amount_in_words} {terms.goal_kind_in_words}"
    times = year.times_the_sales_needed(revenue_of(year))
    if times is None:
        return Answer(
            f"{_NEVER} reaches {goal}.", (), _RAISE_FIRST, "raise", if_instructed=scenario
        )
    told = f"{goal} takes {_how_many(year.total_sales * times, year)}."
    how = [
        f"That is {business.whole(revenue_of(year) * times)} of takings, at an average of "
        f"{business.exactly(revenue_of(year) / year.total_sales)} a sale. "
        f"You plan {figure(year.total_sales, 0)}.",
        *_in_its_mix(business, times),
        _its_hours(year, times),
    ]
    after_costs = terms.income_goal.kind == "take_home"
    if named := _of_these(business, business.packages(given.which), times, after_costs):
        told, how = f"For {goal} you need {named[0]}", [*named[1:], f"In all, {told}", *how]
    if year.hours_sold * times > terms.hours_available and (rise := rise_to_goal(year)):
        step = f"That will not fit in your hours. A rise of {figure(rise, 1)}% gets there instead."
        return Answer(told, tuple(how), step, then="raise", if_instructed=scenario)
    if scenario and terms.income_goal != business.live.terms.income_goal:
        return Answer(told, tuple(how), "Make it your goal, if it looks right.", scenario=scenario)
    return Answer(told, tuple(how), "See how your sales stand against it.", then="progress")


def break_even(business: Business, given: Which) -> Answer:
    year = business.year
    terms, left = year.terms, left_in(year)
    if left <= 0:
        return Answer(f"{_NEVER} covers your running costs.", (), _RAISE_FIRST, then="raise")
    a_sale = (
        f"An average sale brings {business.exactly(revenue_of(year) / year.total_sales)}, and "
        f"leaves {business.exactly(left / year.total_sales)} after its own costs."
    )
    if not terms.fixed_costs:
        told = "Your plan has no running costs, so you are in profit from the first sale."
        return Answer(told, (a_sale,), "If you do have some, try them out.", then="costs")
    times = terms.fixed_costs / left
    told = f"You break even at {_how_many(year.total_sales * times, year)}."
    wages = f", {business.whole(terms.wages)} of it wages" if terms.wages else ""
    planned = figure(year.total_sales, 0)
    how = [
        f"Your running costs are {business.whole(terms.fixed_costs)} a year{wages}. {a_sale}",
        f"That is {business.whole(revenue_of(year) * times / 12)} of takings a month, and "
        f"{percentage(times, 0)} of the {planned} sales that you plan. It pays you nothing yet.",
    ]
    if named := business.packages(given.which):
        each = _left_by_one(year, [business.live.catalog.packages.index(p) for p in named], True)[1]
        if each > 0:
            alone = _how_many(terms.fixed_costs / each, year)
            how.insert(0, f"With only {_names(business, named)}, it would take {alone}.")
    return Answer(told, tuple(how), "See how many it takes to pay you as well.", "goal_sales")


def _how_many(sales: Fraction, year: Year) -> str:
    weekly, monthly = sales / Fraction(year.terms.weeks_per_year), sales / 12
    told = f"{counted(figure(money.up(sales, 0)), 'sale')} a year"
    if weekly >= 2:
        return f"{told}, or {figure(money.up(weekly, 1))} in each week that you work"
    return f"{told}, or {figure(money.up(monthly, 1))} a month" if monthly >= 1 else told


def _in_its_mix(business: Business, times: Fraction) -> Iterator[str]:
    sold = zip(business.live.catalog.packages, business.year.sales, strict=True)
    jobs = sorted(((n, p) for p, n in sold if n and p.is_booked), key=lambda pair: -pair[0])
    if jobs[1:]:
        each = [f"{figure(n * times, 0)} of {business.name_of(p)}" for n, p in jobs[:_IN_THE_MIX]]
        rest = sum((n * times for n, _ in jobs[_IN_THE_MIX:]), ZERO)
        each += [f"{figure(rest, 0)} others"] * (rest >= 1)
        yield f"In your usual mix: about {listed(each)}."


def _its_hours(year: Year, times: Fraction) -> str:
    weekly = year.hours_sold * times / Fraction(year.terms.weeks_per_year)
    whose = "you and your helpers have" if year.terms.helpers else "you have"
    held = figure(year.terms.hours_a_week, 1)
    return f"They take {counted(figure(weekly, 1), 'hour')} a week, and {whose} {held}."


def _of_these(
    business: Business, named: Sequence[Package], times: Fraction, after_costs: bool
) -> tuple[str, ...]:
    """With all else selling as planned, and then with nothing else."""
    year, packages = business.year, business.live.catalog.packages
    numbers = [packages.index(package) for package in named if not package.covers]
    if not numbers or all(n in numbers for n, p in enumerate(packages) if p.is_booked):
        return ()
    planned, each = _left_by_one(year, numbers, after_costs)
    if each <= 0:
        return ()
    whole = left_in(year) if after_costs else revenue_of(year)
    count = max(planned + whole * (times - 1) / each, ZERO)
    names, leaves = _names(business, named), "leaves" if after_costs else "brings"
    alone = figure(money.up(whole * times / each, 0))
    one = (
        f"Each {leaves} {business.exactly(each)}{' after its own costs' * after_costs}, and you "
        f"plan {figure(planned, 0)}."
    )
    if not count:
        told = f"{alone} a year of {names}, if you sell nothing else."
        return told, f"{one} The rest of your plan gets there without any."
    told = f"{figure(money.up(count, 0))} a year of {names}, if the rest sells as planned."
    return told, f"{one} With nothing else, it would take {alone} a year."


def _left_by_one(
    year: Year, numbers: Sequence[int], after_costs: bool
) -> tuple[Fraction, Fraction]:
    """The planned sales of these lines, and what one of them leaves on average."""
    kept = year.terms.share_kept if after_costs else 1
    revenue = revenue_by_service(year, [line.price or ZERO for line in year.lines])

    def left_by_a_sale(n: int) -> Fraction:
        line = year.lines[n]
        is_sold = year.sales[n] and not line.covers
        brings = revenue[n] / year.sales[n] if is_sold else line.value_at(line.price or ZERO)
        return brings * kept - year.work_in(line)[1] * after_costs

    planned = sum((year.sales[n] for n in numbers), ZERO)
    weights = {
        n: year.sales[n] / planned if planned else Fraction(1, len(numbers)) for n in numbers
    }
    return planned, sum((left_by_a_sale(n) * weight for n, weight in weights.items()), ZERO)


def _names(business: Business, named: Sequence[Package]) -> str:
    return listed([business.name_of(package) for package in named], "or")
