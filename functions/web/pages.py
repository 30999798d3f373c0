"""Server-rendered pages: escaped, styled in the one request, and allowed no script."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files

from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup


def page(template: str, status: int = 200, **values: object) -> HTMLResponse:
    html = _templates().get_template(template).render(styles=Markup(_styles()), **values)
    return HTMLResponse(
        html, status, {"Content-Security-Policy": _policy(), "Cache-Control": "no-cache"}
    )


@cache
def _templates() -> Environment:
    return Environment(
        loader=PackageLoader("functions.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


@cache
def _styles() -> str:
    return files("functions.web").joinpath("templates/page.css").read_text(encoding="utf-8")


@cache
def _policy() -> str:
    digest = b64encode(sha256(_styles().encode()).digest()).decode()
    return (
        f"default-src 'none'; style-src 'sha256-{digest}'; img-src data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
    )
