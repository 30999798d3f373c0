"""Finished rows, checked against what a package can hold and against each other."""

import re
from collections.abc import Sequence
from decimal import Decimal

from shared.core.money import half_up
from shared.core.patterns import LazyPattern
from shared.reading.durations import DURATION, hours_in
from shared.reading.fields import HOURS
from shared.reading.lists.items import LONGEST_NAME, Item, Question
from shared.reading.text import holds, plain
from shared.reading.units import Per

_LONGEST_DESCRIPTION, _LONGEST_TIME = 2000, 100
_TOTAL = LazyPattern(
    r"(?i)\W*(?:(?:grand|sub)[- ]?)?(?:totals?|sum|summe|gesamt\w*|totaal|totale|somme|suma"
    r"|итого|合計|合计|average)"
    r"(?: (?:price|cost|amount|due|value|ttc|ht|all services|\(?(?:inc|ex)\w*\.? .*))?\W*"
)


def is_a_total(name: str) -> bool:
    return len(name) <= LONGEST_NAME and bool(_TOTAL.fullmatch(name))


def duration_in(text: str) -> re.Match[str] | None:
    """The last, which in a range like "2-3 hrs" is the longer."""
    return next(reversed(list(DURATION.finditer(text))), None)


def hours_of(cell: str, is_in_minutes: bool) -> Decimal | None:
    said = plain(cell[:_LONGEST_TIME])
    try:
        if re.fullmatch(r"\d*[.,]?\d+", said):
            number = Decimal(said.replace(",", "."))
            return HOURS.read(half_up(number / 60, 4).normalize() + 0 if is_in_minutes else number)
        return HOURS.read(hours_in(found)) if (found := duration_in(said)) else None
    except ValueError:
        return None


def checked(row: Item) -> Item:
    """With a question about anything that could not be added as it stands."""
    row = row.but(name=" ".join(row.name.split()))
    where, name = row.source.where, row.name
    if row.question:
        return row.but(confidence="low")
    about, text = "name", ""
    if not name:
        text = f"The price in {where} has no name. What is it for?"
    elif len(name) > LONGEST_NAME:
        text = f"The name in {where} is over {LONGEST_NAME} characters."
        text += " What is it called, in short?"
    elif len(row.description) > _LONGEST_DESCRIPTION:
        about, text = "detail", f"The description in {where} is too long. Use only its start?"
        row = row.but(description=row.description[:_LONGEST_DESCRIPTION])
    if not text:
        return row
    question = Question.model_validate({"cell": where, "text": text, "about": about})
    return row.but(question=question, confidence="low")


def by_the_visit(rows: Sequence[Item]) -> list[Item]:
    """Beside "Weekly £60", "Monthly £90" is for one visit, and "Monthly £220" for a month."""

    def says_how_often(row: Item, words: str) -> bool:
        has_a_unit = holds(row.source.text, r"\d ?(?:/ ?|per |an? |p\.?c?)[mw]")
        return bool(row.price and holds(row.name[:LONGEST_NAME], words) and not has_a_unit)

    weekly = [row for row in rows if says_how_often(row, "weekly|fortnight|weeks")]
    dearest = max(weekly, key=lambda row: row.price or 0, default=None)
    if dearest is None or dearest.price is None:
        return list(rows)
    most = 2 * dearest.price
    per: Per = "hour" if dearest.per == "hour" else "job"
    monthly = [r for r in rows if r.per == "month" and says_how_often(r, "monthly")]
    if not any(row.price and row.price <= most for row in monthly):
        return list(rows)
    visits = {
        id(r) for r in (*weekly, *monthly) if r.per in ("week", "month") and (r.price or 0) <= most
    }
    return [row.but(per=per) if id(row) in visits else row for row in rows]
