"""The traits that a person's words name: a skill, something ruled out, or how they are placed."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple

from rapidfuzz.distance import OSA

from shared.business.trades import stems_in
from shared.core.model import Model

Kind = Literal["skills", "ruled_out", "circumstances"]
_SHORTEST_MISSPELT = 5  # letters of a stem


class Traits(Model):
    skills: dict[str, tuple[str, ...]]
    ruled_out: dict[str, tuple[str, ...]]
    includes: dict[str, tuple[str, ...]]
    circumstances: dict[str, tuple[str, ...]]


class _Phrase(NamedTuple):
    trait: str
    words: list[frozenset[str]]


@cache
def trait_table() -> Traits:
    text = files("shared.ideation").joinpath("traits.toml").read_text(encoding="utf-8")
    return Traits.model_validate(tomllib.loads(text))


def traits_in(text: str, kind: Kind) -> list[str]:
    """In the order in which they are named."""
    typed = [_as_known(stem) for stem in stems_in(text)]
    found = list(_spans(typed, kind))
    longest = (
        trait
        for trait, span in found
        if not any(len(other) > len(span) and span[0] in other for _, other in found)
    )
    return list(dict.fromkeys(longest))


def _spans(typed: list[str], kind: Kind) -> Iterator[tuple[str, range]]:
    for start, stem in enumerate(typed):
        for trait, words in _phrases(kind).get(stem, ()):
            said = typed[start : start + len(words)]
            if len(said) == len(words) and all(map(frozenset.__contains__, words, said)):
                yield trait, range(start, start + len(words))


@cache
def _phrases(kind: Kind) -> dict[str, list[_Phrase]]:
    """By their first word. Any skill can be ruled out too."""
    table, by_first = trait_table(), dict[str, list[_Phrase]]()
    lists = [*getattr(table, kind).items(), *(table.skills.items() if kind == "ruled_out" else ())]
    for trait, phrases in lists:
        for phrase in phrases:
            words = [frozenset(stems_in(word)) for word in phrase.split()]
            for first in words[0]:
                by_first.setdefault(first, []).append(_Phrase(trait, words))
    return by_first


@cache
def _first_words() -> frozenset[str]:
    return frozenset({*_phrases("ruled_out"), *_phrases("circumstances")})


def _as_known(stem: str) -> str:
    """A letter left out or doubled, or two swapped. A changed one makes "booking" of "cooking"."""
    known = _first_words()
    if stem in known or len(stem) < _SHORTEST_MISSPELT:
        return stem
    slips = (
        word
        for word in known
        if word[:2] == stem[:2]
        and len(word) > _SHORTEST_MISSPELT
        and OSA.distance(word, stem) == 1
        and (len(word) != len(stem) or sorted(word) == sorted(stem))
    )
    return min(slips, default=stem)
