"""A proposal as it is stored."""

from datetime import datetime, timedelta
from typing import Literal

from pydantic import Field, field_validator

from shared.builder.withheld import Withheld
from shared.business.assumptions import Assumption
from shared.business.notifications import FIRST_REMINDER_AFTER
from shared.business.persona import AdvisorConfig
from shared.catalog.pointer import BusinessDetails, with_zero_tax_as_unknown
from shared.core.config import Engine
from shared.pricing.terms import Terms
from shared.reading.fields import Money
from shared.research.market.placement import Stance
from shared.research.market.records import Market
from shared.store.records import Document, Record

Status = Literal["pending_review", "approved", "rejected", "archived"]

# How long it has waited at the first reminder, at the second, and when it is archived.
WAITS = (FIRST_REMINDER_AFTER, timedelta(hours=72), timedelta(days=7))


class Proposal(Record):
    KIND = "proposal"
    STAMP = "proposal"

    id: str
    engine: Engine = "guided"
    status: Status = "pending_review"
    created_at: datetime
    edition: str  # as the builder made it
    approved_edition: str | None = None  # with the owner's edits, where there were any
    terms: Terms
    current_revenue: Money | None = None  # as the owner gave it, to check the year against
    details: BusinessDetails = Field(alias="sign")
    market: Market  # without its claims, which are an item each
    stances: dict[str, Stance] = {}  # noqa: RUF012 - the model is frozen; by segment
    assumptions: tuple[Assumption, ...]
    withheld: tuple[Withheld, ...] = ()
    kept_posts: tuple[str, ...] = ()  # the ids of those that it was approved with
    advisor: AdvisorConfig
    feedback: str | None = None
    decided_by: str | None = None  # the request that approved or rejected it
    reopened_at: datetime | None = None
    reopened_by: str | None = None  # the request
    reminders: int = 0

    @classmethod
    def upgraded(cls, document: Document, stored_format: int) -> Document:
        return with_zero_tax_as_unknown(document) if stored_format == 1 else document

    @field_validator("market")
    @classmethod
    def _flagged(cls, market: Market) -> Market:
        """One stored before there was a flag has only these words to show for it."""
        said = any(one.startswith("The research on prices failed") for one in market.caveats)
        return market.but(has_research_failed=True) if said else market

    def key(self) -> tuple[str, ...]:
        return (self.id,)

    def due_at(self) -> datetime | None:
        is_waiting = self.status == "pending_review"
        return self.waiting_since + WAITS[self.reminders] if is_waiting else None

    @property
    def waiting_since(self) -> datetime:
        return self.reopened_at or self.created_at
