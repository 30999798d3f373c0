"""Where an owner works, as they type it: alone, or after their trade."""

import re
from collections.abc import Callable

from shared.core.text import capitalised
from shared.reading.text import any_of, compiled, holds, starts

_LEADS_TO_A_PLACE = r"(?:(?:based|located|working) )?(?:in|around|near)|serving|covering"
_MAY_LEAD_TO_A_PLACE = rf"{_LEADS_TO_A_PLACE}|round|across|all over|out of|cover(?: all of)?"
# Each is sure in its own way: by a pause, by its words, or by the capital of a name.
_BEFORE_A_PLACE = (
    rf"(?:[,;.]| [-–—]) ?(?:i['’]?m |we['’]?re )?(?:{_LEADS_TO_A_PLACE}) ",
    r" (?:based|located) (?:in|around|near) ",
    rf" (?:{_LEADS_TO_A_PLACE}) (?=(?-i:[A-Z]))",
)
# What follows "in" here is more of the trade: "a tutor in French", "in your home".
_NO_PLACE = any_of("""english, maths?, french, spanish, german, italian, mandarin, chinese,
    japanese, arabic, latin, physics, chemistry, biology, science, history, music, pilates, yoga,
    gcse, sat, your, my, their, person, homes?, house, clients?, business, all""")
_KEPT_SMALL = any_of("""and, or, of, the, on, upon, in, near, around, to, de, by, only, area,
    online, nearby, surrounds, suburbs""")
_IN_CAPITALS = any_of("usa, uae, nyc, nsw, qld, vic, cbd") + r"|[a-z]{1,2}\d[a-z\d]?|\d[a-z]{2}"
_END_OF_A_PHRASE = (
    r"[,;:!(\n]|(?<!\bst)\.(?: |$)| [-–—] | (?:but|mostly|mainly|doing|since|and (?:i|we|a bit))\b"
)
_MOST_WORDS = 5  # in the name of a place; more is a phrase


def trade_and_place(text: str) -> tuple[str, str]:
    """The place is empty unless the text surely ends in one."""
    for joint in compiled("|".join(_BEFORE_A_PLACE)).finditer(text):
        trade, place = text[: joint.start()].strip(" ,"), text[joint.end() :]
        if trade and place and not (starts(place, _NO_PLACE) or holds(place, r"!|\w{3}\. ")):
            return trade, as_a_place(place)
    return text, ""


def trade_and_place_among(text: str, is_known: Callable[[str], object]) -> tuple[str, str]:
    """The likeliest, where an owner says much else. `is_known` vouches for a place's name."""
    opening = compiled(_END_OF_A_PHRASE).split(text)[0]
    for lead in compiled(rf"\b(?:{_MAY_LEAD_TO_A_PLACE}) ").finditer(text):
        place = compiled(_END_OF_A_PHRASE).split(text[lead.end() :])[0].strip()
        is_named = place[:1].isupper() or holds(lead[0], "based|near|cover") or is_known(place)
        if is_named and 0 < len(place.split()) <= _MOST_WORDS and not starts(place, _NO_PLACE):
            return opening[: lead.start()].strip(), as_a_place(place)
    return opening.strip(), ""


def without_place(trade: str, place: str) -> str:
    """Once the place is known to be Leeds, "plumber in leeds" is "plumber"."""
    named = _names_in(place)
    for joint in compiled(rf"(?:[,;.]| [-–—])? (?:{_MAY_LEAD_TO_A_PLACE}) |, ").finditer(trade):
        rest = trade[joint.end() :]
        if joint.start() and named & _names_in(rest) and not holds(rest, r" in "):
            return trade[: joint.start()]
    return trade


def as_a_place(text: str) -> str:
    """ "auckland nz" is "Auckland NZ". Capitals that the owner typed are left alone."""
    if not text[1:].islower() or len(text.split()) > _MOST_WORDS:
        return text

    def written(word: re.Match[str]) -> str:
        is_a_code = len(word[0]) == 2 and word.start() > 0 and word.end() == len(text)
        if is_a_code or compiled(_IN_CAPITALS).fullmatch(word[0]):
            return word[0].upper()
        return word[0] if compiled(_KEPT_SMALL).fullmatch(word[0]) else capitalised(word[0])

    return capitalised(re.sub(r"[\w'’]+", written, text))


def _names_in(text: str) -> set[str]:
    return set(re.findall(r"\w{2,}", compiled(_KEPT_SMALL).sub("", text).casefold()))
