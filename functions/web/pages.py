"""Server-rendered pages: escaped, styled in the one request, and allowed no script."""

import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import Any

from fastapi.responses import HTMLResponse
from jinja2 import BaseLoader, Environment, ModuleLoader, PackageLoader, StrictUndefined
from markupsafe import Markup

from functions.web.theme import palette_of
from shared.catalog.branding import DEFAULT_COLOUR, Branding
from shared.catalog.page_content import DEFAULT_LOOK, Look
from shared.catalog.pointer import BusinessDetails

NO_SUCH_PAGE: dict[int | str, dict[str, Any]] = {
    404: {"content": {"text/html": {}, "application/problem+json": {}}}
}
# Only the bundle has this folder.
_COMPILED = "compiled_templates"


def page(
    template: str,
    status: int = 200,
    styles_name: str | None = None,
    **values: object,
) -> HTMLResponse:
    styles = _styles(styles_name) if styles_name else styles_in(DEFAULT_COLOUR)
    return styled_page(template, status, styles, **values)


def business_page(
    template: str,
    details: BusinessDetails,
    branding: Branding,
    url: str,
    status: int = 200,
    own_styles: str | None = None,
    **values: object,
) -> HTMLResponse:
    """A page that extends business.html: under a business's name, in its colour and look.

    `url` is the storefront's, and `own_styles` names a further stylesheet among the templates.
    """
    styles = styles_in(branding.colour, branding.page.look)
    styles += _styles(own_styles) if own_styles else ""
    return styled_page(
        template, status, styles, details=details, branding=branding, url=url, **values
    )


def styled_page(template: str, status: int, styles: str, **values: object) -> HTMLResponse:
    policy = (
        f"default-src 'none'; style-src {hash_source(styles)}; img-src 'self' data:; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
    )
    html = render(template, styles=Markup(styles), **values)
    return HTMLResponse(
        html, status, {"Content-Security-Policy": policy, "Cache-Control": "no-cache"}
    )


def render(template: str, **values: object) -> str:
    return _templates().get_template(template).render(**values)


def styles_in(colour: str, look: Look = DEFAULT_LOOK, *sheets: str) -> str:
    """The look comes last, so that it has the last word."""
    return "".join(map(_styles, ("page.css", *sheets, f"looks/{look}.css"))) + palette_of(colour)


def storefront_styles(colour: str, look: Look) -> str:
    return styles_in(colour, look, "storefront.css")


def own_form_styles() -> str:
    """For a form of Shingle's own, which no business's look applies to."""
    return styles_in(DEFAULT_COLOUR) + _styles("booking.css")


def hash_source(inline: str) -> str:
    """What lets one inline style or script through a Content-Security-Policy."""
    return f"'sha256-{b64encode(sha256(inline.encode()).digest()).decode()}'"


def compile_templates(copy_of_package: Path) -> None:
    """For the bundle. Compiling them would otherwise be half of a first visitor's request."""
    _environment(PackageLoader("functions.web")).compile_templates(
        copy_of_package / _COMPILED,
        filter_func=lambda name: not name.endswith(".css"),
        zip=None,
        ignore_errors=False,
    )


@cache
def _templates() -> Environment:
    compiled = Path(__file__).with_name(_COMPILED)
    is_bundled = compiled.is_dir()
    return _environment(ModuleLoader(compiled) if is_bundled else PackageLoader("functions.web"))


def _environment(loader: BaseLoader) -> Environment:
    templates = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return templates


@cache
def _styles(name: str) -> str:
    """Without its comments and layout, which every visitor would otherwise download."""
    sheet = files("functions.web").joinpath(f"templates/{name}").read_text(encoding="utf-8")
    return re.sub(r"(?s)/\*.*?\*/|(?<=[{};])\s+|\s+(?=[{}])", "", sheet)
