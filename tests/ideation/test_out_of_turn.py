"""What is typed out of turn goes where it belongs, or is said not to be kept."""

import pytest

from shared.ideation.intents import proposes_an_idea
from shared.ideation.out_of_turn import sorted_out
from tests.ideation.people import WALKS
from tests.owners import Chat

PASTED = "Teme Fencing - panel replacement £85\nLudlow Decks - small deck £1,200\nBob's - gate £150"
IDEA = "i think building garden decking and fences for older people"


@pytest.fixture
def chat(owner):
    return Chat(owner, "ideation")


@pytest.mark.parametrize(
    ("said", "need", "rest"),
    [
        ("good at diy, want 1500 a month, have a van", "1500 a month", "good at diy, have a van"),
        ("I'd like to take home about £2k per month", "£2k per month take home", ""),
        ("love dogs and need 300 a week after tax", "300 a week after tax", "love dogs"),
        ("want 20 hours a week", "", "want 20 hours a week"),
        ("I want to charge 50 a month", "", "I want to charge 50 a month"),
    ],
)
def test_what_they_need_to_earn_is_taken_from_any_message(said, need, rest):
    assert sorted_out(said, "")[1::2] == (need, rest)


@pytest.mark.parametrize(
    ("said", "costs", "prices"),
    [
        ("i got quoted 400 for insurance for the year", 1, 0),
        ("insurance is £30 a month, a mower costs 250", 2, 0),
        ("have a van and £500 to spend", 0, 0),
        ("drove a van 10 years", 0, 0),
        (PASTED, 0, 3),
        ("Acme £40, Best Paws £45", 0, 2),
        ("I would charge £40", 0, 0),
    ],
)
def test_costs_are_told_from_the_prices_of_others(said, costs, prices):
    typed = sorted_out(said, "")
    assert (len(typed.costs), len(typed.prices.splitlines())) == (costs, prices)


@pytest.mark.parametrize(
    ("said", "is_one"),
    [
        (IDEA, True),
        ("maybe dog walking for nurses", True),
        ("I want to start a cleaning business", True),
        ("i think i am good at gardening", False),
        ("I think gardening is too expensive round here", False),
        ("gardening and woodwork", False),
    ],
)
def test_an_idea_is_told_from_a_skill_or_a_complaint(said, is_one):
    assert proposes_an_idea(said) == is_one


def test_each_thing_reaches_its_own_place(chat):
    chat.press("Help me explore")
    told = chat.say("good at diy, have a van, live in shropshire, £500 saved, want 1500 a month")
    assert ("£1,500 a month" in told, "(it takes a van" in told) == (
        True,
        False,
    )
    assert "not kept as evidence" in chat.say("i got quoted 400 for insurance for the year")
    assert "kept £85, £1,200 and £150" in chat.say(PASTED)
    assert not any(chat.state["idea"]["candidate"].values())
    chat.say(IDEA)
    idea = chat.state["idea"]
    assert (idea["candidate"]["solution"], idea["currency"]) == (IDEA, "GBP")
    assert "decking" not in str(idea["self"])
    assert "you need 72 jobs a year" in chat.say("at 250 a job, how many do I need?")


def test_a_form_takes_no_prices_or_skills_as_its_next_answer(chat):
    chat.press("Something frustrates me")
    chat.say("im good at woodwork")
    assert chat.state["idea"]["self"]["frustrations"] == []
    chat.say(IDEA)
    for said in ("20 hours a week", "£500 saved", PASTED, "fence panel £80", "need 2000 a month"):
        chat.say(said)
    assert [words for words in chat.state["idea"]["candidate"].values() if words] == [IDEA]
    own = chat.state["idea"]["self"]
    assert (own["hoursPerWeek"], own["capital"], len(own["skills"])) == ("20", "500", 1)


def test_one_quoted_price_earns_no_score(owner, chat):
    path = f"/v1/ideas/{chat.state['idea']['id']}"
    owner.ok("PATCH", path, {"candidate": WALKS, "need": "£1,200 a month"})
    chat.say("I was quoted £15 for a dog walk")
    assert chat.state["viability"] is None
    seen = {"text": "Dog walking £16 per walk", "url": "https://a.com"}
    assert owner.ok("POST", f"{path}/evidence", seen)["viability"]["score"] == 88
