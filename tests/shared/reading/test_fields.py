from decimal import Decimal

import pytest

from shared.business.answers import AnswersPatch
from shared.business.service import Service
from shared.core.documents import parse
from shared.core.errors import Invalid
from shared.reading.fields import MONEY

OF_A_SERVICE = ("hours", "price", "appointmentMinutes", "salesPerYear", "unitsPerSale")


def read(field, typed):
    is_of_a_service = field in OF_A_SERVICE
    sent = {field: typed} | ({"name": "Groom"} if is_of_a_service else {})
    return parse(Service if is_of_a_service else AnswersPatch, sent).model_dump()[field]


@pytest.mark.parametrize(
    ("field", "typed", "value"),
    [
        ("overheadPerYear", "6k", 6000),
        ("overheadPerYear", "about 500 a month", 6000),
        ("currentRevenue", "40 grand a year", 40000),
        ("yearsInBusiness", "going on 4 yrs", 4),
        ("yearsInBusiness", "18 months", "1.5"),
        ("yearsInBusiness", "about a year", 1),
        ("teamSize", "just me", 1),
        ("teamSize", "two of us", 2),
        ("billableHoursPerWeek", "30ish hrs/wk", 30),
        ("billableHoursPerWeek", "6 hours a day, 5 days a week", 30),
        ("weeksPerYear", "6 weeks off", 46),
        ("weeksPerYear", "forty-four weeks a year", 44),
        ("maxSalesPerYear", "25 a month", 300),
        ("maxSalesPerYear", "1.2k", 1200),
        ("taxRate", "about twenty per cent", "0.2"),
        ("price", "like 90", 90),
        ("hours", "an hr 15", "1.25"),
        ("hours", "maybe two", 2),
        ("appointmentMinutes", "like 90", 90),
        ("salesPerYear", "twice a month", 24),
        ("salesPerYear", "40 family sessions a year", 40),
        ("unitsPerSale", "about nine people", 9),
        ("unitsPerSale", "90 min", "1.5"),
    ],
)
def test_a_number_is_read_as_an_owner_says_it(field, typed, value):
    assert read(field, typed) == Decimal(value)


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("price", "40-60", "more than one figure"),
        ("price", "+10", "a rise, or an add-on"),
        ("hours", "2 or 3", "more than one figure"),
        ("currentRevenue", "600 a week", "over a whole year"),
        ("billableHoursPerWeek", "100 hours a month", "in a week"),
        ("billableHoursPerWeek", "6 hours a day", "in a week"),
        ("weeksPerYear", "10 months", "How many weeks"),
        ("yearsInBusiness", "since 2019", "as one number"),
        ("salesPerYear", "20 clients a week", "Each visit"),
        ("salesPerYear", "3 a day", "in a week, a month or a year"),
        ("salesPerYear", "£12 a week", "as one number"),
    ],
)
def test_a_number_that_reads_two_ways_is_refused_with_the_cause(field, typed, cause):
    with pytest.raises(Invalid) as refusal:
        read(field, typed)
    assert cause in refusal.value.detail


def test_an_add_ons_price_may_have_its_plus():
    assert parse(Service, {"name": "Nails", "price": "+£10", "isAddOn": True}).price == 10


@pytest.mark.parametrize(
    ("typed", "amount"),
    [
        ("50p", "0.50"),
        ("5 P", "0.05"),
        ("about fifty pence", "0.50"),
        ("150p", "1.50"),
        ("£1.50p", "1.50"),
        ("75c", "0.75"),
        ("75¢", "0.75"),
        ("75 cents", "0.75"),
    ],
)
def test_money_may_be_in_pence_or_cents(typed, amount):
    assert str(MONEY.read(typed)) == amount


def test_pence_are_of_a_pound():
    assert MONEY.read("50p").mark == "£"


@pytest.mark.parametrize("typed", ["1.50p", "£50p", "$1.50p", "-50p", "50pm"])
def test_small_change_that_reads_two_ways_is_refused(typed):
    with pytest.raises(ValueError, match="must be an amount"):
        MONEY.read(typed)
