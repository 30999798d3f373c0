"""Names reduced to what tells one service from another, in the words of one owner's trade."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from shared.research.directory import directory
from shared.research.market.items import Wording
from shared.research.market.sentences import naming_part, without_inclusions
from shared.research.market.words import MINUTES, Spelling, stems, words_in
from shared.research.subject import Subject

Words = frozenset[str]
NO_WORDS: Words = frozenset()

_JOINS = frozenset({"and", "with", ",", "/"})
# Any service could have these in its name, or above it.
_ORDINARY = """an the of for to in on at or per our my your each from only just start session
    shoot appointment standard regular single price rate fee cost hourly flat list menu"""
_ANY_SERVICE, _LESSON = "service treatment visit", "lesson class"
_TEACHING = "tutor teacher instructor coach trainer lesson class"
_SEVERAL_TRADES = r"(?i)[&,/+]|\band\b"
_FIRST_NAME = r"[A-Z][a-z]+"
# What is said of the price, and not of the service.
_TERMS = (
    r"(?i)\b(?:and|or) (?:up|more)\b|\bup to\W*$"
    r"|(?:\+|\bplus|\b(?:in|ex)c\w*\.?) ?(?:vat|tax|travel)\b"
    r"|\b\w+[ -](?:hour|day)s? (?:turnaround|notice|delivery)\b"
)
_HEADS = r"(?i)\b(team|group|party) of (\d{1,4})\b|\b(\d{1,4}) (?:people|staff|guests)\b"
_SMALL_GROUP, _LARGE_GROUP = 10, 20


class Name(NamedTuple):
    words: Words  # stems, and numbers in their order: "2 bed 1 bath" has "2#0" and "1#1"
    joined: Words  # those beside an "and", each of which is a thing of its own
    minutes: int | None

    @property
    def numbers(self) -> Words:
        return frozenset(word for word in self.words if "#" in word)


class Said(NamedTuple):
    """What a competitor says that a price buys."""

    wording: Wording
    name: Name
    sized: Name  # with "team of 5" as "small team"
    heading: Name
    around: Words  # of the heading, and of the rest of a sentence


class Vocabulary:
    def __init__(self, subject: Subject) -> None:
        known = directory()
        families = known.families_of(subject)
        self._spelling = Spelling([subject.trade, *(sold.words for sold in subject.services)])
        self._ordinary = stems(_ORDINARY) | {"x"}
        self._teaches = bool(stems(subject.trade) & stems(_TEACHING))
        # A tutor's "GCSE lesson" is just "GCSE", but a "Makeup lesson" is not "Makeup".
        self._needless = stems(subject.place) | (stems(_LESSON) if self._teaches else NO_WORDS)
        self._trade = self.name(subject.trade).words
        self._sold = self._all(sold.words for sold in subject.services) - self._trade
        # A cleaner's "Oven" is an oven clean. In "hair and makeup", neither goes without saying.
        is_one_trade = not re.search(_SEVERAL_TRADES, subject.trade)
        self.implied = stems(_ANY_SERVICE) | (self._trade if is_one_trade else NO_WORDS)
        self.own_trade = self._trade | self._all(word for f in families for word in f.words)
        self.any_trade = self._all(word for f in known.families.values() for word in f.words)
        self.kinds = self._all([*known.kinds, *(kind for f in families for kind in f.kinds)])
        choices = (*known.choices, *(choice for family in families for choice in family.choices))
        self.choices = [self._all(choice) for choice in choices]
        self.options = NO_WORDS.union(*self.choices)

    def name(self, text: str) -> Name:
        said = words_in(re.sub(_TERMS, " ", text))
        # The "a" of "Package A" is no article.
        kept = [word for n, word in enumerate(said) if word != "a" or 0 < n == len(said) - 1]
        place, minutes, words = count(), None, []
        for word in self._spelling.stems_of(kept):
            if word.endswith(MINUTES) and minutes is None:
                minutes = int(word[:-1])
            elif word not in self._ordinary and word not in self._needless:
                words.append(f"{word}#{next(place)}" if word[0].isdigit() else word)
        inner = range(1, len(words) - 1)
        joined = {words[n + side] for n in inner if words[n] in _JOINS for side in (-1, 1)}
        return Name(frozenset(words) - _JOINS, frozenset(joined) - _JOINS, minutes)

    def said(self, wording: Wording) -> Said:
        text, heading = wording.name, self.name(wording.heading)
        if wording.is_web:
            text = without_inclusions(text, self._is_sold)
            # A directory of tutors lists each by name.
            if self._teaches and re.fullmatch(_FIRST_NAME, text) and not self._tells(text):
                text, wording = "", wording._replace(sentence=text)
        if wording.sentence:
            text = naming_part(text, self._tells, self._is_a_trade)
        around = (
            heading.words | self.name(without_inclusions(wording.sentence, self._is_sold)).words
        )
        sized = self.name(re.sub(_HEADS, _as_a_size, text))
        return Said(wording, self.name(text), sized, heading, around)

    def marks(self, words: Words) -> Words:
        """Those that are known to set a price apart, such as "children" and "weekly"."""
        return words & (self.kinds | self.options) - self._trade

    def _is_sold(self, text: str) -> bool:
        return bool(self.name(text).words & self._sold)

    def _tells(self, text: str) -> bool:
        name = self.name(text)
        return bool(
            name.words & self._sold or name.minutes or name.numbers or self.marks(name.words)
        )

    def _is_a_trade(self, text: str) -> bool:
        return bool(stems(text) & (self.any_trade | self._trade))

    def _all(self, texts: Iterable[str]) -> Words:
        return NO_WORDS.union(*(self.name(text).words for text in texts))


@lru_cache(maxsize=64)
def vocabulary_of(subject: Subject) -> Vocabulary:
    return Vocabulary(subject)


def _as_a_size(found: re.Match[str]) -> str:
    heads = int(found[2] or found[3])
    size = "small" if heads <= _SMALL_GROUP else "large" if heads >= _LARGE_GROUP else "medium"
    return f"{size} {found[1] or ''}"
