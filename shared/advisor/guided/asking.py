"""What a task is made of: a record to pick, a form, and the request that its values make."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from pydantic import JsonValue

from shared.business.workspace import Workspace
from shared.catalog.publishing import Live
from shared.catalog.shop import Shop
from shared.chat.messages import FieldKind, FormField, Option
from shared.core.model import Model

Values = dict[str, JsonValue]
Choices = Mapping[str, str]  # labels, by value
ONE_A_LINE = "One on each line."


@dataclass(frozen=True)
class Desk:
    """What a task has to hand."""

    workspace: Workspace
    subject: str = ""  # the id of the record that was picked

    @cached_property
    def shop(self) -> Shop:
        return Live.load(self.workspace.store).shop

    def packages(self) -> Choices:
        offer, currency = self.shop.offer, self.shop.currency
        return {p.id: f"{offer.full_name(p)}, {p.price_in_words(currency)}" for p in offer.packages}

    def segments(self) -> Choices:
        return {segment.id: segment.name for segment in self.shop.offer.segments}


def as_given(_desk: Desk, values: Values) -> Values:
    return values


def for_subject(desk: Desk, values: Values) -> Values:
    return {"id": desk.subject, **values}


def as_changes(desk: Desk, values: Values) -> Values:
    return {"id": desk.subject, "changes": values}


@dataclass(frozen=True)
class Task:
    tool: str
    label: str
    cues: str  # a pattern, for when it is asked for in words
    form: Callable[[Desk], Sequence[FormField]] | None = None
    request: Callable[[Desk, Values], Values] = as_given
    pick: Callable[[Desk], Choices] | None = None
    is_edit: bool = False  # then only the values that differ from those shown are sent
    alias: str = field(default="", kw_only=True)  # where one tool has two tasks

    @property
    def name(self) -> str:
        return self.alias or self.tool

    def values_of(self, fields: Sequence[FormField], typed: Mapping[str, str]) -> Values:
        values: Values = {}
        for one in fields:
            text = typed.get(one.name, one.value)
            if text != (one.value if self.is_edit else ""):
                values[one.name] = _read(one, text)
        return values


def _read(asked: FormField, text: str) -> JsonValue:
    if asked.hint.startswith(ONE_A_LINE):
        return [line.strip() for line in text.splitlines() if line.strip()]
    if asked.kind == "checkbox":
        return [part.strip() for part in text.split(";") if part.strip()]
    return text or (None if asked.options else "")


def text(name: str, label: str, hint: str = "", kind: FieldKind = "text") -> FormField:
    return FormField(name=name, label=label, hint=hint, kind=kind)


def prose(name: str, label: str, hint: str = "") -> FormField:
    return FormField(name=name, label=label, hint=hint, is_multiline=True)


def lines(name: str, label: str, hint: str = "") -> FormField:
    return prose(name, label, f"{ONE_A_LINE} {hint}".strip())


def one_of(name: str, label: str, choices: Choices, kind: FieldKind = "select") -> FormField:
    options = tuple(Option(value=value, label=shown) for value, shown in choices.items())
    first = options[0].value if options and kind != "checkbox" else ""
    return FormField(name=name, label=label, kind=kind, options=options, value=first)


def among(*values: str) -> Choices:
    return {value: value.capitalize() for value in values}


def filled_from(record: Model, fields: Sequence[FormField]) -> list[FormField]:
    stored = record.model_dump(mode="json")

    def shown(value: JsonValue) -> str:
        if isinstance(value, list):
            return "\n".join(map(str, value))
        return "" if value is None else str(value)

    return [one.model_copy(update={"value": shown(stored[one.name])}) for one in fields]
