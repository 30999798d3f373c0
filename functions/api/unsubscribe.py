"""The link in every mail. Opening it only asks, because mail scanners open links too."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from functions.http.app import lambda_handler, services_of
from functions.web.pages import NO_SUCH_PAGE, page
from shared.business.mailbox import load_mailbox, set_subscription
from shared.core.errors import NotFound

router = APIRouter(default_response_class=HTMLResponse, responses=NO_SUCH_PAGE)


@router.get("/unsubscribe/{token}")
def ask_to_unsubscribe(request: Request, token: str) -> HTMLResponse:
    try:
        store = services_of(request).table.of_unsubscribe_link(token)
    except NotFound:
        return page("unsubscribe.html", 404, state="unknown")
    return page("unsubscribe.html", state="asking" if load_mailbox(store).is_subscribed else "done")


@router.post("/unsubscribe/{token}")
def unsubscribe(request: Request, token: str) -> HTMLResponse:
    services = services_of(request)
    try:
        tenant_id = services.table.of_unsubscribe_link(token).tenant_id
    except NotFound:
        return page("unsubscribe.html", 404, state="unknown")
    set_subscription(services.workspace(tenant_id, "owner", request.state.correlation_id), False)
    return page("unsubscribe.html", state="done")


handler = lambda_handler(router)
