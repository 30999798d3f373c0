"""Deleting an account. It is closed to writes first, so work in flight brings nothing back."""

from collections.abc import Callable
from datetime import datetime, timedelta

from shared.account.example import sample_of
from shared.aws.files import Files
from shared.aws.users import Users
from shared.business.journey import load_journey
from shared.business.mailbox import load_mailbox
from shared.catalog.pointer import CatalogPointer
from shared.store.records import SlugClaim
from shared.store.tenant import TenantStore

# Longer than any Lambda runs. A file can still land after the closing, and is then swept up.
_SWEPT_AGAIN_AFTER = timedelta(minutes=6)


def delete_owner(
    tenant_id: str,
    store_of: Callable[[str], TenantStore],
    files_of: Callable[[str], Files],
    users: Users | None,
    now: datetime,
) -> None:
    """With their example and their sign-in. Whatever this has no time to erase, the sweep does."""
    stores = [store_of(id_) for id_ in (tenant_id, sample_of(tenant_id))]
    for store in stores:
        close_account(store, now)
    if users:
        users.delete(tenant_id)
    for store in stores:
        erase(store, files_of(store.tenant_id))


def close_account(store: TenantStore, now: datetime) -> None:
    store.whole.close(now + _SWEPT_AGAIN_AFTER)
    _take_down(store)


def erase(store: TenantStore, files: Files) -> None:
    _take_down(store)
    store.whole.erase()
    for name in files.names():
        files.delete(name)


def finish_erasing(store: TenantStore, files: Files) -> None:
    erase(store, files)
    store.whole.close(None)


def claimed_slug(store: TenantStore) -> str | None:
    pointer = store.find(CatalogPointer)
    return pointer.slug if pointer else load_journey(store).kept_slug


def _take_down(store: TenantStore) -> None:
    """Its public addresses, while the records that name them are still there."""
    slug, token = claimed_slug(store), load_mailbox(store).token
    claims = [SlugClaim(slug)] if slug else []
    if token:
        claims.append(SlugClaim(token, "unsubscribe"))
    store.whole.give_up(*claims)
