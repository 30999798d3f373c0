"""Nothing that an owner says is dropped unseen. On the grooming example."""

import pytest

from shared.advisor.questions.answering import answer
from shared.advisor.questions.filling import filled
from shared.advisor.questions.table import QUESTIONS
from shared.advisor.questions.unplaced import Unplaced
from shared.advisor.quotes import quote_in
from shared.core.errors import Invalid
from tests.advisor.test_questions import business, chat, groomer, heard, taken_for  # noqa: F401

# ruff: noqa: F811


@pytest.mark.parametrize("question", QUESTIONS.values(), ids=QUESTIONS)
@pytest.mark.parametrize(
    "words", ["37 jobs", "nail clips", "in october", "a fifth of my clients", "on the 23rd", "£17"]
)
def test_each_thing_said_changes_the_form_or_is_named(business, question, words):
    without, _ = filled(question, heard(business, "what about"))
    inputs, unplaced = filled(question, heard(business, f"what about {words}"))
    assert unplaced or inputs != without


@pytest.mark.parametrize(
    ("typed", "question", "inputs"),
    [
        ("what if i only do 500", "volume", {"salesPerYear": "500 a year"}),
        ("what if I get 3 more jobs a week", "volume", {"more": "3 a week"}),
        ("what if I lose a quarter of my clients", "volume", {"percent": "-25"}),
        (
            "take on a lad 2 days a week at £12 an hour sept-jan",
            "hire",
            {"pay": "£12", "daysAWeek": "2", "months": "September to January"},
        ),
        (
            "10% off between november and feb",
            "discount",
            {"percent": "10", "months": "November to February"},
        ),
        ("who has not been back for over a year", "lapsed", {"away": "1 year"}),
        ("who has not been back in 18 months", "lapsed", {"away": "18 months"}),
        ("2 weeks off in oct", "time_off", {"weeksLess": "2", "months": "October"}),
        (
            "20% off in may and july to get ppl in?",
            "discount",
            {"percent": "20", "months": "May and July"},
        ),
        (
            "a tenner off for pensioners, theyre about a quarter of my jobs",
            "discount",
            {"share": "25", "amount": "10 quid"},
        ),
        ("stop the weekly check ins", "check_ins", {"state": "off"}),
        ("check in with me on fridays", "check_ins", {"state": "on", "day": "fri"}),
    ],
)
def test_counts_months_and_shares_find_their_fields(business, typed, question, inputs):
    assert taken_for(business, typed)[0] == question
    assert filled(QUESTIONS[question], heard(business, typed)) == (inputs, [])


@pytest.mark.parametrize(
    ("typed", "question"),
    [
        ('a client said "can you do the nail clip for £8?"', "discount"),
        ("put prices up 10% from 1st march", "raise"),
        ("what do i charge for a nail clip now", "price_of"),
        ("write a reminder text that their annual nail clip is due", "reminder"),
        ("customer 25 miles away wants one nail clip is it worth it", "far_job"),
    ],
)
def test_a_near_neighbour_is_not_taken_instead(business, typed, question):
    assert taken_for(business, typed)[0] == question


@pytest.mark.parametrize(
    ("question", "inputs", "figure"),
    [
        # 16 hours at £12, for five twelfths of 52 weeks.
        ("hire", {"pay": "12", "months": "Sept to Jan"}, "September to January costs £4,160"),
        # A quarter of 984 sales, and a sixth of the £40,604 that they bring without add-ons.
        ("discount", {"amount": "10", "share": "25"}, "gives away £2,460 a year"),
        ("discount", {"percent": "20", "months": "June, July"}, "gives away £1,353 a year"),
        # 100 sales that leave £37.92 each without add-ons, less 26% of tax and National Insurance.
        ("volume", {"fewer": "100"}, "£2,806 less a year after tax"),
        # Its floor of £46.10, and an hour's journey at the £24.62 that the goal needs.
        ("far_job", {"hours": "1 hour"}, "at £43 is under the £71 that"),
    ],
)
def test_a_part_of_the_year_or_of_the_sales_is_costed_as_that(business, question, inputs, figure):
    assert figure in answer(business, QUESTIONS[question], inputs).figure


@pytest.mark.parametrize("bad", [{"months": "Smarch"}, {"share": "140"}])
def test_months_or_a_share_that_make_no_sense_are_refused_by_name(business, bad):
    with pytest.raises(Invalid) as refused:
        answer(business, QUESTIONS["discount"], {"percent": "10", **bad})
    assert refused.value.detail.startswith(f"{next(iter(bad))}: ")


@pytest.mark.parametrize(
    ("typed", "question", "inputs", "left"),
    [
        ("what if I stop working Fridays from March", "time_off", {"daysLessAWeek": "1"}, "March"),
        ("how much do i need to put by to get through the summer", "quiet", {}, "summer"),
    ],
)
def test_a_time_that_the_sum_does_not_take_is_left_over(business, typed, question, inputs, left):
    assert taken_for(business, typed)[0] == question
    assert filled(QUESTIONS[question], heard(business, typed)) == (inputs, [Unplaced(left)])


def test_what_has_no_field_is_named_before_the_figure(chat):
    said = chat.say("take on a helper at £12 an hour from march")
    assert said.startswith("**Not counted:** “March”.")


