"""An import as its owner reads it."""

from datetime import datetime

from shared.business.audited_records import today_for
from shared.business.workspace import Workspace
from shared.core.model import Model
from shared.imports.batch import Added, Import, ImportKind
from shared.imports.comparison import MarketCheck
from shared.imports.draft import Draft, Entry, Status
from shared.imports.sales.summary import SalesSummary, summary_of_sales
from shared.reading.lists.items import LeftOut, Question
from shared.store.records import Page
from shared.store.tenant import TenantStore


class ImportSummary(Model):
    id: str
    at: datetime
    title: str
    kind: ImportKind
    is_done: bool


class ImportView(ImportSummary):
    status: Status
    error: str | None  # beside rows, it says why there may be more
    rows: tuple[Entry, ...]
    terms: tuple[str, ...]
    sales: SalesSummary | None
    questions: tuple[Question, ...]
    left_out: tuple[LeftOut, ...]
    overflow: str | None
    segments: dict[str, str]  # the names of those that a row can go to, by id
    market: MarketCheck | None
    result: Added | None


def summary_of(batch: Import) -> ImportSummary:
    return ImportSummary(**batch.fields_of(ImportSummary), is_done=batch.result is not None)


def list_imports(store: TenantStore, cursor: str | None) -> Page[ImportSummary]:
    page = store.page(Import, cursor=cursor, newest_first=True)
    return Page(items=tuple(map(summary_of, page.items)), next=page.next)


def view_of(workspace: Workspace, draft: Draft) -> ImportView:
    batch = draft.batch
    asked = [draft.question, *(entry.question for entry in draft.doubtful)]
    return ImportView(
        **dict(summary_of(batch)),
        status=draft.status,
        error=draft.error,
        rows=tuple(draft.entries),
        terms=tuple(draft.terms),
        sales=summary_of_sales(draft, today_for(workspace)) if draft.sales else None,
        questions=tuple(filter(None, asked)),
        left_out=tuple(draft.left_out),
        overflow=None if batch.result else draft.overflow or draft.terms_overflow,
        segments=draft.business.segments,
        market=_market_check(workspace, draft),
        result=batch.result,
    )


def _market_check(workspace: Workspace, draft: Draft) -> MarketCheck | None:
    if draft.batch.research_id is None:
        return None
    from shared.imports.market_check import market_check_of  # most imports need no research

    return market_check_of(workspace, draft)
