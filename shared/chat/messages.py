"""Messages, and the chips and forms that they offer."""

from datetime import datetime
from typing import Literal, Self

from shared.chat.actions import Action, Answer
from shared.core.model import Model
from shared.store.records import Record


class Chip(Model):
    id: str
    label: str
    variant: Literal["primary", "secondary", "quiet"] = "secondary"
    action: Action


class Option(Model):
    value: str
    label: str


class FormField(Model):
    name: str
    label: str
    kind: Literal["text", "select"] = "text"
    is_multiline: bool = False
    hint: str = ""
    value: str = ""
    options: tuple[Option, ...] = ()


class Form(Model):
    """To submit it, post its action with `values` filled in by field name."""

    fields: tuple[FormField, ...]
    action: Answer


class Reply(Model):
    content: str
    chips: tuple[Chip, ...] = ()
    form: Form | None = None

    def after(self, lead: str) -> Self:
        """This reply, with something said first."""
        return self.model_copy(update={"content": f"{lead}\n\n{self.content}"}) if lead else self

    def offered_by(self, message_id: str) -> Self:
        def tied(offer: Chip | Form) -> Chip | Form:
            action = offer.action.model_copy(update={"reply_to": message_id})
            return offer.model_copy(update={"action": action})

        chips = tuple(map(tied, self.chips))
        return self.model_copy(update={"chips": chips, "form": self.form and tied(self.form)})


class Message(Record, Reply):
    KIND = "message"

    session_id: str
    id: str
    at: datetime
    role: Literal["user", "assistant"]

    def key(self) -> tuple[str, ...]:
        return (self.session_id, self.id)


def message_id(number: int) -> str:
    """Messages are numbered within their session, so their order depends on no clock."""
    return f"m{number:07d}"
