from datetime import UTC, datetime, time, timedelta

import pytest

from tests.samples import FIRMS


@pytest.fixture
def day(product):
    return lambda ago: str(product.now().date() - timedelta(days=ago))


def log(owner, package, **sale):
    return owner.ok("POST", "/v1/sales", {"packageId": package["id"], **sale})


def edit(owner, sale, **changes):
    return owner.ok("PATCH", f"/v1/sales/{sale['id']}", changes)


def test_a_sale_with_no_amount_has_its_own_days_price(owner, studio, reprice, day):
    reprice(studio, 550, days=10)
    amounts = [log(owner, studio, day=day(ago))["amount"] for ago in (20, 5, 0)]
    assert amounts == ["300.00", "500.00", "550.00"]
    asked = owner.get(f"/v1/packages/{studio['id']}/list-price?count=2&day={day(5)}")
    assert asked == {"amount": "1000.00", "currency": "USD"}


@pytest.mark.parametrize(("zone", "amount"), [("UTC", "550.00"), ("Asia/Tokyo", "500.00")])
def test_a_day_ends_on_the_owners_clock(product, owner, studio, reprice, zone, amount):
    owner.ok("PATCH", "/v1/settings", {"timeZone": zone})
    evening = datetime.combine(product.now().date() + timedelta(days=3), time(20), UTC)
    reprice(studio, 550, seconds=(evening - product.now()).total_seconds())
    assert log(owner, studio, day=str(evening.date()))["amount"] == amount


def test_a_list_price_follows_a_correction_and_a_typed_amount_does_not(owner, catalog, studio, day):
    mini = catalog["packages"][0]["id"]
    listed = edit(owner, log(owner, studio), day=day(9))
    assert listed["amount"] == "300.00"
    assert edit(owner, listed, packageId=mini, count=2)["amount"] == "240.00"
    typed = edit(owner, log(owner, studio, amount=77), packageId=mini, count=2, day=day(9))
    assert typed["amount"] == "77"
    assert edit(owner, typed, amount=None)["amount"] == "240.00"


@pytest.mark.parametrize("moved_to_a_package", [True, False])
def test_a_sale_moves_after_its_package_and_group_are_gone(owner, studio, moved_to_a_package):
    firms = owner.ok("POST", "/v1/segments", FIRMS)
    teams = {"name": "Teams", "price": 900, "hours": 4, "segmentId": firms["id"]}
    sale = log(owner, owner.ok("POST", "/v1/packages", teams))
    owner.ok("DELETE", f"/v1/segments/{firms['id']}")
    assert edit(owner, sale, packageId=sale["packageId"], count=2)["amount"] == "1800.00"
    moved = edit(owner, sale, packageId=studio["id"] if moved_to_a_package else None)
    expected = ("Studio", "1000.00") if moved_to_a_package else (None, "1800.00")
    assert (moved["packageName"], moved["amount"]) == expected


def test_a_sale_moves_after_a_rebuild(owner, catalog, studio, rebuild):
    sale = log(owner, studio)
    rebuild()
    assert edit(owner, sale, packageId=catalog["packages"][0]["id"])["packageName"] == "Mini"


def test_a_sale_follows_its_package_to_a_new_name_and_group(owner, studio):
    log(owner, studio)
    firms = owner.ok("POST", "/v1/segments", FIRMS)
    owner.ok("PATCH", f"/v1/packages/{studio['id']}", {"name": "Sitting", "segmentId": firms["id"]})
    [sale] = owner.get("/v1/sales")["items"]
    assert (sale["packageName"], sale["segmentName"]) == ("Sitting", "Law firms")
    [part] = owner.get(f"/v1/progress?segmentId={firms['id']}")["mix"]
    assert (part["name"], part["revenue"]) == ("Sitting", "500.00")


def test_the_chats_form_shows_no_amount_that_it_would_not_store(owner, studio, advisor):
    log(owner, studio)
    advisor.say("Correct a sale")
    shown = {field["name"]: field["value"] for field in advisor.message["form"]["fields"]}
    assert shown["amount"] == ""
    assert "$1,000" in advisor.submit(count="2")


@pytest.mark.parametrize("ago", [0, 40, 900])
def test_a_logged_sale_is_followed_by_what_progress_says_of_its_month(
    owner, studio, advisor, day, ago
):
    log(owner, studio, day=day(ago), amount=500)
    advisor.say("log a sale")
    told = advisor.submit(amount="80", day=day(ago))
    [month] = owner.get(f"/v1/progress?on={day(ago)}")["inWords"]
    assert "$580 from 2 bookings" in month
    assert month in told
