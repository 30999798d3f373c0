import tomllib
from pathlib import Path

import pytest

from shared.business.answers import Answers
from shared.catalog.owners_words import of_the_business
from shared.catalog.page_content import PageContent
from shared.catalog.passages import without
from shared.catalog.statements import OwnersWords

TRADES, IN_PASSING, UNSEEN = (
    tomllib.loads(Path(__file__).with_name(f"copy_lines{name}.toml").read_text("utf-8"))
    for name in ("", "_in_passing", "_unseen")
)


def queried(said, line):
    found = OwnersWords(said).unstated(line.removeprefix("- "), is_promise=line.startswith("- "))
    return [one.text for one in found]


@pytest.mark.parametrize("trade", TRADES | IN_PASSING)
def test_an_invented_fact_is_queried(trade):
    owner = (TRADES | IN_PASSING)[trade]
    assert [line for line in owner["invented"] if not queried(owner["said"], line)] == []


@pytest.mark.parametrize("trade", TRADES)
def test_persuasion_and_the_owners_own_facts_are_not(trade):
    owner = TRADES[trade]
    stated = (line for line in owner["said"] if not line.endswith("?"))
    lines = [*owner["persuasion"], *owner["reworded"], *stated]
    assert [line for line in lines if queried(owner["said"], line)] == []


@pytest.mark.parametrize(("label", "most"), [("invented", 0), ("persuasion", 4), ("reworded", 4)])
def test_unseen_lines_are_sorted_no_worse_than_the_docs_say(label, most):
    wrong = [
        line
        for owner in UNSEEN.values()
        for line in owner[label]
        if bool(queried(owner["said"], line)) != (label == "invented")
    ]
    assert len(wrong) <= most, wrong


@pytest.mark.parametrize(
    ("said", "is_queried"),
    [
        ("I have insurance", False),
        ("Can you write a post saying that I'm insured?", False),
        ("I am not insured yet", True),
        ("I don't have insurance", True),
        ("Do I have to be insured?", True),
        ("I need to get insured", True),
    ],
)
def test_only_what_the_owner_asserts_vouches(said, is_queried):
    assert bool(queried([said], "Insured.")) == is_queried


def test_a_count_vouches_only_for_the_same_thing():
    assert queried(["10 prints"], "You get 10 prints. There are 10 backdrops.") == [
        "There are 10 backdrops."
    ]


def test_striking_a_sentence_leaves_the_rest_as_it_was_laid_out():
    text = "Hello.  Come by.\n\nFully insured.\n\nBook now! Free tea."
    assert without(text, {"Fully insured.", "Free tea."}) == "Hello.  Come by.\n\nBook now!"


@pytest.mark.parametrize("trade", IN_PASSING | UNSEEN)
def test_the_owners_own_words_are_never_queried(trade):
    said = (IN_PASSING | UNSEEN)[trade]["said"]
    assert [line for line in said if queried(said, line)] == []


def test_a_name_is_queried_for_a_claim_and_not_for_being_new():
    words = OwnersWords(["Headshots"])
    assert words.unstated_in_name("Profile refresh") == []
    assert [one.kind for one in words.unstated_in_name("Same-day refresh")] == ["availability"]


VALETER = [
    "Mobile car valeting in Stoke",
    "Full valet: wash, wax and hoover",
    "I don't work evenings or Sundays, and that suits me fine",
]


@pytest.mark.parametrize(
    "line",
    [
        "Not happy? I come back and do it again.",
        "Missed a bit?  Just say, and it gets sorted.",
        "Running late? I'll wait.",
        "Muddy dog? We clean that too.",
        "Book now and I'll polish your alloys.",
        "Leave the keys with me and I bring it back.",
        "Book today and get an air freshener.",
        "Did you know I do caravans?",
        "Evenings and Sundays suit me fine.",
        "I do vans and caravans as well",
        "Open New Year's Day",
    ],
)
def test_a_promise_is_queried_wherever_it_stands_and_goes_with_its_question(line):
    assert queried(VALETER, f"Book today. {line}") == [line]
    assert without(f"Book today. {line}", {line}) == "Book today."


@pytest.mark.parametrize(
    "line",
    [
        "Dirty car? I'll wash and wax it.",
        "Book now and I'll come to you.",
        "Book a slot and I'll do the rest.",
        "How can I help?",
        "Not happy? I'll do it again.",
        "Running late? I'll wait.",
    ],
)
def test_a_promise_that_the_owner_made_is_not(line):
    said = [*VALETER, "I redo any job that is not right", "I wait if people are late"]
    assert queried(said, line) == []


@pytest.mark.parametrize(
    ("line", "is_queried"),
    [
        ("Ring 07700 900123.", False),
        ("My number is 07700900123.", False),
        ("Phone: +44 7700 900123", False),
        ("WhatsApp me on 07700 900456.", False),
        ("Email hello@shine.example to book.", False),
        ("Covering Hanley and Longton.", False),
        ("Spotless alloys", False),
        ("Ring 07700 900124.", True),
        ("Email sales@shine.example to book.", True),
        ("Ring 07700 900123 for a free wax.", True),
    ],
)
def test_the_owners_details_are_theirs_however_they_are_written(line, is_queried):
    page = PageContent.model_validate(
        {
            "areaServed": "I cover Hanley, Longton",
            "testimonials": [{"words": "Spotless alloys", "name": "A client"}],
            "contacts": [
                {"kind": "whatsapp", "address": "+44 7700 900456"},
                {"kind": "email", "address": "hello@shine.example"},
            ],
        }
    )
    said = of_the_business(Answers(contact_link="07700 900123"), page)
    assert bool(queried(said, line)) == is_queried


def test_one_day_of_the_weekend_does_not_vouch_for_the_other():
    assert queried(["Open Saturday 9am to 1pm"], "Open Saturdays. Open Sundays.") == [
        "Open Sundays."
    ]
