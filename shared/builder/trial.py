"""A proposal as it would go live: with the owner's edits, and with what went live meanwhile."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal

from pydantic import Field

from shared.builder.proposal import Proposal
from shared.builder.withheld import Withheld, with_verdicts
from shared.business.service import Service
from shared.catalog.branding import DEFAULT_COLOUR
from shared.catalog.brief import Brief
from shared.catalog.catalog import Catalog, Package
from shared.catalog.editions import load_catalog
from shared.catalog.edits import (
    BusinessDetailsEdit,
    PackageEdits,
    SegmentEdit,
    edited,
    with_edits,
    with_segment,
)
from shared.catalog.live_catalog import Clash, LiveCatalog
from shared.catalog.pointer import BusinessDetails, CatalogPointer
from shared.catalog.statements import Verdict
from shared.core.errors import Conflict, NotFound
from shared.pricing.rounding import top_of_range
from shared.pricing.terms import Terms
from shared.pricing.ways import Way, WayKind, way_of
from shared.research.market.placement import year_in_market
from shared.store.tenant import TenantStore

Ranges = Mapping[str, tuple[Decimal, Decimal]]  # the price and its top, by package


class Edits(PackageEdits):
    """What an owner changes in a proposal before they approve it."""

    segments: dict[str, SegmentEdit] = Field(default_factory=dict)
    storefront: BusinessDetailsEdit | None = None
    way: WayKind | None = Field(default=None, description="It sets each price that is not edited.")
    statements: dict[str, Verdict] = Field(
        default_factory=dict, description="By id. One that is not kept is not published."
    )


@dataclass(frozen=True)
class Trial:
    catalog: Catalog
    terms: Terms
    details: BusinessDetails
    built: Catalog  # as the builder made it
    given: Mapping[str, set[str]] = field(default_factory=dict)  # the fields typed, by package
    live: LiveCatalog | None = None  # that it would replace
    clashes_at: str | None = None  # the name of a later change that it has no room for
    ranges_today: Ranges = field(default_factory=dict)
    kept_posts: tuple[Withheld, ...] = ()

    @classmethod
    def load(cls, store: TenantStore, proposal: Proposal) -> "Trial":
        catalog = load_catalog(store, proposal.approved_edition or proposal.edition)
        has_ranges = any(package.price_high for package in catalog.packages)
        today = _ranges(store.get(Brief, proposal.id).answers.services if has_ranges else ())
        built = load_catalog(store, proposal.edition) if proposal.approved_edition else catalog
        trial = cls(catalog, proposal.terms, proposal.details, built, ranges_today=today)
        if proposal.status == "approved":
            kept = (one for one in proposal.withheld if one.id in proposal.kept_posts)
            trial = replace(trial, kept_posts=tuple(kept))
        pointer = store.find(CatalogPointer) if proposal.status == "pending_review" else None
        if pointer is None:
            return trial
        live = _live_catalog(store, pointer)
        trial, baseline = replace(trial, live=live), store.get(Brief, proposal.id).baseline
        if baseline is None or baseline.catalog_version == pointer.version:
            return trial
        then = _live_catalog(store, baseline.pointer)
        since = _from_today(then).alterations_to(_from_today(live))
        try:
            replayed = trial.in_place_of(live).with_later(since)
        except (Clash, Conflict) as clash:
            return replace(trial, clashes_at=getattr(clash, "name", since[0].name))
        if not replayed.catalog.sells_anything:
            return replace(trial, clashes_at=since[0].name)
        newer = _ranges(live.catalog.packages).items() - _ranges(then.catalog.packages).items()
        today = {**today, **dict(newer)}
        trial = replace(trial, catalog=replayed.catalog, terms=replayed.terms)
        return replace(trial, details=replayed.details, ranges_today=today)

    def in_place_of(self, live: LiveCatalog) -> LiveCatalog:
        return LiveCatalog(
            live.pointer.but(details=self.details, terms=self.terms), self.catalog, live.colour
        )

    def edited(self, edits: Edits, proposal: Proposal) -> "Trial":
        terms, catalog = self.terms, self.catalog
        for segment_id, edit in edits.segments.items():
            catalog = with_segment(catalog, edited(catalog.segment(segment_id), edit))
        if edits.statements.keys() - {one.id for one in proposal.withheld}:
            raise NotFound("statement")
        catalog = with_edits(catalog, edits, terms)
        catalog = with_verdicts(catalog, proposal.withheld, edits.statements, terms).checked(terms)
        year = year_in_market(catalog, terms, proposal.market.benchmarks)  # something must be sold
        if edits.way:
            way = way_of(edits.way, year)
            by_hand = {id_ for id_, edit in edits.packages.items() if edit.price is not None}
            catalog = _taking(way, catalog, by_hand)
            terms = terms.but(sales_growth=way.year.terms.sales_growth)
        catalog = catalog.with_packages(self._with_its_top(p, edits) for p in catalog.packages)
        details = edited(self.details, edits.storefront) if edits.storefront else self.details
        posts = tuple(
            w for w in proposal.withheld if w.post and edits.statements.get(w.id) == "keep"
        )
        given = {
            id_: {name for name, value in edit.given().items() if value is not None}
            for id_, edit in edits.packages.items()
        }
        return replace(
            self, catalog=catalog, terms=terms, details=details, kept_posts=posts, given=given
        )

    def _with_its_top(self, package: Package, edits: Edits) -> Package:
        """Scaled from today's range, because a proposed top is rounded and would not scale back."""
        proposed, edit = self.catalog.package(package.id), edits.packages.get(package.id)
        is_given = edit is not None and "price_high" in edit.model_fields_set
        if is_given or proposed.price_high is None or package.price == proposed.price:
            return package
        low, high = self.ranges_today.get(package.id, (proposed.price, proposed.price_high))
        return package.but(price_high=top_of_range(high, low, package.price, self.terms.currency))


def _ranges(sold: Iterable[Service | Package]) -> Ranges:
    return {
        one.id: (one.price, one.price_high)
        for one in sold
        if one.id and one.price is not None and one.price_high
    }


def _live_catalog(store: TenantStore, pointer: CatalogPointer) -> LiveCatalog:
    return LiveCatalog(pointer, load_catalog(store, pointer.edition), DEFAULT_COLOUR)


def _from_today(live: LiveCatalog) -> LiveCatalog:
    """To a proposal, what the owner charges now is the live price."""
    packages = (package.but(current_price=package.price) for package in live.catalog.packages)
    return replace(live, catalog=live.catalog.with_packages(packages))


def _taking(way: Way, catalog: Catalog, set_by_hand: set[str]) -> Catalog:
    currency, steps = way.year.terms.currency, zip(way.prices, way.later or way.prices, strict=True)
    return catalog.with_packages(
        package.but(next_price=later).at_price(
            package.price if package.id in set_by_hand else price, currency
        )
        for package, (price, later) in zip(catalog.packages, steps, strict=True)
    )
