"""Answers from the sales log: logging, how the year is going, and its tax."""

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from shared.advisor import sales
from shared.advisor.heading import year_so_far
from shared.advisor.progress import Window, month_in_words, progress_of
from shared.advisor.questions.question import Answer, Business
from shared.advisor.questions.sums import tried
from shared.advisor.sales import NewSale
from shared.core.errors import Invalid
from shared.core.ids import id_beside
from shared.core.model import Model
from shared.core.money import figure, percentage, up
from shared.pricing.making_up import revenue_of
from shared.pricing.tax import basis_of
from shared.pricing.tax_dates import next_due, payments_for
from shared.pricing.year import outcome_of
from shared.reading.days import in_words
from shared.reading.fields import Count, Rate

_IN_THE_MIX = 3  # services named


class Sold(NewSale):
    second_id: str | None = None
    second_count: Count = Decimal(1)
    third_id: str | None = None
    third_count: Count = Decimal(1)


class TaxRate(Model):
    rate: Rate | None = None
    lead: Literal["amount", "dates"] = "amount"


def log_sale(business: Business, given: Sold) -> Answer:
    workspace = business.workspace
    others = ((given.second_id, given.second_count), (given.third_id, given.third_count))
    more = [
        NewSale(package_id=package.id, count=count, day=given.day)
        for id_, count in others
        for package in business.packages(id_ or "")
    ]
    logged = [sales.log(workspace, NewSale(**given.fields_of(NewSale)))]
    for number, new in enumerate(more):
        request_id = id_beside(workspace.request_id, str(number))
        logged.append(sales.log(replace(workspace, request_id=request_id), new))
    told = f"Logged: {'; '.join(sale.in_words() for sale in logged)}."
    listed = ("That is at your list price on the day.",) * (given.amount is None)
    month = month_in_words(workspace, business.live, logged[0].day, business.today)
    step, only = "See where the year is heading.", None if more else logged[0].id
    return Answer(told, (*listed, *month), step, then="progress", sale_id=only)


def progress(business: Business, given: Window) -> Answer:
    found = progress_of(business.workspace, given)
    told, *how = found.in_words
    most = sorted(found.mix, key=lambda part: -part.bookings)[:_IN_THE_MIX]
    how += (
        f"“{part.name}”: {part.bookings:,} sold, and {figure(part.planned_bookings, 1)} planned."
        for part in most
        if part.bookings
    )
    how += found.year.in_words
    if found.year.forecast is None or not found.chosen.bookings:
        return Answer(told, tuple(how), "Log what you have sold.", then="log_sale")
    if found.year.forecast.standing == "behind":
        return Answer(told, tuple(how), "See what would fill the gap.", then="quiet")
    return Answer(told, tuple(how), "See what to set aside for tax.", then="tax")


def tax(business: Business, given: TaxRate) -> Answer:
    dates = _payment_dates(business)
    if given.lead == "amount":
        found = _set_aside(business, given)
        return replace(found, how=(*found.how, *dates[:1]))
    told, *how = dates or ["Shingle knows the payment dates only for the UK and the US."]
    if given.rate is not None or business.live.terms.is_tax_known:
        how.append(_set_aside(business, given).figure)
    return Answer(told, tuple(how), "Check the amount and the date with your tax office.")


def _payment_dates(business: Business) -> list[str]:
    if not (payments := payments_for(business.live.terms)):
        return []
    first, *later = next_due(payments, business.today)
    return [
        f"The next {payments.name} is due by {in_words(first.day)}: {first.covers}.",
        *(f"By {in_words(due.day)}: {due.covers}." for due in later),
        payments.note,
    ]


def _set_aside(business: Business, given: TaxRate) -> Answer:
    live, year, scenario = business.live, business.year, None
    if given.rate is not None:
        scenario, _ = tried(business, tax_rate=given.rate)
        live = live.with_terms(live.terms.but(tax_rate=given.rate, tax=None))
    elif not live.terms.is_tax_known:
        raise Invalid("input_needed", "rate: is needed to work this out.")
    terms = live.terms
    whole = outcome_of(terms, revenue_of(year), year.direct_costs)
    share = up(whole.tax / whole.revenue, 2) if whole.revenue else Fraction(0)
    basis = (
        basis_of(terms.tax).name if terms.tax else f"A rate of {percentage(terms.tax_rate or 0)}"
    )
    lead = "On your plan" if given.rate is None else f"At {percentage(given.rate)}"
    planned = (
        f"{lead}, tax needs {business.whole(up(whole.tax / 12, 0))} a month, which is about "
        f"{percentage(share, 0)} of what you take.",
        f"You plan {business.whole(whole.revenue)} of takings, and "
        f"{business.whole(whole.take_home + whole.tax)} of that is profit. {basis} takes "
        f"{business.whole(whole.tax)} of it.",
    )
    so_far = year_so_far(business.workspace, live)
    if so_far.bookings:
        told, *how = so_far.tax.in_words
        told += f" {planned[0]}"
        step, then = "Move it to a separate account now.", None
    else:
        told, *how = planned
        if whole.sales_tax:
            how.append(
                f"{terms.sales_tax_name} is on top: {business.whole(whole.sales_tax)} a year."
            )
        step, then = "Log your sales, and this follows what you really take.", "log_sale"
    how.append("It is an estimate, and not a tax return.")
    if scenario and given.rate != business.live.terms.tax_rate:
        return Answer(
            told, tuple(how), "If that is your rate, put it in your plan.", None, scenario
        )
    return Answer(told, tuple(how), step, then, if_instructed=scenario)


def planned_profit(business: Business) -> str:
    whole = business.year.outcome_of(revenue_of(business.year))
    profit = max(whole.take_home + whole.tax, Fraction(0))
    return (
        f"You plan {business.whole(profit)} of profit a year, so each 10% of tax is "
        f"{business.whole(profit / 120)} a month. Shingle does not know your rate."
    )
