"""The price in one cell. Where it reads more than one way, the result is a question."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, lru_cache

from shared.business.answers import Per
from shared.core.amounts import NUMBER, amount_pattern, plain, read_amount, reads_two_ways
from shared.core.currency_marks import currency_meant, mark_of, mark_pattern
from shared.core.durations import DURATION
from shared.core.money import as_price, minor_digits, show
from shared.core.numbers import MONEY
from shared.imports.reading.sheets import Exact
from shared.imports.rows import Amount, Option, Question
from shared.research.price_reader import amounts_in, read_prices
from shared.research.price_units import unit_after, unit_in_clause

FREE = r"free(?: of charge)?|no charge|complimentary|gratis|gratuit[eo]?|kostenlos"
_LONGEST = 200
_POINT_IS_DECIMAL = frozenset(
    {"USD", "GBP", "CAD", "AUD", "NZD", "INR", "SGD", "HKD", "CHF", "MXN"}
)
_WHOLE_JOB = (
    r"(?i)flat(?: rate| fee)?|fixed(?: price)?|one[- ]?off|once|total|pauschal\w*|forfait|-"
)


@dataclass(frozen=True)
class Habits:
    """How one list writes money."""

    home: str
    decimal_marks: frozenset[str] = frozenset()
    mark: str | None = None  # of its currency, where it names only one

    @classmethod
    def of(cls, home: str, money: Iterable[str], others: Iterable[str] = ()) -> "Habits":
        cells = [plain(cell[:_LONGEST]) for cell in money]
        typed = (cell for cell in (*cells, *others) if not isinstance(cell, Exact))
        decimals = re.findall(r"\d([.,])\d\d?(?![\d.,])", "\n".join(typed))
        marks = set(filter(None, map(mark_in, cells)))
        return cls(home, frozenset(decimals), marks.pop() if len(marks) == 1 else None)

    def is_thousands(self, digits: str, currency: str, is_marked: bool) -> bool:
        """Whether there is a clue that the separator in "1,200" or "1.200" is one of thousands."""
        separator = digits[-4]
        if is_marked and separator == "," and currency in _POINT_IS_DECIMAL:
            return True
        if minor_digits(currency) == 3 or separator in self.decimal_marks:
            return False
        is_usual = separator == "," or currency not in _POINT_IS_DECIMAL
        return bool(self.decimal_marks) or (is_marked and is_usual)


@dataclass(frozen=True)
class Priced:
    amount: Amount
    is_currency_stated: bool = False
    question: Question | None = None


@lru_cache(maxsize=4096)
def mark_in(text: str) -> str | None:
    found = _marks().search(text)
    return mark_of(found[0]) if found else None


@lru_cache(maxsize=4096)
def looks_like_a_price(cell: str) -> bool:
    said = plain(cell[:_LONGEST])
    if re.fullmatch(FREE, said, re.IGNORECASE):
        return True
    if not re.search(r"\d", said) or DURATION.fullmatch(said):
        return False
    rest = re.sub(amount_pattern(), " ", said, flags=re.IGNORECASE)
    words = re.findall(r"[^\W\d]+", re.sub(r"(?i)\b(from|ab|to|up)\b|(\bper\b|/).*", " ", rest))
    return not words or (bool(mark_in(said)) and len(words) <= 3)


@lru_cache(maxsize=1024)
def unit_in(heading: str) -> Per | None:
    """As in "Rate per hour", "£/hr" or "Hourly rate"."""
    said = plain(heading)
    link = re.search(r"(?i)\b(?:per|pro|par|por)\b|/", said)
    unit = unit_after(f" {said[link.start() :]}") if link else None
    return unit.per if unit else unit_in_clause(said, "")


@lru_cache(maxsize=1024)
def unit_named(cell: str) -> Per:
    said = plain(cell)
    if re.fullmatch(_WHOLE_JOB, said):
        return "job"
    unit = unit_after(f" {said}") or unit_after(f" per {said}")
    return unit.per if unit else "other"


def read_price(cell: str, place: str, habits: Habits, mark: str | None, per: Per | None) -> Priced:
    """`mark` and `per` are what its row or its column says. The cell's own come first."""
    said = re.sub(r"(?<=\d)[.,][-–]+(?!\d)", "", plain(cell[:_LONGEST]))
    mark = mark_in(said) or mark or habits.mark
    currency = currency_meant(mark, habits.home) if mark else habits.home
    blank = Amount(currency=currency or habits.home, per=per or "job")

    def asked(text: str, options: Iterable[Option] = (), amount: Amount = blank) -> Priced:
        question = Question(
            cell=place, text=f"{place[0].upper()}{place[1:]} {text}", options=tuple(options)
        )
        return Priced(amount, bool(mark), question)

    if not said:
        return asked("has no price. What do you charge?")
    if re.fullmatch(FREE, said, re.IGNORECASE):
        return Priced(blank.model_copy(update={"price": Decimal(0)}), bool(mark))
    if currency is None:
        return asked(
            f"says “{said}”. Which currency is that? Give the price with its three-letter code."
        )
    if said.startswith(("-", "−", "(")) and read_amount(said.strip("-−()")):
        return asked(
            f"says “{said}”, which is below nothing. Is it a discount, or what is the price?"
        )
    if isinstance(cell, Exact):
        said = re.sub(r"\.\d{3}(?!\d)", r"\g<0>0", said)
    amounts = _amounts(said, blank)
    if len(amounts) != 1:
        options = (
            Option(**dict(a), label=f"The price in place {n}") for n, a in enumerate(amounts, 1)
        )
        return asked(
            f"says “{said}”. {'Which is the price' if amounts else 'What do you charge'}?", options
        )
    [amount] = amounts
    digits = next(filter(reads_two_ways, re.findall(NUMBER, said)), None)
    if digits and not habits.is_thousands(digits, amount.currency, bool(mark)):
        whole = Decimal(re.sub(r"\D", "", digits))
        values = {"Thousands": whole, "Decimals": whole / 1000}
        options = (
            Option(**dict(amount.model_copy(update={"price": v})), label=n)
            for n, v in values.items()
        )
        ways = f"{whole} or {show(whole / 1000, amount.currency)}"
        return asked(f"says “{said}”. Is {digits} {ways}?", () if amount.price_high else options)
    return Priced(amount, bool(mark))


