"""The phrasings are model-written."""

import pytest

from shared.ideation import intents
from shared.ideation.about import heard_in
from shared.ideation.figures import figures_in

REQUESTS = """can you suggest one?
I need an idea
no idea, you tell me
surprise me
I haven't got one
whatever pays best
what would suit a retired nurse
I was hoping you would come up with something
throw a few at me
I'd like to start a business
Looking for a low cost business to start
easy low cost home business suggestions
I want to work for myself but don't know what at
need help finding a business idea""".splitlines()
IDEAS = """dog walking
I want to start a dog grooming business
I have an idea: mobile bike repair
Recommend wines to restaurants
Find lost pets with a drone
Help people choose a care home""".splitlines()
OTHER_BOXES = """People don't know what to cook
There are no vegan options nearby
Owners have no idea how to train a puppy
Outdoor work suits me
Gift ideas for busy people""".splitlines()


@pytest.mark.parametrize("said", REQUESTS)
def test_a_request_gets_suggestions_and_is_no_idea(said):
    asks = (intents.asks_for_ideas, intents.names_nothing, intents.may_ask_for_ideas)
    assert any(reader(said) for reader in asks)
    assert not intents.is_an_idea(said)


@pytest.mark.parametrize("said", IDEAS)
def test_an_idea_is_known_for_one(said):
    assert intents.is_an_idea(said)


@pytest.mark.parametrize("said", OTHER_BOXES)
def test_a_customers_trouble_is_no_request(said):
    assert not intents.asks_for_ideas(said)


def test_what_a_person_says_of_themselves_is_sorted_into_notes():
    own = heard_in("I'm a maths teacher in Harrogate, 10 hours a week, £300 to spend, bad back.")
    assert (own.place, own.hours_per_week, own.capital) == ("Harrogate", 10, 300)
    assert (own.skills, own.ruled_out) == (("I'm a maths teacher",), ("bad back",))


@pytest.mark.parametrize(
    "place", ["Newcastle upon Tyne", "King's Lynn", "Auckland NZ", "a village"]
)
def test_a_place_typed_in_small_letters_is_written_as_the_interview_writes_it(place):
    assert heard_in(f"i live in {place.lower()}").place == place


@pytest.mark.parametrize(
    ("said", "values"),
    [
        ("at 250 a job, how many do I need?", {"price": "250", "per": "job"}),
        (
            "At £18 an hour how many hours to make £1,500 a month take home",
            {"price": "£18", "per": "hour", "need": "£1,500 a month take home"},
        ),
        (
            "how many cakes at £40 each must I sell, ingredients cost £12",
            {"price": "£40", "per": "job", "candidate.costPerSale": "£12"},
        ),
        ("how many 30 min walks at £12 do I need", None),
        ("at £300 a month how many clients do I need", None),
    ],
)
def test_each_figure_of_a_sum_has_its_box_or_the_person_is_asked(said, values):
    read = figures_in(said)
    assert intents.asks_how_many(said)
    assert (read.values if read.is_sure else None) == values
