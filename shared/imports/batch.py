"""An import as it is stored: its rows, which never change, and the owner's decisions on them."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, Literal, Self

from pydantic import Field, SerializerFunctionWrapHandler, StrictBool, model_serializer
from pydantic.alias_generators import to_camel

from shared.business.service import Sentences, Sold
from shared.business.workspace import Workspace
from shared.core.model import Computed, Model
from shared.core.text import Name, OptionalProse
from shared.imports.rows import Row, typed_row
from shared.pricing.stated_goal import GoalAsGiven
from shared.reading.fields import Currency, Hours, HoursOrZero, Money, Units
from shared.reading.lists.items import MOST_ROWS, LeftOut
from shared.reading.sales.file import SalesFile
from shared.reading.sales.payments import Payment
from shared.reading.units import Per
from shared.store.records import Document, Record
from shared.store.tenant import TenantStore, again_if_stale

# For the wait in the queue, and every delivery of its message.
READ_WITHIN = timedelta(minutes=15)
ImportKind = Literal["prices", "sales"]
Action = Literal["add", "update", "skip", "later", "log"]  # "log" is for sales of no service
_PAYMENTS_A_RECORD = 2000


class RowDecision(Sold):
    """Null leaves a row as it was read, except in its shape, where it clears a field."""

    action: Action | None = None
    use_anyway: StrictBool | None = None
    name: Name | None = None
    price: Money | None = None
    currency: Currency | None = None
    per: Per | None = None
    hours: HoursOrZero | None = None
    direct_cost: Money | None = None
    units_per_sale: Units | None = None
    description: OptionalProse | None = None
    segment_id: str | None = None

    def then(self, later: "RowDecision") -> "RowDecision":
        return self.but(**later.said())

    def said(self) -> dict[str, Any]:
        given = self.given().items()
        return {
            name: value for name, value in given if value is not None or name in Sold.model_fields
        }

    @model_serializer(mode="wrap")
    def _only_what_was_given(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        given = set(map(to_camel, self.model_fields_set)) | self.model_fields_set
        return {name: value for name, value in dump(self).items() if name in given}


class Decisions(Model):
    """Those after `rows` are for the whole import, or every row that they could apply to."""

    rows: dict[str, RowDecision] = Field(default_factory=dict, max_length=MOST_ROWS)
    only: tuple[str, ...] | None = Field(default=None, max_length=MOST_ROWS)  # the rest wait
    readings: tuple[Name, ...] = Field(default=(), max_length=40)  # labels of questions' options
    doubtful: Literal["skip", "later"] | None = None
    duplicates: Literal["update", "add", "skip"] | None = None
    segment_id: str | None = None
    hours: Hours | None = None
    is_confirmed: StrictBool | None = None
    sheets: tuple[Name, ...] | None = Field(default=None, min_length=1, max_length=MOST_ROWS)
    part_year: Literal["leave", "scale", "whole"] | None = None  # how its sales make a year
    terms: Sentences | None = None  # in place of those that were read

    def then(self, later: "Decisions") -> "Decisions":
        given = {n: value for n, value in later.given().items() if n in Decisions.model_fields}
        rows = {id_: self.rows.get(id_, RowDecision()).then(one) for id_, one in later.rows.items()}
        readings = tuple(dict.fromkeys((*later.readings, *self.readings)))[:40]
        return self.but(**given).but(rows=self.rows | rows, readings=readings)


class NewDecisions(Decisions):
    income_goal: GoalAsGiven | None = None  # for an owner who has not given one
    added: tuple[RowDecision, ...] = Field(default=(), max_length=50)  # rows that the list lacked


class Standing(Model):
    name: str
    price: Computed
    floor_price: Computed
    suggested_price: Computed | None = None  # where the year's sales are known
    falls_short: bool


class Logged(Model):
    sales: int
    refunds: int  # of sales that were logged before, or that the file lacks
    already_logged: int
    waits_for_a_build: bool  # its services differ from those that are live


class Added(Model):
    added: tuple[str, ...]
    updated: tuple[str, ...]
    skipped: int
    terms: tuple[str, ...] = ()  # those that were new
    logged: Logged | None = None  # for an import of sales
    later_id: str | None  # of the import that holds the rows kept for later
    went_to: Literal["interview", "catalog"]
    currency: str
    prices: tuple[Standing, ...]
    in_words: tuple[str, ...]


class Job(Model):
    """A reading by Claude that is waited for."""

    number: int
    deadline: datetime
    row_ids: tuple[str, ...] = ()  # those to read again, with the stronger model


class Import(Record):
    KIND = "import"

    id: str
    at: datetime
    title: str
    digest: str
    kind: ImportKind = "prices"
    file: str | None = None  # its name among the tenant's files, where Claude reads it
    read_in: str = ""  # the business's currency at the time
    currency: str | None = None  # of its bare amounts, for good, once the owner has named one
    edition: int = 0  # of its rows
    job: Job | None = None
    error: str | None = None
    left_out: tuple[LeftOut, ...] = ()
    terms: tuple[str, ...] = ()
    terms_by_sheet: dict[str, list[str]] = Field(default_factory=dict)
    sales: SalesFile | None = None
    decisions: Decisions = Decisions()
    research_id: str | None = None
    result: Added | None = None
    added_as: dict[str, str] = Field(default_factory=dict)  # packages' ids, by their rows'
    confirmed_by: str | None = None  # the request

    @classmethod
    def upgraded(cls, document: Document, stored_format: int) -> Document:
        named = (document.get("result") or {}).get("currency") or document.get("readIn") or None
        return document | {"currency": named} if stored_format == 1 else document

    def key(self) -> tuple[str, ...]:
        return (self.id,)

    def due_at(self) -> datetime | None:
        return self.job.deadline if self.job else None

    def failed(self, why: str) -> Self:
        return self.but(job=None, error=why)


class StoredRow(Record):
    KIND = "import-row"

    import_id: str
    edition: int
    row: Row

    def key(self) -> tuple[str, ...]:
        return (self.import_id, str(self.edition), self.row.id)


class StoredPayments(Record):
    """Some of an import's payments. The file itself is not kept, for what else is in it."""

    KIND = "import-payments"

    import_id: str
    number: int
    payments: tuple[Payment, ...]

    def key(self) -> tuple[str, ...]:
        return (self.import_id, f"{self.number:05d}")


