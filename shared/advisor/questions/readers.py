"""The ways in which a form's field is filled from what was said. None knows which question it
serves, and each figure fills at most one field."""

from collections.abc import Callable, Collection
from datetime import date, timedelta
from decimal import Decimal

from dateutil.relativedelta import relativedelta

from shared.advisor.questions.figures import Figure, Kind, Role
from shared.advisor.questions.question import JOINED_BY
from shared.advisor.questions.said import MONTHS, Said
from shared.catalog.catalog import Package
from shared.core.money import figure as in_figures
from shared.reading.months import length_in, months_in
from shared.reading.text import any_of, ends, holds, starts

Reader = Callable[[Said], str]
_A_CHANGE: tuple[Role, ...] = ("by",)
_DAYS_IN_A_WEEK = 5  # worked
_WEEKS_IN_A_MONTH = 4
_FEWEST_WEEKS_WORKED = 27  # a smaller number of weeks is time off
_COSTS = any_of("costs?(?: me)?, materials?, products?, supplies, parts, ingredients, travel")
_DAY_OF_MONTH = (
    rf"\b(\d\d?)(?:st|nd|rd|th)?(?: of)? (?:{'|'.join(MONTHS)})|\b(\d\d?)(?:st|nd|rd|th)\b"
)


def figure(kind: Kind, *roles: Role, per: Collection[str] | None = None) -> Reader:
    """With no role given, any but a starting point."""

    def read(said: Said) -> str:
        found = take(said, kind, roles, per)
        return found.text if found else ""

    return read


def signed(kind: Kind, *roles: Role) -> Reader:
    def read(said: Said) -> str:
        found = figure(kind, *roles)(said)
        return f"-{found}" if found and said.is_down else found

    return read


def take(
    said: Said,
    kind: Kind,
    roles: Collection[Role] = (),
    per: Collection[str] | None = None,
    fits: Callable[[Figure], bool] = lambda _one: True,
) -> Figure | None:
    for one in said.figures:
        is_free = one not in said.used and is_a(said, one, kind) and (per is None or one.per in per)
        if is_free and _role_of(one) in (roles or ("by", "to", "")):
            if not fits(one):
                said.doubted.add(one)
                continue
            said.used.add(one)
            return one
    return None


def is_a(said: Said, one: Figure, kind: Kind) -> bool:
    if one.kind == "number":
        return kind == ("money" if said.is_money(one) else "number")
    return one.kind == kind


def _role_of(one: Figure) -> Role:
    if one.kind == "weeks" and one.role != "from":
        return "to" if one.value >= _FEWEST_WEEKS_WORKED and one.role != "by" else "by"
    return one.role


def keyword(kind: str) -> Reader:
    return lambda said: said.keyword(kind)


def direction(said: Said) -> str:
    return "down" if said.is_down else ""


def services(said: Said) -> str:
    return JOINED_BY.join(package.id for package in named_or_hourly(said))


def named_or_hourly(said: Said) -> list[Package]:
    """A price by the hour is for those that are charged that way."""
    is_hourly = any(one.per == "hour" and is_a(said, one, "money") for one in said.figures)
    hourly = [p for p in said.live.catalog.packages if is_hourly and p.per == "hour"]
    return said.packages or hourly


def service(number: int = 0) -> Reader:
    """Of several that fit the words, the one that sells most."""

    def read(said: Said) -> str:
        named = [one.packages for one in said.mentions] or [tuple(said.packages)]
        fitting = named[number] if named[number:] else ()
        best = max(fitting, key=lambda p: (p.sales_per_year or 0, p.share), default=None)
        return best.id if best else ""

    return read


def group(said: Said) -> str:
    return said.group.id if said.group else ""


def count(number: int = 0) -> Reader:
    """The number just before that service, or after it as in "x2". The first may stand anywhere."""

    def read(said: Said) -> str:
        counts = [
            (at, one)
            for at, one in zip(said.places, said.figures, strict=True)
            if one not in said.used and is_a(said, one, "number")
        ]
        if said.mentions[1:] and said.mentions[number:]:
            named = said.mentions[number]
            counts = [
                (at, one)
                for at, one in counts
                if named.start - 2 <= at < named.start
                or (at == named.end and ends(said.text[: one.start], "x"))
            ]
        elif number:
            return ""
        said.used.update(one for _, one in counts[:1])
        return next((one.text for _, one in counts), "")

    return read


