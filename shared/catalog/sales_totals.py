"""What sold of each service on each day, kept as sales are written, so that no reader adds them up.

Whoever writes a `Sale` commits its month's totals with it. So totals that are stored are complete,
and a month with none is added up from its sales: it is empty, or an earlier release wrote it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple, Self

from shared.catalog.sale import Sale
from shared.core.model import Computed
from shared.store.records import Record
from shared.store.tenant import TenantStore


class Filing(NamedTuple):
    """What a sale was of, as it was named at the time."""

    currency: str | None  # None for an import made before the business had one
    package_id: str | None
    package_name: str | None
    segment_id: str | None = None
    segment_name: str | None = None


# The day, the bookings, their amount, and how many entries of the log they are.
DayTotal = tuple[date, int, Computed, int]


class SalesTotals(Record):
    """Its id is a month, such as 202610, or that of a page of imported sales after "page-"."""

    KIND = "sales-totals"

    id: str
    sold: tuple[tuple[Filing, tuple[DayTotal, ...]], ...] = ()
    add_on_ids: tuple[str, ...] = ()  # of bookings; the catalog forgets one that is removed

    def key(self) -> tuple[str, ...]:
        return (self.id,)

    def with_add_ons(self, sales: Iterable[Sale]) -> Self:
        ids = {sale.package_id for sale in sales if sale.package_id}
        return self.but(add_on_ids=tuple(sorted(ids.union(self.add_on_ids))))

    def plus(self, more: Iterable[tuple[Filing, DayTotal]]) -> Self:
        days: dict[Filing, dict[date, DayTotal]] = defaultdict(dict)
        days |= {filing: {total[0]: total for total in totals} for filing, totals in self.sold}
        for filing, (day, bookings, amount, entries) in more:
            had = days[filing].pop(day, (day, 0, Decimal(0), 0))
            if had[3] + entries:
                days[filing][day] = (day, had[1] + bookings, had[2] + amount, had[3] + entries)
        return self.but(sold=tuple((f, tuple(sorted(d.values()))) for f, d in days.items() if d))


class Months:
    """The totals of the months that some days are in, read before a change to their sales."""

    def __init__(self, store: TenantStore, days: Iterable[date]) -> None:
        self._totals = {
            month: store.find(SalesTotals, month) or _added_up(month, _sales_in(store, [month]))
            for month in set(map(_month_of, days))
        }

    def after(self, gone: Sequence[Sale], new: Sequence[Sale]) -> list[SalesTotals]:
        """To commit with the change. It then fails if another has changed those months since."""
        moved = [*(_entry(sale, -1) for sale in gone), *(_entry(sale, 1) for sale in new)]
        return [
            self._totals[month].plus(entry for entry in moved if _month_of(entry[1][0]) == month)
            for month in {_month_of(sale.day) for sale in (*gone, *new)}
        ]


def totals_after(store: TenantStore, before: Sale | None, after: Sale | None) -> list[SalesTotals]:
    """To commit with one sale that is added, changed or removed."""
    gone, new = [before] if before else [], [after] if after else []
    return Months(store, (sale.day for sale in (*gone, *new))).after(gone, new)


def monthly_totals(store: TenantStore, first: date, last: date) -> Iterator[SalesTotals]:
    """Those of version 0 are not stored, and were added up now."""
    numbers = range(first.year * 12 + first.month - 1, last.year * 12 + last.month)
    months = [f"{number // 12}{number % 12 + 1:02}" for number in numbers]
    stored = {one.id: one for one in store.between(SalesTotals, _month_of(first), _month_of(last))}
    yield from stored.values()
    for is_stored, run in groupby(months, stored.__contains__):
        sales = () if is_stored else _sales_in(store, list(run))
        for month, of_month in groupby(sales, lambda sale: _month_of(sale.day)):
            yield _added_up(month, of_month)


def _sales_in(store: TenantStore, months: Sequence[str]) -> list[Sale]:
    return store.between(Sale, months[0], months[-1])


def _added_up(month: str, sales: Iterable[Sale]) -> SalesTotals:
    return SalesTotals(id=month).plus(_entry(sale, 1) for sale in sales)


def _entry(sale: Sale, sign: int) -> tuple[Filing, DayTotal]:
    filing = Filing(
        sale.currency, sale.package_id, sale.package_name, sale.segment_id, sale.segment_name
    )
    return filing, (sale.day, sign * sale.count, sign * sale.amount, sign)


def _month_of(day: date) -> str:
    return f"{day.year}{day.month:02}"
