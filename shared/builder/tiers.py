"""From designed packages to a priced offer in tiers."""

from collections.abc import Iterator, Sequence

from shared.builder.placement import line_of
from shared.business.answers import TIERS, Tier
from shared.business.assumptions import Assumption
from shared.catalog.offer import Offer, Package, PackageFields, Segment, package_slug, year_of
from shared.core.errors import Invalid
from shared.core.ids import NewId
from shared.core.numbers import MONEY
from shared.core.text import counted, listed
from shared.pricing.suggest import suggest_price
from shared.pricing.year import Terms
from shared.research.benchmarks import Benchmark

_TIERS_FOR: dict[int, tuple[Tier, ...]] = {0: (), 1: ("popular",), 2: ("entry", "popular")}


def priced_offer(
    terms: Terms,
    segments: Sequence[Segment],
    designs: Sequence[PackageFields],
    benchmarks: Sequence[Benchmark],
    signature: str | None,
    new_id: NewId,
) -> Offer:
    lines = [line_of(design, None, benchmarks) for design in designs]
    year = year_of(terms, segments, lines)
    slugs: set[str] = set()
    by_segment: dict[str, list[Package]] = {segment.id: [] for segment in segments}
    for design, line in zip(designs, lines, strict=True):
        floor = year.floor_of(line)
        price = suggest_price(floor, design.current_price, terms.currency, line.market_low)
        if not MONEY.allows(price):
            raise Invalid(
                "price_too_large",
                f"“{design.name}” would cost over a trillion. Check your goal, hours and sales.",
            )
        slugs.add(slug := package_slug(design.name, slugs))
        package = Package(**dict(design), id=new_id(), slug=slug, price=price, is_recommended=False)
        by_segment[design.segment_id].append(package)
    packages = (package for own in by_segment.values() for package in _in_tiers(own, signature))
    return Offer(segments=tuple(segments), packages=tuple(packages)).within_limits().in_order()


def tier_notes(offer: Offer) -> Iterator[Assumption]:
    for segment in offer.segments:
        packages = offer.packages_for(segment.id)
        tiered = [f"“{package.name}”" for package in packages if package.tier]
        values = [package.sale_value for package in packages if package.tier]
        if values != sorted(values):
            detail = (
                f"For “{segment.name}”, a higher tier costs less than a lower. Check their order."
            )
            yield Assumption(field="tierOrder", detail=detail)
        if len(tiered) < len(TIERS):
            detail = (
                f"“{segment.name}” has {counted(len(tiered), 'tier')}, fewer than the usual three, "
                "because Shingle offers only services that you named. "
                "Add a smaller or a fuller version to fill the ladder."
            )
        elif len(packages) > len(tiered):
            detail = (
                f"For “{segment.name}”, {listed(tiered)} are the three tiers, and the rest are "
                "listed below them. You can change any package's tier."
            )
        else:
            continue
        yield Assumption(field="tier", detail=detail)


def _in_tiers(packages: Sequence[Package], signature: str | None) -> list[Package]:
    """Tiers that the owner chose stand. The rest go to the smallest, middle and largest sale."""
    chosen: dict[Tier, Package] = {}
    for package in packages:
        if package.tier:
            chosen.setdefault(package.tier, package)
    rest = sorted((p for p in packages if p not in chosen.values()), key=lambda p: p.sale_value)
    wanted = _TIERS_FOR.get(len(packages), TIERS)
    for tier in ("entry", "luxury", "popular"):
        if rest and tier in wanted and tier not in chosen:
            chosen[tier] = rest.pop(_pick(tier, rest, signature))
    return [*(p.in_tier(tier) for tier, p in chosen.items()), *(p.in_tier(None) for p in rest)]


def _pick(tier: Tier, by_value: Sequence[Package], signature: str | None) -> int:
    if tier != "popular":
        return 0 if tier == "entry" else -1
    known_for = (signature or "").casefold()
    named = (n for n, package in enumerate(by_value) if package.name.casefold() in known_for)
    return next(named, (len(by_value) - 1) // 2)
