import httpx2
import pytest

from infra.local.server import listener_on, run_uvicorn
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
    """Served over a real socket, because a test client would buffer the stream."""
    product = Product(stack, signer, KEY, engine="claude", model_url=claude.url, **config)
    with listener_on(0) as listener, run_uvicorn(product.app, listener):
        product.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        with httpx2.Client(base_url=product.url, trust_env=False, timeout=30) as product.http:
            yield product


@pytest.fixture
def chat(owner):
    return Chat(owner)
