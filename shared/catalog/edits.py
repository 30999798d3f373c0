"""Changes to a catalog. The same rules serve a proposal under review and a live catalog."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, TypeVar

from pydantic import Field, StrictBool
from pydantic.alias_generators import to_camel

from shared.business.segment import Avatar, SegmentFields
from shared.business.service import BookingType, Phrases, Sentences, Sold
from shared.catalog import bundles
from shared.catalog.catalog import (
    MOST_PACKAGES,
    RECOMMENDED_TIER,
    Catalog,
    Package,
    Position,
    Segment,
    SegmentIds,
)
from shared.catalog.slugs import package_slug
from shared.core.documents import M, parse, within
from shared.core.errors import Invalid
from shared.core.model import Model
from shared.core.money import as_price
from shared.core.text import ContactLink, Name, OptionalPhrase, OptionalProse
from shared.pricing.line import Link, Tier, usual_units
from shared.pricing.terms import Terms
from shared.reading.amounts import check_amounts
from shared.reading.fields import HoursOrZero, Money, Sales, Share, Units
from shared.reading.units import Per


class PackageEdit(Sold):
    segment_id: str | None = None
    other_segment_ids: SegmentIds = ()
    position: Position | None = None
    tier: Tier | None = None
    name: Name | None = None
    price: Money | None = None
    next_price: Money | None = None
    per: Per | None = None
    units_per_sale: Units | None = None
    hours: HoursOrZero | None = None
    direct_cost: Money | None = None
    share: Share | None = None
    current_price: Money | None = None
    features: Phrases = ()
    description: OptionalProse = ""
    headline: OptionalPhrase = ""
    subtext: OptionalPhrase = ""
    image_guidance: OptionalProse = ""
    booking_type: BookingType | None = None
    is_recommended: StrictBool | None = None  # follows the tier unless set


class NewPackage(PackageEdit):
    """It needs a price and hours, except that a pass has no hours and a bundle has its parts'."""

    name: Name
    based_on: Name | None = None
    is_variant: bool = False
    assumed: tuple[()] = ()  # only the builder assumes


E = TypeVar("E", bound=PackageEdit)


class SegmentEdit(Model):
    name: Name | None = None
    avatar: Avatar | None = None
    pain_points: Phrases = ()
    buying_triggers: Phrases = ()
    objections: Phrases = ()
    max_sales_per_year: Sales | None = None


class BusinessDetailsEdit(Model):
    name: Name | None = None
    trade: Name | None = None
    location: Name | None = None
    tagline: OptionalProse = ""
    contact_link: ContactLink | None = None
    terms: Sentences = ()


class PackageEdits(Model):
    """Several changes that stand or fall together, as the sizes of one service do."""

    packages: dict[str, PackageEdit] = Field(default_factory=dict)
    removed: Annotated[tuple[str, ...], Field(max_length=MOST_PACKAGES)] = ()


class CatalogEdits(PackageEdits):
    added: Annotated[tuple[NewPackage, ...], Field(max_length=MOST_PACKAGES)] = ()


def edited(original: M, edit: Model) -> M:
    """Checked as a whole, so that null cannot clear what the original must have."""
    return _parsed(type(original), dict(original) | edit.given())


def _parsed(kind: type[M], fields: Mapping[str, object]) -> M:
    return parse(kind, {to_camel(name): value for name, value in fields.items()})


def with_edits(catalog: Catalog, edits: PackageEdits, terms: Terms) -> Catalog:
    check_amounts(edits, terms.currency)
    for package_id in edits.removed:
        catalog = without_package(catalog, package_id)
    # Bundles first, so that a count given for a base is the last word on it.
    for package_id in sorted(edits.packages, key=lambda id_: not catalog.package(id_).parts):
        edit = edits.packages[package_id]
        with within(f"packages.{package_id}"):
            catalog = with_package_edit(catalog, package_id, edit, terms)
    for package_id, edit in edits.packages.items():
        if edit.tier and catalog.package(package_id).tier != edit.tier:
            raise Invalid(
                "tier_taken",
                f"edits.packages.{package_id}.tier: two packages of one choice cannot both be "
                f"{edit.tier}. Give one of them another tier, or null.",
            )
    return catalog


def with_new_segment(catalog: Catalog, segment_id: str, new: SegmentFields) -> Catalog:
    return with_segment(catalog, Segment(id=segment_id, **dict(new)))


def with_segment(catalog: Catalog, segment: Segment) -> Catalog:
    others = (other for other in catalog.segments if other.id != segment.id)
    return Catalog(segments=(*others, segment), packages=catalog.packages)


def without_segment(catalog: Catalog, segment_id: str) -> Catalog:
    """Its packages go with it, but for those that suit another too."""
    gone = catalog.segment(segment_id)
    for package in catalog.packages_for(gone.id):
        left = [i for i in (package.segment_id, *package.other_segment_ids) if i != gone.id]
        if not left:
            catalog = without_package(catalog, package.id)
            continue
        home, *others = left
        moved = catalog.package(package.id).but(segment_id=home, other_segment_ids=tuple(others))
        tiers = {p.tier for p in catalog.packages if p.ladder == moved.ladder and p.id != moved.id}
        catalog = _placed(catalog, moved.in_tier(None) if moved.tier in tiers - {None} else moved)
    kept = tuple(segment for segment in catalog.segments if segment is not gone)
    return Catalog(segments=kept, packages=catalog.packages)


