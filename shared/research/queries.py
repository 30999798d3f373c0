"""One question about the market, from being queued to being settled."""

from typing import Literal

from shared.business.answers import Answers
from shared.store.records import Record
from shared.store.tenant import TenantStore, again_if_stale

Purpose = Literal["pricing", "competitors"]
Status = Literal["queued", "not_searched"]

# Queries hold the trade and the place, and nothing private.
_WORDING: dict[Purpose, str] = {
    "pricing": "{trade} prices in {place}",
    "competitors": "{trade} packages near {place}",
}


class Query(Record):
    KIND = "query"

    ticket_id: str  # the piece of research that it belongs to
    id: str
    purpose: Purpose
    text: str
    status: Status = "queued"

    def key(self) -> tuple[str, ...]:
        return (self.ticket_id, self.id)


def queries_for(ticket_id: str, answers: Answers) -> list[Query]:
    return [
        Query(
            ticket_id=ticket_id,
            id=purpose,
            purpose=purpose,
            text=wording.format(trade=answers.business_type, place=answers.location),
        )
        for purpose, wording in _WORDING.items()
    ]


@again_if_stale
def settle_query(store: TenantStore, ticket_id: str, query_id: str) -> None:
    """No engine reads the web, so this records that no search was made."""
    query = store.get(Query, ticket_id, query_id)
    if query.status == "queued":
        store.commit(query.model_copy(update={"status": "not_searched"}))
