"""Segments and packages, and the rules that hold among them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Self

from pydantic import Field, StrictInt, field_validator

from shared.business.segment import MOST_SEGMENTS, SegmentFields
from shared.business.service import MOST_SERVICES, BookingType, Phrases, Sold
from shared.core.errors import Conflict, NotFound
from shared.core.model import CLEARABLE, Model
from shared.core.money import as_price, show
from shared.core.text import Name, OptionalPhrase, OptionalProse
from shared.pricing.line import TIERS, Line, Link, Tier, check_hours
from shared.pricing.links import Links
from shared.pricing.rounding import top_of_range
from shared.pricing.terms import Terms
from shared.pricing.year import Year, has_volumes, known_sales, work_out_year
from shared.reading.fields import HoursOrZero, Money, Share, Units
from shared.reading.units import Per

MOST_PACKAGES = MOST_SERVICES
RECOMMENDED_TIER: Tier = "popular"

Position = Annotated[StrictInt, Field(ge=0, le=10**6)]
SegmentIds = Annotated[tuple[str, ...], Field(max_length=MOST_SEGMENTS), CLEARABLE]


class Segment(SegmentFields):
    id: str


class PackageFields(Sold):
    """What an owner or a designer decides about a package, its price aside."""

    segment_id: str
    other_segment_ids: SegmentIds = ()  # that it suits too; it is still sold once
    position: Position = 0  # in the owner's order
    tier: Tier | None = None
    name: Name
    per: Per = "job"
    units_per_sale: Units = Decimal(1)
    hours: HoursOrZero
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

    _takes_time = field_validator("hours")(check_hours)

    @property
    def ladder(self) -> tuple[str, str | None]:
        """Tiers are a choice that one group of customers has under one heading."""
        return self.segment_id, self.category

    def suits(self, segment_id: str) -> bool:
        return segment_id == self.segment_id or segment_id in self.other_segment_ids


class Package(PackageFields):
    id: str
    slug: str
    price: Money
    next_price: Money | None = None  # the rest of a rise that is being made in steps
    is_recommended: bool

    @property
    def sale_value(self) -> Fraction:
        return Fraction(self.price) * Fraction(self.units_per_sale)

    def line(self) -> Line:
        return Line.model_construct(**self.fields_of(Line), group=self.segment_id)

    def price_in_words(self, currency: str) -> str:
        """As the public may be told it."""
        if self.is_on_request:
            return "price on request"
        price = show(self.price, currency)
        if self.price_high and self.price_high > self.price:
            price += f"–{show(self.price_high, currency)}"
        return f"{'from ' * self.is_from}{price} {self.unit_in_words(self.per)}".strip()

    def at_price(self, price: Decimal, currency: str) -> Self:
        """The top of a range moves with it, and a step that it reaches has been taken."""
        price, later = as_price(price, currency), self.next_price
        return self.but(
            price=price,
            price_high=top_of_range(self.price_high, self.price, price, currency),
            next_price=later if later and later > price else None,
        )

    def in_tier(self, tier: Tier | None) -> Self:
        return self.but(tier=tier, is_recommended=tier == RECOMMENDED_TIER)


class Catalog(Model):
    """Everything a business sells, and to whom."""

    segments: tuple[Segment, ...] = ()
    packages: tuple[Package, ...] = ()

    @property
    def sells_anything(self) -> bool:
        jobs = [package for package in self.packages if package.is_booked]
        if has_volumes(self.packages):
            return any(package.sales_per_year for package in jobs)
        return any(package.share for package in jobs)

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
        return [package for package in self.packages if package.suits(segment_id)]

    def ladders(self) -> list[list[Package]]:
        """Each with its tiers, entry first."""
        found = defaultdict(list)
        for package in self.packages:
            if package.tier:
                found[package.ladder].append(package)
        return list(found.values())

    def with_packages(self, packages: Iterable[Package]) -> "Catalog":
        return Catalog(segments=self.segments, packages=tuple(packages))

    def full_name(self, package: Package) -> str:
        """With its segment's, where another package has the same name."""
        if sum(other.name == package.name for other in self.packages) > 1:
            return f"{package.name} ({self.segment(package.segment_id).name})"
        return package.name

    def in_order(self) -> "Catalog":
        """The owner's, but for tiers: they take the first places that their ladder has."""

        def rank(package: Package) -> int:
            return TIERS.index(package.tier) if package.tier else len(TIERS)

        listed = sorted(self.packages, key=lambda p: (p.position, p.segment_id, p.id))
        by_ladder = defaultdict(list)
        for package in sorted(listed, key=rank):
            by_ladder[package.ladder].append(package)
        return Catalog(
            segments=tuple(sorted(self.segments, key=lambda segment: segment.id)),
            packages=tuple(by_ladder[place.ladder].pop(0) for place in listed),
        )

    def checked(self, terms: Terms) -> "Catalog":
        """Within its limits, in order, and with every link leading to what it names."""
        for held, most, noun in (
            (self.segments, MOST_SEGMENTS, "customer groups"),
            (self.packages, MOST_PACKAGES, "packages"),
        ):
            if len(held) > most:
                raise Conflict("catalog_full", f"A catalog holds {most} {noun}. Delete one first.")
        links = Links([package.line() for package in self.packages], lambda _: "")
        links.units_billed([known_sales(p, terms.weeks_per_year) for p in self.packages])

        def followed(link: Link) -> Link:
            target = self.packages[links.number_of(link)]
            return link.but(package=target.name, package_id=target.id)

        return self.with_packages(p.relinked(followed) for p in self.packages).in_order()

    def year(self, terms: Terms, lines: Sequence[Line] | None = None) -> Year:
        """`lines` are its packages', where more is known of them."""
        capped = terms.but(max_sales_by_group=self._caps())
        return work_out_year(capped, lines or [package.line() for package in self.packages])

    def best_seller(self, year: Year) -> Package:
        """The one that is booked most often in its year."""
        sold = zip(self.packages, year.sales, strict=True)
        return max((pair for pair in sold if pair[0].is_booked), key=lambda pair: pair[1])[0]

    def _caps(self) -> dict[str, Decimal]:
        """A segment with no package of its own adds its sales to those of one that it shares."""
        homes = {package.segment_id for package in self.packages}
        caps = {s.id: cap for s in self.segments if (cap := s.max_sales_per_year)}
        for guest in caps.keys() - homes:
            cap, shared = caps.pop(guest), self.packages_for(guest)
            if shared and shared[0].segment_id in caps:
                caps[shared[0].segment_id] += cap
        return caps
