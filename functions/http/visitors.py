"""Routes under /s/{slug} for someone with no account: whose storefront it is, and small bodies."""

from dataclasses import dataclass
from functools import cached_property

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData

from functions.http.app import services_of, storefront_url
from functions.http.bodies import CheckedRequest, JsonRoute, Respond
from functions.web.pages import business_page, page
from shared.account.example import is_sample
from shared.bookings import wording
from shared.business.workspace import Workspace
from shared.catalog.branding import Branding, load_branding
from shared.catalog.pointer import CatalogPointer
from shared.core.errors import NotFound, TooLarge

# The longest message, in the script that takes the most bytes to send, and the other fields.
BODY_LIMIT = 32 * 1024
_MOST_FIELDS = 250  # room to tick every add-on in a catalog, and be told that it is too many
_FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")
PRIVATE = {
    "Cache-Control": "no-store",
    "X-Robots-Tag": "noindex, nofollow",
    # With no-referrer, a browser posts a page's forms with `Origin: null`, which is refused.
    "Referrer-Policy": "same-origin",
}


@dataclass(frozen=True)
class Visit:
    workspace: Workspace
    pointer: CatalogPointer
    url: str  # the storefront's

    @cached_property
    def branding(self) -> Branding:
        return load_branding(self.workspace.store)

    def page(self, template: str, status: int = 200, **values: object) -> HTMLResponse:
        return business_page(
            template,
            self.pointer.details,
            self.branding,
            self.url,
            status,
            "booking.css",
            is_example=is_sample(self.workspace.store.tenant_id),
            wording=wording,
            **values,
        )


def visit_of(request: Request, slug: str) -> Visit:
    services = services_of(request)
    store = services.table.of_storefront(slug)
    pointer = store.find(CatalogPointer)
    if pointer is None:  # an address outlives its storefront
        raise NotFound("storefront")
    workspace = services.workspace(store.tenant_id, "client", request.state.correlation_id)
    return Visit(workspace, pointer, storefront_url(request, slug))


def form_of(request: Request) -> FormData | None:
    form: FormData | None = request.state.form
    return form


def _check_size(size: int) -> None:
    if size > BODY_LIMIT:
        detail = f"This is over the limit of {BODY_LIMIT // 1024} KB. Send less."
        raise TooLarge("too_large", detail)


class VisitorRoute(JsonRoute):
    """Takes a small form or small JSON. Nothing that it answers is indexed or cached."""

    async def read(self, request: CheckedRequest) -> None:
        await request.read_bytes(_check_size)
        request.state.form = None
        if request.headers.get("content-type", "").lower().startswith(_FORM_TYPES):
            request.state.form = await request.form(max_files=0, max_fields=_MOST_FIELDS)
        else:
            await request.read_document()

    async def answer(self, request: Request, respond: Respond) -> Response:
        try:
            response = await self.respond(request, respond)
        except NotFound:
            if not (self.response_class is HTMLResponse or form_of(request) is not None):
                raise
            response = await run_in_threadpool(self.missing, request)
        response.headers.update(PRIVATE)
        return response

    async def respond(self, request: Request, usual: Respond) -> Response:
        return await usual(request)

    def missing(self, _request: Request) -> Response:
        return page("missing.html", 404)
