import json
from datetime import timedelta
from decimal import Decimal

import pytest

from shared.chat.old_transcripts import OldTranscript
from shared.chat.transcript import Round
from tests.claude.server import Answer, Failure
from tests.owners import Chat, run_input
from tests.samples import ANSWERS


def faithful_notes(request):
    """Summarises by keeping everything, and otherwise chats at length."""
    if "haiku" in request["model"]:
        return Answer(" ".join(block["text"] for block in request["messages"][0]["content"]))
    # Cached tokens count: the sixth turn of a transcript reports 84,000.
    return Answer("Go on.", tokens=10, cached=14_000 * (len(request["messages"]) + 1) // 2)


def test_a_fact_from_turn_1_survives_two_handoffs(owner, chat, claude):
    claude.otherwise = faithful_notes
    owner.answer({"location": "Leeds"})
    chat.say("My dog is called Biscuit", *(f"Turn {n}" for n in range(2, 14)))
    summaries = [r for r in claude.requests if "haiku" in r["model"]]
    assert len(summaries) == 2
    [opening] = claude.requests[-1]["messages"]
    notes, latest, context, said = (block["text"] for block in opening["content"])
    assert ("Biscuit" in notes, "Turn 12" in latest, "Leeds" in context, said) == (
        True,
        True,
        True,
        "Turn 13",
    )
    assert all(f"Turn {n}\n" in notes + latest for n in range(2, 13))
    assert [role for role, _ in chat.history()] == ["assistant", "user"] * 13 + ["assistant"]


def test_a_handoff_that_fails_loses_nothing(chat, claude):
    claude.otherwise = faithful_notes
    chat.say("My dog is called Biscuit", *"2345", "6")
    claude.will(*[Failure(500, "api_error")] * 3)
    chat.say("7")
    chat.press("Try again")
    assert "Biscuit" in json.dumps(claude.requests[-1])


def test_the_cached_prefix_is_the_same_bytes_from_turn_to_turn(product, owner, chat, claude):
    claude.will(
        Answer("Noted, é.", [("save_answers", {"location": "Leeds", "businessType": "tutor"})])
    )
    chat.say("One")
    product.ahead = timedelta(hours=5)
    owner.answer({"taxRate": "0.2"})
    chat.say("Two", "Three")
    for before, after in zip(claude.requests, claude.requests[1:], strict=False):
        grown = after | {"messages": after["messages"][: len(before["messages"])]}
        assert json.dumps(grown) == json.dumps(before)
    assert claude.requests[-1]["cache_control"] == {"type": "ephemeral"}


def test_a_new_voice_starts_a_fresh_transcript(owner, chat, claude):
    chat.say("I groom zebras")
    owner.ok("PATCH", "/v1/settings", {"advisorPersonality": "concise"})
    assert chat.say("Hello") == "Tell me more."
    [opening] = claude.requests[-1]["messages"]
    assert "zebras" in json.dumps(opening)


@pytest.mark.parametrize("config", [{"session_budget": 1000}])
def test_the_sessions_budget_warns_and_never_cuts(chat, claude):
    claude.will(Answer("A", tokens=760), Answer("B", tokens=100), Answer("C", tokens=5000))
    assert chat.say("1", "2", "3", "4") == "Tell me more."
    turns = [json.dumps(request["messages"][-1]) for request in claude.requests]
    assert ["Be concise" in turn for turn in turns] == [False, True, False, False]
    assert ["Wrap up" in turn for turn in turns] == [False, False, True, False]


@pytest.mark.parametrize("config", [{"requests_a_minute": 2}])
def test_requests_that_call_claude_are_limited_for_each_tenant(product, owner, chat):
    owner.answer(ANSWERS)
    chat.say("1", "2")
    for path, body in (
        (chat.path, {"content": "3"}),
        (chat.stream_path, run_input("3")),
        ("/v1/builds", {}),
    ):
        response = owner.send("POST", path, body)
        assert (response.status_code, response.json()["retryable"]) == (429, True)
        assert 0 < int(response.headers["retry-after"]) <= 60
    assert len(chat.history()) == 5
    chat.act("cancel")
    assert Chat(product.owner()).say("Hello") == "Tell me more."
    product.ahead = timedelta(seconds=61)
    assert chat.say("3") == "Tell me more."


@pytest.mark.parametrize("config", [{"daily_spend_cap": Decimal("0.01")}])
def test_the_daily_cap_stops_calls_until_tomorrow(product, owner, chat, claude):
    claude.will(Answer("Dear.", tokens=6000))
    chat.say("1", "2")
    assert (chat.message["error"]["code"], chat.labels()) == (
        "daily_cap_reached",
        ["Use the guided interview"],
    )
    owner.answer(ANSWERS)
    assert (
        owner.finished(owner.ok("POST", "/v1/builds")["id"])["error"]["code"] == "daily_cap_reached"
    )
    assert len(claude.requests) == 1
    product.ahead = timedelta(days=1)
    assert chat.say("3") == "Tell me more."


@pytest.mark.parametrize("stop", [None, "max_tokens", "refusal"])
def test_a_summary_that_is_not_whole_loses_nothing(chat, claude, stop):
    claude.otherwise = faithful_notes
    chat.say("My dog is called Biscuit", *"23456")
    claude.will(Answer("The owner", stop=stop))
    assert chat.say("7") == "Go on."
    assert "Biscuit" in json.dumps(claude.requests[-1])
    chat.say(*"abcdef")
    assert "Biscuit" in json.dumps(claude.requests[-1])


def transcripts_of(product, owner):
    return {(session, number) for session, number, _ in product.store_of(owner).ids(Round)}


def test_a_replaced_transcript_goes_after_30_days_and_the_chat_goes_on(
    product, owner, chat, claude
):
    chat.say("I groom zebras")
    owner.ok("PATCH", "/v1/settings", {"advisorPersonality": "concise"})
    chat.say("Hello", "And okapis")
    messages = owner.everything(chat.path)
    product.sweep(owner, days=29)
    assert transcripts_of(product, owner) == {(chat.id, "1"), (chat.id, "2")}
    assert product.sweep(owner, days=31).failed == 0
    assert transcripts_of(product, owner) == {(chat.id, "2")}
    assert product.store_of(owner).all(OldTranscript) == []
    assert owner.everything(chat.path) == messages
    chat.say("What do I groom?")
    assert "zebras" in json.dumps(claude.requests[-1]["messages"])


def test_the_transcript_of_a_session_that_went_on_in_another_goes_too(product, owner, claude):
    owner.publish(engine="guided")
    owner.ok("PATCH", "/v1/advisor/config", {"turnsPerSession": 2})
    advisor = Chat(owner, "advisor")
    advisor.say("One", "Two", "Three")
    product.sweep(owner, days=31)
    assert transcripts_of(product, owner) == {(advisor.message["sessionId"], "1")}
