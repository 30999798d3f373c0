"""Answers about today's prices: whether they are enough, and what each earns an hour."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from shared.advisor.questions.question import Answer, Business
from shared.advisor.questions.sums import Which, tried
from shared.advisor.scenarios import Scenario
from shared.catalog.catalog import Package
from shared.core.money import figure
from shared.core.text import counted, duration, listed
from shared.pricing.making_up import revenue_of
from shared.pricing.rounding import round_up
from shared.pricing.what_if import in_brief, rise_to_goal

_MOST_LISTED = 4  # at each end of a long list
_NAMED = 3


def enough(business: Business, given: Which) -> Answer:
    whole, named = _enough_in_all(business), business.packages(given.which)
    if not named:
        return whole
    floors = {package.id: business.floor_of(package) for package in named}
    under = [package for package in named if package.price < floors[package.id]]
    each = [
        f"{business.name_of(p)} at {business.exactly(p.price)} "
        f"{'is under' if p in under else 'covers'} the {business.exactly(floors[p.id])} that it "
        "needs to earn its share of your goal."
        for p in named
    ]
    count = "all" if under == named else len(under) or "none"
    told = f"Of those {len(named)} prices, {count} "
    told += f"{'is' if len(under) < 2 else 'are'} under what your goal needs from that work."
    lead, *how = [told, *each[: 2 * _MOST_LISTED]] if named[1:] else each
    how.append(
        "That price is a job's own costs, and its time at the "
        f"{business.exactly(business.year.hourly_rate)} an hour that your goal needs."
    )
    whole = replace(whole, figure=lead, how=(*how, f"Over all your work: {whole.figure}"))
    if not under:
        return whole
    at_floors = [{"package_ids": [p.id], "price": floors[p.id]} for p in under]
    step = "See what charging that would do, or cut the time that the work takes."
    return replace(whole, next_step=step, then=None, scenario=tried(business, prices=at_floors)[0])


def _enough_in_all(business: Business) -> Answer:
    year, terms = business.year, business.live.terms
    brief, rise = in_brief(year), rise_to_goal(year)
    is_revenue = terms.income_goal.kind == "revenue"
    reached = f"take {business.whole(brief.revenue)}" if is_revenue else None
    reached = reached or terms.leaving(business.whole(brief.take_home))
    goal = f"your goal of {business.whole(terms.income_goal.yearly)}"
    an_hour = (revenue_of(year) - year.direct_costs) / year.hours_sold
    how = [
        f"That is on {counted(figure(year.total_sales, 0), 'sale')} in "
        f"{figure(year.hours_sold, 0)} hours, which bring {business.whole(brief.revenue)}.",
        f"After a job's own costs an hour brings {business.exactly(an_hour)}, and your goal needs "
        f"{business.exactly(year.hourly_rate)}.",
    ]
    packages = business.live.catalog.packages
    under = [p for p in _by_earnings(business, packages)[::-1] if p.price < business.floor_of(p)]
    if under:
        each = [
            f"{business.name_of(p)} is {business.exactly(p.price)} and would need "
            f"{business.exactly(business.floor_of(p))}"
            for p in under[:_NAMED]
        ]
        more = f"; and {len(under) - _NAMED} more" * (len(under) > _NAMED)
        how.append(f"Some work earns less than that: {'; '.join(each)}{more}.")
    if year.today and year.today.shortfall and year.today.revenue < revenue_of(year):
        short = business.whole(year.today.shortfall)
        how.append(f"These are your storefront's prices. Your old ones fell {short} short.")
    if not year.has_volumes or terms.sales_growth:
        how.append("It counts on sales that you have yet to win, so it holds only if they come.")
    if rise:
        short = business.whole(brief.shortfall)
        told = f"Your prices are too low: you would {reached} a year, {short} short of"
        step = f"A rise of {figure(rise, 1)}% on every price would close the gap."
        return Answer(f"{told} {goal}.", tuple(how), step, then="raise")
    # Never "yes" or "no": "am I too cheap?" and "is it enough?" both come here.
    told = (
        f"Your prices are enough, if you sell as planned: you would {reached} a year, "
        f"which reaches {goal}."
    )
    return Answer(told, tuple(how), "See which work pays best, and seek more of it.", "earners")


def earners(business: Business, given: Which) -> Answer:
    year = business.year
    everything = _by_earnings(business, business.live.catalog.packages)
    named = [package for package in business.packages(given.which) if package in everything]
    # An add-on or a pass cannot be sold without a job, so it is ranked only if asked about.
    ranked = [package for package in everything if package.is_booked or package in named]

    def rate(package: Package) -> str:
        return business.exactly(_an_hour(business, package) or Fraction(0))

    def worked_out(package: Package) -> str:
        hours, cost = year.work_in(package.line())
        less = f", less {business.exactly(cost)} of costs," if cost else ""
        return (
            f"{business.name_of(package)}: {rate(package)} an hour, from "
            f"{business.exactly(package.sale_value)}{less} for {duration(hours)}."
        )

    best, worst = ranked[0], ranked[-1]
    told = (
        f"{business.name_of(best)} earns most, at {rate(best)} an hour, and "
        f"{business.name_of(worst)} least, at {rate(worst)}."
        if rate(best) != rate(worst)
        else f"All your work earns {rate(best)} an hour."
    )
    shown = {*(p.id for p in (*ranked[:_MOST_LISTED], *ranked[-_MOST_LISTED:], *named))}
    how = [worked_out(package) for package in ranked if package.id in shown]
    if named and len(named) < len(ranked):
        each = [f"{business.name_of(p)} earns {rate(p)} an hour" for p in named[:_MOST_LISTED]]
        told = f"{listed(each)}. {told}"
    if left_out := len(ranked) - len(shown):
        how.append(f"The list leaves out {counted(left_out, 'service')} in the middle.")
    if extras := [package for package in everything if package not in ranked]:
        ends = dict.fromkeys(
            f"{business.name_of(p)} earns {rate(p)} an hour" for p in (extras[0], extras[-1])
        )
        how.append(f"Among add-ons and passes: {listed(list(ends))}.")
    needs = business.exactly(year.hourly_rate)
    how.append(f"These are before running costs and tax. Your goal needs {needs} on average.")
    floor = business.floor_of(worst)
    if worst.price >= floor:
        return Answer(told, tuple(how), f"Offer {business.name_of(best)} first.", then="post")
    price = round_up(Fraction(floor), business.live.currency)
    step = f"To earn that, put {business.name_of(worst)} up to {business.exactly(price)}."
    scenario = Scenario(package_ids=(worst.id,), price=price)
    return Answer(told, tuple(how), step, scenario=scenario, is_our_figure=True)


def least_earner(business: Business) -> str:
    jobs = [package for package in business.live.catalog.packages if package.is_booked]
    worst = _by_earnings(business, jobs)[-1]
    rate = business.exactly(_an_hour(business, worst) or Fraction(0))
    return f"{business.name_of(worst)} earns you least, at {rate} an hour."


def _an_hour(business: Business, package: Package) -> Fraction | None:
    return business.year.earned_an_hour(package.line(), package.price)


def _by_earnings(business: Business, packages: Sequence[Package]) -> list[Package]:
    """Best first, without any that takes no time."""
    rates = [(rate, p) for p in packages if (rate := _an_hour(business, p)) is not None]
    return [package for _, package in sorted(rates, key=lambda pair: -pair[0])]
