"""What a client may choose about a service before its time: a size, add-ons, and how many."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from shared.bookings.totals import goes_with, is_for_each, is_sold_singly, usual_units
from shared.catalog.catalog import Catalog, Package
from shared.catalog.listing import Lister, Listing
from shared.core.money import figure
from shared.reading.units import Per

_HOW_MANY: dict[Per, str] = {
    "hour": "How many hours?",
    "day": "How many days?",
    "person": "How many people?",
    "sqft": "How many square feet?",
}


@dataclass(frozen=True)
class Choices:
    service: Listing
    sizes: list[Listing]
    add_ons: list[Listing]
    other_add_ons: list[Listing]  # listed with the services of another heading
    how_many: str | None
    usual_units: str
    is_usually_one: bool  # so that how many is not worth a step of its own
    has_single_add_ons: bool  # which do not grow with how many

    @classmethod
    def of(cls, package: Package, catalog: Catalog, lister: Lister) -> Self:
        def listings(packages: Iterable[Package]) -> list[Listing]:
            """Copies of a package are listed once, and the chosen one stands for its own."""
            found = dict.fromkeys(map(lister.listing_of, packages))
            return [service if one == service else one for one in found]

        service, units = lister.listing_of(package), usual_units(package)
        services = [one for one in catalog.packages if not one.is_add_on]
        sizes = listings(one for one in services if _is_size_beside(one, package))
        elsewhere = {one.category for one in services} - {package.category, None}
        add_ons = add_ons_for(package, catalog)
        how_many = _how_many(package)
        is_usually_one = not how_many and _can_be_several(package)
        return cls(
            service=service,
            sizes=sizes if len(sizes) > 1 else [],
            add_ons=listings(one for one in add_ons if one.category not in elsewhere),
            other_add_ons=listings(one for one in add_ons if one.category in elsewhere),
            how_many=how_many or ("How many?" if is_usually_one else None),
            usual_units=figure(units, 4) if units else "",
            is_usually_one=is_usually_one,
            has_single_add_ons=not all(is_for_each(one, package) for one in add_ons),
        )

    def __bool__(self) -> bool:
        """Whether every client must be asked."""
        needs_number = self.how_many and not self.is_usually_one
        return bool(self.sizes or self.add_ons or self.other_add_ons or needs_number)


def add_ons_for(package: Package, catalog: Catalog) -> list[Package]:
    return [one for one in catalog.packages if one.is_add_on and goes_with(one, package, catalog)]


def services_for(add_on: Package, catalog: Catalog, lister: Lister) -> list[Listing]:
    """What it can be added to, those under its own heading first."""
    services = (
        one for one in catalog.packages if one.is_booked and goes_with(add_on, one, catalog)
    )
    in_order = sorted(services, key=lambda one: one.category != add_on.category)
    return list(dict.fromkeys(map(lister.listing_of, in_order)))


def _is_size_beside(one: Package, package: Package) -> bool:
    return (
        bool(one.option_of)
        and str(one.option_of).casefold() == (package.option_of or "").casefold()
    )


def _how_many(package: Package) -> str | None:
    if package.covers:
        return None
    if package.unit_name:  # its plural is not known
        return f"How many? It is priced per {package.unit_name}."
    return _HOW_MANY.get(package.per)


def _can_be_several(package: Package) -> bool:
    """Two trims can share a visit. Two weddings cannot share a day."""
    is_a_visit = package.booking_type == "TIMESLOT" and not package.covers
    return is_a_visit and is_sold_singly(package) and package.maximum_units != 1
