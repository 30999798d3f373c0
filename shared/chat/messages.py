"""Messages, and the chips and forms that they offer."""

from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Literal, Self

from shared.chat.actions import Action, Answer
from shared.core.model import Model
from shared.core.text import OptionalProse
from shared.llm.models import Usage
from shared.store.records import Record

if TYPE_CHECKING:
    from shared.research.claims import Cited

_MOST_CITATIONS = 30

Variant = Literal["primary", "secondary", "quiet"]
Editor = Literal["services", "counts", "costs"]
FieldKind = Literal["text", "radio", "checkbox", "slider", "select", "date"]


class Chip(Model):
    id: str
    label: str
    variant: Variant = "secondary"
    action: Action


class Option(Model):
    value: str
    label: str


class FormField(Model):
    name: str
    label: str
    kind: FieldKind = "text"
    is_multiline: bool = False
    hint: str = ""
    value: str = ""
    options: tuple[Option, ...] = ()
    minimum: float | None = None
    maximum: float | None = None
    step: float | None = None
    error: str = ""  # why its value was refused
    is_unsaved: bool = False  # its value is one that was sent and is not stored
    # In a list: the id of the entry that it is about, or "" for a new one.
    about: str | None = None


class Form(Model):
    """To submit it, post its action with `values` filled in by field name."""

    fields: tuple[FormField, ...]
    action: Answer
    # A client that has this editor may show it instead, save through it, and then post no values.
    editor: Editor | None = None


class Trouble(Model):
    code: str
    retryable: bool
    reference: str


class Citation(Model):
    claim_id: str
    url: str | None
    title: str
    quote: str
    verified_at: datetime

    @classmethod
    def of(cls, claims: Sequence["Cited"]) -> tuple["Citation", ...]:
        return tuple(
            cls(claim_id=c.id, url=c.url, title=c.title, quote=c.quote, verified_at=c.verified_at)
            for c in claims[:_MOST_CITATIONS]
        )


class Download(Model):
    """A file to fetch from the API, with the owner's token."""

    name: str
    path: str


class Place(Model):
    """In a message's content, counted in Unicode code points."""

    start: int
    end: int


class Rating(Model):
    rating: Literal["up", "down"]
    comment: OptionalProse = ""


class Reply(Model):
    content: str
    # Any but a complete one also says so in its content.
    status: Literal["complete", "stopped", "incomplete", "failed"] = "complete"
    error: Trouble | None = None
    chips: tuple[Chip, ...] = ()
    form: Form | None = None
    citations: tuple[Citation, ...] = ()
    downloads: tuple[Download, ...] = ()
    unsourced: tuple[str, ...] = ()  # figures that match no source; the content says so too
    unsourced_at: tuple[Place, ...] = ()  # where each of them stands
    question_id: str | None = None  # the advisor's question that it answers, or has the form of
    sale_id: str | None = None  # the one sale that it logged, for a correction to find

    def followed_by(self, other: "Reply") -> "Reply":
        """`other`, after this reply's words and sources."""
        return other.but(
            content="\n\n".join(filter(None, (self.content, other.content))),
            citations=tuple(dict.fromkeys((*self.citations, *other.citations))),
            downloads=tuple(dict.fromkeys((*self.downloads, *other.downloads))),
            unsourced=self.unsourced,
            unsourced_at=self.unsourced_at,
            question_id=other.question_id or self.question_id,
        )

    def after(self, lead: str) -> Self:
        """This reply, with something said first."""
        if lead in ("", self.content):
            return self
        content = f"{lead}\n\n{self.content}"
        by = len(content) - len(self.content)
        moved = tuple(Place(start=at.start + by, end=at.end + by) for at in self.unsourced_at)
        return self.but(content=content, unsourced_at=moved)

    def offered_by(self, message_id: str) -> Self:
        chips = tuple(chip.but(action=chip.action.but(reply_to=message_id)) for chip in self.chips)
        form = self.form and self.form.but(action=self.form.action.but(reply_to=message_id))
        return self.but(chips=chips, form=form)


class Message(Record, Reply):
    KIND = "message"

    session_id: str
    id: str
    at: datetime
    role: Literal["user", "assistant"]
    is_aside: bool = False  # it came between turns, and answers no message
    usage: Usage = Usage()
    duration_ms: int = 0
    rating: Rating | None = None

    def key(self) -> tuple[str, ...]:
        return (self.session_id, self.id)


def message_id(number: int) -> str:
    """Messages are numbered within their session, so their order depends on no clock."""
    return f"m{number:07d}"
