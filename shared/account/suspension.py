"""Suspending an account and restoring it. Nothing is erased, and either can be sent again."""

from datetime import datetime

from shared.account.deletion import claimed_slug
from shared.business.notifications import Notification, notice
from shared.business.workspace import Workspace
from shared.core.errors import AccountSuspended
from shared.core.text import counted
from shared.diary.open_bookings import OpenBooking
from shared.store.records import Removal
from shared.store.tenant import TenantStore, again_if_stale
from shared.store.whole import AccountSuspension

_MEANWHILE = (
    "While it is suspended, your storefront and your clients' own pages are down. A client who "
    "opens theirs is asked to get in touch with you, and is not told why. Booked jobs are not "
    "cancelled, so it is for you to keep them or call them off. A waiting request expires when "
    "its time passes."
)


def is_suspended(store: TenantStore) -> bool:
    return store.find(AccountSuspension) is not None


@again_if_stale
def suspend(workspace: Workspace, example: TenantStore, reason: str, contact: str) -> None:
    held = workspace.store.find(AccountSuspension)
    if held is None or reason not in ("", held.reason):
        suspension = (held or AccountSuspension(at=workspace.now())).but(reason=reason)
        record = workspace.audit("account.suspended", held, suspension)
        text = f"{AccountSuspended(reason, contact).detail}\n\n{_MEANWHILE}"
        workspace.store.commit(suspension, record, notice(workspace, "account_suspended", text))
    # Last, because from here on no new address can be claimed.
    _withhold_storefronts(True, workspace.store, example)


@again_if_stale
def restore(workspace: Workspace, example: TenantStore) -> None:
    # First, so that an account is never shown as restored with its storefront still down.
    _withhold_storefronts(False, workspace.store, example)
    if held := workspace.store.find(AccountSuspension):
        told = notice(workspace, "account_restored", _welcome_back(workspace.store, held.at))
        workspace.store.commit(Removal(held), workspace.audit("account.restored", held, None), told)


def _welcome_back(store: TenantStore, since: datetime) -> str:
    statuses = [booking.status for booking in store.all(OpenBooking)]
    waiting = statuses.count("requested")
    expired = sum(
        told.kind == "booking_expired" and told.at >= since for told in store.all(Notification)
    )
    sentences = ["Whoever runs Shingle has restored your account, and you can use it as before."]
    if waiting:
        sentences.append(f"You have {counted(waiting, 'request')} waiting for your answer.")
    if expired:
        sentences.append(f"{counted(expired, 'request')} expired while it was suspended.")
    if statuses or expired:
        sentences.append("Your clients were sent nothing meanwhile, and their pages were down.")
    return " ".join(sentences)


def _withhold_storefronts(is_withheld: bool, *stores: TenantStore) -> None:
    for store in stores:
        if slug := claimed_slug(store):
            store.whole.withhold(slug, is_withheld)
