"""Which sheets are of sales, and what each of their columns holds."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Literal

from shared.core.patterns import LazyPattern
from shared.reading.currencies import mark_of, mark_pattern
from shared.reading.sales.cells import MONTHS, days_in, money_in
from shared.reading.tables.sheets import Line, Sheet

SAMPLED = 60  # lines, to tell a sheet by
_HEADER_WITHIN = 20

Role = Literal[
    "day", "start", "end", "length", "hours", "amount", "discount", "tax", "tip", "fee", "refunded",
    "currency", "quantity", "item", "size", "category", "id", "original_id",
    "is_refunded", "is_cancelled", "is_paid", "paid_out",
]  # fmt: skip

# Each role's headings, the likeliest first. They hold for any sheet, unless its export says more.
_HEADINGS: dict[Role, str] = {
    "day": "date, sale date, transaction date, payment date, date paid, paid on, appointment date, "
    "invoice date, order date, start time, start, date time, timestamp, when, day, datum, fecha",
    "start": "start time, start, starts, from, time",
    "end": "end time, end, ends, finish, finish time, to",
    "length": "duration, length, minutes, mins, duration min, duration mins, duration minutes",
    "hours": "hours, hrs",
    "amount": "net sales, amount, amount paid, gross, gross amount, gross sales, total, "
    "total amount, paid, money in, paid in, credit, income, takings, sales, revenue, received, "
    "payment, value, price, unit price, fee, charge, charged, net, betrag, importe, montant",
    "discount": "discounts, discount",
    "tax": "tax, vat, gst, sales tax",
    "tip": "tip, tips, gratuity, tip amount",
    "fee": "fee, fees, card fee, card fees, processing fee, processing fees, transaction fee",
    "refunded": "amount refunded, refunded amount, refund amount, refunded, refunds, refund",
    "currency": "currency, currency code",
    "quantity": "qty, quantity",
    "item": "service, service name, item, item name, treatment, product, package, "
    "appointment type, session type, class",
    "id": "transaction id, payment id, appointment id, booking id, order id",
    "original_id": "reference txn id, original transaction id",
    "is_refunded": "transaction refunded, refunded",
    "is_cancelled": "canceled, cancelled, date canceled, no show",
    "is_paid": "paid, captured",
    "paid_out": "money out, paid out, debit, expense, expenses",
}
# What somebody typed about a payment. The first that is filled is used.
_TEXTS = (
    "description, item title, subject, details, job, work, what, for, session, lesson, memo, "
    "notes, note, reference, beschreibung, descripción"
)
_STATES = "type, event type, transaction type, status, transaction status, payment status, state"
_CLIENT = (
    r"\b(?:client|customer|payer|buyer|student|pupil|patient|guest|member|owner|parent|who|e ?mail"
    r"|phone|mobile|(?:first|last|full|card|shipping|billing) name|surname)\b(?! desc| note)|^name$"
)
_NOT_A_SALES_DAY = LazyPattern(
    r"updat|modif|chang|valid|effective|review|added|creat|expir|since|until|due|birth|last|join"
    r"|\bas (?:of|at)\b"
)
_OF_SPENDING = LazyPattern(r"(?i)\b(?:expen[sd]|outgoing|purchase|supplier|vendor|payee|spen[dt])")
_OF_PRICES = LazyPattern(r"(?i)\b(?:prices?|pricing|rates?|menu)\b")
_WAY_TO_PAY = LazyPattern(r"(?i)(?:cash|card)$")
_HAVE_TAX_INSIDE = ("gross", "gross amount", "total", "total amount", "price gross")
_FOR_EACH = ("price", "unit price")


@dataclass(frozen=True)
class Export:
    name: str
    telling: str = ""  # the headings that it is known by
    headings: dict[Role, str] = field(default_factory=dict)
    texts: str = _TEXTS
    states: str = _STATES
    is_diary: bool = False  # so it lists appointments that are not paid for, or yet to come
    lists_items: bool = False  # one description holds all that a payment was for
    has_unique_rows: bool = True
    signs_refunds: bool = False  # so one above zero is money back from a supplier


EXPORTS = (
    Export(
        "Square's item sales",
        "date, item, qty, price point name",
        {"size": "price point name", "category": "category"},
        has_unique_rows=False,
    ),
    Export(
        "Square's transactions",
        "date, net sales, total collected",
        {"item": "description", "refunded": "partial refunds"},
        lists_items=True,
    ),
    Export(
        "SumUp's sales",
        "date, description, price gross",
        {"amount": "price gross"},
        has_unique_rows=False,
    ),
    *(
        Export("Stripe's payments", f"{created}, amount", {"day": created, "id": "id"})
        for created in ("created date utc", "created utc")
    ),
    Export(
        "PayPal's activity",
        "date, gross, net, from email address",
        {"amount": "gross"},
        texts="item title, subject, note",  # its Description is a type
        states=f"{_STATES}, description, balance impact",
        signs_refunds=True,
    ),
    Export(
        "Acuity's appointments",
        "start time, type, appointment price",
        {"day": "start time", "item": "type", "amount": "appointment price"},
        states="label, status",
        is_diary=True,
    ),
)
_ANY_SHEET = Export("a sheet of sales", has_unique_rows=False)


@dataclass(frozen=True)
class Layout:
    export: Export
    first_line: int  # the first below the header, among the sheet's lines
    columns: dict[Role, int]
    texts: Sequence[int] = ()
    states: Sequence[int] = ()
    clients: Sequence[int] = ()
    amount_heading: str = ""
    mark: str | None = None  # of a currency, as in "Amount (£)"

    @property
    def is_diary(self) -> bool:
        return self.export.is_diary or {"start", "end"} <= self.columns.keys()

    @property
    def is_before_tax(self) -> bool:
        return self.amount_heading in ("net sales", "gross sales")

    @property
    def is_before_discount(self) -> bool:
        return self.amount_heading in ("gross sales", *_FOR_EACH)

    @property
    def is_for_each(self) -> bool:
        return self.amount_heading in _FOR_EACH

    @property
    def has_tax(self) -> bool:
        """A plain "Amount" beside a tax may hold it or not, so that tax is not used."""
        return self.is_before_tax or self.amount_heading in _HAVE_TAX_INSIDE

    @property
    def has_tip_inside(self) -> bool:
        return self.amount_heading.startswith("total")

    @property
    def is_after_fees(self) -> bool:
        return self.amount_heading == "net"


def layout_of(sheet: Sheet) -> Layout | None:
    """None unless its rows are sales: each with the day that it was made, and an amount."""
    lines = sheet.lines[:SAMPLED]
    if _OF_SPENDING.search(sheet.name):
        return None
    for number, line in enumerate(lines[:_HEADER_WITHIN]):
        if any(map(days_in, line.filled)) and any(map(money_in, line.filled)):
            return _from_values(lines, number)
        if layout := _under(line, number + 1, lines[number + 1 :]):
            return layout
    return None


def is_a_price_list(sheet: Sheet) -> bool:
    """Of a sheet beside one of sales, which may only be a summary of them."""
    if _OF_SPENDING.search(sheet.name) or re.search(r"(?i)summary|total|pivot|lookup", sheet.name):
        return False
    rows = [line.filled for line in sheet.lines]
    if any(_OF_PRICES.search(text) for text in (sheet.name, *chain(*rows[:_HEADER_WITHIN]))):
        return True
    priced = (
        row
        for row in rows
        if any(money_in(cell) for cell in row[1:])
        and not (days_in(row[0]) or row[0][:3].casefold() in (month[:3] for month in MONTHS))
    )
    return 2 * len(list(priced)) >= len(rows) > 0


def _under(header: Line, first_line: int, body: Sequence[Line]) -> Layout | None:
    headings = [_spelled(cell) for cell in header.cells]
    export = next((e for e in EXPORTS if set(_each(e.telling)) <= set(headings)), _ANY_SHEET)

    def places(wanted: str) -> list[int]:
        return [headings.index(heading) for heading in _each(wanted) if heading in headings]

    def holding(read: Callable[[str], object], columns: Sequence[int]) -> list[int]:
        return [column for column in columns if _holds(read, column, body)]

    def like(pattern: str) -> list[int]:
        return [column for column, heading in enumerate(headings) if re.search(pattern, heading)]

    found = {role: places(wanted) for role, wanted in (_HEADINGS | export.headings).items()}
    if export is _ANY_SHEET:
        dated = [n for n in like(r"\bdate\b") if not _NOT_A_SALES_DAY.search(headings[n])]
        # Clients beside dates are never a price list, even where the dates cannot be read.
        found["day"] = holding(days_in, found["day"] + dated) or (dated if like(_CLIENT) else [])
        summed = like(r"^(?!.*(?:refund|tip|tax|vat|due)).*\b(?:amount|total|price|paid)\b")
        charged = places("cost, rate") if like(_CLIENT) else []
        found["amount"] = holding(money_in, found["amount"] + summed + charged)
    if not (found["day"] and found["amount"]):
        return None
    amount = found.pop("amount")[0]
    columns = {role: n for role, some in found.items() for n in reversed(some) if n != amount}
    clients, texts = like(_CLIENT), places(export.texts)
    states = places(export.states)
    if export is _ANY_SHEET:  # beside "Cash" and "Card", "Transfer" is how a client paid
        states = [n for n in states if not any(_WAY_TO_PAY.match(line.cell(n)) for line in body)]
    if "item" not in columns and not texts and export is _ANY_SHEET:
        texts = places("type, category, name")
        clients = [column for column in clients if column not in texts]
    mark = re.search(mark_pattern(), header.cell(amount), re.IGNORECASE)
    layout = Layout(
        export,
        first_line,
        columns | {"amount": amount},
        texts=[column for column in texts if column != columns.get("item")],
        states=states,
        clients=clients,
        amount_heading=headings[amount],
        mark=mark_of(mark[0]) if mark else None,
    )
    is_doubted = export is _ANY_SHEET and _is_something_else(layout, headings, body)
    return None if is_doubted else layout


def _is_something_else(layout: Layout, headings: Sequence[str], body: Sequence[Line]) -> bool:
    """A list of what was spent, or a price list with a date beside each service."""
    columns = layout.columns
    if "paid_out" not in columns and any(map(_OF_SPENDING.search, headings)):
        return True
    named = columns.get("item", next(iter(layout.texts), 0))
    is_led_by_its_name = named < columns["day"] and named != columns["amount"]
    if layout.clients or "id" in columns or not is_led_by_its_name:
        return False
    is_each_once = len({line.cell(named) for line in body}) == len(body)
    is_of_a_sale = re.search(r"paid|sale|transaction|payment", headings[columns["day"]])
    return is_each_once and not is_of_a_sale and bool(re.search("price|fee", layout.amount_heading))


def _from_values(lines: Sequence[Line], first: int) -> Layout | None:
    """With no heading that Shingle knows: dates in the first column, and one column of amounts."""
    body, above = lines[first:], " ".join(c for line in lines[:first] for c in line.filled).lower()
    others = range(1, len(body[0].cells))
    amounts = [column for column in others if _holds(money_in, column, body)]
    is_ruled_out = _NOT_A_SALES_DAY.search(above) or _OF_SPENDING.search(above)
    if is_ruled_out or len(amounts) != 1 or not _holds(days_in, 0, body):
        return None
    texts = [column for column in others if column not in amounts]
    return Layout(_ANY_SHEET, first, {"day": 0, "amount": amounts[0]}, texts)


def _holds(read: Callable[[str], object], column: int, body: Sequence[Line]) -> bool:
    filled = [cell for line in body if (cell := line.cell(column))]
    return 2 * sum(read(cell) is not None for cell in filled) > len(filled)


def _spelled(heading: str) -> str:
    """ "Amount (£)" is "amount", and "Price (Gross)" is "price gross"."""
    bare = re.sub(mark_pattern(), "", heading[:80], flags=re.IGNORECASE)
    return " ".join(re.findall(r"[^\W_]+", bare.casefold()))


def _each(headings: str) -> list[str]:
    return headings.split(", ")
