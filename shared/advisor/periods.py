"""Calendar weeks, months, quarters and years. A week starts on Monday."""

from datetime import date, timedelta
from typing import Literal, NamedTuple

from dateutil.relativedelta import relativedelta

Period = Literal["week", "month", "quarter", "year"]
_MONTHS: dict[Period, int] = {"month": 1, "quarter": 3, "year": 12}


class Span(NamedTuple):
    first: date
    last: date

    def holds(self, day: date) -> bool:
        return self.first <= day <= self.last


def length_of(period: Period) -> relativedelta:
    return relativedelta(weeks=1) if period == "week" else relativedelta(months=_MONTHS[period])


def span_from(first: date, period: Period) -> Span:
    return Span(first, first + length_of(period) - timedelta(days=1))


def span_around(day: date, period: Period) -> Span:
    if period == "week":
        return span_from(day - timedelta(days=day.weekday()), period)
    return span_from(date(day.year, day.month - (day.month - 1) % _MONTHS[period], 1), period)


def name_of(span: Span, period: Period) -> str:
    first = span.first
    return {
        "week": f"Week of {first.day} {first:%b}",
        "month": f"{first:%b %Y}",
        "quarter": f"Q{first.month // 3 + 1} {first.year}",
        "year": str(first.year),
    }[period]
