import re

import pytest

from functions.endpoints import ENDPOINTS
from tests.owners import Chat, run_input

ROUTES_WITH_IDS = [r for e in ENDPOINTS if not e.is_public for r in e.routes if "{" in r[1]]
BODIES = {
    "messages": {"content": "hello"},
    "reject": {"feedback": "no"},
    "rating": {"rating": "up"},
    "{draft_id}": {"text": "Mine"},
    "evidence": {"text": "$5"},
    "stream": run_input("hello"),
}


@pytest.mark.parametrize("has_own_catalog", [False, True])
def test_another_tenants_id_is_404_on_every_route(product, owner, has_own_catalog):
    catalog = owner.publish()
    waiting = owner.propose()["id"]
    ids = {
        "record_id": owner.get("/v1/audit")["items"][0]["id"],
        "notification_id": owner.get("/v1/notifications")["items"][0]["id"],
        "change_id": owner.ok("POST", "/v1/changes/prices", {"percent": 5})["id"],
        "memory_id": owner.ok("POST", "/v1/advisor/memories", {"title": "A", "body": "B"})["id"],
        "plan_id": owner.ok("POST", "/v1/plans", {"horizon": "week"})["id"],
        "sale_id": owner.ok("POST", "/v1/sales", {"amount": 5})["id"],
        "draft_id": owner.ok(
            "POST",
            "/v1/drafts/posts",
            {"platform": "x", "kind": "engaging", "segmentId": catalog["segments"][0]["id"]},
        )["id"],
        "idea_id": Chat(owner, "ideation").state["idea"]["id"],
        "import_id": owner.upload("Item,Price\nA,5").json()["id"],
        "session_id": Chat(owner).id,
        "message_id": "m0000001",
        "build_id": waiting,
        "proposal_id": waiting,
        "package_id": catalog["packages"][0]["id"],
        "segment_id": catalog["segments"][0]["id"],
        "claim_id": owner.ok("POST", "/v1/market/evidence", {"text": "$90"})["claims"][0]["id"],
        "site_id": owner.ok("POST", "/v1/market/domains", {"domain": "rival.com"})["id"],
        "research_id": owner.ok("POST", "/v1/market/research", {"question": "Prices?"})["id"],
    }
    history = owner.actions()
    other = product.owner()
    if has_own_catalog:
        other.publish()
    for method, path in ROUTES_WITH_IDS:
        body = (
            BODIES.get(path.rpartition("/")[2], {}) if method in ("POST", "PATCH", "PUT") else None
        )
        other.refused(404, method, re.sub(r"{(\w+)}", lambda name: ids[name[1]], path), body)
    assert owner.actions() == history


def test_another_tenants_id_in_a_body_or_a_cursor_finds_nothing(product, owner):
    theirs = owner.publish()["packages"][0]
    other = product.owner()
    assert other.get(f"/v1/audit?cursor={owner.get('/v1/audit')['items'][0]['id']}")["items"] == []
    own = other.publish()["packages"][0]
    new = {"segmentId": theirs["segmentId"], "name": "A", "price": 1, "hours": 1}
    other.refused(404, "POST", "/v1/packages", new)
    other.refused(404, "PATCH", f"/v1/packages/{own['id']}", {"segmentId": theirs["segmentId"]})
    edits = {"edits": {"packages": {theirs["id"]: {"price": 1}}}}
    other.refused(404, "POST", f"/v1/proposals/{other.propose()['id']}/approve", edits)


def test_one_idempotency_key_means_nothing_across_tenants(product, owner):
    body = {"type": "onboarding"}
    ids = {
        o.ok("POST", "/v1/advisor/sessions", body, key="k")["id"] for o in (owner, product.owner())
    }
    assert len(ids) == 2
