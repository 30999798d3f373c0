"""Answers as owners say them aloud. The cases are model-written."""

from decimal import Decimal

import pytest

from shared.business.answers import Answers, AnswersPatch
from shared.business.profile import Profile
from shared.chat.progress import Progress
from shared.core.documents import parse
from shared.core.errors import Invalid
from shared.interview.question import Guess
from shared.interview.script import next_question, questions_for
from shared.reading.casual import in_standard_words
from tests.owners import Chat

JOBS = [
    {"name": "Trim", "hours": 1, "price": 35},
    {"name": "Full set of shoes", "hours": 2, "price": 95},
    {"name": "Remedial shoeing", "hours": 2, "price": 140},
]
FEE = {"name": "Call-out fee", "price": 15}


def profile_of(**known):
    return Profile().revised(parse(AnswersPatch, {"currency": "GBP", **known}))


def after(topic, text, **known) -> Answers:
    profile = profile_of(**known)
    patch = questions_for(profile, Progress(), False)[topic].read(in_standard_words(text))
    return profile.revised(parse(AnswersPatch, patch)).answers


def test_a_farriers_own_words_get_through_the_interview(owner):
    chat = Chat(owner)
    chat.say("im a farrier, shoeing horses round herefordshire. trims, full sets, bit of remedial")
    assert "I will ask what you sell" in chat.message["content"]
    chat.say("yes", "skip", "bout 38k a yr after tax", "quid")
    chat.say("Trim, half hour, a tenner\nCall-out fee £15", "none")
    answers = chat.answers
    assert (answers["businessType"], answers["location"]) == ("farrier", "Herefordshire")
    assert answers["incomeGoal"]["amount"] == "38000"
    sold = [(one["price"], one["isAddOn"]) for one in answers["currentServices"]]
    assert sold == [("10", False), ("15", True)]


@pytest.mark.parametrize(
    ("text", "trade", "place"),
    [
        ("piano tuner. cover all of devon and a bit of cornwall", "piano tuner", "Devon"),
        (
            "Tree surgeon - felling, reductions, hedges, stumps, all over Kent",
            "Tree surgeon",
            "Kent",
        ),
        (
            "I'm a plasterer based in Derby, mostly skims and a bit of rendering",
            "plasterer",
            "Derby",
        ),
        ("gardener in Bath, mostly lawns", "gardener", "Bath"),
        ("hairdresser. i specialise in curly hair", "hairdresser", None),
    ],
)
def test_a_trade_among_much_else_is_a_guess(text, trade, place):
    patch = questions_for(Profile(), Progress(), False)["trade"].read(text)
    assert isinstance(patch, Guess)
    assert (patch["businessType"], patch.get("location")) == (trade, place)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("round herefordshire", "Herefordshire"),
        ("round rock tx", "Round Rock TX"),
        ("we cover south manchester", "South Manchester"),
        ("im in leeds but i travel up to 20 miles", "Leeds"),
    ],
)
def test_a_place_comes_without_its_lead_in(text, place):
    assert after("place", text).location == place


def test_a_name_comes_without_its_lead_in():
    assert after("identity", "trading as Wye Forge, txt 07700 900123").business_name == "Wye Forge"


@pytest.mark.parametrize(
    ("text", "yearly"),
    [
        ("id be happy wi 600 quid a wk", 31200),
        ("summat like 30k a year", 30000),
        ("be nice to get 4k a month tbh", 48000),
        ("somewhere around 45k per annum", 45000),
        ("£500 a week after the taxman n that", 26000),
        ("two and a half grand a month", 30000),
    ],
)
def test_a_goal(text, yearly):
    assert after("goal", text).income_goal.yearly == yearly


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("none its just a fee", 0),
        ("no time, it's only a charge", 0),
        ("doesnt take any time", 0),
        ("0 mins", 0),
        ("call out none its just a fee", 0),
        ("bout an hour", 1),
        ("hour n a half", 1.5),
        ("couple of hours", 2),
        ("half hour tops", 0.5),
        ("0.5", 0.5),
        ("takes me about 2 hrs with the driving", 2),
    ],
)
def test_a_time(text, hours):
    fee = after("service_hours", text, currentServices=[JOBS[0], FEE]).services[1]
    assert (fee.hours, fee.is_add_on) == (hours, hours == 0)


