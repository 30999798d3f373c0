"""A storefront's sections. A page is given only these types, which hold no private figure."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from shared.catalog.branding import Branding, load_branding
from shared.catalog.catalog import Catalog, Package
from shared.catalog.contacts import Contact
from shared.catalog.editions import load_catalog
from shared.catalog.listing import Lister, Listing
from shared.catalog.pointer import BusinessDetails, CatalogPointer
from shared.catalog.sizes import Entry, listings_in, with_sizes_gathered
from shared.core.text import listed
from shared.store.tenant import TenantStore

_SERVICES, _EXTRAS = "Services and prices", "Extras"

# Both by a package's id.
Listings = Mapping[str, Listing]
Passes = Mapping[str, Sequence[Listing]]


@dataclass(frozen=True)
class Ladder:
    audience: str
    tiers: tuple[Listing, ...]


@dataclass(frozen=True)
class Section:
    heading: str
    ladders: list[Ladder]
    menu: list[Entry]
    add_ons: list[Entry]

    @property
    def listings(self) -> list[Listing]:
        entries = (*(t for ladder in self.ladders for t in ladder.tiers), *self.menu, *self.add_ons)
        return [listing for entry in entries for listing in listings_in(entry)]


@dataclass(frozen=True)
class Storefront:
    details: BusinessDetails
    currency: str
    sections: list[Section]
    branding: Branding

    @property
    def listings(self) -> list[Listing]:
        return [listing for section in self.sections for listing in section.listings]

    @property
    def contacts(self) -> list[Contact]:
        return contacts_of(self.details, self.branding)


def contacts_of(details: BusinessDetails, branding: Branding) -> list[Contact]:
    """Each once, that of the business details first."""
    link = details.contact_link
    found: dict[str, Contact] = {}
    for contact in (*([Contact.of_link(link)] if link else []), *branding.page.contacts):
        found.setdefault(contact.link, contact)
    return list(found.values())


def load_storefront(store: TenantStore, branding: Branding | None = None) -> Storefront:
    """`branding` is one to try, in place of the saved one."""
    pointer = store.get(CatalogPointer)
    catalog = load_catalog(store, pointer.edition)
    branding = branding or load_branding(store)
    return storefront_of(pointer.details, catalog, pointer.terms.currency, branding)


def storefront_of(
    details: BusinessDetails, catalog: Catalog, currency: str, branding: Branding
) -> Storefront:
    lister = Lister(catalog, currency, branding)
    listings = {package.id: lister.listing_of(package) for package in catalog.packages}
    placed, passes = [], defaultdict(list)
    for package in catalog.packages:
        if service := lister.service_beside(package):
            passes[service.id].append(listings[package.id])
        else:
            placed.append(package)

    audiences = _audiences(list(filter(_is_unheaded, placed)), listings)
    if audiences:
        placed = _in_segment_order(placed)
    headings: dict[str, list[Package]] = defaultdict(list)
    for package in sorted(placed, key=lambda p: p.is_add_on and not p.category):
        heading = package.category or (_EXTRAS if package.is_add_on else _SERVICES)
        if audiences and _is_unheaded(package):
            audience = audiences[package.segment_id]
            heading = _names(catalog, audience)
            listings[package.id] = _also_for(listings[package.id], package, audience, catalog)
        headings[heading].append(package)

    sections = [
        _section(heading, catalog.with_packages(packages), listings, passes)
        for heading, packages in headings.items()
    ]
    return Storefront(details, currency, sections, branding)


def _is_unheaded(package: Package) -> bool:
    return not (package.category or package.is_add_on)


def _in_segment_order(packages: Sequence[Package]) -> list[Package]:
    """Those with a heading keep their places."""
    unheaded = iter(sorted(filter(_is_unheaded, packages), key=lambda p: p.segment_id))
    return [next(unheaded) if _is_unheaded(package) else package for package in packages]


def _audiences(packages: Sequence[Package], listings: Listings) -> dict[str, list[str]]:
    """For each segment, those that share its section. Empty where all share one.

    Older catalogs copy a package into each segment, so those with the same tiers share.
    """
    own = defaultdict(list)
    for package in packages:
        own[package.segment_id].append(package)
    alike = defaultdict(list)
    for segment_id, its in sorted(own.items()):
        tiers = tuple(listings[package.id] for package in its if package.tier)
        alike[tiers or frozenset(listings[package.id] for package in its)].append(segment_id)
    return {id_: ids for ids in alike.values() for id_ in ids} if len(alike) > 1 else {}


def _names(catalog: Catalog, segment_ids: Iterable[str]) -> str:
    return " · ".join(catalog.segment(id_).name for id_ in segment_ids)


def _also_for(
    listing: Listing, package: Package, audience: Sequence[str], catalog: Catalog
) -> Listing:
    """It is listed once, so under one segment's name it must say that it suits the others."""
    others = [s.name for s in catalog.segments if package.suits(s.id) and s.id not in audience]
    if not others:
        return listing
    return replace(listing, facts=(*listing.facts, f"Also for {listed(others)}"))


def _section(heading: str, catalog: Catalog, listings: Listings, passes: Passes) -> Section:
    """`catalog` holds just the packages under this heading."""
    audiences = defaultdict(list)
    for ladder in catalog.ladders():
        audiences[tuple(listings[tier.id] for tier in ladder)].append(ladder[0].segment_id)
    ladders = [Ladder(_names(catalog, ids), tiers) for tiers, ids in audiences.items()]
    rest = [package for package in catalog.packages if not package.tier]
    of_tiers = [one for p in catalog.packages if p.tier for one in passes.get(p.id, ())]
    menu = _entries([package for package in rest if not package.is_add_on], listings, passes)
    add_ons = _entries([package for package in rest if package.is_add_on], listings, passes)
    return Section(heading, ladders, [*dict.fromkeys(of_tiers), *menu], add_ons)


def _entries(packages: Sequence[Package], listings: Listings, passes: Passes) -> list[Entry]:
    """Each once, with its passes after it."""
    copies: dict[Listing, list[Listing]] = defaultdict(list)
    for package in packages:
        copies[listings[package.id]] += passes.get(package.id, ())
    after = {listing.slug: dict.fromkeys(its_passes) for listing, its_passes in copies.items()}
    entries: list[Entry] = []
    for entry in with_sizes_gathered(list(copies)):
        entries += [entry, *(one for listing in listings_in(entry) for one in after[listing.slug])]
    return entries
