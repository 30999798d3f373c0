import pytest

from tests.browser.driving import DESKTOP, PHONE
from tests.ideation.people import PRICES, WALKS, fill_in
from tests.owners import Chat


def answer(tab, **values):
    for name, value in values.items():
        tab.page.locator(f"form.offered [name$='{name}']").fill(value)
    tab.choose("Send answers")


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_weak_idea_is_stopped_mended_and_captured_into_the_interview(open_tab, size):
    tab = open_tab(**size).open()
    tab.sign_in("I need an idea")
    tab.choose("I have a rough idea")
    answer(tab, **WALKS)
    tab.choose("Skip", "That's right")
    answer(tab, place="Leeds")
    answer(tab, need="£6,000 a month", hoursPerWeek="30", hoursPerSale="1")
    answer(tab, text=PRICES)
    tab.sees("there is evidence against this idea")
    tab.check("paused")
    tab.choose("Address them", "My numbers")
    answer(tab, need="£1,200 a month")
    tab.choose("Capture this idea")
    tab.sees("It can pay what you need")
    tab.press("Capture it")
    tab.sees("welcome back")


def test_saved_ideas_are_compared_corrected_and_exported_on_one_page(tab, owner, browser):
    chat = Chat(owner, "ideation")
    fill_in(chat)
    chat.submit(text=PRICES)
    chat.press("Save for later")
    chat.press("Try another idea")
    chat.submit(**{"candidate.trade": "cat sitting"})
    tab.open("finder").press("Edit Your profile")
    tab.field("Skills").fill("First aid")
    tab.press("Save")
    tab.sees("First aid")
    tab.open("ideas").press("Save cat sitting")
    tab.sees("Side by side")
    tab.check("ideas")
    with tab.page.expect_download() as started:
        tab.press("Get the brief dog walking")
    brief = tab.page.context.new_page()
    brief.set_content(started.value.path().read_text())
    assert brief.pdf().count(b"/Type /Page\n") == 1
