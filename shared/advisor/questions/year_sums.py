"""Answers about the terms of the year: a helper, time off, card fees and VAT."""

from decimal import Decimal
from fractions import Fraction

from shared.advisor.questions.question import Answer, Business
from shared.advisor.questions.season_sums import shorter_weeks_in, weeks_off_in
from shared.advisor.questions.sums import gain_in, tried, working_of
from shared.advisor.scenarios import Scenario
from shared.advisor.seasons import seasons_of
from shared.core import money
from shared.core.errors import Invalid
from shared.core.model import Model
from shared.core.money import figure, percentage
from shared.core.text import counted
from shared.diary.held import load_schedule
from shared.pricing.making_up import left_an_hour, revenue_of, spare_hours_a_week, work_that_leaves
from shared.pricing.tax import vat_threshold
from shared.reading.fields import (
    DaysAWeek,
    HourlyMoney,
    Hours,
    HoursAWeek,
    Rate,
    Share,
    Weeks,
)
from shared.reading.months import NamedMonths, months_in_words
from shared.reading.periods import PERIODS_A_YEAR

_WEEKS = PERIODS_A_YEAR["week"]
_USUAL_DAYS = Decimal(5)
_A_HELPERS_DAYS = Decimal(2)  # a week, where neither hours nor days were given
_A_HELPERS_DAY = Decimal(8)  # hours
_UK_VAT = Decimal("0.2")


class NewHand(Model):
    pay: HourlyMoney
    hours_a_week: HoursAWeek | None = None
    days_a_week: DaysAWeek | None = None
    months: NamedMonths = ()
    weeks: Weeks | None = None


class LessTime(Model):
    days_a_week: DaysAWeek | None = None
    days_less_a_week: DaysAWeek | None = None
    days_wanted: DaysAWeek | None = None
    weeks_less: Share | None = None  # it may be part of a week
    weeks_per_year: Weeks | None = None
    hours_a_week: HoursAWeek | None = None
    hours_less: Hours | None = None
    months: NamedMonths = ()


class SalesTax(Model):
    rate: Rate | None = None


class CardFees(Model):
    rate: Rate


def hire(business: Business, given: NewHand) -> Answer:
    days = given.days_a_week or _A_HELPERS_DAYS
    hours = given.hours_a_week or days * _A_HELPERS_DAY
    worked = Fraction(business.live.terms.weeks_per_year)
    weeks = min(
        Fraction(given.weeks or 0) or Fraction(_WEEKS * len(given.months), 12) or worked, worked
    )
    # A plan has a helper all year, so a season's hours are spread over it.
    spread = hours if weeks == worked else money.half_up(Fraction(hours) * weeks / worked, 4)
    scenario, found = tried(business, helper={"hours_per_week": spread, "cost_per_hour": given.pay})
    step = found.steps[0]
    told, *how = step.must_be_true
    if weeks < worked:
        told, *how = _for_a_season(business, given, hours, weeks)
    if given.hours_a_week is None:
        how.insert(0, f"You gave no hours, so this is for {counted(figure(days), 'day')} of 8.")
    how += [working_of(business, found)[0], *step.assumed, *found.warnings]
    how.append("The pay is taken to be their whole cost, with holiday pay and insurance.")
    if (step.needed.hours_a_week or spread + 1) > money.up(spread, 1):
        advice = "Raise your prices before you hire."
        return Answer(told, tuple(how), advice, then="raise", if_instructed=scenario)
    advice = "Take them on once you are turning that much work away."
    return Answer(told, tuple(how), advice, scenario=scenario)


def _for_a_season(
    business: Business, given: NewHand, hours: Decimal, weeks: Fraction
) -> tuple[str, ...]:
    year, wages = business.year, Fraction(hours * given.pay) * weeks
    long = counted(figure(weeks, 1), "week")
    when = f"{months_in_words(given.months)}" if given.months else long
    work, worked = work_that_leaves(wages, year), Fraction(year.terms.weeks_per_year)
    told = f"A helper for {when} costs {business.whole(wages)}, and "
    if work is None or (weekly := work.hours_a_week * worked / weeks) > hours:
        told += "at these prices does not pay, even when busy for every hour."
    else:
        told += (
            f"pays once they have {counted(figure(money.up(weekly, 1)), 'hour')} of new work a "
            f"week then, which is {counted(figure(money.up(work.sales, 0)), 'more sale')} in all."
        )
    return (
        told,
        f"That is {counted(figure(hours), 'hour')} a week at {business.exactly(given.pay)} for "
        f"{long}. An hour of your usual work leaves {business.exactly(left_an_hour(year))} after "
        "its own costs.",
        f"In your plan it would be {figure(Fraction(hours) * weeks / worked, 1)} hours a week, "
        "spread over the year.",
    )


def most_to_pay(business: Business) -> str:
    left, spare = left_an_hour(business.year), money.down(spare_hours_a_week(business.year), 0)
    told = f"An hour of your usual work leaves {business.exactly(left)} after its own costs"
    room = f" You have {counted(figure(spare), 'hour')} a week to spare now." * (spare >= 1)
    return f"{told}, so a helper can pay only if they cost less than that.{room}"


