"""From a client's request to a sale in Progress, on two phones."""

import re
from datetime import datetime, timedelta

from icalendar import Calendar
from playwright.sync_api import expect

from tests.browser.driving import PHONE
from tests.samples import business

# Neither phone is on the business's clock, or even on its day.
ABROAD = PHONE | {"locale": "en-GB", "timezone_id": "Pacific/Honolulu"}
NOW = datetime.fromisoformat("2030-03-05T08:00Z")
START = datetime.fromisoformat("2030-03-06T09:30Z")
NAME = "<img src=x onerror=alert(1)>"


def follow(tab, name):
    tab.page.get_by_role("link", name=name).first.click()


def start_in_calendar(tab):
    with tab.page.expect_download() as saved:
        tab.page.get_by_text("Add to my calendar").click()
    [event] = Calendar.from_ical(saved.value.path().read_bytes()).events
    return event.start


def test_a_client_asks_the_owner_accepts_and_once_done_it_is_in_progress(product, open_tab, owner):
    product.ahead += NOW - product.now()
    catalog = owner.publish(answers=business("groomer")["answers"])
    owner.ok("PATCH", "/v1/settings", {"timeZone": "Europe/London"})
    tab = open_tab(owner, **ABROAD).open()
    follow(tab, "Set your hours")
    tab.press("Save my hours")
    tab.sees(re.compile("^Saved$"))
    tab.settled().check("hours")

    client = open_tab(java_script_enabled=False, **ABROAD)
    client.page.goto(catalog["storefrontUrl"])
    follow(client, "Bath and brush")
    client.field("Medium").check()
    client.field("Paw balm").check()
    client.press("Continue")
    client.page.get_by_role("radio", name="9:30am").first.check()
    client.fill({"Your name": NAME, "Your email": "client@example.com", "Your message": NAME})
    client.press("Send request · £39.50")
    client.sees("Request sent")

    tab.open("notifications").sees("You have a new request")
    expect(tab.page.get_by_role("link", name="Requests 1 waiting")).to_be_visible()
    follow(tab, "Open it")
    tab.press("Accept")
    expect(tab.page.locator("main .tag.good")).to_have_text("Booked")
    tab.sees(re.compile("6 Mar.* 0?9:30–10:30"))
    expect(tab.page.locator("h1")).to_have_text(NAME)
    tab.check("booking")
    client.page.reload()
    client.sees("You are booked")
    assert start_in_calendar(client) == START
    assert start_in_calendar(tab) == START

    product.ahead += START + timedelta(hours=1) - product.now()
    tab.open("bookings").press("Mark done")
    tab.sees("£39.50 is counted")
    tab.check("inbox")
    follow(tab, "Progress")
    tab.sees("Bath and brush (Medium) with Paw balm, £39.50")
    tab.sees("1 add-on")
    tab.page.get_by_text("See or change its parts").click()
    tab.sees("Bath and brush (Medium), £34")
    tab.sees("Paw balm, £5.50")
    assert owner.get("/v1/progress")["chosen"]["revenue"] == "39.50"
