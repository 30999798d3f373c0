import pytest

from tests.owners import Chat
from tests.samples import ANSWERS, FIRMS, REQUIRED, SEEKERS, SERVICES

# The slowest cooperative owner: one fact at a time, and every follow-up earned.
TYPED = {
    "trade": "house cleaner",
    "place": "I'm based in Leeds",
    "identity": "It's called Bright Homes, you can reach me at hi@example.com",
    "goal": "2,500 a month",
    "currency": "pounds",
    "goal_kind": "that's take-home",
    "services": "Weekly clean",
    "service_hours": "about 3 hours",
    "more_services": "Deep clean, 6 hours, £140",
    "usual_week": "weekly clean 9 a week",
    "customer0": "everyone",
    "sharper0": "Working parents with young kids, who want their weekends back",
    "needs0": "No time for chores. Triggers: a new baby. Objections: trusting me with keys",
    "time": "30 hours a week, 46 weeks, 400 visits a year",
    "tax": "yes",
    "costs": "insurance £600 a year, van £200 a month",
    "heading": "yes that's right",
    "differentiator": "The same cleaner every week",
    "preferences": "concise please",
}


@pytest.fixture
def chat(owner):
    return Chat(owner)


def test_an_owner_who_only_types_is_done_in_fifteen_exchanges(owner, chat):
    assert "guided" in chat.message["content"]
    asked = []
    while chat.topic:
        asked.append(chat.topic)
        chat.say(TYPED[chat.topic])
    chat.press("Build my proposal")
    assert chat.exchanges <= 15
    assert len(asked) == len(set(asked))
    answers = chat.answers
    assert (answers["location"], answers["businessName"]) == ("Leeds", "Bright Homes")
    assert (answers["incomeGoal"]["currency"], answers["overheadPerYear"]) == ("GBP", "3000")
    assert [s["hours"] for s in answers["currentServices"]] == ["3"]
    assert (answers["tax"]["region"], asked[-1]) == ("GB", "heading")
    assert owner.finished(chat.state["buildId"])["status"] == "completed"
    assert "waiting for you" in chat.say("approve it")
    assert owner.state == "pending_review"


def test_an_owner_who_only_uses_chips_and_forms_answers_everything(owner, chat):
    chat.press("Photographer")
    chat.submit(location="Austin")
    chat.submit(businessName="Golden Hour", contactLink="example.com")
    chat.submit(incomeGoal="$90k a year")
    chat.press("CAD")
    chat.press("Revenue")
    chat.submit(name0="Wedding", hours0=40, price0="$3,200", features0="Two shooters\nAn album")
    chat.submit(sales0="20 a year", unseen0="10 hours")
    chat.submit(name="Couples", who="Couples in their late twenties", mind="They hate stiff posing")
    chat.submit(painPoints="Awkward on camera\nNo time", objections="Price")
    chat.submit(billableHoursPerWeek="30", weeksPerYear="46")
    chat.submit(taxRate="25", overheadPerYear="800 a month")
    chat.submit(differentiator="No posing")
    chat.press("Yes, that is right")
    assert (chat.state["phase"], chat.state["completeness"]["completenessPercent"]) == (
        "ready",
        100,
    )
    answers = chat.answers
    assert (answers["taxRate"], answers["incomeGoal"]["kind"]) == ("0.25", "revenue")
    assert answers["currentServices"][0]["features"] == ["Two shooters", "An album"]
    assert [(s["hours"], s["appointmentMinutes"]) for s in answers["currentServices"]] == [
        ("50", 2400)
    ]
    history = owner.everything(chat.path)
    assert [m["role"] for m in history] == ["assistant", "user"] * 14 + ["assistant"]
    assert [history[n]["content"] for n in (1, 3)] == ["Photographer", "Town or area: Austin"]


def test_it_never_asks_what_it_knows(owner):
    owner.answer(ANSWERS | {"weeksPerYear": None})
    chat = Chat(owner)
    assert [field["name"] for field in chat.message["form"]["fields"]] == ["weeksPerYear"]
    chat.say("44")
    assert (chat.topic, chat.answers["weeksPerYear"]) == ("preferences", 44)


