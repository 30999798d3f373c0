from typing import Self

from pydantic import SerializeAsAny, model_validator

from functions.conversations import Chat
from functions.http.app import lambda_handler
from functions.http.owner import Owner, owner_router
from shared.chat.actions import Action, Say
from shared.chat.messages import Message
from shared.chat.sessions import Session
from shared.core.model import Model
from shared.core.text import MessageText
from shared.store.records import Page

router = owner_router("/advisor/sessions/{session_id}/messages")


class NewMessage(Model):
    content: MessageText | None = None
    action: Action | None = None

    @model_validator(mode="after")
    def _is_one_or_the_other(self) -> Self:
        if (self.content is None) == (self.action is None):
            raise ValueError("must have either content or action, and not both")
        return self


class Exchange(Model):
    message: Message
    state: SerializeAsAny[Model]


@router.get("")
def list_messages(owner: Owner, session_id: str, cursor: str | None = None) -> Page[Message]:
    return owner.store.page(Message, owner.store.get(Session, session_id).id, cursor=cursor)


@router.post("")
def send_message(owner: Owner, chat: Chat, session_id: str, new: NewMessage) -> Exchange:
    session, reply = chat.act(owner, session_id, new.action or Say(content=new.content or ""))
    return Exchange(message=reply, state=chat.state(owner, session))


handler = lambda_handler(router)