class SeenFile(Record):
    """The import that last added from these very bytes."""

    KIND = "import-seen"

    digest: str
    import_id: str

    def key(self) -> tuple[str, ...]:
        return (self.digest,)


def rows_of(store: TenantStore, batch: Import) -> list[Row]:
    read = [stored.row for stored in store.all(StoredRow, batch.id, str(batch.edition))]
    return with_typed_rows(read, batch)


def with_typed_rows(rows: Sequence[Row], batch: Import) -> list[Row]:
    """They are not stored apart from the decisions, so a refusal leaves none behind."""
    typed = {id_ for id_ in batch.decisions.rows if id_.startswith("t")} - {row.id for row in rows}
    return [*rows, *(typed_row(id_, batch.read_in) for id_ in sorted(typed))]


def stage_rows(store: TenantStore, import_id: str, edition: int, rows: Sequence[Row]) -> None:
    store.stage([StoredRow(import_id=import_id, edition=edition, row=row) for row in rows])


def payments_of(store: TenantStore, import_id: str) -> list[Payment]:
    return [one for stored in store.all(StoredPayments, import_id) for one in stored.payments]


def stage_payments(store: TenantStore, import_id: str, payments: Sequence[Payment]) -> None:
    store.stage(
        [
            StoredPayments.model_construct(
                import_id=import_id, number=n, payments=tuple(payments[n : n + _PAYMENTS_A_RECORD])
            )
            for n in range(0, len(payments), _PAYMENTS_A_RECORD)
        ]
    )


@again_if_stale
def fail_if_overdue(workspace: Workspace, import_id: str) -> None:
    batch = workspace.store.get(Import, import_id)
    if batch.job and batch.job.deadline <= workspace.now():
        workspace.store.commit(batch.failed("Reading this took too long. Send it again."))
