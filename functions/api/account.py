from typing import Literal

from functions.http.app import lambda_handler
from functions.http.owner import Owner, Wired, WorkspaceRoute, owner_router
from functions.http.tokens import sample_of
from functions.logs import logger
from shared.account.deletion import close_account, erase
from shared.aws.users import delete_user
from shared.core.model import Model

router = owner_router("/account", WorkspaceRoute)


class Deletion(Model):
    confirm: Literal["delete my account"]


class Deleted(Model):
    is_deleted: bool = True


@router.post("/deletion")
def delete_account(owner: Owner, services: Wired, _confirmed: Deletion) -> Deleted:
    """Whatever this has no time to erase, the sweep does."""
    tenant_id = owner.store.tenant_id.removesuffix(sample_of(""))
    stores = [services.table.of_tenant(id_) for id_ in (tenant_id, sample_of(tenant_id))]
    for store in stores:
        close_account(store, owner.now())
    if pool_id := services.config.user_pool_id:
        delete_user(services.connection, pool_id, tenant_id)
    for store in stores:
        erase(store, services.files(store.tenant_id))
    logger.info("account deleted")
    return Deleted()


handler = lambda_handler(router)
