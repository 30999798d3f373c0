from functions.http.app import lambda_handler
from functions.http.owner import Owner, owner_router
from shared.builder.waiting import undo_approval
from shared.business.audit import AuditRecord
from shared.catalog.history import HistoryEntry, history_page, undo
from shared.store.records import Page

router = owner_router("/audit")


@router.get("")
def list_audit(owner: Owner, cursor: str | None = None) -> Page[HistoryEntry]:
    return history_page(owner.store, cursor)


@router.post("/{record_id}/undo")
def undo_change(owner: Owner, record_id: str) -> AuditRecord:
    return undo(owner, record_id, undo_approval)


handler = lambda_handler(router)
