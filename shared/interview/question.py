"""The parts that the guided interview's questions are made of."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from shared.chat.messages import Editor, FormField
from shared.core.errors import Invalid
from shared.core.text import as_text, shortened
from shared.reading.unclear import Unclear

# A form's values by field name, as typed.
Values = Mapping[str, str]
# Answers as PATCH /v1/interview takes them, so that they pass the same checks.
Patch = dict[str, object]


class Guess(Patch):
    """The likeliest reading of words that have others. It is stored only after a yes."""

    aside = ""  # for the owner, about words that it leaves out


@dataclass(frozen=True)
class Question:
    """A question as it stands for one owner's present answers."""

    topic: str
    label: str  # as in "Change …"
    text: str
    why: str
    is_open: bool
    from_text: Callable[[str], Patch]
    from_form: Callable[[Values], Patch]
    fields: tuple[FormField, ...] = ()
    choices: Mapping[str, Values] = field(default_factory=dict)  # by the chip's label
    yes: str | None = None  # the label of the choice that a typed "yes" makes
    reads_none: bool = False  # "none" answers it, and is no skip
    also_takes: tuple[str, ...] = ()  # values that are in none of its fields or choices
    editor: Editor | None = None
    is_required: bool = False
    is_revisable: bool = True
    is_a_step: bool = True  # otherwise it is put beside "Build my proposal", and takes no turn
    takes_any_words: bool = False  # so its reader cannot tell an answer from anything else
    longest: int = 300  # characters of typed answer
    follow_up: str | None = None  # a topic that a new answer to this one may open again
    cues: str = ""  # a regular expression for how an owner refers to it
    skip_label: str = ""  # where "Skip" would not say what skipping means

    def read(self, text: str) -> Patch:
        if len(text) > self.longest:
            raise not_understood(f"Please keep this one under {self.longest:,} characters.")
        return self.from_text(text)


def not_understood(detail: str) -> Invalid:
    return Invalid("not_understood", detail)


@contextmanager
def reading(clause: str) -> Iterator[None]:
    """A reader's question then says which words it is about."""
    try:
        yield
    except Unclear as unclear:
        words = as_text(shortened(clause, 80))
        raise not_understood(f"I could not use “{words}”. {unclear.question}") from None


def filled(values: Values) -> Patch:
    return {name: value for name, value in values.items() if value}


def lines_of(text: str) -> list[str]:
    """The entries of a list typed one to a line, or between semicolons."""
    entries = (line.strip(" \t-•*") for line in text.replace(";", "\n").splitlines())
    return [entry for entry in entries if entry]


def shown(value: object) -> str:
    """A stored answer as a form's starting value."""
    if value is None:
        return ""
    return "\n".join(value) if isinstance(value, tuple) else f"{value}"
