"""What every use case is handed: one tenant's store, who is acting, the time and fresh ids."""

from dataclasses import dataclass

from pydantic import JsonValue

from shared.business.audit import Actor, AuditRecord
from shared.core.clock import Clock
from shared.core.ids import NewId
from shared.core.model import Model
from shared.store.tenant import TenantStore


@dataclass(frozen=True)
class Workspace:
    store: TenantStore
    actor: Actor
    now: Clock
    new_id: NewId
    # The same for every repeat of one request. A use case stamps its effect with it, and so
    # knows a repeat even when the first answer was lost.
    request_id: str
    correlation_id: str
    session_id: str | None = None
    email: str | None = None  # the owner's, where their token says that it is verified
    root_url: str = ""  # where the owner reached Shingle, for links that they will pass on

    def storefront_url(self, slug: str) -> str:
        return f"{self.root_url}/s/{slug}"

    def audit(
        self, action: str, before: Model | JsonValue, after: Model | JsonValue
    ) -> AuditRecord:
        """The record of a change, to be committed with it."""
        return AuditRecord(
            id=self.new_id(),
            at=self.now(),
            actor=self.actor,
            session_id=self.session_id,
            action=action,
            before=_as_json(before),
            after=_as_json(after),
        )


def _as_json(value: Model | JsonValue) -> JsonValue:
    return value.model_dump(mode="json") if isinstance(value, Model) else value
