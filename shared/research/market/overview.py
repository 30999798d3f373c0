"""All that is known of the owner's market, with what should make them wary of it."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from shared.core.text import counted, listed
from shared.reading.prices import Price
from shared.reading.units import PER_IN_WORDS, Per
from shared.research.claims import Claim, fresh
from shared.research.market.benchmarks import benchmarks_in, confidence_in
from shared.research.market.comparison import Comparison
from shared.research.market.conditions import Condition
from shared.research.market.items import Item
from shared.research.market.records import ONE_SALE, Benchmark, Market, Voice
from shared.research.subject import Subject

_MOST_NAMED = 5
_NOT_PLAIN: dict[Condition, str] = {
    "before_tax": "Not compared, as tax comes on top and your prices are what clients pay",
    "offer": "Not compared, as an offer is not the usual price",
}
_NO_PRICES = "Shingle knows no prices in your market yet. Add some that you have seen."
RESEARCH_FAILED = (
    "The last research on prices failed, in whole or in part, so there may be prices that "
    "Shingle has not seen. Try it again later, or add some that you have seen."
)


def market_of(
    claims: Sequence[Claim], subject: Subject, now: datetime, has_failed: bool = False
) -> Market:
    return market_in(Comparison(fresh(claims, now), subject), len(claims), now, has_failed)


def market_in(comparison: Comparison, held: int, now: datetime, has_failed: bool) -> Market:
    """It compares the fresh claims, out of so many that are `held`."""
    benchmarks = benchmarks_in(comparison)
    caveats = [*disagreements(benchmarks), *doubts(benchmarks, comparison)]
    if has_failed or not benchmarks:
        caveats.append(RESEARCH_FAILED if has_failed else _NO_PRICES)
    if expired := held - len(comparison.claims):
        caveats.append(f"Left out as too old to rely on: {counted(expired, 'finding')}.")
    return Market(
        claims=tuple(claim.view(now) for claim in comparison.claims),
        benchmarks=tuple(benchmarks),
        confidence=confidence_in(benchmarks, comparison.subject.currency),
        caveats=tuple(caveats),
        has_research_failed=has_failed,
    )


def disagreements(benchmarks: Sequence[Benchmark]) -> Iterator[str]:
    for benchmark in benchmarks:
        if benchmark.disagreeing and benchmark.relation != "other":
            said = [_says(voice, benchmark) for voice in benchmark.disagreeing[:_MOST_NAMED]]
            if benchmark.sources != benchmark.disagreeing:
                first, *more = benchmark.sources
                agreed = f"{len(benchmark.sources)} others say {benchmark.shown()}"
                said.append(agreed if more else f"locally {_says(first, benchmark)}")
            yield f"Sources disagree about “{benchmark.service}”: {listed(said)}."


def doubts(benchmarks: Sequence[Benchmark], comparison: Comparison) -> Iterator[str]:
    subject = comparison.subject
    comparable = [b for b in benchmarks if b.currency == subject.currency]
    relevant = [b for b in comparable if b.relation != "other"]
    yield from _not_plain(comparison.items)
    yield from _other_units(relevant, subject)
    usable = [b for b in relevant if b.per != "other" and not _own_units_instead(b, subject)]
    if thin := [b for b in usable if b.needs_review and not b.disagreeing]:
        yield (
            f"Only one source gives a price for {_services(thin)}, so check it. "
            "A second that agrees would let it count in your prices."
        )
    if unsure := [b for b in comparable if b.is_unsure]:
        yield (
            f"Prices for {_services(unsure)} are not compared with yours yet. "
            "In Market, say which of your services each is for, if any."
        )
    if foreign := sorted({b.currency for b in benchmarks} - {subject.currency}):
        yield f"Prices in {listed(foreign)} are not compared with yours: Shingle converts nothing."
    local = {claim.id for claim in comparison.claims if claim.is_local}
    if distant := [b for b in relevant if all(local.isdisjoint(v.claim_ids) for v in b.sources)]:
        yield (
            f"No source for {_services(distant)} names {subject.town}, "
            "so those prices may not be local."
        )


def _not_plain(items: Sequence[Item]) -> Iterator[str]:
    for condition, why in _NOT_PLAIN.items():
        said = [
            f"“{item.words}” at {item.price.shown()} ({item.claim.source_in_words})"
            for item in items
            if item.condition == condition
        ]
        if said:
            more = [f"{len(said) - _MOST_NAMED} more"] if said[_MOST_NAMED:] else []
            yield f"{why}: {listed([*said[:_MOST_NAMED], *more])}."


def _other_units(benchmarks: Sequence[Benchmark], subject: Subject) -> Iterator[str]:
    if vague := [b for b in benchmarks if b.per == "other"]:
        yield f"Prices for {_services(vague)} are in a unit that Shingle cannot compare with yours."
    apart: dict[tuple[Per, str], list[Benchmark]] = {}
    for benchmark in benchmarks:
        if benchmark.per != "other" and (own := _own_units_instead(benchmark, subject)):
            apart.setdefault((benchmark.per, listed(own, "or")), []).append(benchmark)
    for (per, yours), some in apart.items():
        yield (
            f"Prices for {_services(some)} are {_unit_in_words(per)} and yours are {yours}, "
            f"so they do not move your prices. Add some that are {yours}."
        )


def _own_units_instead(benchmark: Benchmark, subject: Subject) -> list[str]:
    """How the owner charges for it, unless that is how the benchmark does."""
    is_own = benchmark.relation == "own"
    own = [s.per for s in subject.services if not is_own or s.name == benchmark.service]
    units = ONE_SALE if benchmark.per in ONE_SALE else (benchmark.per,)
    return [] if set(own) & set(units) else list(dict.fromkeys(map(_unit_in_words, own)))


def _unit_in_words(per: Per) -> str:
    return PER_IN_WORDS[per] or ("per job" if per == "job" else "per item")


def _says(voice: Voice, benchmark: Benchmark) -> str:
    price = Price(low=voice.low, high=voice.high, currency=benchmark.currency, per=benchmark.per)
    return f"{voice.source} says {price.shown()}"


def _services(benchmarks: Sequence[Benchmark]) -> str:
    names = list(dict.fromkeys(f"“{benchmark.service}”" for benchmark in benchmarks))
    more = [f"{len(names) - _MOST_NAMED} more"] if names[_MOST_NAMED:] else []
    return listed([*names[:_MOST_NAMED], *more])
