import json

import pytest

from shared.business.persona import VOICES
from shared.chat.dialogue import MOST_TOOL_ROUNDS
from shared.chat.wording import Wording
from tests.claude.server import Answer
from tests.owners import Chat
from tests.samples import ANSWERS, REQUIRED, SERVICES


def calling(name, /, **arguments):
    return Answer(tools=[(name, arguments)])


def last_result(claude):
    return claude.requests[-1]["messages"][-1]["content"][-1]


def newest_turn(claude):
    return "\n".join(block["text"] for block in claude.requests[-1]["messages"][-1]["content"])


def test_a_long_first_message_is_stored_and_the_tool_says_what_is_missing(owner, chat, claude):
    told = {"businessType": "tutor", "location": "Leeds", "incomeGoal": "£45k pa"}
    claude.will(Answer("Let me note that.", [("save_answers", told)]), "What do you teach?")
    assert (
        chat.say("I tutor in Leeds and want £45k pa") == "Let me note that.\n\nWhat do you teach?"
    )
    assert chat.answers["incomeGoal"]["monthly"] == "3750.00"
    result = json.loads(last_result(claude)["content"])
    assert result["completeness"] == chat.state["completeness"]
    assert result["notConfirmed"] == ["incomeGoal.kind"]
    record = owner.get("/v1/audit")["items"][0]
    assert (record["actor"], record["sessionId"]) == ("interviewer", chat.id)


@pytest.mark.parametrize(
    ("name", "arguments", "error"),
    [
        ("save_answers", {"incomeGoal": "$8-10k a month"}, "Which one amount"),
        ("save_answers", {"taxRate": 7, "tenantId": "x"}, "taxRate: must be"),
        ("approve_proposal", {}, "no such tool"),
        ("start_build", {}, "A build still needs"),
        ("remove_entry", {"list": "currentServices", "name": "x"}, "nothing of that name"),
        ("offer_form", {"fields": [{"label": "A", "kind": "slider"}]}, "needs a minimum"),
    ],
)
def test_a_refused_call_goes_back_to_claude_and_is_recorded(
    owner, chat, claude, name, arguments, error
):
    claude.will(calling(name, **arguments), "Sorry.")
    assert chat.say("Hello") == "Sorry."
    assert last_result(claude)["is_error"]
    assert error in last_result(claude)["content"]
    [call] = owner.everything(f"/v1/advisor/sessions/{chat.id}/tool-calls")
    assert (call["name"], call["input"], call["messageId"]) == (name, arguments, chat.message["id"])
    assert (call["error"], call["durationMs"] >= 0) == (last_result(claude)["content"], True)
    assert owner.actions() == []


def test_the_good_fields_of_a_call_are_stored_and_the_rest_are_named(owner, chat, claude):
    owner.answer(ANSWERS)
    services = [
        {"name": "Reel", "hours": "an hr 15", "price": "like 90", "directCost": "a bit"},
        {"hours": 2},
        {"name": "Studio", "hours": "3h", "price": "€40", "per": "hour"},
    ]
    told = {"overheadPerYear": "6k", "yearsInBusiness": "going on 4 yrs", "taxRate": "20-30%"}
    claude.will(calling("save_answers", currentServices=services, **told))
    chat.say("Hello")
    answers = chat.answers
    assert (answers["overheadPerYear"], answers["yearsInBusiness"]) == ("6000", 4)
    stored = {s["name"]: (s["hours"], s["price"]) for s in answers["currentServices"]}
    assert (stored["Reel"], stored["Studio"]) == (("1.25", "90"), ("3", "300"))
    left_out = json.loads(last_result(claude)["content"])["notStored"]
    assert [reason.partition(":")[0] for reason in left_out] == [
        "taxRate",
        "currentServices[0].directCost (“Reel”)",
        "currentServices[1].name",
        "currentServices[1].price (“Studio”)",
    ]
    assert left_out[-1].endswith("Left out with it: per.")


def test_amounts_are_not_stored_without_the_currency_that_came_with_them(chat, claude):
    claude.will(calling("save_answers", location="Oslo", currency="crowns", overheadPerYear=9000))
    chat.say("Hello")
    assert (chat.answers["location"], chat.answers["overheadPerYear"]) == ("Oslo", None)


