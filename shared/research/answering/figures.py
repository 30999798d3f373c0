"""The figures in a text, each with its unit and its place."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from shared.reading.amounts import NUMBER, read_number
from shared.reading.money import legible
from shared.reading.ranges import figures_in
from shared.reading.text import NUMBER_WORDS, compiled, ends, holds, in_digits, starts

# Any other unit is a currency's code.
SHARE, TIMES, COUNT, UNSTATED = "share", "times", "count", "unstated"
ANY_CURRENCY = "money"  # a price with no sign
LENGTHS = ("hours", "days", "weeks", "months", "years")
PERIODS = {
    "week": r"week(?:ly)?|wk|pw",
    "month": r"month(?:ly)?|mo|mth|pcm|pm",
    "year": r"year(?:ly)?|yr|annum|annual(?:ly)?|pa",
}

_WORD = f"(?:{NUMBER_WORDS})"
_SPELLED = (
    rf"{_WORD}\b(?:[ -](?:(?:hundred|thousand|million)(?: and(?= {_WORD}))?|{_WORD})\b){{0,8}}"
)
_N = rf"(?:{NUMBER}|{_SPELLED}|a (?:hundred|thousand)\b)"
_MOST_DIGITS = 24
_OPENS = r"(?<![\w.,#/:])"
_RANGE = rf"{_OPENS}(?:(?P<low>{_N})%?(?: ?[-–] ?| to | or ))?(?P<n>{_N})"
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "sixth": 6, "eighth": 8, "tenth": 10}
_MULTIPLES = {"twice": 2, "doubl": 2, "tripl": 3, "trebl": 3, "quadrupl": 4, "halv": 2}
_SCALES = {"k": 10**3, "grand": 10**3, "thousand": 10**3, "million": 10**6, "billion": 10**9}
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|(?-i:May)|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"
)
# Dates, times of day, labels and sayings measure nothing.
_NO_FIGURE = rf"""(?x) \d{{4}}-\d\d-\d\d\S* | \b\d\d?:\d\d | \b\d\d?(?:\.\d\d)?\ ?[ap]m\b | \b24/7
    | \b\d\d?\ (?:of\ )?{MONTH}(?:,?\ \d{{4}})? | \b{MONTH}\ (?:\d\d?,?\ )?(?:\d{{4}}|\d\d?)\b
    | \b(?:in|since|for\ the|during)\ 20[0-4]\d\b(?!\ (?:a|per)\b)
    | \b(?:step|tip|option|week|day|no\.)\ \d\d?\b(?![.,]\d|%) | ^\W*\d\d?[.)](?!\d)
    | \b(?:\d(?:\.\d)?|{_WORD})[-\ ]stars?\b | \b(?:1|one)[-\ ](?:to|on)[-\ ](?:1|one)\b
    | \b100%\ (?:sure|right|up\ to|your|free|agree|normal|fine)"""
_PERCENT = rf"{_RANGE} ?(?:%|per ?cent\b)"
_ODDS = rf"{_OPENS}(?P<n>{_N}) (?:in|out of)(?: every)? (?P<of>{_N})"
_FRACTION = (
    rf"\b(?:(?P<n>a|{_WORD})[ -](?P<part>{'|'.join(_PARTS)})s?|(?P<half>half))\b"
    r"(?P<goes_on>(?= (?:of|more|less|fewer|as|your|their|all)\b))?"
)
_MULTIPLE = (
    rf"{_RANGE}(?:[x×](?![\w])(?! ?\W?\d)|[ -]?fold\b"
    r"| times\b(?! (?:an? (?:day|week|month|year)|per|each|every|this|in)\b))"
    r"|\b(?P<word>twice(?= (?:as|the|what|your)\b)|(?:doubl|tripl|trebl|quadrupl|halv)(?:es?|ed))\b"
    r"(?![- ](?:check|book|down))"
)
_LENGTH = (
    rf"{_RANGE}(?P<joint>[ -]?)(?P<of>hours?|hrs?|h|minutes?|mins?|(?:day|week|month|year)s?)\b"
)
_PLAIN = rf"{_RANGE}(?: ?(?P<scale>{'|'.join(_SCALES)})\b)?(?![\w]|-[^\W\d]|[/:]\d)"
_PRICED_BY = r"(?:an? |per |/ ?)(?:hour|hr|session|lesson|visit|clean|person|head)\b"
_PRICING = (
    r"\b(?:charg\w+|rates?|prices?|fees?|costs?|asks?|pays?|earns?|rent|goal|revenue|take[- ]home)"
    r"(?: (?:is|are|of|at|from|about|around|roughly|between|here|runs?))*"
)
_COUNTING = r"\b(?:cap\w*|limit\w*|capacity|do|doing|see|book|sell|sold)(?: (?:is|of|at|to|about))*"
_NOT_A_NOUN = (
    r"(?:an?|per|each|every|for|in|to|and|or|but|so|is|was|if|on|at|with|of|after|before|from|as"
    r"|here|now|then|plus|though|last|this|take|net|gross|i|would|will|which|ish|please|thanks"
    r"|today|yesterday|tonight|tomorrow|earlier|(?:mon|tues|wednes|thurs|fri|satur|sun)day|cash"
    r"|total|altogether|apiece"
    rf"|locally|nearby|{'|'.join(PERIODS.values())})\b"
)
_OVER = r"\b(?:over|more than)(?: an?)?"
_UNDER = r"\b(?:under|less than|nearly|almost|shy of)(?: an?)?"
_HEDGES = (
    r"(?:~|\b(?:about|around|roughly|approx\w*\.?|nearly|almost|some|close to|over|under|near"
    r"|more than|less than|shy of))(?: an?)?"
)


@dataclass(frozen=True)
class Figure:
    value: Decimal  # a share is a part of 1, and minutes are in hours
    unit: str | None  # None for a currency that could not be told
    period: str | None = None
    start: int = 0
    end: int = 0
    step: Decimal = Decimal(0)  # what its last significant digit is worth
    is_rough: bool = False  # it does not claim to be exact
    leans: int = 0  # 1 for "over", and -1 for "nearly"
    is_levy: bool = False  # the rate of a tax or a fee

    @property
    def is_money(self) -> bool:
        return self.unit not in (SHARE, TIMES, COUNT, UNSTATED, *LENGTHS)


def readable(text: str) -> str:
    """Text of the same length, with ordinary digits, spaces and apostrophes, and no emphasis."""

    def ordinary(letter: re.Match[str]) -> str:
        normal = unicodedata.normalize("NFKC", letter[0])
        return normal if len(normal) == 1 else letter[0]

    return re.sub(r"[*_`]", " ", re.sub(r"[^\x00-\x7f]", ordinary, text)).replace("’", "'")


def figures_of(text: str, currency: str) -> list[Figure]:
    """In order. `text` is `readable`, and `currency` is what a shared sign like $ means."""
    if not holds(text, rf"\d|\b(?:{_WORD}|{'|'.join((*_PARTS, *_MULTIPLES))}|hundred|thousand)"):
        return []
    found, rest = [], text
    for read in (_money, _labels, _shares, _multiples, _lengths, _plain):
        for figure in list(read(rest, currency)):
            rest = rest[: figure.start] + "§" * (figure.end - figure.start) + rest[figure.end :]
            if read is not _labels:
                found.append(_in_context(figure, text))
    return sorted(found, key=lambda figure: figure.start)


def _in_context(figure: Figure, text: str) -> Figure:
    before, after = text[: figure.start], text[figure.end : figure.end + 60]
    between = r"(?:(?!and|or|but)[a-z-]+ +){0,2}?"
    periods = (
        period
        for period, words in PERIODS.items()
        if starts(after, rf"(?:{between}(?:a|per|each|every) |/ ?)(?:{words})\b")
        or starts(after, rf"(?!{period}\b)(?:{words})\b")
    )
    is_rough = ends(before, _HEDGES) or starts(after, r"-?ish\b|or so\b|\+")
    is_levy = figure.unit == SHARE and holds(
        before[-30:] + after[:20], r"\b(?:tax|vat|gst|fees?)\b"
    )
    return replace(
        figure,
        period=next(periods, None),
        is_rough=figure.is_rough or bool(is_rough),
        leans=bool(ends(before, _OVER)) - bool(ends(before, _UNDER)),
        is_levy=bool(is_levy),
    )


def _figure(value: Decimal, unit: str | None, span: tuple[int, int]) -> Figure:
    step = Decimal(10) ** int(value.normalize().as_tuple().exponent)
    return Figure(value, unit, start=span[0], end=span[1], step=step)


def _value(written: str) -> Decimal | None:
    digits = in_digits(re.sub(r"(?i)^a\b", "one", written))
    is_a_number = len(digits) <= _MOST_DIGITS and re.fullmatch(NUMBER, digits)
    return read_number(digits) if is_a_number else None


def _ends_of(found: re.Match[str], unit: str, scale: Decimal = Decimal(1)) -> Iterator[Figure]:
    """Both ends of a range share its unit."""
    spans = {"low": (found.start(), found.end("low")), "n": (found.start("n"), found.end())}
    for side, (start, end) in spans.items():
        if found[side] and (value := _value(found[side])) is not None:
            sign = found.string.startswith("%", end)
            yield _figure(value * scale, unit, (start, end + sign))


def _money(text: str, currency: str) -> Iterator[Figure]:
    for amount in figures_in(legible(text), currency):
        for number in dict.fromkeys((amount.low, amount.high)):
            figure = _figure(number.value, amount.currency, (number.start, number.end))
            yield replace(figure, is_rough=number.scale > 1)


def _labels(text: str, _currency: str) -> Iterator[Figure]:
    for found in compiled(_NO_FIGURE).finditer(text):
        yield Figure(Decimal(0), COUNT, start=found.start(), end=found.end())


def _shares(text: str, _currency: str) -> Iterator[Figure]:
    for found in compiled(_PERCENT).finditer(text):
        yield from _ends_of(found, SHARE, Decimal("0.01"))
    for found in compiled(_ODDS).finditer(text):
        part, whole = _value(found["n"]), _value(found["of"])
        if (
            part
            and whole
            and part < whole
            and not starts(text[found.end() :], "(?:day|week|month)s")
        ):
            yield _fraction(part / whole, found)
    for found in compiled(_FRACTION).finditer(text):
        # "A quarter" is also three months, "a third" an ordinal, and "half" half an hour.
        is_said_as_a_share = ends(text[: found.start()], rf"\b(?:by|aside|{_HEDGES})")
        is_a_length = starts(text[found.end() :], r"(?:of )?(?:an? )?-?(?:hour|day)")
        is_ordinal = ends(text[: found.start()], r"\b(?:first|second|other|last|and a)")
        is_plural = found["n"] and found["n"].lower() not in ("a", "one")
        is_share = found["goes_on"] is not None or is_said_as_a_share or is_plural
        if is_share and not (is_a_length or is_ordinal):
            parts = _PARTS[(found["part"] or found["half"]).lower()]
            yield _fraction((_value(found["n"] or "1") or Decimal(1)) / parts, found)


def _fraction(value: Decimal, found: re.Match[str]) -> Figure:
    return replace(_figure(value, SHARE, found.span()), step=Decimal("0.07"), is_rough=True)


def _multiples(text: str, _currency: str) -> Iterator[Figure]:
    for found in compiled(_MULTIPLE).finditer(text):
        if word := found["word"]:
            times = next(n for stem, n in _MULTIPLES.items() if word.lower().startswith(stem))
            yield replace(_figure(Decimal(times), TIMES, found.span()), is_rough=True)
        else:
            yield from _ends_of(found, TIMES)


def _lengths(text: str, _currency: str) -> Iterator[Figure]:
    for found in compiled(_LENGTH).finditer(text):
        of = found["of"].lower()
        if of.startswith("mi"):
            yield from _ends_of(found, "hours", Decimal(1) / 60)
        else:
            yield from _ends_of(found, next(unit for unit in LENGTHS if unit[0] == of[0]))


def _plain(text: str, _currency: str) -> Iterator[Figure]:
    for found in compiled(_PLAIN).finditer(text):
        before, after = text[: found.start()], text[found.end() :]
        has_noun = starts(after, rf"\+? *(?!{_NOT_A_NOUN})[^\W\d]")
        if found[0].lower() == "one" and not starts(after, _PRICED_BY):
            unit = COUNT
        elif starts(after, _PRICED_BY) or (ends(before, _PRICING) and not has_noun):
            unit = ANY_CURRENCY
        elif (has_noun and not found["scale"]) or ends(before, _COUNTING):
            unit = COUNT
        else:
            unit = UNSTATED
        scale = Decimal(_SCALES.get((found["scale"] or "").lower(), 1))
        yield from (replace(f, is_rough=scale > 1) for f in _ends_of(found, unit, scale))
