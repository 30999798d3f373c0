from typing import Literal

from functions.http.app import lambda_handler
from functions.http.owner import Owner, Wired, WorkspaceRoute, owner_router
from functions.logs import logger
from functions.public_pictures import WITHDRAWS_PICTURES
from shared.account.deletion import delete_owner
from shared.account.example import is_sample
from shared.aws.users import UserPool
from shared.core.errors import Conflict
from shared.core.model import Model

router = owner_router("/account", WorkspaceRoute)


class Deletion(Model):
    confirm: Literal["delete my account"]


class Deleted(Model):
    is_deleted: bool = True


@router.post("/deletion", dependencies=WITHDRAWS_PICTURES)
def delete_account(owner: Owner, services: Wired, _confirmed: Deletion) -> Deleted:
    """Whatever this has no time to erase, the sweep does."""
    tenant_id = owner.store.tenant_id
    if is_sample(tenant_id):
        detail = "This would erase your own business too. Leave the example first."
        raise Conflict("in_example", detail)
    pool_id = services.config.user_pool_id
    users = UserPool(services.connection, pool_id) if pool_id else None
    delete_owner(tenant_id, services.table.of_tenant, services.files, users, owner.now())
    logger.info("account deleted")
    return Deleted()


handler = lambda_handler(router)
