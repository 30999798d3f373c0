"""Several sessions for one price: "Block of 6", "10-class pass", "6 x 60 min"."""

import re

from shared.core.patterns import LazyPattern
from shared.reading.text import in_digits

BLOCKS = r"block|pack|package|course|bundle|series|pass|card|programme|program"
SESSIONS = r"sessions?|lessons?|class(?:es)?|treatments?|visits?|appointments?|walks?"
_COUNT = r"(?<![\d.,£$€])([2-9]|[1-9]\d)(?![\d%]|[.,]\d)"
TIME = r"\d[\d.]*[ -]?(?:h|hrs?|hours?|m|mins?|minutes?)\b"
BLOCK = LazyPattern(
    rf"\b(?:{BLOCKS})(?: booking)? of (?!{TIME}){_COUNT}(?: ?[x×] ?{TIME})?"
    rf"|\b{_COUNT}(?:[ -](?:{SESSIONS}|weeks?)[ -](?:{BLOCKS})|[ -](?:pack|block))\b"
    rf"|\b{_COUNT} ?(?:[x×] ?{TIME}|[x×] (?=[^\W\d]))"
    # Not "Year 7 lessons", whose number belongs to the word before it.
    rf"|(?:^|(?<=[(,:–-] )|(?<=\()|(?<=\bfor )){_COUNT} (?:[^\W\d]+ )?(?:{SESSIONS})(?<=s)\b"
    rf"|(?<=[^\W\d] )[x×] ?(?!{TIME}){_COUNT}\b|\(for {_COUNT}\)",
    re.IGNORECASE,
)


def is_a_block(name: str) -> bool:
    return bool(BLOCK.search(in_digits(name)))
