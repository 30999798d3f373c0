"""Words reduced to what they mean for matching: "Cleaners" and "cleaning" are both "clean"."""

import re
from functools import lru_cache

_PHRASES = {
    r"\ba[- ]levels?\b": "alevel",
    r"\badd[- ]ons?\b": "addon",
    r"\bhead[- ]shots?\b": "headshot",
    r"\bmake[- ]up\b": "makeup",
    r"\bend[- ]of[- ](?:tenancy|lease)\b|\bmove[- ](?:in|out)\b": "tenancy",
    r"\bmath(?:ematics)?\b": "maths",
    r"\bphoto(?:graph\w*|shoots?)\b": "photo",
    r"\btuition\b": "tutor",
    # A unit says nothing of what is sold.
    r"\b(?:per|an?|each) (?:hour|day|week|month|year|person|head|square f\w+)\b": "",
}


@lru_cache(maxsize=4096)
def stems(*texts: str) -> frozenset[str]:
    text = " ".join(texts).casefold()
    for phrase, word in _PHRASES.items():
        text = re.sub(phrase, word, text)
    return frozenset(_stem(word) for word in re.findall(r"[^\W\d_]{2,}", text))


def _stem(word: str) -> str:
    stem = re.sub(r"(?<=...)(?:ings?|ers?|ies|ancy|ants?|es|[sey])$", "", word)
    return re.sub(r"(?<=..)(.)\1$", r"\1", stem)
