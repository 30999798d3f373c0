"""The questions, on the grooming example. Only a chat's own test talks to the advisor."""

from dataclasses import replace
from datetime import date

import pytest

from shared.advisor.questions.answering import answer
from shared.advisor.questions.filling import filled
from shared.advisor.questions.matching import matcher, phrasings
from shared.advisor.questions.question import Business
from shared.advisor.questions.said import Said
from shared.advisor.questions.table import QUESTIONS
from shared.advisor.scenarios import Scenario, try_out
from shared.advisor.waiting import is_a_yes
from shared.business.answers import RunningCost
from shared.core.documents import parse
from tests.advisor.asked import cases_in, publish_example, shares
from tests.owners import Chat
from tests.product import Product

THURSDAY = date(2026, 6, 11)
COSTS = [
    RunningCost(name="Salon rent", amount="480", period="month"),
    RunningCost(name="Van insurance", amount="600", period="year"),
    RunningCost(name="Salon insurance", amount="310", period="year"),
]
GROOMS = "Full groom (Small),Full groom (Medium),Full groom (Large)"


@pytest.fixture(scope="module")
def groomer(stack, signer, quick_table):
    product = Product(stack, signer, table=quick_table)
    with product.http:
        owner = product.owner()
        publish_example(owner, "grooming")
        workspace = product.services.workspace(owner.get("/v1/me")["tenantId"], "owner", "test")
        yield owner, Business(workspace)


@pytest.fixture
def business(groomer):
    return groomer[1]


@pytest.fixture
def chat(groomer):
    owner = groomer[0]
    yield Chat(owner, "advisor")
    for change in owner.get("/v1/changes")["items"]:
        owner.ok("POST", f"/v1/changes/{change['id']}/decline")


def heard(business, typed):
    said = Said.read(typed, business.live, THURSDAY, matcher().everyday)
    return replace(said, running_costs=COSTS)


def taken_for(business, typed):
    match = matcher().match(heard(business, typed).outline)
    return (match.ranked[0], match.close[:2]) if match.is_sure else (None, match.ranked[:3])


def test_phrasings_that_were_never_tuned_on_meet_the_targets(business):
    found = shares(cases_in("held_out"), lambda typed: taken_for(business, typed))
    assert found["outright"] >= 0.7
    assert found["one_press"] >= 0.9
    assert found["wrong"] <= 0.07
    assert found["off_topic_answered"] <= 0.25


def test_the_held_out_phrasings_cover_every_question_and_few_are_in_the_table(business):
    cases = cases_in("held_out")
    known = {line.lower() for lines in phrasings().values() for line in lines}
    assert {case["questionId"] for case in cases} == {*QUESTIONS, None}
    assert sum(" ".join(heard(business, one["text"]).outline) in known for one in cases) <= 5


def test_each_question_is_listed_and_its_own_wording_finds_it(groomer, business):
    listed = groomer[0].get("/v1/advisor/questions")["items"]
    assert len(listed) == 26
    assert [taken_for(business, one["question"])[0] for one in listed] == list(QUESTIONS)


