from fastapi import APIRouter, Request

from functions.http.app import lambda_handler, services_of
from shared.core.model import Model

router = APIRouter()


class Health(Model):
    status: str = "ok"


@router.head("/health", include_in_schema=False)  # as uptime monitors ask
@router.get("/health")
def check_health(request: Request) -> Health:
    services_of(request).table.check()
    return Health()


handler = lambda_handler(router)
