"""From designed packages to a catalog with its prices."""

from collections.abc import Sequence

from shared.catalog.brief import Brief
from shared.catalog.catalog import Catalog, Package, Segment
from shared.catalog.slugs import package_slug
from shared.core.errors import Invalid
from shared.pricing.suggest import starting_prices, suggest
from shared.pricing.year import Year
from shared.reading.fields import MONEY
from shared.research.market.placement import year_in_market
from shared.research.market.records import Benchmark


def priced_catalog(
    brief: Brief,
    segments: Sequence[Segment],
    designs: Sequence[Package],
    benchmarks: Sequence[Benchmark],
) -> Catalog:
    terms = brief.terms
    catalog = Catalog(segments=tuple(segments), packages=tuple(designs)).checked(terms)
    year = year_in_market(catalog, terms, benchmarks)
    prices = starting_prices(year) if _is_settled(brief, year) else suggest(year).prices
    names = {package.id: package.name for package in catalog.packages}
    slugs = {p.id: p.slug for p in brief.live.packages if names.get(p.id) == p.name}
    packages = []
    for package, price in zip(catalog.packages, prices, strict=True):
        priced = package.at_price(price, terms.currency)
        if not MONEY.allows(priced.price_high or price):
            raise Invalid(
                "price_too_large",
                f"“{package.name}” would cost over a trillion. Check your goal, hours and sales.",
            )
        slugs.setdefault(package.id, package_slug(package.name, slugs.values()))
        packages.append(priced.but(slug=slugs[package.id]))
    return catalog.with_packages(packages)


def _is_settled(brief: Brief, year: Year) -> bool:
    """The owner chose their live prices for this goal, and nothing since has made it harder."""
    if not (brief.baseline and brief.baseline.is_year_as_approved and brief.live.sells_anything):
        return False
    live, now = brief.live.year(brief.terms).as_priced, year.at(starting_prices(year))
    return live is not None and now is not None and now.shortfall <= live.shortfall
