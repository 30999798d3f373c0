"""A session, and what a feature provides to hold one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, Protocol

from shared.business.workspace import Workspace
from shared.chat.actions import BaseAction
from shared.chat.messages import Reply, message_id
from shared.core.model import Model
from shared.store.records import Change, Record

SessionType = Literal["onboarding", "ideation", "advisor"]


class Session(Record):
    KIND = "session"

    id: str
    type: SessionType
    created_at: datetime
    topic: str | None = None  # what the latest message asks about
    message_count: int = 0

    def key(self) -> tuple[str, ...]:
        return (self.id,)

    @property
    def latest_message_id(self) -> str:
        return message_id(self.message_count)


@dataclass(frozen=True)
class Outcome:
    """A handler's decision. The router commits its changes together with the messages."""

    reply: Reply
    topic: str | None = None
    changes: Sequence[Change] = ()


Handler = Callable[[Workspace, Session, Any], Outcome]


class Conversation(Protocol):
    @property
    def handlers(self) -> Mapping[type[BaseAction], Handler]: ...

    def open(self, workspace: Workspace) -> Outcome: ...

    def repeat(self, workspace: Workspace, session: Session, lead: str) -> Outcome:
        """Offer again whatever the session is waiting for."""

    def state(self, workspace: Workspace, session: Session) -> Model: ...
