"""Ways to reach a business, from addresses and numbers as people type them."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Annotated, Literal

from babel.core import get_global
from babel.numbers import get_territory_currencies
from pydantic import AfterValidator, ValidationInfo, field_validator

from shared.core.model import WHEN_TYPED, Model, is_stored
from shared.core.text import CONTACT, KEYWORD, ONE_LINE, contact_in_words, contact_link, up_to

ContactKind = Literal["call", "text", "whatsapp", "email", "website"]

_NUMBER = re.compile(r"\(?\+?[\d ()./-]+")
_FEWEST_DIGITS, _MOST_DIGITS = 6, 15
_PHONE_DIGITS = 9  # more than a date or a pair of times has
_WRITTEN = {"email": ("mailto:", "an email address"), "website": ("https:", "a web address")}
_NUMBER_LINKS = {"call": "tel:", "text": "sms:"}


def _visible(text: str) -> str:
    """A number copied from a phone's contacts comes with direction marks and special dashes."""
    marks = ((c, unicodedata.category(c)) for c in text)
    return "".join("-" if kind == "Pd" else c for c, kind in marks if kind != "Cf").strip()


def _dialled(number: str) -> str:
    is_international = "+" in number
    # In "+44 (0)20 …" the 0 is dialled only without the country code.
    kept = number.replace("(0)", "") if is_international else number
    return "+" * is_international + "".join(str(int(c)) for c in kept if c.isdecimal())


class Contact(Model):
    kind: Annotated[ContactKind, KEYWORD]
    address: Annotated[str, up_to(200), ONE_LINE, AfterValidator(_visible), WHEN_TYPED]

    @field_validator("address")
    @classmethod
    def _suits_its_kind(cls, address: str, info: ValidationInfo) -> str:
        kind = info.data.get("kind")
        if is_stored(info) or kind is None:
            return address
        if kind in _WRITTEN:
            scheme, noun = _WRITTEN[kind]
            if not (contact_link(address) or "").startswith(scheme):
                raise ValueError(f"must be {noun}, with no other words or http://")
            return address
        number = unicodedata.normalize("NFKC", address).removeprefix("tel:").strip()
        digits = len(_dialled(number).lstrip("+"))
        if not (_NUMBER.fullmatch(number) and _FEWEST_DIGITS <= digits <= _MOST_DIGITS):
            raise ValueError("must be one phone number, with no other words")
        return number

    @classmethod
    def of_link(cls, link: str) -> "Contact":
        """The one way that the business details hold."""
        scheme = link.partition(":")[0]
        if scheme == "tel":
            return cls.model_construct(kind="call", address=contact_in_words(link))
        return cls.model_construct(kind="email" if scheme == "mailto" else "website", address=link)

    @property
    def link(self) -> str:
        if self.kind in _WRITTEN:
            return contact_link(self.address) or self.address
        if self.kind == "whatsapp":
            return f"https://wa.me/{_dialled(self.address).lstrip('+')}"
        return _NUMBER_LINKS[self.kind] + _dialled(self.address)

    @property
    def shown(self) -> str:
        return re.sub(r"(?i)^(mailto:|https://)|\?.*", "", self.address).rstrip("/")


def addresses_in(text: str) -> Iterator[str]:
    """Each in one form, however it is spaced, and a number with or without its country code."""
    for found in re.findall(CONTACT, text):
        address = re.sub(r"^(?:mailto:|tel:|https?://)?(?:www\.)?", "", found.casefold())
        digits = re.sub(r"\D", "", address)
        if re.search(r"[^\W\d]", address):
            yield address.rstrip("/.,!?)")
        elif len(digits) >= _PHONE_DIGITS:
            yield digits[-_PHONE_DIGITS:]


def country_of(time_zone: str | None, currency: str | None) -> str | None:
    """Only where the clock and the money agree: either alone may be a traveller's, or shared."""
    zone = get_global("zone_aliases").get(time_zone or "", time_zone or "")
    country: str | None = get_global("zone_territories").get(zone)
    return country if country and currency in get_territory_currencies(country) else None


def with_country_code(number: str, country: str | None) -> str | None:
    """None where it cannot be sure. A wrong code would send clients to a stranger."""
    import phonenumbers  # only saving a WhatsApp number needs it

    dialled = re.sub(r"^00", "+", _dialled(number))
    try:
        parsed = phonenumbers.parse(dialled, country)
    except phonenumbers.NumberParseException:
        return None
    # Behind a code that the owner typed, a range too new for the library is still their number.
    if dialled.startswith("+"):
        reason = phonenumbers.is_possible_number_with_reason(parsed)
        is_sure = reason == phonenumbers.ValidationResult.IS_POSSIBLE
    else:
        is_sure = phonenumbers.is_valid_number(parsed)
    if not is_sure:
        return None
    return phonenumbers.format_number(parsed, phonenumbers.PhoneNumberFormat.INTERNATIONAL)
