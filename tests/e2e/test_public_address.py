"""shingle serve --public-url, as a proxy and as its own machine meet it."""

import signal
from io import BytesIO

import pytest
import segno

from tests.owners import Owner
from tests.processes import Server
from tests.samples import photo

PUBLIC = "https://shop.example"
PROXIED = {"Host": "shop.example"}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    server = Server(
        tmp_path_factory.mktemp("public") / "data", "--public-url", "HTTPS://Shop.example/"
    )
    yield server
    server.stop(signal.SIGKILL)


@pytest.fixture(scope="module")
def keeper(served):
    return Owner(served.http)


@pytest.fixture(scope="module")
def path(keeper):
    return keeper.publish()["storefrontUrl"].removeprefix(PUBLIC)


def test_whatever_is_printed_or_crawled_has_the_public_address(served, path):
    get, address = served.http.get, PUBLIC + path
    segno.make_qr(address).save(code := BytesIO(), kind="png", scale=16)
    assert path.startswith("/s/")
    assert f'<link rel="canonical" href="{address}">' in get(path).text
    assert get(f"{path}/qr.png").content == code.getvalue()
    assert f"<loc>{address}</loc>" in get("/sitemap.xml").text
    assert f"Sitemap: {PUBLIC}/sitemap.xml" in get("/robots.txt").text
    assert get("/openapi.json").json()["servers"] == [{"url": PUBLIC}]


def test_a_client_asks_through_the_proxy_and_every_link_in_the_mail_is_public(served, path):
    asked = {"name": "Client", "email": "client@example.com", "message": "Free in May?"}
    sent = served.http.post(f"{path}/bookings", json=asked, headers=PROXIED | {"Origin": PUBLIC})
    assert sent.json()["url"].startswith(f"{PUBLIC}{path}/bookings/")
    served.http.post("/local/sweep").raise_for_status()
    letters = [mail["text"] for mail in served.http.get("/local/mail").json()["items"]]
    assert letters
    assert [text for text in letters if PUBLIC not in text or "127.0.0.1" in text] == []


def test_the_app_and_its_pictures_load_from_wherever_it_was_opened(served, keeper, path):
    logo = keeper.ok("PUT", "/v1/branding/logo", content=photo(40, 40))["logoUrl"]
    assert logo.startswith(served.url)
    assert f'data-root="{served.url}"' in served.http.get("/").text
    assert f'data-root="{PUBLIC}"' in served.http.get("/", headers=PROXIED).text
    assert f"img-src {PUBLIC} " in served.http.get(path).headers["content-security-policy"]


@pytest.mark.parametrize("headers", [PROXIED, {"X-Forwarded-For": "203.0.113.9"}])
@pytest.mark.parametrize("route", ["POST token", "POST operate", "POST sweep", "GET mail"])
def test_the_public_cannot_sign_in_operate_or_read_mail(served, headers, route):
    method, name = route.split()
    answer = served.http.request(method, f"/local/{name}", json={}, headers=headers)
    assert (answer.status_code, answer.json()["code"]) == (403, "not_local")
