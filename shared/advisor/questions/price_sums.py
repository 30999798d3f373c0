"""Answers about changing what is offered: other prices, money off, and one service more or less."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

from shared.advisor.questions.offer_sums import offer_on_many
from shared.advisor.questions.question import Answer, Business
from shared.advisor.questions.sums import USUAL_STEP, Which, gain_in, tried, working_of
from shared.advisor.scenarios import Direction, WhatIf
from shared.catalog.catalog import Package
from shared.core import money
from shared.core.errors import Invalid
from shared.core.model import Model
from shared.core.money import figure
from shared.core.text import Name, listed
from shared.pricing.line import TIERS
from shared.pricing.what_if import rise_to_goal
from shared.reading.fields import Hours, Money, MoneyChange, Percent, Volume
from shared.reading.months import NamedMonths


class NewPrices(Which):
    percent: Percent | None = None
    amount: MoneyChange | None = None
    price: Money | None = None
    direction: Direction = "up"


class MoneyOff(Model):
    package_id: str = ""
    percent: Percent | None = None
    amount: Money | None = None
    offered: Money | None = None
    price: Money | None = None
    times_a_year: Volume = Decimal(1)
    share: Percent | None = None  # of sales
    months: NamedMonths = ()


class SomethingNew(Model):
    hours: Hours
    direct_cost: Money = Decimal(0)
    price: Money | None = None
    name: Name = "New service"


def change_prices(business: Business, given: NewPrices) -> Answer:
    is_ours = (given.percent, given.amount, given.price) == (None, None, None)
    usual = -USUAL_STEP if given.direction == "down" else USUAL_STEP
    ids = [] if given.which in TIERS else [p.id for p in business.packages(given.which)]
    scenario, found = tried(
        business,
        package_ids=ids,
        tier=given.which if given.which in TIERS else None,
        percent=usual if is_ours else given.percent,
        amount=given.amount,
        price=given.price,
        # One package's price was there to be seen, so a lower one is meant.
        direction="either" if len(ids) == 1 and given.direction == "up" else given.direction,
    )
    how = list(found.in_words)
    if is_ours:
        how.insert(0, f"You named no figure, so this tries {USUAL_STEP}%. {_verdict(business)}")
    what = f"a {'cut' if usual < 0 else 'rise'} of {USUAL_STEP}%" if is_ours else "that"
    told = f"If you sell as many as before, {what} leaves you {gain_in(business, found)}."
    step = "Confirm it to change your storefront, or try another figure."
    changes = tuple(one.in_a_line() for one in found.changes)
    return Answer(told, tuple(how), step, None, scenario, is_ours, changes)


def _verdict(business: Business) -> str:
    if rise := rise_to_goal(business.year):
        return f"Today's prices are {figure(rise, 1)}% under what your goal needs."
    return "Today's prices already reach your goal, so this is a choice."


def discount(business: Business, given: MoneyOff) -> Answer:
    package = next(iter(business.packages(given.package_id)), None)
    usual = package or business.best_seller
    percent, amount = given.percent, given.amount
    full = None if given.price == usual.price else given.price
    if given.offered is not None:
        # Under the price of one hour, it is an offer for one hour and not for the whole job.
        is_for_one = given.offered < usual.price
        asked = Fraction(full or (usual.price if is_for_one else usual.sale_value))
        if given.offered >= asked:
            told = f"is not under the usual {business.exactly(asked)}. Which service is it for?"
            raise Invalid("invalid_input", f"offered: {told}")
        percent = money.half_up(100 - 100 * Fraction(given.offered) / asked, 12)
    is_ours = percent is None and amount is None
    if given.share is not None or given.months:
        return _on_many(business, given, percent)
    off = {
        "package_id": package and package.id,
        "percent": USUAL_STEP if is_ours else percent,
        "amount": amount,
        "price": full,
        "times_a_year": given.times_a_year,
    }
    _, found = tried(business, discount=off)
    told, *how = working_of(business, found)
    if given.times_a_year == 1:  # one job barely shows in a year
        how = [*found.steps[0].must_be_true, *_if_regular(business, usual, found)]
        how += found.steps[0].assumed
    if is_ours:
        how.insert(0, f"You named no figure, so this tries {USUAL_STEP}% off.")
    step = "Give it only for something in return, such as a quiet slot or payment ahead."
    return Answer(told, tuple(how), step)


def _on_many(business: Business, given: MoneyOff, percent: Decimal | None) -> Answer:
    packages = business.packages(given.package_id)
    if percent is None and not given.amount:
        raise Invalid("input_needed", "percent: is needed, or else an amount off.")
    if given.times_a_year != 1:
        raise Invalid("invalid_input", "timesAYear: leave this empty, with a share or months.")
    if given.price is not None and {given.price} != {package.price for package in packages}:
        raise Invalid("invalid_input", "price: leave this empty, with a share or months.")
    if given.offered is not None and len(packages) != 1:
        raise Invalid("invalid_input", "packageId: choose the one service that the price is for.")
    return offer_on_many(
        business,
        packages,
        percent=percent,
        amount=given.amount,
        percent_of_sales=given.share,
        months=given.months,
    )


def _if_regular(business: Business, package: Package, found: WhatIf) -> Iterator[str]:
    """Only of work that is sold often enough to have regulars."""
    year, (before, after) = business.year, (found.effect.before, found.effect.after)
    weeks, sold = (
        year.terms.weeks_per_year,
        year.sales[business.live.catalog.packages.index(package)],
    )
    if before and after and sold >= weeks:
        off = before.revenue - after.revenue
        yield (
            f"For a regular it adds up: {business.whole(off * 12)} a year if they come monthly, "
            f"and {business.whole(off * weeks)} if weekly."
        )


def new_service(business: Business, given: SomethingNew) -> Answer:
    scenario, found = tried(business, add=[dict(given)])
    told, *how = (*found.steps[0].must_be_true, *found.steps[0].assumed)
    if "name" not in given.model_fields_set:
        told = told.replace(f"“{given.name}”", "It")
        return Answer(told, tuple(how), "To put it on your storefront, give it a name.")
    step = "Put it on your storefront, if the price looks right."
    return Answer(told, tuple(how), step, scenario=scenario, is_our_figure=given.price is None)


def rate_needed(business: Business) -> str:
    rate = business.exactly(business.year.hourly_rate)
    return f"Your goal needs {rate} from each hour of work, on top of the job's own costs."


def drop_service(business: Business, given: Which) -> Answer:
    named = business.packages(given.which)
    scenario, found = tried(business, drop=[package.id for package in named])
    names = listed([business.name_of(package) for package in named])
    told = f"Stopping {names} leaves you {gain_in(business, found)}."
    if sum(step.gain for step in found.steps) < 0:
        step = "Stop it only if other work will fill the time. Otherwise raise its price first."
    else:
        step = "Take it off your storefront, if other work will fill the time."
    return Answer(told, working_of(business, found), step, scenario=scenario)
