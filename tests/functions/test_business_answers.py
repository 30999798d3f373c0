"""Answers that describe a real trade: its volumes, costs, tax and shapes of price."""

from tests.functions.test_businesses import TRAINER, services_of, with_row
from tests.samples import many_services


def test_so_many_a_week_follows_the_weeks_that_are_worked(owner):
    services = [
        {"name": "Walk", "hours": 1, "salesPerYear": "12 a week"},
        {"name": "Stay", "hours": 4, "salesPerYear": "2 a month"},
    ]
    owner.answer({"currentServices": services})
    owner.answer({"weeksPerYear": 40})
    assert [one["salesPerYear"] for one in services_of(owner).values()] == [480, 24]
    owner.answer({"currentServices": [*services_of(owner).values()], "weeksPerYear": 50})
    assert services_of(owner)["Walk"]["salesPerYear"] == 600


def test_running_costs_are_added_up_until_a_total_replaces_them(owner):
    costs = [
        {"name": "Van", "amount": "£250", "period": "month"},
        {"name": "Insurance", "amount": "340.50", "period": "year"},
    ]
    assert owner.answer({"runningCosts": costs})["answers"]["overheadPerYear"] == "3340.5"
    owner.refused(422, "PATCH", "/v1/interview", {"runningCosts": costs[:1], "overheadPerYear": 9})
    assert owner.answer({"overheadPerYear": 5000})["answers"]["runningCosts"] == []


def test_each_way_of_giving_tax_replaces_the_other(owner):
    owner.answer({"taxRate": "20%"})
    answers = owner.answer({"tax": {"region": "GB"}})["answers"]
    assert (answers["taxRate"], answers["currency"]) == (None, "GBP")
    assert owner.answer({"taxRate": "20%"})["answers"]["tax"] is None


def test_a_trade_and_a_place_suggest_services_and_a_region_and_no_figure(owner):
    told = {"businessType": "mobile dog grooming", "location": "Perth, Scotland", "currency": "GBP"}
    interview = owner.answer(told)
    assert interview["suggestions"]["taxRegion"] == "GB-SCT"
    assert interview["suggestions"]["services"][0]["sizes"]
    assert (interview["answers"]["tax"], interview["answers"]["currentServices"]) == (None, [])


REFUSED = {
    "currentServices[1].covers.package": with_row(1, covers={"package": "Boxing", "units": 1}),
    "currentServices[3].covers.package": with_row(
        3, covers={"package": "Monthly membership", "units": 1}
    ),
    "currentServices[1].salesPerYear": with_row(1, salesPerYear=65),
    "currentServices[1].covers": with_row(1, isAddOn=True),
    "currentServices[0].optionOf": with_row(0, option="Small"),
    "currentServices[0].priceHigh": with_row(0, priceHigh=40),
    "currentServices[0].hours": with_row(0, hours=0),
    "currentServices": {"currentServices": many_services(201)},
    "desiredServices": {"desiredServices": many_services(195)},
    "tax.region": {"tax": {"region": "Wales"}},
    "taxRate": {"tax": {"region": "GB"}, "taxRate": "0.2"},
    "paymentFeeRate": {"paymentFeeRate": "0.9", "salesTaxRate": "0.2"},
}


def test_answers_that_cannot_be_name_their_field_and_store_nothing(owner):
    before = owner.answer(TRAINER)
    for field, patch in REFUSED.items():
        refusal = owner.refused(422, "PATCH", "/v1/interview", patch | {"businessName": "Lost"})
        assert refusal["detail"].startswith(f"{field}: ")
    assert owner.get("/v1/interview") == before
