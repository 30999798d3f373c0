"""One emulated stack serves the whole run. Each test is its own tenant, so none meets another."""

import io

import pytest
from hypothesis import settings

from functions.logs import logger
from infra.local.engine import EngineChoice
from infra.local.isolation import isolate
from infra.local.server import serving
from infra.local.signer import Signer
from tests.product import Product

isolate()
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=150
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="session")
def stack(data):
    with (data / "log").open("a") as log, serving(data, 0, log, EngineChoice()) as running:
        # Tests move the clock, and sweep when they choose.
        schedule = running.cloud.outputs["ScheduleName"]
        running.cloud.connection.client("events").disable_rule(Name=schedule)
        yield running


@pytest.fixture(scope="session")
def signer(stack, data):
    return Signer(data)


@pytest.fixture
def product(stack, signer):
    product = Product(stack, signer)
    with product.http:
        yield product


@pytest.fixture
def owner(product):
    return product.owner()


@pytest.fixture
def log(stack):
    handler, captured = logger.registered_handler, io.StringIO()
    before = handler.setStream(captured)
    yield captured
    handler.setStream(before)
