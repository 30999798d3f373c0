"""What one service costs its owner, told apart from its price and from every other cost."""

import pytest

from tests.advisor.test_instructions import offered
from tests.owners import Chat
from tests.product import Product

SHOES = "Full set of shoes"
FARRIER = {
    "businessType": "farrier",
    "location": "Hereford, UK",
    "currency": "GBP",
    "incomeGoal": "£38,000 a year take home",
    "taxRate": "20%",
    "overheadPerYear": None,
    "runningCosts": [
        {"name": "Van lease", "amount": 300, "period": "month"},
        {"name": "Insurance", "amount": 900, "period": "year"},
    ],
    "currentServices": [
        {"name": "Trim", "price": 35, "hours": 0.75, "salesPerYear": 560},
        {"name": SHOES, "price": 95, "hours": 1.5, "directCost": 18, "salesPerYear": 470},
        {
            "name": "Remedial shoeing",
            "price": 140,
            "hours": 2,
            "directCost": 30,
            "salesPerYear": 52,
        },
    ],
}


@pytest.fixture(scope="module")
def farrier(stack, signer, quick_table):
    product = Product(stack, signer, table=quick_table)
    with product.http:
        owner = product.owner()
        owner.publish(**FARRIER)
        yield owner


@pytest.fixture
def chat(farrier):
    yield Chat(farrier, "advisor")
    for change in farrier.get("/v1/changes")["items"]:
        farrier.ok("POST", f"/v1/changes/{change['id']}/decline")


@pytest.mark.parametrize(
    ("typed", "more"),
    [
        ("steel's gone up, shoes cost me 22 a set now", 4 * 470),
        ("a full set of shoes costs me £22 in steel now, not 18", 4 * 470),
        ("steel has gone up £4 a set", 4 * 470),
        ("nails are up 50p on every full set", 470 // 2),
        ("materials for remedial are up 10%", 3 * 52),
        ("a trim costs me £2 in rasps", 2 * 560),
        ("each job costs me £2 more in fuel", 2 * 1082),
        ("my van lease is 350 a month now", 50 * 12),
        ("my insurance is 1100 now", 200),
    ],
)
def test_a_cost_falls_only_on_what_it_is_for(chat, typed, more):
    said = chat.say(typed)
    assert f"Your costs go up by £{more:,} a year" in said
    assert "Not counted" not in said


def test_another_figure_replaces_the_cost_as_the_last_one_did(chat):
    chat.say("shoes cost me 22 a set now")
    assert f"Your costs go up by £{6 * 470:,} a year" in chat.say("what about 24")


@pytest.mark.parametrize(
    "typed",
    [
        "shoes cost me 25 now",  # two services, at different costs
        "diesel is £1.60 a litre now",
        "diesel has gone up 10p a litre",
        "a trim costs 40 now",
        "set the cost of a trim to 30",
    ],
)
def test_a_cost_that_could_be_misread_is_asked_about(farrier, chat, typed):
    chat.say(typed)
    assert chat.message["form"]
    assert offered(farrier) == {}


@pytest.mark.parametrize(
    ("typed", "change"),
    [
        ("change my materials for a full set to £22", {SHOES: {"directCost": "22.00"}}),
        ("put 50p on every full set", {SHOES: {"price": "95.50"}}),
        ("stick a fiver on remedial", {"Remedial shoeing": {"price": "145.00"}}),
        ("trims are going up to 40", {"Trim": {"price": "40.00"}}),
        ("add £2 to every trim", {"Trim": {"price": "37.00"}}),
    ],
)
def test_a_service_named_alone_moves_its_price(farrier, chat, typed, change):
    chat.say(typed)
    assert offered(farrier) == change


@pytest.mark.parametrize("typed", ["am i charging enough for a trim?", "is 35 enough for a trim"])
def test_one_price_is_judged_against_its_own_floor(chat, typed):
    # £38,000 at 20% tax and £4,500 of running costs, over 1,229 hours, for three quarters of one.
    assert chat.say(typed).startswith("**“Trim” at £35 covers the £31.74")


@pytest.mark.parametrize(
    ("typed", "where"),
    [
        ("set my tax rate to 25%", "in your plan"),
        ("change my materials for a full set to £22", "in your plan"),
        ("put trim up to £40", "on your storefront"),
    ],
)
def test_a_confirmed_change_is_said_to_be_where_it_shows(owner, typed, where):
    owner.publish(**FARRIER)
    talk = Chat(owner, "advisor")
    talk.say(typed)
    assert f"Done: it is {where} now" in talk.press("Confirm")


@pytest.fixture
def oven_cleaner(owner):
    services = [
        {"name": "Single oven", "price": 57, "hours": 1.5, "directCost": 4, "salesPerYear": 380},
        {"name": "Double oven", "price": 77, "hours": 2, "directCost": 6, "salesPerYear": 235},
        {"name": "Hob", "price": 16, "hours": 1, "directCost": 0.5, "salesPerYear": 188},
    ]
    owner.publish(**FARRIER | {"businessType": "oven cleaner", "currentServices": services})
    return Chat(owner, "advisor")


def test_a_service_is_known_by_the_first_word_of_its_name(oven_cleaner):
    for typed in ("am i charging enough for doubles", "am i charging enough for a double"):
        assert oven_cleaner.say(typed).startswith("**“Double oven” at")
    for typed, more in [
        ("caustic has gone up, doubles cost me 9 quid in chemicals now not 6", 3 * 235),
        ("hob chemicals gone from 50p to 80p a job", 56),
        ("the stuff i use on the single oven has gone up 25%", 380),
    ]:
        assert f"Your costs go up by £{more} a year" in oven_cleaner.say(typed)


def test_a_price_under_its_floor_is_the_one_offered_for_change(owner, oven_cleaner):
    assert "is under the" in oven_cleaner.say("am i chargin enough for the hobs")
    oven_cleaner.press("Show me that change")
    assert list(offered(owner)) == ["Hob"]


def test_how_often_a_cost_is_paid_can_be_typed_under_its_form(chat):
    chat.say("gas is costing me £1 more a horse")
    assert "Your costs go up by £1,082 a year" in chat.say("every job")
