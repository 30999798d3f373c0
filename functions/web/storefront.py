"""The public storefront page, with its search and sharing data."""

from textwrap import shorten
from urllib.parse import quote

from fastapi.responses import HTMLResponse
from pydantic import JsonValue

from functions.web.images import ImageLinks, public_links
from functions.web.pages import page, render
from shared.catalog.storefront import Listing, Storefront

_CONTACT_LABELS = {"https": "Get in touch", "mailto": "Send an email", "tel": "Call"}
_DESCRIPTION_LENGTH = 200


def storefront_page(storefront: Storefront, url: str) -> HTMLResponse:
    values = _values(storefront, url, public_links(url))
    return page("storefront.html", 200, storefront.colour, None, **values)


def storefront_preview(storefront: Storefront, root: str, image_link: ImageLinks) -> str:
    styles_url = f"{root}/storefront-styles/{storefront.colour.removeprefix('#')}"
    return render("storefront.html", styles_url=styles_url, **_values(storefront, root, image_link))


def _values(storefront: Storefront, url: str, image_link: ImageLinks) -> dict[str, object]:
    sign = storefront.sign
    what = f"{sign.trade} in {sign.location}"
    description = shorten(
        f"{what}. {sign.tagline or 'Services and prices.'}", _DESCRIPTION_LENGTH, placeholder="…"
    )
    link = sign.contact_link or ""
    scheme, _, address = link.partition(":")
    return dict(  # noqa: C408 - these are a template's arguments
        logo_id=storefront.logo_id,
        image_link=image_link,
        sign=sign,
        sections=storefront.sections,
        url=url,
        title=what if sign.name == sign.trade else f"{sign.name} · {what}",
        description=description,
        contact_label=_CONTACT_LABELS.get(scheme),
        contact_address=address.removeprefix("//").partition("?")[0].rstrip("/"),
        enquiry_link=lambda listing: _enquiry_link(link, listing),
        structured_data=_structured_data(storefront, url, description),
    )


def _enquiry_link(link: str, listing: Listing) -> str:
    if link.startswith("mailto:") and "?" not in link:
        return f"{link}?subject={quote(listing.name, safe='')}"
    return link


def _structured_data(storefront: Storefront, url: str, description: str) -> JsonValue:
    listings = [
        item for section in storefront.sections for item in (*section.tiers, *section.extras)
    ]
    return {
        "@context": "https://schema.org",
        "@type": "LocalBusiness",
        "name": storefront.sign.name,
        "description": description,
        "url": url,
        "address": storefront.sign.location,
        "makesOffer": [_offer(item, storefront.currency, url) for item in dict.fromkeys(listings)],
    }


def _offer(listing: Listing, currency: str, url: str) -> JsonValue:
    price: dict[str, JsonValue] = {"price": f"{listing.price:f}", "priceCurrency": currency}
    offer: dict[str, JsonValue] = {
        "@type": "Offer",
        "name": listing.name,
        "url": f"{url}#{listing.slug}",
        "itemOffered": {"@type": "Service", "name": listing.name},
        **price,
    }
    if listing.unit:
        unit = listing.unit.removeprefix("per ")
        offer["priceSpecification"] = {"@type": "UnitPriceSpecification", "unitText": unit, **price}
    return offer