@pytest.mark.parametrize(
    ("typed", "question", "inputs"),
    [
        ("raise the full groom by £5", "raise", {"which": GROOMS, "amount": "£5"}),
        ("I'm fully booked, should I put prices up 10%", "raise", {"percent": "10"}),
        ("what would a small increase of 3% do", "raise", {"percent": "3"}),
        ("what if I put the nail clpi up to 12", "raise", {"which": "Nail clip", "price": "12"}),
        ("a regular wants 15% off", "discount", {"percent": "15"}),
        ("how many to make 3k a month", "goal_sales", {"goal": "3k a month"}),
        ("what if I stop doing hand strips", "drop_service", {"which": "Hand stripping"}),
        ("another pair of hands at £13 an hour", "hire", {"pay": "£13"}),
        ("what if I stop working Fridays", "time_off", {"daysLessAWeek": "1"}),
        ("what if I stop working Friday afternoons", "time_off", {"daysLessAWeek": "0.5"}),
        ("rent is up 10%", "costs", {"per": "month", "percent": "10", "was": "480.00"}),
        ("my insurance is up 10%", "costs", {"percent": "10", "scope": "one"}),
        ("shampoo costs 20% more now", "costs", {"percent": "20", "scope": "one"}),
        ("electric bill doubled", "costs", {"percent": "100", "scope": "one"}),
        ("what if my expenses go up 5%", "costs", {"percent": "5"}),
        ("how many sales to make 30k", "goal_sales", {"goal": "30k a year"}),
        ("how many for 30k in sales", "goal_sales", {"goal": "30k a year in revenue"}),
        ("can I have a three day weekend", "time_off", {"daysWanted": "4"}),
        (
            "van insurance is going up to £60 a month",
            "costs",
            {"per": "month", "was": "50.00", "becomes": "£60"},
        ),
        ("i want 2 weeks off in october", "time_off", {"weeksLess": "2", "months": "October"}),
        ("when is my tax bill due", "tax", {"lead": "dates"}),
        ("when do i have to pay it", "tax", {"lead": "dates"}),
        ("who hasnt been back for over a year", "lapsed", {"away": "1 year"}),
        ("thinking of adding de-shedding, takes 45 min", "new_service", {"hours": "45 min"}),
        ("can I afford 3 weeks off", "time_off", {"weeksLess": "3"}),
        (
            "I sold three nail clips yesterday",
            "log_sale",
            {"packageId": "Nail clip", "count": "3", "day": "2026-06-10"},
        ),
        (
            "rent is going from £480 to £550 a month",
            "costs",
            {"per": "month", "was": "£480", "becomes": "£550"},
        ),
    ],
)
def test_a_form_is_filled_with_what_was_said(business, typed, question, inputs):
    assert taken_for(business, typed)[0] == question
    read, unplaced = filled(QUESTIONS[question], heard(business, typed))
    names = {package.id: package.name for package in business.live.catalog.packages}
    shown = {k: ",".join(names.get(one, one) for one in v.split(",")) for k, v in read.items()}
    assert (shown, unplaced) == (inputs, [])


@pytest.mark.parametrize(
    ("question", "inputs", "figure"),
    [
        ("enough", {}, "take home £25,804 a year, which reaches your goal of £25,200"),
        ("discount", {"percent": "15"}, "£6.45 off “Full groom (Small)” makes it £36.55"),
        ("goal_sales", {}, "964 sales a year, or 21 in each week"),
        # £11 in 15 minutes, and £80 less £2 in three and a half hours.
        ("earners", {}, "most, at £44 an hour, and “Hand stripping” least, at £22.29"),
        ("new_service", {"hours": "45 min"}, "at least £18.47: 45 min at the £24.62"),
        # 16 hours at £13, from work that leaves £24.70 an hour.
        ("hire", {"pay": "13"}, "8.5 hours of new work a week"),
        ("tax", {}, "£388 a month"),
        # 30% of £30,454 of profit. It is not the plan's rate, so it is not called the plan's.
        ("tax", {"rate": "30%"}, "At 30%, tax needs £762 a month"),
        ("tax", {"lead": "dates"}, "The next Self Assessment payment is due by 31 J"),
        ("time_off", {"daysLessAWeek": "1", "months": "jun-aug"}, "in June to August costs you £"),
        ("vat", {}, "planned at £41,822, which is £48,178 under"),
        # £8,050 of running costs, at £39.13 a sale.
        ("break_even", {}, "206 sales a year"),
        # £1,800, less 20% tax and 6% National Insurance.
        ("costs", {"amount": "150", "per": "month"}, "£1,332 less a year after tax"),
        ("market", {"price": "38"}, "is £5 over their £38"),
    ],
)
def test_an_answer_leads_with_the_owners_own_figure(business, question, inputs, figure):
    assert figure in answer(business, QUESTIONS[question], inputs).figure


