"""What search engines ask for: robots.txt and the sitemap."""

from collections.abc import Iterable
from math import ceil
from typing import Annotated
from xml.etree.ElementTree import Element, SubElement, tostring

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import PlainTextResponse

from functions.http.app import lambda_handler, public_root, services_of, storefront_url
from functions.http.caching import Cacheable
from shared.account.example import is_sample
from shared.core.errors import NotFound

# The protocol allows 50,000, but each hundred takes a call to the table.
PART_SIZE = 5000
# Forms and private links. A pattern is a prefix, so "book" covers "bookings" too.
_NOT_FOR_CRAWLERS = (
    "/v1/",
    "/unsubscribe/",
    "/s/*/book",
    "/s/*/slots",
    "/s/*/calendar/",
    "/s/*/report",
)

router = APIRouter(include_in_schema=False)


@router.api_route("/robots.txt", methods=["GET", "HEAD"])
def get_robots(request: Request) -> Response:
    lines = (
        "User-agent: *",
        *(f"Disallow: {path}" for path in _NOT_FOR_CRAWLERS),
        f"Sitemap: {public_root(request)}/sitemap.xml\n",
    )
    return Cacheable.of(PlainTextResponse("\n".join(lines))).answer(request)


@router.api_route("/sitemap.xml", methods=["GET", "HEAD"])
def get_sitemap(request: Request, part: Annotated[int | None, Query(ge=1)] = None) -> Response:
    """Past one part's worth of storefronts, it is an index of the parts."""
    table = services_of(request).table
    slugs = table.published_slugs()
    parts = max(ceil(len(slugs) / PART_SIZE), 1)
    if part is None and parts > 1:
        urls = (f"{public_root(request)}/sitemap.xml?part={n + 1}" for n in range(parts))
        return _xml("sitemapindex", "sitemap", urls).answer(request)
    if (part := part or 1) > parts:
        raise NotFound("part of the sitemap")
    owners = table.open_storefronts(slugs[(part - 1) * PART_SIZE : part * PART_SIZE])
    real = sorted(slug for slug, tenant_id in owners.items() if not is_sample(tenant_id))
    return _xml("urlset", "url", (storefront_url(request, slug) for slug in real)).answer(request)


def _xml(whole: str, each: str, urls: Iterable[str]) -> Cacheable:
    root = Element(whole, xmlns="http://www.sitemaps.org/schemas/sitemap/0.9")
    for url in urls:
        SubElement(SubElement(root, each), "loc").text = url
    document = tostring(root, "utf-8", xml_declaration=True)
    return Cacheable.of(Response(document, media_type="application/xml"))


handler = lambda_handler(router)
