"""How the price reader's word tables become regular expressions."""

import re
from functools import cache


def any_of(phrases: str) -> str:
    """A pattern for one of these comma-separated phrases, each of which may be a pattern too."""
    choices = (" ".join(phrase.split()) for phrase in re.split(r",\s", phrases))
    return rf"(?<![^\W\d])(?:{'|'.join(choices)})(?![^\W\d])"


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """Compiled on first use, so that a Lambda which reads no prices pays nothing for them."""
    return re.compile(pattern, re.IGNORECASE)


def starts(text: str, pattern: str) -> re.Match[str] | None:
    return compiled(rf" *+(?:{pattern})").match(text)


def ends(text: str, pattern: str) -> re.Match[str] | None:
    return compiled(rf"(?:{pattern}) *+$").search(text)


def holds(text: str, pattern: str) -> re.Match[str] | None:
    return compiled(pattern).search(text)


def is_only(text: str, pattern: str) -> bool:
    """Whether the text has nothing but such words, and punctuation."""
    return not holds(compiled(pattern).sub("", text), r"\w")
