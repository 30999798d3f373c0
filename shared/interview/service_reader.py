"""Services as an owner types them in the interview: "Deep clean, 4 hours, $220, $15 in supplies".

A service needs no price here, and no word goes on the storefront unless it follows "includes".
"""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from shared.core.text import capitalised
from shared.interview.job_time import NO_TIME
from shared.interview.question import Patch, not_understood
from shared.reading.amounts import NUMBER, Written, read_number
from shared.reading.blocks import BLOCK, is_a_block
from shared.reading.durations import DURATION
from shared.reading.lists.details import LENGTH_RANGE, details_in
from shared.reading.lists.items import Item, Source
from shared.reading.lists.service_line import read_line
from shared.reading.lists.style import ListStyle
from shared.reading.sizes import GRADE
from shared.reading.text import ROUGHLY, any_of, compiled, holds, is_only, plain, starts, unhedged
from shared.reading.units import NOUNS, VISITS
from shared.reading.working_time import is_no_time

EXAMPLE = "Standard package, 2 hours, 150"

_LONGEST_LINE = 500
_ALREADY_COUNTED = any_of("""including, incl?, with, and, my, all, the, travel, editing, prep,
    driving, drive, admin, supplies, materials, expenses, vat, gst""")
_LEADS_TO_A_TIME = r"^(?:it )?takes(?: me)? "
_WITH_THE_REST_OF_IT = rf",? (?:with|including|incl?)(?: {_ALREADY_COUNTED})+\.?$| (?:max|all in)$"
_HEADS = "guests|people|students|kids"


class Typed(NamedTuple):
    fields: Patch
    said: str  # the line that it was read from


def one_to_a_line(text: str, home: str) -> Iterator[str]:
    """A line of one service's sizes stays whole, since only its start says what they are of."""
    for line in text.splitlines():
        if len(line) <= _LONGEST_LINE and _is_of_sizes(plain(line), home):
            yield _without_add(line)
            continue
        first, *later = _parted(line)
        lead_in = starts(first, rf"([^\d:]+: ?){GRADE}")
        yield first
        for part in later:
            yield lead_in[1] + part.strip() if lead_in and starts(part, GRADE) else part


def _is_of_sizes(line: str, home: str) -> bool:
    items = read_line(line, Source(where="", text=""), ListStyle(home))
    return all(item.option and not item.question for item in items)


def _without_add(line: str) -> str:
    return re.sub(r"(?i)^add (?!on\b)", "", line)


def _parted(text: str) -> Iterator[str]:
    """ "Ovens, carpets and windows" are three, and "Mini 1 hour, Full 2 hours" are two."""
    for line in text.split(";"):
        if len(line) > _LONGEST_LINE:
            raise not_understood(f"Put each service on its own short line, like this: {EXAMPLE}.")
        line = _without_add(line)
        if ", " in line and not holds(line, r"\d|includes") and not DURATION.search(line):
            yield from ", ".join(line.rsplit(" and ", 1)).replace(",,", ",").split(", ")
            continue
        start = 0
        for joint in re.finditer(r"(?:,| and) (?=([^\W\d][^,]*))", line):
            is_another = DURATION.search(joint[1]) and details_in(joint[1]).has_words
            is_new = DURATION.search(line[start : joint.start()]) and is_another
            if is_new and not starts(joint[1], r"(?:incl|plus|with|min|a half)"):
                yield line[start : joint.start()]
                start = joint.end()
        yield line[start:]


def read_hours(text: str) -> Patch | None:
    """From text that names no service, such as "about 2 hours"."""
    if re.fullmatch(NUMBER, text):
        return {"hours": text}
    said = compiled(_LEADS_TO_A_TIME).sub("", unhedged(plain(text[:_LONGEST_LINE])))
    details = details_in(compiled(_WITH_THE_REST_OF_IT).sub("", said))
    is_clear = is_only(details.rest, _ALREADY_COUNTED) or not details.has_words
    return (
        {"hours": details.hours}
        if details.hours and is_clear and not holds(text, LENGTH_RANGE)
        else None
    )


