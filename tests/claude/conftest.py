import pytest

from tests.claude.designs import designer
from tests.claude.server import KEY, scripted_claude
from tests.owners import Chat
from tests.product import Product


@pytest.fixture(scope="session")
def server():
    with scripted_claude() as scripted:
        yield scripted


@pytest.fixture
def claude(server):
    server.reset()
    server.otherwise = designer
    yield server
    assert server.refusals == []


@pytest.fixture
def config():
    """What a test overrides, by parametrizing this."""
    return {}


@pytest.fixture
def product(stack, signer, claude, config):
    product = Product(stack, signer, KEY, engine="claude", model_url=claude.url, **config)
    with product.served():
        yield product


@pytest.fixture
def chat(owner):
    return Chat(owner)
