"""How much an owner works: "25 hrs/wk", "6 weeks off", "going on 4 yrs"."""

import re
from decimal import Decimal
from fractions import Fraction

from shared.core.money import Exact, half_up
from shared.reading.counts import read_count
from shared.reading.durations import HOUR, MINUTE, read_duration
from shared.reading.periods import PERIODS_A_YEAR, take_periods
from shared.reading.text import any_of, compiled, holds, in_digits, is_only, plain, unhedged
from shared.reading.unclear import Unclear

WEEKS = any_of("weeks, wks")
_TIME_OFF = any_of("off, holidays?, vacation, leave, except, apart from, minus")
_OF_WORK = any_of("billable, paid, on jobs")
_HOURS_A_DAY = rf"(?P<hours>\d\d?(?:\.\d\d?)?) ?{HOUR}(?: (?:an?|per) day|/day| days?)"
_DAYS_A_WEEK = r"(?P<days>[1-7](?:\.5)?) days(?: (?:a|per) week|/w(?:ee)?k)"
_JOINED = r"\W+(?:(?:for|at|of|and|x) )?"
_HOLIDAY = r"(?:at|for|in|over) (?:the )?" + any_of("""xmas, christmas, easter, new year, summer,
    winter, spring, autumn, august, half[ -]term, thanksgiving, eid, diwali, sickness, illness""")
_BREAK = (
    r"(?<![\w.-])(a|\d\d?) (?:more |extra )?(week|wk|fortnight)s?"
    rf"(?: (?:off|holidays?|vacation|leave|sick)\b(?: {_HOLIDAY})?| {_HOLIDAY})"
)
_NO_TIME = any_of(rf"""(?<![\d.,:])0(?![\d:]|[.,]\d)(?: ?(?:{HOUR}|{MINUTE}))?, zero, none, nothing,
    nil, no (?:extra )?(?:time|hours|work), (?:does|do) ?(?:not|n['’]?t) take any(?: time)?,
    (?:just|only|it['’]?s|it is) an? (?:flat |extra )?(?:fee|charge|surcharge)""")
_BESIDE_NO_TIME = any_of("""it['’]?s, that['’]?s, it, that, is, takes?, me, at all, really, n/a, no,
    just, only, a, as, because, cos, extra""")
_USUAL_MINUTES = range(5, 481)
_FEWEST_WITHOUT_A_PRICE = 15
_LEAST_AN_HOUR = 5  # in pounds, dollars or euros; a goal sets it for smaller units
_HOURS_AT_A_QUARTER_PAY = 8000  # in which a year's goal would be earned


def with_weekly_hours(text: str) -> str:
    """ "6 hours a day, 5 days a week" becomes "30 hours a week"."""

    def weekly(said: re.Match[str]) -> str:
        return f"{Decimal(said['hours']) * Decimal(said['days'])} hours a week"

    for parts in ((_HOURS_A_DAY, _DAYS_A_WEEK), (_DAYS_A_WEEK, _HOURS_A_DAY)):
        text = compiled(r"(?<![\d.-])" + _JOINED.join(parts)).sub(weekly, text)
    return text


def with_time_off_summed(text: str) -> str:
    """ "5 weeks off plus a week at xmas" becomes "6 weeks off"."""

    def in_all(said: re.Match[str]) -> str:
        weeks = (
            (int(count) if count.isdigit() else 1) * (2 if unit.lower() == "fortnight" else 1)
            for count, unit in compiled(_BREAK).findall(said[0])
        )
        return f"{sum(weeks)} weeks off"

    def of_a_run(said: re.Match[str]) -> str:
        return in_all(said) if compiled(_TIME_OFF).search(said[0]) else said[0]

    digits = in_digits(text)
    summed = compiled(rf"{_BREAK}(?:,? (?:plus|and|[&+]) {_BREAK})*").sub(of_a_run, digits)
    return text if summed == digits else summed


def is_no_time(text: str) -> bool:
    """As for a fee, which is no job."""
    said = plain(text[:200])
    return bool(holds(said, _NO_TIME)) and is_only(said, f"{_NO_TIME}|{_BESIDE_NO_TIME}")


def check_not_minutes(text: str, price: Decimal | None, yearly_goal: Exact | None) -> None:
    """A bare "45" is asked about where that many hours would earn next to nothing.

    `price` is a whole sale's, and None where that is not known.
    """
    bare = unhedged(in_digits(plain(text)))
    if not (re.fullmatch(r"\d{1,3}", bare) and (number := int(bare)) in _USUAL_MINUTES):
        return
    least = max(Fraction(_LEAST_AN_HOUR), Fraction(yearly_goal or 0) / _HOURS_AT_A_QUARTER_PAY)
    if Fraction(price) < least * number if price else number >= _FEWEST_WITHOUT_A_PRICE:
        raise Unclear(f"Is that minutes or hours? Write “{number} min” or “{number} hours”.")


def read_hours_a_week(text: str) -> Decimal:
    said = compiled(_OF_WORK).sub(" ", with_weekly_hours(unhedged(in_digits(plain(text)))))
    length, periods = take_periods(said)
    if periods - {"week"} or re.search(r"(?i)\bda(?:y|ily)", said):
        raise Unclear("How many hours is that in a week?")
    return read_duration(length) or _number_of(HOUR, length, "How many hours is that in a week?")


def read_weeks(text: str) -> Decimal:
    """The weeks worked in a year, which may be given as those taken off."""
    said, is_time_off = compiled(_TIME_OFF).subn(" ", text)
    said, periods = take_periods(re.sub(r"(?i)\b(1|one) week\b", "1 weeks", said))
    question = "How many weeks do you work in a year?"
    if periods - {"year"}:
        raise Unclear(question)
    weeks = _number_of(WEEKS, compiled(_OF_WORK).sub(" ", said), question)
    return PERIODS_A_YEAR["week"] - weeks if is_time_off else weeks


def read_years(text: str) -> Decimal:
    said = re.sub(r"\ba (?=year|month)", "1 ", plain(text).lower())
    said = re.sub(r"(?<![a-z])(year|yr|month)\b", r"\1s", said)  # or they are read as periods
    question = "How many years is that?"
    if "months" in said:
        return half_up(_number_of("months", said, question) / 12, 2).normalize() + 0
    return _number_of("years|yrs|y", said, question)


def _number_of(unit: str, text: str, question: str) -> Decimal:
    count = read_count(text)
    if count.period or not compiled(f"(?:{unit})?").fullmatch(count.of):
        raise Unclear(question)
    return count.number
