"""All that a message names, whatever it asks: services, figures, days and a direction."""

import calendar
import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from shared.advisor.questions.figures import Figure, figures_in, with_plain_figures
from shared.advisor.questions.naming import Mention, mentions_in
from shared.advisor.questions.words import respelt, stem, stems_in, vocabulary, words_in
from shared.business.answers import RunningCost
from shared.catalog.catalog import Package, Segment
from shared.catalog.live_catalog import LiveCatalog
from shared.reading.months import months_in
from shared.reading.periods import PERIODS_A_YEAR
from shared.reading.text import plain, starts

LONGEST = 600  # characters of a message that are read
WEEKDAYS = tuple(
    name.lower()
    for name in ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
)
MONTHS = tuple(name.lower() for name in calendar.month_name[1:])
_BEFORE_A_MONTH = frozenset(("in", "from", "of", "for", "since", "last", "take", "until"))
_A_START_OR_END = frozenset(
    ("from", "since", "starting", "start", "after", "before", "by", "until", "till")
)
_ANY_COST = "cost bill fee expense price other running business for on in to up month year"
CALENDAR_PERIODS = ("day", *PERIODS_A_YEAR)
_POLITELY = (
    r"(?:(?:please|pls|ok|okay|now|just|can you|could you|let'?s|i want to|i'?d like to),? )*"
)
# An instruction may follow its reason, or be someone else's advice.
_LEAD_IN = (
    r"(?!.*\?)(?!(?:what|if|how|should|would)\b).*?"
    r"(?:[,.;:] |\b(?:so|says?|said|reckons|told me|wants me) (?:to |(?:that )?i should )?)"
)
_OPENING = rf"(?:{_LEAD_IN})??{_POLITELY}"
_SET = "set|change|update|make"
_VERB = rf"{_OPENING}(?:{_SET}|raise|lower|increase|decrease|reduce|cut|drop|bump|put) "
_TOLD_TO = (
    rf"{_VERB}(?!aside|by\b|away)"
    r"(?:(?:my|our|the)\b|[a-z' ()-]+ (?:to|by|from)\b)(?!.*\b(?:aside|away)\b)"
)
# These can stand between the name of a thing and its figure.
_LINKING = frozenset(
    """my our the to at by from up down back is are was were be should goes go went about around
    roughly only just say maybe a an per another extra""".split()  # noqa: SIM905
)
_HOW_OFTEN = frozenset(("weekly", "monthly", "yearly", "annual", "planned", "total"))
_A_COUNT = frozenset(("sales", "count", "volume", "bookings", "jobs", "numbers", "quantity"))
_STANDS_FOR = {"money": "{money}", "percent": "{percent}", "hours": "{time}", "number": "{n}"}


