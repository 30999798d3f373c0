"""Segments and packages, and the rules that hold among them."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import count
from typing import Self

from slugify import slugify

from shared.business.answers import (
    MOST_SEGMENTS,
    PER_IN_WORDS,
    TIERS,
    BookingType,
    CustomerSegment,
    Per,
    Phrases,
    Tier,
)
from shared.core.errors import Conflict, NotFound
from shared.core.model import Model
from shared.core.money import show
from shared.core.numbers import Hours, Money, Share, Units
from shared.core.text import Name, OptionalPhrase, OptionalProse
from shared.pricing.year import Line, Terms, Year, work_out_year

MOST_PACKAGES_A_SEGMENT = 10
RECOMMENDED_TIER: Tier = "popular"


class Segment(CustomerSegment):
    id: str


class PackageFields(Model):
    """What an owner or a designer decides about a package, its price aside."""

    segment_id: str
    tier: Tier | None = None
    name: Name
    per: Per = "job"
    units_per_sale: Units = Decimal(1)
    hours: Hours
    direct_cost: Money = Decimal(0)
    share: Share = Decimal(1)
    current_price: Money | None = None  # what the owner charged before Shingle
    features: Phrases = ()
    description: OptionalProse = ""
    headline: OptionalPhrase = ""
    subtext: OptionalPhrase = ""
    image_guidance: OptionalProse = ""
    booking_type: BookingType = "TIMESLOT"
    based_on: Name | None = None  # the owner's service, by which the market's prices are matched
    is_variant: bool = False  # a smaller or a fuller version of it
    assumed: tuple[str, ...] = ()  # what the builder put in that the owner had not stated

    def line(self, price: Decimal | None) -> Line:
        return Line.model_construct(
            name=self.name,
            hours=self.hours,
            direct_cost=self.direct_cost,
            share=self.share,
            units_per_sale=self.units_per_sale,
            price=price,
            current_price=self.current_price,
            group=self.segment_id,
        )


class Package(PackageFields):
    id: str
    slug: str
    price: Money
    is_recommended: bool

    @property
    def sale_value(self) -> Fraction:
        return Fraction(self.price) * Fraction(self.units_per_sale)

    def price_in_words(self, currency: str) -> str:
        return f"{show(self.price, currency)} {PER_IN_WORDS[self.per]}".strip()

    def in_tier(self, tier: Tier | None) -> Self:
        return self.model_copy(update={"tier": tier, "is_recommended": tier == RECOMMENDED_TIER})


class Offer(Model):
    """Everything a business sells, and to whom."""

    segments: tuple[Segment, ...] = ()
    packages: tuple[Package, ...] = ()

    @property
    def sells_anything(self) -> bool:
        return any(package.share for package in self.packages)

    def segment(self, segment_id: str) -> Segment:
        for segment in self.segments:
            if segment.id == segment_id:
                return segment
        raise NotFound("segment")

    def package(self, package_id: str) -> Package:
        for package in self.packages:
            if package.id == package_id:
                return package
        raise NotFound("package")

    def packages_for(self, segment_id: str) -> list[Package]:
        return [package for package in self.packages if package.segment_id == segment_id]

    def full_name(self, package: Package) -> str:
        """With its segment's, where another package has the same name."""
        if sum(other.name == package.name for other in self.packages) > 1:
            return f"{package.name} ({self.segment(package.segment_id).name})"
        return package.name

    def in_order(self) -> "Offer":
        """By segment, then entry, popular, luxury and the rest. Ids break ties by age."""

        def place(package: Package) -> tuple[str, int, str]:
            rank = TIERS.index(package.tier) if package.tier else len(TIERS)
            return package.segment_id, rank, package.id

        return Offer(
            segments=tuple(sorted(self.segments, key=lambda segment: segment.id)),
            packages=tuple(sorted(self.packages, key=place)),
        )

    def within_limits(self) -> Self:
        if len(self.segments) > MOST_SEGMENTS:
            raise Conflict(
                "catalog_full", f"A catalog holds {MOST_SEGMENTS} segments. Delete one first."
            )
        sizes = Counter(package.segment_id for package in self.packages)
        if max(sizes.values(), default=0) > MOST_PACKAGES_A_SEGMENT:
            raise Conflict(
                "segment_full",
                f"A segment holds {MOST_PACKAGES_A_SEGMENT} packages. Delete or move one first.",
            )
        return self

    def year(self, terms: Terms) -> Year:
        lines = [package.line(package.price) for package in self.packages]
        return year_of(terms, self.segments, lines)


def year_of(terms: Terms, segments: Sequence[Segment], lines: Sequence[Line]) -> Year:
    """The year in which each segment stops at its own most sales."""
    sold_to = {line.group for line in lines}
    caps = {s.id: cap for s in segments if s.id in sold_to and (cap := s.max_sales_per_year)}
    return work_out_year(terms.model_copy(update={"max_sales_by_group": caps}), lines)


def slugs_for(name: str, fallback: str) -> Iterator[str]:
    """A name's slug, and then numbered ones for when it is taken."""
    slug = slugify(name, max_length=60, word_boundary=True, replacements=[["'", ""], ["’", ""]])
    yield slug or fallback
    yield from (f"{slug or fallback}-{n}" for n in count(2))


def package_slug(name: str, taken: Container[str]) -> str:
    return next(slug for slug in slugs_for(name, "package") if slug not in taken)
