"""Entries that came from a week's count, and how a sale that arrives later is not counted twice."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from decimal import Decimal
from fractions import Fraction

from shared.catalog.sale import Counted, Sale
from shared.catalog.sales_totals import Months
from shared.core.ids import id_from
from shared.core.money import to_minor_unit
from shared.store.records import Change, Removal
from shared.store.tenant import TenantStore

_MARK = "w"  # after the day, in the id of an entry


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def entry_id(day: date, own: str) -> str:
    return f"{day:%Y%m%d}-{_MARK}{own}"


def starts_in_week(day: date) -> list[date]:
    """The days that a week's entries are dated: its Monday, and the 1st of a month inside it."""
    monday = monday_of(day)
    return sorted({monday, max(monday, (monday + timedelta(days=6)).replace(day=1))})


def counted_in_week(store: TenantStore, day: date) -> list[Sale]:
    prefixes = (entry_id(start, "") for start in starts_in_week(day))
    return [sale for one in prefixes for sale in store.between(Sale, one, one) if sale.counted_to]


def with_booking_sales(store: TenantStore, sales: Sequence[Sale]) -> list[Change]:
    """Logs a service and then its add-ons. On a day that was counted, each replaces as many."""
    day = sales[0].day
    months = Months(store, starts_in_week(day))
    entries = [one for one in counted_in_week(store, day) if day <= (one.counted_to or date.min)]
    entries.sort(key=lambda one: one.day.month != day.month)  # its own month's first
    gone: list[Sale] = []
    new: list[Sale] = []
    for sale in sales:
        taken: Counted | None = None
        for entry in (one for one in entries if one.package_id == sale.package_id):
            until = entry.counted_to or day
            taken = taken or Counted(day=entry.day, to=until, amount=Decimal(0), count=0)
            if not (count := min(entry.count, sale.count - taken.count)):
                break
            amount = to_minor_unit(Fraction(entry.amount) * count / entry.count, entry.currency)
            taken = taken.but(count=taken.count + count, amount=taken.amount + amount)
            gone.append(entry)
            if entry.count > count:
                new.append(entry.but(count=entry.count - count, amount=entry.amount - amount))
        new.append(sale.but(replaces=taken))
    kept = {one.id for one in new}
    emptied = (Removal(entry) for entry in gone if entry.id not in kept)
    totals = (month.with_add_ons(sales[1:]) for month in months.after(gone, new))
    return [*new, *emptied, *totals]


def without_booking_sales(
    store: TenantStore, sales: Sequence[Sale], request_id: str
) -> list[Change]:
    """Takes them out of the log, and gives the count back what they had taken."""
    back = [
        sale.but(
            id=entry_id(was.day, id_from(request_id, sale.id)),
            version=0,
            day=was.day,
            counted_to=was.to,
            count=was.count,
            amount=was.amount,
            replaces=None,
            booking_id=None,
            note="",
        )
        for sale in sales
        if (was := sale.replaces)
    ]
    months = Months(store, (one.day for one in (*sales, *back)))
    return [*map(Removal, sales), *back, *months.after(sales, back)]


class CountedWeeks:
    """For an import: what the counts among some sales still stand for."""

    def __init__(self, sales: Iterable[Sale]) -> None:
        self._until: dict[date, date] = {}
        self._counts = Counter[tuple[date, str | None]]()
        self._amounts: dict[date, Decimal] = {}
        for sale in sales:
            if sale.counted_to:
                week = monday_of(sale.day)
                self._until[week] = max(sale.counted_to, self._until.get(week, week))
                self._counts[week, sale.package_id] += sale.count
                self._amounts[week] = self._amounts.get(week, 0) + sale.amount

    def take(self, day: date, package_id: str | None, count: int, amount: Decimal) -> bool:
        """Whether a count holds that sale. A payment that names no service goes by its amount."""
        week = monday_of(day)
        if day > self._until.get(week, date.min):
            return False
        is_held = (
            self._counts[week, package_id] >= count if package_id else self._amounts[week] >= amount
        )
        if is_held:
            self._counts[week, package_id] -= count
            self._amounts[week] -= amount
        return is_held
