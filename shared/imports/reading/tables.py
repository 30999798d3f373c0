"""Rows from a sheet: past its title, under its headings, and without its totals."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import zip_longest

from pydantic import JsonValue

from shared.core.text import shortened
from shared.imports.reading.cells import (
    Habits,
    Priced,
    looks_like_a_price,
    mark_in,
    read_price,
    unit_named,
)
from shared.imports.reading.columns import (
    EXTRAS,
    Column,
    Role,
    columns_of,
    is_header,
    is_on_request,
    spelled_plainly,
)
from shared.imports.reading.details import checked, hours_of, is_a_total
from shared.imports.reading.sheets import Line, Sheet
from shared.imports.rows import LeftOut, Option, Question, Reading, Row, Source, check_count

_LONGEST_SOURCE = 200
_LONGEST_CATEGORY = 60
_MOST_BARE_HOURS = 12  # under a heading like "Time", more than this may well be minutes
_NOTHING = ("", "-", "–", "—", "n/a", "N/A")


def read_sheet(sheet: Sheet, home: str) -> Reading:
    reading = Reading([], [])
    for header, body in _tables(sheet, reading):
        table = _Table(sheet, header, body, home)
        check_count(len(reading.rows) + sum(len(line.filled) > 1 for line in body) - table.spare)
        table.read(reading)
    return reading


def _tables(sheet: Sheet, reading: Reading) -> Iterator[tuple[Line | None, list[Line]]]:
    lines = sheet.lines
    starts = [n for n, line in enumerate(lines) if is_header(line, is_first=False)]
    first_price = next((n for n, line in enumerate(lines) if _is_priced(line)), len(lines))
    above = [n for n in range(first_price) if len(lines[n].filled) > 1]
    if not starts or (starts[0] > first_price and starts[0] - first_price > 3):
        named = [n for n in above if is_header(lines[n], is_first=True)]
        unnamed = [n for n in above if not any(map(is_on_request, lines[n].filled[1:]))]
        starts = [*(named or unnamed)[-1:], *starts]
    if not starts:
        yield None, lines
        return
    reading.left_out.extend(_left_out(sheet, line, "title") for line in lines[: starts[0]])
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        yield lines[start], lines[start + 1 : end]


def _is_priced(line: Line) -> bool:
    return len(line.filled) > 1 and any(map(looks_like_a_price, line.filled))


def _source(sheet: Sheet, line: Line) -> Source:
    return Source(where=sheet.place(line), text=shortened(" | ".join(line.filled), _LONGEST_SOURCE))


def _left_out(sheet: Sheet, line: Line, why: str) -> LeftOut:
    return LeftOut(**dict(_source(sheet, line)), why=why)


class _Table:
    def __init__(self, sheet: Sheet, header: Line | None, body: Sequence[Line], home: str) -> None:
        self._sheet, self._header, self._body = sheet, header, body
        self._columns = columns_of(header, body)
        money = [c for c in self._columns if c.role in ("price", "price_high", "own_cost")]
        self._prices = [column for column in money if column.role == "price"]
        cells = [column.cell(line) for column in money for line in body]
        durations = (self._cell(line, "duration") for line in body)
        self._habits = Habits.of(home, [*cells, *(c.heading for c in money)], durations)
        self.spare = sum(map(self._is_total, body))

    def read(self, reading: Reading) -> None:
        category, body = "", self._body
        uses_headings = bool(body) and self._is_bare(body[0]) and self._header is not None
        for line, following in zip_longest(body, body[1:]):
            said = line.filled[0]
            if self._is_total(line) or self._is_the_sum(line, reading.rows):
                reading.left_out.append(_left_out(self._sheet, line, "total"))
            elif not self._prices:
                reading.left_out.append(_left_out(self._sheet, line, "no column of prices"))
            elif not self._is_bare(line):
                reading.rows.append(checked(self._row(line, category)))
            elif self._is_note(line, following):
                reading.left_out.append(_left_out(self._sheet, line, "note"))
            elif following and (
                uses_headings
                or line is body[0]
                or _stands_out(line, following)
                or not self._cell(line, "name")
            ):
                category = said.strip(" :-–—=*#")
                reading.left_out.append(_left_out(self._sheet, line, "heading"))
            else:
                reading.rows.append(checked(self._row(line, category)))
        unread = (c for c in self._columns if c.role is None and any(map(c.cell, body)))
        reading.left_out.extend(
            LeftOut(
                where=self._sheet.place(self._header, c.index),
                text=c.heading,
                why="column not read",
            )
            for c in unread
            if self._header
        )

    def _column(self, role: Role) -> Column | None:
        return next((column for column in self._columns if column.role == role), None)

    def _cell(self, line: Line, role: Role) -> str:
        column = self._column(role)
        return column.cell(line) if column else ""

    def _is_bare(self, line: Line) -> bool:
        return len(line.filled) == 1 and not any(
            column.cell(line) and looks_like_a_price(column.cell(line)) for column in self._prices
        )

    def _is_note(self, line: Line, following: Line | None) -> bool:
        said = line.filled[0]
        is_a_sentence = (
            len(said) > _LONGEST_CATEGORY or said.endswith((".", "!")) or said.startswith("*")
        )
        is_last = following is None or all(map(self._is_bare, self._body[self._body.index(line) :]))
        return (is_a_sentence and not _stands_out(line, following)) or (
            is_last and (line.follows_a_gap or is_a_sentence or _is_about_prices(said))
        )

    def _is_total(self, line: Line) -> bool:
        name = self._cell(line, "name") or line.filled[0]
        return is_a_total(name) and not self._cell(line, "per")

    def _is_the_sum(self, line: Line, rows: Sequence[Row]) -> bool:
        if (
            self._cell(line, "name")
            or line is not self._body[-1]
            or len(rows) < 2
            or not self._prices
        ):
            return False
        return self._priced(line).amount.price == sum(row.price or 0 for row in rows)

    def _row(self, line: Line, category: str) -> Row:
        priced, (hours, about_hours), (cost, about_cost) = (
            self._priced(line),
            self._hours(line),
            self._cost(line),
        )
        descriptions = (c.cell(line) for c in self._columns if c.role == "description")
        is_labelled = all(column.heading for column in self._prices)
        return Row(
            **dict(priced.amount),
            name=self._cell(line, "name"),
            hours=hours,
            direct_cost=cost,
            description="\n".join(filter(None, descriptions)),
            category=shortened(self._cell(line, "category") or category, _LONGEST_CATEGORY),
            segment=shortened(self._cell(line, "segment"), 120),
            extras=self._extras(line),
            is_currency_stated=priced.is_currency_stated,
            confidence="high" if is_labelled else "medium",
            source=_source(self._sheet, line),
            question=priced.question or about_hours or about_cost,
        )

    def _read(self, line: Line, column: Column, cell: str | None = None) -> Priced:
        unit, currency = self._cell(line, "per"), self._cell(line, "currency")
        return read_price(
            column.cell(line) if cell is None else cell,
            self._sheet.place(line, column.index),
            self._habits,
            mark_in(currency) or column.mark,
            unit_named(unit) if unit else column.per,
        )

    def _priced(self, line: Line) -> Priced:
        filled = [column for column in self._prices if column.cell(line) not in _NOTHING]
        first = self._read(line, (filled or self._prices)[0])
        if self._has_spilled(line):
            text = (
                "has more cells than the header, so a comma may have split its price. What is it?"
            )
            return _asking(first, self._sheet.place(line), text, ())
        if (
            (high := self._cell(line, "price_high")) not in _NOTHING
            and len(filled) == 1
            and not first.question
        ):
            ranged = self._read(line, filled[0], high).amount.price
            return Priced(
                first.amount.model_copy(update={"price_high": ranged}), first.is_currency_stated
            )
        read = {column: self._read(line, column).amount for column in filled}
        if len(set(read.values())) < 2:
            return first
        labels = {c: c.heading or f"Column {c.index + 1}" for c in filled}
        options = (
            Option(**dict(a), label=labels[c]) for c, a in read.items() if a.price is not None
        )
        cells = " and ".join(self._sheet.place(line, column.index) for column in filled)
        shown = " or ".join(f"{labels[column]} ({column.cell(line)})" for column in filled)
        return _asking(first, cells, f"each hold a price. Which is yours: {shown}?", tuple(options))

    def _has_spilled(self, line: Line) -> bool:
        if self._header is None or not any(line.cells[len(self._header.cells) :]):
            return False
        after_price = line.cells[self._prices[0].index + 1 :]
        return not looks_like_a_price(self._prices[0].cell(line)) or bool(
            re.match(r"\d{2,3}\b", after_price[0])
        )

    def _hours(self, line: Line) -> tuple[Decimal | None, Question | None]:
        column = self._column("duration")
        if column is None or (cell := column.cell(line)) in _NOTHING:
            return None, None
        hours, place = hours_of(cell, column.is_in_minutes), self._sheet.place(line, column.index)
        is_unclear = cell.isdigit() and not (column.is_in_hours or column.is_in_minutes)
        if hours is None or (is_unclear and hours > _MOST_BARE_HOURS):
            text = (
                f"The time in {place} is “{shortened(cell, 40)}”. How many hours of work is that?"
            )
            return None, Question(cell=place, text=text, about="detail")
        return hours, None

    def _cost(self, line: Line) -> tuple[Decimal | None, Question | None]:
        column = self._column("own_cost")
        if column is None or column.cell(line) in _NOTHING:
            return None, None
        cost, place = self._read(line, column), self._sheet.place(line, column.index)
        if cost.question:
            text = f"The cost in {place} is “{shortened(column.cell(line), 40)}”. What is it?"
            return None, Question(cell=place, text=text, about="detail")
        return Decimal(f"{(cost.amount.price or Decimal(0)).normalize():f}"), None

    def _extras(self, line: Line) -> dict[str, JsonValue]:
        cells = ((c, c.cell(line)) for c in self._columns if c.role == "extra")
        return {EXTRAS[spelled_plainly(column.heading)]: cell for column, cell in cells if cell}


def _stands_out(line: Line, following: Line | None) -> bool:
    said = line.filled[0]
    is_shouted = (
        said.isupper() and len(said) > 2 and not (following and following.filled[0].isupper())
    )
    return (
        line.follows_a_gap
        or is_shouted
        or said.endswith(":")
        or said.startswith(("--", "==", "**", "#"))
    )


def _is_about_prices(said: str) -> bool:
    return bool(re.search(r"(?i)\b(?:prices|rates|vat|tax|valid|updated|contact|www)\b|@", said))


def _asking(priced: Priced, place: str, text: str, options: tuple[Option, ...]) -> Priced:
    question = Question(cell=place, text=f"{place[0].upper()}{place[1:]} {text}", options=options)
    unknown = priced.amount.model_copy(update={"price": None, "price_high": None, "bound": None})
    return Priced(unknown, priced.is_currency_stated, question)
