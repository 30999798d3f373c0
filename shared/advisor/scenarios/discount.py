"""Something off one job, or off every visit of one client."""

from collections.abc import Iterator
from fractions import Fraction

from shared.advisor.scenarios.scenario import Scenario
from shared.advisor.scenarios.step import Needed, Tried, year_of
from shared.catalog.catalog import Package
from shared.catalog.live_catalog import LiveCatalog
from shared.core import money
from shared.core.errors import Invalid
from shared.core.money import figure, show
from shared.core.text import counted
from shared.pricing.making_up import revenue_of
from shared.pricing.year import yearly


def try_discount(live: LiveCatalog, scenario: Scenario) -> Tried | None:
    if (discount := scenario.discount) is None:
        return None
    year, currency = year_of(live), live.currency
    package = live.catalog.package(discount.package_id or live.catalog.best_seller(year).id)
    units = _bought_by_one_client(package)
    full = Fraction(package.price) * units if discount.price is None else Fraction(discount.price)
    if discount.price is not None and package.per != "job" and package.price:
        units = full / Fraction(package.price)  # a larger job by the hour is more hours
    off = Fraction(discount.amount or 0) + full * Fraction(discount.percent or 0) / 100
    off = Fraction(money.to_minor_unit(off, currency))
    times = yearly(discount.times_a_year, live.terms.weeks_per_year)
    if off > full:
        raise Invalid("invalid_input", f"discount: is more than the {show(full, currency)} price.")
    if off * times > revenue_of(year):
        raise Invalid("invalid_input", "discount: comes to more than your whole year's takings.")
    told = (
        f"{show(off, currency)} off “{package.name}” makes it {show(full - off, currency)} "
        f"in place of {show(full, currency)}"
    )
    if times != 1:
        told += f", and {figure(times)} times a year that is {show(off * times, currency)}"
    floor = year.floor_of(package.line()) * units
    cost = year.work_in(package.line())[1] * units / Fraction(package.units_per_sale)
    left = (full - off) * year.terms.share_kept - cost
    visits = money.up(off * times * year.terms.share_kept / left, 0) if left > 0 else None
    lines = [*_beside_the_floor(full, off, floor, currency)]
    if visits is None:
        lines.append(
            "It would leave nothing after its own costs, so you are better off without it."
        )
    else:
        lines.append(
            f"It still leaves {show(left, currency)} after its own costs, so it beats an empty "
            f"slot. It pays for itself if it brings {counted(figure(visits), 'more sale')} at "
            "that price."
        )
    assumed = [] if discount.package_id else [f"This is for “{package.name}”, your best seller."]
    assumed.append("A discount is for you to give: it changes no price on your storefront.")
    needed = Needed(sales=visits, price=money.up_to_minor_unit(floor, currency))
    title = "One job's discount" if times == 1 else "One client's discount"
    return Tried(live, title, tuple(lines), tuple(assumed), needed, (f"{told}.",), off * times)


def _bought_by_one_client(package: Package) -> Fraction:
    """A sale by the head is a whole class, of which a client has one place."""
    is_shared = package.per == "person"
    return Fraction(package.minimum_units or 1 if is_shared else package.units_per_sale)


def _beside_the_floor(
    full: Fraction, off: Fraction, floor: Fraction, currency: str
) -> Iterator[str]:
    least = money.up_to_minor_unit(floor, currency)
    needs = f"the {show(least, currency)} that your goal needs from it"
    if full < floor:
        yield f"Even its full price is under {needs}."
    else:
        side = "under" if full - off < floor else "still at or above"
        room = show(max(full - Fraction(least), Fraction(0)), currency)
        yield (
            f"At {show(full - off, currency)} it is {side} {needs}. "
            f"The most that you can take off and keep to that is {room}."
        )
