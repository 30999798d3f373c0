from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from functions.http.app import lambda_handler, services_of, storefront_url
from functions.web.pages import page
from functions.web.storefront import storefront_page
from shared.catalog.storefront import load_storefront
from shared.core.errors import NotFound

router = APIRouter()


# Some link previews ask with HEAD first.
@router.head("/s/{slug}", include_in_schema=False)
@router.get("/s/{slug}", response_class=HTMLResponse)
def show_storefront(request: Request, slug: str) -> HTMLResponse:
    try:
        storefront = load_storefront(services_of(request).table.of_storefront(slug))
    except NotFound:
        return page("missing.html", status=404)
    return storefront_page(storefront, storefront_url(request, slug))


handler = lambda_handler(router)
