"""How many, as owners say it: "12 a week", "about three dogs a month", "40 pa"."""

import re
from decimal import Decimal
from typing import NamedTuple

from shared.reading.amounts import amount_pattern, read_amount
from shared.reading.durations import HOUR, MINUTE
from shared.reading.periods import PERIODS_A_YEAR, Period, take_periods
from shared.reading.text import any_of, compiled, holds, in_digits, plain, unhedged
from shared.reading.unclear import Unclear

# Beside a figure, these change nothing.
FILLER = any_of("""i, we, it, that, i['’]?(?:m|d|ve), it['’]?s, am, is, are, be, can, could, would,
    do, did, get, have, sell, handle, manage, take, work, working, guess, think, reckon, so, my,
    our, the, of, them, those, us, for, at, in, all, total, up to, max, maximum, most, tops, now,
    realistically, currently, plus, also, want(?: to)?, (?:plan|hope) to, to(?= (?:do|work))""")
# What is counted may be anything but these, which change what the figure means.
_CHANGES_IT = any_of("""an?, per, each, every, other, or, to, not, no, more, less, fewer, extra,
    over, under, dozen, hundred, half, daily, nightly, weekends?, terms?, seasons?, percent""")
_NOT_A_SALE = any_of(rf"{HOUR}, {MINUTE}, days?, nights?, weeks, months, years")
# Twenty weekly clients are far more than twenty sales.
_CLIENTS = any_of("clients?, regulars?, customers?")
_TIMES = {"once": "1", "twice": "2"}
_WORDS = r"[^\W\d_][\w'’-]*(?: [^\W\d_][\w'’-]*){0,2}"


class Weekly(Decimal):
    """Sales in a working week. They become a year's once its weeks are there to count them."""


class Monthly(Decimal):
    """A year's sales that were given by the month."""


class Count(NamedTuple):
    number: Decimal
    of: str  # what is counted, if that was said
    period: Period | None

    @property
    def sales(self) -> Decimal:
        """A year's, or else a `Weekly`."""
        if self.period in ("week", "fortnight"):
            return Weekly(self.number if self.period == "week" else self.number / 2)
        yearly = self.number * PERIODS_A_YEAR[self.period or "year"]
        return Monthly(yearly) if self.period == "month" else yearly


def read_count(text: str) -> Count:
    """One number, with at most a few words for what it counts, and how often."""
    said = re.sub(r"\b(?:once|twice)\b", lambda times: _TIMES[times[0]], plain(text).lower())
    said = re.sub(r"\b(half )?a dozen\b", lambda dozen: "6" if dozen[1] else "12", said)
    said, periods = take_periods(unhedged(in_digits(said)))
    said = " ".join(compiled(rf"{FILLER}|[:=]|^[-–—] ").sub(" ", said).split()).strip(" ,.!?")
    check_one_figure(said)
    found = compiled(rf"(?P<figure>{amount_pattern()})(?: ?(?P<of>{_WORDS}))?").fullmatch(said)
    number = read_amount(found["figure"]) if found else None
    if not found or number is None or number.mark or len(periods) > 1:
        raise Unclear("How many is that, as one number?")
    if holds(found["of"] or "", _CHANGES_IT):
        raise Unclear("How many is that in all, in a week, a month or a year?")
    return Count(Decimal(number), found["of"] or "", next(iter(periods), None))


def read_sales(text: str) -> Count:
    count = read_count(text)
    if holds(count.of, _CLIENTS):
        raise Unclear("How many jobs is that? Each visit to a regular client counts as one.")
    if holds(count.of, _NOT_A_SALE):
        raise Unclear("That is a length of time. How many jobs is it?")
    return count


def read_volume(text: str) -> Decimal | None:
    try:
        return read_sales(text).sales
    except Unclear:
        return None


def check_one_figure(text: str) -> None:
    figures = list(compiled(amount_pattern()).finditer(text))
    if figures[1:]:
        raise Unclear("That gives more than one figure. Which one is most typical?")