def test_a_new_session_resumes_where_the_owner_left(owner, chat):
    chat.say("tutor", "Leeds", "skip")
    again = Chat(owner)
    assert (again.topic, "welcome back" in again.message["content"]) == ("goal", True)
    assert [s["id"] for s in owner.everything("/v1/advisor/sessions")] == [again.id, chat.id]
    assert owner.get(f"/v1/advisor/sessions/{chat.id}")["state"]["topic"] == "goal"


def test_a_skipped_required_question_comes_back_before_any_build(owner):
    owner.answer(ANSWERS | {"location": None})
    chat = Chat(owner)
    chat.press("Skip")
    assert "can't build without" in chat.press("Skip")
    chat.say("build")
    assert (chat.topic, owner.state) == ("place", "interviewing")


def test_back_shows_the_earlier_answer_and_takes_a_new_one(chat):
    assert "no earlier question" in chat.say("back")
    chat.say("tutor", "Leeds", "back")
    assert chat.message["form"]["fields"][0]["value"] == "Leeds"
    chat.press("Back")
    chat.say("piano teacher")
    assert (chat.answers["businessType"], chat.topic) == ("piano teacher", "identity")


def test_a_correction_goes_to_its_own_question_and_a_new_goal_keeps_its_kind(chat):
    chat.say("tutor", "Leeds", "skip", "£2k a month", "revenue", "Actually, my goal is £3k a month")
    chat.say("yes")
    goal = chat.answers["incomeGoal"]
    assert (goal["amount"], goal["kind"], chat.topic) == ("3000", "revenue", "services")
    chat.say("sorry, it's York")
    chat.press("Where you work")
    chat.say("York")
    assert (chat.answers["location"], chat.topic) == ("York", "services")


@pytest.mark.parametrize(
    "text", ["hi", "why do you ask?", "1" * 8000, "groomer and I want 5k a month"], ids=len
)
def test_what_is_not_an_answer_is_not_stored_as_one(chat, text):
    chat.say(text)
    assert (chat.topic, chat.answers["businessType"]) == ("trade", None)


def test_an_unclear_goal_is_asked_about(chat):
    assert "Which exact amount" in chat.say("tutor", "Leeds", "skip", "six figures")
    assert (chat.topic, chat.answers["incomeGoal"]) == ("goal", None)


def test_a_goal_in_another_currency_is_settled_in_the_chat(owner):
    owner.answer(ANSWERS | {"incomeGoal": "£45k pa take-home"})
    chat = Chat(owner)
    assert "in GBP and your prices are in USD" in chat.message["content"]
    chat.say("$60k a year take-home")
    assert chat.state["completeness"]["isComplete"]


def test_an_old_chip_changes_nothing(chat):
    old = chat.chip("Tutor")["action"]
    chat.press("Photographer")
    assert "earlier message" in chat.post({"action": old})
    assert (chat.answers["businessType"], chat.topic) == ("photographer", "place")


def test_declining_more_services_is_accepted_once(owner):
    owner.answer(ANSWERS | {"currentServices": SERVICES[:1]})
    chat = Chat(owner)
    assert "smaller or a fuller version" in chat.message["content"]
    chat.say("no thanks", "skip")
    assert (chat.state["phase"], len(chat.answers["currentServices"])) == ("ready", 1)


def test_retyping_one_service_updates_it_and_keeps_the_others(owner):
    owner.answer(ANSWERS)
    chat = Chat(owner)
    chat.say("change my services", "studio, 3 hours", "change services", "add Prints 1h")
    services = [(s["name"], s["hours"], s["price"]) for s in chat.answers["currentServices"]]
    assert services[1:] == [
        ("Studio", "3", "300"),
        ("Brand day", "6", "700"),
        ("Prints", "1", None),
    ]
    chat.say("change services")
    chat.submit(name0="")
    chat.say("change services", "remove prints")
    assert [s["name"] for s in chat.answers["currentServices"]] == ["Studio", "Brand day"]


def test_with_two_segments_it_asks_who_each_service_is_for(owner):
    owner.answer(ANSWERS | {"customerSegments": [SEEKERS, FIRMS | {"painPoints": ["time"]}]})
    chat = Chat(owner)
    chat.say("Brand day for law firms")
    assert [s["segments"] for s in chat.answers["currentServices"]] == [[], [], ["Law firms"]]


