"""What the owner said that filled no field. It is found in one way for every question, so that
none can drop something unseen."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from shared.advisor.questions.figures import Figure
from shared.advisor.questions.question import JOINED_BY, Inputs
from shared.advisor.questions.readers import is_a
from shared.advisor.questions.said import MONTHS, Said
from shared.advisor.questions.words import stem, vocabulary, words_in

_WORD = re.compile(r"[^\W_]+")
_ORDINAL = re.compile(r"\d\d?(?:st|nd|rd|th)")
_COUNTED = re.compile(r" (?!(?:an?|the|to|in|on|of|for|and|or|is|i)\b)[a-z]+")


class Unplaced(NamedTuple):
    words: str
    is_a_size: bool = False  # an amount, a share or an exception, on which a sum would turn
    is_doubted: bool = False  # the form has a field for such a figure, but not for this one


def unplaced_in(said: Said, inputs: Inputs, read: Callable[[Said], Inputs]) -> list[Unplaced]:
    """`said` has been read into `inputs`, and `read` does that afresh."""
    left = [
        *(_figure(said, one) for one in said.figures if not _is_placed(said, one)),
        *map(Unplaced, _services(said, inputs)),
        *map(Unplaced, _times(said, inputs, read)),
        Unplaced(said.keyword("exception"), is_a_size=True),
    ]
    return [one for one in dict.fromkeys(left) if one.words]


def _is_placed(said: Said, one: Figure) -> bool:
    """ "Which one" counts nothing, and "from £40" may only repeat the price list."""
    is_bare = not (one.role or one.per) and is_a(said, one, "money")
    named = said.packages if is_bare and one not in said.doubted else []
    listed = said.live.catalog.packages if one.role == "from" else named
    is_known = any(package.price == one.value for package in listed)
    is_just_one = one.kind == "number" and one.value == 1 and not said.is_money(one)
    return one in said.used or is_known or (is_just_one and not said.counts_sales(one))


def _figure(said: Said, one: Figure) -> Unplaced:
    is_a_number = one.kind == "number"
    counted = _COUNTED.match(said.text, one.end) if is_a_number else None
    is_a_size = one.kind in ("percent", "money") or (is_a_number and said.is_money(one))
    is_a_size = is_a_size or said.counts_sales(one)
    words = said.text[one.start : counted.end() if counted else one.end].strip()
    return Unplaced(words, is_a_size and one.role != "from", one in said.doubted)


def _services(said: Said, inputs: Inputs) -> Iterator[str]:
    """The "studio" of "studio rent" is no service."""
    ids = {id_ for value in inputs.values() for id_ in value.split(JOINED_BY)}
    for one in said.mentions:
        is_a_cost = one.is_everyday and said.running_cost
        if not (is_a_cost or any(package.id in ids for package in one.packages)):
            yield " ".join(said.words[one.start : one.end])


def _times(said: Said, inputs: Inputs, read: Callable[[Said], Inputs]) -> Iterator[str]:
    """A month, a day or a season was used only if the form would be different without it."""
    spans = [
        (n, n + 1)
        for n, word in enumerate(said.words)
        if said.calendar_word(n) or _ORDINAL.fullmatch(word)
    ]
    stems = tuple(map(stem, said.words))
    for phrase in vocabulary().keywords["time"]["other"]:
        ends = ((n, n + len(phrase)) for n in range(len(stems)))
        spans += [(start, end) for start, end in ends if stems[start:end] == phrase]
    for start, end in sorted(spans):
        words = " ".join(said.words[start:end])
        if words == "1st" and said.months:  # a month alone is its first too
            continue
        blanked = [*said.words[:start], *[""] * (end - start), *said.words[end:]]
        text = _without(said.text, said.words[start:end])
        if read(replace(said, words=blanked, text=text)) == inputs:
            yield words.title() if words in MONTHS else words


def _without(text: str, words: list[str]) -> str:
    """However they were spelt. Its length is kept, since figures are known by their place."""
    return _WORD.sub(lambda w: " " * len(w[0]) if {*words_in(w[0])} & {*words} else w[0], text)