def _amounts(said: str, blank: Amount) -> list[Amount]:
    """Each amount of money that it holds. A range is one."""
    currency = blank.currency
    if (lone := read_amount(said)) is not None:
        meant = currency_meant(lone.mark, currency) if lone.mark else currency
        priced = {
            "price": as_price(Decimal(lone), meant or currency),
            "currency": meant or currency,
        }
        return [blank.model_copy(update=priced)] if MONEY.allows(lone) else []
    if not mark_in(said):
        if "%" in said or not looks_like_a_price(
            re.sub(r"(?i)\b(?:an?|each|p/?[hpm]|pcm)\b", "/", said)
        ):
            return []
        timeless = DURATION.sub(lambda found: "x" * len(found[0]), said)
        starts = [number.start() for number in re.finditer(NUMBER, timeless)]
        said = "".join(f"{currency} {c}" if n in starts else c for n, c in enumerate(said))
    mentions, written = read_prices(said, currency), amounts_in(said, currency)
    found = [
        Amount(
            price=as_price(price.low or price.high or Decimal(0), price.currency),
            price_high=price.high if price.low and price.high != price.low else None,
            bound="from" if price.high is None else "up_to" if price.low is None else None,
            currency=price.currency,
            per=blank.per if price.per == "job" else price.per,
        )
        for price in (mention.price for mention in mentions)
    ]
    read = {end for amount in found for end in (amount.price, amount.price_high)}
    others = (one for one in written if one.value not in read)
    return found + [
        blank.model_copy(update={"price": one.value, "currency": one.currency or currency})
        for one in others
    ]


@cache
def _marks() -> re.Pattern[str]:
    return re.compile(mark_pattern(), re.IGNORECASE)
