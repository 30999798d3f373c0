"""The sales log added up by day and service, under the catalog's present names."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from decimal import Decimal
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from shared.advisor.periods import Span
from shared.catalog.catalog import Catalog
from shared.catalog.imported_sales import home_currency, imported_totals
from shared.catalog.sale import Sale
from shared.catalog.sales_totals import Filing, SalesTotals, monthly_totals
from shared.core.errors import Stale
from shared.store.tenant import TenantStore

_DAY = attrgetter("day")


class SaleFigures(NamedTuple):
    """Sales of one service on one day."""

    day: date
    bookings: int
    amount: Decimal
    entries: int  # in the log
    currency: str
    package_id: str | None
    segment_id: str | None
    is_add_on: bool = False


@dataclass(frozen=True)
class SalesBook:
    sales: Sequence[SaleFigures]  # oldest first
    unstored: Sequence[SalesTotals] = ()  # of sales that an earlier release wrote

    def within(self, span: Span) -> Sequence[SaleFigures]:
        start = bisect_left(self.sales, span.first, key=_DAY)
        return self.sales[start : bisect_right(self.sales, span.last, key=_DAY)]

    def in_currency(self, currency: str) -> "SalesBook":
        return SalesBook([sale for sale in self.sales if sale.currency == currency])

    def store_totals(self, store: TenantStore) -> None:
        """So that no sale is read twice. Where a sale was logged meanwhile, that stored them."""
        for totals in self.unstored:
            with suppress(Stale):
                store.commit(totals)


def revenue_of(sales: Iterable[SaleFigures]) -> Decimal:
    return sum(map(attrgetter("amount"), sales), Decimal(0))


def bookings_of(sales: Iterable[SaleFigures]) -> int:
    """An add-on is sold, but is no booking of its own."""
    return sum(sale.bookings for sale in sales if not sale.is_add_on)


def count_of(sales: Iterable[SaleFigures]) -> int:
    return sum(map(attrgetter("bookings"), sales))


def load_book(store: TenantStore, span: Span, catalog: Catalog) -> SalesBook:
    found = [*monthly_totals(store, *span), *imported_totals(store, *span)]
    add_ons = {id_: True for totals in found for id_ in totals.add_on_ids}
    add_ons |= {package.id: package.is_add_on for package in catalog.packages}

    @cache
    def filed_now(filing: Filing) -> tuple[str, str | None, str | None, bool]:
        then = Sale(
            id="",
            at=datetime.now(UTC),
            day=span.first,
            amount=Decimal(0),
            currency=filing.currency or home_currency(store),
            count=0,
            package_id=filing.package_id,
            package_name=filing.package_name,
            segment_id=filing.segment_id,
            segment_name=filing.segment_name,
            note="",
        )
        now = then.as_named_in(catalog)
        return (
            now.currency,
            now.package_id,
            now.segment_id,
            add_ons.get(now.package_id or "", False),
        )

    sales: list[SaleFigures] = []
    for totals in found:
        for filing, days in totals.sold:
            filed = filed_now(filing)
            sales += (SaleFigures._make(day + filed) for day in days)
    sales.sort(key=_DAY)
    return SalesBook(SalesBook(sales).within(span), [one for one in found if not one.version])
