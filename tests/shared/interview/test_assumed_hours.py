from decimal import Decimal

import pytest

from shared.business.assumptions import still_true_of, terms_for_goal, year_as_answered
from shared.business.profile import Profile

GOAL = {"amount": "2500", "period": "month", "currency": "GBP", "kind": "take_home"}


@pytest.mark.parametrize(
    ("given", "hours"),
    [
        ({"hoursPerWeek": 40}, 40),
        ({"hoursPerWeek": 16}, 16),
        ({"hoursPerWeek": 40, "billableHoursPerWeek": 30}, 30),
        ({}, 25),
    ],
)
def test_hours_are_assumed_only_where_the_owner_gave_none(given, hours):
    profile = Profile.model_validate({"answers": {"incomeGoal": GOAL, **given}})
    assert terms_for_goal(profile)[0].billable_hours_per_week == hours


def test_a_business_live_on_the_default_hours_keeps_them_and_takes_other_answers():
    answers = {"incomeGoal": GOAL, "hoursPerWeek": 40}
    terms, _ = terms_for_goal(Profile.model_validate({"answers": answers}))
    live = terms.but(billable_hours_per_week=Decimal(25))
    later = Profile.model_validate({"answers": answers | {"overheadPerYear": 900}})
    year = year_as_answered(later, live)
    assert (year.billable_hours_per_week, year.overhead_per_year) == (25, 900)


@pytest.mark.parametrize(
    "given",
    [
        {"overheadPerYear": 900},
        {"billableHoursPerWeek": 30},
        {"weeksPerYear": 44},
        {"taxRate": "0.2"},
        {"maxSalesPerYear": 200},
    ],
)
def test_a_default_that_has_been_replaced_since_is_no_longer_listed(given):
    then, notes = terms_for_goal(Profile.model_validate({"answers": {"incomeGoal": GOAL}}))
    now, _ = terms_for_goal(Profile.model_validate({"answers": {"incomeGoal": GOAL, **given}}))
    gone = set(notes) - set(still_true_of(now, then, notes))
    assert [note.field for note in gone] == list(given)
