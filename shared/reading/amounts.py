"""Numbers as people write them: "1,200.50", "1.200,50", "₹1,20,000", "14k"."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache

from pydantic import BaseModel
from pydantic.alias_generators import to_camel

from shared.core.errors import Invalid
from shared.core.money import minor_digits
from shared.core.patterns import LazyPattern
from shared.reading.currencies import combine, currency_meant, mark_of, mark_pattern
from shared.reading.text import any_of, in_digits, is_only, plain, unhedged
from shared.reading.unclear import Unclear

# A space counts as a separator only before a group of exactly three digits.
NUMBER = r"(?:\d{1,3}(?: \d{3}(?!\d))+|\d+|(?=[.,]\d))(?:[.,'’]\d+)*"

SCALES = {
    any_of("hundred"): 10**2,
    any_of("k, thousand, grand, mil"): 10**3,
    any_of("lakhs?, lacs?"): 10**5,
    any_of("millions?, millionen, millones, milioni, miljoen, milhões, mio, mn, juta"): 10**6,
    any_of("crores?, cr"): 10**7,
    any_of("billions?, bn, milliarden?, milliards?, mrd, miliardi, miljard"): 10**9,
    any_of("trillions?"): 10**12,
}
NO_CENTS = r"[.,][-–—]{1,2}(?!\d)|/[-=]|:-"  # as in "45,-" and "500/-"

_GROUPED = LazyPattern(
    r"""(?P<whole> [1-9]\d{0,2} (?P<separator>[., '’]) \d{3} (?:(?P=separator)\d{3})*
                 | [1-9]\d? (?:,\d\d)+ ,\d{3} )
        (?: (?P<point>[.,]) (?P<part>\d+) )?""",
    re.VERBOSE,
)
_UNGROUPED = LazyPattern(r"\d+|\d*[.,]\d+")
_THOUSANDS_OR_DECIMAL = LazyPattern(r"[1-9]\d{0,2}[.,]\d{3}")
_SMALL_CHANGE = LazyPattern(
    r"(?P<sign>[£$€])?(?P<digits>-?(?:\d{1,4}|\d*\.\d\d?)) ?"
    r"(?:(?P<pence>p|pence|penny|pennies)|c|¢|cts?|cents?)\.?",
    re.IGNORECASE,
)


class Written(Decimal):
    """An amount that remembers how it was written, until the currency is there to check it."""

    digits: str = ""
    mark: str | None = None

    @classmethod
    def of(cls, value: Decimal, digits: str, mark: str | None = None) -> "Written":
        written = cls(value)
        written.digits, written.mark = digits, mark
        return written


def read_number(digits: str) -> Decimal | None:
    """The value of text that matches NUMBER. One separator before three digits is thousands."""
    if grouped := _GROUPED.fullmatch(digits):
        if grouped["point"] == (grouped["separator"] or ","):
            return None
        whole = re.sub(r"\D", "", grouped["whole"])
        return Decimal(f"{whole}.{grouped['part']}" if grouped["part"] else whole)
    return Decimal(digits.replace(",", ".")) if _UNGROUPED.fullmatch(digits) else None


def reads_two_ways(digits: str) -> bool:
    return _THOUSANDS_OR_DECIMAL.fullmatch(digits) is not None


@cache
def amount_pattern() -> str:
    """A regular expression for one amount of money, to be compiled ignoring case."""
    mark = mark_pattern()
    return (
        rf"(?:(?P<before>{mark}) ?)?(?P<digits>{NUMBER})"
        rf"(?: ?(?P<thousands>{'|'.join(SCALES)})|{NO_CENTS})?(?: ?(?P<after>{mark}))?"
    )


def read_amount(text: str) -> Written | None:
    """One amount of money with nothing else around it."""
    said = in_digits(unhedged(plain(text)))
    match = re.fullmatch(rf"(?P<minus>-)?{amount_pattern()}", said, re.IGNORECASE)
    if not match or (value := read_number(match["digits"])) is None:
        return None
    if match["thousands"]:
        # "6 mil" is thousands in Spanish, and millions in English.
        if reads_two_ways(match["digits"]) or match["thousands"].lower() == "mil":
            return None
        value *= next(n for words, n in SCALES.items() if is_only(match["thousands"], words))
    marks = {mark_of(spelling) for spelling in (match["before"], match["after"]) if spelling}
    mark = combine(marks)
    if marks and not mark:
        return None
    return Written.of(-value if match["minus"] else value, match["digits"], mark)


def read_small_change(text: str) -> Written | None:
    """ "50p", "75 cents" or "£1.50p", with nothing else around it. Many currencies have cents."""
    found = _SMALL_CHANGE.fullmatch(in_digits(unhedged(plain(text))))
    if found is None:
        return None
    digits, sign, mark = found["digits"], found["sign"], "£" if found["pence"] else None
    if "." not in digits:
        value = Decimal(digits).scaleb(-2)
        return None if sign else Written.of(value, f"{value}", mark)
    if not sign:
        raise Unclear(f"Is that {digits}, or a hundredth of it? Write it like 0.50 or 50p.")
    return Written.of(Decimal(digits), digits, sign) if (sign == "£") == bool(mark) else None


def check_amounts(document: BaseModel, currency: str) -> None:
    """Refuse an amount written in another currency, or one that this currency reads two ways."""
    check_marks(document, currency)
    for field, amount in _written_in(document, ""):
        check_separator(field, amount, currency)


def currency_named_in(document: BaseModel) -> str | None:
    """The currency of the first amount that names one. A bare "$" could be any dollar."""
    marks = (amount.mark for _, amount in _written_in(document, ""))
    return next((currency_meant(mark, None) for mark in marks if mark and mark != "$"), None)


def check_marks(document: BaseModel, currency: str) -> None:
    for field, amount in _written_in(document, ""):
        if amount.mark and currency_meant(amount.mark, currency) != currency:
            raise Invalid(
                "currency_mismatch",
                f"{field}: this is written in {amount.mark}, but your prices are in {currency}. "
                f"Shingle converts nothing: give the amount in {currency}, or change the currency.",
            )


def check_separator(field: str, amount: Written, currency: str) -> None:
    if not reads_two_ways(amount.digits):
        return
    thousands = re.sub(r"\D", "", amount.digits)
    was_read_as_thousands = amount == int(thousands)
    if was_read_as_thousands == (minor_digits(currency) == 3):
        small = f"{Decimal(thousands) / 1000:.4f}"
        question = f"Does {amount.digits} mean {thousands} or {small}? Write it one of those ways."
        raise Invalid("ambiguous_amount", f"{field}: {question}", question=question)


_in_camel = cache(to_camel)


def _written_in(value: object, path: str) -> Iterator[tuple[str, Written]]:
    if isinstance(value, Written):
        yield path.lstrip("."), value
    elif isinstance(value, BaseModel):
        for name, child in value:
            if isinstance(child, Written | BaseModel | dict | tuple):
                yield from _written_in(child, f"{path}.{_in_camel(name)}")
    elif isinstance(value, dict):
        for key, child in value.items():
            yield from _written_in(child, f"{path}.{key}")
    elif isinstance(value, tuple):
        for index, child in enumerate(value):
            yield from _written_in(child, f"{path}[{index}]")
