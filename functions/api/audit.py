from functions.http.app import lambda_handler
from functions.http.owner import Owner, owner_router
from shared.business.audit import AuditRecord
from shared.store.records import Page

router = owner_router("/audit")


@router.get("")
def list_audit(owner: Owner, cursor: str | None = None) -> Page[AuditRecord]:
    return owner.store.page(AuditRecord, cursor=cursor, newest_first=True)


handler = lambda_handler(router)
