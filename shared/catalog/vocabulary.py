"""The patterns and words of statements.toml, and what a line names by them."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, Literal

from shared.reading.text import compiled, in_digits

Kind = Literal["credential", "guarantee", "extra", "record", "availability", "count", "fact"]
IN_MINUTES = {"min": 1, "minute": 1, "hr": 60, "hour": 60, "day": 1440, "week": 10080}
IN_MONTHS = {"month": 1, "year": 12, "yr": 12, "decade": 120}
NOT_PROSE = r"https?://\S+|\S+@\S+|[#@][a-z]\w+|[$£€¥₹] ?\d[\d,.]*|^\W*\d+[.)] "
CLAUSE_END = r"[,;:()–—]| - | but "
_SPANS = {
    r"\ban hour and a half\b": "90 minutes",
    r"\bhalf(?: an |-)hour\b": "30 minutes",
    r"\b(within|in|under|for|over|about) an? (hour|week|month|year)\b": r"\1 1 \2",
    r"\ba decade\b": "10 years",
    r"\bfortnightly\b": "every 2 weeks",
    r"\ba dozen\b": "12",
    r"(?<=\d),(?=\d{3})": "",
}


def plain_line(text: str) -> str:
    line = re.sub(NOT_PROSE, " ", text.casefold().replace("’", "'"))
    for span, digits in _SPANS.items():
        line = re.sub(span, digits, line)
    return " ".join(in_digits(line).split())


def promises_in(line: str) -> list[str]:
    """What the business says that it does or gives, each to the end of its clause."""
    return [
        re.split(CLAUSE_END, line[found.start() :])[0] for found in frame("promise").finditer(line)
    ]


def frame(name: str) -> re.Pattern[str]:
    return whole_words(table()["frames"][name])


def without_notions(line: str) -> str:
    for _, pattern in patterns("notions"):
        line = pattern.sub(" ", line)
    return line


def things_in(line: str) -> frozenset[str]:
    stems = (_stem(word) for word in re.findall(r"[^\W\d_]{2,}", line))
    return frozenset(_meanings().get(one, one) for one in stems if one not in _empty())


def deeds_in(line: str) -> frozenset[str]:
    """Everyday words too: "I'll wait" names no thing, and still promises one."""
    words = set(re.findall(r"[^\W\d_]{2,}", line)) - set(table()["words"]["grammar"].split())
    return frozenset(map(_stem, words))


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    # It loads every language, which only a check of copy should wait for.
    from snowballstemmer.english_stemmer import EnglishStemmer

    return str(EnglishStemmer().stemWord(word))


@cache
def table() -> dict[str, Any]:
    return tomllib.loads(files("shared.catalog").joinpath("statements.toml").read_text("utf-8"))


def whole_words(pattern: str) -> re.Pattern[str]:
    return compiled(rf"(?<!\w)(?:{''.join(pattern.splitlines())})(?!\w)")


@cache
def patterns(group: str) -> list[tuple[Kind, re.Pattern[str]]]:
    kinds = table()[group].items()
    return [(kind, whole_words(pattern)) for kind, named in kinds for pattern in named.values()]


@cache
def _empty() -> frozenset[str]:
    units = [*IN_MINUTES, *IN_MONTHS]
    return frozenset(map(_stem, [*table()["words"]["empty"].split(), *units]))


@cache
def _meanings() -> dict[str, str]:
    lines = (line.split() for line in table()["words"]["alike"])
    return {_stem(word): _stem(words[0]) for words in lines for word in words}
