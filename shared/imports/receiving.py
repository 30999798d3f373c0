"""Taking in a price list, or sales. Nothing is stored until it is known to be readable."""

from contextlib import suppress
from hashlib import sha256
from typing import Any

from shared.business.audited_records import today_for
from shared.business.service import Service, Sold
from shared.business.workspace import Workspace
from shared.catalog.answering import load_profile
from shared.catalog.imported_sales import SalesIndex
from shared.core.errors import Invalid, Stale, TooLarge
from shared.core.text import counted, shortened
from shared.imports import file_kinds as kinds
from shared.imports.batch import Decisions, Import, SeenFile, rows_of, stage_payments, stage_rows
from shared.imports.draft import Draft
from shared.imports.matching import Business, home_currency
from shared.imports.reading_queue import Readers, send_file
from shared.imports.rows import TYPED, Row, numbered, row_of
from shared.imports.sales.finding import sheets_of_sales
from shared.imports.sales.reading import SalesReading
from shared.imports.terms import new_terms, terms_that_fit
from shared.imports.workbook import read_workbook
from shared.reading.amounts import check_amounts, currency_named_in
from shared.reading.lists.items import LeftOut, Reading, Source
from shared.reading.lists.typed import is_prose
from shared.reading.lists.whole import read_text
from shared.reading.sales.exports import Layout
from shared.reading.sales.file import read_sales
from shared.reading.tables.sheets import Sheet
from shared.store.tenant import TenantStore

_PHOTO_SIDE = 2000  # pixels
_LONGEST_PROSE = 40_000  # characters
_MOST_LEFT_OUT = 200


def receive(workspace: Workspace, readers: Readers, content: bytes, title: str) -> Import:
    store = workspace.store
    if repeated := store.find(Import, workspace.request_id):
        return repeated
    home, is_settled = home_currency(store)
    batch = Import(
        id=workspace.request_id,
        at=workspace.now(),
        title=shortened(title, 120),
        read_in=home,
        currency=home if is_settled else None,
        digest=sha256(content).hexdigest(),
    )
    seen, kind = store.find(SeenFile, batch.digest), kinds.kind_of(content)
    earlier = store.get(Import, seen.import_id) if seen else None
    sheets, other_sheets = sheets_of_sales(kind, content)
    if sheets:
        decisions = _decided_before(earlier) if earlier and earlier.sales else Decisions()
        return _keep_sales(workspace, batch.but(decisions=decisions), sheets, other_sheets)
    if earlier:
        return _as_last_time(workspace, batch, earlier)
    if kind == "workbook":
        return _keep_reading(workspace, batch, read_workbook(content, home))
    if kind == "text":
        reading = read_text(text := kinds.text_of(content), home)
        is_wordy = is_prose(reading) and len(text) <= _LONGEST_PROSE and len(text.split()) > 3
        if is_wordy and readers.queue is not None:
            return send_file(workspace, readers, batch, "txt", text.encode())
        return _keep_reading(workspace, batch, reading)
    return send_file(workspace, readers, batch, *_for_claude(readers, kind, content))


def receive_service(workspace: Workspace, service: Service) -> Import:
    """One service typed by hand, which then takes the same path as a file's rows."""
    home, is_settled = home_currency(workspace.store)
    currency = home if is_settled else currency_named_in(service) or home
    check_amounts(service, currency)
    if service.price is None:
        raise Invalid("invalid_input", "price: is required; add it.")
    typed = {"name", "price", "per", "hours", "direct_cost", "description", *Sold.model_fields}
    row = Row(
        **{name: value for name, value in service if name in typed and value is not None},
        currency=currency,
        currency_mark=None if currency == home else currency,
        extras={"unitsPerSale": str(service.units_per_sale)} if service.units_per_sale else {},
        source=Source(where=TYPED, text=service.name),
    )
    batch = Import(
        id=workspace.request_id,
        at=workspace.now(),
        title=service.name,
        digest=workspace.request_id,
        read_in=home,
        currency=home if is_settled else None,
        decisions=Decisions(is_confirmed=True),
    )
    return workspace.store.find(Import, batch.id) or _keep(workspace, batch, [row], [])


