"""A typed question about prices, such as "should I raise my middle tier by 5%?"."""

import re
from decimal import Decimal

from shared.advisor.scenarios import Prices
from shared.business.answers import Tier
from shared.catalog.shop import Shop
from shared.core.documents import parse
from shared.core.money import show
from shared.core.number_words import in_digits
from shared.pricing.what_if import in_brief, rise_to_goal
from shared.research.price_reader import amounts_in

_USUAL_STEP = Decimal(10)  # percent
_UP = r"\b(rais(e|ing)|increas(e|ing)|ris(e|ing)|charge more|put\b.*\bup|bump)\b"
_DOWN = r"\b(lower(ing)?|cut(ting)?|reduc(e|ing)|drop(ping)?|decreas(e|ing)|charge less)\b"
_ABOUT_PRICES = r"\b(prices?|rates?|fees?|tiers?|charge|everything)\b|%"
_SOMETHING_ELSE = r"\b(letter|post|days?|hours?|tax|costs?|goal|not|never)\b|n[’']t\b"
_TIERS: dict[Tier, str] = {
    "popular": r"\b(middle|mid|popular|second)\b",
    "entry": r"\b(entry|lowest|cheapest|bottom|first)\b",
    "luxury": r"\b(luxury|top|highest|premium|third)\b",
}


def read_price_question(typed: str, shop: Shop) -> Prices | None:
    """None unless it is plainly one change to some prices. The owner sees it before it applies."""
    said = in_digits(typed).casefold()
    names = sorted({p.name.casefold() for p in shop.offer.packages}, key=len, reverse=True)
    named = set()
    for name in names:
        said, found = re.subn(rf"(?<!\w){re.escape(name)}(?!\w)", " ", said)
        named |= {name} if found else set()
    is_up, is_down = bool(re.search(_UP, said)), bool(re.search(_DOWN, said))
    tiers = [tier for tier, words in _TIERS.items() if re.search(words, said)]
    is_about_prices = named or re.search(_ABOUT_PRICES, said)
    if is_up == is_down or not is_about_prices or tiers[1:] or re.search(_SOMETHING_ELSE, said):
        return None
    size = _size(said, shop.currency, "" if is_up else "-")
    ids = [p.id for p in shop.offer.packages if p.name.casefold() in named]
    return (
        size and parse(Prices, size | {"packageIds": ids, "tier": tiers[0] if tiers else None})
    ) or None


def verdict(shop: Shop) -> str:
    year = shop.year()
    if year and rise_to_goal(year):
        gap = show(in_brief(year).shortfall, shop.currency)
        return f"At today's prices your year falls {gap} short of your goal, so it needs a rise."
    return "If you sell as planned, today's prices reach your goal, so a rise is up to you."


def _size(said: str, currency: str, sign: str) -> dict[str, object] | None:
    numbers = re.findall(r"\d[\d.,]*", said)
    if not numbers:
        return (
            None
            if re.search(r"\b(half|double|third|quarter)\b", said)
            else {"percent": f"{sign}{_USUAL_STEP}"}
        )
    if numbers[1:]:
        return None
    if percent := re.search(r"(\d[\d.,]*) ?(%|per ?cent)", said):
        return {"percent": sign + percent[1]}
    amounts = [a for a in amounts_in(said.upper(), currency) if a.currency == currency]
    if amounts and re.search(r"\bto \W{0,2}\d", said):
        return {"price": amounts[0].value}
    return None
