"""What an owner can do in a conversation. A chip or a form carries one, to be posted back."""

from decimal import Decimal
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, StringConstraints, model_validator

from shared.core.config import Engine
from shared.core.model import Model
from shared.core.text import MESSAGE_LIMIT, MessageText, Phrase


def _as_typed(value: object) -> object:
    """A form's values are read as text, however the client sent them."""
    if value is None:
        return ""
    if isinstance(value, list) and all(isinstance(ticked, str) for ticked in value):
        return "; ".join(value)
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


class StartOver(BaseAction):
    type: Literal["start_over"] = "start_over"


class Cancel(BaseAction):
    """Stop the reply being written, or else set aside what was last asked."""

    type: Literal["cancel"] = "cancel"


class Retry(BaseAction):
    type: Literal["retry"] = "retry"


class UseEngine(BaseAction):
    type: Literal["use_engine"] = "use_engine"
    engine: Engine


class Choose(BaseAction):
    """One of the things that a kind of session offers, and the record that it is for."""

    type: Literal["choose"] = "choose"
    choice: Topic
    subject: Topic | None = None
    label: Phrase | None = None  # how it reads in the history


Action = Annotated[
    Say
    | Answer
    | Choose
    | Skip
    | GoBack
    | Revise
    | StartBuild
    | StartOver
    | Cancel
    | Retry
    | UseEngine,
    Field(discriminator="type"),
]


class NewMessage(Model):
    content: MessageText | None = None
    action: Action | None = None

    @model_validator(mode="after")
    def _is_one_or_the_other(self) -> Self:
        if (self.content is None) == (self.action is None):
            raise ValueError("must have either content or action, and not both")
        return self

    def as_action(self) -> Action:
        return self.action or Say(content=self.content or "")
