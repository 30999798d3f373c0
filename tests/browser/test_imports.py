import json

import pytest

from functions.http.uploads import FILE_LIMIT
from tests.browser.driving import DESKTOP, PHONE
from tests.claude.test_reading import CUT, lines
from tests.imports.exports import stripe, stripe_payments
from tests.samples import ROOT, photo


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_new_owner_hands_over_a_list_and_sees_what_falls_short(open_tab, size):
    tab = open_tab(**size).open()
    tab.sign_in("I have a price list")
    tab.field("Attach a file").set_input_files(ROOT / "examples/prices.csv")
    tab.sees("I read 4 rows")
    tab.check("import")
    tab.choose("These are right")
    tab.field("Your income goal").fill("£3,000 a month")
    tab.choose("Send answers", "Just add")
    tab.sees("Regular clean: £18, where £31.30 reaches your goal")
    tab.check("imported")


@pytest.mark.parametrize("engine", ["claude"])
def test_a_large_photo_is_shrunk_read_and_corrected(product, tab, claude):
    upload = {"name": "flyer.jpg", "mimeType": "image/jpeg", "buffer": photo(3000, 2400)}
    tab.open("import").field("Attach a file").set_input_files(upload)
    tab.sees("I am reading it")
    claude.will(lines(CUT))
    product.run_readings()
    tab.sees("I read 1 row")
    tab.press("Change Cut")
    tab.page.get_by_role("dialog").get_by_label("Price", exact=True).fill("35")
    tab.press("Save")
    tab.sees("Cut: from £35")


def test_an_owner_downloads_everything_and_deletes_their_account(tab, owner):
    address = owner.publish()["storefrontUrl"]
    tab.open("settings")
    with tab.page.expect_download() as started:
        tab.press("Download everything")
    assert json.loads(started.value.path().read_text())["items"]
    tab.press("Delete my account")
    tab.field("Type “delete my account”").fill("Delete my account")
    tab.press("Delete everything")
    tab.sees("Know what to charge.")
    assert owner.http.get(address).status_code == 404


def test_a_year_of_sales_is_shown_on_a_phone_and_logged(open_tab, owner):
    tab, content = open_tab(owner, **PHONE).open("import"), stripe(*stripe_payments(131))
    upload = {"name": "payments.csv", "mimeType": "text/csv", "buffer": content.encode()}
    tab.field("Attach a file").set_input_files(upload)
    tab.sees("from 131 sales")
    tab.check("sales-chat")
    tab.page.get_by_role("button", name="Your sales").click()
    tab.sees("Left before tax")
    tab.check("sales")
    tab.press("Chat")
    tab.choose("These are right", "Leave these for now", "Just add")
    tab.sees("Logged 131 sales")


def test_the_app_says_when_it_cannot_load_and_when_a_file_is_too_large(product, tab):
    for lost, words in (("core/main.js", "Shingle could not load"), ("import.js", "This screen")):
        tab.page.route(f"**/{lost}", lambda route: route.fulfill(status=503))
        tab.page.goto("about:blank")
        tab.page.goto(f"{tab.url}/#/import")
        tab.sees(words)
        tab.page.unroute(f"**/{lost}")
        tab.page.get_by_text("Try again", exact=True).filter(visible=True).click()
        tab.settled()
    tab.page.route("**/v1/imports", lambda route: route.abort())
    upload = {"name": "menu.pdf", "mimeType": "application/pdf", "buffer": bytes(FILE_LIMIT + 1)}
    assert tab.field("Attach a file").get_attribute("accept") == ".csv,.tsv,.txt,.xlsx"
    tab.field("Attach a file").set_input_files(upload)
    tab.sees("A photo or a PDF needs Claude")
    tab.field("Attach a file").set_input_files(upload | {"name": "a.csv", "mimeType": "text/csv"})
    tab.sees(f"This file is 4.1 MB, and the limit is {FILE_LIMIT // 2**20} MB.")
