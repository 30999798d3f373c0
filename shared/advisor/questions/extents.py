"""More ways to fill a field, for how far something goes: its months, its share and its count."""

from shared.advisor.questions import plan_figures, readers
from shared.advisor.questions.figures import Figure
from shared.advisor.questions.readers import Reader
from shared.advisor.questions.said import Said
from shared.core.text import duration
from shared.diary.availability import WEEKDAYS
from shared.reading.months import months_in_words
from shared.reading.periods import PERIODS_A_YEAR
from shared.reading.text import holds, starts

_TIMES_THE_PLAN = 5
_DAILY = r"\b(?:(?:a|per|each|every) day|daily)\b"


def months(said: Said) -> str:
    return months_in_words(said.run_of_months) if said.run_of_months else ""


def months_of_a_change(said: Said) -> str:
    """ "10 more in December" is 10 more in the year, whatever the month."""
    is_outright = all(one.role == "by" and one.kind == "number" for one in said.figures)
    return "" if is_outright and not any(one.per for one in said.figures) else months(said)


def weekday(said: Said) -> str:
    """The last, as in "from Monday to Friday"."""
    return WEEKDAYS[said.weekdays[-1]] if said.weekdays else ""


def share(said: Said) -> str:
    found = _share_in(said)
    said.used.update(filter(None, [found]))
    return found.text if found else ""


def _share_in(said: Said) -> Figure | None:
    """Alone, "10% of" is more likely a slip for "10% off"."""
    shares = (f for f in said.figures if f.kind == "percent" and starts(said.text[f.end :], "of"))
    return next(shares, None) if said.figures[1:] else None


def services_or_one(said: Said) -> str:
    """All that fit where it is for many sales, and else the one that sells most."""
    is_for_many = said.run_of_months or _share_in(said)
    return readers.services(said) if is_for_many else readers.service()(said)


def sales(way: str) -> Reader:
    """A bare number, whatever its size, with its period: "more", "fewer", or "" for in all."""

    def read(said: Said) -> str:
        if holds(said.text, _DAILY):  # how many days are worked is not known
            return ""
        for one in said.figures:
            its_way = ("fewer" if _is_fewer(said) else "more") if one.role == "by" else ""
            if (
                one.kind == "number"
                and one not in said.used
                and one.role != "from"
                and its_way == way
                and not _could_be_takings(said, one)
            ):
                said.used.add(one)
                period = one.per if one.per in PERIODS_A_YEAR else said.keyword("how_often")
                return f"{one.text} a {period if period in PERIODS_A_YEAR else 'year'}"
        return ""

    return read


def _could_be_takings(said: Said, one: Figure) -> bool:
    """ "Set my sales to 50,000 a year"."""
    year = said.live.year() if said.has(("sale",)) else None
    times = plan_figures.times_a_year(one.per) or 1
    return year is not None and one.value * times > year.total_sales * _TIMES_THE_PLAN


def _is_fewer(said: Said) -> bool:
    return bool(said.keyword("fewer")) or said.is_down


def percent_of_sales(said: Said) -> str:
    """ "Lose 20% of" is a change, and "only do half of" is what is left."""
    found = next((one for one in said.figures if one.kind == "percent"), None)
    if found is None:
        return ""
    said.used.add(found)
    if found.role != "by" and not said.keyword("fewer") and starts(said.text[found.end :], "of"):
        return str(found.value - 100)
    return f"-{found.text}" if _is_fewer(said) else found.text


def work_lost(said: Said) -> str:
    """ "Down 30%" is what goes, and "30% of my usual" what is left."""
    if not (found := readers.take(said, "percent")):
        return said.keyword("no_work") and "100"
    is_left = found.role != "by" and not said.keyword("fewer")
    is_left = is_left and bool(found.role or starts(said.text[found.end :], "of"))
    return str(100 - found.value) if is_left or found.role == "to" else found.text


def services_with_a_price(said: Said) -> str:
    return readers.services(said) if any(one.role == "to" for one in said.figures) else ""


def price_of_a_service(said: Said) -> str:
    return plan_figures.price("to")(said) if said.packages else ""


def round_trip(said: Said) -> str:
    """ "An hour away" is two there and back."""
    found = next((one for one in said.figures if one.kind == "hours"), None)
    if found is None:
        return ""
    said.used.add(found)
    return found.text if said.keyword("both_ways") else duration(found.value * 2)
