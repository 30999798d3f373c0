"""An instruction offers the change that was meant, or asks. On the grooming example."""

import pytest

from tests.advisor.test_questions import chat, groomer  # noqa: F401
from tests.owners import Chat

# ruff: noqa: F811


def offered(owner):
    """What would change, by the name of what it would change in."""
    changes = owner.get("/v1/changes")["items"]
    return {one["name"]: one["after"] for change in changes for one in change["alterations"]}


@pytest.mark.parametrize(
    ("typed", "sales"),
    [
        ("set nail clip to 200 a year", 200),
        ("set nail clips to 12 a week", 12 * 46),
        ("change nail clip to about 5 a month", 60),
        ("put nail clip up to 40 a quarter", 160),
        ("cut nail clips to 1 a week", 46),
        ("increase nail clips by 2 a week", 5 * 46),
        ("reduce nail clips by 1 a week", 2 * 46),
        ("change nail clip from 3 a week to 5", 5 * 46),
        ("set nail clip sales to 200", 200),
    ],
)
def test_a_bare_number_with_a_period_is_a_count(groomer, chat, typed, sales):
    chat.say(typed)
    assert offered(groomer[0]) == {"Nail clip": {"salesPerYear": sales}}


def test_a_count_does_not_carry_on_a_question_about_prices(chat):
    chat.say("what do I gain from a small increase")
    assert "Sales in all: 20 a month" in chat.say("what about nail clip at 20 a month")


def test_a_count_that_follows_a_price_is_asked_about(groomer, chat):
    chat.say("set nail clip to 12")
    assert "I could not place “20”" in chat.say("what about 20 a month")
    assert offered(groomer[0]) == {"Nail clip": {"price": "12.00"}}


def test_a_goal_after_a_service_is_still_money(chat):
    assert chat.say("how many full grooms for 3000 a month").startswith("**For £3,000 a month")


def test_pence_are_not_pounds(groomer, chat):
    chat.say("put nail clip up by 50p")
    assert offered(groomer[0]) == {"Nail clip": {"price": "11.50"}}


@pytest.mark.parametrize(
    ("typed", "change"),
    [
        ("set bookkeeping to 200 a month", {"Bookkeeping": {"price": "200.00"}}),
        ("set bookkeeping to 200 a year", {"Bookkeeping": {"salesPerYear": 200}}),
        ("set bookkeeping sales to 12 a month", {"Bookkeeping": {"salesPerYear": 144}}),
        ("set bookkeeping to 12 a month", {}),
    ],
)
def test_a_retainer_takes_its_own_unit_or_asks(owner, typed, change):
    retainer = {"name": "Bookkeeping", "price": 180, "per": "month", "hours": 3}
    [package] = owner.publish(currentServices=[{**retainer, "salesPerYear": 120}])["packages"]
    owner.ok("PATCH", f"/v1/packages/{package['id']}", {"price": 180})
    talk = Chat(owner, "advisor")
    talk.say(typed)
    assert offered(owner) == change
    assert bool(talk.message["form"]) == (not change)


def test_another_figure_for_a_retainer_is_its_price_among_other_work(owner):
    retainer = {"name": "Bookkeeping", "price": 180, "per": "month", "hours": 3}
    owner.publish(currentServices=[retainer, {"name": "Setup", "price": 300, "hours": 4}])
    talk = Chat(owner, "advisor")
    talk.say("set bookkeeping to 400 a month")
    said = talk.say("what about 450 a month")
    assert "A new price: 450" in said
    assert "Which prices: Bookkeeping" in said