def _for_claude(readers: Readers, kind: kinds.Kind, content: bytes) -> tuple[str, bytes]:
    if readers.queue is not None:
        return _prepared(kind, content)
    what = "A PDF" if kind == "pdf" else "A photo"
    detail = f"{what} needs Claude. Without it, Shingle reads {kinds.WITHOUT_A_MODEL}."
    try:
        _prepared(kind, content)
    except (Invalid, TooLarge) as fault:  # second, because mending it would not be enough
        fault.detail = f"{detail} Even with Claude, this one would be refused: {fault.detail}"
        raise
    raise Invalid("needs_claude", detail)


def _prepared(kind: kinds.Kind, content: bytes) -> tuple[str, bytes]:
    if kind == "pdf":
        kinds.check_pdf(content)
        return "pdf", content
    from shared.core.pictures import remade  # only a photo should wait for Pillow to load

    kinds.check_picture(content)
    return "webp", remade(content, _PHOTO_SIDE)


def _keep_reading(workspace: Workspace, batch: Import, reading: Reading) -> Import:
    terms, unfit = terms_that_fit(reading.terms)
    rows = [row_of(item) for item in reading.rows]
    on_sheets = reading.terms_by_sheet.items()
    by_sheet = {name: [t for t in terms if not new_terms([t], own)] for name, own in on_sheets}
    batch = batch.but(terms=tuple(terms), terms_by_sheet=by_sheet)
    return _keep(workspace, batch, rows, [*unfit, *reading.left_out])


def _keep(workspace: Workspace, batch: Import, rows: list[Row], left_out: list[LeftOut]) -> Import:
    if not rows:
        detail = f"No prices were found in this. Shingle reads {kinds.WITHOUT_A_MODEL}."
        raise Invalid("no_prices", detail)
    if more := len(left_out[_MOST_LEFT_OUT:]):
        rest = LeftOut(where=f"{more} more lines", text="", why="too many to list")
        left_out = [*left_out[:_MOST_LEFT_OUT], rest]
    stage_rows(workspace.store, batch.id, 0, numbered(rows))
    return _committed(workspace.store, batch.but(left_out=tuple(left_out)))


def _keep_sales(
    workspace: Workspace, batch: Import, sheets: list[tuple[Sheet, Layout]], other_sheets: int
) -> Import:
    store, business = workspace.store, Business.of(load_profile(workspace.store), None)
    own_names = (one.name for one in business.existing)
    file, payments, left_out = read_sales(sheets, today_for(workspace), own_names)
    if other_sheets:  # not named, because a sheet's name may be a client's
        left_out.append(LeftOut(where=counted(other_sheets, "sheet"), text="", why="not of sales"))
    batch = batch.but(kind="sales", sales=file, left_out=tuple(left_out))
    draft = Draft.of_sales(SalesReading(file, payments, SalesIndex(), batch, business))
    if not draft.rows:
        raise Invalid("no_sales", draft.error or "")
    stage_payments(store, batch.id, payments)
    return _committed(store, batch)


def _committed(store: TenantStore, batch: Import) -> Import:
    with suppress(Stale):  # a repeat of this request came first
        store.commit(batch)
    return store.get(Import, batch.id)


def _decided_before(earlier: Import) -> Decisions:
    """Whether to add a row is asked again. A row of sales that was left out stays out."""
    before = earlier.decisions
    undone: dict[str, Any] = {} if earlier.sales else {"action": None}
    rows = {id_: one.but(segment_id=None, **undone) for id_, one in before.rows.items()}
    kept = {name: getattr(before, name) for name in ("readings", "sheets", "terms", "part_year")}
    return Decisions(rows=rows).but(**kept)


def _as_last_time(workspace: Workspace, batch: Import, earlier: Import) -> Import:
    """With the owner's corrections, so that each row finds what it was added as."""
    same = ("file", "read_in", "currency", "added_as", "terms", "terms_by_sheet")
    kept = {name: getattr(earlier, name) for name in same}
    again = batch.but(decisions=_decided_before(earlier), **kept)
    read = [row for row in rows_of(workspace.store, earlier) if row.source.where != TYPED]
    return _keep(workspace, again, read, list(earlier.left_out))
