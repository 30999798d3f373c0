"""Pricing again on what has really sold."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal

from shared.advisor.changes import ChangeView, propose
from shared.advisor.keeping import today_for
from shared.advisor.sales import Sale, sales_between
from shared.business.workspace import Workspace
from shared.catalog.offer import Offer, Package
from shared.catalog.shop import Shop
from shared.core.errors import Conflict
from shared.pricing.suggest import suggest_price

LEAST_BOOKINGS = 5


def recent_sales(workspace: Workspace, today: date) -> list[Sale]:
    return sales_between(workspace.store, today - timedelta(days=364), today)


def package_of(sale: Sale, offer: Offer) -> Package | None:
    """By its id, or after a rebuild by its names."""
    same = (package for package in offer.packages if package.id == sale.package_id)
    namesakes = (
        package
        for package in offer.packages
        if package.name == sale.package_name
        and offer.segment(package.segment_id).name == sale.segment_name
    )
    return next(same, None) or next(namesakes, None)


def bookings_by_package(sales: Sequence[Sale], offer: Offer) -> Counter[str]:
    bookings = Counter[str]()
    for sale in sales:
        if package := package_of(sale, offer):
            bookings[package.id] += int(sale.count)
    return bookings


def propose_real_mix(workspace: Workspace, turn_id: str | None = None) -> ChangeView:
    sales = recent_sales(workspace, today_for(workspace))
    return propose(workspace, lambda shop, _live: _on_real_mix(shop, sales), turn_id)


def _on_real_mix(shop: Shop, sales: Sequence[Sale]) -> Shop:
    """Shares become the bookings. A price rises to reach the goal, and never falls."""
    bookings = bookings_by_package(sales, shop.offer)
    if bookings.total() < LEAST_BOOKINGS:
        detail = f"A mix needs at least {LEAST_BOOKINGS} bookings of your packages"
        raise Conflict("too_few_sales", f"{detail}, and the last year has {bookings.total()}.")
    mixed = [p.model_copy(update={"share": Decimal(bookings[p.id])}) for p in shop.offer.packages]
    year = Offer(segments=shop.offer.segments, packages=tuple(mixed)).year(shop.terms)
    outcome = year.at([package.price for package in mixed])
    if outcome and outcome.shortfall:
        for number, (package, line) in enumerate(zip(mixed, year.lines, strict=True)):
            if package.price and package.share:  # what is free stays free
                price = suggest_price(year.floor_of(line), package.price, shop.currency)
                mixed[number] = package.model_copy(update={"price": price})
    return shop.with_offer(Offer(segments=shop.offer.segments, packages=tuple(mixed)))
