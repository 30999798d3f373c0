"""A published business's storefront, as it is served."""

import json

import pytest
from bs4 import BeautifulSoup

from tests.functions.test_storefront_layout import HOSTILE, offers_in
from tests.samples import BUSINESSES, FIRMS, SEEKERS, SERVICES, business


def page_of(owner):
    return BeautifulSoup(owner.storefront().text, "html.parser")


def test_the_page_describes_itself_to_people_search_engines_and_link_previews(owner):
    url = owner.publish()["storefrontUrl"]
    page = page_of(owner)
    assert page.title.string == "Three Rivers Headshots · Headshot photographer in Pittsburgh, PA"
    assert "camera-shy" in page.find("meta", attrs={"name": "description"})["content"]
    assert page.find("meta", property="og:url")["content"] == url
    assert [card.h3.string for card in page.select(".recommended")] == ["Studio"]
    [script] = page.find_all("script")
    assert script["type"] == "application/ld+json"
    offers = json.loads(script.string)["makesOffer"]
    assert (offers[0]["price"], offers[0]["priceCurrency"]) == (owner.prices()["Mini"], "USD")
    assert "default-src 'none'" in owner.storefront().headers["content-security-policy"]


def test_the_page_shows_no_cost_hours_goal_or_avatar(owner):
    service = {"name": "Shoot", "hours": "3.37", "directCost": "41.73", "price": "8888"}
    owner.publish(currentServices=[service], incomeGoal="6,543 a month", overheadPerYear=12345)
    html = owner.storefront().text
    for private in ("3.37", "41.73", "6543", "6,543", "12345", "12,345", "dated", "hate being"):
        assert private not in html


def test_owner_text_stays_text(owner):
    service = {"name": HOSTILE, "hours": 1, "description": HOSTILE, "features": [HOSTILE]}
    fields = dict.fromkeys(("businessName", "businessType", "location", "differentiator"), HOSTILE)
    owner.publish(**fields, currentServices=[service])
    page = page_of(owner)
    assert (page.h1.string, page.h3.string, page.find("img")) == (HOSTILE, HOSTILE, None)
    [script] = page.find_all("script")
    assert json.loads(script.string)["name"] == HOSTILE


@pytest.mark.parametrize(
    ("link", "label"),
    [
        ("tel:+1-412-555-0100", "Call"),
        ("https://example.com/book", "Get in touch"),
        ("mailto:a@example.com?subject=Hi", "Send an email"),
    ],
)
def test_the_contact_button_fits_the_link(owner, link, label):
    owner.publish(contactLink=link)
    button = page_of(owner).select(".hero .button")[-1]
    assert (button["href"], button.string) == (link, label)


def test_segments_with_the_same_tiers_share_a_section(product, owner):
    owner.publish(customerSegments=[SEEKERS, FIRMS])
    assert len(page_of(owner).select(".card")) == 3
    other = product.owner()
    services = [SERVICES[0] | {"segments": ["Law firms"]}, *SERVICES[1:]]
    other.publish(customerSegments=[SEEKERS, FIRMS], currentServices=services)
    assert [h.string for h in page_of(other).find_all("h2")][:2] == ["Job seekers", "Law firms"]


def test_only_an_edit_to_the_storefront_changes_it(owner):
    owner.publish()
    owner.answer({"businessName": "Draft name"})
    assert page_of(owner).h1.string == "Three Rivers Headshots"
    owner.refused(422, "PATCH", "/v1/catalog/storefront", {"contactLink": "javascript:alert(1)"})
    owner.ok("PATCH", "/v1/catalog/storefront", {"name": "Final name"})
    assert (page_of(owner).h1.string, owner.actions()[0]) == ("Final name", "storefront.updated")


@pytest.mark.parametrize(
    ("name", "slug"),
    [("Zoë's Café", "zoes-cafe"), ("📷", "shop"), (None, "headshot-photographer-pittsburgh-pa")],
)
def test_any_name_makes_an_address(owner, name, slug):
    assert f"/s/{slug}" in owner.publish(businessName=name)["storefrontUrl"]
    assert owner.storefront().status_code == 200


@pytest.mark.parametrize("name", BUSINESSES)
def test_every_package_is_on_the_page_once_and_is_an_offer(owner, name):
    packages = owner.publish(answers=business(name)["answers"])["packages"]
    page = page_of(owner)
    assert {len(page.find_all(id=package["slug"])) for package in packages} == {1}
    offered = sorted((offer["name"], offer["url"].split("#")[1]) for offer in offers_in(page))
    assert offered == sorted((package["name"], package["slug"]) for package in packages)


def test_an_address_opens_with_capitals_or_a_last_slash(owner):
    url = owner.publish()["storefrontUrl"]
    root, _, slug = url.rpartition("/")
    for typed in (slug.upper(), f"{slug}/", f"{slug.title()}/"):
        assert f'<link rel="canonical" href="{url}">' in owner.http.get(f"{root}/{typed}").text
