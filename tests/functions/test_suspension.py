"""An operator finds an owner, looks at the account, and suspends and restores it."""

import json
import re
from copy import copy
from dataclasses import replace

import pytest

from functions.jobs.operate import Command, operate
from infra.local import names
from shared.aws.users import UserPool
from shared.core.errors import AccountSuspended, Conflict
from shared.store.records import SlugClaim
from tests.functions.test_isolation import OPERATIONS


@pytest.fixture
def product(product, config):
    vars(product.services)["config"] = product.services.config.but(**config)
    return product


def by_the_operator(owner):
    records = owner.everything("/v1/audit")
    return [one["action"] for one in reversed(records) if one["actor"] == "operator"]


def test_a_storefront_is_found_taken_down_and_brought_back(product, owner):
    example = copy(owner)
    example.headers = owner.headers | {"X-Business": "sample"}
    catalog, tenant_id = owner.publish(), owner.get("/v1/me")["tenantId"]
    page, examples_page = catalog["storefrontUrl"], example.publish()["storefrontUrl"]
    slug = page.rpartition("/")[2]
    public = [page, f"{page}/qr.png", f"{page}/share.jpg", examples_page]

    for named in ({"email": owner.email.upper()}, {"slug": f"{examples_page}/?from=card"}):
        assert product.operate(do="find", **named).json() == {"tenantId": tenant_id}
    for _ in range(2):
        assert product.operate(do="suspend", tenantId=tenant_id, reason="Spam").is_success
    assert {product.http.get(address).status_code for address in public} == {404}
    assert "“Spam”" in example.refused(403, "GET", "/v1/me")["detail"]
    assert catalog["packages"][0]["name"] in owner.send("GET", "/v1/export").text

    summary = product.operate(do="summary", slug=slug).json()
    assert (summary["email"], summary["slug"]) == (owner.email, slug)
    assert (summary["isSuspended"], summary["packages"]) == (True, len(catalog["packages"]))
    assert summary["recentActions"]["proposal.approved"] == 1

    assert product.operate(do="restore", tenantId=tenant_id).is_success
    assert {product.http.get(address).status_code for address in public} == {200}
    assert owner.get("/v1/catalog") == catalog
    assert by_the_operator(owner) == [
        f"account.{done}" for done in ("found", "found", "suspended", "viewed", "restored")
    ]


def test_a_token_that_is_already_out_opens_nothing_but_the_export(product, owner):
    neighbour = product.owner()
    assert product.operate(do="suspend", email=owner.email).is_success
    routes = [operation.values[:2] for operation in OPERATIONS]
    served = [route for route in routes if owner.send(*route).status_code != 403]
    assert served == [("GET", "/v1/export")]
    assert neighbour.send("GET", "/v1/me").is_success


@pytest.mark.parametrize("config", [{"operator_contact": "appeals@example.com"}])
def test_a_suspended_owner_is_told_why_and_where_to_appeal(product, owner):
    owner.publish()
    store = product.store_of(owner)
    product.store_of = lambda _owner: store
    for _ in range(2):
        product.operate(do="suspend", email=owner.email, reason="Spam")
    refusal = owner.refused(403, "GET", "/v1/me")
    assert (refusal["reason"], refusal["contact"]) == ("Spam", "appeals@example.com")
    assert "appeals@example.com" in refusal["detail"]
    product.sweep(owner, minutes=1)
    [letter] = product.outbox
    assert letter.to == owner.email
    assert letter.text.startswith(refusal["detail"])


def test_a_suspension_that_is_lifted_before_its_mail_goes_is_not_mailed(product, owner):
    owner.publish()
    for command in ("suspend", "restore", "restore"):
        product.operate(do=command, email=owner.email)
    product.sweep(owner, minutes=1)
    assert [letter.subject for letter in product.outbox] == ["Your account is restored"]


def test_the_operator_deletes_an_owner_and_their_example_only_once_suspended(product, owner):
    example = copy(owner)
    example.headers = owner.headers | {"X-Business": "sample"}
    slug = owner.publish()["storefrontUrl"].rpartition("/")[2]
    example.publish()
    stores = [product.store_of(one) for one in (owner, example)]
    files = product.services.files(stores[0].tenant_id)
    files.put("photo", b"x")
    assert product.operate(do="delete", slug=slug).json()["code"] == "not_suspended"
    assert owner.get("/v1/me")["isLive"]

    product.operate(do="suspend", slug=slug)
    deleted = product.operate(do="delete", slug=slug).json()
    assert deleted == {"tenantId": stores[0].tenant_id, "isDeleted": True}
    assert [list(store.whole.documents(None)) for store in stores] == [[], []]
    assert list(files.names()) == []
    assert product.operate(do="find", email=owner.email).status_code == 404


