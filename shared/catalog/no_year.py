"""Why a catalog has no year to work out, and what its owner can do about that."""

from shared.catalog.catalog import Catalog
from shared.core.text import quoted
from shared.pricing.year import has_volumes

_NAMED = 2
_NO_YEAR = "so there is no year to work out"


def why_no_year(catalog: Catalog) -> str:
    """For a catalog that does not sell anything."""
    packages = catalog.packages
    jobs = [package for package in packages if package.is_booked]
    if not packages:
        return f"Nothing is on sale, {_NO_YEAR}. Add a package first."
    if not jobs:
        return f"Only add-ons are on sale, {_NO_YEAR}. Add a service that they go with."
    if not has_volumes(packages):
        return f"Every service has a share of 0, {_NO_YEAR}. In Packages, say how many you sell."
    counted = [catalog.full_name(p) for p in packages if p.sales_per_year is not None]
    if all(job.sales_per_year is not None for job in jobs):
        return f"Every service has a count of 0, {_NO_YEAR}. In Packages, say how many you sell."
    way_back = f", or empty the count of {quoted(counted, _NAMED)} to plan on shares again"
    return (
        f"You have said how many you sell only for {quoted(counted, _NAMED)}. Once anything has a "
        f"count, a service without one counts as none, {_NO_YEAR}. Your prices and storefront are "
        "not affected. In Packages, say how many you sell of each service"
        f"{way_back * any(job.share for job in jobs)}."
    )