def with_new_package(catalog: Catalog, package_id: str, new: NewPackage, terms: Terms) -> Catalog:
    check_amounts(new, terms.currency)
    new = _checked_against(catalog, new).settled(terms.weeks_per_year)
    parts = new.parts or (
        bundles.parts_of_version(catalog, new.based_on, new.hours) if new.is_variant else ()
    )
    given = {name: value for name, value in new if value is not None} | {"parts": parts}
    usual = {
        "id": package_id,
        "slug": package_slug(new.name, {other.slug for other in catalog.packages}),
        "segment_id": _likeliest_segment(catalog, new),
        "position": max((other.position for other in catalog.packages), default=0) + 1,
        "is_recommended": new.tier == RECOMMENDED_TIER,
        "units_per_sale": usual_units(new.per or "job", new.hours, new),
        **({} if new.is_booked else {"hours": 0}),
        **(bundles.usual_fields(catalog, parts) if parts else {}),
    }
    package = _settled(_parsed(Package, usual | given), terms)
    catalog = bundles.with_sales_moved(_placed(catalog, package), None, package)
    if not parts:
        return catalog
    if new.price is None:
        return _placed(catalog, bundles.priced(catalog, package, terms))
    return bundles.above_the_tier_beneath(catalog, package, terms.currency)


def with_package_edit(
    catalog: Catalog, package_id: str, edit: PackageEdit, terms: Terms
) -> Catalog:
    check_amounts(edit, terms.currency)
    old, given = catalog.package(package_id), edit.model_fields_set
    start = old
    if edit.price is not None and old.price_high and edit.price >= old.price_high:
        start = old.at_price(edit.price, terms.currency)
    elif edit.price is not None and old.next_price and edit.price >= old.next_price:
        start = old.but(next_price=None)
    if edit.unseen_hours is not None and "hours" in given:
        start = start.but(appointment_minutes=None)  # `hours` is the new one
    changes = _checked_against(catalog, edit).given() | {
        "units_per_sale": edit.units_per_sale or old.units_per_sale
    }
    new = _settled(_parsed(Package, dict(start) | changes), terms)
    is_due_the_usual = "units_per_sale" in given or new.per != old.per or _bills_as_usual(old)
    if edit.units_per_sale is None and is_due_the_usual:
        new = new.but(units_per_sale=usual_units(new.per, new.hours, new))
    if new.tier and not new.can_be_tier and edit.tier is None:
        new = new.in_tier(None)
    if new.tier != old.tier and edit.is_recommended is None:
        new = new.in_tier(new.tier)
    if new.name != old.name:
        taken = {other.slug for other in catalog.packages if other is not old}
        new = new.but(slug=package_slug(new.name, taken), based_on=old.based_on or old.name)
    if new.per != old.per and edit.current_price is None:
        # A price per job says nothing about a price per hour.
        new = new.but(current_price=None, next_price=None)
    catalog = _placed(catalog, new, old.tier if old.ladder == new.ladder else None)
    return bundles.with_sales_moved(catalog, old, new)


def without_package(catalog: Catalog, package_id: str) -> Catalog:
    """A bundle that held it is an ordinary package from then on."""
    gone = catalog.package(package_id)

    def loosened(package: Package) -> Package:
        holds_it = any(part.package_id == gone.id for part in package.parts)
        return package.but(parts=()) if holds_it else package

    catalog = bundles.with_sales_moved(catalog, gone, None)
    return catalog.with_packages(loosened(p) for p in catalog.packages if p.id != gone.id)


def _bills_as_usual(package: Package) -> bool:
    return package.units_per_sale == usual_units(package.per, package.hours, package)


def _checked_against(catalog: Catalog, edit: E) -> E:
    """A link whose name was changed means what it now names, whatever id came back with it."""
    for segment_id in filter(None, (edit.segment_id, *edit.other_segment_ids)):
        catalog.segment(segment_id)

    def meant(link: Link) -> Link:
        is_stale = link.package_id and catalog.package(link.package_id).name != link.package
        return link.but(package_id=None) if is_stale else link

    return edit.relinked(meant)


def _settled(package: Package, terms: Terms) -> Package:
    package = package.settled(terms.weeks_per_year)
    if package.covers:
        package = package.but(hours=Decimal(0), direct_cost=Decimal(0))
    return package.but(price=as_price(package.price, terms.currency))


def _likeliest_segment(catalog: Catalog, new: NewPackage) -> str | None:
    """That of what it covers or holds, or of its heading, or else the first."""
    names = {link.package.casefold() for link in new.links}
    related = (p for p in catalog.packages if p.name.casefold() in names)
    neighbours = (p for p in catalog.packages if p.category == new.category)
    ids = (*(p.segment_id for p in (*related, *neighbours)), *(s.id for s in catalog.segments))
    if not ids:
        raise Invalid("invalid_input", "segmentId: is required. Add a customer group first.")
    return ids[0]


def _placed(catalog: Catalog, package: Package, vacated: Tier | None = None) -> Catalog:
    """A tier holds one package, so whichever held this one's tier takes the `vacated` one."""
    if package.tier and not package.can_be_tier:
        raise Invalid(
            "invalid_input", "tier: a size, an add-on or a pass is never a tier. Remove it."
        )

    def making_way(other: Package) -> Package:
        if other.ladder != package.ladder:
            return other
        if package.tier and other.tier == package.tier:
            other = other.in_tier(vacated)
        if package.is_recommended and other.is_recommended:
            other = other.but(is_recommended=False)
        return other

    others = (making_way(other) for other in catalog.packages if other.id != package.id)
    return catalog.with_packages((*others, package))
