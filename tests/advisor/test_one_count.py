"""In a plan made of shares, one package is given a count, and the others have none."""

import pytest

from shared.advisor.scenarios.volumes import counts_in
from shared.catalog.publishing import load_live

LEFT_OUT = "No sales are counted for “Mini” and “Brand day”"


@pytest.fixture
def counted(owner, studio):
    owner.ok("PATCH", f"/v1/packages/{studio['id']}", {"salesPerYear": 40})


@pytest.mark.parametrize("count", [40, 0])
def test_the_advisor_keeps_the_others_selling(product, owner, advisor, studio, count):
    advisor.act("choose", choice="edit_package", subject=studio["id"])
    assert "they stay as your plan has them" in advisor.submit(salesPerYear=str(count))
    advisor.press("Confirm")
    assert list(counts_in(load_live(product.store_of(owner))).values()) == [100, count, 100]


def test_the_advisor_counts_no_add_on_among_shares(owner, advisor, catalog):
    new = {"name": "Print", "price": 20, "isAddOn": True}
    advisor.act(
        "choose", choice="edit_package", subject=owner.ok("POST", "/v1/packages", new)["id"]
    )
    assert "counted only once your services say" in advisor.submit(salesPerYear="40")
    assert owner.get("/v1/changes")["items"] == []


def test_an_edit_keeps_the_arithmetic_and_names_those_with_no_earlier_price_too(owner):
    services = [{"name": name, "hours": 2} for name in ("Mini", "Studio", "Brand day")]
    packages = owner.publish(currentServices=services)["packages"]
    owner.ok("PATCH", f"/v1/packages/{packages[1]['id']}", {"salesPerYear": 40})
    plan = owner.get("/v1/catalog")["plan"]
    assert plan["salesPerYear"] == "40.00"
    assert LEFT_OUT in {alert["code"]: alert["text"] for alert in plan["alerts"]}["sales_missing"]


def test_a_what_if_says_what_it_leaves_out(owner, counted):
    [warning] = owner.ok("POST", "/v1/pricing/what-if", {"percent": 5})["warnings"]
    assert warning.startswith(LEFT_OUT)


@pytest.mark.parametrize(
    "typed", ["am I charging enough", "raise my prices 10%", "what should I set aside for tax"]
)
def test_an_answer_says_once_what_it_leaves_out(advisor, counted, typed):
    assert advisor.say(typed).count(LEFT_OUT) == 1


@pytest.fixture
def only_a_print_counted(owner, catalog):
    """The plan before, and the add-on's address."""
    new = owner.ok("POST", "/v1/packages", {"name": "Print", "price": 20, "isAddOn": True})
    plan, path = owner.get("/v1/catalog")["plan"], f"/v1/packages/{new['id']}"
    assert owner.ok("PATCH", path, {"salesPerYear": 40})["salesPerYear"] == 40
    return plan, path


def test_a_count_for_an_add_on_alone_is_explained_wherever_the_year_is_missed(
    owner, advisor, only_a_print_counted
):
    catalog = owner.get("/v1/catalog")
    why = catalog["whyNoPlan"]
    assert catalog["plan"] is None
    assert "say how many you sell of each service, or empty the count of “Print”" in why
    assert why in advisor.say("am I charging enough")
    assert why in advisor.say("raise my prices 10%")
    assert why in advisor.say("how am I doing")


def test_emptying_that_count_brings_back_the_same_plan(owner, only_a_print_counted):
    plan, path = only_a_print_counted
    owner.ok("PATCH", path, {"salesPerYear": None})
    catalog = owner.get("/v1/catalog")
    assert (catalog["plan"], catalog["whyNoPlan"]) == (plan, None)


def test_counting_a_service_too_makes_a_year_with_the_add_on(owner, studio, only_a_print_counted):
    owner.ok("PATCH", f"/v1/packages/{studio['id']}", {"salesPerYear": 10})
    sold = {p["name"]: p["salesPerYear"] for p in owner.get("/v1/catalog")["plan"]["packages"]}
    assert (sold["Studio"], sold["Print"]) == ("10.00", "40.00")


def test_a_pass_counted_as_none_is_named_too(owner, catalog):
    covers = {"package": "Mini", "units": 5}
    new = {"name": "Five", "price": 900, "covers": covers, "salesPerYear": 0}
    owner.ok("POST", "/v1/packages", new)
    assert "empty the count of “Five”" in owner.get("/v1/catalog")["whyNoPlan"]


@pytest.mark.parametrize(
    ("edit", "why"),
    [
        ({"share": 0}, "Every service has a share of 0"),
        ({"salesPerYear": 0}, "Every service has a count of 0"),
        ({"isAddOn": True}, "Only add-ons are on sale"),
    ],
)
def test_each_other_way_to_have_no_year_has_its_own_reason(owner, catalog, edit, why):
    edits = {package["id"]: edit for package in catalog["packages"]}
    assert owner.ok("POST", "/v1/catalog/edits", {"packages": edits})["whyNoPlan"].startswith(why)