def total(said: Said) -> str:
    """So much each is multiplied by the count that was read."""
    found = take(said, "money", ("by", "to", "from", ""))
    counted = (one.value for one in said.figures if one in said.used and is_a(said, one, "number"))
    times = next(counted, Decimal(1)) if found and found.per == "sale" else 1
    return "" if found is None else found.text if times == 1 else in_figures(found.value * times)


def cost_of_a_job(said: Said) -> str:
    for one in said.figures:
        before, after = said.text[: one.start], said.text[one.end :]
        is_a_cost = ends(before, rf"{_COSTS}(?: \w+)?") or starts(after, rf"(?:\w+ )?{_COSTS}")
        if is_a_cost and is_a(said, one, "money"):
            said.used.add(one)
            return one.text
    return ""


def how_often(said: Said) -> str:
    period = said.keyword("how_often")
    return f"1 a {period}" if period in ("week", "fortnight", "month") else ""


def days_less(said: Said) -> str:
    found = (
        take(said, "days", _A_CHANGE, per=("week",)) or take(said, "days", _A_CHANGE, per=("",))
        if _is_weekly(said)
        else None
    )
    has_days = any(one.kind == "days" for one in said.figures)
    if found or has_days or not said.weekdays:
        return found.text if found else ""
    return in_figures(Decimal(len(said.weekdays)) / (2 if said.keyword("part_of_a_day") else 1))


def weeks_less(said: Said) -> str:
    """Weeks, a run of days, or months by name."""
    if weeks := take(said, "weeks", _A_CHANGE):
        return weeks.text
    if days := take(said, "days", _A_CHANGE):
        return in_figures(days.value / _DAYS_IN_A_WEEK)
    months = len(months_in(said.text))
    return "" if said.figures or said.weekdays else str(months * _WEEKS_IN_A_MONTH or "")


def months_off(said: Said) -> str:
    """ "Fridays off from March" is for good, and not for March."""
    months = months_in(said.text)
    has_weeks = any(one.kind == "weeks" for one in said.figures)
    is_a_start = len(months) == 1 and holds(said.text, r"\b(?:from|after|starting)\b")
    return "" if is_a_start and not has_weeks else ", ".join(MONTHS[n - 1].title() for n in months)


def length(said: Said) -> str:
    found = length_in(said.text)
    if found and not take(said, "years", ("by", "to", "from", "")):
        take(said, "weeks", ("by", "to", "from", ""))
    return found[0] if found else ""


def _is_weekly(said: Said) -> bool:
    """ "3 days off" happens once, and "2 days less" or "drop a day" every week."""
    return not any(
        one.kind == "days"
        and one.value > 1
        and not one.per
        and starts(said.text[one.end :], "off|holiday")
        for one in said.figures
    )


def period(said: Said) -> str:
    return "" if said.months else said.keyword("period")


def day_gone(said: Said) -> str:
    today = said.today
    if said.weekdays:
        days = (today.weekday() - said.weekdays[0]) % 7
        return str(today - timedelta(days=days or 7 * said.has(("last",))))
    if day := _day_named(said, months_on=-1):
        return str(day)
    back = {
        "day": relativedelta(days=1),
        "week": relativedelta(weeks=1),
        "month": relativedelta(months=1),
        "quarter": relativedelta(months=3),
        "year": relativedelta(years=1),
    }
    gone = said.keyword("gone")
    return str(today - back[gone]) if gone else ""


def day_ahead(said: Said) -> str:
    return str(_day_named(said, months_on=1) or "")


def _day_named(said: Said, months_on: int) -> date | None:
    """The nearest such day, going back or forward from today. A month alone is its first."""
    found = holds(said.text, _DAY_OF_MONTH)
    if not (found or said.months):
        return None
    day = int(found[1] or found[2]) if found else 1
    for step in range(13):
        tried = said.today + relativedelta(months=step * months_on, day=max(day, 1))
        if (tried - said.today).days * months_on >= 0 and tried.month in (
            said.months[:1] or [tried.month]
        ):
            return tried
    return None


def kind_of_post(said: Said) -> str:
    return said.keyword("post") or ("testimonial" if said.quote else "")
