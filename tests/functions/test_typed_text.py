"""Typed text changes what it names, or nothing."""

import pytest

from tests.owners import Chat

GROOMER = {
    "businessType": "dog groomer",
    "location": "Leeds",
    "businessName": "Muddy Paws",
    "contactLink": "jo@example.com",
    "currency": "GBP",
    "incomeGoal": "£2,000 a month take-home",
    "currentServices": [
        {"name": "Full groom", "hours": 2, "price": 45},
        {"name": "Bath and brush", "hours": 1, "price": 25},
        {"name": "Nail trim", "hours": "15 min", "price": 10},
    ],
    "customerSegments": [
        {"name": "Busy owners", "avatar": "Working couples in their 30s", "painPoints": ["time"]}
    ],
    "billableHoursPerWeek": 30,
    "weeksPerYear": 46,
    "maxSalesPerYear": 500,
    "taxRate": "0.2",
    "overheadPerYear": 3000,
    "differentiator": "No cages",
    "advisorPersonality": "concise",
}
TOPICS = ("place", "identity", "services", "usual_week", "customer0", "costs", "differentiator")
YES = "Yes, save that"


@pytest.fixture
def chat(owner):
    owner.answer(GROOMER)
    return Chat(owner)


def changes(before, after):
    return {name: value for name, value in after.items() if value != before[name]}


@pytest.mark.parametrize("topic", TOPICS)
def test_a_correction_is_read_back_as_the_same_thing_at_any_question(chat, topic):
    before = chat.answers
    chat.act("revise", topic=topic)
    for said, reading in {
        "Actually my hours are 25": "Hours: 25 hours a week (was 30 hours a week)",
        "sorry, tax is 25": "Tax rate: 25% (was 20%)",
        "Actually I want £2,600 a month": "Income goal: £2,600 a month (was £2,000 a month)",
        "make that 35 hours a week": "Hours: 35 hours a week (was 30 hours a week)",
    }.items():
        assert chat.say(said).endswith(f"mean?\n\n- {reading}")
    assert (chat.topic, chat.answers) == (topic, before)


@pytest.mark.parametrize("topic", ["place", "identity", "services", "customer0", "differentiator"])
def test_a_remark_is_never_stored_or_offered_as_an_answer(chat, topic):
    before = chat.answers
    chat.act("revise", topic=topic)
    for said in ("I already told you", "what do you mean", "lol", "Change my website to muddypaws"):
        chat.say(said)
        assert (chat.topic, YES in chat.labels()) == (topic, False), said
    assert chat.answers == before


@pytest.mark.parametrize(
    ("said", "changed"),
    [
        ("plus 3% card fees", {"paymentFeeRate": "0.03"}),
        ("change my website to muddypaws.co.uk", {"contactLink": "https://muddypaws.co.uk"}),
        ("actually I'm in York", {"location": "York"}),
        ("change my name to Wash and Go", {"businessName": "Wash and Go"}),
        ("oh and 4 weeks off", {"weeksPerYear": 48}),
        ("20 dogs a week", {"maxSalesPerYear": 920}),
    ],
)
def test_a_yes_changes_only_what_was_named(chat, said, changed):
    before = chat.answers
    chat.act("revise", topic="differentiator")
    chat.say(said)
    chat.press(YES)
    assert changes(before, chat.answers) == changed


def test_a_service_that_is_named_is_changed_and_no_other_is_made(chat):
    chat.say("full groom is £50 now", "yes")
    chat.say("the bath and brush actually takes an hour and a half", "yes")
    chat.act("revise", topic="services")
    chat.say("nail trim is £12 now")
    services = [(s["name"], s["hours"], s["price"]) for s in chat.answers["currentServices"]]
    assert services == [
        ("Full groom", "2", "50"),
        ("Bath and brush", "1.5", "25"),
        ("Nail trim", "0.25", "12"),
    ]


def test_a_no_or_another_answer_drops_what_was_read_back(chat):
    before = chat.answers
    chat.act("revise", topic="place")
    chat.say("my hours are 25", "no")
    chat.say("my hours are 25")
    chat.press("No, leave it")
    chat.say("my hours are 25", "York")
    assert changes(before, chat.answers) == {"location": "York"}


def test_a_yes_to_what_has_since_changed_is_asked_again(owner, chat):
    chat.say("make my goal 3k")
    owner.answer({"incomeGoal": "£500 a week"})
    assert "£3,000 a week" in chat.say("yes")
    assert chat.answers["incomeGoal"]["amount"] == "500"


@pytest.mark.parametrize(
    ("topic", "field", "said", "stored"),
    [
        ("identity", "businessName", "you glow girl", "you glow girl"),
        ("place", "location", "I told you, York", "York"),
        ("differentiator", "differentiator", "Actually candid photos", "candid photos"),
    ],
)
def test_doubtful_words_are_stored_only_after_a_yes(chat, topic, field, said, stored):
    chat.act("revise", topic=topic)
    chat.say(said)
    assert chat.answers[field] == GROOMER[field]
    chat.say("yes")
    assert chat.answers[field] == stored


def test_a_plain_answer_is_stored_without_the_words_around_it(chat):
    chat.act("revise", topic="place")
    chat.say("um, Stockport mainly")
    assert chat.answers["location"] == "Stockport"


def test_one_cost_named_in_passing_joins_the_total(chat):
    chat.say("insurance is 300 a year", "yes")
    assert chat.answers["overheadPerYear"] == "3300"


