"""Replies to a read-back, corrections and service lines, typed in haste. Model-written cases."""

from decimal import Decimal

import pytest

from shared.interview.intents import said_in, with_a_plain_yes_or_no
from tests.owners import Chat
from tests.shared.interview.test_spoken_answers import after

OVENS = "Single oven £55 90 min\nDouble oven £70 2 hours\nRange cooker £90 3 hours"


@pytest.fixture
def chat(owner):
    """At the question of how many are sold."""
    chat = Chat(owner)
    chat.say("oven cleaner", "Leeds", "skip", "30k a year after tax", "GBP", OVENS)
    return chat


def of_each(chat, field):
    return [one[field] for one in chat.answers["currentServices"]]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((typed, "yes") for typed in ("ye", "Yesss", "yws", "yse", "yh", "kk", "👍")),
        *((typed, "no") for typed in ("nooo", "naw", "nop", "npoe")),
        ("ye thats right", "yes thats right"),
        ("naw doubles 5 a week", "no, doubles 5 a week"),
    ],
)
def test_a_near_miss_is_a_yes_or_a_no(typed, meant):
    assert with_a_plain_yes_or_no(typed, is_asked_for=True) == meant


@pytest.mark.parametrize(
    "typed", ["Ye Olde Ovens", "Hope", "yen", "year", "none", "K9 Cuts", "no more than 5 a week"]
)
def test_other_words_stay_as_they_are(typed):
    assert with_a_plain_yes_or_no(typed, is_asked_for=True) == typed


def test_a_short_reply_to_a_read_back_answers_no_other_question(chat):
    chat.say("skip", "sorry the range cooker is £95")
    assert chat.topic == "customer0"
    assert "a yes or a no" in chat.say("gwan")
    chat.say("ye")
    assert of_each(chat, "price") == ["55", "70", "95"]
    chat.say("ye")
    assert chat.answers["customerSegments"] == []


def test_a_short_reply_that_would_replace_a_read_back_is_read_back(owner):
    chat = Chat(owner)
    chat.say("im a farrier, shoeing horses round herefordshire. trims, full sets", "gwan")
    assert chat.answers["businessType"] is None


@pytest.mark.parametrize(("first", "kept"), [("Ye", "Busy families"), ("Landlords", "Landlords")])
def test_a_stray_word_does_not_stay_as_the_customers_name(first, kept):
    known = [{"name": first, "avatar": first}]
    answers = after("sharper0", "busy families who hate the job", customerSegments=known)
    assert answers.customer_segments[0].name == kept


@pytest.mark.parametrize(
    ("line", "name", "price", "minutes", "is_extra"),
    [
        ("range cooker 95 takes 3 hrs", "range cooker", 95, 180, False),
        ("range cooker 95 takes me about 3 hrs", "range cooker", 95, 180, False),
        ("range cooker 95 for 3 hrs", "range cooker", 95, 180, False),
        ("single oven 55 quid hour n half", "single oven", 55, 90, False),
        ("single oven 55 hr n a half", "single oven", 55, 90, False),
        ("single oven 55 takes hour & half", "single oven", 55, 90, False),
        ("hob is 15 extra, 20 mins", "hob", 15, 20, True),
        ("hob 15 extra 20 mins", "hob", 15, 20, True),
        ("Year 11 takes 1 hour", "Year 11", None, 60, False),
    ],
)
def test_a_service_line_needs_no_sign_or_commas(line, name, price, minutes, is_extra):
    [one] = after("services", line).current_services
    read = (one.name, one.price, round(one.hours * 60), one.is_add_on)
    assert read == (name, price, minutes, is_extra)


def test_a_cost_on_a_service_line_may_be_in_pence():
    [one] = after("services", "Hob £15, 20 min, costs me 50p").current_services
    assert one.direct_cost == Decimal("0.50")


def test_a_name_that_may_hold_the_price_is_read_back(owner):
    chat = Chat(owner)
    chat.say("oven cleaner", "Leeds", "skip", "30k a year after tax", "GBP")
    assert "Is this what you mean?" in chat.say("range cooker 95 all done, 3 hrs")


def test_a_price_is_corrected_at_the_counts(chat):
    chat.say("no the range cooker is £95", "yes")
    assert of_each(chat, "price") == ["55", "70", "95"]


def test_one_count_is_corrected_and_the_others_are_kept(chat):
    chat.say("singles 10 a week, doubles 4", "no doubles is 5 a week", "yes")
    assert of_each(chat, "salesPerYear") == [460, 230, None]


@pytest.mark.parametrize("text", ["no doubles, 5 singles a week", "no rent but insurance is 200"])
def test_a_no_that_means_none_corrects_nothing(text):
    assert not said_in(text).is_correcting
