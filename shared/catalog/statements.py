"""Which sentences of Claude's copy state a fact that the owner did not.

A query costs the owner one tap, and a miss puts their name to an invention, so doubt is a query:
a sentence that names anything new is a fact, unless it is plainly persuasion or an invitation.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import cached_property
from typing import Literal, NamedTuple

from shared.catalog.contacts import addresses_in
from shared.catalog.copy_rules import is_among, sentences_of
from shared.catalog.passages import passages_of
from shared.catalog.vocabulary import (
    CLAUSE_END,
    IN_MINUTES,
    IN_MONTHS,
    NOT_PROSE,
    Kind,
    deeds_in,
    frame,
    patterns,
    plain_line,
    promises_in,
    table,
    things_in,
    whole_words,
    without_notions,
)
from shared.core.ids import id_from
from shared.core.model import Model
from shared.core.text import CONTACT

Verdict = Literal["keep", "strike"]
# These are claims wherever they stand, even in a name or in an idea for a post.
BOASTS: tuple[Kind, ...] = ("credential", "guarantee", "extra", "record")

_NUMBER = r"(?<![\w.])(\d+(?:\.\d+)?)\+?(?:st|nd|rd|th)?[ -]?((?:[a-z%]+[ -]?){0,3})"
_DENIAL = r"\b(?:no|not|never|without|non|cannot|\w+n't|dont)\b[ -](?:\w+ ){0,3}$"
_WISH = r"\b(?:should i|(?:need|want|plan|going|hope) to (?:get|be|become)|thinking (?:of|about))\b"
_REQUEST = r"\b(?:say|saying|mention\w*|add|put|write|post)\b"


class Statement(Model):
    """A sentence of Claude's that the owner has to keep, or it is not published."""

    id: str
    text: str
    kind: Kind

    @classmethod
    def of(cls, text: str, kind: Kind, *place: str) -> "Statement":
        return cls(id=id_from(*place, text), text=text, kind=kind)


class _Count(NamedTuple):
    amount: Decimal
    unit: str  # "minutes", "months" or none
    of: frozenset[str]


