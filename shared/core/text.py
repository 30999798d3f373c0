"""Text fields, and small pieces of English."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, StringConstraints

from shared.core.model import WHEN_TYPED
from shared.core.money import Exact, half_up

MESSAGE_LIMIT = 8000

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")
_EMAIL = r"[\w.+'-]+@[\w-]+(?:\.[\w-]+)+"
_PHONE = r"\+?\(?\d[\d ().-]{5,22}\d"
_NORTH_AMERICAN = r"(?:\+?1-)?(?:\([2-9]\d\d\) ?|[2-9]\d\d-)?\d{3}-\d{4}"
_SITE = r"(?:[\w-]+\.)+[^\W\d_]{2,}(?:/[^\s<>\"]*)?"

# Finds a way to get in touch inside a sentence.
CONTACT = rf"(?i)(?:mailto:)?{_EMAIL}|(?:tel:)?{_PHONE}|(?:https?://)?{_SITE}"


def _paragraphs(text: str) -> str:
    if _CONTROL.search(text):
        raise ValueError("must be plain text; remove the control characters")
    return "\n".join(text.splitlines())


def _line(text: str) -> str:
    return " ".join(_paragraphs(text).split())


def contact_link(text: str) -> str | None:
    """A mailto:, tel: or https: link, where the text is one address or number."""
    if email := re.fullmatch(rf"(?:mailto:)?({_EMAIL}(?:\?[^\s<>\"]*)?)", text, re.IGNORECASE):
        return f"mailto:{email[1]}"
    if phone := re.fullmatch(rf"(?:tel: ?)?({_PHONE})", text, re.IGNORECASE):
        # In "+44 (0)20 …" the 0 is dialled only without the country code.
        number = phone[1].replace("(0)", "") if phone[1].startswith("+") else phone[1]
        return "tel:" + re.sub(r"[ -]+", "-", number)
    if re.fullmatch(_SITE, text):
        return f"https://{text}"
    if (
        re.fullmatch(r"https://[\w.:-]+(?:[/?#][^\s<>\"]*)?", text, re.IGNORECASE)
        and urlsplit(text).hostname
    ):
        return "https" + text[len("https") :]
    return None


def contact_in_words(link: str) -> str:
    """As people write it. A link has no spaces, so only a North American number keeps its dashes.

    The app's `contactInWords` writes the same.
    """
    if not link.startswith("tel:"):
        return link.removeprefix("mailto:")
    number = link.removeprefix("tel:").replace(")-", ") ")
    return number if re.fullmatch(_NORTH_AMERICAN, number) else number.replace("-", " ")


def _contact_link(text: str) -> str:
    if link := contact_link(text):
        return link
    raise ValueError(
        "must be one email, phone number or web address (not http://), with no other words"
    )


def _email_address(text: str) -> str:
    if not re.fullmatch(r"[^@\s]+@[^@\s]+", text):
        raise ValueError("must be an email address, like you@example.com")
    return text


def _keyword(value: object) -> object:
    return re.sub(r"[ -]", "_", value.strip().lower()) if isinstance(value, str) else value


def _blank_as_null(value: object) -> object:
    return None if isinstance(value, str) and not value.strip() else value


BLANK_AS_NULL = BeforeValidator(_blank_as_null)


def up_to(limit: int, least: int = 1) -> StringConstraints:
    return StringConstraints(strip_whitespace=True, min_length=least, max_length=limit)


# For a choice among fixed words, so that "Take-home" is take_home.
KEYWORD = BeforeValidator(_keyword)
ONE_LINE, PARAGRAPHS = AfterValidator(_line), AfterValidator(_paragraphs)

Name = Annotated[str, up_to(120), ONE_LINE, WHEN_TYPED]
Label = Annotated[Name | None, BLANK_AS_NULL]
Phrase = Annotated[str, up_to(300), ONE_LINE, WHEN_TYPED]
EmailAddress = Annotated[Phrase, AfterValidator(_email_address)]
Prose = Annotated[str, up_to(2000), PARAGRAPHS, WHEN_TYPED]
OptionalPhrase = Annotated[str, up_to(300, least=0), ONE_LINE, WHEN_TYPED]
OptionalProse = Annotated[str, up_to(2000, least=0), PARAGRAPHS, WHEN_TYPED]
MessageText = Annotated[str, up_to(MESSAGE_LIMIT), PARAGRAPHS, WHEN_TYPED]
LongText = Annotated[str, up_to(64_000), PARAGRAPHS, WHEN_TYPED]
ContactLink = Annotated[str, up_to(500), ONE_LINE, AfterValidator(_contact_link), WHEN_TYPED]


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    """ "a", "a and b", "a, b and c"."""
    *most, last = items
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def quoted(names: Sequence[str], most: int | None = None) -> str:
    """ "“A” and “B”", or past `most` of them "“A”, “B” and 5 more"."""
    shown = [f"“{name}”" for name in names]
    if most and len(shown) > most + 1:
        shown[most:] = [f"{len(shown) - most} more"]
    return listed(shown)


def counted(count: str | int, noun: str) -> str:
    """ "1 hour", "2.5 hours"."""
    return f"{count} {noun}" if str(count) == "1" else f"{count} {noun}s"


def capitalised(text: str) -> str:
    """Unlike str.capitalize, it leaves "GCSE tutor" and "iPhone repair" alone."""
    return text if text[1:2].isupper() else text[:1].upper() + text[1:]


def as_text(text: str) -> str:
    """Other people's words, on one line, kept from being read as Markdown."""
    return re.sub(r"[\\`*_\[\]<>&~|]|^[#+-]", r"\\\g<0>", " ".join(text.split()))


def shortened(text: str, limit: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= limit else f"{line[: limit - 1]}…"


def duration(hours: Exact) -> str:
    """ "45 min", "2 hr" or "1 hr 30 min", to the minute. The app's `duration` writes the same."""
    whole, minutes = divmod(int(half_up(Fraction(hours) * 60, 0)), 60)
    parts = [f"{count} {unit}" for count, unit in ((whole, "hr"), (minutes, "min")) if count]
    return " ".join(parts) or ("under 1 min" if hours else "0 min")