def test_after_a_rejection_it_recalls_the_feedback(owner):
    proposal = owner.propose(advisorPersonality="expert")
    owner.ok("POST", f"/v1/proposals/{proposal['id']}/reject", {"feedback": "Too dear"})
    assert "Too dear" in Chat(owner).message["content"]


def test_skipping_everything_optional_still_ends_in_a_build(owner):
    owner.answer(REQUIRED)
    chat = Chat(owner)
    while chat.topic:
        chat.say("skip")
    assert "started" in chat.press("Build my proposal")


def test_an_advisor_is_refused_plainly_before_approval(owner):
    refusal = owner.refused(409, "POST", "/v1/advisor/sessions", {"type": "advisor"})
    assert "advisor" in refusal["detail"]


@pytest.mark.parametrize(
    "text",
    ["My prices are fair", "My customers are like family", "I come to you", "No posing"],
)
def test_an_answer_that_sounds_like_a_correction_is_an_answer(owner, text):
    before = owner.answer(ANSWERS | {"differentiator": None})["answers"]
    chat = Chat(owner)
    chat.say(text)
    assert chat.answers == before | {"differentiator": text}


def test_a_list_is_shown_before_a_correction_changes_it(owner):
    before = owner.answer(ANSWERS)["answers"]
    chat = Chat(owner)
    chat.say("change my prices to be 10% higher")
    assert (chat.topic, chat.answers) == ("services", before)


@pytest.mark.parametrize(
    "text",
    [
        "I don't have one yet",
        "no website yet",
        "not got a name yet",
        "I'd rather not say",
        "not really sure",
        "No, not now",
        "no, that's all",
    ],
)
def test_declining_in_ones_own_words_is_a_skip(chat, text):
    chat.say("tutor", "Leeds", text)
    assert (chat.topic, chat.answers["businessName"]) == ("goal", None)


def test_i_meant_corrects_the_last_answer(chat):
    chat.say("tutor", "Leds", "I meant Leeds", "yes")
    assert (chat.topic, chat.answers["location"]) == ("identity", "Leeds")


def test_a_goals_period_can_follow_its_amount(chat):
    chat.say("tutor", "Leeds", "skip", "like £4000", "a month", "not revenue, take home")
    assert (chat.answers["incomeGoal"]["monthly"], chat.topic) == ("4000.00", "services")


def test_a_refused_answer_uses_up_no_question(chat):
    asked = []
    while chat.topic:
        asked.append(chat.topic)
        if chat.topic == "goal":
            chat.say(*["six figures"] * 5)
        chat.say(TYPED[chat.topic])
    assert {"time", "tax", "costs", "heading"} <= set(asked)


def test_a_vague_customer_is_sharpened_and_their_needs_are_asked(owner):
    owner.answer(ANSWERS | {"customerSegments": None})
    chat = Chat(owner)
    chat.say(TYPED["customer0"], TYPED["sharper0"], TYPED["needs0"])
    [segment] = chat.answers["customerSegments"]
    assert (segment["name"], segment["buyingTriggers"]) == ("Working parents", ["a new baby"])


def test_a_remark_does_not_become_the_storefronts_heading(chat):
    remark = "just me at the mo but taking on a girl 16 hrs a week"
    chat.say(remark, "cleaner", "Leeds", remark)
    assert (chat.answers["businessType"], chat.answers["businessName"]) == ("cleaner", None)
    assert chat.topic == "identity"


def test_the_heading_is_shown_as_it_will_be_published_and_can_be_corrected(owner):
    owner.answer(ANSWERS | {"businessName": None})
    chat = Chat(owner)
    shown = chat.say("three *rivers*")
    assert "**three \\*rivers\\***" in shown
    assert "Headshot photographer · Pittsburgh, PA" in shown
    chat.submit(businessName="Three Rivers", differentiator="")
    assert (chat.answers["businessName"], chat.answers["differentiator"]) == ("Three Rivers", None)


UK = ANSWERS | {"location": "Dundee", "currency": "GBP", "taxRate": None}


