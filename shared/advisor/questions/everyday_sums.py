"""Small everyday answers: a price, a far job, a reminder, and when the advisor checks in."""

from fractions import Fraction
from typing import Literal

from shared.advisor.config import ConfigPatch, update_config
from shared.advisor.questions.question import Answer, Business
from shared.advisor.questions.sums import Which
from shared.core import money
from shared.core.documents import parse
from shared.core.model import Model
from shared.core.text import duration, listed
from shared.diary.availability import Weekday
from shared.reading.days import in_words
from shared.reading.fields import Hours, Money

_IN_THE_FIGURE = 3  # prices


class OneService(Model):
    package_id: str = ""


class FarJob(OneService):
    hours: Hours
    travel_cost: Money | None = None


class CheckIns(Model):
    state: Literal["on", "off"] = "on"
    day: Weekday | None = None


def price_of(business: Business, given: Which) -> Answer:
    live = business.live
    packages = business.packages(given.which) or live.catalog.packages
    each = [f"{p.price_in_words(live.currency)} for {business.name_of(p)}" for p in packages]
    told = f"You charge {listed(each[:_IN_THE_FIGURE])}." if each else "Nothing is on sale."
    how = (*(f"{one}." for one in each[_IN_THE_FIGURE:]), "That is what your storefront shows now.")
    return Answer(told, how, "See whether that is enough.", then="enough")


def far_job(business: Business, given: FarJob) -> Answer:
    year = business.year
    package = next(iter(business.packages(given.package_id)), None) or business.best_seller
    hours, cost = year.work_in(package.line())
    hours, cost = hours + Fraction(given.hours), cost + Fraction(given.travel_cost or 0)
    value, kept = Fraction(package.sale_value), year.terms.share_kept
    floor = year.floor_of(package.line()) * Fraction(package.units_per_sale)
    with_time = floor + Fraction(given.hours) * year.hourly_rate
    least = money.up(with_time + Fraction(given.travel_cost or 0) / kept, 0)
    told = (
        f"With the journey, {business.name_of(package)} at {business.exactly(value)} is "
        f"{'under' if value < least else 'at or above'} the {business.exactly(least)} that your "
        "goal needs from it."
    )
    how = [
        f"It takes {duration(hours)} in all, and leaves {business.exactly(value * kept - cost)} "
        f"after its own costs, or {business.exactly((value * kept - cost) / hours)} an hour."
    ]
    how += ["You gave no cost for the journey, so no fuel is counted."] * (not given.travel_cost)
    if value >= least:
        return Answer(told, tuple(how), "Take it, at your usual price.")
    step = f"Add {business.exactly(Fraction(least) - value)} for travel, or book others nearby too."
    return Answer(told, tuple(how), step)


def reminder(business: Business, given: OneService) -> Answer:
    live = business.live
    package = next(iter(business.packages(given.package_id)), None) or business.best_seller
    link = business.workspace.storefront_url(live.pointer.slug)
    told = (
        f"Hello, it is {live.details.name}. Your next “{package.name}” is due. "
        f"Reply to this message, or see {link}, to arrange a time."
    )
    how = ("That is a message to copy. Shingle does not send it.",)
    return Answer(told, how, "See who is overdue.", then="lapsed")


def check_ins(business: Business, given: CheckIns) -> Answer:
    day = {"checkInDay": given.day} if given.day else {}
    patch = parse(ConfigPatch, {"isCheckInEnabled": given.state == "on", **day})
    config = update_config(business.workspace, patch)
    if config.next_check_in_at is None:
        how = ("Your advisor still answers whenever you ask.",)
        return Answer("Check-ins are stopped.", how, "Ask here to start them again.")
    when = config.local(config.next_check_in_at).date()
    how = ("With nothing new to say, they come less often.",)
    told = f"Check-ins are on. The next is on {when:%A} {in_words(when)}."
    return Answer(told, how, "Choose their time of day in Settings.")
