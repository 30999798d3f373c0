"""Taking in a price list. Nothing is stored until it is known to be readable."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256

from shared.aws.files import Files
from shared.aws.queue import Sender
from shared.business.allowance import Allowance, load_allowance
from shared.business.answers import Service
from shared.business.profile import load_profile
from shared.business.workspace import Workspace
from shared.catalog.live import Catalog
from shared.core.amounts import check_amounts, currency_named_in
from shared.core.config import Limits
from shared.core.errors import Conflict, Invalid, NotFound, Stale, Unavailable
from shared.core.model import Model
from shared.core.text import shortened
from shared.imports.batch import READ_WITHIN, Decisions, Import, Job, SeenFile, rows_of, stage_rows
from shared.imports.reading import kinds
from shared.imports.reading.lines import is_prose
from shared.imports.reading.lists import read_text, read_workbook
from shared.imports.rows import LeftOut, Reading, Row, Source, row_id, with_id
from shared.pricing.stated_goal import DEFAULT_CURRENCY
from shared.store.tenant import TenantStore, again_if_stale

_PHOTO_SIDE = 2000  # pixels
_LONGEST_PROSE = 40_000  # characters
_MOST_LEFT_OUT = 200
_MOST_READ_AGAIN = 50


class Errand(Model):
    """The queue's message: ids only."""

    tenant_id: str
    import_id: str
    number: int
    correlation_id: str


@dataclass(frozen=True)
class Readers:
    """What it takes to have Claude read. With no `queue`, there is no Claude."""

    files: Files
    queue: Sender | None
    limits: Limits


def home_currency(store: TenantStore) -> tuple[str, bool]:
    """The business's, and whether that is settled."""
    if catalog := store.find(Catalog):
        return catalog.terms.currency, True
    profile = load_profile(store)
    return profile.answers.currency or DEFAULT_CURRENCY, profile.stated_currency is not None


def receive(workspace: Workspace, readers: Readers, content: bytes, title: str) -> Import:
    store = workspace.store
    if repeated := store.find(Import, workspace.request_id):
        return repeated
    home = home_currency(store)[0]
    batch = Import(
        id=workspace.request_id,
        at=workspace.now(),
        title=shortened(title, 120),
        read_in=home,
        digest=sha256(content).hexdigest(),
    )
    if seen := store.find(SeenFile, batch.digest):
        return _as_last_time(workspace, batch, store.get(Import, seen.import_id))
    kind = kinds.kind_of(content)
    if kind == "workbook":
        return _keep(workspace, batch, read_workbook(content, home))
    if kind == "text":
        reading = read_text(text := kinds.text_of(content), home)
        is_wordy = is_prose(reading) and len(text) <= _LONGEST_PROSE and len(text.split()) > 3
        if is_wordy and readers.queue is not None:
            return _send(workspace, readers, batch, "txt", text.encode())
        return _keep(workspace, batch, reading)
    return _send(workspace, readers, batch, *_for_claude(readers, kind, content))


def receive_service(workspace: Workspace, service: Service) -> Import:
    """One service typed by hand, which then takes the same path as a file's rows."""
    home, is_settled = home_currency(workspace.store)
    currency = home if is_settled else currency_named_in(service) or home
    check_amounts(service, currency)
    if service.price is None:
        raise Invalid("invalid_input", "price: is required; add it.")
    typed = {"name", "price", "per", "hours", "direct_cost", "description"}
    row = Row(
        **service.model_dump(include=typed),
        currency=currency,
        currency_mark=None if currency == home else currency,
        extras={"unitsPerSale": str(service.units_per_sale)} if service.units_per_sale else {},
        source=Source(where="what you typed", text=service.name),
    )
    batch = Import(
        id=workspace.request_id,
        at=workspace.now(),
        title=service.name,
        digest=workspace.request_id,
        decisions=Decisions(is_confirmed=True),
    )
    return workspace.store.find(Import, batch.id) or _keep(workspace, batch, Reading([row], []))


@again_if_stale
def read_again(
    workspace: Workspace, readers: Readers, import_id: str, row_ids: Sequence[str]
) -> Import:
    """Those rows, or all that are doubtful, with the stronger model."""
    batch = workspace.store.get(Import, import_id)
    if readers.queue is None:
        raise Conflict("engine_unavailable", "Reading again needs Claude. Add the detail yourself.")
    if batch.job or batch.result:
        return batch
    rows = rows_of(workspace.store, batch)
    if set(row_ids) - {row.id for row in rows}:
        raise NotFound("row")
    wanted = tuple(row_ids or (row.id for row in rows if row.confidence == "low"))
    if not wanted:
        raise Conflict("nothing_doubtful", "No row is in doubt.")
    return _queued(workspace, readers, batch, wanted[:_MOST_READ_AGAIN])


