"""The market as it is stored and shown. Reading one needs none of the matching that made it."""

from typing import Literal

from shared.core.model import Computed, Model
from shared.reading.prices import Price
from shared.reading.units import Per
from shared.research.claims import ClaimView

Confidence = Literal["low", "medium", "high"]
# One of the owner's services, their trade in general, or something matched to neither.
Relation = Literal["own", "trade", "other"]
ONE_SALE = ("job", "session")
# A price in these units holds whatever the size of the job.
RATES = ("hour", "sqft")


class Voice(Model):
    """All that one source says about a service."""

    source: str
    low: Computed
    high: Computed
    claim_ids: tuple[str, ...]


class Benchmark(Model):
    service: str  # the owner's name for it, or else the competitor's
    service_id: str | None = None
    relation: Relation
    is_unsure: bool = False  # the owner has yet to say which service it is for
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


class Market(Model):
    claims: tuple[ClaimView, ...] = ()
    benchmarks: tuple[Benchmark, ...] = ()
    confidence: Confidence = "low"
    caveats: tuple[str, ...]
    has_research_failed: bool = False  # the last, on prices
