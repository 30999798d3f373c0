"""Each price on a line, with the words that belong to it: "from £17 an hour", "+£10", "POA"."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import zip_longest

from shared.core.money import as_price, show
from shared.reading import price_words as words
from shared.reading.amounts import NUMBER, reads_two_ways
from shared.reading.blocks import BLOCK
from shared.reading.currencies import combine, currency_meant
from shared.reading.durations import DURATION
from shared.reading.fields import MONEY
from shared.reading.lists.items import Amount, Option
from shared.reading.lists.style import ListStyle, mark_in, meant
from shared.reading.money import legible, numbers_in
from shared.reading.ranges import Figure, figures_in
from shared.reading.sale_words import BEFORE_TAX, CHARGES, FREE, ON_REQUEST, OWN_COST, UNPRICED
from shared.reading.sizes import FREQUENCY
from shared.reading.text import ROUGHLY, ends, holds, starts
from shared.reading.units import WHOLE_PRICE, Unit, unit_after

_LEAD = (
    rf"(?:(?:\(?(?:{words.FROM}|{words.UP_TO}|{words.BETWEEN})\)?|{ROUGHLY}|(?<!\S)\+"
    r"|\b(?:now|(?-i:de|von)|prices?d?|adds?|(?:an? )?additional|an extra)\b)[ :*–—-]*)+"
)
_AS_AN_EXTRA = r"(?:extra|add[- ]?on)(?=$|[,;.)]| (?:per|each|takes)\b)"
_TAIL = (
    rf"{words.FROM_AFTER}|\(?(?:{BEFORE_TAX.pattern}|inc\w*\.? (?:vat|gst|tax)\b)\)?|\*|ish\b"
    rf"|{WHOLE_PRICE}|(?:each|ea|apiece)\b\.?|{_AS_AN_EXTRA}"
)
# An amount that only describes the offer: a saving, an old price, a deposit, the owner's own cost.
_ASIDE_BEFORE = (
    rf"(?:\b(?:sav(?:e|es|ing)|was|rrp|reg|worth|valued?|instead|normally|incl\w*|with|min\w*)"
    rf"|{CHARGES}|{OWN_COST})\b(?:\W|\b(?:of|at|an?|over|up to|you|charge|spend)\b)*"
    r"|\((?:usually|regular(?:ly)?(?: price)?|that['’]s|works out \w+|equivalent to) ?"
)
_ASIDE_AFTER = rf"off\b(?![ -]peak)|savings?\b|value\b|worth\b|min(?:imum)? \w|(?:in )?{OWN_COST}"
_NO_PRICE = (
    r"(?<=\w) 20[2-3]\d\W*$|\d{3,5}[ -]\d{3,4}[ -]?\d{3,4}|\b(?:tel|phone|call)\W*\d{4}"
    r"|\b(?:open|mon|tue|wed|thu|fri|sat|sun)(?:\w{0,3}day)?\W+\d\d? ?[-–] ?\d\d?$"
)
WHAT_IS_TYPICAL = (
    "Your storefront will say “Price on request”. What does a typical one bring? "
    "That figure stays private, and is used only to work out your year."
)
WITH_PENCE = r"\d\.\d\d$"  # as sure a sign of money as "£" is
_NAMES_A_THING = rf"(?:{words.NUMBERED}|\b(?:page|aged|est|since|of|for|or|under|over|x))\.?"
_TIMES = ("hour", "day", "week", "month", "year")
_TO_ITS_LENGTH = rf"(?: (?:it|that|which|takes?|taking|lasts|me|us|for|{ROUGHLY})){{0,4}} \0"
_ENDS_A_PRICE = (
    rf"$|\+?(?:$|[,;|(]|\. | [-–—/] |/\d|{_TO_ITS_LENGTH}| and \D)|\.$|{BEFORE_TAX.pattern}|ish\b"
    rf"| {_AS_AN_EXTRA}"
)


@dataclass(frozen=True)
class Stated:
    start: int
    end: int
    figure: Figure | None = None  # None where it is free, or on request
    unit: Unit | None = None
    lead: str = ""
    tail: str = ""

    @property
    def is_marked(self) -> bool:
        figure = self.figure
        has_pence = figure and holds(str(figure.high.written), WITH_PENCE)
        return bool(figure and (figure.low.marks or figure.high.marks or has_pence))

    @property
    def is_on_request(self) -> bool:
        return self.figure is None and not holds(self.tail, FREE)

    @property
    def is_add_on(self) -> bool:
        return bool(holds(self.lead, r"\+|extra|add") or holds(self.tail, r"\bextra|add"))


@dataclass(frozen=True)
class Priced:
    amount: Amount
    mark: str | None = None  # of its currency, where one is written
    doubt: str = ""
    options: tuple[Option, ...] = ()


def prices_in(text: str, home: str) -> list[Stated]:
    """Amounts with a currency. Without any, bare numbers that stand where a price would."""
    text = legible(text)
    figures = figures_in(text, home)
    bare = list(_bare(text, home, figures))
    figures = sorted((*figures, *bare), key=lambda figure: figure.low.start)
    found: list[Stated] = []
    taken = 0
    for figure, following in zip_longest(figures, figures[1:]):
        if figure.low.start < taken:  # part of a unit, as in "per 100 words"
            continue
        stated = _stated(text, figure, taken, following.low.start if following else len(text))
        if not _is_an_aside(text, stated, taken, is_first=not found):
            found.append(stated)
        taken = stated.end
    if not found and (word := _in_words(text)):
        return [Stated(word.end() - len(word[0].lstrip()), word.end(), tail=word[0])]
    return found


def priced(stated: Stated, said: str, style: ListStyle) -> Priced:
    figure = stated.figure
    marks = set(figure.low.marks | figure.high.marks) if figure else set()
    mark = combine(marks) if marks else style.mark
    currency = currency_meant(mark, style.home) if mark else None if marks else style.home
    blank = Amount(currency=currency or meant(style.mark, style.home))
    if figure is None:
        doubt = WHAT_IS_TYPICAL if stated.is_on_request else ""
        return Priced(blank.but(price=None if doubt else Decimal(0)), mark, doubt)
    low, high = (as_price(end.value, blank.currency) for end in (figure.low, figure.high))
    is_from = holds(stated.lead, words.FROM) or holds(stated.tail, words.FROM_AFTER)
    amount = blank.but(price=low, bound="from" if is_from or style.is_from else None)
    amount = amount.but(bound="up_to") if holds(stated.lead, words.UP_TO) else amount
    amount = amount.but(price_high=high, bound=None) if figure.is_range else amount

    def asked(doubt: str, **readings: Amount) -> Priced:
        options = (Option(**dict(one), label=label) for label, one in readings.items())
        return Priced(blank, mark, doubt, tuple(options))

    if not MONEY.allows(high):
        return asked("What do you charge?")
    if currency is None or any(unicodedata.category(c) == "Sc" and not mark_in(c) for c in said):
        own = {f"In {style.home}": amount.but(currency=style.home)} if mark == "$" else {}
        return asked("Which currency is that? Give the price with its three-letter code.", **own)
    if BEFORE_TAX.search(stated.tail) or style.is_before_tax:
        return asked("What do clients pay in all, with the tax?", **{"As it stands": amount})
    span = said[figure.low.start : figure.high.end]
    digits = next(filter(reads_two_ways, re.findall(NUMBER, span)), None)
    if digits and not style.is_thousands(digits, currency, bool(mark)):
        whole = Decimal(re.sub(r"\D", "", digits))
        values = {} if figure.is_range else {"Thousands": whole, "Decimals": whole / 1000}
        return asked(
            f"Is {digits} {whole} or {show(whole / 1000, currency)}?",
            **{label: amount.but(price=value) for label, value in values.items()},
        )
    return Priced(amount, mark)


def _bare(text: str, home: str, marked: Sequence[Figure]) -> Iterator[Figure]:
    """Beside an amount with a currency, only a slash makes one a price, as in "50/70€"."""
    if not marked and holds(text, _NO_PRICE):
        return
    for pattern in (BLOCK, DURATION):
        text = pattern.sub(lambda found: "\0" * len(found[0]), text)
    numbers = list(numbers_in(text, home))
    taken = {end.start for figure in marked for end in (figure.low, figure.high)}
    for number, following in zip_longest(numbers, numbers[1:]):
        if number.start in taken:
            continue
        link = text[number.end : following.start] if following else ""
        is_low = not marked and re.fullmatch(rf" ?(?:{words.DASH}|to) ?", link)
        high = following if is_low and number.value < following.value else number
        before, after = text[: number.start], text[high.end :]
        taken.add(high.start)
        if _is_slashed(before, after) if marked else _stands_alone(before, after):
            yield Figure(number, high, None)


def _is_slashed(before: str, after: str) -> bool:
    is_last = ends(before, r"[£$€][\d./ ]*\d ?/") and starts(after, r"$|[/),]")
    return bool(is_last or starts(after, r"(?:/ ?[\d.,]+ ?)+[£$€](?! ?\d)"))


def _stands_alone(before: str, after: str) -> bool:
    if holds(before, r"(?:[^\W\d]|[\d:][-–:.]|#)$") or ends(before, _NAMES_A_THING):
        return False
    if not holds(before, r"[\w\0]") and starts(after, r"[,.)] ?\d"):  # "1, 2 or 3 outfits"
        return False
    unit = unit_after(after)
    return bool(unit or re.match(_ENDS_A_PRICE, after, re.IGNORECASE) or starts(after, _TAIL + "$"))


def _stated(text: str, figure: Figure, since: int, next_start: int) -> Stated:
    lead = ends(text[since : figure.low.start], _LEAD)
    unit, end = None, figure.high.end
    while True:
        if not unit and (unit := _unit(text[end:], next_start - end)):
            end += unit.end
        elif more := starts(text[end:], _TAIL):
            end += more.end()
        else:
            break
    tail = text[figure.high.end : end]
    end += tail.count("(") > tail.count(")") and text[end : end + 1] == ")"
    unit = unit or unit_after(text[figure.low.end : figure.high.start])
    start = since + lead.start() if lead else figure.low.start
    return Stated(start, end, figure, unit, lead[0] if lead else "", tail)


def _unit(after: str, to_next_price: int) -> Unit | None:
    """In "Weekly $120 Monthly $180" and "small $20 / large $30", a label follows, and no unit."""
    unit, gap = unit_after(after), after[:to_next_price]
    own, slash, _ = gap.rpartition(" / ")
    if slash and gap != after and unit and unit.end > len(own) and (first := unit_after(own)):
        return first  # "online $30/hr / in person $40/hr"
    is_whole_gap = unit and unit.per in _TIMES and unit.end == len(gap.rstrip())
    if is_whole_gap and starts(gap, "/") and starts(after[to_next_price:], r"\S+? ?/"):
        return unit  # "$15 / hour $100 / day"
    if unit is None or gap == after or holds(gap[unit.end :], r"[,;|•·/]|\. "):
        return unit
    return None if starts(gap, rf"{FREQUENCY}|/(?: |$)") else unit


def _is_an_aside(text: str, stated: Stated, since: int, is_first: bool) -> bool:
    before, after = text[since : stated.start] + stated.lead, text[stated.end :]
    if cue := ends(before, _ASIDE_BEFORE):
        # "Massage 30 min £20" ends in no minimum, and "Deposit £50" has no other price.
        is_of_a_name = (
            is_first
            and not holds(cue[0], "was|rrp|cost")
            and not (holds(cue[0], OWN_COST) and ends(before[: cue.start()], ","))
        )
        if not (is_of_a_name or ends(before[: cue.start()], r"\d[ -]?")):
            return True
    if starts(after, _ASIDE_AFTER if not is_first else rf"in {OWN_COST}"):
        return True
    is_bracketed = before.count("(") > before.count(")")
    is_equivalent = is_bracketed and ends(before, rf"\((?:{ROUGHLY})?") and stated.tail.strip(" )")
    is_old = starts(after, r"\W*now\b") and holds(after, r"\d")
    is_charge = starts(after, rf"(?:\w+ )?(?:{CHARGES})") and not ends(before, r"\+|plus")
    return bool(is_old or (not is_first and (is_equivalent or is_charge)))


def _in_words(text: str) -> re.Match[str] | None:
    # "All other prices on request" is a note, and names no service.
    if (asked := ON_REQUEST.search(text)) and not starts(text, r"\W*(?:all|other|please|for)\b"):
        return asked
    set_apart = r"(?:^|(?<=[-–—:=|,(])) *"
    return holds(text, rf"{set_apart}(?:{UNPRICED}|{FREE})[ .!)]*$|\b(?-i:TBC|FREE)$")