def as_typed(item: Item, said: str) -> Typed:
    """Raises the question that is open about it."""
    item = _settled(item)
    if holds(said, LENGTH_RANGE):
        raise not_understood("That gives a range of time. Use the one that is most typical.")
    name = item.name if item.option or is_a_block(item.name) else _without_its_length(item.name)
    if not holds(name, r"[^\W\d]"):
        raise not_understood(f"I could not tell what that belongs to. Try: {EXAMPLE}.")
    if not (item.option or BLOCK.search(name)) and (other := DURATION.search(name)):
        raise not_understood(f"Is “{other[0]}” part of it? Give all the hours in one sale.")
    if item.confidence == "low":
        raise not_understood(f"Give its name in a few words, like this: {EXAMPLE}.")

    if item.unit_name and is_only(item.unit_name, VISITS):  # one visit is one sale
        item = item.but(per="job", unit_name=None)
    fields = item.but(
        name=name,
        category=capitalised(item.category),
        price=_as_written(item.price, item, said),
        price_high=_as_written(item.price_high, item, said),
    ).as_input()
    if item.per == "other" and not item.unit_name:
        raise not_understood("Each what? Say it with the price, like this: 5 per window.")
    given = {field: value for field, value in fields.items() if value is not None}
    return Typed(given | _remarks(item, said), said)


def _as_written(amount: Decimal | None, item: Item, said: str) -> Written | None:
    """With its digits and its sign, so that it is checked against the business's currency."""
    if amount is None:
        return None
    digits = next((one for one in re.findall(NUMBER, said) if read_number(one) == amount), "")
    return Written.of(read_number(digits) or amount, digits, item.currency_mark)


def _settled(item: Item) -> Item:
    """A price on request needs no figure yet, and "1,200" is read back as thousands."""
    question = item.question
    if question is None or (item.is_on_request and item.price is None):
        return item.but(question=None, confidence="medium" if question else item.confidence)
    if thousands := next((one for one in question.options if one.label == "Thousands"), None):
        return item.but(price=thousands.price, bound=thousands.bound, confidence="medium")
    raise not_understood(question.text.rpartition("”. ")[2])


def _without_its_length(name: str) -> str:
    bare = DURATION.sub("", name, count=1)
    return " ".join(compiled(rf"\(\W*(?:{ROUGHLY})?\W*\)").sub("", bare).split()).strip(" ,-–—")


def _remarks(item: Item, said: str) -> Patch:
    """Each must be how many units a sale has or can have, or what it includes."""
    units = (
        NOUNS["sqft"] if item.per == "sqft" else f"{re.escape(item.unit_name or '')}e?s|{_HEADS}"
    )
    usual = rf"(?:(?:{ROUGHLY}) )?({NUMBER}) ?(?:{units})$|usually ({NUMBER})$"
    at_most = rf"(?:for )?(?:up to|max(?:imum)?\.?(?: of)?|at most) ({NUMBER}) ?(?:{units})$"
    found: Patch = {}
    features: list[str] = []
    for remark in filter(None, item.description.split(", ")):
        is_counted = item.per in ("person", "other", "sqft")
        count, most = starts(remark, usual) if is_counted else None, starts(remark, at_most)
        if count:
            found["unitsPerSale"] = read_number(count[1] or count[2])
        elif most and is_counted:
            found["maximumUnits"] = read_number(most[1])
        elif most and holds(remark, rf"\d ?(?:{_HEADS})$"):  # one price, for a group of that size
            features.append(capitalised(remark))
        elif included := starts(remark, r"(?:(?:it|which) )?includes (.+)"):
            features.append(capitalised(included[1]))
        elif is_no_time(remark) and not item.hours:
            found |= NO_TIME
        elif not (is_only(remark, _ALREADY_COUNTED) or _is_what_costs(remark, said)):
            raise not_understood(
                f"What is “{remark}”? If clients should read it on your storefront, put “includes” "
                "before it. Give another service its own line, and a cost like this: costs me 5. "
                "Otherwise leave it out."
            )
    return found | ({"features": features} if features else {})


def _is_what_costs(remark: str, said: str) -> bool:
    """As "steel" is in "steel costs me £18"."""
    return not remark.split()[3:] and bool(holds(said, rf"{re.escape(remark)} costs? (?:me|us)\b"))
