"""Where a page finds an owner's images."""

from base64 import b64encode
from collections.abc import Callable

from fastapi import Request

from functions.http.app import root_url, services_of
from shared.catalog.branding import image_file, load_branding
from shared.catalog.pointer import CatalogPointer
from shared.store.tenant import TenantStore

ImageLinks = Callable[[str], str]


def public_links(storefront: str) -> ImageLinks:
    return lambda image_id: f"{storefront}/images/{image_id}"


def image_links(request: Request, store: TenantStore) -> ImageLinks:
    """For the owner. An image that is not public, before approval or a save, goes inline."""
    pointer = store.find(CatalogPointer)
    public = load_branding(store).image_ids

    def link(image_id: str) -> str:
        if pointer and image_id in public:
            return public_links(f"{root_url(request)}/s/{pointer.slug}")(image_id)
        content = services_of(request).files(store.tenant_id).get(image_file(image_id))
        return f"data:image/webp;base64,{b64encode(content).decode()}"

    return link
