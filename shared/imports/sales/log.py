"""Which of a file's sales and refunds the log lacks."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from decimal import Decimal

from shared.catalog.counted_sales import CountedWeeks, monday_of
from shared.catalog.imported_sales import PackedSale, SalesIndex, is_imported, pages_between
from shared.catalog.sale import Sale
from shared.reading.sales.takings import Movement, Takings
from shared.store.tenant import TenantStore

_MOST_ROWS = 100  # that one booking's jobs could be rung up as


def _jobs_in(sale: Sale) -> list[str]:
    """An id for each: a booking for two trims has two."""
    count = sale.count if sale.booking_id and sale.count <= _MOST_ROWS else 1
    return [f"{sale.id}#{n}" for n in range(count)]


class _LoggedSingly:
    """A file may list a booking as one payment, a row for each part, or a row for each job."""

    def __init__(self, sales: Iterable[Sale]) -> None:
        self._taken: set[str] = set()
        self._ids: dict[tuple[date, Decimal], list[set[str]]] = defaultdict(list)
        together: dict[tuple[date, str], list[Sale]] = defaultdict(list)
        for sale in sales:
            together[sale.day, sale.booking_id or sale.id].append(sale)
        parts = ([sale] for group in together.values() if len(group) > 1 for sale in group)
        for group in (*together.values(), *parts):
            amount = sum((sale.amount for sale in group), Decimal(0))
            self._ids[group[0].day, amount].append({id_ for s in group for id_ in _jobs_in(s)})
        for sale in (sale for group in together.values() for sale in group):
            if len(jobs := _jobs_in(sale)) > 1:
                self._ids[sale.day, sale.amount / len(jobs)] += [{id_} for id_ in jobs]

    def take(self, day: date, amount: Decimal) -> bool:
        """Whether such a payment is logged. No sale answers for two."""
        alike = self._ids.get((day, amount), ())
        ids = next(filter(self._taken.isdisjoint, alike), set())
        self._taken |= ids
        return bool(ids)


class Log:
    """What is logged on the file's days. Asking for what it lacks uses it up."""

    def __init__(self, store: TenantStore, index: SalesIndex, takings: Takings) -> None:
        self._takings = takings
        days = [one.day for one in (*takings.sales, *takings.stray_refunds)]
        days += (refund.day for sale in takings.sales for refund in sale.refunds)
        first, last = min(days), max(days)
        self._known: set[str] = set()
        self._refunded: dict[str, Decimal] = {}
        for page in pages_between(store, index, first, last):
            for sale in page.sales:
                self._known.add(key := sale.key.partition("-")[0])
                if sale.amount < 0:
                    self._refunded[key] = self._refunded.get(key, 0) - sale.amount
        stored = store.between(Sale, f"{monday_of(first):%Y%m%d}", f"{last:%Y%m%d}")
        own = [s for s in stored if s.currency == takings.currency and not is_imported(s.id)]
        self._by_hand = _LoggedSingly(sale for sale in own if not sale.counted_to)
        self._counted = CountedWeeks(own)
        self._request, self._parts = len(index.pages), Counter[str]()
        self.already_logged = 0

    def lacking(
        self,
        is_wanted: Callable[[Movement], bool],
        service_of: Callable[[Movement], int | None],
        id_of: Callable[[Movement], str | None],
    ) -> Iterator[PackedSale]:
        for sale in filter(is_wanted, self._takings.sales):
            yield from self._of_sale(sale, service_of(sale), id_of(sale))
        for refund in self._takings.stray_refunds:
            if amount := self._not_yet_refunded(refund.key, -refund.amount):
                service = None if refund.service is None else service_of(refund)
                yield self._packed(refund.day, refund.key, service, 0, -amount, is_listed=True)

    def _of_sale(
        self, sale: Movement, service: int | None, package_id: str | None
    ) -> Iterator[PackedSale]:
        """A refund comes off a sale that is logged with it. Of an earlier one, it is an entry."""
        is_known = sale.key in self._known
        is_by_hand = not is_known and self._by_hand.take(sale.day, sale.amount)
        if not (is_known or is_by_hand) and sale.kept > 0:
            is_by_hand = self._counted.take(sale.day, package_id, sale.quantity, sale.amount)
        is_logged = is_known or is_by_hand
        self.already_logged += is_logged and sale.kept > 0
        kept = left = sale.amount
        for key, day, whole in sale.refunds:
            left -= whole
            if amount := self._not_yet_refunded(key, whole):
                fewer = sale.quantity_at(left) - sale.quantity_at(left + amount)
                kept -= amount
                yield self._packed(day, key, service, fewer, -amount, is_listed=is_logged)
        if not is_known:
            is_listed = kept > 0 and not is_by_hand
            yield self._packed(sale.day, sale.key, service, sale.quantity_at(kept), kept, is_listed)

    def _not_yet_refunded(self, key: str, amount: Decimal) -> Decimal:
        known = min(amount, self._refunded.get(key, Decimal(0)))
        if known:
            self._refunded[key] -= known
        return amount - known

    def _packed(
        self, day: date, key: str, service: int | None, count: int, amount: Decimal, is_listed: bool
    ) -> PackedSale:
        self._parts[key] += 1
        # A refund can grow from one export to the next, so its parts are told apart by import too.
        part = f"{self._parts[key]}r{self._request}" if amount < 0 else self._parts[key]
        return PackedSale(day, f"{key}-{part}", service, count, amount, is_listed)