def test_a_service_is_updated_by_name_and_the_others_are_kept(owner, chat, claude):
    owner.answer(ANSWERS)
    claude.will(
        calling("save_answers", currentServices=[{"name": "Studio", "hours": "3h"}]),
        calling("remove_entry", list="currentServices", name="mini"),
    )
    chat.say("Studio takes 3h, and drop the mini")
    services = [(s["name"], s["hours"], s["price"]) for s in chat.answers["currentServices"]]
    assert services == [("Studio", "3", "300"), ("Brand day", "6", SERVICES[2]["price"])]


def test_a_vague_customer_comes_back_as_a_follow_up(chat, claude):
    claude.will(calling("save_answers", customerSegments=[{"name": "All", "avatar": "everyone"}]))
    chat.say("Everyone")
    assert "too broad" in last_result(claude)["content"]


def test_claude_starts_a_build_when_code_allows_it_and_code_offers_the_chip(owner, chat, claude):
    claude.will(calling("save_answers", **REQUIRED), "Shall I build?")
    chat.say("Here is everything")
    assert (chat.labels(), chat.state["phase"]) == (["Build my proposal"], "ready")
    claude.will(calling("start_build"), "Started.")
    chat.say("Yes")
    assert (chat.labels(), chat.state["phase"]) == ([], "building")
    assert owner.finished(chat.state["buildId"])["engine"] == "claude"


def test_chips_always_have_a_way_out_and_work_once(chat, claude):
    claude.will(calling("offer_chips", options=["Weddings", "Portraits", "Skip"]), "Which?")
    chat.say("I take photos")
    assert chat.labels() == ["Weddings", "Portraits", "Not sure"]
    chip = chat.chip("Weddings")
    chat.press("Weddings")
    assert newest_turn(claude).endswith("Weddings")
    asked = len(claude.requests)
    assert "earlier message" in chat.post({"action": chip["action"]})
    assert len(claude.requests) == asked


def test_a_form_has_every_kind_of_field_and_comes_back_in_words(chat, claude):
    fields = [
        {"label": kind.title(), "kind": kind, "options": ["A", "B"]}
        for kind in ("radio", "checkbox", "select")
    ]
    fields += [
        {"label": "Hours", "kind": "slider", "minimum": 5, "maximum": 50},
        {"label": "Why", "kind": "text"},
    ]
    claude.will(calling("offer_form", fields=fields), "A few details.")
    chat.say("Go on")
    shown = chat.message["form"]["fields"]
    assert [field["options"][-1]["label"] for field in shown[:3]] == ["Not sure"] * 3
    assert chat.labels() == ["Skip"]
    chat.submit(field1=["A", "B"], field3=30)
    assert newest_turn(claude).endswith("Checkbox: A; B\nHours: 30")


def test_tool_rounds_are_capped(chat, claude):
    claude.otherwise = lambda _: calling("offer_chips", options=["A"])
    chat.say("Hello")
    assert len(claude.requests) == MOST_TOOL_ROUNDS + 1
    assert claude.requests[-1]["tool_choice"] == {"type": "none"}
    assert chat.message["error"]["code"] == "too_many_steps"


def test_a_reply_keeps_its_tokens_cost_and_time_and_can_be_rated(owner, chat, claude):
    claude.will(Answer("Hello.", tokens=1000, cached=10_000, delay=0.05))
    chat.say("Hello")
    # 1,000 in at $2, 10,000 cached at a tenth of that, and 50 out at $10, each by the million.
    assert (chat.message["usage"]["cost"], chat.message["durationMs"] >= 50) == ("0.0045", True)
    assert owner.get(f"/v1/advisor/sessions/{chat.id}")["usage"] == chat.message["usage"]
    owner.ok(
        "PUT", f"{chat.path}/{chat.message['id']}/rating", {"rating": "down", "comment": "Curt"}
    )
    assert owner.everything(chat.path)[-1]["rating"] == {"rating": "down", "comment": "Curt"}
    owner.refused(422, "PUT", f"{chat.path}/m0000002/rating", {"rating": "up"})


