"""Which claims are one source: one site, one seller, or copies of one article."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from shared.reading.prices import Price
from shared.research.claims import Claim
from shared.research.market.seller_names import SellerNames, seller_names
from shared.research.pasted.sellers import sellers_in

_COPIED_RUN = 8  # words
_TELLING_TITLE = 5  # words


class _Marks(NamedTuple):
    has_address: bool
    prices: set[Price]
    words: str
    copied: set[str]  # runs of its words, and its title
    sellers: set[str]
    names: SellerNames


class Independence:
    def __init__(self, claims: Sequence[Claim]) -> None:
        by_id = {claim.id: claim for claim in claims}
        self._marks = cache(lambda id_: _marks(by_id[id_]))  # a lone source needs none

    def sources(self, claims: Sequence[Claim]) -> dict[str, str]:
        """For each claim's `source`, one that stands for all that are the same."""
        same = {claim.source: claim.source for claim in claims}
        for number, claim in enumerate(claims):
            for other in claims[:number]:
                kept, merged = same[other.source], same[claim.source]
                if kept != merged and _are_one(self._marks(claim.id), self._marks(other.id)):
                    same = {site: kept if to == merged else to for site, to in same.items()}
        return same


def _are_one(one: _Marks, other: _Marks) -> bool:
    if one.names.is_also(other.names):
        return True
    # Two sites may well write the same short line, but a note could have come from anywhere.
    is_a_note = not (one.has_address and other.has_address)
    if is_a_note and one.sellers & other.sellers:
        return True
    is_repeated = is_a_note and (one.words in other.words or other.words in one.words)
    is_copy = is_repeated or not one.copied.isdisjoint(other.copied)
    return is_copy and not one.prices.isdisjoint(other.prices)


def _marks(claim: Claim) -> _Marks:
    words, title = _words(claim.quote), _words(claim.title)
    copied = {" ".join(words[n : n + _COPIED_RUN]) for n in range(len(words) - _COPIED_RUN + 1)}
    if claim.origin == "web" and len(title) >= _TELLING_TITLE:
        copied.add(claim.title)
    sellers, names = sellers_in(claim.quote), seller_names(claim)
    return _Marks(
        bool(claim.url), set(claim.prices), f" {' '.join(words)} ", copied, sellers, names
    )


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())
