import gzip
from concurrent.futures import ThreadPoolExecutor

from tests.bookings.diaries import CLIENT, HOURS
from tests.bookings.visitors import TUESDAY, Page

MARKUP = '"></textarea><script>alert(1)</script>\nsecond line'


def test_slots_are_bare_starts_with_their_offsets_in_a_bounded_range(studio, visitor):
    def slots(first, last, package_id=studio.ids["Mini"]):
        query = {"packageId": package_id, "from": first, "to": last}
        return visitor.http.get(f"{visitor.url}/slots", params=query)

    items = slots("2030-03-08", "2030-03-11").json()["items"]
    assert items[0] == {"startsAt": "2030-03-08T09:00:00-05:00"}
    assert items[-1] == {"startsAt": "2030-03-11T16:00:00-04:00"}
    assert slots("2030-03-11", "2030-03-08").status_code == 422
    assert slots("2030-03-08", "2030-03-08", "made-up").status_code == 404

    all_day = {day: [["00:00", "24:00"]] for day in HOURS["weekly"]}
    most = {"weekly": all_day, "stepMinutes": 5, "horizonDays": 730}
    studio.owner.ok("PUT", "/v1/availability", most)
    assert slots("2000-01-01", "2099-12-31").status_code == 422
    longest = visitor.http.get(f"{visitor.url}/book?step=when&packageId={studio.ids['Mini']}")
    assert len(gzip.compress(longest.content)) < 30_000


def test_json_and_a_form_with_the_same_fields_are_one_request_however_often_sent(studio, visitor):
    asked = {"startsAt": TUESDAY, "addOnIds": [studio.ids["Prints"]]}
    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(lambda _: visitor.ask(**asked), range(3))
    assert (first["status"], first["total"]) == ("requested", "150.00")
    assert others == [first, first]
    form = visitor.request(**asked, phone="", message="")
    sent = visitor.http.post(f"{visitor.url}/bookings", data=form, follow_redirects=False)
    assert (sent.status_code, sent.headers["location"]) == (303, first["url"])

    key = {"Idempotency-Key": "k"}
    keyed = visitor.ask(headers=key, message="Another")
    studio.act(keyed["id"], "decline")
    assert visitor.ask(headers=key, message="Another") == keyed
    assert visitor.post(headers=key, message="Changed").status_code == 422
    assert len(studio.owner.everything("/v1/bookings")) == 2


def test_nothing_typed_is_lost_to_an_error_a_step_a_taken_time_or_a_new_price(studio, visitor):
    page = visitor.form("Mini").press("Continue", addOnIds=studio.ids["Prints"])
    assert "Total $150" in page.text
    assert "New York time" in page.text

    page = page.press("Send", name="Quillon", email="quillon@", message=MARKUP)
    assert (page.status, page.errors().keys()) == (422, {"startsAt", "email"})
    assert not page.soup.script

    page = page.press("Later", email=CLIENT["email"], startsAt=TUESDAY)
    page = page.press("Change").press("Continue")
    assert page.fields()["startsAt"] == [TUESDAY]
    assert "uillon" not in page.url

    studio.add(TUESDAY)
    page = page.press("Send")
    assert (page.status, page.errors().keys()) == (409, {"startsAt"})

    studio.owner.ok("PATCH", f"/v1/packages/{studio.ids['Mini']}", {"price": 140})
    page = page.press("Send", startsAt="2030-03-05T14:00:00-05:00")
    assert "price has just changed" in page.text

    page = page.press("Send request · $170")
    assert "Tuesday 5 March 2030 at 2:00pm (New York time)" in page.text
    assert not page.soup.script
    [stored] = studio.owner.get("/v1/inbox")["requests"]
    assert (stored["total"], stored["message"]) == ("170.00", MARKUP)


def test_every_kind_of_row_can_be_asked_for(studio, visitor):
    on_request = visitor.form("Event").press("Continue")
    assert "quote will follow" in on_request.text
    sent = on_request.press("Ask for a quote", **CLIENT, startsAt="none")
    assert "Request sent" in sent.text
    assert "400" not in visitor.form("Event").text + on_request.text + sent.text

    wedding = visitor.open(visitor.form("Prints").soup.select("a.option")[1]["href"])
    sent = wedding.press("Continue").press("Send", **CLIENT, day="2031-06-07")
    assert "Saturday 7 June 2031 Wedding $2,000 Prints $30" in sent.text

    question = visitor.open(f"{visitor.url}/book").press("Send", **CLIENT)
    assert question.errors() == {"message": "Write a message."}
    sent = question.press("Send", message="Do you travel?")
    assert "Question sent" in sent.text
    studio.act(studio.owner.get("/v1/bookings")["items"][0]["id"], "decline", message="We do.")
    assert visitor.open(sent.url).text.startswith("Question closed")

    by_the_hour = {"name": "Retouch", "price": 40, "per": "hour", "minimumUnits": 2, "hours": 2}
    segment = {"segmentId": studio.proposal["segments"][0]["id"]}
    visitor.ids["Retouch"] = studio.owner.ok("POST", "/v1/packages", by_the_hour | segment)["id"]
    assert visitor.form("Retouch").press("Continue", units="lots").errors().keys() == {"units"}
    hourly = visitor.form("Retouch").press("Continue", units="1")
    assert "2 hours at $40 per hour $80 Total $80 That is the minimum" in hourly.text

    studio.owner.send("DELETE", f"/v1/packages/{visitor.ids['Retouch']}")
    gone = hourly.press("Send", **CLIENT, startsAt=TUESDAY)
    assert "no longer listed" in gone.text
    assert gone.fields()["name"] == ["Quillon"]


