"""What copy may not say, unless the owner said it first."""

import re
from collections.abc import Iterator, Mapping, Sequence

from shared.business.answers import Answers
from shared.core.currency_marks import mark_pattern

_STATISTIC = (
    r"\d[\d.,]* ?(?:%|per ?cent)|\d+ (?:out of|in) (?:10|ten)\b"
    r"|\b\d+(?:\.\d+)?[x×] (?:more|faster|better)"
    r"|\b(?:twice|\w+ times) (?:as|more) \w+"
)
_CLAIMS = {
    "a testimonial": r"[“\"][^”\"]{20,}[”\"]|★|\b(?:5|five)[- ]stars?\b"
    r"|\b(?:clients|customers|parents|couples|students|people) (?:say|love|rave|agree)\b",
    "an award or a ranking": r"\baward(?:s|ed|-winning)?\b|\bvoted\b|#1\b|\bnumber one\b"
    r"|\bas seen (?:in|on)\b"
    r"|\b(?:top|highest|highly)[- ]rated\b|\bbest in \w+|\bmost popular\b|\bbest[- ]?sell\w+",
    "a track record": r"\b(?:\d[\d,]*\+?|dozens of|hundreds of|thousands of) (?:happy |satisfied )?"
    r"(?:clients|customers|reviews)\b|\btrusted by\b|\b\w+\+? years['’]? (?:of )?experience\b",
    "scarcity": r"\blimited[- ](?:time|spots|slots|places|spaces|availability|offer)\b|\bhurry\b"
    r"|\bonly (?:\w+|a few) (?:spots?|slots?|places?|spaces?|dates?|left)\b"
    r"|\b(?:selling|filling|booking|going|fill|book) (?:up |out )?(?:fast|quickly)\b"
    r"|\blast chance\b",
}


def invented_figures(texts: Sequence[str], answers: Answers) -> Iterator[str]:
    money = rf"{mark_pattern()} ?\d[\d.,]*\d?|\d[\d.,]* ?{mark_pattern()}"
    return _invented({"an amount of money": money, "a statistic": _STATISTIC}, texts, answers)


def invented_claims(texts: Sequence[str], answers: Answers) -> Iterator[str]:
    yield from invented_figures(texts, answers)
    yield from _invented(_CLAIMS, texts, answers)


def is_owners_own(text: str, answers: Answers) -> bool:
    return _bare(text) in _owners_words(answers)


def sentences_in(text: str) -> int:
    return len(re.split(r"(?<=[.!?])\s+(?=[A-Z])", text))


def _invented(kinds: Mapping[str, str], texts: Sequence[str], answers: Answers) -> Iterator[str]:
    for kind, pattern in kinds.items():
        for found in re.finditer(pattern, "\n".join(texts), re.IGNORECASE):
            if not is_owners_own(found[0], answers):
                yield f"“{found[0]}” reads as {kind} that the owner did not give. Remove it."


def _owners_words(answers: Answers) -> str:
    texts = [answers.business_name, answers.differentiator, answers.signature_offering]
    for service in answers.services:
        texts += [service.name, service.description, *service.features]
    if answers.years_in_business:
        years = f"{answers.years_in_business} years"
        texts += [f"{years} experience", f"{years} of experience"]
    return "|".join(_bare(text) for text in texts if text)


def _bare(text: str) -> str:
    words = re.findall(r"""[^\s.,;:!?“”’'"]+""", text.casefold())
    # Spaces at the ends keep "5%" from matching inside "25%".
    return f" {' '.join(words)} "
