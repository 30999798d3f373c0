from functions.http.app import lambda_handler
from functions.http.owner import Owner, owner_router
from shared.advisor.config import ConfigPatch, ConfigView, update_config, view_config

router = owner_router("/advisor/config")


@router.get("")
def get_advisor_config(owner: Owner) -> ConfigView:
    return view_config(owner.store)


@router.patch("")
def patch_advisor_config(owner: Owner, patch: ConfigPatch) -> ConfigView:
    return update_config(owner, patch)


handler = lambda_handler(router)
