"""Each price of a claim, with the competitor's words for what it buys."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from shared.core.ids import id_from
from shared.reading.prices import Price
from shared.reading.text import compiled, is_only
from shared.reading.units import OTHER_NOUNS, PER, VISITS, Per
from shared.research.claims import MOST_PRICES_A_CLAIM, Claim, Likeness, Match
from shared.research.market.conditions import Condition, condition_of
from shared.research.market.sentences import is_a_sentence
from shared.research.market.words import MINUTES, spelling_key

_LONGEST_CONTEXT = 600
_OTHER_UNIT = rf"(?:{PER}|\b(?:an?|each|every)\b) ?({VISITS}|{OTHER_NOUNS})"


class Wording(NamedTuple):
    """All that decides which service a price is for."""

    name: str
    heading: str
    per: Per
    sentence: str  # what is said around the name, or nothing for an item of a list
    is_web: bool
    matches: tuple[Match, ...]  # the owner's, of this name under any heading
    # Its source also lists this name under another heading, or in another length.
    has_other_heading: bool = False
    has_other_length: bool = False
    like: Likeness | None = None


class Item(NamedTuple):
    claim: Claim
    price: Price
    wording: Wording

    @property
    def id(self) -> str:
        return match_id(self.wording.name, self.wording.heading)

    @property
    def condition(self) -> Condition | None:
        """A web claim's title is its page's, and so heads no one price."""
        claim = self.claim
        heading = claim.title if claim.origin == "owner" else ""
        return condition_of(self.price, claim.quote, claim.note or heading)

    @property
    def words(self) -> str:
        """A sentence is shown whole, as it makes no sense with its price taken out."""
        is_whole = self.wording.name and not self.wording.sentence
        return self.wording.name if is_whole else self.claim.quote


def match_id(name: str, heading: str) -> str:
    return id_from(spelling_key(name), spelling_key(heading))


def items_of(claims: Sequence[Claim]) -> list[Item]:
    items = [item for claim in sorted(claims, key=lambda c: c.id) for item in _items_in(claim)]
    listed: dict[tuple[str, str], set[tuple[str, str]]] = defaultdict(set)

    def namesakes(item: Item) -> set[tuple[str, str]]:
        name = re.sub(rf"\(\d+{MINUTES}\)", "", spelling_key(item.wording.name))
        return listed[item.claim.source, name]

    def marked(item: Item) -> Item:
        names, headings = zip(*namesakes(item), strict=True)
        wording = item.wording._replace(
            has_other_heading=len(set(headings)) > 1 and len(set(names)) < len(names),
            has_other_length=len(set(names)) > 1,
        )
        return item._replace(wording=wording)

    for item in items:
        namesakes(item).add((spelling_key(item.wording.name), spelling_key(item.wording.heading)))
    return [marked(item) for item in items]


def _items_in(claim: Claim) -> Iterator[Item]:
    is_a_row = claim.like is not None  # so its name is whole
    lead_in = None if is_a_row else re.match(r"[^\d:]+(?=:)", claim.quote)
    for price, name, per in zip(claim.prices, claim.names, _units(claim), strict=False):
        # In "Full groom: small $70, large $90", the lead-in heads the second price.
        is_led = lead_in and lead_in[0] not in name and lead_in[0] not in claim.title
        heading = f"{claim.title} {lead_in[0]}".strip() if lead_in and is_led else claim.title
        is_prose = not is_a_row and is_a_sentence(name, claim.quote)
        sentence = _around(name, claim) if is_prose else ""
        matches = tuple(m for m in claim.matches if spelling_key(m.name) == spelling_key(name))
        is_web = claim.origin == "web"
        yield Item(
            claim, price, Wording(name, heading, per, sentence, is_web, matches, like=claim.like)
        )


def _units(claim: Claim) -> list[Per]:
    """A visit is one sale, as a job is."""
    prices = claim.prices[:MOST_PRICES_A_CLAIM]
    others = [n for n, price in enumerate(prices) if price.per == "other"]
    units = compiled(_OTHER_UNIT).findall(claim.quote) if others else []
    are_visits = [is_only(unit, VISITS) for unit in units]
    if len(units) != len(others):
        are_visits = [len(units) > len(others) and all(are_visits)] * len(others)
    visits = {n for n, is_visit in zip(others, are_visits, strict=True) if is_visit}
    return ["job" if n in visits else price.per for n, price in enumerate(prices)]


def _around(name: str, claim: Claim) -> str:
    """The quote without the words that belong to its other prices."""
    text = claim.quote
    for other in claim.names:
        text = text if other == name else text.replace(other, "", 1)
    return text[:_LONGEST_CONTEXT]
