"""A guess at where an owner is taxed, for them to confirm. The names are in tax_region.toml."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Annotated, NamedTuple

from babel import Locale
from pydantic import AfterValidator

from shared.core.model import Model
from shared.core.patterns import LazyPattern
from shared.pricing.tax import Region

_BETWEEN_PARTS = LazyPattern(r"[,;/|()\n–—]| - ")
_POSTCODE = LazyPattern(r"\b(?P<district>(?P<area>[a-z]{1,2})\d[a-z\d]?)(?P<unit> ?\d[a-z]{2})?\b")
_AROUND_A_PLACE = LazyPattern(
    r"\b(?:(?:on|upon|under) \w+|and(?! wear)|the|area|areas|around|based|borders?|centre"
    r"|county(?! d)|mostly|nearby|online|only|spa|surrounding|surrounds|villages)\b"
)
# Babel also names unions, and places that exist only for testing.
_NOT_COUNTRIES = {"EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"}


def _plain(text: str) -> str:
    """ "St. Andrew's" and "Saint Andrews" are both "st andrews"."""
    from slugify import slugify  # whatever reads a profile loads this module

    words = slugify(re.sub(r"[.'’]", "", text).replace("&", " and "), separator=" ")
    return re.sub(r"\bsaint\b", "st", words)


Names = Annotated[frozenset[str], AfterValidator(lambda names: frozenset(map(_plain, names)))]


class Country(Model):
    names: Names
    places: Names
    outside: Names
    codes: Names = frozenset()


class Postcodes(Model):
    scottish: Names
    english_districts: Names
    outside: Names


class Scotland(Model):
    places: Names


class Gazetteer(Model):
    streets: Names
    after_a_country: Names
    abroad: Names
    namesakes: Names
    uk: Country
    us: Country
    postcodes: Postcodes
    scotland: Scotland


class Mention(NamedTuple):
    name: str
    is_whole: bool  # "Jersey", and not "Jersey City"


def likely_region(location: str | None, currency: str | None) -> Region | None:
    """None where Shingle has no rules for the place, so the owner must give a rate."""
    known = _gazetteer()
    # An address runs from small to large, so its last part has the last word.
    parts = [_plain(part) for part in reversed(_BETWEEN_PARTS.split(location or ""))]
    if currency == "USD":
        return None if _is_outside(parts, known.us, known.us.places) else "US"
    if currency != "GBP":
        return None
    postcodes = [found for part in parts for found in _POSTCODE.finditer(part)]
    if any(postcode["area"] in known.postcodes.outside for postcode in postcodes):
        return None
    if _is_outside(parts, known.uk, known.uk.places | known.scotland.places):
        return None
    return "GB-SCT" if _is_scottish(parts, postcodes) else "GB"


def likely_currency(location: str | None) -> str | None:
    """Pounds where the address ends in the UK. "London, Ontario" does not, and gives None."""
    known = _gazetteer()
    parts = [_plain(part) for part in reversed(_BETWEEN_PARTS.split(location or ""))]
    if any(found["unit"] for part in parts for found in _POSTCODE.finditer(part)):
        return "GBP"
    british = (known.uk.names | known.uk.places | known.scotland.places) - known.namesakes
    named = filter(None, (_AROUND_A_PLACE.sub("", _words(part)).strip() for part in parts))
    last = " ".join(next(named, "").split())
    ending = next((one.name for one in _mentions(last) if last.endswith(one.name)), None)
    is_british = ending in british if ending else last.endswith("shire")
    return "GBP" if is_british and not last.startswith("new ") else None


def _is_outside(parts: list[str], country: Country, places: frozenset[str]) -> bool:
    mentions = [_mentions(part) for part in parts]
    if any(one.is_whole and one.name in country.outside for part in mentions for one in part):
        return True
    for part, named in zip(parts, mentions, strict=True):
        if _words(part).rpartition(" ")[2] in country.codes:
            return False
        if any(one.name in country.names for one in named):
            return False
        if any(one.is_whole and one.name in _countries() for one in named):
            return True
        if any(one.name in places for one in named):
            return False
    return False


def _is_scottish(parts: list[str], postcodes: list[re.Match[str]]) -> bool:
    known = _gazetteer()
    for postcode in postcodes:
        if postcode["area"] in known.postcodes.scottish:
            return postcode["district"] not in known.postcodes.english_districts
        if postcode["unit"]:  # half of one may be a road: "Paisley, off the M8"
            return False
    for part in parts:
        for mention in _mentions(part):
            if mention.name in known.scotland.places:
                return True
            if mention.name in known.uk.places:
                return False
    return False


def _mentions(part: str) -> list[Mention]:
    known = _gazetteer()
    return [
        Mention(name, is_whole=not after or after in known.after_a_country)
        for name, after in _any_name().findall(_words(part))
        if after not in known.streets
    ]


def _words(part: str) -> str:
    """Without house numbers and postcodes."""
    return " ".join(word for word in part.split() if word.isalpha())


@cache
def _any_name() -> re.Pattern[str]:
    """Finds each name, the longest first, with the word after it."""
    known = _gazetteer()
    names = _countries() | known.scotland.places
    for country in (known.uk, known.us):
        names |= country.places | country.outside
    return re.compile(rf"\b({'|'.join(sorted(names, key=len, reverse=True))})\b(?= ?(\w*))")


@cache
def _countries() -> frozenset[str]:
    """Every name that says which country a place is in."""
    known = _gazetteer()
    from_babel = {
        _plain(name)
        for code, name in Locale("en").territories.items()
        if code.isalpha() and code not in _NOT_COUNTRIES
    }
    return known.abroad | known.uk.names | known.us.names | from_babel


@cache
def _gazetteer() -> Gazetteer:
    text = files("shared.business").joinpath("tax_region.toml").read_text(encoding="utf-8")
    return Gazetteer.model_validate(tomllib.loads(text))