@dataclass
class Said:
    text: str  # with its figures in digits
    live: LiveCatalog
    today: date
    words: list[str]
    figures: list[Figure]
    places: list[int]  # of each figure, among the words
    mentions: list[Mention]
    running_costs: Sequence[RunningCost] = ()  # all that the owner has listed
    used: set[Figure] = field(default_factory=set)  # by the form so far
    doubted: set[Figure] = field(default_factory=set)  # of the kind for a field, and refused by it
    last_services: Sequence[Package] = ()  # of the answer that it follows
    last_inputs: Container[str] = ()  # the fields that that answer had
    quote: str = ""  # a client's words, letter for letter

    @classmethod
    def read(cls, typed: str, live: LiveCatalog, today: date, everyday: Container[str]) -> "Said":
        text = plain(typed[:LONGEST]).lower().replace("’", "'")
        text = with_plain_figures(re.sub("[a-z]+", lambda word: _mended(word[0], everyday), text))
        figures = figures_in(text)
        setting = starts(text, rf"{_OPENING}(?:{_SET}) (?:my|our) ")
        if figures and setting and not figures[0].role and setting.end() <= figures[0].start:
            figures[0] = replace(figures[0], role="to")  # "make my rent 600" adds nothing
        words, places, end = list[str](), [], 0
        for figure in figures:
            words += words_in(text[end : figure.start])
            places.append(len(words))
            words += words_in(text[figure.start : figure.end])
            end = figure.end
        words += words_in(text[end:])
        said = cls(text, live, today, words, figures, places, mentions_in(words, live, everyday))
        # The 2 of "2 bed" is part of a name.
        said.used = {
            figure
            for figure, at in zip(figures, places, strict=True)
            if figure.kind != "money" and any(m.start <= at < m.end for m in said.mentions)
        }
        return said

    @property
    def outline(self) -> list[str]:
        """Its words, with each service, figure and day as the phrasings write one."""
        words = [self.calendar_word(n) or word for n, word in enumerate(self.words)]
        for figure, at in zip(self.figures, self.places, strict=True):
            length = len(words_in(self.text[figure.start : figure.end]))
            if figure.kind in _STANDS_FOR:
                is_money = figure.kind == "number" and self.is_money(figure)
                words[at : at + length] = ["{money}" if is_money else _STANDS_FOR[figure.kind]] + [
                    ""
                ] * (length - 1)
            else:
                words[at] = "{n}"
        for one in self.mentions:
            own = words[one.start : one.end]
            kept = own if one.is_everyday and len(own) == 1 else []
            words[one.start : one.end] = [" ".join([*kept, "{service}"])] + [""] * (len(own) - 1)
        return " ".join(words).split()

    def is_money(self, number: Figure) -> bool:
        """A bare number is a count where it stands before the thing counted."""
        at = self.places[self.figures.index(number)] + 1
        following = next((word for word in self.words[at:] if word != "x"), "")
        meanings = vocabulary().meanings.get((stem(following),), ())
        is_counted = {"job", "client", "offering"} & set(meanings) or self.words[at : at + 1] == [
            "x"
        ]
        if is_counted or self.counts_sales(number) or any(one.start == at for one in self.mentions):
            return False
        return bool(number.role or number.per or number.value > 20 or "." in number.text)

    def counts_sales(self, number: Figure) -> bool:
        """ "Nail clip to 200 a year" does, unless a nail clip is priced by the year."""
        between = self.words_since_a_service(number)
        if number.kind != "number" or between is None or {*between} - _LINKING - _A_COUNT:
            return False
        service = self._service_before(number)
        if service is None or (service.is_everyday and self.running_cost):  # "the studio" is rent
            return False
        before = self.words[max(service.start - 2, 0) : service.start]
        if {*between} & _A_COUNT or before in (["number", "of"], ["sales", "of"]):
            return True
        is_its_unit = any(package.per == number.per for package in service.packages)
        is_a_price = any(word in ("price", "rate", "fee", "charge") for word in before)
        return number.per in CALENDAR_PERIODS and not (is_its_unit or is_a_price)

    def words_since_a_service(self, figure: Figure) -> list[str] | None:
        """None if none is named before it. The "3 a week" of "from 3 a week to 5" is left out."""
        if (service := self._service_before(figure)) is None:
            return None
        at = self.places[self.figures.index(figure)]
        earlier = (
            n for n, one in zip(self.places, self.figures, strict=True) if one.role == "from"
        )
        return self.words[service.end : next((n for n in earlier if service.end <= n < at), at)]

    def _service_before(self, figure: Figure) -> Mention | None:
        at = self.places[self.figures.index(figure)]
        return next((one for one in reversed(self.mentions) if one.end <= at), None)

    @property
    def subject(self) -> str:
        """The question for the plan's figure that an instruction names, and names alone."""
        verb = starts(self.text, _VERB) if self.figures and self.is_an_instruction else None
        if not verb or any(one.is_whole and one.start < self.places[0] for one in self.mentions):
            return ""
        words = self.words[len(words_in(verb[0])) : self.places[0]]
        named = tuple(stem(word) for word in words if word not in _LINKING | _HOW_OFTEN)
        subjects = vocabulary().keywords["subject"].items()
        return next((question for question, names in subjects if named in names), "")

    def means(self, meaning: str) -> bool:
        found = vocabulary().meanings_in([stem(word) for word in self.words])
        return any(meaning in meanings for _, _, meanings in found)

    @property
    def packages(self) -> list[Package]:
        """Those named, or else at a price that is named, within any tier and group that are."""
        catalog, tier, group = self.live.catalog, self.keyword("tier"), self.group
        named = list({p.id: p for one in self.mentions for p in one.packages}.values())
        starts_at = {one.value for one in self.figures if one.role == "from"}
        named = [p for p in named or catalog.packages if p.price in starts_at] or named
        if named or not (tier or group):
            return named
        within = catalog.packages_for(group.id) if group else catalog.packages
        return [package for package in within if not tier or package.tier == tier]

    @property
    def group(self) -> Segment | None:
        segments = self.live.catalog.segments
        return next((one for one in segments if self.has(stems_in(one.name))), None)

    @property
    def running_cost(self) -> RunningCost | None:
        """The one that it names, unless its words fit several as well."""
        own = {stem(word) for word in self.words} - vocabulary().ignored - {*stems_in(_ANY_COST)}
        fits = [(len(own & {*stems_in(cost.name)}), cost) for cost in self.running_costs]
        most = max((count for count, _ in fits), default=0)
        named = [cost for count, cost in fits if count == most > 0]
        return named[0] if len(named) == 1 else None

    def keyword(self, kind: str) -> str:
        """The first of that kind's values whose words it has."""
        values = vocabulary().keywords[kind].items()
        return next((value for value, phrases in values if any(map(self.has, phrases))), "")

    def has(self, phrase: Sequence[str]) -> bool:
        return bool(phrase) and f" {' '.join(phrase)} " in f" {' '.join(map(stem, self.words))} "

    @property
    def is_an_instruction(self) -> bool:
        """ "Set my tax rate to 30%" asks for the change, and "what if it were 30%" does not."""
        return bool(starts(self.text, _TOLD_TO))

    @property
    def is_down(self) -> bool:
        """By the word of direction that is nearest the figure, or else the word for prices."""
        in_a_name = {n for one in self.mentions for n in range(one.start, one.end)}
        stems = ["" if n in in_a_name else stem(word) for n, word in enumerate(self.words)]
        found = list(vocabulary().meanings_in(stems))
        prices = (at for at, _, meanings in found if "price" in meanings)
        anchor = next(iter(self.places), next(prices, 0))
        ways = [(abs(at - anchor), "down" in m) for at, _, m in found if {"up", "down"} & set(m)]
        return min(ways, default=(0, False))[1]

    @property
    def weekdays(self) -> list[int]:
        days = [
            WEEKDAYS.index(day)
            for word in self.words
            if (day := word.removesuffix("s")) in WEEKDAYS
        ]
        return list(dict.fromkeys(days + [5, 6] * self.has(("weekend",))))

    @property
    def months(self) -> list[int]:
        numbered = enumerate(self.words)
        return [MONTHS.index(w) + 1 for n, w in numbered if self.calendar_word(n) == "{month}"]

    @property
    def run_of_months(self) -> list[int]:
        """All that it is for. "From March" and "1st March" say when, and not for how long."""
        places = [n for n in range(len(self.words)) if self.calendar_word(n) == "{month}"]
        before = self.words[max(places[0] - 2, 0) : places[0]] if len(places) == 1 else []
        before = [word for word in before if word not in ("of", "in", "next")][-1:]
        if any(
            word in _A_START_OR_END or re.fullmatch(r"\d+(?:st|nd|rd|th)", word) for word in before
        ):
            return []
        return list(months_in(self.text)) if places else []

    def calendar_word(self, number: int) -> str | None:
        word, before = self.words[number], self.words[number - 1] if number else ""
        near = self.words[max(number - 2, 0) : number + 3]
        is_a_month = (
            before in _BEFORE_A_MONTH or re.match(r"\d", before) or {*near} & {*MONTHS} - {"may"}
        )
        if word in MONTHS and (word != "may" or is_a_month):
            return "{month}"
        return "{weekday}" if word.removesuffix("s") in (*WEEKDAYS, "weekend") else None


def _mended(word: str, everyday: Container[str]) -> str:
    """Only the names of days and months, since a form is filled from those."""
    is_known = stem(word) in everyday or len(word) < len("friday")
    return word if is_known else respelt(word, (*WEEKDAYS, *MONTHS, "yesterday")) or word
