"""A suspended business takes no requests, and nothing is mailed in its name."""

import re

from tests.bookings.visitors import TUESDAY, Page


def test_mail_that_waits_at_a_suspension_is_never_sent(studio, visitor):
    product, owner = studio.product, studio.owner
    visitor.ask()
    store = product.store_of(owner)
    product.store_of = lambda _owner: store  # a suspended owner cannot be asked for their id
    product.operate(do="suspend", tenantId=store.tenant_id)
    assert visitor.post(message="Another").status_code == 404
    sent = len(product.outbox)
    assert product.sweep(owner, minutes=30).done >= 2
    product.operate(do="restore", tenantId=store.tenant_id)
    product.sweep(owner, minutes=31)
    assert [letter.subject for letter in product.outbox[sent:]] == [
        "Your account was suspended",
        "Your account is restored",
    ]


def test_a_restored_owner_is_told_what_waits_and_what_expired_meanwhile(studio):
    product, owner = studio.product, studio.owner
    studio.ask("2030-03-04T15:00-05:00", email="before@example.com")
    studio.go_to("2030-03-04T18:00-05:00")
    studio.sweep()
    studio.sweep()  # it was reminded of first, and has expired before the suspension
    for day in (5, 20, 21):
        studio.ask(f"2030-03-{day:02}T10:00-05:00", email=f"{day}@example.com")
    booked = studio.add("2030-03-22T10:00-05:00", phone="07700 900123")
    store = product.store_of(owner)
    product.store_of = lambda _owner: store
    studio.go_to("2030-03-04T19:00-05:00")

    product.operate(do="suspend", tenantId=store.tenant_id)
    exported = owner.send("GET", "/v1/export").text
    assert "07700 900123" in exported
    assert "20@example.com" in exported
    studio.go_to("2030-03-06T12:00-05:00")
    studio.sweep()
    product.operate(do="restore", tenantId=store.tenant_id)
    studio.sweep(minutes=1)

    told = owner.get("/v1/notifications")["items"][0]["text"]
    assert "2 requests waiting for your answer. 1 request expired" in told
    assert product.outbox[-1].text.startswith(told)
    assert studio.booking(booked["id"])["status"] == "booked"


def suspend(studio):
    tenant_id = studio.owner.get("/v1/me")["tenantId"]
    studio.product.operate(do="suspend", tenantId=tenant_id, reason="Zebrafinch")
    return tenant_id


def reached_by(visitor, url):
    """Everything that a client's link leads to."""
    http = visitor.http
    opened = [http.get(url), http.get(f"{url}/calendar.ics")]
    sent = [http.post(f"{url}/accept", data={"offer": 1}), http.post(f"{url}/cancel", data={})]
    return [Page(http, response) for response in (*opened, *sent)]


def test_a_client_with_a_real_link_is_told_what_to_do_and_not_why(studio, visitor):
    studio.owner.ok("PATCH", "/v1/catalog/storefront", {"contactLink": "07700 900123"})
    asked = visitor.ask(startsAt=TUESDAY)
    studio.act(asked["id"], "quote", total=500)
    tenant_id = suspend(studio)

    _, _, accepted, cancelled = pages = reached_by(visitor, asked["url"])
    for page in pages:
        assert (page.status, page.soup.h1.text) == (404, "This page is not available for now")
        assert [link["href"] for link in page.soup("a")] == ["tel:07700900123"]
        assert page.response.headers["cache-control"] == "no-store"
        assert not re.search("(?i)suspend|zebrafinch", page.response.text)
    assert "Your acceptance did not go through" in accepted.text
    assert "Your cancellation did not go through" in cancelled.text

    studio.product.operate(do="restore", tenantId=tenant_id)
    assert visitor.open(asked["url"]).text.startswith("Your quote is ready")


def test_a_suspended_business_sends_no_client_to_its_website(studio, visitor):
    studio.owner.ok("PATCH", "/v1/catalog/storefront", {"contactLink": "https://pay.example/now"})
    url = visitor.ask(startsAt=TUESDAY)["url"]
    suspend(studio)
    page = visitor.open(url)
    assert "get in touch" in page.text
    assert "pay.example" not in page.response.text


def test_a_wrong_token_learns_nothing_of_a_suspension(studio, visitor):
    def answers(url):
        return {(page.status, page.response.text) for page in reached_by(visitor, url)}

    wrong = visitor.ask(startsAt=TUESDAY)["url"][:-1]
    [before] = answers(wrong)
    suspend(studio)
    assert answers(wrong) == {before}
    assert answers(wrong.replace("/s/", "/s/no-")) == {before}
