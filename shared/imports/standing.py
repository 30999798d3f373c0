"""Which of today's prices fall short of the owner's goal. The arithmetic is pricing's."""

from collections.abc import Sequence
from decimal import Decimal

from shared.business.assumptions import terms_for_goal
from shared.business.profile import Profile
from shared.catalog.live_catalog import LiveCatalog
from shared.catalog.no_year import why_no_year
from shared.core.money import show, to_minor_unit
from shared.core.text import counted
from shared.imports.batch import Standing
from shared.pricing.suggest import suggest
from shared.pricing.what_if import in_brief
from shared.pricing.year import Year, work_out_year

_ASSUMED = ("taxRate", "overheadPerYear", "billableHoursPerWeek", "weeksPerYear", "maxSalesPerYear")


def standing_in_catalog(live: LiveCatalog) -> dict[str, object]:
    year = live.year()
    names = [live.catalog.full_name(package) for package in live.catalog.packages]
    return _standing(year, names) if year else _unknown(why_no_year(live.catalog))


def standing_in_interview(profile: Profile) -> dict[str, object]:
    answers = profile.answers
    if answers.income_goal is None or answers.income_goal.currency != answers.currency:
        return _unknown("To see which prices fall short, give your income goal in the interview.")
    priced = [service for service in answers.services if service.price is not None]
    timed = [service for service in priced if not service.lacks_hours]
    names = {service.name.casefold() for service in timed}
    timed = [s for s in timed if all(link.package.casefold() in names for link in s.links)]
    lines = [service.line() for service in timed]
    if not any(line.sales_per_year for line in lines if line.is_booked):
        lines = [line.but(sales_per_year=None) for line in lines]
    if not any(
        line.is_booked and line.hours and (line.share or line.sales_per_year) for line in lines
    ):
        return _unknown("To see which prices fall short, give the hours that each sale takes.")
    lines = [line for line in lines if line.hours or not line.is_booked]
    terms, assumptions = terms_for_goal(profile)
    untimed = len(priced) - len(lines)
    notes = [f"Left out for want of hours: {counted(untimed, 'service')}."] if untimed else []
    notes += [one.detail for one in assumptions if one.field in _ASSUMED]
    return _standing(work_out_year(terms, lines), [line.name for line in lines], notes)


def _standing(year: Year, names: Sequence[str], notes: Sequence[str] = ()) -> dict[str, object]:
    """Known sales are judged as a whole. Without them, each price is set against its own floor."""
    currency, gap = year.terms.currency, in_brief(year).shortfall
    now = [line.but(current_price=line.price) for line in year.lines]
    suggested = suggest(work_out_year(year.terms, now)).prices if year.has_volumes else None
    prices = []
    for n, (name, line) in enumerate(zip(names, year.lines, strict=True)):
        price, floor = line.price or Decimal(0), to_minor_unit(year.floor_of(line), currency)
        needed = suggested[n] if suggested else None
        is_short = price < (floor if needed is None else needed)
        prices.append(
            Standing(
                name=name,
                price=price,
                floor_price=floor,
                suggested_price=needed,
                falls_short=is_short,
            )
        )
    short = sum(one.falls_short for one in prices)
    verdict = (
        f"Prices that fall short of your goal: {short} of {len(prices)}."
        if short
        else "None of these prices has to rise for your goal."
    )
    whole = (
        f"At today's prices your year is {show(gap, currency)} short."
        if gap
        else "As a whole, your year reaches it."
    )
    return {"prices": prices, "in_words": [f"{verdict} {whole}", *notes]}


def _unknown(why: str) -> dict[str, object]:
    return {"prices": (), "in_words": [why]}
