"""A booking's add-ons are sales of their own, and are counted once."""

from decimal import Decimal

import pytest

from shared.bookings.takings import shares_of
from shared.bookings.totals import BookedItem
from tests.advisor.test_week_count import bring_in


def item(price):
    amount = None if price is None else Decimal(str(price).removeprefix("from "))
    is_from = isinstance(price, str)
    return BookedItem(
        package_id="p", name="n", units=1, unit="", price=amount, amount=amount, is_from=is_from
    )


@pytest.mark.parametrize(
    ("prices", "total", "shares"),
    [
        ((120, 30), 150, "120 30"),
        ((120, 30), 175, "145 30"),
        ((120, 30), 100, "70 30"),
        ((120, 30), 20, "16 4"),
        ((120, 30), 0, "0 0"),
        ((120, None), 175, "120 55"),
        ((120, "from 30"), 175, "120 55"),
        ((None, 30), 500, "470 30"),
        ((None,), 500, "500"),
        ((50, 50, 50), 10, "3.33 3.34 3.33"),
    ],
)
def test_what_was_charged_is_shared_to_the_penny(prices, total, shares):
    found = shares_of(Decimal(total), [item(price) for price in prices], "GBP")
    assert found == [Decimal(share) for share in shares.split()]


def test_an_add_on_is_credited_once_beside_a_count_and_an_import(studio):
    owner, ids = studio.owner, studio.ids

    def sold():
        progress = owner.get("/v1/progress")
        mix = {one["name"]: one["bookings"] for one in progress["mix"] if one["bookings"]}
        return progress["chosen"]["bookings"], Decimal(progress["chosen"]["revenue"]), mix

    first, second, late = (
        studio.add(f"2030-03-0{day}T10:00-05:00", addOnIds=[ids["Prints"]], total=150)["id"]
        for day in (5, 6, 7)
    )
    studio.go_to("2030-03-08T18:00-05:00")
    studio.act(first, "complete")
    assert sold() == (1, 150, {"Mini": 1, "Prints": 1})
    studio.act(second, "complete")
    parts = [sale for sale in owner.everything("/v1/sales") if sale["bookingId"] == second]
    rows = "".join(f"2030-03-06,{one['packageName']},{one['amount']}\n" for one in parts)
    bring_in(owner, f"2030-03-05,Mini,150\n{rows}")
    assert sold() == (2, 300, {"Mini": 2, "Prints": 2})

    counts = [
        {"packageId": ids["Mini"], "count": 4, "amount": 500},
        {"packageId": ids["Prints"], "count": 3, "amount": 200},
    ]
    week = owner.ok("PUT", "/v1/sales/week", {"counts": counts})
    assert "$700 from 4 bookings" in week["inWords"][0]
    studio.act(late, "complete")
    assert sold()[::2] == (4, {"Mini": 4, "Prints": 3})
    studio.act(late, "reopen")
    assert sold() == (4, 700, {"Mini": 4, "Prints": 3})


@pytest.mark.parametrize(("counted", "after"), [(5, 5), (3, 3), (1, 3)])
def test_a_booking_for_three_takes_the_place_of_three_in_a_count(studio, counted, after):
    def sold():
        chosen = studio.owner.get("/v1/progress")["chosen"]
        return chosen["bookings"], Decimal(chosen["revenue"])

    booking = studio.add("2030-03-05T10:00-05:00", units=3)["id"]
    studio.go_to("2030-03-08T18:00-05:00")
    counts = [{"packageId": studio.ids["Mini"], "count": counted}]
    studio.owner.ok("PUT", "/v1/sales/week", {"counts": counts})
    for _ in range(2):  # the second time, the count is in two entries
        studio.act(booking, "complete")
        assert sold() == (after, after * 120)
        studio.act(booking, "reopen")
        assert sold() == (counted, counted * 120)


@pytest.mark.parametrize(
    ("amounts", "revenue"), [((240,), 240), ((120, 120), 240), ((240, 120), 360)]
)
def test_an_import_knows_a_booking_for_two_as_one_row_or_two(studio, amounts, revenue):
    booking = studio.add("2030-03-05T10:00-05:00", units=2)
    studio.go_to("2030-03-08T18:00-05:00")
    studio.act(booking["id"], "complete")
    rows = "".join(f"2030-03-05,Mini,{amount}\n" for amount in amounts)
    bring_in(studio.owner, f"{rows}2030-03-06,Mini,100\n2030-03-07,Mini,100\n")
    assert Decimal(studio.owner.get("/v1/progress")["chosen"]["revenue"]) == revenue + 200


def test_a_job_with_an_add_on_stays_one_job_once_the_add_on_is_removed(studio):
    owner, prints = studio.owner, studio.ids["Prints"]
    booking = studio.add("2030-03-05T10:00-05:00", addOnIds=[prints], total=150)
    studio.go_to("2030-03-05T18:00-05:00")
    studio.act(booking["id"], "complete")
    groups = owner.get("/v1/progress")["segments"]
    assert sum(group["bookings"] - group["addOns"] for group in groups) == 1
    owner.ok("DELETE", f"/v1/packages/{prints}")
    assert owner.get("/v1/progress")["chosen"]["bookings"] == 1
    assert "$150 from 1 booking." in owner.get("/v1/sales/week")["inWords"][0]
