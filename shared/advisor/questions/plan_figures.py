"""Readers for a figure that the plan already has, which may be replaced or moved by so much."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from shared.advisor.questions import readers
from shared.advisor.questions.figures import Figure, Role
from shared.advisor.questions.readers import Reader, take
from shared.advisor.questions.said import CALENDAR_PERIODS, Said
from shared.catalog.catalog import Package
from shared.core.money import figure as in_figures
from shared.core.money import to_minor_unit
from shared.reading.goals import kind_named
from shared.reading.periods import PERIODS_A_YEAR
from shared.reading.text import any_of, compiled, ends, holds

_SLIP = 4  # times a price, or that share of it
_HIGHEST_BARE_RATE = 60  # percent
_NOT_THE_PRICE = any_of("time, length, duration, deposit, share, minimum, limit")
_TIME_AWAY = any_of("off, holidays?, vacation, leave, away, break")
_TAKING = any_of("take, taking")
_SETTING_ASIDE = any_of("take, taking, add(?:ed|ing)?, put(?:ting)? by, saving")
# The "sales" of "how many sales for 30k" does not make that a goal in sales.
_WHAT_IS_COUNTED = r"\b(?:many|number of|amount of) (?:more |extra )?\w+"
_WEEKLY = ("week", "")
_A_STEP: tuple[Role, ...] = ("by",)


def price(*roles: Role) -> Reader:
    """Only an amount that could be the price, or the change in price, of all that it is for."""

    def read(said: Said) -> str:
        found = take(said, "money", roles, fits=lambda one: _could_be_a_price(said, one))
        sign = "-" if found and found.role == "by" and said.is_down else ""
        return f"{sign}{found.text}" if found else ""

    return read


def _could_be_a_price(said: Said, one: Figure) -> bool:
    named = readers.named_or_hourly(said) or said.last_services
    is_of_another_unit = one.per in ("hour", *CALENDAR_PERIODS) and not all(
        _is_sold_by(package, one.per) for package in named or said.live.catalog.packages
    )
    is_far_off = (
        one.kind == "number"
        and one.role != "by"
        and not said.means("price")
        and _is_far_from(one.value, named)
    )
    between = " ".join(said.words_since_a_service(one) or ())
    return not (is_of_another_unit or is_far_off or holds(between, _NOT_THE_PRICE))


def _is_sold_by(package: Package, per: str) -> bool:
    minutes = package.appointment_minutes or package.hours * 60
    return package.per == per or (per == "hour" and minutes == 60)


def _is_far_from(amount: Decimal, packages: Sequence[Package]) -> bool:
    prices = [package.price for package in packages if package.price]
    return bool(prices) and not min(prices) / _SLIP <= amount <= max(prices) * _SLIP


def _is_a_step(said: Said, one: Figure, unless_after: str) -> bool:
    return one.role == "by" and not ends(said.text[: one.start], unless_after)


def rate(said: Said) -> str:
    """ "Up by 5%" may be five points or a twentieth, so it is left to be asked about."""
    found = take(said, "percent", fits=lambda one: not _is_a_step(said, one, _SETTING_ASIDE))
    if found is None and said.subject:
        found = take(said, "money", fits=_is_a_bare_rate)
    return f"{found.value}%" if found else ""


def _is_a_bare_rate(one: Figure) -> bool:
    """ "Set my tax to 30". With a currency or a period it is an amount, unless it is nothing."""
    is_bare = one.kind == "number" and not one.per and 1 <= one.value <= _HIGHEST_BARE_RATE
    return one.role == "to" and (is_bare or not one.value)


def goal(said: Said) -> str:
    """With no period it is a year's, if that is nearer the owner's own than a month's would be."""
    own = said.live.terms.income_goal
    named = kind_named(compiled(_WHAT_IS_COUNTED).sub("", said.text))
    if named in (None, own.kind) and (yearly := _goal_moved(said)) is not None:
        each = yearly / PERIODS_A_YEAR[own.period]
        period = own.period if each.denominator == 1 else "year"
        return f"{to_minor_unit(yearly / PERIODS_A_YEAR[period], own.currency)} a {period}"
    found = take(
        said,
        "money",
        per=(*PERIODS_A_YEAR, ""),
        fits=lambda one: not _is_a_step(said, one, _TAKING),
    )
    if found is None:
        return ""
    is_a_year = found.value * 4 > own.yearly
    stated = found.per or said.keyword("period") or ("year" if is_a_year else "month")
    kind = {"revenue": " in revenue", "take_home": " take-home", None: ""}[named]
    return f"{found.text} a {stated}{kind}"


def _goal_moved(said: Said) -> Fraction | None:
    """The year's goal, where the words give a step from the owner's own."""
    own, sign = said.live.terms.income_goal, -1 if said.is_down else 1

    def is_a_step(one: Figure) -> bool:
        return _is_a_step(said, one, _TAKING)

    if step := take(said, "money", per=(*PERIODS_A_YEAR, ""), fits=is_a_step):
        times = times_a_year(step.per or said.keyword("period")) or PERIODS_A_YEAR[own.period]
        return own.yearly + sign * Fraction(step.value) * times
    if step := take(said, "percent", fits=is_a_step):
        return own.yearly * (1 + sign * Fraction(step.value) / 100)
    return None


def times_a_year(period: str) -> int:
    return next((times for name, times in PERIODS_A_YEAR.items() if name == period), 0)


def _adds_work(said: Said) -> bool:
    """ "Work 5 more hours", or "cut my holiday by 2 weeks"."""
    if not any(one.role == "by" for one in said.figures):
        return False
    if holds(said.text, _TIME_AWAY):
        return bool(said.subject) and said.is_down
    is_of_work = bool(said.subject or holds(said.text, r"\bwork|\bmy hours"))
    return is_of_work and said.means("up") and not said.is_down


def _is_of_time_away(said: Said, one: Figure) -> bool:
    """All of it, as in "set my holiday to 8 weeks"."""
    before = ends(said.text[: one.start], rf"{_TIME_AWAY}(?: up| down)?(?: to| at| was| were)?")
    return one.role == "to" and bool(before)


def less(reader: Reader) -> Reader:
    return lambda said: "" if _adds_work(said) else reader(said)


def hours_less(said: Said) -> str:
    return less(readers.figure("hours", "by", per=_WEEKLY))(said)


def hours_a_week(said: Said) -> str:
    if _adds_work(said) and (more := take(said, "hours", _A_STEP, _WEEKLY)):
        return in_figures(said.live.terms.billable_hours_per_week + more.value)
    return readers.figure("hours", "to", "", per=_WEEKLY)(said)


def days_a_week(said: Said) -> str:
    found = take(said, "days", ("to", ""), _WEEKLY, lambda one: not _is_of_time_away(said, one))
    return found.text if found else ""


def weeks_a_year(said: Said) -> str:
    if away := take(said, "weeks", fits=lambda one: _is_of_time_away(said, one)):
        return in_figures(PERIODS_A_YEAR["week"] - away.value)
    if _adds_work(said) and (more := take(said, "weeks", fits=lambda one: one.role == "by")):
        return in_figures(said.live.terms.weeks_per_year + more.value)
    # Otherwise a small number of weeks is time off.
    is_of_work = said.subject and not holds(said.text, _TIME_AWAY)
    told = take(said, "weeks", fits=lambda one: one.role == "to") if is_of_work else None
    return told.text if told else readers.figure("weeks", "to")(said)
