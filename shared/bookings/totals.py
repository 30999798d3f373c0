"""What a choice from the storefront comes to: its price, its length and the work in it."""

from decimal import Decimal
from fractions import Fraction
from math import ceil
from typing import Annotated

from pydantic import Field

from shared.catalog.catalog import Catalog, Package
from shared.core.errors import Invalid
from shared.core.model import CLEARABLE, Computed, Model
from shared.core.money import figure, half_up, to_minor_unit
from shared.diary.when import LONGEST_MINUTES, Places, Takes, When
from shared.reading.fields import MONEY, Units

_USUAL_MINUTES = 60  # for work that is not in the catalog
_WHOLE = ("job", "session", "person")
_ONE_AFTER_ANOTHER = ("job", "session", "other")  # so that more of them take longer

Id = Annotated[str, Field(max_length=80)]


class Selection(Model):
    package_id: Id | None = None
    add_on_ids: Annotated[tuple[Id, ...], Field(max_length=20), CLEARABLE] = ()
    units: Units | None = Field(default=None, description="Jobs, hours, people and so on.")


class BookedItem(Model):
    """A package or an add-on, as it was named and priced then. The client may see all of it."""

    package_id: str
    name: str
    units: Computed | None  # at least the minimum; null where only the client can know
    unit: str  # such as "per hour"
    price: Computed | None  # null where it is on request
    amount: Computed | None
    is_from: bool  # it may come to more
    sales: int = 1  # two trims are two; three hours of cleaning are one


class Order(Model):
    items: tuple[BookedItem, ...]  # the package, and then its add-ons
    currency: str
    total: Computed | None  # null where a quote will follow
    from_total: Computed | None  # the least that such a quote will be, where that is public
    when: When  # its length, at no time yet
    # These two are the owner's alone.
    hours: Computed | None
    direct_cost: Computed

    @property
    def needs_quote(self) -> bool:
        return bool(self.items) and self.total is None


def is_class(package: Package) -> bool:
    """Its places are sold one by one. A minimum of people makes it one client's party."""
    is_shared = package.units_per_sale > 1 and (package.minimum_units or 1) <= 1
    return package.per == "person" and package.booking_type == "TIMESLOT" and is_shared


def is_sold_singly(package: Package) -> bool:
    """Each unit is a whole sale, with its own time: a trim, a lesson, or one of "per horse"."""
    return package.per in _ONE_AFTER_ANOTHER and package.units_per_sale == 1


def goes_with(add_on: Package, package: Package, catalog: Catalog) -> bool:
    """Whether clients are offered it. A class has only those by the head, or meant for it."""
    if package.covers or not is_class(package):
        return not package.covers
    services = [one for one in catalog.packages if one.is_booked]
    meant_for = [one for one in services if one.category == add_on.category] or services
    return add_on.per == "person" or (package in meant_for and all(map(is_class, meant_for)))


def is_for_each(add_on: Package, package: Package) -> bool:
    """One by the head, the square foot or the horse is for the same heads, floor or horses."""
    if add_on.per in ("person", "sqft"):
        return add_on.per == package.per
    names = [(one.unit_name or "").casefold() for one in (add_on, package)]
    return add_on.per == package.per and names[0] == names[1] != ""


def usual_units(package: Package) -> Decimal | None:
    """Where the client gives none. A typical area or crowd says nothing about theirs."""
    if is_class(package) or (package.is_add_on and package.per != "sqft"):
        return package.minimum_units or Decimal(1)
    is_theirs = package.per in ("sqft", "person") and package.units_per_sale > 1
    return None if is_theirs else package.units_per_sale


def order_of(catalog: Catalog, currency: str, selection: Selection) -> Order:
    chosen = _chosen(catalog, selection)
    items = tuple(_item(package, units, currency) for package, units in chosen)
    amounts = [item.amount for item in items if item.amount is not None]
    least = sum(amounts, Decimal(0)) if items and len(amounts) == len(items) else None
    if least and not MONEY.allows(least):
        raise Invalid("invalid_input", "units: is too many. Check the figure.")
    is_firm = not any(item.is_from for item in items)
    work = [_work_in(catalog, package, units) for package, units in chosen]
    places = _places(*chosen[0]) if chosen else None
    # A class ends when it ends, whatever one of its people adds.
    minutes = sum(_minutes(package, units) for package, units in (chosen[:1] if places else chosen))
    if minutes > LONGEST_MINUTES and _times_over(*chosen[0]) > 1 and _takes(chosen[0][0]) == "time":
        raise Invalid("invalid_input", "units: is too many for one visit. Check the figure.")
    return Order(
        items=items,
        currency=currency,
        total=least if is_firm else None,
        from_total=None if is_firm else least,
        when=When(
            takes=_takes(chosen[0][0]) if chosen else "time",
            minutes=min(minutes or _USUAL_MINUTES, LONGEST_MINUTES),
            places=places,
        ),
        hours=half_up(sum(hours for hours, _ in work), 4).normalize() + 0 or None,
        direct_cost=to_minor_unit(sum(cost for _, cost in work), currency),
    )