def test_a_share_of_one_cost_asks_what_it_costs_now(chat):
    chat.say("shampoo costs 20% more now")
    assert "what it costs now" in chat.message["content"]
    chat.submit(was="50", per="month")
    assert chat.message["content"].startswith("**Spending £10 more a month")


def test_the_rise_to_the_goal_is_called_further_only_after_another(business):
    def told(**scenario):
        return " ".join(try_out(business.live, Scenario(**scenario)).in_words)

    assert "takes a rise of 14.3% in all" in told(days_less_a_week=1)
    assert "A further" in told(days_less_a_week=1, percent=5)


def test_every_question_gives_its_answer_or_its_form_from_a_chip(chat):
    for id_ in QUESTIONS:
        said = chat.act("choose", choice="question", subject=id_)
        assert chat.message["questionId"] == id_
        assert chat.message["form"] or "**Next:**" in said or "Confirm" in chat.labels()


def test_words_that_are_not_followed_get_the_nearest_three(chat):
    chat.say("Write a poem about my cat")
    assert chat.message["questionId"] is None
    assert [chip["action"]["choice"] for chip in chat.message["chips"]].count("question") == 3


def test_a_question_that_is_offered_is_filled_from_the_words_that_were_typed(chat):
    chat.say("nail clip 10%")
    assert chat.message["questionId"] != "discount"
    assert "£1.10 off “Nail clip”" in chat.press("What does a discount cost me?")


def test_a_figure_alone_carries_on_from_the_last_question(chat):
    chat.say("a regular wants 15% off")
    assert "£4.30 off" in chat.say("what about 10%?")


def test_a_cost_that_the_owner_listed_is_not_asked_for_again(chat):
    assert "Spending £120 more a month" in chat.say("my rent is going up to £600 a month")


def test_a_sale_of_something_unknown_is_not_passed_off_as_read(chat):
    assert "could not tell what you sold" in chat.say("I sold 3 deep cleans yesterday")


def test_a_goal_that_the_rest_reaches_is_counted_in_one_service_alone(chat):
    assert "1,300 a year of “Nail clip”" in chat.say("how many nail clips to make 500 a month")


@pytest.mark.parametrize("size", [{"amount": "5"}, {"price": "500"}])
def test_one_figure_for_all_prices_leaves_out_a_price_by_the_square_foot(business, size):
    first, *rest = business.live.catalog.packages
    catalog = business.live.catalog.with_packages([first.but(per="sqft"), *rest])
    found = try_out(replace(business.live, catalog=catalog), parse(Scenario, size))
    changed = " ".join(one.in_a_line() for one in found.changes)
    assert rest[0].name in changed
    assert first.name not in changed


def test_a_typed_yes_shows_confirm_again_and_changes_nothing(groomer, chat):
    chat.say("put the nail clip up to £13", "what's my break even")
    assert "£11 → £13" in chat.say("yes please")
    assert chat.labels() == ["Confirm", "Not now"]
    assert groomer[0].prices()["Nail clip"] == "11.00"


def test_a_letter_tells_of_a_rise_that_is_waiting_and_leaves_it_waiting(groomer, chat):
    said = chat.say("put the nail clip up to £12", "write a price rise letter")
    assert "Nail clip: £12 " in said
    assert "is still waiting for your yes" in said
    assert groomer[0].prices()["Nail clip"] == "11.00"


def test_a_sale_that_was_typed_is_logged_only_once_its_form_is_sent(groomer, chat):
    before = groomer[0].get("/v1/sales")["items"]
    chat.say("I sold 3 nail clips today")
    assert groomer[0].get("/v1/sales")["items"] == before
    assert "3 × Nail clip, £33" in chat.submit()


@pytest.mark.parametrize("typed", ["no", "yes but only the small ones", "is that ok?", "yes 5%"])
def test_more_than_a_yes_is_not_taken_for_one(typed):
    assert not is_a_yes(typed)
