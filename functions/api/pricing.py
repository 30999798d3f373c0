from fastapi import APIRouter

from functions.http.app import lambda_handler
from functions.http.owner import SignedInRoute
from shared.pricing.plan import Plan, PlanRequest, answer_request

router = APIRouter(prefix="/v1/pricing", route_class=SignedInRoute)


@router.post("/plan")
def make_plan(request: PlanRequest) -> Plan:
    return answer_request(request)


handler = lambda_handler(router)
