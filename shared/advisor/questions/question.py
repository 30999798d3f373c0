"""What a question is made of, what it is asked of, and what an answer holds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any, get_type_hints

from shared.advisor.drafts import Draft
from shared.advisor.questions.said import Said
from shared.advisor.questions.wordings import WORDINGS
from shared.advisor.scenarios import Scenario
from shared.business.audited_records import today_for
from shared.business.workspace import Workspace
from shared.catalog.catalog import Package
from shared.catalog.live_catalog import LiveCatalog
from shared.catalog.no_year import why_no_year
from shared.catalog.publishing import load_live
from shared.chat.forms import Choices
from shared.chat.messages import Citation, FieldKind, FormField, Option
from shared.core.errors import Conflict
from shared.core.model import Model
from shared.core.money import Exact, show, show_whole, up_to_minor_unit
from shared.pricing.year import Year

Inputs = Mapping[str, str]  # by the name of a need, as they would be typed into its form
JOINED_BY = ","  # between the ids of several packages in one input


@dataclass(frozen=True)
class Business:
    """Each part is read once, when a sum first needs it."""

    workspace: Workspace

    @cached_property
    def live(self) -> LiveCatalog:
        return load_live(self.workspace.store)

    @cached_property
    def today(self) -> date:
        return today_for(self.workspace)

    @cached_property
    def year(self) -> Year:
        if year := self.live.year():
            return year
        raise Conflict("nothing_on_sale", why_no_year(self.live.catalog))

    @property
    def best_seller(self) -> Package:
        return self.live.catalog.best_seller(self.year)

    def packages(self, ids: str) -> list[Package]:
        """Those in an input, each once."""
        each = dict.fromkeys(filter(None, map(str.strip, ids.split(JOINED_BY))))
        return [self.live.catalog.package(id_) for id_ in each]

    def floor_of(self, package: Package) -> Decimal:
        return up_to_minor_unit(self.year.floor_of(package.line()), self.live.currency)

    def name_of(self, package: Package) -> str:
        return f"“{self.live.catalog.full_name(package)}”"

    def exactly(self, amount: Exact) -> str:
        return show(amount, self.live.currency)

    def whole(self, amount: Exact) -> str:
        return show_whole(amount, self.live.currency)


@dataclass(frozen=True)
class Answer:
    figure: str
    how: tuple[str, ...]
    next_step: str
    # At most one of these is the button for the next step.
    then: str | None = None  # another question's id
    scenario: Scenario | None = None  # that the owner can make a pending change of
    is_our_figure: bool = False  # the size of that change is Shingle's, and not the owner's
    changes: tuple[str, ...] = ()  # each price, as it is and as it would be
    draft: Draft | None = None
    if_instructed: Scenario | None = None  # a change that it does not advise, but makes if told to
    sale_id: str | None = None  # where it logged just one
    citations: tuple[Citation, ...] = ()

    @property
    def in_words(self) -> tuple[str, ...]:
        drafted = [self.draft.text] if self.draft else []
        return (self.figure, *drafted, *self.how, *self.changes, self.next_step)


@dataclass(frozen=True)
class Need:
    """One input of a question, and one field of its form."""

    name: str
    label: str
    read: Callable[[Said], str] | None = None  # out of the owner's words
    hint: str = ""
    choices: Callable[[Business], Choices] | None = None  # the first is the default
    kind: FieldKind = "text"
    is_multiline: bool = False
    is_required: bool = False
    is_extra: bool = False  # in the form only once it has a value
    one_of: str = ""  # needs that share this are ways to say one thing

    def field(self, business: Business, value: str) -> FormField:
        choices = dict(self.choices(business)) if self.choices else {}
        if choices and value not in choices and JOINED_BY in value:
            names = map(business.live.catalog.full_name, business.packages(value))
            choices[value] = ", ".join(names)
        return FormField(
            name=self.name,
            label=self.label,
            kind="select" if choices else self.kind,
            is_multiline=self.is_multiline,
            hint=self.hint,
            value=value or next(iter(choices), ""),
            options=tuple(Option(value=one, label=label) for one, label in choices.items()),
        )


@dataclass(frozen=True)
class Question:
    id: str  # its phrasings are under this in phrasings.toml
    sum: Callable[[Business, Any], Answer]  # its second parameter is parsed from the inputs
    tool: str  # the owner's switch that it goes off with
    needs: tuple[Need, ...] = ()
    # What can be said while an input is missing.
    meanwhile: Callable[[Business], str] | None = None
    writes: bool = False  # it stores a sale or a draft
    is_checked_first: bool = False  # its form is shown, however much was said
    is_proposed_at_once: bool = False
    is_about_new_work: bool = False  # so "teeth cleaning" is not part of "Teeth brushing"
    rests_on_the_year: bool = True  # so it says when some work is left out of that
    is_for_claude: bool = True  # or else it answers that with its other tools

    @property
    def wording(self) -> str:
        return WORDINGS[self.id]

    @cached_property
    def request_type(self) -> type[Model]:
        kind: type[Model] = get_type_hints(self.sum)["given"]
        return kind

    def form(self, business: Business, inputs: Inputs) -> list[FormField]:
        shown = (need for need in self.needs if not need.is_extra or inputs.get(need.name))
        return [need.field(business, inputs.get(need.name, "")) for need in shown]

    def revised(self, earlier: Inputs, later: Inputs) -> Inputs:
        """A later way to say a thing replaces an earlier one."""
        said = {need.one_of for need in self.needs if need.name in later} - {""}
        gone = {need.name for need in self.needs if need.one_of in said}
        return {**{name: one for name, one in earlier.items() if name not in gone}, **later}

    @property
    def turns_on_a_size(self) -> bool:
        return any(need.one_of for need in self.needs) or self.meanwhile is not None

    def missing(self, inputs: Inputs) -> list[Need]:
        return [need for need in self.needs if need.is_required and not inputs.get(need.name)]