@pytest.mark.parametrize(
    ("typed", "field", "value"),
    [
        ("set my card fees to 2%", "paymentFeeRate", 0.02),
        ("change my commission to 15 percent", "paymentFeeRate", 0.15),
        ("set card fees to 0", "paymentFeeRate", 0),
        ("change tax from 20% to 25%", "taxRate", 0.25),
        ("my accountant says change my tax rate to 25%", "taxRate", 0.25),
        ("had a think, make my rent 600", "overheadPerYear", 8050 + 120 * 12),
        ("set my tax to 30", "taxRate", 0.3),
        ("make my running costs 700 a month", "overheadPerYear", 8400),
        ("set overheads to 9k", "overheadPerYear", 9000),
        ("set my rent to 600", "overheadPerYear", 8050 + 120 * 12),
        ("set my insurance to 30 a month", "overheadPerYear", 8050 + 50),
        ("increase my hours by 5", "billableHoursPerWeek", 41),
        ("increase my hours by 5 hours a week", "billableHoursPerWeek", 41),
        ("set my weekly hours to 32", "billableHoursPerWeek", 32),
        ("reduce my hours by 5", "billableHoursPerWeek", 31),
        ("set my holiday to 8 weeks", "weeksPerYear", 44),
        ("make my holiday 8 weeks", "weeksPerYear", 44),
        ("make my holiday 3 weeks longer", "weeksPerYear", 43),
        ("set my weeks off to 4", "weeksPerYear", 48),
        ("cut my holiday by 2 weeks", "weeksPerYear", 48),
    ],
)
def test_a_figure_of_the_plan_is_replaced_or_moved(groomer, chat, typed, field, value):
    before = groomer[0].get("/v1/catalog")["terms"]
    chat.say(typed)
    assert float(offered(groomer[0])["Your year"][field] or 0) == value
    assert groomer[0].get("/v1/catalog")["terms"] == before


@pytest.mark.parametrize(
    ("typed", "amount", "period"),
    [
        ("raise my goal by 500 a month", 2600, "month"),
        ("lower my goal by 10%", 1890, "month"),
        ("raise my goal by 1000 a year", 26200, "year"),
    ],
)
def test_a_step_in_the_goal_starts_from_the_owners_own(groomer, chat, typed, amount, period):
    chat.say(typed)
    goal = offered(groomer[0])["Your year"]["incomeGoal"]
    assert (float(goal["amount"]), goal["period"]) == (amount, period)


@pytest.mark.parametrize(
    ("typed", "question"),
    [
        ("set nail clip to £200 a year", "raise"),
        ("set nail clip to 200", "raise"),
        ("set nail clip time to 20", "raise"),
        ("set full groom to 40 an hour", "raise"),
        ("set my day rate to 300", "raise"),
        ("set nail clip to 30 a day", "volume"),
        ("set my sales to 50000 a year", "volume"),
        ("put my tax rate up by 5%", "tax"),
        ("lower my tax rate by 5%", "tax"),
        ("set card fees to 1.5% + 20p", "card_fees"),
        ("set card fees to 30 a month", "card_fees"),
        ("set my hours to 120 a month", "time_off"),
        ("set my monthly hours to 100", "time_off"),
        ("set my hours to 6 a day", "time_off"),
        ("set my days off to 3", "time_off"),
        ("set my rent to 7000", "costs"),
    ],
)
def test_what_could_be_misread_is_asked_about(groomer, chat, typed, question):
    chat.say(typed)
    assert offered(groomer[0]) == {}
    assert (chat.message["questionId"], bool(chat.message["form"])) == (question, True)


def test_card_fees_are_worked_out_on_all_takings(groomer, chat):
    # 0.31% more of £41,820 is £130, of which tax would have taken 26%.
    assert chat.say("what if card fees were 2%").startswith("**Fees of 2% leave you £96 less")
    assert offered(groomer[0]) == {}


def test_the_fees_that_the_plan_has_are_no_change(groomer, chat):
    assert "already has fees of 1.69%" in chat.say("set my card fees to 1.69%")
    assert offered(groomer[0]) == {}


@pytest.mark.parametrize(
    "typed", ["my accountant says my tax is 25%", "he said change my tax rate to 25%, should i?"]
)
def test_a_rate_that_is_only_mentioned_is_one_press_from_a_change(groomer, chat, typed):
    chat.say(typed)
    assert offered(groomer[0]) == {}
    assert chat.message["chips"][0]["label"] == "Show me that change"
