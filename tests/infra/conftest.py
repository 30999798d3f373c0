import pytest

from tests.infra.templates import deployed_template


@pytest.fixture(scope="module")
def deployed():
    """Less what stands in front of the gateway, which test_door.py is about."""
    resources = deployed_template()["Resources"]
    return {name: one for name, one in resources.items() if not name.startswith("Door")}
