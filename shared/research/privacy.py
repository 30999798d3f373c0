"""Takes out of a query what a search engine has no business knowing."""

import re

from shared.business.answers import Answers
from shared.core.amounts import NUMBER
from shared.core.currency_marks import mark_pattern
from shared.core.number_words import in_digits

_LONGEST = 200
_CLAUSE = r"(?:[^.,;?!]|(?<=\d)[.,](?=\d))*"
_PRIVATE = (
    r"\S+@\S+|\+?\(?\d[\d ().-]{5,22}\d",
    rf"\b(?:my|our) (?:\w+ )?(?:name|goal|target|revenue|turnover|income) (?:is|was|of)\b{_CLAUSE}",
    r"(?-i:\bI(?:['’]m| am) [A-Z]\w+(?: [A-Z]\w+)?)",
)


def public_words(text: str, answers: Answers) -> str:
    """Without the business's name, contact details, or any figure that could be money."""
    contact = re.sub(r"^\w+:/*", "", answers.contact_link or "")
    for name in filter(None, (answers.business_name, contact)):
        spelled = r"\W*".join(map(re.escape, re.findall(r"\w+", name))) or re.escape(name)
        text = re.sub(rf"(?i)(?<!\w){spelled}(?:['’]s)?(?!\w)", " ", text)
    text = in_digits(text)
    for pattern in _PRIVATE:
        text = re.sub(pattern, " ", text, flags=re.IGNORECASE)
    mark = mark_pattern()
    figure = rf"(?i)(?:{mark} ?)?{NUMBER}(?: ?(?:k|grand|lakhs?|crores?|million)\b)?(?: ?{mark})?"
    text = re.sub(figure, _if_small, text)
    return " ".join(text.split())[:_LONGEST].strip(" ,;.")


def _if_small(figure: re.Match[str]) -> str:
    """A bare count, as in "90 minute" or "3 bedroom", says what is sold."""
    return figure[0] if re.fullmatch(r"\d\d?", figure[0]) else " "
