"""Deleting a transcript that Claude will not read again. The owner's messages are kept apart."""

from datetime import datetime, timedelta

from shared.business.workspace import Workspace
from shared.chat.sessions import Session
from shared.chat.transcript import Round
from shared.store.records import Record

# Time for an operator to look into a reply that an owner has complained of.
KEPT_FOR = timedelta(days=30)


class OldTranscript(Record):
    """Has the sweep delete a transcript's rounds, and then itself."""

    KIND = "old-transcript"

    session_id: str
    number: int
    at: datetime

    def key(self) -> tuple[str, ...]:
        return (self.session_id, str(self.number))

    def due_at(self) -> datetime:
        return self.at


def retiring(session: Session, now: datetime) -> list[OldTranscript]:
    """To commit with the change that ends the session's transcript, if it has one."""
    if session.transcript is None:
        return []
    return [
        OldTranscript(session_id=session.id, number=session.transcript.number, at=now + KEPT_FOR)
    ]


def discard_transcript(workspace: Workspace, session_id: str, number: str) -> None:
    workspace.store.discard(Round, session_id, number)
    workspace.store.discard(OldTranscript, session_id, number)
