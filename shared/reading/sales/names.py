"""The service that a sale's description names, with everything about its client taken out.

No list could hold every name, so the default is turned round: of what somebody typed, only
known words are kept. A column of items was typed by the owner, and keeps its unknown words.
"""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from shared.core.patterns import LazyPattern
from shared.core.text import CONTACT, capitalised, shortened
from shared.reading.sales.cells import MONTHS

_LONGEST_READ, _LONGEST_NAME = 200, 80  # characters
_ENOUGH = 3  # what so many clients have each paid for is not the name of one
_TITLES = frozenset({"mr", "mrs", "ms", "miss", "mx", "dr"})
_BEFORE_A_NAME = frozenset({"for", "from", "with", "by", *_TITLES})
_MONTH = "|".join(f"{name[:3]}(?:{name[3:]})?" for name in MONTHS)
_CONTACT = CONTACT.removeprefix("(?i)")
_PARTICULARS = LazyPattern(
    rf"""\S{{50,}} | (?:\b(?:call|ring|tel|phone|text|email):?[ ])?(?:(?<!\S)\S+@\S+ | {_CONTACT})
    | \b(?:visa|mastercard|amex|ending(?:[ ]in)?|[x*•]{{2,}})[ x*•]*\d{{4}}\b
    | \b\d+[a-z]?,?[ ](?:\w+[ ]){{1,3}}(?:road|rd|street|st|avenue|ave|lane|close|drive|way|court)\b
    | \b[a-z]{{1,2}}\d[a-z\d]?[ ]?\d[a-z]{{2}}\b(?<!hr)
    | \b\d\d?(?:st|nd|rd|th)?[ ](?:{_MONTH})\b | \b(?:{_MONTH})[ ]\d\d?(?:st|nd|rd|th)?\b
    | \b\d\d?/\d\d?(?:/\d+)?\b(?![ ]?(?:h|day|leg|arm)) | \b\d\d?(?::\d\d)?[ ]?[ap]m\b
    | \#\w+ | \b[\w-]*\d{{4}}[\w-]*\b(?![ ]?(?:sq|word))""",
    re.IGNORECASE | re.VERBOSE,
)
_BREAK = LazyPattern(r"(\s+[-–—/]\s+|\s*[,;|()\[\]]\s*|:\s+)")
_WORD = LazyPattern(r"[^\W\d_]+")
_ENDING = LazyPattern(r"(?:s|es|ing|ed|(?<=(.))\1(?:ing|ed))$")


class _Words(NamedTuple):
    services: frozenset[str]
    ordinary: frozenset[str]
    filler: frozenset[str]
    surnames: frozenset[str]
    given_names: frozenset[str]


@cache
def _words() -> _Words:
    lists = tomllib.loads(files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))
    return _Words(**{name: frozenset(words.split()) for name, words in lists.items()})


def _words_in(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


class ServiceNames:
    """Show it every sale with `see`, and then ask for each one's name."""

    def __init__(self, own_services: Iterable[str]) -> None:
        self._own = {tuple(_words_in(name)) for name in own_services}
        self._buyers: dict[str, set[str]] = defaultdict(set)  # by what they paid for
        self._sales_a_day: dict[str, Counter[object]] = defaultdict(Counter)
        self._clients: set[tuple[str, ...]] = set()
        self._clients_words: set[str] = set()

    def see(self, texts: Iterable[str], client: Sequence[str], day: object) -> None:
        """`client` is the row's cells about who paid."""
        names = [cell[:_LONGEST_NAME] for cell in client if not re.search(r"[\d_@]", cell)]
        whole = (tuple(_words_in(name)) for name in (*names, " ".join(names[:2])))
        self._clients.update(words for words in whole if words[1:])
        mailboxes = (cell.partition("@")[0][:_LONGEST_NAME] for cell in client if "@" in cell)
        self._clients_words.update(_words_in(" ".join((*names, *mailboxes))))
        for part in (part for text in texts for part in _BREAK.split(text[:_LONGEST_READ])[::2]):
            self._sales_a_day[part.strip()][day] += 1
            if client and len(buyers := self._buyers[part.strip()]) < _ENOUGH:
                buyers.add(client[0])

    def name_in(self, text: str, is_item: bool) -> str:
        """Empty where it names no service. `is_item` is for a column of the owner's items."""
        text = text[:_LONGEST_READ]
        parts = _BREAK.split(_PARTICULARS.sub(";", text))
        # What follows an item's dash or bracket may be a note on one sale.
        kept = [
            self._kept(part.strip(), is_item and n == 0, is_item)
            for n, part in enumerate(parts[::2])
        ]
        if "".join(parts) == text and kept == [part.strip() for part in parts[::2]]:
            return capitalised(shortened(text, _LONGEST_NAME)) if _WORD.search(text) else ""
        name = " - ".join(part for whole in kept if _WORD.search(part := _trimmed(whole)))
        return capitalised(shortened(name, _LONGEST_NAME))

    def _kept(self, part: str, is_item: bool, is_of_an_item: bool) -> str:
        words = tuple(_words_in(part))
        if not words or words in self._own:
            return part
        if words in self._clients or set(words) <= _words().filler | {"custom", "for", "from"}:
            return ""
        if len(self._buyers.get(part, ())) >= _ENOUGH:
            return part
        if not is_item and words[1:] and part.istitle() and not any(map(self._is_known, words)):
            return ""
        # A client seldom pays twice in a day, and a service often sells twice.
        is_item = is_item or sum(n > 1 for n in self._sales_a_day[part].values()) >= _ENOUGH
        rest = _words_in(kept := " ".join(self._without_names(part, is_item)))
        is_a_size = is_of_an_item and all(map(self._is_known, rest))
        return kept if is_item or is_a_size or any(map(self._is_a_service, rest)) else ""

    def _without_names(self, part: str, is_item: bool) -> Iterator[str]:
        lists, after_a_name, before = _words(), False, ""
        for token in part.split():
            words = _words_in(re.sub(r"['’]s$", "", token))
            first = words[0] if words else ""
            if all(map(self._is_known, words)) or first in _BEFORE_A_NAME:
                is_a_name = (after_a_name and first in lists.surnames) or first in _TITLES
            else:
                is_no_name_by_case = token.islower() or (token.isupper() and 3 <= len(token) <= 4)
                is_in_mixed_case = not (part.islower() or part.isupper())
                is_plain = is_no_name_by_case and is_in_mixed_case and len(_words_in(token)) == 1
                is_a_name = (
                    after_a_name
                    or not (is_item or (is_plain and before not in _BEFORE_A_NAME))
                    or not lists.given_names.isdisjoint(words)
                    or not self._clients_words.isdisjoint(words)
                )
            is_filler = not is_item and first in lists.filler and not self._is_known(first)
            if not (is_a_name or is_filler):
                yield token
            after_a_name, before = is_a_name and not is_filler, first

    def _is_a_service(self, word: str) -> bool:
        if word in _words().given_names:
            return False
        stem = _ENDING.sub("", word)
        return not _words().services.isdisjoint((word, word.removesuffix("s"), stem, f"{stem}e"))

    def _is_known(self, word: str) -> bool:
        return self._is_a_service(word) or word.removesuffix("s") in _words().ordinary


def _trimmed(part: str) -> str:
    """Less the words at either end that led to what was taken out."""
    loose = _BEFORE_A_NAME | {"and", "at", "of", "on", "to", "the", "re", "a", "&", "+", "-"}
    tokens = part.split()
    held = [n for n, token in enumerate(tokens) if token.casefold().strip(".") not in loose]
    return " ".join(tokens[held[0] : held[-1] + 1]) if held else ""
