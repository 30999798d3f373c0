import time

from pydantic import SerializeAsAny
from starlette.concurrency import run_in_threadpool

from functions.conversations import Chat
from functions.http.app import lambda_handler
from functions.http.owner import Owner, owner_router
from shared.chat.actions import NewMessage
from shared.chat.conversation import SessionState
from shared.chat.messages import Message
from shared.chat.sessions import Session
from shared.core.model import Model
from shared.store.records import Page

# Leaves room, within the gateway's 29 seconds, for a cold start and for storing the reply.
TURN_SECONDS = 24.0

router = owner_router("/advisor/sessions/{session_id}/messages")


class Exchange(Model):
    message: Message
    state: SerializeAsAny[SessionState]


@router.get("")
def list_messages(owner: Owner, session_id: str, cursor: str | None = None) -> Page[Message]:
    return owner.store.page(Message, owner.store.get(Session, session_id).id, cursor=cursor)


@router.post("")
async def send_message(owner: Owner, chat: Chat, session_id: str, new: NewMessage) -> Exchange:
    deadline = time.monotonic() + TURN_SECONDS
    begun = await run_in_threadpool(chat.begin, owner, session_id, new.as_action())
    reply = await chat.finish(begun, lambda _event: None, deadline)
    _, state = await run_in_threadpool(chat.state, owner, reply.session_id)
    return Exchange(message=reply, state=state)


handler = lambda_handler(router)
