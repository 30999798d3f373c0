"""Words reduced to what they mean for matching: "Cleaners" and "cleaning" are both "clean"."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from rapidfuzz.distance import OSA

from shared.core.patterns import LazyPattern
from shared.reading.durations import DURATION, hours_in
from shared.reading.text import in_digits

# Each way of saying a thing, and the one word that stands for them.
_SAME = {
    r"\b(?:1|one)[- :](?:(?:2|to|on)[- ])?(?:1|one)\b|\b121\b": "private",
    r"½|\b1/2\b": "half",
    r"\b(?:xl|(?:extra|x)[- ]?large)\b": "xlarge",
    r"\b(?:xs|(?:extra|x)[- ]?small)\b": "xsmall",
    r"\bbig\b": "large",
    r"\b(?:add[- ]?ons?|extras?|additional|upgrades?)\b": "addon",
    r"\b(?:block|pack|bundle|course|pass)(?:e?s)?\b": "block",
    r"\b(?:lad(?:y|ie)|wom[ae]n)s?\b": "women",
    r"\b(?:gent(?:lem[ae]n)?|men)s?\b": "men",
    r"\b(?:kid|child(?:ren)?)s?\b": "children",
    r"\ba[- ]levels?\b": "alevel",
    r"\bhead[- ]shots?\b": "headshot",
    r"\bmake[- ]up\b": "makeup",
    r"\beye ?(?=brow|lash)": "",
    r'(?<=\d)(?:["”]| ?inch(?:es)?\b)': " inch",
    r"\bbedrooms?\b": "bed",
    r"\bend[- ]of[- ](?:tenancy|lease)\b|\bmove[- ](?:in|out)\b": "tenancy",
    r"\bmath(?:ematics)?\b": "maths",
    r"\bphoto(?:graph\w*|shoots?)\b": "photo",
    r"\btuition\b": "tutor",
    r"\b(?:ks|key stage) ?[12]\b|\byear [1-6]\b": "primary",
    r"\b(?:ks|key stage) ?3\b|\byear [7-9]\b": "ksthree",
    r"\b(?:ks|key stage) ?4\b|\byear 1[01]\b|\bigcses?\b": "gcse",
    r"\b(?:ks|key stage) ?5\b|\byear 1[23]\b|\bsixth form\b": "alevel",
    r"\b(?:11|eleven)(?:\+|[- ]plus\b)": "elevenplus",
    r"\b(?:bi[- ]|(?:2|two)[- ])weekly\b|\bfortnight(?:ly)?\b": "biweekly",
    r"\bevery (?:other|second|2|two) weeks?\b|\btwice (?:a month|monthly)\b": "biweekly",
    r"\b(?:every (?:month|(?:4|four) weeks)|once a month|(?:4|four)[- ]weekly)\b": "monthly",
    r"\b(?:every|once a) week\b": "weekly",
    r"\bone[- ](?:off|time)\b": "oneoff",
    r"\bbarbe[cq]ue\b": "bbq",
    r"(?<=\w{3})iz(?=e|ing|ation)": "is",
    r"[&+]|\bplus\b|\bn\b": " and ",
    # A unit says nothing of what is sold.
    r"\b(?:per|an?|each) (?:hour|day|week|month|year|person|head|square f\w+)\b": "",
}
_SAME_PATTERNS = {LazyPattern(phrase): word for phrase, word in _SAME.items()}
MINUTES = "′"  # ends a length, which is one word: "1 hour" and "60 min" are both "60′"
_WORD = rf"\d+{MINUTES}|\d+(?:\.\d+)?|[^\W\d_]+|[,/]"
_ENDING = r"(?<=...)(?:ings?|ers?|(?<=.....)ors?|ies|ancy|ants?|e?ments?|e[ds]|ys|[sey])$"
_SHORTEST_MISSPELT = 6


@lru_cache(maxsize=8192)
def words_in(text: str) -> tuple[str, ...]:
    """In order and in one spelling, with numbers, lengths, commas and slashes."""
    text = DURATION.sub(lambda span: f" {hours_in(span) * 60:.0f}{MINUTES} ", text.casefold())
    text = re.sub(r"['’\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    for phrase, word in _SAME_PATTERNS.items():
        text = phrase.sub(word, text)
    return tuple(re.findall(_WORD, in_digits(text)))


@lru_cache(maxsize=4096)
def stems(*texts: str) -> frozenset[str]:
    return frozenset(stem(word) for word in words_in(" ".join(texts)) if word[1:].isalpha())


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    if not word.isalpha():
        return word
    root = re.sub(_ENDING, "", word)
    return re.sub(r"(?<=..)(.)\1$", r"\1", root)


@lru_cache(maxsize=16384)
def spelling_key(text: str) -> str:
    """The same for "Ladies Cut & Blowdry" and "Ladies' cut and blow-dry"."""
    words = (word for word in words_in(text) if word not in ("and", ",", "/"))
    return "".join(word.removesuffix("s") if word.isalpha() else f"({word})" for word in words)


class Spelling:
    """Spells other people's words as the owner does."""

    def __init__(self, names: Iterable[str]) -> None:
        named = [words_in(name) for name in names]
        self._own = {stem(word) for words in named for word in words}
        pairs = (pair for words in named for pair in pairwise(words) if "".join(pair).isalpha())
        self._split = {stem(a + b): (stem(a), stem(b)) for a, b in pairs}
        self._whole = self._own | self._split.keys()
        self._nearest = lru_cache(maxsize=4096)(self._nearest_own)

    def stems_of(self, words: Sequence[str]) -> Iterator[str]:
        rest = list(words)
        while rest:
            word = rest.pop(0)
            if rest and word.isalpha() and stem(word + rest[0]) in self._whole:
                word += rest.pop(0)
            yield from self._split.get(stem(word)) or [self._nearest(stem(word))]

    def _nearest_own(self, word: str) -> str:
        slips = (own for own in sorted(self._own) if _is_a_slip(word, own))
        return word if word in self._own else next(slips, word)


def _is_a_slip(word: str, other: str) -> bool:
    """A letter left out, or two swapped. A changed letter makes "shaving" of "shaping"."""
    is_long = max(len(word), len(other)) >= _SHORTEST_MISSPELT and word[0] == other[0]
    is_changed = len(word) == len(other) and sorted(word) != sorted(other)
    return is_long and word.isalpha() and not is_changed and OSA.distance(word, other) == 1
