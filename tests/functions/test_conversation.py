"""What every conversation does, shown on the guided engine."""

from datetime import UTC, datetime
from string import Formatter
from typing import get_args

import pytest

from shared.business.persona import VOICES
from shared.chat.chips import CHIPS
from shared.chat.conversation import EVERYWHERE
from shared.chat.wording import ChipName, Plain, Voiced, Wording, words_in
from shared.store.tenant import TenantStore
from tests.owners import Chat
from tests.samples import ANSWERS

PHASES = {
    "collecting": lambda owner: None,
    "ready": lambda owner: owner.answer(ANSWERS),
    "building": lambda owner: (owner.answer(ANSWERS), owner.ok("POST", "/v1/builds")),
    "reviewing": lambda owner: owner.propose(),
}


BLANKS = {
    "welcome": {"greeting"},
    "welcome_back": {"greeting"},
    "advisor_welcome": {"greeting", "name"},
}


@pytest.mark.parametrize("voice", VOICES)
def test_each_voice_is_complete_and_its_own(voice):
    voices = words_in("en")["voices"]
    assert voices[voice].keys() == {"steer", *get_args(Voiced)}
    for phrase in get_args(Voiced):
        variants = voices[voice][phrase]
        assert variants
        blanks = {name for text in variants for _, name, _, _ in Formatter().parse(text) if name}
        assert blanks == BLANKS.get(phrase, set())
    for phrase in ("steer", "preview", "welcome"):
        assert [other[phrase] for other in voices.values()].count(voices[voice][phrase]) == 1


def test_every_plain_phrase_and_chip_has_its_words():
    assert words_in("en")["plain"].keys() == set(get_args(Plain))
    assert words_in("en")["chips"].keys() == CHIPS.keys() == set(get_args(ChipName))


def test_variants_take_turns():
    assert Wording("friendly", 1).say("noted") != Wording("friendly", 2).say("noted")


@pytest.mark.parametrize(
    ("zone", "greeting"),
    [
        (None, "Hello"),
        ("America/New_York", "Good morning"),
        ("Europe/London", "Good afternoon"),
        ("Asia/Tokyo", "Good evening"),
    ],
)
def test_the_greeting_fits_the_owners_time_of_day(product, owner, zone, greeting):
    product.ahead = datetime(2027, 1, 5, 14, tzinfo=UTC) - product.now()
    owner.ok("PATCH", "/v1/settings", {"timeZone": zone})
    assert Chat(owner).message["content"].startswith(greeting)


def test_settings_are_stored_checked_and_previewed(owner):
    chosen = {"advisorName": "Sage", "advisorPersonality": "concise", "timeZone": "Europe/London"}
    assert owner.ok("PATCH", "/v1/settings", chosen) == chosen == owner.get("/v1/me")["settings"]
    assert (owner.get("/v1/settings"), owner.actions()) == (chosen, ["settings.updated"])
    for zone in ("Leeds", "../etc", "Europe"):
        assert (
            "Europe/London"
            in owner.refused(422, "PATCH", "/v1/settings", {"timeZone": zone})["detail"]
        )
    assert len({voice["preview"] for voice in owner.everything("/v1/settings/voices")}) == 5


@pytest.mark.parametrize("phase", PHASES)
def test_four_actions_work_in_every_phase_and_a_build_only_in_one(owner, phase):
    PHASES[phase](owner)
    chat = Chat(owner)
    assert chat.state["phase"] == phase
    assert set(chat.state["allowedActions"]) >= EVERYWHERE
    assert ("has started" in chat.act("start_build")) == (phase == "ready")
    replies = [chat.act(kind) for kind in ("go_back", "cancel", "retry", "start_over")]
    assert "nothing recent" in replies[2]
    assert (chat.topic, chat.answers["location"]) == ("trade", None)


def test_starting_over_keeps_the_catalog_and_the_settings(owner):
    catalog = owner.publish(advisorName="Sage")
    live = owner.get("/v1/interview")["answers"]
    owner.answer({"currentServices": live["currentServices"][:1]})
    chat = Chat(owner)
    assert "stay as they are published" in chat.say("start over")
    chat.press("Yes, clear my answers")
    assert (owner.get("/v1/catalog"), owner.state) == (catalog, "active")
    assert owner.get("/v1/settings")["advisorName"] == "Sage"
    assert owner.get("/v1/audit")["items"][0]["before"]["taxRate"] == ANSWERS["taxRate"]
    assert chat.topic == "goal"
    kept = chat.answers
    assert [s["name"] for s in kept["currentServices"]] == ["Mini", "Studio", "Brand day"]
    assert (kept["businessName"], kept["currency"]) == (ANSWERS["businessName"], "USD")
    assert len(kept["customerSegments"]) == 1


def test_a_failed_guided_answer_is_kept_and_retried(owner, monkeypatch):
    chat, commit = Chat(owner), TenantStore.commit

    def failing_once(*_):
        monkeypatch.setattr(TenantStore, "commit", commit)
        raise ConnectionError

    monkeypatch.setattr(TenantStore, "commit", failing_once)
    chat.press("Tutor")
    assert chat.labels() == ["Try again"]
    chat.press("Try again")
    assert (chat.answers["businessType"], chat.history().count(("user", "Tutor"))) == ("tutor", 1)


def test_the_guided_engine_streams_too_and_takes_actions(owner):
    chat = Chat(owner)
    events = chat.stream("Tutor", forwardedProps={"action": chat.chip("Tutor")["action"]})
    assert (events[-1]["type"], events[-2]["snapshot"]["topic"]) == ("RUN_FINISHED", "place")


def test_claude_cannot_be_chosen_where_it_is_not_set_up(owner):
    assert "without Claude" in Chat(owner).act("use_engine", engine="claude")
    owner.refused(409, "POST", "/v1/advisor/sessions", {"type": "onboarding", "engine": "claude"})
    assert (
        owner.refused(409, "POST", "/v1/builds", {"engine": "claude"})["code"]
        == "engine_unavailable"
    )
