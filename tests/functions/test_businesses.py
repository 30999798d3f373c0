"""Businesses with the price shapes of real trades, as they are proposed."""

import json
import re
from decimal import Decimal

import pytest

from tests.samples import BUSINESSES, business

GROOMER, TRAINER = business("groomer")["answers"], business("trainer")["answers"]
PHOTOGRAPHER = business("photographer")["answers"]
WEDDINGS = {"Elopement": "entry", "Classic wedding": "popular", "Full day wedding": "luxury"}


def by_name(holder):
    return {package["name"]: package for package in holder["packages"]}


def tried(owner, proposal, **edits):
    return owner.ok("POST", f"/v1/proposals/{proposal['id']}/reprice", {"edits": edits})


def services_of(owner):
    return {one["name"]: one for one in owner.get("/v1/interview")["answers"]["currentServices"]}


@pytest.mark.parametrize("name", BUSINESSES)
def test_a_business_is_proposed_whole_with_its_year_and_its_outlook(owner, name):
    case = business(name)
    proposal, services = owner.propose(case["answers"]), case["answers"]["currentServices"]
    plan = proposal["plan"]
    year = {"requiredRevenue": plan["requiredRevenue"], "hours": plan["hoursPerYear"]}
    assert plan["today"] | year == case["today"]
    assert (plan["outlook"], plan["meetsGoal"]) == (case["outlook"], True)
    assert [check["code"] for check in proposal["checks"]] == case["checks"]
    for service, package in zip(services, proposal["packages"], strict=True):
        kept = service.keys() - {"price", "priceHigh", "segments", "covers"}
        assert {n: package[n] for n in kept} == {n: service[n] for n in kept}
        assert package["currentPrice"] == service["price"]
    assert proposal["storefront"]["terms"] == case["answers"].get("terms", [])
    tiers = {p["name"]: p["tier"] for p in proposal["packages"] if p["tier"]}
    assert bool(tiers) == bool(proposal["ladders"]) == (name in ("photographer", "misunderstood"))
    assert name != "photographer" or tiers == WEDDINGS


def test_the_review_opens_with_today(owner):
    opening = "At today's prices you take home about £26,800. You want £28,800."
    assert owner.propose(GROOMER)["opening"] == opening


def test_prices_that_reach_the_goal_stay_and_there_is_no_gap_to_close(owner):
    proposal = owner.propose(TRAINER)
    assert all(Decimal(p["price"]) == Decimal(p["currentPrice"]) for p in proposal["packages"])
    assert (proposal["ways"], proposal["plan"]["warnings"]) == ([], [])


def test_with_no_tax_known_the_proposal_never_says_take_home(owner):
    proposal = owner.propose(GROOMER, tax=None, incomeGoal="£3,000 a month")
    assert proposal["plan"]["outlook"] == "before_tax"
    assert not re.search("take[ -]home", json.dumps(proposal))
    owner.ok("POST", f"/v1/proposals/{proposal['id']}/approve")
    what_if = owner.ok("POST", "/v1/pricing/what-if", {"percent": 5})
    assert "profit before tax" in what_if["inWords"][0]


@pytest.mark.parametrize(
    ("changes", "codes"),
    [
        ({"billableHoursPerWeek": 20}, ["hours_high"]),
        ({"currentRevenue": 70000}, ["revenue_differs"]),
        ({"currentRevenue": 50000}, []),
    ],
)
def test_a_year_that_does_not_add_up_is_asked_about(owner, changes, codes):
    assert [check["code"] for check in owner.propose(GROOMER, **changes)["checks"]] == codes


def test_an_answer_in_doubt_is_changed_and_the_proposal_is_built_again(owner):
    waiting = owner.propose(business("misunderstood")["answers"])
    services = [one | {"unseenHours": "40 hours"} for one in services_of(owner).values()]
    owner.answer({"currentServices": services})
    owner.refused(409, "POST", "/v1/builds")
    build = owner.finished(owner.ok("POST", "/v1/builds", {"replacing": waiting["id"]})["id"])
    checks = owner.get(f"/v1/proposals/{build['id']}")["checks"]
    assert [check["code"] for check in checks] == ["rise_huge"]
    assert owner.get(f"/v1/proposals/{waiting['id']}")["status"] == "archived"
    owner.refused(409, "POST", "/v1/builds", {"replacing": waiting["id"]})


def test_each_way_is_one_edit_and_gives_the_year_that_it_promised(owner):
    proposal = owner.propose(PHOTOGRAPHER)
    assert [(way["kind"], way["isTaken"], way["outlook"]) for way in proposal["ways"]] == [
        ("even", True, "reaches"),
        ("first_step", False, "short"),
        ("lowest_earners", False, "reaches"),
        ("more_sales", False, "if_booked"),
    ]
    for way in proposal["ways"]:
        taken = tried(owner, proposal, way=way["kind"])
        assert taken["plan"]["projected"]["takeHome"] == way["takeHome"]
        assert [one["kind"] for one in taken["ways"] if one["isTaken"]] == [way["kind"]]
        assert taken["plan"]["today"] == proposal["plan"]["today"]


