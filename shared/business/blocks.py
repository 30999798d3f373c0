"""A block, pack or course of several sessions: a pass of another service, or one long job."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from shared.core.money import half_up
from shared.core.patterns import LazyPattern
from shared.pricing.line import Covers
from shared.reading.blocks import BLOCK, BLOCKS, SESSIONS, TIME
from shared.reading.durations import DURATION, hours_in
from shared.reading.text import in_digits

_SAYS_NOTHING = LazyPattern(
    rf"(?:{BLOCKS}|{SESSIONS}|weeks?|booking|of|for|x|an?|the|and|each|in|all|total|prepaid)"
)
_EACH = LazyPattern(rf"[x×] ?({TIME})|({TIME})\)? (?:each|per session)\b", re.IGNORECASE)
_IN_ALL = LazyPattern(rf"{TIME} (?:in all|(?:in )?total|altogether)\b", re.IGNORECASE)
_LONGEST_SESSION = 8  # hours


class Single(NamedTuple):
    """A service that a block might be several of."""

    name: str
    price: Decimal | None
    is_hourly: bool
    hours: Decimal | None  # that the client sees
    id: str | None = None


@dataclass(frozen=True)
class Block:
    count: int
    words: frozenset[str]  # of its name, which may say what it is a block of
    price: Decimal | None
    hours: Decimal | None  # as written, which may be for one session or for all
    hours_in_all: Decimal | None  # where that is plain

    def covering(self, single: Single) -> Covers:
        units = half_up(self._units_of(single), 4).normalize() + 0
        return Covers.model_construct(package=single.name, package_id=single.id, units=units)

    def may_cover(self, singles: Iterable[Single]) -> list[Single]:
        """Those that its name, its time and its price all allow. One alone is plain."""
        allowed = [one for one in singles if self._allows(one)]
        return [one for one in allowed if _words_of(one.name) == self.words] or allowed

    def _allows(self, single: Single) -> bool:
        if not self.words <= _words_of(single.name):
            return False
        session = None if single.is_hourly else single.hours
        if self.hours and session and round(self.hours / session, 2) not in (1, self.count):
            return False
        if self.price is None or single.price is None:
            return bool(self.words or (self.hours and session))  # something must point to it
        apart = single.price * self._units_of(single)
        least = apart / self.count if self.words else apart / 2
        return least < self.price <= apart

    def _units_of(self, single: Single) -> Decimal:
        if not single.is_hourly:
            return Decimal(self.count)
        return self.hours_in_all or self.count * (self.hours or single.hours or Decimal(1))


def block_in(name: str, said: str, price: Decimal | None, hours: Decimal | None) -> Block | None:
    """`said` is all that was written about it, and `hours` the time that was read there."""
    name = in_digits(name)
    if not (found := BLOCK.search(name)):
        return None
    count = int(next(filter(None, found.groups())))
    each = _EACH.search(said)
    time = DURATION.match(each[1] or each[2]) if each else None
    if time and hours in (None, hours_in(time)):
        hours = hours_in(time)
        in_all: Decimal | None = half_up(count * hours, 3).normalize() + 0
    else:
        is_all = time or _IN_ALL.search(said) or (hours or 0) > _LONGEST_SESSION
        in_all = hours if is_all else None
    return Block(count, _words_of(name), price, hours, in_all)


@lru_cache(maxsize=2048)
def _words_of(name: str) -> frozenset[str]:
    words = re.findall(r"[^\W\d]+", DURATION.sub(" ", name).casefold())
    return frozenset(re.sub(r"e?s?$", "", w) for w in words if not _SAYS_NOTHING.fullmatch(w))
