"""A fetched page as plain lines, in which copied words can be found again."""

import html
import re
from collections.abc import Iterator

from shared.reading.text import Span, plain
from shared.research.web.text import gives_orders, sanitised

LONGEST_PAGE = 40_000  # characters
_LONGEST_LINE = 300
# Whole numbers, so that "£4" is not found in "£45". Spacing and punctuation do not count.
_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+|[$£€¥₹%]")
# A site builder sets each part of "From £18 per hour" on its own line.
_BREAK_IN_A_PRICE = re.compile(
    r"(?im)(^(?:from|start(?:s|ing) (?:at|from)|up to|[$£€]|(?:\w+ )?deposit|save|was):?)"
    r"\n(?=[$£€\d])"
    r"|(\d)\n(?=(?:/ ?|per |an? |\+ ?)[a-z]+$|\+$)"
)


class PageText:
    def __init__(self, fetched: str) -> None:
        lines = (line for line in _lines(fetched[: LONGEST_PAGE * 4]) if not gives_orders(line))
        text = _BREAK_IN_A_PRICE.sub(r"\1\2 ", "\n".join(lines))
        # A line that was cut could end in half a price.
        self.text = text if len(text) <= LONGEST_PAGE else text[:LONGEST_PAGE].rpartition("\n")[0]
        found = list(_WORD.finditer(self.text))
        self._words = [_key(word[0]) for word in found]
        self._spans = [word.span() for word in found]

    def find(self, copied: str) -> list[Span]:
        """Each place where these words stand together, in this order."""
        wanted = words_of(copied)
        return [
            Span(self._spans[n][0], self._spans[n + len(wanted) - 1][1])
            for n, word in enumerate(self._words)
            if wanted and word == wanted[0] and self._words[n : n + len(wanted)] == wanted
        ]

    def whole_lines(self, span: Span) -> Span:
        end = self.text.find("\n", span.end)
        return Span(self.text.rfind("\n", 0, span.start) + 1, len(self.text) if end < 0 else end)

    def __getitem__(self, span: Span) -> str:
        return self.text[span.start : span.end]


def words_of(text: str) -> list[str]:
    return [_key(word) for word in _WORD.findall(plain(text))]


def _key(word: str) -> str:
    return word.casefold().removesuffix("s")


def _lines(fetched: str) -> Iterator[str]:
    for written in html.unescape(fetched).splitlines():
        # A price that is struck through is no longer asked.
        line = re.sub(r"~~[^~]*~~|<(del|s|strike)>[^<]*</\1>|!\[[^\[\]]*\]\([^()]*\)", " ", written)
        line = re.sub(r"^\s*#+|\*+|__+|\\(?=\W)", "", line.strip(" ")).replace("\t", " | ")
        line = plain(sanitised(re.sub(r"(?:\. ?){4,}|…{2,}", " ", line), LONGEST_PAGE))
        if len(line) > _LONGEST_LINE and "|" not in line:
            yield from re.split(r"(?<=[^\W\d]{3}[.!?]) |(?<=\d[.!?]) ", line)
        elif _WORD.search(line) or line == "+":
            yield line