def send_errand(workspace: Workspace, queue: Sender, batch: Import) -> None:
    assert batch.job
    ids = {"tenant_id": workspace.store.tenant_id, "correlation_id": workspace.correlation_id}
    queue.send(Errand(**ids, import_id=batch.id, number=batch.job.number))


def numbered(rows: Sequence[Row]) -> list[Row]:
    return [with_id(row, row_id(number)) for number, row in enumerate(rows, 1)]


def _for_claude(readers: Readers, kind: kinds.Kind, content: bytes) -> tuple[str, bytes]:
    if kind == "pdf":
        kinds.check_pdf(content)
        what, prepared = "A PDF", ("pdf", content)
    else:
        from shared.core.pictures import remade  # only a photo should wait for Pillow to load

        what, prepared = "A photo", ("webp", remade(content, _PHOTO_SIDE))
    if readers.queue is None:
        detail = f"{what} needs Claude. Without it, Shingle reads {kinds.WITHOUT_A_MODEL}."
        raise Invalid("needs_claude", detail)
    return prepared


def _keep(workspace: Workspace, batch: Import, reading: Reading) -> Import:
    if not reading.rows:
        detail = f"No prices were found in this. Shingle reads {kinds.WITHOUT_A_MODEL}."
        raise Invalid("no_prices", detail)
    left_out = reading.left_out
    if more := len(left_out[_MOST_LEFT_OUT:]):
        rest = LeftOut(where=f"{more} more lines", text="", why="no price")
        left_out = [*left_out[:_MOST_LEFT_OUT], rest]
    stage_rows(workspace.store, batch.id, 0, numbered(reading.rows))
    with suppress(Stale):  # a repeat of this request came first
        workspace.store.commit(batch.model_copy(update={"left_out": tuple(left_out)}))
    return workspace.store.get(Import, batch.id)


def _as_last_time(workspace: Workspace, batch: Import, earlier: Import) -> Import:
    """With the owner's corrections, so that each row finds what it was added as."""
    rows = {
        id_: one.model_copy(update={"action": None, "segment_id": None})
        for id_, one in earlier.decisions.rows.items()
    }
    decisions = Decisions(rows=rows, readings=earlier.decisions.readings)
    kept = {name: getattr(earlier, name) for name in ("file", "read_in", "added_as")}
    again = batch.model_copy(update={"decisions": decisions, **kept})
    reading = Reading(rows_of(workspace.store, earlier), list(earlier.left_out))
    return _keep(workspace, again, reading)


def _send(
    workspace: Workspace, readers: Readers, batch: Import, ending: str, content: bytes
) -> Import:
    name = f"imports/{batch.id}.{ending}"
    _admitted(workspace, readers)
    readers.files.put(name, content)
    return _send_stored(workspace, readers, batch.model_copy(update={"file": name}))


@again_if_stale
def _send_stored(workspace: Workspace, readers: Readers, batch: Import) -> Import:
    return workspace.store.find(Import, batch.id) or _queued(workspace, readers, batch, ())


def _admitted(workspace: Workspace, readers: Readers) -> Allowance:
    allowance = load_allowance(workspace)
    if allowance.is_spent(readers.limits):
        detail = f"Today's use of Claude is spent. Try tomorrow, or send {kinds.WITHOUT_A_MODEL}."
        raise Conflict("daily_cap_reached", detail)
    return allowance.admitting(workspace.now(), readers.limits)


def _queued(
    workspace: Workspace, readers: Readers, batch: Import, row_ids: tuple[str, ...]
) -> Import:
    assert readers.queue is not None
    job = Job(number=batch.version + 1, deadline=workspace.now() + READ_WITHIN, row_ids=row_ids)
    waiting = batch.model_copy(update={"job": job, "error": None})
    workspace.store.commit(waiting, _admitted(workspace, readers))
    try:
        send_errand(workspace, readers.queue, waiting)
    except Unavailable as trouble:
        workspace.store.commit(waiting.saved().failed(trouble.detail))
    return workspace.store.get(Import, batch.id)
