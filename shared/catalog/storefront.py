"""What the public may see. A page is given only these types, so it cannot show costs or hours."""

from dataclasses import dataclass, field
from decimal import Decimal

from shared.business.answers import PER_IN_WORDS
from shared.catalog.branding import Branding, load_branding
from shared.catalog.editions import load_offer
from shared.catalog.live import Catalog, Sign
from shared.catalog.offer import Offer, Package
from shared.core.money import show
from shared.store.tenant import TenantStore


@dataclass(frozen=True)
class Listing:
    slug: str = field(compare=False)
    name: str
    price: Decimal
    shown_price: str
    unit: str
    headline: str
    text: tuple[str, ...]
    features: tuple[str, ...]
    is_recommended: bool
    photo_id: str | None


@dataclass(frozen=True)
class Section:
    audiences: list[str]
    tiers: tuple[Listing, ...]
    extras: list[Listing]


@dataclass(frozen=True)
class Storefront:
    sign: Sign
    currency: str
    sections: list[Section]
    colour: str
    logo_id: str | None


def load_storefront(store: TenantStore) -> Storefront:
    catalog = store.get(Catalog)
    offer = load_offer(store, catalog.edition)
    return storefront_of(catalog.sign, offer, catalog.terms.currency, load_branding(store))


def storefront_of(sign: Sign, offer: Offer, currency: str, branding: Branding) -> Storefront:
    """Segments that are offered the same tiers share a section."""
    sections: dict[tuple[Listing, ...] | str, Section] = {}
    for segment in offer.segments:
        packages = offer.packages_for(segment.id)
        if not packages:
            continue
        tiers = tuple(_listing(p, currency, branding) for p in packages if p.tier)
        extras = [_listing(p, currency, branding) for p in packages if not p.tier]
        section = sections.setdefault(tiers or segment.id, Section([], tiers, []))
        section.audiences.append(segment.name)
        section.extras.extend(extra for extra in extras if extra not in section.extras)
    return Storefront(sign, currency, list(sections.values()), branding.colour, branding.logo_id)


def _listing(package: Package, currency: str, branding: Branding) -> Listing:
    return Listing(
        slug=package.slug,
        name=package.name,
        price=package.price,
        shown_price=show(package.price, currency) if package.price else "Free",
        unit=PER_IN_WORDS[package.per] if package.price else "",
        headline=package.headline,
        text=tuple(dict.fromkeys(text for text in (package.subtext, package.description) if text)),
        features=package.features,
        is_recommended=package.is_recommended,
        photo_id=branding.photo_id_of(package),
    )
