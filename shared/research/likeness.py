"""Which service a price is for. Where the words leave doubt, it is not for one of the owner's."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from shared.business.answers import Per
from shared.core.durations import DURATION, hours_in
from shared.research.directory import directory
from shared.research.subject import Sold, Subject
from shared.research.words import stems

# One of the owner's services, their trade in general, or something that they do not sell.
Relation = Literal["own", "trade", "other"]

_FILLER = (
    "a an and the of for with to in on at per our my your one service package session lesson class "
    "visit hour hr min minute day week month price rate"
)
ONE_SALE = ("job", "session")
# A price in these units holds whatever the size of the job.
RATES = ("hour", "sqft")


class Likeness(NamedTuple):
    service: str
    relation: Relation
    per: Per


class Matcher:
    def __init__(self, subject: Subject) -> None:
        known = directory()
        trades = known.trades_of(subject)
        self._subject = subject
        self._trade = stems(subject.trade) - stems(_FILLER)
        self._trade_words = self._trade | stems(*(w for trade in trades for w in trade.words))
        self._kinds = _by_stem(*known.kinds, *(kind for trade in trades for kind in trade.kinds))
        self._choices = [_by_stem(*choice) for trade in trades for choice in trade.choices]
        self._other_trades = _by_stem(*(w for trade in known.trades.values() for w in trade.words))
        self._place = stems(subject.place)

    def likeness(self, per: Per, contexts: Sequence[str]) -> list[Likeness]:
        """`contexts` run from the price's own words outwards. The nearest that can tell decides."""
        for text in contexts:
            if service := self._named(text, per):
                return [Likeness(service.name, "own", _unit(per, service))]
            if foreign := self._foreign(text, "") or self._other_trade(text):
                return [Likeness(" ".join(foreign), "other", per)]
        everything = " ".join(contexts)
        ordinary = [
            service
            for service in self._subject.services
            if not self._own_kinds(service) and not self._foreign(everything, service.name)
        ]
        # A price with no unit could be for a session as well as for a job.
        same_unit = [s for s in ordinary if s.per == per and per != "job"]
        candidates = same_unit or [s for s in ordinary if _unit(per, s) == s.per]
        if len(candidates) > 1 and per not in RATES:
            candidates = [s for s in candidates if stems(s.name) <= stems(everything)]
        if len(candidates) == 1 or (candidates and per in RATES):
            return [Likeness(service.name, "own", service.per) for service in candidates]
        if self._subject.services and not ordinary and (kinds := self._chosen(everything)):
            return [Likeness(" ".join(kinds), "other", per)]
        return [Likeness(self._subject.trade or "your trade", "trade", per)]

    def _named(self, text: str, per: Per) -> Sold | None:
        words = stems(text) - self._place
        scores: dict[Sold, tuple[Fraction, int, bool]] = {}
        for service in self._subject.services:
            telling = stems(service.name) - stems(_FILLER) - self._trade
            shared = len(telling & words)
            is_alike = self._own_kinds(service) <= words and not self._foreign(text, service.name)
            if shared and shared * 2 >= len(telling) and is_alike:
                scores[service] = (Fraction(shared, len(telling)), shared, service.per == per)
        best = [service for service, score in scores.items() if score == max(scores.values())]
        return best[0] if len(best) == 1 else None

    def _own_kinds(self, service: Sold) -> frozenset[str]:
        return frozenset(self._kinds.keys() & stems(service.name)) - self._trade

    def _foreign(self, text: str, service: str) -> list[str]:
        """What in the text sets it apart from this service of the owner's."""
        words, own = stems(text) - self._place, stems(service) | self._trade
        found = [kind for stem, kind in self._kinds.items() if stem in words - own]
        for choice in self._choices:
            if choice.keys() & own and not choice.keys() & own & words:
                found += [name for stem, name in choice.items() if stem in words]
        length, own_length = DURATION.search(text), DURATION.search(service)
        if length and own_length and hours_in(length) != hours_in(own_length):
            found.append(length[0])
        return found

    def _other_trade(self, text: str) -> list[str]:
        words = stems(text) - self._place
        if words & self._trade or not self._trade:
            return []
        others = words - self._trade_words
        return [name for stem, name in self._other_trades.items() if stem in others]

    def _chosen(self, text: str) -> list[str]:
        words = stems(text) - self._trade
        return [name for choice in self._choices for stem, name in choice.items() if stem in words]


def _unit(per: Per, service: Sold) -> Per:
    return service.per if per in ONE_SALE and service.per in ONE_SALE else per


def _by_stem(*words: str) -> dict[str, str]:
    return {stem: word for word in words for stem in stems(word)}
