import pytest

from functions.http.caching import accepts_gzip
from functions.http.storefront_cache import TRUSTED_FOR
from tests.bench.measuring import calls_in
from tests.samples import photo


@pytest.mark.parametrize(
    ("header", "accepted"),
    [
        ("gzip, deflate, br", True),
        ("br;q=1.0, GZIP; q=0.5", True),
        ("*", True),
        ("gzip;q=0", False),
        ("*, gzip;q=0.0", False),
        ("identity", False),
        ("", False),
    ],
)
def test_gzip_is_sent_only_where_it_is_accepted(header, accepted):
    assert accepts_gzip(header) is accepted


def test_a_page_has_an_etag_that_changes_with_each_thing_that_it_shows(owner):
    catalog = owner.publish()
    url = catalog["storefrontUrl"]
    page, head = owner.http.get(url), owner.http.head(url)
    etag = page.headers["etag"]
    assert "s-maxage=55" in page.headers["cache-control"]
    assert head.headers["etag"] == etag
    assert head.headers["content-length"] == page.headers["content-length"]
    assert owner.http.get(url, headers={"If-None-Match": f'"old", {etag}'}).status_code == 304
    owner.ok("PATCH", "/v1/settings", {"timeZone": "Europe/London"})
    for change in (
        ("PATCH", f"/v1/packages/{catalog['packages'][0]['id']}", {"name": "Renamed"}),
        ("PATCH", "/v1/page", {"about": "Since 2009."}),
        ("PUT", "/v1/availability", {"weekly": {"sun": [["10:00", "11:00"]]}}),
    ):
        owner.ok(*change)
        page = owner.http.get(url, headers={"If-None-Match": etag})
        assert page.status_code == 200, change
        etag = page.headers["etag"]


def test_a_write_by_another_process_shows_within_seconds_and_at_once_to_the_owner(product, owner):
    url, table = owner.publish()["storefrontUrl"], product.services.table
    moment = [product.now()]
    vars(product.services)["now"] = lambda: moment[0]

    def elsewhere(*change):
        owner.http.get(url)
        writes = table.writes
        owner.ok(*change)
        table.writes = writes

    elsewhere("PATCH", "/v1/page", {"about": "Since 2009."})
    assert calls_in(product, lambda: owner.http.get(url)) == 0
    fresh = owner.http.get(f"{url}?fresh=1")
    assert "Since 2009." in fresh.text
    assert fresh.headers["cache-control"] == "private, no-cache"

    elsewhere("POST", "/v1/account/deletion", {"confirm": "delete my account"})
    moment[0] += TRUSTED_FOR
    assert owner.http.get(url).status_code == 404


def test_what_link_previews_and_monitors_ask_about_answers_head(owner):
    page = owner.publish()["storefrontUrl"]
    logo = owner.ok("PUT", "/v1/branding/logo", content=photo(40, 40))["logoUrl"]
    for url in ("/", "/health", f"{page}/share.jpg", logo):
        head, whole = owner.http.head(url), owner.http.get(url)
        assert head.status_code == 200, url
        assert head.headers["content-length"] == whole.headers["content-length"]
