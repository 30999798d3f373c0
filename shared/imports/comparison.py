"""How an import's rows stand against the market, as its owner reads it."""

from typing import Literal

from shared.core.model import Model
from shared.research.claims import ClaimView
from shared.research.market.records import Benchmark


class Compared(Model):
    row_id: str
    name: str
    position: Literal["below", "within", "above"]
    benchmark: Benchmark
    claims: tuple[ClaimView, ...]
    in_words: str


class MarketCheck(Model):
    research_id: str
    status: str
    rows: tuple[Compared, ...]  # those for which the market has a price
