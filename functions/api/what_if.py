from fastapi import APIRouter

from functions.http.app import lambda_handler
from functions.http.owner import Owner, WorkspaceRoute
from shared.advisor.scenarios import Scenario, WhatIf, try_out
from shared.catalog.publishing import Live

router = APIRouter(prefix="/v1/pricing", route_class=WorkspaceRoute)


@router.post("/what-if")
def what_if(owner: Owner, scenario: Scenario) -> WhatIf:
    return try_out(Live.load(owner.store).shop, scenario)


handler = lambda_handler(router)