@pytest.mark.parametrize(
    ("said", "region", "rate"),
    [("yep", "GB-SCT", None), ("about 20%", None, "0.2"), ("no idea", None, None)],
)
def test_the_tax_region_is_worked_out_and_stored_only_once_confirmed(owner, said, region, rate):
    owner.answer(UK)
    chat = Chat(owner)
    assert "in Scotland?" in chat.message["content"]
    chat.say(said)
    assert ((chat.answers["tax"] or {}).get("region"), chat.answers["taxRate"]) == (region, rate)


def test_not_knowing_a_rate_is_never_taken_for_none(owner):
    owner.answer(UK)
    chat = Chat(owner)
    assert "do not need to know your rate" in chat.say("no idea on tax")
    chat.submit(otherIncome="£12k")
    assert chat.answers["tax"]["otherIncome"] == "12000"


def test_costs_are_taken_as_a_list_and_a_fee_is_not_a_tax(owner):
    owner.answer(ANSWERS | {"overheadPerYear": None})
    chat = Chat(owner)
    told = chat.say("studio rent $400 a month, insurance 350 a year, plus 3% card fees")
    assert "$5,150 of running costs a year; 3% in fees" in told
    assert [cost["name"] for cost in chat.answers["runningCosts"]] == ["Studio rent", "Insurance"]
    assert chat.answers["taxRate"] == "0.25"


@pytest.mark.parametrize(
    ("said", "sales", "hours"),
    [
        ("3 a week, 2 a month, 10 a year", [138, 24, 10], ["1", "2.5", "6"]),
        ("Studio: about five a week, plus 30 min editing", [None, 230, None], ["1", "3", "6"]),
        ("minis 4/wk and 1h travel on each", [184, None, None], ["2", "3.5", "7"]),
        ("10 a week", [None, None, None], ["1", "2.5", "6"]),
        ("Mini 4", [None, None, None], ["1", "2.5", "6"]),
        ("Mini 20 clients a week", [None, None, None], ["1", "2.5", "6"]),
    ],
)
def test_a_usual_week_is_read_or_asked_about(owner, said, sales, hours):
    owner.answer(ANSWERS | {"maxSalesPerYear": None})
    chat = Chat(owner)
    chat.say(said)
    services = chat.answers["currentServices"]
    assert [service["salesPerYear"] for service in services] == sales
    assert [service["hours"] for service in services] == hours


def test_typed_services_keep_their_heading_their_from_and_their_count(owner):
    owner.answer(ANSWERS | {"currentServices": None})
    chat = Chat(owner)
    chat.say("Grooming:\nFull groom, 2 hours, from $38, 12 a week")
    [groom] = chat.answers["currentServices"]
    assert (groom["category"], groom["isFrom"], groom["salesPerYear"]) == ("Grooming", True, 552)
    assert (groom["price"], groom["per"]) == ("38", "job")


def test_a_helper_is_asked_for_with_the_hours(owner):
    owner.answer(ANSWERS | {"billableHoursPerWeek": None})
    chat = Chat(owner)
    assert "give both" in chat.submit(billableHoursPerWeek="30", helperHours="16")
    chat.submit(billableHoursPerWeek="30", helperHours="16", helperCost="$14.60")
    assert chat.answers["helpers"] == [{"hoursPerWeek": "16", "costPerHour": "14.60"}]


def test_typed_services_are_read_back_as_clients_will_see_them_and_a_bad_line_loses_none(chat):
    chat.say("masseur", "Leeds", "skip", "£2k a month", "revenue")
    reply = chat.say(
        "Massage, 1 hr, 50, includes oils\nblock of 6 x 60 min £270\nhot stones extra +£10\n"
        "corporate days - price on request\nClub session, 1 hr, 40, mates rates"
    )
    for words in ("clients read “Oils”", "6 × Massage", "an extra", "Price on request"):
        assert words in reply
    assert "What is “mates rates”?" in reply
    chat.say("Club session, 1 hr, 40")
    assert (len(chat.answers["currentServices"]), chat.topic) == (5, "service_hours")


@pytest.mark.parametrize("blank", ["", "  "])
def test_a_required_answer_left_blank_is_asked_for_again(chat, blank):
    assert "can't build without" in chat.submit(businessType=blank)
    assert chat.topic == "trade"
    assert chat.answers["businessType"] is None
    assert chat.history()[-2] == ("user", "Left blank")
