import base64
import json

import httpx2
import pytest

from shared.account.export import export
from shared.builder.build import STAGES
from shared.business.audit import AuditRecord
from shared.core.errors import AccountDeleted
from tests.owners import Chat
from tests.processes import streaming_lambda
from tests.samples import photo

DELETION = ("POST", "/v1/account/deletion", {"confirm": "delete my account"})


@pytest.fixture
def workspace(product, owner):
    owner.publish()
    owner.ok(
        "PUT", "/v1/branding/logo", content=photo(40, 40), headers={"Content-Type": "image/jpeg"}
    )
    return product.services.workspace(owner.get("/v1/me")["tenantId"], "owner", "test")


def test_the_export_is_whole_past_a_page_and_the_gateways_limit(stack, product, owner, workspace):
    workspace.store.stage([workspace.audit("note", None, "x" * 300_000) for _ in range(36)])
    product.owner().publish(businessName="Someone else")
    with streaming_lambda(stack, "", "unused", "export") as (_, url):
        answer = httpx2.get(f"{url}/v1/export", headers=owner.headers, trust_env=False, timeout=60)
    items = answer.json()["items"]
    assert (len(answer.content) > 10 * 2**20, "Someone else" in answer.text) == (True, False)
    assert sum(item["kind"] == "audit" for item in items) == len(workspace.store.all(AuditRecord))
    assert base64.b64decode(items[-1]["data"]["base64"])[8:12] == b"WEBP"


def test_parts_of_an_export_add_up_to_the_whole(product, owner, workspace):
    files, items, cursor = product.services.files(workspace.store.tenant_id), [], None
    while cursor or not items:
        part = json.loads(
            b"".join(export(workspace.store, files, product.now(), cursor, part_size=1))
        )
        items, cursor = items + part["items"], part["next"]
    assert items == owner.get("/v1/export")["items"]


def test_deleting_an_account_leaves_nothing_and_nothing_comes_back(product, owner, workspace):
    address, other = owner.get("/v1/catalog")["storefrontUrl"], product.owner()
    other.publish()
    owner.ok("PATCH", "/v1/interview", {"location": "Leeds"}, headers={"X-Business": "sample"})
    chat, files = Chat(owner), product.services.files(workspace.store.tenant_id)
    owner.ok("POST", "/v1/builds")
    run = product.take_run()
    product.stage(run, "research")
    owner.refused(422, *DELETION[:2], {"confirm": "yes"})
    owner.ok(*DELETION)

    assert not any(product.stage(run, stage) for stage in STAGES[1:])
    for write in (workspace.store.commit, lambda record: workspace.store.stage([record])):
        with pytest.raises(AccountDeleted):
            write(workspace.audit("late", None, None))
    files.put("late", b"in flight")
    assert product.sweep(owner, days=8).done == 1
    assert (product.sweep(owner, days=9).done, product.outbox) == (0, [])
    for business in ("own", "sample"):
        assert owner.ok("GET", "/v1/export", headers={"X-Business": business})["items"] == []
    assert (owner.http.get(address).status_code, other.storefront().status_code) == (404, 200)
    assert workspace.store.is_slug_free(address.rpartition("/")[2])
    owner.refused(404, "POST", chat.path, {"content": "Hello"})
    assert (
        owner.refused(401, "PATCH", "/v1/interview", {"location": "Leeds"})["code"]
        == "account_deleted"
    )
    assert type(owner)(owner.http, email=owner.email).answer({"location": "Leeds"})
