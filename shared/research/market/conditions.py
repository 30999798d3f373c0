"""Prices that are not what a client usually pays, and so are shown but never compared."""

from functools import lru_cache
from typing import Literal

from shared.reading.money import legible
from shared.reading.prices import Price
from shared.reading.prose.clauses import Clause, clauses_of
from shared.reading.ranges import figures_in
from shared.reading.sale_words import BEFORE_TAX, TAX, says_before_tax
from shared.reading.text import any_of, holds, plain

Condition = Literal["before_tax", "offer"]

IN_WORDS: dict[Condition, str] = {"before_tax": "before tax", "offer": "on offer"}
_WITHOUT_TAX = (
    rf"{BEFORE_TAX.pattern}|\b(?:ex-|exclusive|excludes?|zzgl|not includ\w+){TAX}\b"
    r"|\b(?:vat|gst|tax) (?:is )?(?:extra|not included|on top)"
)
_WITH_TAX = rf"(?<!not )\binc\w*{TAX}\b"
# The noun, and not the verb of "We offer valets" or "Snips offers cuts".
_OFFER = any_of(r"""offers?(?= *(?:$|[^\w ]|price|ends|until|valid|for|only)),
    (?:special|intro\w*|launch|opening|limited(?:[ -]time)?|winter|spring|summer|autumn|christmas)
    (?:offer|deal|sale|special)s?, on (?:offer|sale),
    (?:sale|intro\w*|launch|special) (?:price|rate),
    promo(?:tion(?:al)?)?s?(?! video| film| photo| shoot), early[ -]bird, black friday,
    half[ -]price, limited[ -]time, this (?:week|month) only, (?:january|flash) sale""")
_NOT_AN_OFFER = r"\b(?:we|i|they|also|to) offer|\bwhat['’]?s on offer|\bservices on offer"
_OLD_PRICE = r"\b(?:was|rrp|down from|reduced from|instead of):? ?[^\w\s]\d"
_USUAL_PRICE = r"(?:\(|\d,? )(?:normally|usually|regularly):? ?[^\w\s]\d[\d.,]*(?:\)|,? now|$)"
_LONGEST_HEADING = 40


def condition_of(price: Price, quote: str, note: str = "") -> Condition | None:
    """`note` is a heading or a remark that covers the quote."""
    if not _may_have_one(quote, note):
        return None
    text, clauses = _read(quote, price.currency)
    ends = {price.low, price.high}
    own = " ; ".join(text[c.start : c.end] for c in clauses if c.figure.low.value in ends) or text
    # "Small £30 / large £38 + VAT" says it once for both.
    is_taxed = holds(text, _WITHOUT_TAX) or says_before_tax(note)
    if is_taxed and not holds(own, _WITH_TAX):
        return "before_tax"
    lead_in = clauses[0].lead.rpartition(":")[0] if clauses else ""
    said = (own, lead_in, text if " / " in text else "")
    is_reduced = holds(text, f"{_OLD_PRICE}|{_USUAL_PRICE}")
    return "offer" if is_reduced or heads_offers(note) or any(map(_is_offer, said)) else None


def heads_offers(line: str) -> bool:
    """Under "Prices and offers", most prices are plain ones."""
    is_mixed = holds(line, r"&|\band\b|[|\d]")
    return len(line) <= _LONGEST_HEADING and not is_mixed and _is_offer(line)


def tax_note_in(text: str) -> str:
    """A remark on a whole list, such as "All prices exclude VAT"."""
    is_general = r"\b(?:prices|rates|fees|all)\b"
    lines = (line for line in text.splitlines() if holds(line, is_general))
    return next((line[:200] for line in lines if says_before_tax(line)), "")


@lru_cache(maxsize=1024)
def _may_have_one(quote: str, note: str) -> bool:
    """Most quotes have none of the words, and need not be read clause by clause."""
    # Whether "offer" and "promo" count depends on where their clause ends.
    words = f"{_WITHOUT_TAX}|{_OLD_PRICE}|{_USUAL_PRICE}|{_OFFER}|offer|promo"
    return bool(holds(legible(plain(quote)), words) or says_before_tax(note) or heads_offers(note))


@lru_cache(maxsize=1024)
def _read(quote: str, currency: str) -> tuple[str, tuple[Clause, ...]]:
    """Once for all of its prices."""
    text = legible(plain(quote))
    return text, tuple(clauses_of(text, figures_in(text, currency)))


def _is_offer(text: str) -> bool:
    return bool(holds(text, _OFFER) and not holds(text, _NOT_AN_OFFER))
