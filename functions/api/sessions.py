from pydantic import SerializeAsAny

from functions.conversations import Chat
from functions.http.app import lambda_handler
from functions.http.owner import Owner, owner_router
from functions.logs import add_ids
from shared.chat.messages import Message
from shared.chat.sessions import Session, SessionType
from shared.core.model import Model
from shared.store.records import Page

router = owner_router("/advisor/sessions")


class NewSession(Model):
    type: SessionType


class SessionWithState(Session):
    state: SerializeAsAny[Model]


class OpenedSession(SessionWithState):
    messages: list[Message]


@router.post("", status_code=201)
def open_session(owner: Owner, chat: Chat, new: NewSession) -> OpenedSession:
    session, greeting = chat.open(owner, new.type)
    add_ids(session_id=session.id)
    return OpenedSession(**dict(session), state=chat.state(owner, session), messages=[greeting])


@router.get("")
def list_sessions(owner: Owner, cursor: str | None = None) -> Page[Session]:
    return owner.store.page(Session, cursor=cursor, newest_first=True)


@router.get("/{session_id}")
def get_session(owner: Owner, chat: Chat, session_id: str) -> SessionWithState:
    session = owner.store.get(Session, session_id)
    return SessionWithState(**dict(session), state=chat.state(owner, session))


handler = lambda_handler(router)
