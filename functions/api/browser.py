"""The browser app. It holds nothing of any owner's, and reads all it shows from the API."""

import json
from typing import Annotated

from fastapi import APIRouter, Path, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse

from functions.http.app import lambda_handler, root_url, services_of
from functions.web import assets
from functions.web.pages import hash_source, render, storefront_styles
from functions.web.reference import DOCUMENT, document_served_at, reference_page
from shared.catalog.page_content import DEFAULT_LOOK, Look

_LIBRARIES = {"preact": "preact", "preact/hooks": "hooks", "htm": "htm", "marked": "marked"}

router = APIRouter(include_in_schema=False)


@router.api_route("/", methods=["GET", "HEAD"])
def show_app(request: Request) -> HTMLResponse:
    config, root = services_of(request).config, root_url(request)
    folder = f"{root}/app/{assets.version()}"
    imports = {"imports": {name: f"{folder}/vendor/{file}.js" for name, file in _LIBRARIES.items()}}
    import_map = json.dumps(imports)
    load_watch = render("load_watch.js")
    inline = f"{hash_source(import_map)} {hash_source(load_watch)}"
    policy = (
        f"default-src 'none'; script-src 'self' {inline}; style-src 'self'; "
        f"img-src 'self' data:; connect-src 'self' {config.sign_in_url} {config.cognito_url}; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    html = render(
        "app.html",
        root=root,
        folder=folder,
        import_map=import_map,
        load_watch=load_watch,
        sign_in_url=config.sign_in_url,
        cognito_url=config.cognito_url,
        sign_up=config.sign_up,
        client_id=config.token_audience,
    )
    headers = {
        "Content-Security-Policy": policy,
        "Referrer-Policy": "same-origin",
        "Cache-Control": "max-age=0, s-maxage=60",  # CloudFront may keep it; a browser asks again
    }
    return HTMLResponse(html, 200, headers)


@router.get("/app/{version}/{folder}/{name}")
def get_asset(request: Request, version: str, folder: str, name: str) -> Response:
    return assets.asset(request, version, f"{folder}/{name}")


@router.get("/storefront-styles/{colour}")
def get_storefront_styles(
    colour: Annotated[str, Path(pattern="^[0-9a-f]{6}$")], look: Look = DEFAULT_LOOK
) -> Response:
    """For a preview, which is under the app's policy and so can have no styles inline."""
    return Response(storefront_styles(colour, look), media_type="text/css")


@router.get("/docs")
def show_reference() -> HTMLResponse:
    return reference_page()


@router.get("/openapi.json")
def get_openapi_document(request: Request) -> Response:
    config = services_of(request).config
    if address := config.door_url or config.public_url:
        return JSONResponse(document_served_at(address))
    return Response(DOCUMENT.read_bytes(), media_type="application/json")


handler = lambda_handler(router)