def test_a_correction_is_taken_while_a_proposal_waits(owner):
    owner.propose(GROOMER)
    chat = Chat(owner)
    assert "built before this change" in chat.say("actually make my goal £2,800 a month", "yes")
    assert (chat.answers["incomeGoal"]["amount"], owner.state) == ("2800", "pending_review")


def test_counts_too_great_for_a_month_are_a_years_and_others_are_asked_about(owner):
    services = [{"name": "Wedding day", "hours": 30}, {"name": "Family session", "hours": 3}]
    owner.answer(GROOMER | {"currentServices": services, "maxSalesPerYear": None})
    chat = Chat(owner)
    chat.act("revise", topic="usual_week")
    assert "2 a month" in chat.say("2 weddings and 4 family sessions")
    chat.say("22 weddings and 40 family sessions")
    assert [s["salesPerYear"] for s in chat.answers["currentServices"]] == [22, 40]


@pytest.mark.parametrize(
    "said", ["5 puppy grooms a week", "9 dogs a week, 2 cats a week, 1 a year"]
)
def test_a_count_that_may_be_of_another_service_is_read_back(chat, said):
    chat.act("revise", topic="usual_week")
    assert "Full groom" in chat.say(said)
    assert chat.answers["currentServices"][0]["salesPerYear"] is None


def test_so_many_a_week_in_all_follows_the_weeks(owner):
    assert owner.answer({"maxSalesPerYear": "20 dogs a week"})["answers"]["maxSalesPerYear"] == 920
    assert owner.answer({"weeksPerYear": 40})["answers"]["maxSalesPerYear"] == 800
    owner.answer({"maxSalesPerYear": 700})
    assert owner.answer({"weeksPerYear": 44})["answers"]["maxSalesPerYear"] == 700


def test_past_twelve_services_the_rest_are_counted(chat):
    chat.act("revise", topic="services")
    told = chat.say("\n".join(f"Style {letter}, 1 hour, £20" for letter in "BCDEFGHJKLMNOPQ"))
    assert "Style N (1 hr, £20); and 3 more services." in told


def test_no_does_not_accept_the_heading(chat):
    chat.act("revise", topic="heading")
    assert "Change any line" in chat.say("no")


def test_the_contact_that_is_not_kept_is_named(chat):
    chat.act("revise", topic="identity")
    told = chat.say("Pwythau Alterations, text me on 07700 900123 or sian@pwythau.example")
    assert "I kept sian@pwythau.example and not 07700 900123" in told
    chat.say("my contact is 07700 900123", "yes")
    assert chat.answers["contactLink"].endswith("900123")


@pytest.mark.parametrize("correction", ["actually my hours are 25", "make that 25 hours a week"])
def test_a_correction_that_is_passed_over_is_offered_again(chat, correction):
    chat.act("revise", topic="place")
    assert "was not saved" in chat.say(correction, "York")
    assert (chat.answers["location"], chat.answers["billableHoursPerWeek"]) == ("York", "30")
    chat.press("Save the earlier change")
    assert (chat.answers["location"], chat.answers["billableHoursPerWeek"]) == ("York", "25")


def test_a_correction_that_is_replaced_or_declined_is_not_offered_again(chat):
    chat.act("revise", topic="place")
    assert "not saved" not in chat.say("actually my hours are 25", "actually my hours are 26")
    assert "not saved" not in chat.say("no")


def test_a_yes_to_the_next_question_does_not_save_a_change_that_was_passed_over(chat):
    chat.act("revise", topic="place")
    chat.say("actually my hours are 25", "York", "yes")
    assert chat.answers["billableHoursPerWeek"] == "30"


@pytest.mark.parametrize(
    "said",
    [
        "like 4k a month in summer but only 1500 in winter, call it 40k a year",
        "800 a week in summer and 300 a week in winter",
    ],
)
def test_an_unclear_answer_is_asked_about_at_its_own_question(chat, said):
    chat.act("revise", topic="goal")
    before = chat.answers
    assert "count" not in chat.say(said)
    assert (chat.topic, chat.answers) == ("goal", before)


@pytest.mark.parametrize(
    "said", ["ugh how many more of these questions", "oh how long is this form"]
)
def test_a_complaint_is_not_offered_as_a_customer_group(chat, said):
    chat.act("revise", topic="customer1")
    chat.say(said)
    assert YES not in chat.labels()
    assert len(chat.answers["customerSegments"]) == 1


def test_an_afterthought_is_no_part_of_the_opening_line(owner, chat):
    said = "Ten years at Welsh National Opera. oh and sorry rent is 475 now"
    chat.act("revise", topic="differentiator")
    assert "send that by itself" in chat.say(said)
    owner.answer({"runningCosts": [{"name": "Rent", "amount": 450, "period": "month"}]})
    chat.say(said, "yes")
    assert chat.answers["differentiator"] == "Ten years at Welsh National Opera"
    assert chat.answers["overheadPerYear"] == "5700"


def test_a_bare_number_that_may_be_minutes_is_asked_about(owner, chat):
    owner.answer({"currentServices": [{"name": "Take in waist", "price": 15}]})
    chat.act("revise", topic="service_hours")
    assert "minutes or hours" in chat.say("45")
    assert "minutes or hours" in chat.submit(hours0="45")
    chat.say("45 hours", "oh and the waist job is 45 mins not 45 hours", "yes")
    assert chat.answers["currentServices"][0]["hours"] == "0.75"


def test_a_fee_can_take_no_time(owner, chat):
    owner.answer({"currentServices": [{"name": "Registration", "price": 25}]})
    chat.act("revise", topic="service_hours")
    chat.say("no time")
    assert [(s["hours"], s["isAddOn"]) for s in chat.answers["currentServices"]] == [("0", True)]
