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
