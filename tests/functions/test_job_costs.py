"""What a job costs is asked for, and a proposal says only what it still assumes."""

import pytest

from tests.owners import Chat

SERVICES = [
    {"name": "Trim", "hours": "45 min", "price": 35, "salesPerYear": 600},
    {"name": "Full set of shoes", "hours": "1.5", "price": 95, "salesPerYear": 400},
    {"name": "Remedial shoeing", "hours": 2, "price": 140, "salesPerYear": 50},
]
FARRIER = {
    "businessType": "farrier",
    "location": "Herefordshire",
    "businessName": "Wye Forge",
    "contactLink": "forge@example.com",
    "incomeGoal": "£38k a year take-home",
    "currentServices": SERVICES,
    "customerSegments": [
        {"name": "Horse owners", "avatar": "Working couples in their 30s", "painPoints": ["time"]}
    ],
    "billableHoursPerWeek": 30,
    "weeksPerYear": 46,
    "taxRate": "0.2",
    "overheadPerYear": 8000,
    "differentiator": "On time",
    "advisorPersonality": "concise",
}
ASKED = "What does one job cost you"


@pytest.fixture
def chat(owner):
    owner.answer(FARRIER)
    return Chat(owner)


def costs(chat):
    return [service["directCost"] for service in chat.answers["currentServices"]]


def assumed(priced, field):
    return " ".join(note["detail"] for note in priced["assumptions"] if note["field"] == field)


def edited(owner, proposal, removed=(), **by_name):
    ids = {package["name"].split()[0]: package["id"] for package in proposal["packages"]}
    edits = {
        "packages": {ids[name]: edit for name, edit in by_name.items()},
        "removed": [ids[name] for name in removed],
    }
    return owner.ok("PUT", f"/v1/proposals/{proposal['id']}/edits", edits)


def test_the_question_stands_beside_the_build_and_takes_no_turn(chat):
    assert ASKED in chat.message["content"]
    assert (chat.topic, chat.labels()[0]) == (None, "Build my proposal")


def test_an_untidy_answer_reaches_the_take_home(owner, chat):
    reply = chat.say("about 18 quid a set for steel and nails, trims nothing", "yes")
    assert "count nothing for “Remedial shoeing”," in reply
    assert ASKED not in chat.press("The rest cost me nothing")
    proposal = owner.propose({})
    # 66,000 − 400 × 18 − 8,000, less 20%.
    assert proposal["plan"]["today"]["takeHome"] == "40640.00"
    assert (proposal["uncountedCosts"], assumed(proposal, "directCost")) == (None, "")


@pytest.mark.parametrize(("said", "stored"), [("none", "0"), ("not sure", None)])
def test_it_is_not_asked_again(owner, chat, said, stored):
    assert ASKED not in chat.say(said)
    assert ASKED not in Chat(owner).message["content"]
    assert costs(chat) == [stored] * 3


def test_its_form_takes_an_amount_for_each(chat):
    chat.press("Add what each job costs you")
    chat.submit(cost0="nothing", cost1="about £18")
    assert costs(chat) == ["0", "18", None]


def test_a_price_is_still_corrected_there(chat):
    chat.say("trim £40", "yes")
    assert (chat.answers["currentServices"][0]["price"], costs(chat)) == ("40", [None] * 3)


def test_among_running_costs_a_jobs_cost_is_no_years(owner):
    owner.answer(FARRIER | {"overheadPerYear": None})
    chat = Chat(owner)
    chat.say("insurance 600 a year, steel about 18 quid a set", "yes")
    assert (chat.answers["overheadPerYear"], costs(chat)) == ("600", [None, "18", None])


def test_a_trade_that_sells_only_time_is_neither_asked_nor_warned(owner):
    owner.answer(FARRIER | {"businessType": "bookkeeper"})
    assert ASKED not in Chat(owner).message["content"]
    assert owner.propose({})["uncountedCosts"] is None


def test_a_cost_typed_at_review_is_no_longer_taken_as_nothing(owner):
    proposal = owner.propose(FARRIER)
    assert "“Trim”, “Full set of shoes” and “Remedial shoeing”" in proposal["uncountedCosts"]
    priced = edited(owner, proposal, Full={"directCost": 18})
    assert assumed(priced, "directCost").endswith("for “Trim” and “Remedial shoeing”.")
    edited(owner, proposal, ["Remedial"], Full={"directCost": 18}, Trim={"directCost": 0})
    again = owner.get(f"/v1/proposals/{proposal['id']}")
    assert (again["uncountedCosts"], assumed(again, "directCost")) == (None, "")
    assert edited(owner, proposal)["assumptions"] == proposal["assumptions"]


def test_an_approved_proposal_says_what_was_assumed_as_it_was_approved(owner):
    proposal = owner.propose(FARRIER)
    edited(owner, proposal, Full={"directCost": 18}, Trim={"name": "Hoof trim"})
    owner.ok("POST", f"/v1/proposals/{proposal['id']}/approve")
    approved = owner.get(f"/v1/proposals/{proposal['id']}")
    assert assumed(approved, "directCost").endswith("for “Hoof trim” and “Remedial shoeing”.")


def test_every_other_assumption_goes_once_the_owner_has_said(owner):
    services = [
        {"name": "Trim", "hours": 1, "price": 35, "isFrom": True},
        {"name": "Clinic", "hours": 2, "price": 20, "per": "person"},
        {"name": "Extra", "isAddOn": True},
    ]
    proposal = owner.propose(FARRIER, currentServices=services)
    fields = ("price", "unitsPerSale", "share", "maxSalesPerYear")
    assert all(assumed(proposal, field) for field in fields)
    priced = edited(
        owner,
        proposal,
        Trim={"isFrom": False, "salesPerYear": 900},
        Clinic={"unitsPerSale": 6, "salesPerYear": 40},
        Extra={"price": 10, "isOnRequest": False},
    )
    assert [assumed(priced, field) for field in fields] == [""] * 4
