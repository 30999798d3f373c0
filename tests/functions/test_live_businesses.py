"""Businesses with the price shapes of real trades, once they are live."""

from decimal import Decimal

import pytest

from shared.catalog.pointer import CatalogPointer
from shared.store import items
from tests.functions.test_businesses import PHOTOGRAPHER, TRAINER, by_name, services_of
from tests.furnishing import stored_items
from tests.samples import ANSWERS, FIRMS, SEEKERS


@pytest.fixture
def live(owner):
    return by_name(owner.publish(answers=TRAINER))


def test_an_hourly_package_counts_its_hours(owner, live):
    new = {"name": "Ironing", "price": 45, "per": "hour", "hours": 3, "salesPerYear": 1}
    added = owner.ok("POST", "/v1/packages", new)
    assert owner.get("/v1/catalog")["plan"]["projected"]["revenue"] == "46442.00"
    assert owner.ok("POST", "/v1/sales", {"packageId": added["id"]})["amount"] == "135.00"
    path = f"/v1/packages/{added['id']}"
    assert owner.ok("PATCH", path, {"hours": 4})["unitsPerSale"] == "4"
    assert owner.ok("PATCH", path, {"per": "job"})["unitsPerSale"] == "1"


def test_a_pass_follows_a_rename_and_an_undo(owner, live):
    owner.ok("PATCH", f"/v1/packages/{live['Yoga class']['id']}", {"name": "Flow"})
    assert by_name(owner.get("/v1/catalog"))["10 class pass"]["covers"]["package"] == "Flow"
    owner.undo_latest()
    assert by_name(owner.get("/v1/catalog")) == live


def test_edits_that_would_break_a_pass_or_make_it_a_tier_are_refused(owner, live):
    yoga, block = (f"/v1/packages/{live[n]['id']}" for n in ("Yoga class", "10 class pass"))
    assert "10 class pass" in owner.refused(422, "DELETE", yoga)["detail"]
    owner.refused(422, "PATCH", yoga, {"salesPerYear": 10})
    owner.refused(422, "PATCH", block, {"tier": "luxury"})
    owner.refused(422, "PATCH", block, {"covers": {"package": "Boxing", "units": 1}})
    assert by_name(owner.get("/v1/catalog")) == live


def test_a_grid_of_sizes_is_one_change_and_one_undo(owner, live):
    sizes = [
        {"name": f"Plan ({size})", "optionOf": "Plan", "option": size, "price": 9, "hours": 1}
        for size in ("Short", "Long")
    ]
    edits = {"added": sizes, "removed": [live["Online coaching"]["id"]]}
    for _ in range(2):
        changed = owner.ok("POST", "/v1/catalog/edits", edits, key="grid")
    assert list(by_name(changed))[-3:] == ["Monthly membership", "Plan (Short)", "Plan (Long)"]
    owner.undo_latest()
    assert by_name(owner.get("/v1/catalog")) == live


def test_a_refused_grid_names_its_row(owner, live):
    edits = {"added": [{"name": "A", "price": 1, "hours": 1}, {"name": "B", "hours": 1}]}
    refusal = owner.refused(422, "POST", "/v1/catalog/edits", edits)
    assert refusal["errors"][0]["field"] == "added[1].price"


def test_a_bundle_takes_its_price_and_its_sales_from_its_parts(owner, live):
    parts = [{"package": "Online coaching"}, {"package": "Personal training", "count": 2}]
    new = {"name": "Hybrid", "parts": parts, "salesPerYear": "1 a month"}
    bundle = owner.ok("POST", "/v1/packages", new)
    assert (bundle["price"], Decimal(bundle["hours"])) == ("189.00", Decimal("4.5"))
    assert by_name(owner.get("/v1/catalog"))["Online coaching"]["salesPerYear"] == 36
    path = f"/v1/packages/{bundle['id']}"
    owner.ok("PATCH", path, {"price": 170})
    assert owner.get("/v1/catalog")["plan"]["packages"][-1]["saving"] == "19.00"
    owner.refused(422, "PATCH", path, {"salesPerYear": 49})
    owner.ok("DELETE", path)
    assert by_name(owner.get("/v1/catalog")) == live