def test_two_of_a_service_agree_in_time_price_mail_and_sales(studio, visitor):
    page = visitor.form("Mini").press("Continue", units="2", addOnIds=studio.ids["Prints"])
    assert "Mini × 2 at $120 $240 Prints $30 Total $270" in page.text
    assert "3:00pm Wednesday" in page.text  # the last start that leaves two hours

    page = page.press("Send request · $270", **CLIENT, startsAt=TUESDAY)
    [asked] = studio.owner.get("/v1/inbox")["requests"]
    assert "Mini × 2 for Quillon" in studio.owner.get("/v1/notifications")["items"][0]["text"]
    assert studio.act(asked["id"], "accept")["endsAt"] == "2030-03-05T12:00:00-05:00"
    assert studio.slots("2030-03-05")[0] == "12:30"

    studio.sweep(minutes=1)
    [letter] = (one for one in studio.product.outbox if one.to == CLIENT["email"])
    assert letter.subject.startswith("Booked: Mini × 2 with")
    assert "Mini × 2 + Prints" in letter.text
    assert "Total: $270" in letter.text
    assert "SUMMARY:Mini × 2 with" in visitor.http.get(f"{page.url}/calendar.ics").text

    studio.act(asked["id"], "complete")
    sales = studio.owner.everything("/v1/sales")
    assert {(one["packageName"], one["count"], one["amount"]) for one in sales} == {
        ("Mini", 2, "240.00"),
        ("Prints", 1, "30.00"),
    }


def test_how_many_is_no_extra_step_for_a_client_who_wants_one(studio, visitor):
    studio.owner.send("DELETE", f"/v1/packages/{studio.ids['Prints']}")
    page = visitor.form("Mini").press("Book more than one", name="Quillon")
    assert page.press("Continue", units="1.5").errors().keys() == {"units"}
    page = page.press("Continue", units="3")
    assert "Total $360" in page.text
    assert page.fields()["name"] == ["Quillon"]
    assert page.press("Change").fields()["units"] == ["3"]

    studio.owner.ok("PATCH", f"/v1/packages/{studio.ids['Mini']}", {"maximumUnits": 1})
    for service in ("Mini", "Wedding"):
        assert "more than one" not in visitor.form(service).text


def test_a_client_reads_the_terms_before_the_button_that_sends(studio, visitor):
    fee = "A call-out fee of $15 applies beyond 10 miles."
    studio.owner.ok("PATCH", "/v1/catalog/storefront", {"terms": [fee]})
    page = visitor.form("Mini").press("Continue")
    assert f"{fee} Send request" in page.text
    assert fee in page.press("Send", **CLIENT, startsAt=TUESDAY).text


def test_a_client_accepts_the_offer_they_saw_and_cancels_in_private(studio, visitor, log):
    asked = visitor.ask(service="Event", startsAt=TUESDAY, message="Zebrafinch")
    deposit = {"share": "0.25", "paymentLink": "https://pay.example/studio"}
    studio.act(asked["id"], "quote", total=500, deposit=deposit)
    first_offer = visitor.open(asked["url"])
    headers = first_offer.response.headers
    assert (headers["cache-control"], headers["referrer-policy"]) == ("no-store", "same-origin")
    assert "noindex" in headers["x-robots-tag"]
    assert visitor.http.get(f"{asked['url']}/accept").status_code == 405
    assert visitor.open(asked["url"][:-1]).status == 404

    studio.act(asked["id"], "quote", total=600)
    second_offer = first_offer.press("Accept")
    assert (second_offer.status, studio.booking(asked["id"])["status"]) == (409, "quoted")
    for _ in range(2):
        booked = second_offer.press("Accept")
        assert "Total $600 Deposit: $150" in booked.text
    assert booked.soup.find("a", string="Pay the deposit")["href"] == deposit["paymentLink"]
    for _ in range(2):
        assert "You have cancelled" in booked.press("Yes, cancel").text
    actions = studio.owner.actions()
    assert (actions.count("booking.accepted"), actions.count("booking.cancelled")) == (1, 1)
    for private in ("uillon", "Zebrafinch", asked["url"][-32:]):
        assert private not in log.getvalue()


def test_a_trap_or_an_oversized_request_stores_nothing(studio, visitor):
    url = f"{visitor.url}/bookings"
    trapped = Page(visitor.http, visitor.http.post(url, data=visitor.request(website="x")))
    assert (trapped.status, trapped.fields()["website"]) == (422, [""])
    assert visitor.post(message="x" * 2001).status_code == 422
    assert visitor.post(message="x" * 40_000).status_code == 413
    assert visitor.http.post(url, data={"message": "x" * 40_000}).status_code == 413
    assert studio.owner.everything("/v1/bookings") == []
    longest = visitor.request(message="語\r\n" * 1000)
    assert visitor.http.post(url, data=longest, follow_redirects=False).status_code == 303
