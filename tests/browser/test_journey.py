"""From the printed address to a published storefront, on the real pipeline."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import DESKTOP, PHONE
from tests.claude.designs import designer
from tests.claude.searches import researcher, search_in
from tests.claude.server import Answer
from tests.samples import ANSWERS

SIZES = pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
TYPED = [
    "house cleaner",
    "Leeds",
    "It's called Bright Homes, you can reach me at hi@example.com",
    "£2,500 a month take-home",
    "Weekly clean, 3 hours, £55",
    "Deep clean, 6 hours, £140",
    "Working parents with young kids, who want their weekends back",
    "No time for chores",
    "30 hours a week, 46 weeks, 400 visits a year",
    "20% tax and £250 a month",
    "The same cleaner every week",
    "skip",
]


def publish(tab, package, price, shown):
    tab.sees("Check before you approve")
    tab.page.get_by_role("article", name=package).first.get_by_label("Price per").fill(price)
    tab.page.get_by_text("Why this price").first.click()
    tab.sees(shown)
    tab.check(f"review-{package}")
    tab.press("Preview")
    expect(tab.page.frame_locator("iframe").get_by_text(shown).first).to_be_visible()
    tab.check("preview")
    tab.press("Close", "Approve", "Yes, publish it")
    tab.sees("Your storefront is live")
    tab.check("dashboard")
    tab.page.goto(tab.page.get_by_role("link", name="/s/").get_attribute("href"))
    tab.sees(shown)
    tab.check("storefront")


@SIZES
def test_a_new_owner_publishes_with_the_guided_engine(stack, open_tab, size):
    tab = open_tab(url=stack.url, locale="en-GB", **size).open()
    tab.check("welcome")
    tab.sign_in()
    tab.sees("Guided, with no AI")
    tab.say(*TYPED[:4])
    tab.check("interview")
    tab.say(*TYPED[4:])
    tab.press("Build my proposal")
    publish(tab, "Deep clean", "£187.50", "£187.50")


@SIZES
def test_a_new_owner_publishes_with_claude(claude_stack, claude, open_tab, size):
    claude.otherwise = lambda request: (researcher if search_in(request) else designer)(request)
    tab = open_tab(url=claude_stack.url, **size).open()
    tab.sign_in()
    tab.sees("Answered by Claude")
    claude.will(Answer(tools=[("save_answers", ANSWERS)]), "That is **enough** to build on.")
    tab.say("I take headshots in Pittsburgh.")
    tab.press("Build my proposal")
    tab.page.get_by_text("Why this price").first.click(timeout=90_000)
    tab.sees("A mini session is $240 to $300.")
    tab.page.get_by_text("Why this price").first.click()
    publish(tab, "Profile refresh", "277", "$277")


def test_the_whole_path_works_by_keyboard(stack, open_tab):
    tab = open_tab(url=stack.url).open()
    keys = tab.page.keyboard

    def press(name, then_sees):
        tab.tab_to(name)
        keys.press("Enter")
        tab.sees(then_sees)

    press("I have a business", "Your email")
    keys.type("keyboard@example.com\n")
    tab.sees("Guided, with no AI")
    with tab.answered():
        press("House cleaner", "House cleaner")
    tab.tab_to("Your message")
    for text in TYPED[1:]:
        with tab.answered():
            keys.type(f"{text}\n")
    press("Build my proposal", "Check before you approve")
    tab.tab_to("Price per")
    keys.type("77")
    tab.sees("£77")
    press("Approve", "Publish your storefront?")
    press("Yes, publish it", "Your storefront is live")


def test_the_example_is_a_real_build_in_a_business_of_its_own(stack, open_tab, owner):
    tab = open_tab(owner, url=stack.url, color_scheme="dark").open()
    tab.press("See an example")
    tab.sees("A proposal for Example Headshots")
    tab.check("example")
    assert owner.get("/v1/me")["hasAnswers"] is False
    tab.press("Leave the example")
    tab.sees("Know what to charge.")
