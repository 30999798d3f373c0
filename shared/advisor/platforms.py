"""Where a post can go, and how long it may be there."""

import re
import unicodedata
from typing import Annotated, Literal, NamedTuple

from shared.core.patterns import LazyPattern
from shared.core.text import KEYWORD

Platform = Annotated[Literal["instagram", "linkedin", "facebook", "x"], KEYWORD]


class Rules(NamedTuple):
    name: str
    limit: int


PLATFORMS: dict[Platform, Rules] = {
    "instagram": Rules("Instagram", 2200),
    "linkedin": Rules("LinkedIn", 3000),
    "facebook": Rules("Facebook", 63_206),
    "x": Rules("X", 280),
}
# X counts a link as 23 characters, and as two any character outside these ranges.
_X_LINK = 23
_X_NARROW = LazyPattern("[\u0000-\u10ff\u2000-\u200d\u2010-\u201f\u2032-\u2037]")
_LINK = LazyPattern(
    r"https?://\S+|(?<![\w@.-])(?:[a-z0-9-]+\.)+[a-z]{2,}\b(?![@.]\w)(?:/\S*)?", re.IGNORECASE
)


def length_on(platform: Platform, text: str) -> int:
    if platform != "x":
        return len(text.encode("utf-16-le")) // 2
    counted = _LINK.sub("." * _X_LINK, unicodedata.normalize("NFC", text))
    return 2 * len(counted) - len(_X_NARROW.findall(counted))


def fits(platform: Platform, text: str) -> bool:
    return length_on(platform, text) <= PLATFORMS[platform].limit
