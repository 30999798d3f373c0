"""Rows that a model copied from a page. Code keeps one only if the page really says it."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise, takewhile
from typing import Literal, NamedTuple

from pydantic import Field

from shared.core.model import Model
from shared.reading.lists.menu import read_menu
from shared.reading.money import numbers_in
from shared.reading.prices import Price
from shared.reading.prose.mentions import read_prices
from shared.reading.ranges import figures_in
from shared.reading.text import Span
from shared.reading.units import Per, unit_named, unit_of_heading
from shared.research.market.conditions import heads_offers, tax_note_in
from shared.research.market.records import ONE_SALE
from shared.research.web.page import PageText, words_of
from shared.research.web.paired import paired

Fault = Literal["not_on_page", "price_not_read"]

_HEADING_REACH = 2000  # characters above a row
_LONGEST_QUOTE = 400
_EXTRA = r"(?i)\W*(?:each )?(?:extra|additional|add)\b"
_PRICE_HEADING = r"(?i)(?:prices?|costs?|rates?)(?: ?\(.{1,3}\))?"
_FOR = r"(?i) for (?:[^\W\d]+ ){0,3}"  # as in "£35 for a small dog"


class Row(Model):
    words: str = Field(description="The unbroken stretch of the page that holds the price.")
    service: str = Field(description="What the page calls it.")
    option: str = Field(description="The size, length or level that this price is for, or empty.")
    price: str = Field(description="As written, with both ends of a range.")
    unit: str = Field(description="The page's words for what it is charged by, or empty.")
    like: int = Field(description="The number of the owner's nearest service, or 0.")
    likeness: Literal["same", "similar", "trade", "none"]


class Rows(Model):
    rows: tuple[Row, ...]


class Checked(NamedTuple):
    """All in the page's own words. The price is the reader's, and not the model's."""

    name: str
    quote: str
    price: Price
    note: str  # a remark or a heading that says it is before tax, or an offer


class _Placed(NamedTuple):
    price: Price
    start: int
    end: int


