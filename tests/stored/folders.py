"""Data folders that releases wrote, each with what the API answered from it at the time."""

import gzip
import json
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from infra.local.engine import EngineChoice
from infra.local.server import serving
from infra.local.signer import Signer
from tests.product import Product

HERE = Path(__file__).parent
EMAIL = "owner@example.com"
# The clock is held here, so that nothing in a folder has expired when a later release opens it.
WRITTEN_AT = datetime(2080, 3, 4, 12, tzinfo=UTC)


@contextmanager
def opened(data, *key, **config):
    with (data.parent / "log").open("a") as log, serving(data, 0, log, EngineChoice()) as stack:
        stack.cloud.connection.client("events").disable_rule(
            Name=stack.cloud.outputs["ScheduleName"]
        )
        product = Product(stack, Signer(data), *key, **config)
        product.ahead = WRITTEN_AT - product.now()
        with product.http:
            yield product


def answers_in(folder):
    return json.loads(gzip.decompress((folder / "answers.json.gz").read_bytes()))