def _chosen(catalog: Catalog, selection: Selection) -> list[tuple[Package, Decimal | None]]:
    add_ons = [catalog.package(id_) for id_ in dict.fromkeys(selection.add_on_ids)]
    if selection.package_id is None:
        if add_ons or selection.units:
            raise Invalid("invalid_input", "packageId: is needed with add-ons or units.")
        return []
    package = catalog.package(selection.package_id)
    if package.is_add_on:
        detail = f"packageId: “{package.name}” is an add-on. Choose a service to add it to."
        raise Invalid("invalid_input", detail)
    if other := next((one for one in add_ons if not one.is_add_on), None):
        raise Invalid("invalid_input", f"addOnIds: “{other.name}” is not an add-on.")
    if selection.units and selection.units % 1 and package.per in _WHOLE:
        raise Invalid("invalid_input", "units: must be a whole number for this service.")
    if selection.units and (most := package.maximum_units) and selection.units > most:
        raise Invalid("invalid_input", f"units: can be at most {figure(most)} for this service.")

    def units_of(one: Package) -> Decimal | None:
        is_same = one is package or is_for_each(one, package)
        units = (selection.units if is_same else None) or usual_units(one)
        return units and max(units, one.minimum_units or units)

    return [(one, units_of(one)) for one in (package, *add_ons)]


def _item(package: Package, units: Decimal | None, currency: str) -> BookedItem:
    price = None if package.is_on_request else package.price
    is_known = price is not None and units is not None
    amount = Fraction(package.price) * Fraction(units or 0)
    return BookedItem(
        package_id=package.id,
        name=package.name,
        units=units,
        unit=package.unit_in_words(package.per),
        price=price,
        amount=to_minor_unit(amount, currency) if is_known else None,
        is_from=package.is_from or (package.price_high or 0) > package.price,
        sales=int(units) if units and is_sold_singly(package) and not units % 1 else 1,
    )


def _takes(package: Package) -> Takes:
    if package.covers:
        return "nothing"
    return "day" if package.booking_type == "DATE" else "time"


def _places(package: Package, units: Decimal | None) -> Places | None:
    if package.covers or not is_class(package):
        return None
    most = int(package.maximum_units) if package.maximum_units else None
    return Places(package_id=package.id, count=ceil(units or 1), most=most)


def _extra_hours(package: Package, units: Decimal | None) -> Fraction:
    """Those bought by the hour, beyond the usual visit or short of it."""
    is_hourly = package.per == "hour" and units is not None
    return Fraction(units or 0) - Fraction(package.units_per_sale) if is_hourly else Fraction(0)


def _times_over(package: Package, units: Decimal | None) -> Fraction:
    """How many usual visits it lasts. Fewer units than usual still hold a whole one."""
    if units is None or package.per not in _ONE_AFTER_ANOTHER:
        return Fraction(1)
    return max(Fraction(units) / Fraction(package.units_per_sale), Fraction(1))


def _minutes(package: Package, units: Decimal | None) -> int:
    """The time that the client sees, which is all of `hours` unless the owner has said less."""
    if package.appointment_minutes == 0:
        return 0
    # Hours are kept to four places, so 50 minutes is 0.8333.
    usual = int(package.appointment_minutes or half_up(package.hours * 60, 0))
    if extra := _extra_hours(package, units):
        return ceil(max(usual + extra * 60, Fraction(units or 0) * 60))
    return ceil(usual * _times_over(package, units))


def _work_in(
    catalog: Catalog, package: Package, units: Decimal | None
) -> tuple[Fraction, Fraction]:
    """Hours and direct cost. A pass's are those of what it covers."""
    sales = Fraction(units or package.units_per_sale) / Fraction(package.units_per_sale)
    if package.covers and package.covers.package_id:
        covered = catalog.package(package.covers.package_id)
        sales *= Fraction(package.covers.units) / Fraction(covered.units_per_sale)
        return sales * Fraction(covered.hours), sales * Fraction(covered.direct_cost)
    hours = sales * Fraction(package.hours)
    if package.per == "hour" and package.hours > package.units_per_sale:
        hours = Fraction(package.hours) + _extra_hours(package, units)  # travel does not grow
    return hours, sales * Fraction(package.direct_cost)
