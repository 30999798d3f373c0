"""Takes an action to its handler, and stores the exchange with its effects."""

from collections.abc import Mapping

from shared.business.workspace import Workspace
from shared.chat.actions import Action, Answer, Say
from shared.chat.messages import Message, message_id
from shared.chat.sessions import Conversation, Outcome, Session, SessionType
from shared.core.errors import Conflict
from shared.core.model import Model
from shared.store.records import Record
from shared.store.tenant import again_if_stale

_OUTDATED = "That choice belongs to an earlier message, so nothing has changed."


class Turn(Record):
    """Remembers which message answered a request, so that a repeat adds nothing."""

    KIND = "turn"

    session_id: str
    request_id: str
    reply_id: str

    def key(self) -> tuple[str, ...]:
        return (self.session_id, self.request_id)


class Router:
    def __init__(self, conversations: Mapping[SessionType, Conversation]) -> None:
        self._conversations = conversations

    @again_if_stale
    def open(self, workspace: Workspace, kind: SessionType) -> tuple[Session, Message]:
        if kind not in self._conversations:
            raise Conflict(
                "session_unavailable",
                f"Shingle does not hold {kind} sessions. Start an onboarding session instead.",
            )
        if repeated := workspace.store.find(Session, workspace.request_id):
            return repeated, workspace.store.get(Message, repeated.id, message_id(1))
        session = Session(id=workspace.request_id, type=kind, created_at=workspace.now())
        return _store(workspace, session, self._conversations[kind].open(workspace), said=None)

    @again_if_stale
    def act(self, workspace: Workspace, session_id: str, action: Action) -> tuple[Session, Message]:
        store = workspace.store
        session = store.get(Session, session_id)
        if repeated := store.find(Turn, session.id, workspace.request_id):
            return session, store.get(Message, session.id, repeated.reply_id)
        latest = store.get(Message, session.id, session.latest_message_id)
        conversation = self._conversations[session.type]
        if action.reply_to in (None, latest.id):
            outcome = conversation.handlers[type(action)](workspace, session, action)
        else:
            outcome = conversation.repeat(workspace, session, lead=_OUTDATED)
        return _store(workspace, session, outcome, said=_in_words(action, latest))

    def state(self, workspace: Workspace, session: Session) -> Model:
        return self._conversations[session.type].state(workspace, session)


def _store(
    workspace: Workspace, session: Session, outcome: Outcome, said: str | None
) -> tuple[Session, Message]:
    count = session.message_count + (1 if said is None else 2)
    reply = Message(
        session_id=session.id,
        id=message_id(count),
        at=workspace.now(),
        role="assistant",
        **dict(outcome.reply.offered_by(message_id(count))),
    )
    session = session.model_copy(update={"topic": outcome.topic, "message_count": count})
    records: list[Record] = [session, reply]
    if said is not None:
        records += [
            Message(
                session_id=session.id,
                id=message_id(count - 1),
                at=reply.at,
                role="user",
                content=said,
            ),
            Turn(session_id=session.id, request_id=workspace.request_id, reply_id=reply.id),
        ]
    workspace.store.commit(*records, *outcome.changes)
    return session, reply


def _in_words(action: Action, offered: Message) -> str:
    """How an action reads in the history."""
    if isinstance(action, Say):
        return action.content
    if label := next((chip.label for chip in offered.chips if chip.action == action), None):
        return label
    if isinstance(action, Answer) and any(action.values.values()):
        labels = {field.name: field.label for field in offered.form.fields} if offered.form else {}
        filled = ((labels.get(name, name), value) for name, value in action.values.items() if value)
        return "\n".join(f"{label}: {value}" for label, value in filled)
    return action.type.replace("_", " ").capitalize()
