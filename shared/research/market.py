"""What research found, and what it did not."""

from typing import Literal

from pydantic import JsonValue

from shared.core.model import Model
from shared.core.text import listed
from shared.research.queries import Query
from shared.store.tenant import TenantStore


class Market(Model):
    claims: tuple[JsonValue, ...] = ()
    benchmarks: tuple[JsonValue, ...] = ()
    confidence: Literal["low", "medium", "high"] = "low"
    caveats: tuple[str, ...]


def market_of(store: TenantStore, ticket_id: str) -> Market:
    queries = store.all(Query, ticket_id)
    caveats = [
        "There is no market evidence behind this proposal: prices rest on your goal alone, "
        "and are never set below what you charge now."
    ]
    if skipped := [f"“{query.text}”" for query in queries if query.status == "not_searched"]:
        caveats.append(
            "Shingle does not search the web. To see what others charge, "
            f"look up {listed(skipped)}."
        )
    if lost := [f"“{query.text}”" for query in queries if query.status == "queued"]:
        caveats.append(f"Research on {listed(lost)} did not finish.")
    return Market(caveats=tuple(caveats))
