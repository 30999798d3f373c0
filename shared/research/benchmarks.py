"""What independent sources say that one service costs, in one currency and unit."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from statistics import median, median_low
from typing import Literal

from shared.business.answers import Per
from shared.core.model import Model
from shared.core.money import as_price, half_up, minor_digits
from shared.core.numbers import Computed
from shared.research.claims import Claim
from shared.research.likeness import Likeness, Matcher, Relation
from shared.research.prices import Price
from shared.research.subject import Subject

Confidence = Literal["low", "medium", "high"]

CONFIDENCES: tuple[Confidence, ...] = ("low", "medium", "high")
# Two sources agree unless the dearer starts at more than this times where the cheaper ends.
AGREEMENT = Decimal("1.75")
_COPIED_RUN = 12  # words


class Voice(Model):
    """All that one source says about a service."""

    source: str
    low: Computed
    high: Computed
    claim_ids: tuple[str, ...]


class Benchmark(Model):
    service: str
    relation: Relation
    currency: str
    per: Per
    low: Computed | None  # None where every source says only "up to"
    middle: Computed
    high: Computed | None  # None where every source says only "from"
    confidence: Confidence
    needs_review: bool
    sources: tuple[Voice, ...]
    disagreeing: tuple[Voice, ...]  # left out of the range, or all of them where no two agree

    @property
    def claim_ids(self) -> list[str]:
        voices = (*self.sources, *self.disagreeing)
        return list(dict.fromkeys(id_ for voice in voices for id_ in voice.claim_ids))

    def shown(self) -> str:
        return Price(low=self.low, high=self.high, currency=self.currency, per=self.per).shown()


@dataclass
class _Source:
    claims: list[Claim] = field(default_factory=list)
    prices: list[Price] = field(default_factory=list)

    @property
    def amounts(self) -> list[Decimal]:
        return [end for price in self.prices for end in (price.low, price.high) if end is not None]

    def voice(self) -> Voice:
        return Voice(
            source=self.claims[0].source_in_words,
            low=min(self.amounts),
            high=max(self.amounts),
            claim_ids=tuple(dict.fromkeys(claim.id for claim in self.claims)),
        )


def benchmarks_of(claims: Sequence[Claim], subject: Subject) -> list[Benchmark]:
    """The best supported first."""
    matcher = Matcher(subject)
    groups: dict[tuple[Likeness, str], list[tuple[Claim, Price]]] = defaultdict(list)
    for claim in sorted(claims, key=lambda claim: claim.id):
        for price, about in zip(claim.prices, claim.subjects, strict=True):
            contexts = (about, _around(about, claim), claim.title)
            for likeness in matcher.likeness(price.per, contexts):
                groups[likeness, price.currency].append((claim, price))
    found = [_benchmark(*group, _independent(said)) for group, said in groups.items()]
    return sorted(found, key=lambda b: (b.relation == "other", b.needs_review, -len(b.sources)))


def confidence_in(benchmarks: Iterable[Benchmark], currency: str) -> Confidence:
    """That of the best benchmark which bears on the owner's prices."""
    own = (b.confidence for b in benchmarks if b.relation != "other" and b.currency == currency)
    return max(own, key=CONFIDENCES.index, default=CONFIDENCES[0])


def _around(about: str, claim: Claim) -> str:
    """The quote without the words that belong to its other prices. A lead-in belongs to all."""
    text, lead_in = claim.quote, re.match(r"[^\d:]+:", claim.quote)
    for other in claim.subjects:
        text = text if other == about else text.replace(other, "", 1)
    return f"{lead_in[0]} {text}" if lead_in else text


def _independent(said: Sequence[tuple[Claim, Price]]) -> list[_Source]:
    """One site, or copies of one article, are one source."""
    by_site: dict[str, _Source] = {}
    same_price: dict[Price, list[Claim]] = defaultdict(list)
    for claim, price in said:
        source = by_site.setdefault(claim.source, _Source())
        source.claims.append(claim)
        source.prices.append(price)
        for other in same_price[price]:
            if (copy := by_site[other.source]) is not source and _is_copy(claim, other):
                source.claims += copy.claims
                source.prices += copy.prices
                by_site |= {merged.source: source for merged in copy.claims}
        same_price[price].append(claim)
    return list({id(source): source for source in by_site.values()}.values())


def _is_copy(one: Claim, other: Claim) -> bool:
    """For two claims that give the same price."""
    short, long = sorted((_words(one.quote), _words(other.quote)), key=len)
    length = min(len(short), _COPIED_RUN)
    runs = (" ".join(short[n : n + length]) for n in range(len(short) - length + 1))
    is_same_article = one.origin == "web" and one.title == other.title
    return any(f" {run} " in f" {' '.join(long)} " for run in runs) or (
        is_same_article and len(_words(one.title)) > 4
    )


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _benchmark(likeness: Likeness, currency: str, sources: Sequence[_Source]) -> Benchmark:
    agreeing = _most_that_agree(sources)
    disagreeing = [source for source in sources if all(source is not one for one in agreeing)]
    confidence = CONFIDENCES[min(len(agreeing), len(CONFIDENCES)) - 1]
    has_no_majority = len(agreeing) == 1 and bool(disagreeing)
    if has_no_majority:
        agreeing = disagreeing = list(sources)
    voices = [source.voice() for source in agreeing]
    prices = [price for source in agreeing for price in source.prices]
    # Between sources that disagree, the middle is one of their own figures and not a blend.
    middle = (median_low if has_no_majority else median)((v.low + v.high) / 2 for v in voices)
    low, high = min(v.low for v in voices), max(v.high for v in voices)
    middle = min(max(half_up(middle, minor_digits(currency)), low), high)
    return Benchmark(
        service=likeness.service,
        relation=likeness.relation,
        currency=currency,
        per=likeness.per,
        low=as_price(low, currency) if any(p.low is not None for p in prices) else None,
        middle=as_price(middle, currency),
        high=as_price(high, currency) if any(p.high is not None for p in prices) else None,
        confidence=confidence,
        needs_review=confidence == "low",
        sources=tuple(voices),
        disagreeing=tuple(source.voice() for source in disagreeing),
    )


def _most_that_agree(sources: Sequence[_Source]) -> list[_Source]:
    """Of equal groups the cheapest, so that doubt never raises a price."""
    spans = [(min(s.amounts), max(s.amounts) * AGREEMENT, s) for s in sources]
    points = sorted(low for low, _, _ in spans)
    groups = ([s for low, high, s in spans if low <= point <= high] for point in points)
    return max(groups, key=len)
