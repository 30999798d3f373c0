"""The last step of a deploy, on a table that a release with no sitemap wrote."""

import json

import pytest
from typer.testing import CliRunner

from infra.deploy.commands import Place, app
from shared.store import items
from tests.infra.accounts import Account, refusal
from tests.stored.folders import HERE
from tests.stored.test_releases import items_in

[POINTER] = (one for one in items_in(HERE / "format-1") if items.kind_of(one) == "catalog")
SLUG = json.loads(POINTER["document"]["S"])["slug"]


@pytest.fixture
def written():
    return []


@pytest.fixture
def finish(tmp_path, written):
    outputs = {"Shingle-prod": {"ApiUrl": "https://example.com", "TableName": "table"}}
    (file := tmp_path / "outputs.json").write_text(json.dumps(outputs))
    earlier = {
        "GetItem": {},
        "Scan": {"Items": [POINTER]},
        "Query": {"Items": []},
        "TransactWriteItems": lambda asked: written.append(asked["TransactItems"][1]["Put"]) or {},
        "PutItem": lambda asked: written.append(asked) or {},
    }

    def run(**answers):
        place = Place(Account(earlier | answers), tmp_path)
        result = CliRunner().invoke(app, ["finish", str(file)], obj=place, catch_exceptions=False)
        assert (result.exit_code, "Shingle is at https://example.com" in result.output) == (0, True)
        return result.output

    return run


def keys(written):
    return [one["Item"]["sk"]["S"] for one in written]


def cancelled(code):
    return refusal("TransactionCanceledException") | {"CancellationReasons": [{"Code": code}]}


def test_an_earlier_storefront_is_listed_and_the_table_is_not_scanned_again(finish, written):
    assert "added to the sitemap: 1" in finish()
    assert keys(written) == [f"{SLUG}#", "upgrade#"]
    assert "sitemap" not in finish(GetItem=written[-1], Scan=AssertionError("scanned"))


def test_a_storefront_that_was_taken_down_meanwhile_is_left_out(finish, written):
    assert "sitemap" not in finish(TransactWriteItems=cancelled("ConditionalCheckFailed"))
    assert keys(written) == ["upgrade#"]


@pytest.mark.parametrize(
    "trouble",
    [
        {"Scan": refusal("AccessDeniedException")},
        {"TransactWriteItems": cancelled("ThrottlingError")},
    ],
)
def test_trouble_is_told_and_leaves_the_work_for_the_next_deploy(finish, written, trouble):
    assert "until the next deploy" in finish(**trouble)
    assert written == []
