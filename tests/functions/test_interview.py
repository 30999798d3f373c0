import re

import pytest

from tests.samples import ANSWERS, REQUIRED, SEEKERS


def missing(interview):
    return [field["fieldName"] for field in interview["completeness"]["missingFields"]]


def test_the_required_answers_make_80_percent_and_the_rest_make_100(owner):
    assert owner.get("/v1/interview")["completeness"]["completenessPercent"] == 0
    required = owner.answer(REQUIRED)["completeness"]
    assert (required["isComplete"], required["completenessPercent"]) == (True, 80)
    assert all(field["why"] and field["suggestedQuestion"] for field in required["missingFields"])
    assert owner.answer(ANSWERS)["completeness"]["completenessPercent"] == 100


@pytest.mark.parametrize(
    ("field", "value"),
    [(field, None) for field in REQUIRED]
    + [("currentServices", [{"name": "No hours"}]), ("customerSegments", [{"name": "No avatar"}])],
)
def test_a_build_without_a_required_answer_is_refused_by_name(owner, field, value):
    completeness = owner.answer(ANSWERS | {field: value})["completeness"]
    assert not completeness["isComplete"]
    assert completeness["completenessPercent"] < 80
    problem = owner.refused(409, "POST", "/v1/builds")
    assert problem["missingFields"] == [field]
    assert field in problem["detail"]
    assert owner.state == "interviewing"


def test_answers_can_be_sent_back_as_they_came_and_that_changes_nothing(owner):
    answers = owner.answer(ANSWERS)["answers"]
    assert owner.answer(answers)["answers"] == answers
    assert owner.actions() == ["interview.updated"]


def test_a_change_keeps_other_answers_and_is_audited(owner):
    owner.answer(ANSWERS)
    assert owner.answer({"location": "Erie"})["answers"]["businessType"] == ANSWERS["businessType"]
    record = owner.get("/v1/audit")["items"][0]
    assert (record["actor"], record["before"], record["after"]) == (
        "owner",
        {"location": "Pittsburgh, PA"},
        {"location": "Erie"},
    )


def test_a_typed_goal_sets_the_currency_of_a_business_that_has_none(owner):
    answers = owner.answer({"incomeGoal": "£45k pa"})["answers"]
    assert answers["currency"] == "GBP"
    assert answers["incomeGoal"] == {
        "amount": "45000",
        "period": "year",
        "kind": "take_home",
        "currency": "GBP",
        "monthly": "3750.00",
    }


def test_a_bare_dollar_follows_the_business_currency_whichever_came_first(owner):
    owner.answer({"incomeGoal": "$5k a month"})
    assert owner.answer({"currency": "cad"})["answers"]["incomeGoal"]["currency"] == "CAD"
    assert owner.answer({"incomeGoal": "$6k a month"})["answers"]["incomeGoal"]["currency"] == "CAD"


def test_a_price_with_a_sign_settles_a_currency_that_was_only_assumed(owner):
    patch = {"incomeGoal": "3k a month", "currentServices": [{"name": "Lesson", "price": "£40"}]}
    answers = owner.answer(patch)["answers"]
    assert (answers["currency"], answers["incomeGoal"]["currency"]) == ("GBP", "GBP")


def test_a_goal_in_another_currency_is_kept_and_blocks_the_build_until_settled(owner):
    interview = owner.answer(ANSWERS | {"incomeGoal": "£45k pa"})
    assert interview["answers"]["incomeGoal"]["currency"] == "GBP"
    assert missing(interview) == ["currency"]
    assert "GBP" in owner.refused(409, "POST", "/v1/builds")["detail"]
    again = {name: ANSWERS[name] for name in ("currentServices", "overheadPerYear")}
    assert missing(owner.answer({"currency": "GBP"} | again)) == []


def test_an_unclear_goal_is_asked_about_and_nothing_is_stored(owner):
    problem = owner.refused(
        422, "PATCH", "/v1/interview", {"location": "Leeds", "incomeGoal": "$8-10k a month"}
    )
    assert (problem["code"], problem["question"][-1]) == ("ambiguous_amount", "?")
    assert owner.get("/v1/interview")["answers"]["location"] is None


def test_a_point_before_three_digits_is_asked_about_rather_than_read_as_decimals(owner):
    patch = {"currency": "EUR", "overheadPerYear": "14.000"}
    assert "14000 or 14.0000" in owner.refused(422, "PATCH", "/v1/interview", patch)["detail"]
    assert owner.answer(patch | {"currency": "KWD"})["answers"]["overheadPerYear"] == "14.000"


def test_everyone_is_rated_1_and_earns_a_follow_up(owner):
    interview = owner.answer({"customerSegments": [SEEKERS, {"name": "All", "avatar": "everyone"}]})
    assert [s["specificity"] for s in interview["answers"]["customerSegments"]] == [5, 1]
    assert [f["fieldName"] for f in interview["completeness"]["followUps"]] == [
        "customerSegments[1]"
    ]


def test_an_avatar_may_come_in_its_two_parts(owner):
    avatar = {"psychographics": "Proud of their homes", "demographics": "Retired couples."}
    segments = owner.answer({"customerSegments": [{"name": "A", "avatar": avatar}]})["answers"]
    assert segments["customerSegments"][0]["avatar"] == "Retired couples. Proud of their homes"


@pytest.mark.parametrize(
    ("typed", "link"),
    [
        ("hello@example.com", "mailto:hello@example.com"),
        ("+44 (0)113 496 0000", "tel:+44-113-496-0000"),
        ("example.com/book", "https://example.com/book"),
        ("HTTPS://example.com/?a=1", "https://example.com/?a=1"),
    ],
)
def test_a_contact_is_stored_as_a_link(owner, typed, link):
    assert owner.answer({"contactLink": typed})["answers"]["contactLink"] == link


@pytest.mark.parametrize(
    "typed",
    ["07700 900123", "+44 113 496 0000", "(02) 5550 1234", "412-555-0100", "(412) 555-0100"],
)
def test_a_phone_number_is_shown_as_people_write_it(owner, typed):
    owner.publish(contactLink=typed)
    assert typed in re.sub("<[^>]*>", "", owner.storefront().text)


def test_keywords_are_read_in_any_letter_case(owner):
    goal = {"amount": 5000, "period": " Month", "kind": "Take-home"}
    stored = owner.answer({"incomeGoal": goal})["answers"]["incomeGoal"]
    assert (stored["period"], stored["kind"]) == ("month", "take_home")
