"""The history of who changed what."""

from datetime import datetime
from typing import Literal

from pydantic import JsonValue

from shared.store.records import Record

Actor = Literal["owner", "interviewer", "builder", "researcher"]


class AuditRecord(Record):
    KIND = "audit"

    id: str
    at: datetime
    actor: Actor
    session_id: str | None
    action: str
    before: JsonValue
    after: JsonValue

    def key(self) -> tuple[str, ...]:
        return (self.id,)