def test_a_request_already_admitted_cannot_publish_after_a_suspension(product, owner):
    store = product.store_of(owner)
    product.operate(do="suspend", tenantId=store.tenant_id)
    with pytest.raises(AccountSuspended):
        store.commit(SlugClaim(store.tenant_id))


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ({"do": "find", "email": "nobody@example.com"}, 404),
        ({"do": "find", "slug": "http://[no such shop"}, 404),
        ({"do": "suspend", "tenantId": "nobody"}, 404),
        ({"do": "suspend", "tenantId": "tenant#x"}, 404),
        ({"do": "suspend"}, 422),
        ({"do": "suspend", "slug": "one", "email": "two@example.com"}, 422),
        ({"do": "invite", "slug": "one"}, 422),
        ({"do": "invite", "email": "new@example.com"}, 409),
    ],
)
def test_a_command_that_names_no_one_owner_is_refused(product, command, status):
    assert product.operate(**command).status_code == status


def test_a_deleted_account_is_not_found(product, owner):
    tenant_id = owner.get("/v1/me")["tenantId"]
    owner.ok("POST", "/v1/account/deletion", {"confirm": "delete my account"})
    assert product.operate(do="summary", tenantId=tenant_id).status_code == 404


def test_the_consoles_lambda_invites_and_finds_through_the_user_pool(stack, product):
    def invoke(**event):
        functions = stack.cloud.connection.client("lambda", read_timeout=60)
        name = f"{names.STACK}-jobs-operate"
        return json.load(functions.invoke(FunctionName=name, Payload=json.dumps(event))["Payload"])

    email, pool_id = f"{product.services.new_id()}@example.com", stack.cloud.outputs["UserPoolId"]
    assert "refused" in invoke(do="find", email=email)
    invited = invoke(do="invite", email=email)
    assert invoke(do="find", email=email) == invited
    assert invoke(do="invite", email=email) == invited
    assert invoke(do="summary", **invited)["email"] == email
    assert invoke(do="second_factor_off", email=email) == invited
    stack.cloud.connection.client("cognito-idp").admin_set_user_password(
        UserPoolId=pool_id, Username=email, Password="A-long-one-123", Permanent=True
    )
    assert "already" in invoke(do="invite", email=email)["refused"]
    invoke(do="suspend", email=email)
    assert invoke(do="delete", email=email)["isDeleted"]
    assert UserPool(stack.cloud.connection, pool_id).find(email) is None


@pytest.mark.parametrize("config", [{"public_url": "https://shingle.example"}])
def test_an_invitation_holds_the_address_and_a_password_that_signs_in(stack, product):
    email, outputs = f"{product.services.new_id()}@example.com", stack.cloud.outputs
    users = UserPool(stack.cloud.connection, outputs["UserPoolId"])
    for _ in range(2):
        operate(Command(do="invite", email=email), product.services, users)
    _, letter = product.outbox
    assert letter.to == email
    assert "https://shingle.example/" in letter.text
    answer = stack.cloud.connection.client("cognito-idp").initiate_auth(
        ClientId=outputs["UserPoolClientId"],
        AuthFlow="USER_PASSWORD_AUTH",
        AuthParameters={
            "USERNAME": email,
            "PASSWORD": re.search(r"password:\s+(\S+)", letter.text)[1],
        },
    )
    assert answer["ChallengeName"] == "NEW_PASSWORD_REQUIRED"


@pytest.mark.parametrize("config", [{"public_url": "https://shingle.example", "mail_sender": ""}])
def test_with_no_sender_the_operator_is_given_the_address_to_pass_on(stack, product):
    users = UserPool(stack.cloud.connection, stack.cloud.outputs["UserPoolId"])
    command = Command(do="invite", email=f"{product.services.new_id()}@example.com")
    for _ in range(2):
        assert operate(command, product.services, users)["passOn"] == "https://shingle.example/"
    assert product.outbox == []


def test_nobody_is_invited_while_sign_up_is_closed(stack):
    services = replace(stack.services, config=stack.services.config.but(sign_up="closed"))
    users = UserPool(services.connection, stack.cloud.outputs["UserPoolId"])
    with pytest.raises(Conflict, match="sign_up_closed"):
        operate(Command(do="invite", email="late@example.com"), services, users)
    assert users.find("late@example.com") is None
