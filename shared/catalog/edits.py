"""Changes to an offer. The same rules serve a proposal under review and a live catalog."""

from typing import Any

from pydantic import Field, StrictBool
from pydantic.alias_generators import to_camel

from shared.business.answers import Avatar, BookingType, CustomerSegment, Per, Phrases, Tier
from shared.catalog.offer import (
    RECOMMENDED_TIER,
    Offer,
    Package,
    PackageFields,
    Segment,
    package_slug,
)
from shared.core.amounts import check_amounts
from shared.core.documents import M, parse
from shared.core.errors import Invalid
from shared.core.model import Model
from shared.core.money import as_price
from shared.core.numbers import Hours, Money, Sales, Share, Units
from shared.core.text import ContactLink, Name, OptionalPhrase, OptionalProse


class NewPackage(PackageFields):
    price: Money
    assumed: tuple[()] = ()  # only the builder assumes
    is_recommended: StrictBool | None = None  # follows the tier unless set


class PackageEdit(Model):
    segment_id: str | None = None
    tier: Tier | None = None
    name: Name | None = None
    price: Money | None = None
    per: Per | None = None
    units_per_sale: Units | None = None
    hours: Hours | None = None
    direct_cost: Money | None = None
    share: Share | None = None
    current_price: Money | None = None
    features: Phrases = ()
    description: OptionalProse = ""
    headline: OptionalPhrase = ""
    subtext: OptionalPhrase = ""
    image_guidance: OptionalProse = ""
    booking_type: BookingType | None = None
    is_recommended: StrictBool | None = None


class SegmentEdit(Model):
    name: Name | None = None
    avatar: Avatar | None = None
    pain_points: Phrases = ()
    buying_triggers: Phrases = ()
    objections: Phrases = ()
    max_sales_per_year: Sales | None = None


class SignEdit(Model):
    name: Name | None = None
    trade: Name | None = None
    location: Name | None = None
    tagline: OptionalProse = ""
    contact_link: ContactLink | None = None


class Edits(Model):
    """What an owner changes in a proposal as they approve it."""

    packages: dict[str, PackageEdit] = Field(default_factory=dict)
    segments: dict[str, SegmentEdit] = Field(default_factory=dict)
    storefront: SignEdit | None = None


def edited(original: M, edit: Model) -> M:
    """Checked as a whole, so that null cannot clear what the original must have."""
    fields = dict(original) | edit.given()
    return parse(type(original), {to_camel(name): value for name, value in fields.items()})


def with_edits(offer: Offer, edits: Edits, currency: str) -> Offer:
    check_amounts(edits, currency)
    for segment_id, segment_edit in edits.segments.items():
        offer = with_segment(offer, edited(offer.segment(segment_id), segment_edit))
    for package_id, edit in edits.packages.items():
        offer = with_package_edit(offer, package_id, edit, currency)
    for package_id, edit in edits.packages.items():
        if edit.tier and offer.package(package_id).tier != edit.tier:
            raise Invalid(
                "tier_taken",
                f"edits.packages.{package_id}.tier: two packages of one segment cannot both be "
                f"{edit.tier}. Give one of them another tier, or null.",
            )
    return offer.within_limits().in_order()


def with_new_segment(offer: Offer, segment_id: str, new: CustomerSegment) -> Offer:
    return with_segment(offer, Segment(id=segment_id, **dict(new)))


def with_segment(offer: Offer, segment: Segment) -> Offer:
    others = (other for other in offer.segments if other.id != segment.id)
    return Offer(segments=(*others, segment), packages=offer.packages)


def without_segment(offer: Offer, segment_id: str) -> Offer:
    """Its packages go with it."""
    gone = offer.segment(segment_id)
    return Offer(
        segments=tuple(segment for segment in offer.segments if segment is not gone),
        packages=tuple(package for package in offer.packages if package.segment_id != gone.id),
    )


def with_new_package(offer: Offer, package_id: str, new: NewPackage, currency: str) -> Offer:
    check_amounts(new, currency)
    fields: dict[str, Any] = dict(new) | {
        "id": package_id,
        "slug": package_slug(new.name, {other.slug for other in offer.packages}),
    }
    if new.is_recommended is None:
        fields["is_recommended"] = new.tier == RECOMMENDED_TIER
    return _placed(offer, Package(**fields), None, currency)


def with_package_edit(offer: Offer, package_id: str, edit: PackageEdit, currency: str) -> Offer:
    check_amounts(edit, currency)
    old = offer.package(package_id)
    new = edited(old, edit)
    if new.tier != old.tier and edit.is_recommended is None:
        new = new.in_tier(new.tier)
    if new.name != old.name:
        taken = {other.slug for other in offer.packages if other is not old}
        new = new.model_copy(update={"slug": package_slug(new.name, taken)})
    if new.per != old.per and edit.current_price is None:
        # A price per job says nothing about a price per hour.
        new = new.model_copy(update={"current_price": None})
    vacated = old.tier if old.segment_id == new.segment_id else None
    return _placed(offer, new, vacated, currency)


def without_package(offer: Offer, package_id: str) -> Offer:
    gone = offer.package(package_id)
    kept = tuple(package for package in offer.packages if package is not gone)
    return Offer(segments=offer.segments, packages=kept)


def _placed(offer: Offer, package: Package, vacated: Tier | None, currency: str) -> Offer:
    """A tier holds one package, so whichever held this one's tier takes the `vacated` one."""
    offer.segment(package.segment_id)

    def making_way(other: Package) -> Package:
        if other.segment_id != package.segment_id:
            return other
        if package.tier and other.tier == package.tier:
            other = other.in_tier(vacated)
        if package.is_recommended and other.is_recommended:
            other = other.model_copy(update={"is_recommended": False})
        return other

    others = (making_way(other) for other in offer.packages if other.id != package.id)
    priced = package.model_copy(update={"price": as_price(package.price, currency)})
    return Offer(segments=offer.segments, packages=(*others, priced))
