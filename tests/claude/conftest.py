import pytest

from tests.claude.server import KEY
from tests.owners import Chat
from tests.product import Product


@pytest.fixture
def product(stack, signer, claude, config):
    product = Product(stack, signer, KEY, engine="claude", model_url=claude.url, **config)
    with product.served():
        yield product


@pytest.fixture
def chat(owner):
    return Chat(owner)
