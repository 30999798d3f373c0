"""A count that the advisor gives a service. One that it adds sells none until it has a count.

Where the plan is in shares, a share by default would take sales from every other service, and a
count among shares would make every other service's count 0. So it is kept as a what-if keeps it.
"""

from decimal import Decimal
from fractions import Fraction

from shared.advisor.changes import Drafted
from shared.advisor.scenarios.volumes import check_can_be_counted, with_counts
from shared.catalog import edits
from shared.catalog.edits import NewPackage, PackageEdit
from shared.catalog.live_catalog import LiveCatalog
from shared.pricing.year import has_volumes

_KEPT_AS_SHARES = (
    "How many you sell of your other services is not known, so they stay as your plan has them, "
    "as far as your hours allow. To plan on real counts, give every service its own in Packages."
)


def with_new_service(live: LiveCatalog, package_id: str, new: NewPackage) -> LiveCatalog:
    count = None
    if new.sales_per_year is not None and _is_planned_in_shares(live):
        check_can_be_counted(live, [new])
    if _is_planned_in_shares(live) and new.is_booked:
        count = new.settled(live.terms.weeks_per_year).sales_per_year
        new = new.but(share=new.share or Decimal(0), sales_per_year=None, sales_period=None)
    added = edits.with_new_package(live.catalog, package_id, new, live.terms)
    return _selling(live.with_catalog(added), package_id, count)


def with_service_edit(live: LiveCatalog, package_id: str, edit: PackageEdit) -> Drafted:
    catalog = edits.with_package_edit(live.catalog, package_id, edit, live.terms)
    new = catalog.package(package_id)
    if new.sales_per_year is None or not _is_planned_in_shares(live):
        return Drafted(live.with_catalog(catalog))
    check_can_be_counted(live, [new])
    uncounted = (one.but(sales_per_year=None, sales_period=None) for one in catalog.packages)
    edited = live.with_catalog(catalog.with_packages(uncounted))
    counted = with_counts(edited, {package_id: Fraction(new.sales_per_year)}, is_rounded=True)
    return Drafted(counted, (_KEPT_AS_SHARES,))


def _is_planned_in_shares(live: LiveCatalog) -> bool:
    return live.catalog.sells_anything and not has_volumes(live.catalog.packages)


def _selling(live: LiveCatalog, package_id: str, count: Decimal | None) -> LiveCatalog:
    return with_counts(live, {package_id: Fraction(count)}, is_rounded=True) if count else live