def test_a_fuller_version_must_cost_more_than_the_tier_beneath(owner):
    owner.publish(answers=PHOTOGRAPHER)
    fuller = {"name": "Weekend", "category": "Weddings", "tier": "luxury", "hours": 64}
    fuller |= {"basedOn": "Classic wedding", "isVariant": True}
    refusal = owner.refused(422, "POST", "/v1/packages", fuller | {"price": 3000})
    assert "tier beneath" in refusal["detail"]
    assert owner.ok("POST", "/v1/packages", fuller)["price"] == "6800.00"


def test_progress_counts_what_a_pass_prepays_once(owner, live):
    planned = owner.get("/v1/progress?period=year")["chosen"]["plannedRevenue"]
    assert planned == "46307.00"


def test_fewer_days_cost_the_sales_that_no_longer_fit(owner, live):
    effect = owner.ok("POST", "/v1/pricing/what-if", {"daysLessAWeek": 1})["effect"]
    assert (effect["before"]["hours"], effect["after"]["hours"]) == ("1218.00", "993.60")


def test_the_logged_mix_replaces_the_counts_and_keeps_the_years_hours(owner, live):
    for name, count in (("Online coaching", 4), ("Block of 10 sessions", 1)):
        owner.ok("POST", "/v1/sales", {"packageId": live[name]["id"], "count": count})
    effect = owner.ok("POST", "/v1/changes/real-mix")["effect"]
    assert abs(Decimal(effect["after"]["hours"]) - 1218) < 4


def test_the_spreadsheet_carries_every_shape_to_another_business(product, owner, live):
    other = product.owner()
    other.answer({"currency": "GBP"})
    read = other.upload(owner.send("GET", "/v1/export?format=csv").content).json()
    other.ok("POST", f"/v1/imports/{read['id']}/confirm")
    for service in TRAINER["currentServices"]:
        kept = service.keys() - {"price"}
        assert {n: services_of(other)[service["name"]][n] for n in kept} == {
            n: service[n] for n in kept
        }


def test_an_imported_row_keeps_its_heading_and_its_from_and_takes_any_shape(owner):
    owner.publish()
    read = owner.upload(
        "Category,Item,Price,Hours\nGrooms,Full groom,from $38,2\nGrooms,Nails,$5-$8,"
    ).json()
    size = {"optionOf": "Full groom", "option": "Small", "salesPerYear": "5 a week"}
    large = size | {"name": "Full groom (Large)", "option": "Large", "price": 60, "hours": 3}
    decisions = {"rows": {"r0001": size, "r0002": {"isAddOn": True}}, "added": [large]}
    owner.ok("PATCH", f"/v1/imports/{read['id']}", decisions)
    owner.ok("POST", f"/v1/imports/{read['id']}/confirm")
    fields = ("category", "option", "isFrom", "priceHigh", "isAddOn", "salesPerYear")
    assert [[p[n] for n in fields] for p in owner.get("/v1/catalog")["packages"][3:]] == [
        ["Grooms", "Small", True, None, False, 230],
        ["Grooms", None, False, "8.00", True, None],
        [None, "Large", False, None, False, 230],
    ]


def test_a_package_that_suits_two_groups_outlasts_one_of_them(owner):
    catalog = owner.publish(customerSegments=[SEEKERS, FIRMS])
    owner.ok("DELETE", f"/v1/segments/{catalog['segments'][0]['id']}")
    left = owner.get("/v1/catalog")["packages"]
    assert [(p["name"], p["tier"]) for p in left] == [
        (p["name"], p["tier"]) for p in catalog["packages"]
    ]


def test_a_tax_that_format_1_stored_as_zero_opens_as_unknown(product, owner):
    owner.publish(answers=ANSWERS | {"taxRate": 0})
    [item] = [one for one in stored_items(product, owner) if items.kind_of(one) == "catalog"]
    assert items.from_item(CatalogPointer, item).terms.tax_rate == 0
    assert items.from_item(CatalogPointer, item | {"format": {"N": "1"}}).terms.tax_rate is None
