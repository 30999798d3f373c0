"""The sales that a finished booking logs: one for its service, and one for each add-on."""

from collections.abc import Sequence
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate, pairwise

from shared.bookings.booking import Booking
from shared.bookings.totals import BookedItem
from shared.catalog.sale import Sale
from shared.core.money import to_minor_unit
from shared.core.text import listed, shortened
from shared.store.tenant import TenantStore


def shares_of(total: Decimal, items: Sequence[BookedItem], currency: str) -> list[Decimal]:
    """Each keeps its price, and the first with no firm one, or else the service, takes the rest.

    A total too small for that is shared in proportion to the prices.
    """
    prices = [Fraction(item.amount or 0) for item in items]
    open_ended = (n for n, item in enumerate(items) if item.amount is None or item.is_from)
    shares = prices.copy()
    shares[next(open_ended, 0)] += Fraction(total) - sum(prices)
    if min(shares) < 0:
        shares = [price * Fraction(total) / sum(prices) for price in prices]
    # Running totals are rounded, so that the shares add up to the penny.
    running = (to_minor_unit(so_far, currency) for so_far in (Fraction(0), *accumulate(shares)))
    return [after - before for before, after in pairwise(running)]


def sales_from(booking: Booking, total: Decimal, day: date, now: datetime) -> list[Sale]:
    """The service's comes first."""
    items, currency = booking.order.items, booking.currency
    whole = Sale(
        id=f"{day:%Y%m%d}-{booking.id}",
        at=now,
        day=day,
        amount=to_minor_unit(total, currency),
        currency=currency,
        count=1,
        note="",
        booking_id=booking.id,
    )
    if not items:
        return [whole]
    service, *add_ons = (item.name for item in items)
    notes = [f"With {listed(add_ons)}" if add_ons else "", *[f"With {service}"] * len(add_ons)]
    parts = zip(_own_ids(booking), items, shares_of(total, items, currency), notes, strict=True)
    return [
        whole.but(
            id=f"{day:%Y%m%d}-{own_id}",
            amount=amount,
            count=item.sales,
            package_id=item.package_id,
            package_name=item.name,
            note=shortened(note, 300),
        )
        for own_id, item, amount, note in parts
    ]


def logged_for(store: TenantStore, booking: Booking) -> list[Sale]:
    """The owner may have deleted one, or changed its day, with which its id starts."""
    day, own_ids = (booking.sale_id or "").partition("-")[0], _own_ids(booking)
    found = list(store.find_many(Sale, [f"{day}-{own_id}" for own_id in own_ids]))
    if len(found) == len(own_ids):
        return found
    return [sale for sale in store.all(Sale) if sale.id.partition("-")[2] in own_ids]


def _own_ids(booking: Booking) -> list[str]:
    """What follows the day in the id of each sale."""
    return [booking.id, *(f"{booking.id}_{n}" for n in range(1, len(booking.order.items)))]
