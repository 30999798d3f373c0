"""Which service a price is for. It is sure only when the words on both sides are accounted for."""

from decimal import Decimal
from functools import cache
from typing import Literal, NamedTuple

from rapidfuzz.fuzz import token_sort_ratio

from shared.research.claims import Likeness, Match
from shared.research.directory import directory
from shared.research.market.items import Wording
from shared.research.market.names import NO_WORDS, Name, Said, Words, vocabulary_of
from shared.research.market.records import ONE_SALE, RATES
from shared.research.market.words import spelling_key, stems
from shared.research.subject import Sold, Subject

Status = Literal["sure", "chosen", "unsure"]  # "chosen" is by the owner


_ADD_ON, _BLOCK = "addon", "block package"
_LENGTH = frozenset({"its length"})
# Their length as a multiple of the owner's hours, which may hold travel and editing too.
_TIMED_LENGTHS = (Decimal("0.75"), Decimal("1.1"))
_OTHER_LENGTHS = (Decimal("0.5"), Decimal("1.5"))
_MOST_LIKELY = 3
_LEAST_ALIKE = 60  # of 100, for names that share no word


class Verdict(NamedTuple):
    status: Status
    services: tuple[Sold, ...]  # several only for a trade's hourly rate
    needs_heading: bool  # the name alone does not say what it buys
    is_general: bool = False  # though it is for no one service, it is a price of the trade


class _Service(NamedTuple):
    sold: Sold
    name: Name
    optional: Words  # true of it, whether or not a name says so
    category: Words
    sayable: Words  # all that a price for it may say, beside what any service's may