class OwnersWords:
    """All that the owner has said or published that bears on some copy."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._texts = [text for text in texts if text]

    def unstated(self, text: str, *place: str, is_promise: bool = False) -> list[Statement]:
        """A promise, as a feature or a term is, states a fact by naming a thing."""
        lines = dict.fromkeys([text] if is_promise else passages_of(text))
        kinds = ((line, self._kind_of_passage(line, is_promise)) for line in lines)
        return [Statement.of(line, kind, *place) for line, kind in kinds if kind]

    def unstated_in_name(self, name: str, *place: str) -> list[Statement]:
        """A name is made up by its nature, so only a claim in it counts."""
        kind = self._kind_of(name, is_promise=False, is_name=True)
        return [Statement.of(name, kind, *place)] if kind else []

    def admitted(self, line: str, admissions: Sequence[str], *place: str) -> list[Statement]:
        """Claude's own word that a line is not the owner's finds what no wording rule can."""
        is_admitted = any(is_among(one, [line]) or is_among(line, [one]) for one in admissions)
        is_new = is_admitted and not self._is_word_for_word(plain_line(line))
        return [Statement.of(line, "fact", *place)] if is_new else []

    def boasts(self, text: str) -> list[Statement]:
        return [one for one in self.unstated(text) if one.kind in BOASTS]

    def _kind_of_passage(self, passage: str, is_promise: bool) -> Kind | None:
        sentences = sentences_of(passage)
        if is_promise or len(sentences) == 1:
            return self._kind_of(passage, is_promise)
        kind = next(filter(None, (self._kind_of(one, False) for one in sentences)), None)
        question, answer = map(plain_line, sentences)
        if not kind and frame("complaint").search(question) and self._is_new_deed(answer):
            return "guarantee"
        return kind

    def _kind_of(self, sentence: str, is_promise: bool, is_name: bool = False) -> Kind | None:
        addresses = set(addresses_in(sentence))
        if any("@" in one or one.isdigit() for one in addresses - self._addresses):
            return "fact"
        if self._is_word_for_word(plain_line(sentence)):
            return None
        if addresses & self._addresses:
            sentence = frame("reaching").sub(" ", re.sub(CONTACT, self._blank_own, sentence))
        line = plain_line(sentence)
        line = whole_words(table()["idioms"]).sub(" ", line)
        for kind, pattern in patterns("notions"):
            if _is_asserted(pattern, line) and not self._asserting(pattern):
                return kind
        for kind, pattern in patterns("qualified"):
            for clause in re.split(CLAUSE_END, line):
                if pattern.search(clause) and not self._qualifies(kind, pattern, clause):
                    return kind
        if not all(map(self._has_count, _counts_in(line))):
            return "count"
        return "fact" if self._is_new_fact(sentence, line, is_promise, is_name) else None

    def _blank_own(self, found: re.Match[str]) -> str:
        return " " if self._addresses.intersection(addresses_in(found[0])) else found[0]

    def _is_new_fact(self, sentence: str, line: str, is_promise: bool, is_name: bool) -> bool:
        if not is_name and any(map(self._is_new_promise, promises_in(line))):
            return True
        if line.endswith("?") and not is_promise:
            return False
        if _names_in(sentence) - self._things:
            return True
        if is_promise or frame("fact").search(line):
            return self._names_something_new(frame("fact").sub(" ", line))
        is_persuasion = frame("persuasion").search(_from_first_word(line))
        return not (is_name or is_persuasion) and self._names_something_new(line)

    def _is_new_promise(self, promise: str) -> bool:
        rest = _without_claims(promise)
        if things_in(rest) or rest != promise:
            return self._names_something_new(frame("fact").sub(" ", promise))
        return self._is_new_deed(promise)

    def _is_new_deed(self, line: str) -> bool:
        """One sentence of the owner's must hold it all, as everyday words turn up anywhere."""
        deeds = deeds_in(line)
        if not deeds or _without_claims(line) != line:
            return False
        return not any(
            deeds <= deeds_in(said) and _is_denied(said) == _is_denied(line) for said in self._said
        )

    def _names_something_new(self, line: str) -> bool:
        return not things_in(_without_claims(line)) <= self._things

    def _is_word_for_word(self, line: str) -> bool:
        """Not where the owner went on to deny it, as "insured" is among "I am not insured"."""
        return any(
            is_among(line, [said]) and _is_denied(said) == _is_denied(line) for said in self._said
        )

    def _asserting(self, pattern: re.Pattern[str]) -> list[str]:
        return [said for said in self._said if _is_asserted(pattern, said)]

    def _qualifies(self, kind: Kind, pattern: re.Pattern[str], clause: str) -> bool:
        sources = self._asserting(pattern)
        if kind == "extra":  # what is included is free
            sources += self._asserting(whole_words("included"))
        about = things_in(without_notions(pattern.sub(" ", clause)))
        if kind == "fact":
            about = things_in(" ".join(pattern.findall(clause)))
        return any(len(about & things_in(said)) * 3 >= len(about) * 2 for said in sources)

    def _has_count(self, count: _Count) -> bool:
        for said in self._said:
            for own in _counts_in(said):
                is_of_the_same = count.unit or not count.of or count.of & things_in(said)
                if own[:2] == count[:2] and (is_of_the_same or not own.of):
                    return True
        # "One location" only says that there is a location.
        return count.amount == 1 and not count.unit

    @cached_property
    def _said(self) -> list[str]:
        """A question or a wish states nothing, unless it asks for the words to be used."""
        lines = (plain_line(line) for text in self._texts for line in sentences_of(text))
        return [
            line
            for line in lines
            if not re.search(_WISH, line) and (not line.endswith("?") or re.search(_REQUEST, line))
        ]

    @cached_property
    def _addresses(self) -> frozenset[str]:
        return frozenset(address for text in self._texts for address in addresses_in(text))

    @cached_property
    def _things(self) -> frozenset[str]:
        return things_in(" ".join(self._said))


def quoted(statements: Sequence[Statement]) -> str:
    return "; ".join(dict.fromkeys(f"“{one.text}”" for one in statements))


def _without_claims(line: str) -> str:
    """They are vouched for apart, in whatever words."""
    for _, pattern in patterns("qualified"):
        line = pattern.sub(" ", line)
    return without_notions(line)


def _from_first_word(line: str) -> str:
    return re.sub(r"^\W*(?:(?:so|just|now|and|but|then|please|simply),? )*", "", line)


def _is_denied(line: str) -> bool:
    return bool(re.search(r"\b(?:not|never|no|\w+n't)\b", line))


def _is_asserted(pattern: re.Pattern[str], line: str) -> bool:
    before = (re.split(CLAUSE_END, line[: found.start()])[-1] for found in pattern.finditer(line))
    return any(not re.search(_DENIAL, words) for words in before)


def _counts_in(line: str) -> Iterator[_Count]:
    for found in re.finditer(_NUMBER, without_notions(line)):
        amount, after = Decimal(found[1]), re.findall("[a-z%]+", found[2])
        unit = after[0].removesuffix("s") if after else ""
        if unit in IN_MINUTES:
            yield _Count(amount * IN_MINUTES[unit], "minutes", frozenset())
        elif unit in IN_MONTHS:
            yield _Count(amount * IN_MONTHS[unit], "months", frozenset())
        else:
            yield _Count(amount, "", things_in(" ".join(after)))


def _names_in(sentence: str) -> frozenset[str]:
    """Brands, bodies and places. In a title or a shout, a capital shows nothing."""
    words = re.findall(r"[^\W\d_]{2,}", re.sub(NOT_PROSE, " ", sentence, flags=re.IGNORECASE))
    if not any(word.islower() and len(word) > 3 for word in words):
        return frozenset()
    named = re.findall(r"(?<=[a-z,] )[A-Z][a-z]+|(?<![#@\w])[A-Z]{2,5}\b", sentence)
    return things_in(" ".join(named).casefold()) - things_in(table()["words"]["common_names"])
