"""Where each package and segment stands against the market."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from shared.catalog.catalog import Catalog, Package, Segment
from shared.core.model import Computed, Model
from shared.core.text import counted, listed
from shared.pricing.line import Line
from shared.pricing.terms import Terms
from shared.pricing.year import Year
from shared.research.market.records import ONE_SALE, RATES, Benchmark

Position = Literal["below", "at", "above"]


class Placement(Model):
    position: Position
    # Otherwise it is only the nearest thing that is known, and moves no price.
    is_like_for_like: bool
    benchmark: Benchmark
    detail: str


class Stance(Model):
    """How the designer would set a segment apart from competitors."""

    text: str
    claim_ids: tuple[str, ...]
    unsourced: tuple[str, ...]  # figures in the text that match no claim


class SegmentPosition(Model):
    segment_id: str
    prices: str
    stance: Stance | None


class Placed(Placement):
    package_id: str
    name: str
    price: Computed


def year_in_market(
    catalog: Catalog,
    terms: Terms,
    priced_on: Sequence[Benchmark],
    latest: Sequence[Benchmark] | None = None,
) -> Year:
    """Prices seen after a build move no price, but do say when one is above the market."""

    def line_of(package: Package) -> Line:
        then = _sound(package, priced_on)
        now = then if latest is None else _sound(package, latest)
        low, high = then.low if then else None, now.high if now else None
        return (
            package.line().but(market_low=low, market_high=high) if low or high else package.line()
        )

    return catalog.year(terms, [line_of(package) for package in catalog.packages])


def placements_in(catalog: Catalog, benchmarks: Sequence[Benchmark]) -> tuple[Placed, ...]:
    found = ((package, placement_of(package, benchmarks)) for package in catalog.packages)
    return tuple(
        Placed(**dict(placement), package_id=p.id, name=p.name, price=p.price)
        for p, placement in found
        if placement
    )


def _sound(package: Package, benchmarks: Sequence[Benchmark]) -> Benchmark | None:
    """The market's range, where that is sound enough to move a price."""
    benchmark, is_alike = _nearest(package, benchmarks)
    return benchmark if benchmark and is_alike and not benchmark.needs_review else None


def placement_of(package: Package, benchmarks: Sequence[Benchmark]) -> Placement | None:
    benchmark, is_alike = _nearest(package, benchmarks)
    if benchmark is None:
        return None
    position: Position = "at"
    if benchmark.low is not None and package.price < benchmark.low:
        position = "below"
    elif benchmark.high is not None and package.price > benchmark.high:
        position = "above"
    detail = (
        f"This is {position} the market: {benchmark.shown()} for “{benchmark.service}”, from "
        f"{counted(len(benchmark.sources), 'source')}, with {benchmark.confidence} confidence."
    )
    if not is_alike:
        detail += " That is not quite the same service, so it did not move the price."
    return Placement(
        position=position, is_like_for_like=is_alike, benchmark=benchmark, detail=detail
    )


def position_of(
    segment: Segment, placements: Sequence[Placement | None], stance: Stance | None
) -> SegmentPosition:
    counts = Counter(f"{p.position} the market" if p else None for p in placements)
    parts = [f"{counted(n, 'package')} {where}" for where, n in counts.items() if where]
    if parts and counts[None]:
        parts.append(f"{counts[None]} with nothing to compare")
    prices = (
        f"For “{segment.name}” you have {listed(parts)}."
        if parts
        else f"No market price is known for what you offer “{segment.name}”."
    )
    return SegmentPosition(segment_id=segment.id, prices=prices, stance=stance)


def _nearest(package: Package, benchmarks: Sequence[Benchmark]) -> tuple[Benchmark | None, bool]:
    """A benchmark, and whether it compares like with like."""
    own = [one for one in benchmarks if one.relation == "own" and one.per == package.per]
    if benchmark := next((b for b in own if b.service_id == package.id), None):
        return benchmark, True
    for name in filter(None, (package.name, package.based_on)):
        if benchmark := next((b for b in own if b.service.casefold() == name.casefold()), None):
            return benchmark, name == package.name or not package.is_variant or package.per in RATES
    if not package.is_booked:  # what a trade charges for a job says nothing of an extra or a pass
        return None, False
    units = ONE_SALE if package.per in ONE_SALE else (package.per,)
    general = [b for b in benchmarks if b.relation == "trade" and b.per in units]
    return min(general, key=lambda b: b.per != package.per, default=None), False