def test_a_fee_alone_leaves_the_question_of_services_open():
    known = {"businessType": "farrier", "location": "Ludlow", "incomeGoal": "£38k a year net"}
    profile = profile_of(**known, currentServices=[FEE | {"isAddOn": True}])
    progress = Progress(passed=("identity",))
    assert next_question(questions_for(profile, progress, False), progress).topic == "services"


@pytest.mark.parametrize(
    ("text", "service"),
    [
        ("trim 35 quid takes bout 45 mins", ("trim", Decimal("0.75"), None)),
        ("Full set, 1.5 hrs, £95, steel costs me £18", ("Full set", Decimal("1.5"), 18)),
        ("call-out fee £15 no time", ("call-out fee", 0, None)),
        ("Wash n go, 1 hr, £20", ("Wash n go", 1, None)),
        ("Couple shoot, 1 hr, £200", ("Couple shoot", 1, None)),
    ],
)
def test_a_service(text, service):
    [read] = after("services", text).services
    assert (read.name, read.hours, read.direct_cost) == service


@pytest.mark.parametrize(
    ("text", "yearly"),
    [
        ("15 trims and 10 sets a week, remedial maybe 2 a month", [690, 460, 24]),
        ("half a dozen sets a week, no remedial at the mo", [None, 276, 0]),
    ],
)
def test_counts(text, yearly):
    services = after("usual_week", text, currentServices=JOBS).services
    assert [service.sales_per_year for service in services] == yearly


@pytest.mark.parametrize(
    ("text", "hours", "weeks"),
    [
        ("bout 45 hrs a wk n 48 weeks", 45, 48),
        ("40ish hours, take a month off", 40, 48),
        ("45 hours, couple of weeks off", 45, 50),
        ("40 hrs a week all year round", 40, 52),
    ],
)
def test_working_time(text, hours, weeks):
    answers = after("time", text)
    assert (answers.billable_hours_per_week, answers.weeks_per_year) == (hours, weeks)


@pytest.mark.parametrize("text", ["yep sole trader", "i do self assessment"])
def test_a_yes_to_tax(text):
    assert after("tax", text, location="Ludlow").tax.region == "GB"


@pytest.mark.parametrize(
    ("text", "names", "yearly"),
    [
        ("van bout 300 a month n insurance a tenner a week", ["Van", "Insurance"], 4120),
        ("bout 8k a yr all in", [], 8000),
        ("not much, maybe 100 a month", [], 1200),
        ("a grand a month", [], 12000),
    ],
)
def test_running_costs(text, names, yearly):
    answers = after("costs", text)
    assert [cost.name for cost in answers.running_costs] == names
    assert answers.overhead_per_year == yearly


@pytest.mark.parametrize(
    ("text", "costs"),
    [
        ("£18 for sets and remedial, nothing for the rest", [0, 18, 18]),
        ("18 a set, trims and remedial nowt", [0, 18, 0]),
        ("sets 18, remedial 30, trims 50p", [0.5, 18, 30]),
        ("about a fiver", [5, 5, 5]),
    ],
)
def test_what_a_job_costs(text, costs):
    services = after("job_costs", text, currentServices=JOBS).services
    assert [service.direct_cost for service in services] == costs


WALK = {"name": "Walk", "hours": 1, "per": "person", "unitName": "dog", "unitsPerSale": 4}


@pytest.mark.parametrize(
    ("topic", "text"),
    [
        ("goal", "couple of grand a month"),
        ("goal", "bout 30-35k a year"),
        ("service_hours", "all day"),
        ("service_hours", "its not just a fee"),
        ("time", "8 til 5 mon to fri"),
        ("tax", "not self employed"),
        ("job_costs", "15-20 quid a set"),
        ("job_costs", "45p a mile"),
        ("job_costs", "10% of the price"),
        ("job_costs", "200 a month"),
        ("job_costs", "nothing much"),
        ("job_costs", "steel £15 and nails £3 a set"),
        ("job_costs", "walk £2 a dog"),
    ],
)
def test_what_is_in_doubt_is_asked_about(topic, text):
    with pytest.raises(Invalid):
        after(topic, text, location="Ludlow", currentServices=[*JOBS, WALK, FEE])