@pytest.mark.parametrize(
    ("typed", "field", "value"),
    [
        ("set my tax rate to 30%", "taxRate", 0.3),
        ("please change tax to 25 percent", "taxRate", 0.25),
        ("set my VAT rate to 20%", "salesTaxRate", 0.2),
        ("set my running costs to 12000 a year", "overheadPerYear", 12000),
        ("set my hours to 30 a week", "billableHoursPerWeek", 30),
        ("change my weeks per year to 44", "weeksPerYear", 44),
    ],
)
def test_an_instruction_offers_its_change_and_applies_nothing(groomer, chat, typed, field, value):
    before = groomer[0].get("/v1/catalog")["terms"]
    assert "Waiting for your yes" in chat.say(typed)
    [change] = groomer[0].get("/v1/changes")["items"]
    [year] = (one["after"] for one in change["alterations"] if field in one["after"])
    assert float(year[field]) == value
    assert groomer[0].get("/v1/catalog")["terms"] == before


def test_a_goal_beyond_the_hours_is_still_offered_when_told(chat):
    assert (
        "£4,000 a month take-home" in chat.say("set my goal to 4000 a month").split("your yes")[1]
    )


@pytest.mark.parametrize(
    "typed", ["what is my tax at 30%", "set aside 30% for tax", "change my tax rate"]
)
def test_a_question_or_an_instruction_with_no_figure_proposes_nothing(groomer, chat, typed):
    chat.say(typed)
    assert (chat.message["questionId"], groomer[0].get("/v1/changes")["items"]) == ("tax", [])


def test_months_that_are_called_quiet_are_the_ones_costed(chat):
    # A month leaves £3,209.
    assert chat.say("January is always slow").startswith(
        "**January at half your usual work leaves £1,604 less"
    )
    assert "£321 a month for the other 10 months" in chat.say("jan and feb are really quiet")


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("January is always dead", "January with no work leaves £3,209 less"),
        ("ive got no work at all in february", "February with no work leaves £3,209 less"),
        ("januarys dead, nobody books", "January with no work leaves £3,209 less"),
        ("febuary is dead", "February with no work leaves £3,209 less"),
        ("so will i still hit my goal if january is dead", "January with no work"),
        ("work drops 30% in january", "January at 70% of your usual work leaves £963 less"),
        ("jan is slow, about 30% of my usual", "January at 30% of your usual work leaves £2,246"),
    ],
)
def test_a_quiet_month_loses_as_much_work_as_was_said(chat, typed, told):
    assert chat.say(typed).startswith(f"**{told}")


def test_a_dead_month_is_set_against_the_goal(chat):
    # £25,804 less 74% of £3,209, against £25,200.
    assert "£1,770 short of your goal" in chat.say("January is always dead")


def test_fewer_sales_in_one_month_are_not_fewer_all_year(chat):
    # Half of £3,209, less 26% of tax, and £3 for the rounding of each service's count.
    assert "£1,190 less a year after tax" in chat.say("what if i only get half the work in august")


def test_a_weekly_count_for_some_months_is_not_taken_for_the_year(chat):
    chat.say("what if i only do 10 jobs a week in august")
    assert chat.message["form"]


def test_a_pronoun_carries_on_the_last_question(chat):
    chat.say("a helper at £12 an hour sept to jan")
    assert "September to January costs £5,200" in chat.say("what if hes 15 an hour")
    for first, then, question in (
        ("what should I set aside for tax", "when do i have to pay it", "tax"),
        ("what should I set aside for tax", "how is it going", "progress"),
        ("what should I set aside for tax", "that is not what I asked", None),
    ):
        chat.say(first, then)
        assert chat.message["questionId"] == question


def test_a_correction_mends_the_sale_and_logs_no_second(groomer, chat):
    chat.say("I sold 2 nail clips today for £20", "no sorry it was 21")
    assert "2 × Nail clip, £21" in chat.submit()
    chat.say("no sorry it was 130")
    chat.submit()
    assert [sale["amount"] for sale in groomer[0].get("/v1/sales")["items"]] == ["130"]


def test_check_ins_are_moved_and_stopped_once_the_form_is_sent(groomer, chat):
    chat.say("check in with me on fridays")
    assert "The next is on Friday" in chat.submit()
    chat.say("stop the weekly check ins")
    assert groomer[0].get("/v1/advisor/config")["isCheckInEnabled"]
    chat.submit()
    config = groomer[0].get("/v1/advisor/config")
    assert (config["isCheckInEnabled"], config["checkInDay"]) == (False, "fri")


def test_a_letter_tells_of_a_rise_that_is_only_planned(groomer, chat):
    said = chat.say(
        "write a letter telling customers the nail clip is going up to 12 from 1st march"
    )
    assert "Nail clip: £12 " in said
    assert "1 March" in said
    assert "Not counted" not in said
    assert groomer[0].prices()["Nail clip"] == "11.00"
    assert groomer[0].get("/v1/changes")["items"] == []


@pytest.mark.parametrize(
    ("typed", "quote"),
    [
        ('post this review "Lovely!" – Sam', "“Lovely!” – Sam"),
        ("a client said 'Lovely' - Mrs Jones, write a post", "“Lovely” – Mrs Jones"),
        ('a client said "Lovely!" - Write a post', "Lovely!"),
    ],
)
def test_a_name_under_a_quote_stays_with_it(typed, quote):
    assert quote_in(typed) == quote


def test_a_post_keeps_the_name_and_a_quote_keeps_its_own_stop(chat):
    assert "> “Lovely!” – Sam" in chat.say('write a post with this review "Lovely!" – Sam')
    assert "!." not in chat.say('write a post with this review "Lovely!"').replace("\\", "")
