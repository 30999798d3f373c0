from functions.http.app import lambda_handler
from functions.http.owner import Owner, Wired, owner_router
from shared.builder import starting
from shared.builder.build import BuildView
from shared.core.model import Model

router = owner_router("/builds")


class NoFields(Model):
    """A build takes its answers from the interview, so any sent here are refused, not ignored."""


@router.post("", status_code=202)
def start_build(owner: Owner, services: Wired, _body: NoFields | None = None) -> BuildView:
    return starting.start_build(owner, services.workflow)


@router.get("/{build_id}")
def get_build(owner: Owner, build_id: str) -> BuildView:
    return starting.view_build(owner, build_id)


@router.post("/{build_id}/retry", status_code=202)
def retry_build(
    owner: Owner, services: Wired, build_id: str, _body: NoFields | None = None
) -> BuildView:
    return starting.retry_build(owner, services.workflow, build_id)


handler = lambda_handler(router)
