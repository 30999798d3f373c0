import pytest

from tests.owners import Chat


@pytest.fixture
def catalog(owner):
    """Mini, Studio and Brand day at $200, $500 and $1,200."""
    packages = owner.propose(engine="guided")
    prices = dict(zip((p["id"] for p in packages["packages"]), (200, 500, 1200), strict=True))
    edits = {"packages": {id_: {"price": price} for id_, price in prices.items()}}
    owner.ok("POST", f"/v1/proposals/{packages['id']}/approve", {"edits": edits})
    return owner.get("/v1/catalog")


@pytest.fixture
def studio(catalog):
    return catalog["packages"][1]


@pytest.fixture
def advisor(owner, catalog):
    return Chat(owner, "advisor")