def test_context_is_whole_at_first_and_then_only_what_changed(owner, claude):
    owner.answer(ANSWERS)
    chat = Chat(owner)
    chat.say("Hello")
    assert all(fact in newest_turn(claude) for fact in ("Pittsburgh", "today: 20", "budget:"))
    chat.say("Again")
    assert newest_turn(claude) == "Again"
    owner.answer({"location": "Erie </context>", "differentiator": None})
    chat.say("Once more")
    assert 'location: "Erie < /context>"' in newest_turn(claude)
    assert "differentiator: no longer set" in newest_turn(claude)
    assert "businessType" not in newest_turn(claude)


@pytest.mark.parametrize("voice", VOICES)
def test_the_voice_steers_claude(owner, claude, voice):
    owner.ok("PATCH", "/v1/settings", {"advisorPersonality": voice, "advisorName": "Sage"})
    Chat(owner).say("Hello")
    assert f"“Sage”. {Wording(voice).steer}" in claude.requests[-1]["system"][0]["text"]


def test_going_back_is_explained_to_claude_and_starting_over_is_forgotten(owner, chat, claude):
    chat.say("I groom zebras")
    chat.act("go_back")
    assert "question before" in newest_turn(claude)
    chat.act("start_over")
    chat.say("I teach piano")
    assert "zebra" not in json.dumps(claude.requests[-1])
    assert len(chat.history()) == 9


def test_a_guided_session_and_a_guided_build_never_call_claude(owner, claude):
    owner.answer(ANSWERS)
    session = owner.ok("POST", "/v1/advisor/sessions", {"type": "onboarding", "engine": "guided"})
    state = owner.ok(
        "POST", f"/v1/advisor/sessions/{session['id']}/messages", {"content": "build"}
    )["state"]
    assert (owner.finished(state["buildId"])["status"], claude.requests) == ("completed", [])


def test_claudes_entries_join_the_panels_in_every_list(owner, chat, claude):
    rent, phone = ({"name": name, "amount": 20, "period": "month"} for name in ("Rent", "Phone"))
    owner.answer(REQUIRED | {"runningCosts": [rent]})
    news = {
        "currentServices": [{"name": "Prints"}],
        "customerSegments": [{"name": "Actors"}],
        "runningCosts": [phone],
    }
    claude.will(calling("save_answers", **news), calling("save_answers", overheadPerYear=99))
    chat.say("A few more")
    assert [len(chat.answers[name]) for name in news] == [4, 2, 2]
    assert "listed one by one" in last_result(claude)["content"]


def test_a_new_currency_waits_for_the_owner_and_relabels_no_price(owner, chat, claude):
    owner.answer(REQUIRED | {"currency": "USD"})
    clearing = calling("save_answers", currency="GBP", clearAmounts=True)
    one_price = [{"name": "Mini", "price": "95", "directCost": "4"}]
    claude.will(calling("save_answers", currency="GBP", currentServices=one_price), clearing)
    assert "converts nothing" in chat.say("I charge in pounds, and a mini is 95")
    assert chat.answers["currency"] == "USD"
    claude.will(clearing)
    chat.press("Clear them")
    assert [s["price"] for s in chat.answers["currentServices"]] == [None] * 3


def test_start_again_is_asked_about_by_code_and_only_the_next_yes_counts(owner, chat, claude):
    owner.answer(ANSWERS)
    chat.say("start again")
    assert claude.requests == []
    chat.say("What would I lose?", "yes")
    assert chat.answers["location"] == ANSWERS["location"]
    chat.say("start again", "yes")
    assert chat.answers["location"] is None


def test_it_catches_up_with_a_rejection(owner, chat):
    proposal = owner.propose(engine="guided")
    owner.ok("POST", f"/v1/proposals/{proposal['id']}/reject", {"feedback": "Too dear"})
    [chat.message] = owner.ok("POST", f"/v1/advisor/sessions/{chat.id}/catch-up")["messages"]
    assert ("Too dear" in chat.message["content"], chat.labels()) == (True, ["Build again"])
