from decimal import Decimal

import pytest

from shared.bookings.deposits import DepositRule
from shared.bookings.totals import Selection, goes_with, order_of
from shared.catalog.catalog import Catalog, Package
from shared.core.errors import Invalid

ROWS = {
    "clean": {"price": 17, "per": "hour", "hours": 3.5, "appointmentMinutes": 180}
    | {"unitsPerSale": 3, "minimumUnits": 2},
    "floor": {"price": "0.125", "per": "sqft", "hours": 4, "unitsPerSale": 1800},
    "class": {"price": 10, "per": "person", "hours": 1.5, "unitsPerSale": 9, "directCost": 18}
    | {"maximumUnits": 12},
    "party": {"price": 25, "per": "person", "hours": 2, "unitsPerSale": 8, "minimumUnits": 6},
    "trim": {"price": 35, "hours": 1, "appointmentMinutes": 45},
    "lesson": {"price": 30, "per": "session", "hours": 0.5},
    "shoes": {"price": 90, "per": "other", "unitName": "horse", "hours": 1.5},
    "studs": {"price": 8, "per": "other", "unitName": "Horse", "hours": 0.25, "isAddOn": True},
    "panes": {"price": 2, "per": "other", "unitName": "pane", "hours": 1, "unitsPerSale": 12},
    "groom": {"price": 38, "hours": "50 min", "isFrom": True},
    "range": {"price": 40, "hours": 1, "priceHigh": 60},
    "secret": {"price": 777, "hours": 1, "isOnRequest": True},
    "wedding": {"price": 2000, "hours": 30, "bookingType": "DATE"},
    "oven": {"price": 25, "hours": 0.5, "isAddOn": True, "appointmentMinutes": 30},
    "album": {"price": 300, "hours": 4, "isAddOn": True, "appointmentMinutes": 0},
    "fridge": {"price": 15, "hours": "20 min", "isAddOn": True},
    "cake": {"price": 3, "per": "person", "hours": 0, "isAddOn": True},
    "block": {"price": 90, "hours": 0}
    | {"covers": {"package": "class", "packageId": "class", "units": 9}},
}
CATALOG = Catalog(
    packages=[
        Package(id=name, slug=name, name=name, segmentId="all", isRecommended=False, **row)
        for name, row in ROWS.items()
    ]
)


def order(package_id, units=None, *add_ons):
    selection = Selection(package_id=package_id, units=units, add_on_ids=add_ons)
    return order_of(CATALOG, "GBP", selection)


@pytest.mark.parametrize(
    ("chosen", "total", "minutes", "takes", "hours"),
    [
        (("clean",), "51", 180, "time", "3.5"),
        (("clean", 1), "34", 120, "time", "2.5"),
        (("clean", "4.5", "oven", "oven"), "101.50", 300, "time", "5.5"),
        (("clean", None, "fridge", "oven"), "91", 230, "time", "4.3333"),
        (("floor", 901), "112.63", 240, "time", "2.0022"),
        (("class",), "10", 90, "time", "0.1667"),
        (("party", 4, "cake"), "162", 120, "time", "1.5"),
        (("trim", 2), "70", 90, "time", "2"),
        (("trim", 3, "oven"), "130", 165, "time", "3.5"),
        (("lesson", 2), "60", 60, "time", "1"),
        (("shoes", 2, "studs"), "196", 210, "time", "3.5"),
        (("panes", 18, "studs"), "44", 105, "time", "1.75"),
        (("panes", 6), "12", 60, "time", "0.5"),
        (("wedding", None, "album"), "2300", 1800, "day", "34"),
        (("block",), "90", 60, "nothing", "1.5"),
    ],
)
def test_a_choice_has_a_total_a_length_and_hours(chosen, total, minutes, takes, hours):
    found = order(*chosen)
    assert (found.total, found.needs_quote) == (Decimal(total), False)
    assert (found.when.minutes, found.when.takes) == (minutes, takes)
    assert found.hours == Decimal(hours)


@pytest.mark.parametrize(
    ("chosen", "least"),
    [(("groom", None, "oven"), 63), (("range",), 40), (("secret",), None), (("floor",), None)],
)
def test_a_quote_follows_where_the_price_is_not_firm(chosen, least):
    found = order(*chosen)
    assert (found.total, found.needs_quote, found.from_total) == (None, True, least)


@pytest.mark.parametrize(
    ("chosen", "sales"),
    [
        (("trim", 2, "oven"), [2, 1]),
        (("shoes", 3, "studs"), [3, 3]),
        (("block", 2), [2]),
        (("clean", 4), [1]),
        (("panes", 24), [1]),
        (("party", 9, "cake"), [1, 1]),
    ],
)
def test_units_are_sales_only_where_each_is_a_whole_job(chosen, sales):
    assert [item.sales for item in order(*chosen).items] == sales


def test_an_add_on_that_is_all_unseen_work_adds_nothing_to_the_visit():
    album = CATALOG.package("fridge").but(hours=Decimal(0), unseen_hours=Decimal(4))
    settled = album.settled(Decimal(46))
    assert (settled.hours, settled.appointment_minutes) == (4, 0)
    with pytest.raises(Invalid):
        settled.but(is_add_on=False).settled(Decimal(46))


@pytest.mark.parametrize(
    ("menu", "offered"),
    [(ROWS, ["cake"]), (("class", "oven", "cake"), ["oven", "cake"])],
)
def test_a_class_is_offered_only_add_ons_that_are_meant_for_it(menu, offered):
    catalog = CATALOG.with_packages(map(CATALOG.package, menu))
    add_ons = (one for one in catalog.packages if one.is_add_on)
    assert [
        one.id for one in add_ons if goes_with(one, catalog.package("class"), catalog)
    ] == offered


def test_a_private_price_is_not_in_the_order():
    assert "777" not in order("secret", 2, "oven").model_dump_json()


@pytest.mark.parametrize(
    "chosen",
    [
        ("oven",),
        ("clean", 2, "groom"),
        ("party", "6.5"),
        ("class", 13),
        (None, None, "oven"),
        ("trim", "1.5"),
        ("trim", 500),
    ],
)
def test_what_cannot_be_bought_is_refused(chosen):
    with pytest.raises(Invalid):
        order(*chosen)


@pytest.mark.parametrize(
    ("rule", "total", "due"),
    [
        ({"share": "25%"}, Decimal("99.90"), Decimal("24.98")),
        ({"share": "25%"}, None, None),
        ({"amount": 50}, Decimal(30), 30),
        ({"amount": 50}, None, 50),
        ({}, Decimal(30), None),
    ],
)
def test_a_deposit_is_never_more_than_the_total(rule, total, due):
    assert DepositRule(**rule).due_on(total, "GBP") == due


@pytest.mark.parametrize("link", ["http://pay.example", "javascript:alert(1)", "a@example.com"])
def test_a_payment_link_is_https(link):
    with pytest.raises(ValueError, match="paymentLink"):
        DepositRule(paymentLink=link)
