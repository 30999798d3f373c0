"""What an owner can do in a conversation. A chip or a form carries one, to be posted back."""

from decimal import Decimal
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from shared.core.model import Model
from shared.core.text import MESSAGE_LIMIT, MessageText


def _as_typed(value: object) -> object:
    """A form's values are read as text, however the client sent them."""
    if value is None:
        return ""
    is_number = isinstance(value, int | float | Decimal) and not isinstance(value, bool)
    return str(value) if is_number else value


Topic = Annotated[str, StringConstraints(max_length=80)]
Typed = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=MESSAGE_LIMIT),
    BeforeValidator(_as_typed),
]


class BaseAction(Model):
    # The message that offered it. Once the conversation has moved on, it is refused.
    reply_to: Topic | None = None


class Say(BaseAction):
    type: Literal["say"] = "say"
    content: MessageText


class Answer(BaseAction):
    type: Literal["answer"] = "answer"
    topic: Topic
    values: dict[Topic, Typed] = Field(default_factory=dict, max_length=1000)


class Skip(BaseAction):
    type: Literal["skip"] = "skip"


class GoBack(BaseAction):
    type: Literal["go_back"] = "go_back"


class Revise(BaseAction):
    """Return to a topic, or with none, list those that can be changed."""

    type: Literal["revise"] = "revise"
    topic: Topic | None = None


class StartBuild(BaseAction):
    type: Literal["start_build"] = "start_build"


Action = Annotated[Say | Answer | Skip | GoBack | Revise | StartBuild, Field(discriminator="type")]
