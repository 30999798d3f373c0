"""The dates, times and signed amounts in an export's cells."""

import re
from contextlib import suppress
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from shared.core.money import half_up
from shared.core.patterns import LazyPattern
from shared.reading.amounts import Written, read_amount, reads_two_ways
from shared.reading.tables.sheets import Exact

_LONGEST = 60  # characters
_LARGEST = 10**9
_YEARS = range(2000, 2100)
MONTHS = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
_MONTH_NUMBERS = {
    name[:letters]: number for number, name in enumerate(MONTHS, 1) for letters in (3, 4, 9)
}
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<year>\d{4}|\d\d)"
_DATES = tuple(
    LazyPattern(
        rf"{_WEEKDAY}{pattern}(?:$|,?(?:[ T]| at | - )\d\d?(?:[:.h]\d\d| ?[ap]m))",
        re.IGNORECASE | re.ASCII,
    )
    for pattern in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        rf"(?P<day>\d\d?)(?P<either>[-/.]) ?(?P<month>\d\d?)(?P=either) ?{_YEAR}",
        rf"{_DAY}\.?(?: of |[-/ ])(?P<month>[a-z]{{3,9}})\.?,?[-/ ]{_YEAR}",
        rf"(?P<month>[a-z]{{3,9}})\.?[-/ ]{_DAY},?[-/ ]{_YEAR}",
    )
)
_CLOCK = LazyPattern(r"(?<![\d:])(\d\d?)(?::(\d\d)(?::\d\d)?|(?= ?[ap]m)) ?([ap])?", re.IGNORECASE)


class Days(NamedTuple):
    """What a date could be. "13/02/27" has only the first, and "2027-02-03" is the same in both."""

    day_first: date | None
    month_first: date | None


def days_in(cell: str) -> Days | None:
    found = next(filter(None, (pattern.match(cell[:_LONGEST]) for pattern in _DATES)), None)
    if found is None:
        return None
    year, said = int(found["year"]) + 2000 * (len(found["year"]) == 2), found["month"].lower()
    day, month = int(found["day"]), int(said) if said.isdigit() else _MONTH_NUMBERS.get(said, 0)
    written = _date(year, month, day)
    days = Days(written, _date(year, day, month) if "either" in found.re.groupindex else written)
    return days if any(days) else None


def _date(year: int, month: int, day: int) -> date | None:
    with suppress(ValueError):
        return date(year, month, day) if year in _YEARS else None
    return None


def minutes_between(start: str, end: str) -> int | None:
    """None where either has no time of day, or they are on different days."""
    began, ended = _minute_of(start), _minute_of(end)
    if began is None or ended is None or days_in(end) not in (None, days_in(start)):
        return None
    return ended - began if ended > began else None


def _minute_of(cell: str) -> int | None:
    found = _CLOCK.search(cell[:_LONGEST])
    if found is None:
        return None
    hour, half = int(found[1]), (found[3] or "").lower()
    return (hour % 12 + 12 * (half == "p") if half else hour) * 60 + int(found[2] or 0)


def money_in(cell: str, point: str = "") -> Written | None:
    """Accounts write a minus as "-£5", "£-5", "5-" or "(5)". `point` is the file's decimal sign."""
    if len(cell) > _LONGEST:
        return None
    bare, signs = re.subn(r"^\((.*)\)$|^([^\d]*)[-−–]|(?<=\d)-$", r"\1\2", cell)
    amount = read_amount(bare.removeprefix("+").strip()) if signs < 2 else None
    if amount is None or amount > _LARGEST:
        return None
    value: Decimal = amount
    if reads_two_ways(amount.digits) and amount.digits[-4] == (
        "." if type(cell) is Exact else point
    ):
        value = Decimal(amount.digits.replace(",", "."))
    if int(value.as_tuple().exponent) < -3:
        value = half_up(value, 3)
    return Written.of(-value if signs else value, amount.digits, amount.mark)
