"""Text made plain, and the few ways in which a vocabulary is matched against it."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

from text_to_num import text2num

Meaning = TypeVar("Meaning")


class Span(NamedTuple):
    start: int
    end: int


def any_of(phrases: str) -> str:
    """A pattern for one of these comma-separated phrases, each of which may be a pattern too."""
    choices = (" ".join(phrase.split()) for phrase in re.split(r",\s", phrases))
    return rf"(?<![^\W\d])(?:{'|'.join(choices)})(?![^\W\d])"


# Before a figure, these say only that it is not exact.
ROUGHLY = r"(?:~|" + any_of(r"""about, around, roughly, approx\w*\.?, nearly, almost, just, only,
    some, circa, ca\.?, maybe, perhaps, probably, say, like, going on, usually, typically, normally,
    abt, prob[sl]?y?, prolly, ballpark, (?:something|summat) like, somewhere (?:around|near),
    roundabout(?= \W?\d), round about, ['’]?bout, etwa, rund, environ, unos, ongeveer,
    cerca de""") + ")"  # fmt: skip
_LONGEST_ENDING = 160  # characters
_OR_SO = (
    r"(?<=[\dk])[ -]?ish\b|(?:(?<=hour)|(?<=hr)|(?<=min))s?(?:[ -]?ish|,? tops)\b"
    r"|\b(?:or so|or thereabouts|on average|give or take)\b"
)
NUMBER_WORDS = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen"
    "|sixteen|seventeen|eighteen|nineteen|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
)
# A run starts with a small number, so that "1.5 million" keeps its multiplier.
_SPELLED = (
    rf"\b(?:{NUMBER_WORDS})\b"
    rf"(?:[ -](?:(?:hundred|thousand|million)(?: and(?= (?:{NUMBER_WORDS})\b))?|{NUMBER_WORDS})\b)*"
)
# Copying from a page or a spreadsheet brings these along: a byte-order mark, a direction mark.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad"))


def plain(text: str) -> str:
    """With ordinary digits and spaces. Fractions stay, or "1½" would become eleven halves."""
    normal = re.sub("[^½¼¾]+", lambda run: unicodedata.normalize("NFKC", run[0]), text)
    return " ".join(normal.translate(_INVISIBLE).split())


def in_digits(text: str) -> str:
    """ "twenty-five hundred" becomes "2500", and "two and a half" becomes "2.5"."""

    def digits(run: re.Match[str]) -> str:
        try:
            return str(text2num(run[0].lower(), "en"))
        except ValueError:  # "one fifty" has two readings
            return run[0]

    return re.sub(r"(?<=\d) and a half\b", ".5", compiled(_SPELLED).sub(digits, text))


def unhedged(text: str) -> str:
    """ "About 90 or so" is "90"."""
    return " ".join(compiled(f"{ROUGHLY}|{_OR_SO}").sub(" ", text).split()).strip(" ,!")


@lru_cache(maxsize=4096)  # bounded, since some patterns hold an owner's service names
def compiled(pattern: str) -> re.Pattern[str]:
    """Compiled on first use, so that a Lambda which reads no prices pays nothing for them."""
    return re.compile(pattern, re.IGNORECASE)


def starts(text: str, pattern: str) -> re.Match[str] | None:
    return compiled(rf" *+(?:{pattern})").match(text)


def ends(text: str, pattern: str) -> re.Match[str] | None:
    """Only its last words are tried, which keeps a long line quick."""
    return compiled(rf"(?:{pattern}) *+$").search(text, max(0, len(text) - _LONGEST_ENDING))


def holds(text: str, pattern: str) -> re.Match[str] | None:
    return compiled(pattern).search(text)


def is_only(text: str, pattern: str) -> bool:
    """Whether the text has nothing but such words, and punctuation."""
    return not holds(compiled(pattern).sub("", text), r"\w")


def whole(pattern: str) -> re.Pattern[str]:
    """As whole words. Digits may touch a word, and Japanese puts no spaces between words."""
    return compiled(rf"(?:(?<![a-zà-ÿ])|(?![a-z]))(?:{pattern})(?:(?![a-zà-ÿ])|(?<![a-z]))")


def take(vocabulary: Mapping[Meaning, str], text: str) -> tuple[str, set[Meaning]]:
    """The text without the vocabulary's phrases, and the meanings of those that it had."""
    found = set()
    for meaning, pattern in vocabulary.items():
        text, count = whole(pattern).subn(" ", text)
        if count:
            found.add(meaning)
    return " ".join(text.split()), found
