from io import BytesIO

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from fastapi.routing import APIRoute
from starlette.concurrency import run_in_threadpool
from starlette.routing import Match
from starlette.types import Scope

from functions.http.app import lambda_handler, services_of, storefront_url
from functions.http.caching import SHARED_BRIEFLY
from functions.http.storefront_cache import StorefrontCache
from functions.public_pictures import leave_copy
from functions.web.pages import NO_SUCH_PAGE, page
from shared.catalog.branding import image_file, load_branding
from shared.catalog.pointer import CatalogPointer
from shared.core.errors import NotFound

# A browser keeps a picture for a day, but a takedown must reach the shared caches in a minute.
_FOR_A_DAY = {"Cache-Control": "public, max-age=86400, s-maxage=55, stale-if-error=0"}
_CACHE = StorefrontCache()


class TypedAddressRoute(APIRoute):
    """People copy these addresses from a card, so capitals and a last slash make no difference."""

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        return super().matches({**scope, "path": scope["path"].lower().rstrip("/")})


router = APIRouter(route_class=TypedAddressRoute)


# Some link previews ask with HEAD first.
@router.head("/s/{slug}", include_in_schema=False)
@router.get("/s/{slug}", response_class=HTMLResponse, responses=NO_SUCH_PAGE)
async def show_storefront(request: Request, slug: str) -> Response:
    """It may be up to a minute old. With `?fresh=1` it is as it stands now."""
    services, url = services_of(request), storefront_url(request, slug)
    wants_fresh = "fresh" in request.query_params
    found = None if wants_fresh else _CACHE.recent(services, url)
    try:
        found = found or await run_in_threadpool(_CACHE.current, services, slug, url)
    except NotFound:
        return page("missing.html", status=404)
    return found.answer(request, "private, no-cache" if wants_fresh else SHARED_BRIEFLY)


@router.head("/s/{slug}/share.jpg", include_in_schema=False)
@router.get(
    "/s/{slug}/share.jpg", response_class=Response, responses={200: {"content": {"image/jpeg": {}}}}
)
def get_share_image(request: Request, slug: str) -> Response:
    """What a link preview shows: 1,200 by 630 pixels."""
    from functions.web.share_image import share_image  # the page itself needs no Pillow

    services = services_of(request)
    store = services.table.of_storefront(slug)
    files = services.files(store.tenant_id)
    details, branding = store.get(CatalogPointer).details, load_branding(store)
    image = share_image(details, branding, lambda image_id: files.get(image_file(image_id)))
    return Response(image, 200, _FOR_A_DAY, "image/jpeg")


@router.head("/s/{slug}/images/{image_id}", include_in_schema=False)
@router.get(
    "/s/{slug}/images/{image_id}",
    response_class=Response,
    responses={200: {"content": {"image/webp": {}}}},
)
def get_image(request: Request, slug: str, image_id: str) -> Response:
    services = services_of(request)
    store = services.table.of_storefront(slug)
    if image_id not in load_branding(store).image_ids or not store.find(CatalogPointer):
        raise NotFound("picture")
    image = services.files(store.tenant_id).get(image_file(image_id))
    leave_copy(services, slug, image_id, image, _FOR_A_DAY["Cache-Control"])
    return Response(image, 200, _FOR_A_DAY, "image/webp")


@router.get(
    "/s/{slug}/qr.png", response_class=Response, responses={200: {"content": {"image/png": {}}}}
)
def get_qr_code(request: Request, slug: str) -> Response:
    import segno  # most requests are for the page

    services_of(request).table.of_storefront(slug)
    segno.make_qr(storefront_url(request, slug)).save(image := BytesIO(), kind="png", scale=16)
    return Response(image.getvalue(), media_type="image/png")


handler = lambda_handler(router)
