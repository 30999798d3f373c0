"""schemathesis on the OpenAPI document, against a business that holds something of every kind."""

import os

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from functions.web.reference import DOCUMENT
from tests.claude.server import KEY
from tests.furnishing import furnish, ids_by_noun
from tests.product import Product

EXAMPLES = int(os.environ.get("SCHEMATHESIS_EXAMPLES", "6"))
CHECKS = (
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
)
schema = schemathesis.openapi.from_path(
    DOCUMENT,
    config=schemathesis.Config.from_dict({"seed": 1, "phases": {"coverage": {"enabled": False}}}),
)


@pytest.fixture(scope="module")
def business(stack, signer, server):
    server.reset()
    limits = {"requests_a_minute": 5000, "daily_spend_cap": 1000}
    product = Product(stack, signer, KEY, engine="claude", model_url=server.url, **limits)
    with product.served():
        furnish(product, server, owner := product.owner(), "Fuzz")
        ids = {f"{noun}_id": id_ for noun, id_ in ids_by_noun(product, owner).items()}
        slug = owner.get("/v1/catalog")["storefrontUrl"].rpartition("/")[2]
        yield product.url, owner.headers, ids | {"slug": slug}


@schema.parametrize()
@settings(
    max_examples=EXAMPLES,
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=list(HealthCheck),
)
def test_no_request_is_a_fault_and_no_answer_is_off_its_schema(case, business):
    url, headers, ids = business
    direct = {"base_url": url, "headers": headers, "proxies": {"http": ""}, "checks": CHECKS}
    if case.path_parameters:  # a made-up id stops at the door, so a real one is tried too
        case.call_and_validate(**direct)
        case.path_parameters = {name: ids.get(name, "x") for name in case.path_parameters}
    case.call_and_validate(**direct)
