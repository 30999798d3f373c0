from functions.http.app import lambda_handler
from functions.http.owner import Owner, WorkspaceRoute, owner_router
from shared.advisor.scenarios import Scenario, WhatIf, try_out
from shared.catalog.publishing import Live

router = owner_router("/pricing", WorkspaceRoute)


@router.post("/what-if")
def what_if(owner: Owner, scenario: Scenario) -> WhatIf:
    return try_out(Live.load(owner.store).shop, scenario)


handler = lambda_handler(router)
