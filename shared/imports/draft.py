"""What an import would do now: its rows with the owner's decisions, and their matches."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from shared.business.blocks import Single
from shared.business.segment import MOST_SEGMENTS
from shared.business.service import MOST_SERVICES
from shared.catalog.answering import load_profile
from shared.catalog.catalog import MOST_PACKAGES
from shared.catalog.imported_sales import sales_index
from shared.catalog.pointer import CatalogPointer
from shared.catalog.publishing import load_live
from shared.core.model import Computed
from shared.core.text import counted, quoted
from shared.imports.batch import (
    Action,
    Import,
    RowDecision,
    payments_of,
    rows_of,
    with_typed_rows,
)
from shared.imports.corrections import Currencies, corrected
from shared.imports.fields import would_change
from shared.imports.matching import (
    Business,
    Existing,
    likely_duplicates,
    named_in_short,
    told_apart,
)
from shared.imports.passes import as_sold, block_of
from shared.imports.rows import Row
from shared.imports.sales.reading import SalesReading
from shared.imports.terms import MOST_TERMS, new_terms
from shared.reading.blocks import is_a_block
from shared.reading.lists.items import LeftOut, Option, Question
from shared.store.tenant import TenantStore

Status = Literal["reading", "confirm", "correct", "match", "details", "done", "failed"]
Need = Literal["hours", "segmentId", "unitsPerSale"]
_UNDECIDED = RowDecision()
_ALL_SHEETS = "All of them"


class Entry(Row):
    """A row as it now stands."""

    action: Action | None  # null while it waits for the owner's word
    is_doubtful: bool
    units_per_sale: Computed | None
    segment_id: str | None
    matches: tuple[Existing, ...]
    needs: tuple[Need, ...]


@dataclass(frozen=True)
class Draft:
    batch: Import
    rows: Sequence[Row]
    business: Business
    sales: SalesReading | None = None

    @classmethod
    def load(cls, store: TenantStore, import_id: str) -> "Draft":
        batch = store.get(Import, import_id)
        if batch.sales:  # it fills the answers, even of a live business
            payments, business = (
                payments_of(store, import_id),
                Business.of(load_profile(store), None),
            )
            return cls.of_sales(
                SalesReading(batch.sales, payments, sales_index(store), batch, business)
            )
        live = load_live(store) if store.find(CatalogPointer) else None
        business = Business.of(load_profile(store), live)
        return cls(batch, rows_of(store, batch), business)

    @classmethod
    def of_sales(cls, sales: SalesReading) -> "Draft":
        return cls(sales.batch, with_typed_rows(sales.rows, sales.batch), sales.business, sales)

    def with_batch(self, batch: Import) -> "Draft":
        if self.sales:
            return self.of_sales(replace(self.sales, batch=batch, business=self.business))
        return replace(self, batch=batch, rows=with_typed_rows(self.rows, batch))

    @cached_property
    def currency(self) -> str:
        """The business's, or where that is not settled the one that the list is in."""
        if self.batch.result:
            return self.batch.result.currency
        if self.business.is_currency_settled:
            return self.business.currency
        return self._own_currency or self.business.currency

    @cached_property
    def is_currency_known(self) -> bool:
        """Otherwise it is only the default. A bare "$" could be any dollar."""
        is_stated = self.currency != self.business.currency
        return bool(self.business.is_currency_settled or self.batch.currency or is_stated)

    @cached_property
    def sheets(self) -> Counter[str]:
        """How many rows each of a workbook's sheets gave."""
        return Counter(row.sheet for row in self.rows if row.sheet)

    @property
    def sheet_choices(self) -> dict[str, list[str]]:
        """The sheets that each option of the question stands for."""
        return {name: [name] for name in self.sheets} | {_ALL_SHEETS: list(self.sheets)}

    @cached_property
    def chosen_sheets(self) -> Sequence[str] | None:
        """None until the owner has said, where there is a choice."""
        decisions, offered = self.batch.decisions, self.sheet_choices
        if len(self.sheets) < 2:
            return list(self.sheets)
        pressed = (offered[label] for label in decisions.readings if label in offered)
        return decisions.sheets or next(pressed, None)

    @property
    def question(self) -> Question | None:
        """About the whole file. It comes before any about a row."""
        if self.sales:
            return self.sales.question
        if self.chosen_sheets is not None:
            return None
        return Question(
            cell="the workbook",
            text=f"There are prices on {quoted([*self.sheets], 8)}. Which do you want to use?",
            about="sheet",
            options=tuple(
                Option(label=label, currency=self.currency) for label in self.sheet_choices
            ),
        )

    @property
    def left_out(self) -> list[LeftOut]:
        unchosen = (
            LeftOut(where=f"“{name}”", text=counted(count, "row"), why="a sheet you did not choose")
            for name, count in self.sheets.items()
            if name not in (self.chosen_sheets or self.sheets)
        )
        return [*unchosen, *self.batch.left_out, *(self.sales.left_out if self.sales else ())]

    @property
    def error(self) -> str | None:
        if self.rows or not self.sales:
            return self.batch.error
        found = "; ".join(f"{one.where} ({one.why})" for one in self.left_out)
        why = f"Left out: {found}." if found else "It has none, or all were refunded."
        return f"No sales in {self.sales.currency} were found in this. {why}"

    @property
    def terms(self) -> list[str]:
        """As the owner edited them, or else all but those only on a sheet that was not chosen."""
        batch, wanted = self.batch, {"", *(self.chosen_sheets or self.sheets)}
        if batch.decisions.terms is not None:
            return new_terms(batch.decisions.terms)
        sheets = batch.terms_by_sheet.items()
        found_on = {term: {name for name, own in sheets if term in own} for term in batch.terms}
        return [term for term, names in found_on.items() if not names or names & wanted]

    @property
    def terms_to_add(self) -> list[str]:
        return new_terms(self.terms, self.business.terms)

    @property
    def terms_overflow(self) -> str | None:
        room = MOST_TERMS - len(self.business.terms)
        return _no_room("Your list of terms", room, len(self.terms_to_add))

    @cached_property
    def entries(self) -> list[Entry]:
        batch, wanted = self.batch, {"", *(self.chosen_sheets or self.sheets)}
        # Amounts stay in the currency that they were shown in, whatever the business's becomes.
        bare = batch.currency or self._own_currency or batch.read_in or self.currency
        own = {row.id: batch.decisions.rows.get(row.id, _UNDECIDED) for row in self.rows}
        currencies = Currencies(self.currency, bare)
        rows = [corrected(r, own[r.id], batch, currencies) for r in self.rows if r.sheet in wanted]
        rows = told_apart(rows, self.business.existing)
        headings = {row.segment or row.category for row in rows}
        like = {heading: self.business.segment_like(heading) for heading in headings}
        segments = {r.id: own[r.id].segment_id or like[r.segment or r.category] for r in rows}
        # A segment that the business does not have yet holds nothing to match.
        placed = [(r, segments[r.id] or (f"new {r.segment}" if r.segment else None)) for r in rows]
        matches = likely_duplicates(placed, self.business.existing)
        seen: set[object] = set()
        is_repeat = {}
        for row in rows:
            key = (row.name.casefold(), row.segment, row.price, row.per, row.hours, row.description)
            is_repeat[row.id] = key in seen
            seen.add(key)

        def entry(row: Row) -> Entry:
            found = matches.get(row.id, [])
            if self.sales and not found:  # a till may have several names for one service
                found = named_in_short(row, self.business.existing)
            return self._entry(row, own[row.id], segments[row.id], found, is_repeat[row.id])

        # Blocks come last, because each may cover what another row adds or changes.
        blocks = {row.id: block for row in rows if (block := block_of(row))}
        entries = {row.id: entry(row) for row in rows if row.id not in blocks}
        singles = self._singles([*entries.values()]) if blocks else []
        for row in (row for row in rows if row.id in blocks):
            held, readings = next(iter(matches.get(row.id, [])), None), batch.decisions.readings
            entries[row.id] = entry(
                as_sold(row, blocks[row.id], own[row.id], held, singles, readings)
            )
        return [entries[row.id] for row in rows]

    def to(self, *actions: Action | None) -> list[Entry]:
        return [entry for entry in self.entries if entry.action in actions]

    @cached_property
    def dropped_ids(self) -> set[str]:
        """The rows that the owner skipped, and that are not for anything they already sell."""
        return {entry.id for entry in self.to("skip") if not entry.matches}

    @property
    def doubtful(self) -> list[Entry]:
        return [entry for entry in self.to(None) if entry.is_doubtful]

    @property
    def duplicates(self) -> list[Entry]:
        return [entry for entry in self.to(None) if not entry.is_doubtful]

    @cached_property
    def overflow(self) -> str | None:
        """Why they do not all fit, where they do not."""
        business, new = self.business, self.to("add")
        if business.live is None:
            room = MOST_SERVICES - len(business.existing)
            return _no_room("Your list of services", room, len(new))
        wanted = {business.segments.get(e.segment_id or "", e.segment) for e in new} - {""}
        groups = len({*business.segments.values(), *wanted})
        if groups > MOST_SEGMENTS:
            return f"A catalog holds {MOST_SEGMENTS} customer groups, and this would make {groups}."
        return _no_room("Your catalog", MOST_PACKAGES - len(business.existing), len(new))

    @property
    def status(self) -> Status:
        batch = self.batch
        if batch.job:
            return "reading"
        if batch.result:
            return "done"
        if not self.rows:
            return "failed"
        if self.question or not batch.decisions.is_confirmed:
            return "confirm"
        if self.doubtful:
            return "correct"
        return "match" if self.duplicates or self.overflow or self.terms_overflow else "details"

    def _entry(
        self,
        row: Row,
        own: RowDecision,
        segment: str | None,
        matches: list[Existing],
        is_repeat: bool,
    ) -> Entry:
        decisions, business = self.batch.decisions, self.business
        is_doubtful = row.confidence == "low"
        action = self._action(row, own, matches, is_repeat)
        is_new, updated = action == "add", matches[0] if action == "update" else None
        if is_new and not segment and not row.segment:
            sole = next(iter(business.segments)) if len(business.segments) == 1 else None
            segment = decisions.segment_id or sole
        is_untimed = is_new or (matches and not matches[0].hours)
        is_booked = row.is_booked and (is_new or not matches or matches[0].is_booked)
        takes_time = is_booked and not row.parts and row.unseen_hours is None
        hours = row.hours or (decisions.hours if is_untimed and takes_time else row.hours)
        is_newly_by_area = row.per == "sqft" and (is_new or (updated and updated.per != "sqft"))
        has_units = own.units_per_sale or "unitsPerSale" in row.extras
        lacks: dict[Need, object] = {
            "hours": takes_time and not hours and (is_new or (updated and not updated.hours)),
            "segmentId": is_new and business.live and not (segment or row.segment),
            "unitsPerSale": is_newly_by_area and not has_units,
        }
        return Entry.model_construct(
            **dict(row.but(hours=hours)),
            action=action,
            is_doubtful=is_doubtful,
            units_per_sale=own.units_per_sale,
            segment_id=segment,
            matches=tuple(matches),
            needs=tuple(need for need, is_lacking in lacks.items() if is_lacking),
        )

    def _action(
        self, row: Row, own: RowDecision, matches: list[Existing], is_repeat: bool
    ) -> Action | None:
        decisions, sales = self.batch.decisions, self.sales
        put_off: Action = "log" if sales else "later"
        if own.action in ("skip", "later", "log"):
            return "skip" if own.action == "skip" else put_off
        if sales and not (own.name or sales.name_of(row.id)):
            return "log"
        if row.confidence == "low":
            return put_off if decisions.doubtful == "later" else decisions.doubtful
        if not sales and own.action != "add" and (is_repeat or self._is_held(row, own, matches)):
            return "skip"
        is_same = sales and matches and matches[0].name.casefold() == row.name.casefold()
        chosen = own.action or decisions.duplicates or ("update" if is_same else None)
        action = chosen if matches else "add"
        is_left = action == "add" and self._only is not None and row.id not in self._only
        return put_off if is_left else action

    def _is_held(self, row: Row, own: RowDecision, matches: list[Existing]) -> bool:
        if self.batch.added_as.get(row.id) in self._held_ids:
            return True
        live = self.business.live
        return bool(matches) and not would_change(row, own.units_per_sale, matches, live)

    def _singles(self, entries: Sequence[Entry]) -> list[Single]:
        """What would be on sale once these were added, at the prices that they give."""
        newer = {e.matches[0].id: e for e in entries if e.matches and e.action in ("update", None)}

        def single(one: Existing | Entry, latest: Existing | Entry, id_: str | None) -> Single:
            minutes = one.appointment_minutes
            hours = round(minutes / 60, 4) if minutes else latest.hours or one.hours
            return Single(one.name, latest.price, one.per == "hour", hours, id_)

        held = (one for one in self.business.existing if one.is_booked and not is_a_block(one.name))
        new = (e for e in entries if e.action == "add" or not (e.action or e.matches))
        return [
            *(single(o, newer.get(o.id, o), o.id if self.business.live else None) for o in held),
            *(single(entry, entry, None) for entry in new if entry.is_booked and entry.name),
        ]

    @cached_property
    def _own_currency(self) -> str | None:
        stated = Counter(row.currency for row in self.rows if row.currency_mark)
        return stated.most_common(1)[0][0] if stated else self.batch.currency

    @cached_property
    def _held_ids(self) -> set[str]:
        return {one.id for one in self.business.existing}

    @cached_property
    def _only(self) -> set[str] | None:
        only = self.batch.decisions.only
        return None if only is None else set(only)


def _no_room(where: str, room: int, count: int) -> str | None:
    return f"{where} has room for {room} more, and {count} are new." if count > room else None