def time_off(business: Business, given: LessTime) -> Answer:
    terms = business.live.terms
    days_now = given.days_a_week or _days_open(business)
    days_less: Decimal | None = given.days_less_a_week
    if given.days_wanted:
        days_less = days_now - given.days_wanted
        if days_less <= 0:
            raise Invalid("invalid_input", f"daysAWeek: must be over {figure(given.days_wanted)}.")
    hours, weeks = given.hours_a_week, given.weeks_per_year
    if given.hours_less:
        hours = terms.billable_hours_per_week - given.hours_less
    if given.weeks_less:
        weeks = terms.weeks_per_year - given.weeks_less
    is_ours = (days_less, hours, weeks) == (None, None, None)
    scenario, found = tried(
        business,
        days_a_week=days_now,
        days_less_a_week=1 if is_ours else days_less,
        billable_hours_per_week=hours,
        weeks_per_year=weeks,
    )
    if given.months and (dated := _in_its_months(business, given, scenario)):
        return dated
    how, what = (
        list(working_of(business, found)),
        "A day less each week" if is_ours else "That time off",
    )
    if is_ours and terms.weeks_per_year >= 2:
        _, a_week = tried(business, weeks_less=1, is_work_lost=True)
        how.append(f"One more week off, with its work lost, leaves {gain_in(business, a_week)}.")
    if given.weeks_less and (off := _WEEKS - terms.weeks_per_year) > 0:
        how.insert(0, f"This is on top of the {counted(figure(off), 'week')} off in your plan.")
    is_more_time = (hours or terms.billable_hours_per_week) * (weeks or terms.weeks_per_year) > (
        terms.billable_hours_per_week * terms.weeks_per_year
    )
    if is_more_time and not days_less:
        has_a_gain = any(step.gain for step in found.steps)
        told = f"That extra time leaves you {gain_in(business, found)}."
        told = told if has_a_gain else "That extra time adds nothing until you sell more."
        return Answer(told, tuple(how), "Put it in your plan, if you will work it.", None, scenario)
    if not any(step.gain for step in found.steps):
        told = f"{what} costs you nothing, if your clients move to the times that you keep."
        return Answer(told, tuple(how), "Ask those clients whether they can move.", None, scenario)
    told = f"{what} leaves you {gain_in(business, found)}."
    return Answer(told, tuple(how), "Put it in your plan, if you can bear that.", None, scenario)


def _in_its_months(business: Business, given: LessTime, scenario: Scenario) -> Answer | None:
    """None where the months make no difference."""
    terms, seasons = business.live.terms, seasons_of(business.workspace, business.live)
    part = Fraction(scenario.days_less_a_week or 0) / Fraction(scenario.days_a_week)
    if hours := scenario.billable_hours_per_week:
        part = 1 - Fraction(hours) / Fraction(terms.billable_hours_per_week)
    weeks = terms.weeks_per_year - (scenario.weeks_per_year or terms.weeks_per_year)
    if part < 0 or weeks < 0 or (part and weeks):
        detail = "months: can go with weeks off or with shorter weeks, but only one of them."
        raise Invalid("invalid_input", detail)
    if part:
        return shorter_weeks_in(business, seasons, given.months, part)
    is_even = len(set(seasons.weights)) == 1
    return None if is_even else weeks_off_in(business, seasons, given.months, weeks)


def _days_open(business: Business) -> Decimal:
    weekly = load_schedule(business.workspace).availability.weekly
    return Decimal(sum(map(bool, weekly.values()))) or _USUAL_DAYS


def card_fees(business: Business, given: CardFees) -> Answer:
    how = (
        planned_fees(business),
        "The rate is taken off all your takings. If some clients pay no fee, give a lower one.",
    )
    rate = percentage(given.rate, 2)
    if given.rate == (business.live.terms.payment_fee_rate or 0):
        told = f"Your plan already has fees of {rate}."
        return Answer(told, how, "See whether your prices cover them.", then="enough")
    scenario, found = tried(business, payment_fee_rate=given.rate)
    told = f"Fees of {rate} leave you {gain_in(business, found)}."
    step = "Put it in your plan, so that your prices are judged against it."
    return Answer(told, (*how, *working_of(business, found)), step, scenario=scenario)


def planned_fees(business: Business) -> str:
    year = business.year.outcome_of(revenue_of(business.year))
    takings = f"{business.whole(year.revenue)} of takings"
    if not (rate := business.live.terms.payment_fee_rate):
        return f"Your plan has no card fees or commission on its {takings}."
    return (
        f"Your plan has card fees or commission of {percentage(rate, 2)}, which is "
        f"{business.whole(year.fees)} a year on {takings}."
    )


def vat(business: Business, given: SalesTax) -> Answer:
    terms, is_uk = business.live.terms, business.live.currency == "GBP"
    name, rate = terms.sales_tax_name, given.rate
    if rate is None and not (rate := terms.sales_tax_rate or (_UK_VAT if is_uk else None)):
        raise Invalid("input_needed", "rate: is needed to work this out.")
    scenario, found = tried(business, sales_tax_rate=rate, is_sales_tax_added=True)
    step = found.steps[0]
    lines = list(step.must_be_true)
    if rate == (terms.sales_tax_rate or 0):
        owed = business.whole(revenue_of(business.year) * terms.sales_tax_share)
        told = f"{owed} a year of your planned takings is {name}, before any that you reclaim."
        return Answer(told, tuple(lines), "See what to keep apart so far.", then="tax")
    # Where the threshold is known it comes last, and it is what an owner wants first.
    told = lines.pop(-1 if is_uk else 0)
    how = [f"If you registered, {name} would be {percentage(rate, 2)}."] * is_uk + lines
    how += step.assumed[-1:]
    if is_uk and revenue_of(business.year) <= vat_threshold():
        told = f"On your plan, you do not have to register. {told}"
        advice = "Watch your takings as the year goes."
        return Answer(told, tuple(how), advice, then="progress", if_instructed=scenario)
    advice = f"Once you are registered, put {name} in your plan and on your prices."
    return Answer(told, tuple(how), advice, scenario=scenario)


def planned_takings(business: Business) -> str:
    return (
        f"You plan {business.whole(revenue_of(business.year))} of takings a year. Shingle knows "
        "only the UK's threshold and rate, so check that figure against your own tax office's."
    )