def test_more_sales_are_offered_only_if_the_hours_exist(owner):
    proposal = owner.propose(GROOMER)
    assert "more_sales" not in [way["kind"] for way in proposal["ways"]]
    body = {"edits": {"way": "more_sales"}}
    refusal = owner.refused(422, "POST", f"/v1/proposals/{proposal['id']}/approve", body)
    assert (refusal["code"], owner.state) == ("way_closed", "pending_review")


def test_hoped_for_sales_are_not_green_once_live(owner):
    proposal = owner.propose(PHOTOGRAPHER)
    owner.ok("POST", f"/v1/proposals/{proposal['id']}/approve", {"edits": {"way": "more_sales"}})
    catalog = owner.get("/v1/catalog")
    assert (catalog["plan"]["meetsGoal"], catalog["plan"]["outlook"]) == (True, "if_booked")
    assert by_name(catalog)["Elopement"]["price"] == "1500.00"


def test_a_first_step_keeps_the_rest_for_later_and_a_price_set_by_hand_stands(owner):
    proposal = owner.propose(GROOMER)
    tidy, trim = (by_name(proposal)[name] for name in ("Face tidy", "Nail trim visit"))
    edits = {"way": "first_step", "packages": {trim["id"]: {"price": 15}}}
    owner.ok("POST", f"/v1/proposals/{proposal['id']}/approve", {"edits": edits})
    live = by_name(owner.get("/v1/catalog"))
    assert (live["Face tidy"]["price"], live["Face tidy"]["nextPrice"]) == ("12.50", tidy["price"])
    assert (live["Nail trim visit"]["price"], live["Nail trim visit"]["nextPrice"]) == (
        "15.00",
        None,
    )
    taken = owner.ok("PATCH", f"/v1/packages/{tidy['id']}", {"price": tidy["price"]})
    assert taken["nextPrice"] is None


def test_a_range_rises_at_both_ends(owner):
    tidy = by_name(owner.propose(GROOMER))["Face tidy"]
    assert (tidy["price"], tidy["priceHigh"]) == ("13.00", "20.00")


def test_a_service_keeps_its_id_through_a_rename_and_into_the_catalog(owner):
    owner.answer(TRAINER)
    before = services_of(owner)
    owner.answer({"currentServices": TRAINER["currentServices"]})
    renamed = [s | {"name": "Flow"} if n == "Yoga class" else s for n, s in before.items()]
    packages = by_name(owner.publish(answers={"currentServices": renamed}))
    assert packages["Flow"]["id"] == before["Yoga class"]["id"]
    assert packages["10 class pass"]["covers"] == {
        "package": "Flow",
        "packageId": before["Yoga class"]["id"],
        "units": "10",
    }


def with_row(number, **changes):
    services = TRAINER["currentServices"]
    return {
        "currentServices": [*services[:number], services[number] | changes, *services[number + 1 :]]
    }


def test_what_cannot_be_priced_is_named_and_so_is_its_pass(owner):
    proposal = owner.propose(TRAINER | with_row(0, hours=None))
    [note] = [one["detail"] for one in proposal["assumptions"] if one["field"] == "hours"]
    assert "“Personal training” and “Block of 10 sessions”" in note


def test_an_owner_who_has_sold_nothing_yet_is_priced_on_their_hours(owner):
    services = [{"name": "Walk", "hours": 1, "salesPerYear": 0}]
    assert owner.propose(currentServices=services)["plan"]["outlook"] == "if_booked"


def test_a_new_bundle_is_priced_from_its_parts_and_sold_out_of_its_base(owner):
    bundle = {"name": "Classic wedding + album", "salesPerYear": 3, "category": "Bundles"}
    packages = by_name(owner.propose(PHOTOGRAPHER, desiredServices=[bundle]))
    new, base = packages[bundle["name"]], packages["Classic wedding"]
    assert Decimal(new["price"]) == Decimal(base["price"]) + Decimal(packages["Album"]["price"])
    assert (new["hours"], new["directCost"]) == ("36", "400")
    assert (new["salesPerYear"], base["salesPerYear"]) == (3, 8)


def test_a_package_is_removed_in_review(owner):
    proposal = owner.propose(GROOMER)
    gone = by_name(proposal)["Paw balm"]["id"]
    assert "Paw balm" not in by_name(tried(owner, proposal, removed=[gone]))


def test_a_bundle_that_earns_least_is_lifted_to_a_usual_figure_and_stays_a_saving(owner):
    def job(name, price, hours, **more):
        return {"name": name, "price": price, "hours": hours, "salesPerYear": 100} | more

    both = [{"package": "Windows"}, {"package": "Gutters"}]
    services = [job("Windows", 200, 2), job("Gutters", 240, 2), job("Solar", 400, 1)]
    services.append(job("Both", 420, 5, parts=both))
    proposal = owner.propose(currentServices=services, incomeGoal="7150 a month")
    edits = {"edits": {"way": "lowest_earners"}}
    priced = owner.ok("POST", f"/v1/proposals/{proposal['id']}/reprice", edits)["packages"]
    prices = {one["name"]: Decimal(one["price"]) for one in priced}
    assert 420 < prices["Both"] < prices["Windows"] + prices["Gutters"]
    assert (prices["Solar"], {price % 5 for price in prices.values()}) == (400, {0})
