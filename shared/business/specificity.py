"""How specific a customer segment is, from 1 (anyone) to 5 (you could pick them out)."""

import re

from shared.core.patterns import LazyPattern

SPECIFIC_ENOUGH = 3

_ANYONE = LazyPattern(
    r"\b(every(one|body)|any(one|body)|whoever|all (kinds|sorts|types|ages|people|comers)"
    r"|(general )?public)\b"
)
# Words that fit every business, and so describe no one.
_EMPTY = frozenset(
    """
    a all an and any anybody anyone are around at basically business buy by can clients comers
    customers every everybody everyone folks for from general help i in is just kinds local me much
    my need needing needs of on or pay people pretty public really service services sorts that the
    their them they to types want wanting wants who whoever will with work
    """.split()  # noqa: SIM905
)
_WHO_THEY_ARE = LazyPattern(
    r"\d|\b(aged?|young|older|teen|twent|thirt|fort|fift|retire|senior|wom[ae]n|men\b|m[ou]m|dad"
    r"|parent|famil|couple|bride|student|pupil|graduate|child|kid|professional|manager|owner"
    r"|founder|executive|landlord|tenant|renter|agent|firm|compan|team|income|household|homeowner"
    r"|suburb|downtown|city|neighbo)"
)
_WHAT_DRIVES_THEM = LazyPattern(
    r"\b(want|need|valu|care|caring|worr|anxious|nervous|shy|hate|love|prefer|hop|afraid|fear|busy"
    r"|stress|struggl|feel|tired|ambitio|confiden|embarrass|dated|rather|aim|trying|no time)"
)


def names_people(name: str) -> bool:
    """As "Parents" and "Busy mum" do."""
    words = name.lower()
    return bool(_WHO_THEY_ARE.search(words) or re.search(r"\w\w[^\Ws]s\b|people|folk", words))


def rate_specificity(name: str, avatar: str | None, has_needs: bool) -> int:
    text = f"{name} {avatar or ''}".lower()
    details = set(re.findall(r"\w+", text)) - _EMPTY
    if _ANYONE.search(text) and len(details) < 6:
        return 1 if len(details) < 3 else 2
    if not avatar or len(details) < 3:
        return 2 if details else 1
    marks = (
        _WHO_THEY_ARE.search(text),
        _WHAT_DRIVES_THEM.search(text),
        has_needs,
        len(details) >= 6,
    )
    return min(2 + sum(map(bool, marks)), 5)
