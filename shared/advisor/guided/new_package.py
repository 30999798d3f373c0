"""A typed request such as "add Nail trim, 15 min, £10". The owner confirms it before it is live."""

from typing import Any

from shared.catalog.live_catalog import LiveCatalog
from shared.core.errors import Invalid
from shared.core.text import capitalised
from shared.reading.amounts import Written, amount_pattern
from shared.reading.lists.items import Source
from shared.reading.lists.service_line import read_line
from shared.reading.lists.style import ListStyle
from shared.reading.text import plain, starts

_ADDING = r"(?:please )?add (?:(?:an? )?(?:new )?(?:package|service)\b[:,]? (?:called |for )?)?"
_LONGEST = 300  # characters


def read_new_package(typed: str, live: LiveCatalog) -> dict[str, Any] | None:
    """None unless it asks to add one thing at a price. Raises the question that is open on it."""
    said = plain(typed[:_LONGEST])
    if not (adding := starts(said, _ADDING)):
        return None
    line = said[adding.end() :]
    if starts(line, rf"(?:{amount_pattern()})(?:%|p| \w+)? (?:to|on|onto)\b"):  # a rise
        return None
    item, *others = read_line(line, Source(where="that", text=line), ListStyle(live.currency))
    if not item.name or (item.price is None and not item.question):
        return None
    doubts = {
        item.question.text if item.question else "": item.question,
        "Add one price at a time.": others,
        f"What is “{item.description}”? Leave it out, and add it in Packages.": item.description,
        "How long does one take? Say it all again with that, like this: add Trim, 30 min, 15.": (
            not (item.hours or item.is_add_on)
        ),
    }
    if doubt := next((text for text, is_open in doubts.items() if is_open), None):
        raise Invalid("not_understood", doubt)
    price = item.price and Written.of(item.price, "", item.currency_mark)
    fields = item.but(name=capitalised(item.name), price=price).as_input()
    return fields | {"segmentId": live.catalog.segments[0].id}
