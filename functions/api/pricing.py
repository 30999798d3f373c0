from functions.http.app import lambda_handler
from functions.http.owner import SignedInRoute, owner_router
from shared.pricing.plan import Plan, PlanRequest, answer_request

router = owner_router("/pricing", SignedInRoute)


@router.post("/plan")
def make_plan(request: PlanRequest) -> Plan:
    return answer_request(request)


handler = lambda_handler(router)
