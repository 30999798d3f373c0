"""What independent sources say that one service costs, in one currency and unit."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from statistics import median, median_low
from typing import NamedTuple

from shared.core.money import as_price, to_minor_unit
from shared.reading.prices import Price
from shared.reading.units import Per
from shared.research.claims import Claim
from shared.research.market.comparison import Comparison
from shared.research.market.independence import Independence
from shared.research.market.items import Item, match_id
from shared.research.market.likeness import Verdict
from shared.research.market.records import ONE_SALE, Benchmark, Confidence, Relation, Voice
from shared.research.subject import Subject

CONFIDENCES: tuple[Confidence, ...] = ("low", "medium", "high")
# Two sources agree unless the dearer starts at more than this times where the cheaper ends.
AGREEMENT = Decimal("1.75")


@dataclass
class _Source:
    claims: list[Claim] = field(default_factory=list)
    prices: list[Price] = field(default_factory=list)

    @property
    def amounts(self) -> list[Decimal]:
        return [end for price in self.prices for end in (price.low, price.high) if end is not None]

    @property
    def is_local(self) -> bool:
        return any(claim.is_local for claim in self.claims)

    def voice(self) -> Voice:
        return Voice(
            source=self.claims[0].source_in_words,
            low=min(self.amounts),
            high=max(self.amounts),
            claim_ids=tuple(dict.fromkeys(claim.id for claim in self.claims)),
        )


class _Group(NamedTuple):
    """What the prices of one benchmark have in common."""

    relation: Relation
    id: str | None  # of the owner's service, or of the competitor's words
    per: Per
    currency: str


def benchmarks_of(claims: Sequence[Claim], subject: Subject) -> list[Benchmark]:
    return benchmarks_in(Comparison(claims, subject))


def benchmarks_in(comparison: Comparison) -> list[Benchmark]:
    """The best supported first."""
    independence = Independence(comparison.claims)
    groups: dict[_Group, list[Item]] = defaultdict(list)
    names: dict[_Group, str] = {}
    unsure = set()
    for item in comparison.plain_items:
        verdict = comparison.matcher.verdict(item.wording)
        for group, name, is_earlier in _groups_of(item, verdict, comparison.subject):
            groups[group].append(item)
            if group not in names or (group.relation == "own" and not is_earlier):
                names[group] = name
            if verdict.status == "unsure" and not verdict.is_general:
                unsure.add(group)
    found = [
        _benchmark(group, names[group], group in unsure, _sources(items, independence))
        for group, items in groups.items()
    ]
    return sorted(found, key=lambda b: (b.relation == "other", b.needs_review, -len(b.sources)))


def confidence_in(benchmarks: Iterable[Benchmark], currency: str) -> Confidence:
    """That of the best benchmark which bears on the owner's prices."""
    own = (b.confidence for b in benchmarks if b.relation != "other" and b.currency == currency)
    return max(own, key=CONFIDENCES.index, default=CONFIDENCES[0])


def _groups_of(
    item: Item, verdict: Verdict, subject: Subject
) -> Iterator[tuple[_Group, str, bool]]:
    """Each benchmark that a price counts in, its name, and whether that name is an earlier one."""
    per, currency = item.wording.per, item.price.currency
    for sold in verdict.services:
        unit = sold.per if per in ONE_SALE and sold.per in ONE_SALE else per
        yield _Group("own", sold.id or sold.name, unit, currency), sold.name, sold.is_earlier
    if verdict.is_general:
        yield _Group("trade", None, per, currency), subject.trade or "your trade", False
    elif not verdict.services:
        heading = item.wording.heading if verdict.needs_heading else ""
        name = f"{heading}: {item.words}" if heading and not item.wording.is_web else item.words
        yield _Group("other", match_id(item.wording.name, heading), per, currency), name, False


def _sources(items: Sequence[Item], independence: Independence) -> list[_Source]:
    same = independence.sources(list({item.claim.id: item.claim for item in items}.values()))
    sources: dict[str, _Source] = defaultdict(_Source)
    for claim, price, _ in items:
        sources[same[claim.source]].claims.append(claim)
        sources[same[claim.source]].prices.append(price)
    return list(sources.values())


def _benchmark(group: _Group, name: str, is_unsure: bool, sources: Sequence[_Source]) -> Benchmark:
    currency, agreeing = group.currency, _most_that_agree(sources)
    disagreeing = [source for source in sources if all(source is not one for one in agreeing)]
    confidence = CONFIDENCES[min(len(agreeing), len(CONFIDENCES)) - 1]
    if group.per == "other":  # one source may mean a window, and the next a room
        confidence = "low"
    is_the_local_one = agreeing[0].is_local and not any(s.is_local for s in disagreeing)
    has_no_majority = len(agreeing) == 1 and bool(disagreeing) and not is_the_local_one
    if has_no_majority:
        agreeing = disagreeing = list(sources)
    voices = [source.voice() for source in agreeing]
    prices = [price for source in agreeing for price in source.prices]
    # Between sources that disagree, the middle is one of their own figures and not a blend.
    middle = (median_low if has_no_majority else median)((v.low + v.high) / 2 for v in voices)
    low, high = min(v.low for v in voices), max(v.high for v in voices)
    middle = min(max(to_minor_unit(middle, currency), low), high)
    return Benchmark(
        service=name,
        service_id=group.id if group.relation == "own" else None,
        is_unsure=is_unsure,
        relation=group.relation,
        currency=currency,
        per=group.per,
        low=as_price(low, currency) if any(p.low is not None for p in prices) else None,
        middle=as_price(middle, currency),
        high=as_price(high, currency) if any(p.high is not None for p in prices) else None,
        confidence=confidence,
        needs_review=confidence == "low",
        sources=tuple(voices),
        disagreeing=tuple(source.voice() for source in disagreeing),
    )


def _most_that_agree(sources: Sequence[_Source]) -> list[_Source]:
    """Local sources count first. Of equal groups the cheapest, so doubt never raises a price."""
    spans = [(min(s.amounts), max(s.amounts) * AGREEMENT, s) for s in sources]
    points = sorted(low for low, _, _ in spans)
    groups = ([s for low, high, s in spans if low <= point <= high] for point in points)
    local = {id(source) for source in sources if source.is_local}
    return max(groups, key=lambda group: (sum(id(s) in local for s in group), len(group)))