class RowChecker:
    def __init__(self, page: PageText, rows: Sequence[Row], currency: str) -> None:
        self._page, self._rows, self._currency = page, rows, currency
        self._tax_note = tax_note_in(page.text)

    def check(self, row: Row) -> Checked | Fault:
        fault: Fault = "not_on_page"
        for copied in self._page.find(row.words):
            # The model may have stopped short of "from", "per hour" or "off".
            lines = self._page.whole_lines(copied)
            service, option = self._label(row.service, lines), self._label(row.option, lines)
            if service and (listed := self._paired(row, lines, service)):
                return listed
            if not service or (row.option.strip() and not option):
                continue
            fault = "price_not_read"
            if self._is_under_another(service, lines):
                continue
            found = self._price_of(row, lines, service, option)
            if found and (per := self._unit(row, found.price, lines)):
                name = self._name(service, option, found)
                price = found.price.but(per=per)
                return Checked(name, self._quote(lines, found), price, self._note(lines))
        return fault

    def _paired(self, row: Row, lines: Span, service: Span) -> Checked | None:
        prices, text = list(self._prices_in(lines)), self._page.text
        gaps = [text[one.end : following.start].strip() for one, following in pairwise(prices)]
        if set(gaps) != {"/"} or self._is_under_another(service, lines):
            return None
        pair = paired(row.option, text[lines.start : prices[0].start], len(prices))
        if not pair or not self._is_copied(row, found := prices[pair.place]):
            return None
        # A unit after the last price is that of each.
        price = (
            found.price.but(per=prices[-1].price.per) if found.price.per == "job" else found.price
        )
        if not (per := self._unit(row, price, lines)):
            return None
        name = f"{self._as_written(service)} ({pair.option})"
        return Checked(name, self._quote(lines, found), price.but(per=per), self._note(lines))

    def _note(self, lines: Span) -> str:
        above = reversed(self._page.text[: lines.start][-_HEADING_REACH:].splitlines())
        heading = next((line for line in above if not re.search(r"\d", line)), "")
        return self._tax_note or (heading if heads_offers(heading) else "")

    def _label(self, name: str, lines: Span) -> Span | None:
        """In the row, or else the nearest above it."""
        places = self._page.find(name)
        within = (span for span in places if lines.start <= span.start < lines.end)
        above = (s for s in reversed(places) if 0 < lines.start - s.start <= _HEADING_REACH)
        return next(within, None) or next(above, None)

    def _is_under_another(self, service: Span, lines: Span) -> bool:
        """Whether another service's heading comes between this one's and the row."""
        between = self._page.text[service.end : lines.start].splitlines()[1:]
        names = [words_of(row.service) for row in self._rows]
        return any(words_of(line) in names for line in between)

    def _price_of(
        self, row: Row, lines: Span, service: Span, option: Span | None
    ) -> _Placed | None:
        own = []
        if (column := self._price_column(lines)) is not None:
            own = [one for one in self._prices_in(lines) if self._column(one.start) == column]
        elif option and option.start < lines.start:
            own = self._in_column(row, option, lines, list(self._prices_in(lines)))
        if not own and not (option and option.start < lines.start and self._is_a_column(option)):
            own = self._beside(max(service, option or service), lines)
        return next((one for one in own if self._is_copied(row, one)), None)

    def _is_copied(self, row: Row, found: _Placed) -> bool:
        # "£35" may be copied from "£35-£45", and then the whole range is kept.
        copied = {number.value for number in numbers_in(row.price, self._currency)}
        return bool(copied) and copied <= _ends(found.price)

    def _prices_in(self, lines: Span) -> Iterator[_Placed]:
        for line in re.finditer(r".+", self._page[lines]):
            text, at = line[0], lines.start + line.start()
            if figures_in(text, self._currency):
                for mention in read_prices(text, self._currency, text.endswith("...")):
                    yield _Placed(mention.price, at + mention.start, at + mention.end)
            elif not text.endswith("..."):
                yield from self._unsigned_prices_in(text, at)

    def _unsigned_prices_in(self, line: str, at: int) -> Iterator[_Placed]:
        """Many a salon's menu has no currency sign: "Cut and finish 65+"."""
        for cell in re.finditer(r"(?<![\w.,:-])\d[\d.,]*(?: ?[-–] ?\d[\d.,]*)?\+?(?= ?\||$)", line):
            before = line[: cell.start()].rpartition("|")[2]
            menu = read_menu(f"Service {before} {cell[0]}", self._currency)
            for item in (item for read in menu.lines for item in read.items):
                if item.price and not item.question:
                    yield _Placed(item.as_quoted(), at + cell.start(), at + cell.end())

    def _beside(self, label: Span, lines: Span) -> list[_Placed]:
        """The price that follows a name, with any others that restate it."""
        text = self._page.text
        with_next_line = self._page.whole_lines(Span(min(label.start, lines.start), lines.end + 1))
        prices = [one for one in self._prices_in(with_next_line) if not self._is_extra(one, label)]
        before = [one for one in prices if one.start < label.start][-1:]
        after = [one for one in prices if label.start <= one.start < lines.end]
        in_row = [one for one in after if one.start >= lines.start]
        if before and (not after or re.fullmatch(_FOR, text[before[0].end : label.start])):
            return before
        # "£30 small / £38 large"
        is_after_one = before and re.fullmatch(r" \(?", text[before[0].end : label.start])
        if is_after_one and re.fullmatch(r"\)? ?[/,] ?", text[label.end : after[0].start]):
            return before
        if not in_row or in_row[0].price != after[0].price:
            return []  # the name has its price already, above these words
        first = after[0]
        following = next((one for one in prices if one.start > first.start), first)
        is_adjacent = re.fullmatch(r"[\s|/]*", text[first.end : following.start])
        if is_adjacent and following.price != first.price:
            return []  # an old price and a new one, or columns with no names
        return [first, *(one for one in after if _restates(one.price, first.price))]

    def _is_extra(self, price: _Placed, label: Span) -> bool:
        """As "Extra images $25 each" is, in the list of what a package includes."""
        line = self._page.whole_lines(Span(price.start, price.end))
        return label.end < line.start and bool(re.match(_EXTRA, self._page[line]))

    def _price_column(self, lines: Span) -> int | None:
        """In a table whose other columns hold lengths or deposits."""
        above = self._page.text[: lines.end].splitlines()
        table = list(takewhile(lambda line: "|" in line, reversed(above)))
        cells = table[-1].strip("| ").split("|")[::-1] if len(table) > 1 else []
        priced = [n for n, cell in enumerate(cells) if re.fullmatch(_PRICE_HEADING, cell.strip())]
        return priced[0] if len(priced) == 1 and "\n" not in self._page[lines] else None

    def _is_a_column(self, option: Span) -> bool:
        return "|" in self._page[self._page.whole_lines(option)].strip("| ")

    def _in_column(
        self, row: Row, option: Span, lines: Span, prices: Sequence[_Placed]
    ) -> list[_Placed]:
        if self._is_a_column(option):
            return [one for one in prices if self._column(one.start) == self._column(option.start)]
        # A table that lost its lines: the prices come in the order of the headings.
        same_row = (other for other in self._rows if words_of(other.words) == words_of(row.words))
        headings = sorted({span for one in same_row if (span := self._label(one.option, lines))})
        goes_on = re.match(r"\n[^\w\n]*\d[\d.,]*[^\w\n]*(?:\n|$)", self._page.text[lines.end :])
        is_whole = len(headings) == len(prices) > 1 and not goes_on
        return [prices[headings.index(option)]] if is_whole else []

    def _column(self, at: int) -> int:
        """Counted from the right, since a header often has no cell above the names."""
        rest = self._page.text[at : self._page.whole_lines(Span(at, at)).end]
        return rest.removesuffix("|").count("|")

    def _unit(self, row: Row, price: Price, lines: Span) -> Per | None:
        """None where the row claims a unit that the page does not give it."""
        if price.per not in ONE_SALE or not row.unit.strip():
            return price.per
        per = unit_of_heading(row.unit) or unit_named(row.unit).per
        if per in ONE_SALE:
            return price.per
        # On a line with a price of its own, the words are that price's unit.
        said = (self._page.whole_lines(span) for span in self._page.find(row.unit))
        near = (line for line in said if abs(line.start - lines.start) <= _HEADING_REACH)
        is_stated = any(not figures_in(self._page[line], self._currency) for line in near)
        return per if is_stated else price.per if per == "other" and price.per != "job" else None

    def _name(self, service: Span, option: Span | None, found: _Placed) -> str:
        name = self._as_written(service)
        if option and not service.start <= option.start < service.end:
            name = f"{name} ({self._as_written(option)})"
        is_added = re.search(r"(?<!\d)\+ ?$", self._page.text[: found.start][-3:])
        return f"{name} add-on" if is_added else name

    def _as_written(self, label: Span) -> str:
        text = " ".join(self._page[label].split())
        return text + ")" * (text.count("(") - text.count(")"))

    def _quote(self, lines: Span, found: _Placed) -> str:
        if lines.end - lines.start > _LONGEST_QUOTE:
            lines = self._page.whole_lines(Span(found.start, found.end))
        start = max(lines.start, found.end - _LONGEST_QUOTE * 3 // 4)
        return " ".join(self._page.text[start : lines.end][:_LONGEST_QUOTE].split()).strip("| ")


def _restates(price: Price, first: Price) -> bool:
    """In another unit, or as the range around an average."""
    is_around = bool(price.low and price.high and first.low and price.low < first.low < price.high)
    return is_around or price.per not in (first.per, *ONE_SALE)


def _ends(price: Price) -> set[Decimal | None]:
    return {price.low, price.high}