class Matcher:
    def __init__(self, subject: Subject) -> None:
        self._subject, self._words = subject, vocabulary_of(subject)
        self._is_timed = any(family.is_timed for family in directory().families_of(subject))
        self._services = [self._service(sold) for sold in subject.services]
        self._unremarkable = self._words.implied | self._words.options | stems(_BLOCK)
        self._said, self.verdict = cache(self._words.said), cache(self._verdict)

    def _verdict(self, wording: Wording) -> Verdict:
        said = self._said(wording)
        needs_heading = self._is_only_a_part(said) or bool(self._words.marks(said.heading.words))
        if match := _remembered(wording, needs_heading):
            if match.service_id is None:
                return Verdict("chosen", (), needs_heading)
            if chosen := self._subject.by_id.get(match.service_id):
                return Verdict("chosen", (chosen,), needs_heading)
            return Verdict("unsure", (), needs_heading)  # that service has gone
        if like := wording.like:
            same = self._likened(like) if like.kind == "same" else None
            if same and not self._plainly_differ(said, same):
                return Verdict("sure", (same.sold,), needs_heading)
            # An idea has no list of services to tell apart.
            is_general = like.kind == "trade" or (self._subject.is_idea and like.kind != "none")
            return Verdict("unsure", (), needs_heading, is_general)
        telling = (said.name.words & said.sized.words) - self._unremarkable
        near = (service for service in self._services if telling <= service.sayable)
        compared = ((service, self._unsaid(said, service)) for service in near)
        possible = {service: unsaid for service, unsaid in compared if unsaid is not None}
        named = [service for service, unsaid in possible.items() if not unsaid]
        if services := _best(said, named) or self._taken_as_read(said, possible):
            return Verdict("sure", services, needs_heading)
        return Verdict("unsure", (), needs_heading, self._is_general(said))

    def likeliest(self, wording: Wording) -> list[Sold]:
        """By the words that they share, and then by their spelling."""
        said, implied = self._said(wording), self._words.implied
        theirs, around = said.name.words - implied, said.heading.words
        ranks = {}
        for sold, name, *_ in self._services:
            own = name.words - implied
            shared = (len(own & theirs) + len(own & (theirs | around))) / (len(own | theirs) or 1)
            alike = token_sort_ratio(wording.name.casefold(), sold.name.casefold())
            if shared or alike >= _LEAST_ALIKE or not (own and theirs):
                ranks[sold] = shared, name.minutes == said.name.minutes, alike
        ranked = sorted(ranks, key=ranks.__getitem__, reverse=True)
        if wording.like and (likened := self._likened(wording.like)):
            ranked.insert(0, likened.sold)
        return list({sold.id: sold for sold in ranked}.values())[:_MOST_LIKELY]

    def _likened(self, like: Likeness) -> _Service | None:
        """An import's or a proposal's service may have the name under another id."""
        name = spelling_key(like.service or "")
        named = [s for s in self._services if name and spelling_key(s.sold.words) == name]
        by_id = [s for s in self._services if like.service_id and s.sold.id == like.service_id]
        return next(iter([s for s in named if s in by_id] or by_id or named), None)

    def _plainly_differ(self, said: Said, service: _Service) -> bool:
        """In a length, a count or a size that both state, or in being an add-on."""
        theirs, own = said.name, service.name
        if theirs.minutes and not self._is_as_long(theirs.minutes, said.wording, service):
            return True
        choices = ((c & theirs.words, c & own.words) for c in self._words.choices)
        stated = [(theirs.numbers, own.numbers), *choices]
        is_only_added = bool(theirs.words & stems(_ADD_ON)) and not service.sold.is_add_on
        return is_only_added or any(one and other and not one & other for one, other in stated)

    def _unsaid(self, said: Said, service: _Service) -> Words | None:
        """The service's words that the price leaves out. None if the price says something else."""
        own, implied, options = service.name, self._words.implied, self._words.options
        name = said.name if own.numbers else said.sized
        optional = service.optional | (stems(_BLOCK) if name.numbers else NO_WORDS)
        # "KS3 and GCSE" is a price for each.
        either = NO_WORDS.union(*(c for c in self._words.choices if c & own.words & name.words))
        extra = name.words - own.words - optional - either
        unsaid = own.words - name.words - optional
        # Words of the trade may be left out, but not swapped: "Puppy walk" is no "Puppy visit".
        if extra - (implied - name.joined) or (extra - options and unsaid & implied - options):
            return None
        unsaid -= implied - own.joined

        known = own.words | optional | service.category | implied
        # A page's title is about the whole page, so it counts only where the quote is vague.
        is_heeded = not said.wording.is_web or unsaid or name.words <= implied
        if is_heeded and self._is_contradicted(said, known):
            return None
        if said.heading.words <= known:
            unsaid -= self._completion(said, own)
        elif self._is_only_a_part(said):
            return None

        if minutes := name.minutes or said.heading.minutes:
            return unsaid if self._is_as_long(minutes, said.wording, service) else None
        is_by_the_hour = said.wording.per == "hour" and own.minutes == 60
        return unsaid | _LENGTH if own.minutes and not is_by_the_hour else unsaid

    def _completion(self, said: Said, own: Name) -> Words:
        """The heading "Full groom" completes "Small". "Cut and colour" does not complete "Cut"."""
        name, heading, parts = said.name.words, said.heading.words, own.joined - self._words.options
        is_apart = heading.isdisjoint(name - self._words.implied)
        return heading if is_apart and (parts <= heading or parts <= name) else NO_WORDS

    def _is_only_a_part(self, said: Said) -> bool:
        """On a list "Small" and "60 min" name nothing, and nor does a "Cut" that is there twice."""
        wording, name = said.wording, said.name
        is_bare = name.words <= self._words.implied | self._words.options | name.numbers
        is_part = wording.has_other_heading or (is_bare and not wording.sentence)
        return is_part and not wording.is_web

    def _is_contradicted(self, said: Said, known: Words) -> bool:
        """Whether the heading makes it another kind ("Add-ons"), or another choice ("Physics")."""
        still_open = (c for c in self._words.choices if c & known and not c & said.name.words)
        named = (choice & said.around for choice in still_open)
        is_another_kind = bool(said.around & self._words.kinds - known)
        return is_another_kind or any(words and not words & known for words in named)

    def _is_as_long(self, minutes: int, wording: Wording, service: _Service) -> bool:
        sold, name = service.sold, service.name
        if name.minutes:
            return minutes == name.minutes
        own = sold.appointment_minutes or (sold.hours or 0) * 60
        if not own or sold.pass_for or wording.per not in ONE_SALE:
            return wording.per in RATES or not wording.has_other_length
        if self._is_timed or wording.has_other_length or name.words <= self._words.implied:
            if sold.appointment_minutes:
                return minutes == round(own)
            least, most = _TIMED_LENGTHS
        else:
            least, most = (Decimal(0), _OTHER_LENGTHS[1]) if wording.is_web else _OTHER_LENGTHS
        return least < minutes / Decimal(own) < most

    def _taken_as_read(self, said: Said, possible: dict[_Service, Words]) -> tuple[Sold, ...]:
        """A sentence may leave out a size, a level or a length, if the owner sells only one."""
        if not said.wording.sentence:
            return ()
        words, per = self._words, said.wording.per
        booked = {
            s.sold: w for s, w in possible.items() if s.sold.is_booked and not s.sold.is_earlier
        }
        if per in RATES and said.name.words <= words.own_trade | words.implied:
            return tuple(
                s for s, unsaid in booked.items() if s.per == per and not unsaid & words.kinds
            )
        is_minor = all(
            unsaid <= words.options - words.kinds | _LENGTH for unsaid in booked.values()
        )
        return tuple(booked) if len(booked) == 1 and is_minor else ()

    def _is_general(self, said: Said) -> bool:
        """Whether it says what the trade charges, and names nothing that sets it apart."""
        name, wording, words = said.name, said.wording, self._words
        is_of_the_trade = bool(name.words & words.own_trade)
        if name.minutes or name.numbers or words.marks(name.words | said.around):
            return False
        if name.words & words.any_trade and not is_of_the_trade:
            return False
        # An idea has no list of services to tell apart.
        if self._subject.is_idea or (wording.sentence and (wording.is_web or is_of_the_trade)):
            return True
        is_listed = not (wording.is_web or wording.sentence)
        return (
            name.words | (said.around if is_listed else NO_WORDS) <= words.own_trade | words.implied
        )

    def _service(self, sold: Sold) -> _Service:
        name, optional = (
            self._words.name(sold.words),
            stems(_ADD_ON) if sold.is_add_on else NO_WORDS,
        )
        if sold.pass_for:
            optional |= self._words.name(f"{sold.pass_for} {sold.pass_units:f}").words - name.words
        category = self._words.name(sold.category or "").words
        return _Service(sold, name, optional, category, name.words | optional)


def _remembered(wording: Wording, needs_heading: bool) -> Match | None:
    """The owner's match of these words: under this heading, or where headings do not matter."""
    for match in wording.matches:
        if spelling_key(match.heading) == spelling_key(wording.heading):
            return match
    anywhere = (match for match in wording.matches if not match.needs_heading)
    return None if needs_heading else max(anywhere, key=lambda match: match.made_at, default=None)


def _best(said: Said, named: list[_Service]) -> tuple[Sold, ...]:
    """The one that fits best, as "Sports massage" does better than "Massage". A tie is unsure."""
    words = said.name.words | said.heading.words

    def fit(service: _Service) -> tuple[int, ...]:
        sold, own = service.sold, service.name
        return (
            len(own.words & words) + bool(own.minutes),
            -len(own.words - words),
            not sold.is_earlier,
            sold.is_add_on == bool(words & stems(_ADD_ON)),
            sold.per == said.wording.per,
        )

    best = max(map(fit, named), default=None)
    # One service may be listed once for each group of customers.
    found = {(s.name, s.category): s.sold for s in reversed(named) if fit(s) == best}
    return tuple(found.values()) if len(found) == 1 else ()
