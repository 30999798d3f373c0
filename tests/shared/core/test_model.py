import pytest
from pydantic import ValidationError

from shared.business.profile import Profile
from shared.business.settings import settings_of
from shared.catalog.pointer import BusinessDetails
from tests.furnishing import record_kinds
from tests.samples import ROOT

DETAILS = BusinessDetails(name="Wags", trade="Groomer", location="Norwich")
# These run on stored records too. None asks a library or a table that a release may change.
SAFE_WHEN_STORED = {
    "Contact._suits_its_kind",
    "DepositRule._is_one_or_the_other",
    "Proposal._flagged",
    "Quantity._validate",
    "SeasonMarks._make_a_year",
    "SegmentFields._rated_by_code",
    "Service._area_is_known",
    "Sold._without_its_plus",
    "Finding._rests_on_something",
    "Ticket._queries_have_goals",
    "Tax._only_in_the_us",
    "Tax._within_what_states_take",
    "_read_day",
    "_region",
    "_year",
    "_as_typed",
    "_avatar_as_text",
    "_blank_as_null",
    "_each_once_in_order",
    "_in_order",
    "_keyword",
    "_name_as_service",
    "_null_as_empty",
    "check_hours",
}


def validators_in(schema):
    if isinstance(schema, dict):
        if str(schema.get("type")).startswith("function-"):
            name = schema["function"]["function"].__qualname__
            if name == "_unless_stored":
                return set()
            return {name} | validators_in(schema.get("schema"))
        schema = [part for key, part in schema.items() if key not in ("serialization", "metadata")]
    return set().union(*map(validators_in, schema)) if isinstance(schema, list | tuple) else set()


def test_a_misspelt_key_is_refused():
    with pytest.raises(TypeError, match="BusinessDetails has no field nmae"):
        DETAILS.but(nmae="Tails")


def test_records_are_updated_only_through_but():
    files = (
        path for top in ("shared", "functions", "infra") for path in (ROOT / top).rglob("*.py")
    )
    users = [path.name for path in files if "model_copy(" in path.read_text(encoding="utf-8")]
    assert users == ["model.py"]


def test_what_could_not_be_typed_today_still_opens():
    stored = DETAILS.model_dump(mode="json") | {
        "name": "W" * 500,
        "contactLink": "http://old.example",
    }
    assert BusinessDetails.from_stored(stored).contact_link == "http://old.example"
    with pytest.raises(ValidationError):
        BusinessDetails.model_validate(stored)


def test_no_rule_for_typed_input_runs_on_a_stored_record():
    running = validators_in([kind.__pydantic_core_schema__ for kind in record_kinds().values()])
    assert running - SAFE_WHEN_STORED == set(), "Put WHEN_TYPED after it, or list it as safe."


def test_a_time_zone_that_has_been_withdrawn_counts_as_none():
    assert settings_of(Profile.from_stored({"timeZone": "US/Pacific-New"})).time_zone is None
