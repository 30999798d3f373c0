import asyncio
import json
from datetime import timedelta

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import rsa

from functions.endpoints import ENDPOINTS
from functions.http.tokens import caller_of
from shared.core.errors import Unavailable
from tests.owners import Chat
from tests.samples import ANSWERS

PRIVATE_ROUTES = [route for e in ENDPOINTS if not e.is_public for route in e.routes]


@pytest.fixture
def claims(owner):
    token = owner.headers["Authorization"].removeprefix("Bearer ")
    return jwt.decode(token, options={"verify_signature": False})


def refusal_of(owner, token):
    return owner.refused(401, "GET", "/v1/me", headers={"Authorization": f"Bearer {token}"})["code"]


@pytest.mark.parametrize(("method", "path"), PRIVATE_ROUTES)
def test_every_v1_route_needs_a_token(product, method, path):
    response = product.http.request(method, path)
    assert (response.status_code, response.headers["www-authenticate"]) == (401, "Bearer")


def test_only_routes_outside_v1_are_public():
    assert all(e.is_public != path.startswith("/v1/") for e in ENDPOINTS for _, path in e.routes)


@pytest.mark.parametrize(
    "change",
    [{"iss": "other"}, {"aud": "other"}, {"token_use": "access"}, {"sub": "a#b"}, {"exp": None}],
)
def test_a_token_with_a_wrong_claim_is_refused(owner, claims, signer, change):
    changed = {name: value for name, value in (claims | change).items() if value is not None}
    assert refusal_of(owner, jwt.encode(changed, signer.key, "RS256")) == "token_invalid"


def test_a_token_that_shingle_did_not_sign_is_refused(owner, claims):
    other_key = rsa.generate_private_key(65537, 2048)
    forged = [
        jwt.encode(claims, other_key, "RS256"),
        jwt.encode(claims, None, "none"),
        jwt.encode(claims, "s" * 32, "HS256"),
        "not.a.token",
    ]
    assert {refusal_of(owner, token) for token in forged} == {"token_invalid"}


def test_an_expired_token_is_told_so(product, owner, signer):
    token = signer.token_for(owner.email, product.now() - timedelta(days=1))
    assert refusal_of(owner, token) == "token_expired"


def test_keys_that_cannot_be_fetched_are_a_fault_and_not_a_bad_token(stack, claims, signer):
    nowhere = {"token_public_key": "", "token_keys_url": f"{stack.url}/no-keys-here"}
    token = jwt.encode(claims, signer.key, "RS256", {"kid": "1"})
    with pytest.raises(Unavailable):
        caller_of(f"Bearer {token}", stack.services.config.but(**nowhere))


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({"Host": "evil.test"}, "foreign_host"),
        ({"Host": "127.0.0.1.evil.test"}, "foreign_host"),
        ({"Host": "127.0.0.1:80@evil.test"}, "foreign_host"),
        ({"Origin": "https://evil.test"}, "foreign_origin"),
        ({"Origin": "http://127.0.0.1:9"}, "foreign_origin"),
        ({"Origin": "null"}, "foreign_origin"),
    ],
)
def test_a_foreign_host_or_origin_is_refused(owner, headers, code):
    body = {"email": owner.email}
    assert owner.refused(403, "POST", "/local/token", body, headers=headers)["code"] == code


def test_shingles_own_origin_is_served(owner):
    headers = {"Host": "localhost:8000", "Origin": "http://localhost:8000"}
    assert owner.ok("GET", "/v1/me", headers=headers)["engine"] == "guided"


def test_a_correlation_id_is_echoed_or_made(owner):
    def answered(**headers):
        return owner.send("GET", "/health", headers=headers).headers["x-correlation-id"]

    assert answered(**{"X-Correlation-Id": "trace-1.a"}) == "trace-1.a"
    assert len({answered(), answered(), answered(**{"X-Correlation-Id": "my goal is 5k"})}) == 3
    assert " " not in answered(**{"X-Correlation-Id": "my goal is 5k"})


def test_logs_carry_ids_and_no_owner_text_or_token(owner, log):
    chat = Chat(owner)
    owner.ok("POST", chat.path, {"content": "zebra groomer"}, headers={"X-Correlation-Id": "c-1"})
    owner.send("PATCH", "/v1/interview", {"zebra": "zebra"})
    owner.publish(businessName="Zebra Zebra")
    owner.storefront()
    lines = [json.loads(line) for line in log.getvalue().splitlines()]
    [line] = [line for line in lines if line["correlation_id"] == "c-1"]
    assert (line["tenant_id"], line["session_id"]) == (owner.get("/v1/me")["tenantId"], chat.id)
    for private in ("zebra", owner.email, owner.headers["Authorization"][-20:].lower()):
        assert private not in log.getvalue().lower()


def test_a_fault_gives_a_reference_and_logs_none_of_its_message(product, owner, log):
    def broken(_name, _state):
        raise RuntimeError("the owner wrote zebra")

    product.workflow.start = broken
    owner.answer(ANSWERS)
    problem = owner.refused(500, "POST", "/v1/builds", headers={"X-Correlation-Id": "c-2"})
    assert "c-2" in problem["detail"]
    assert "RuntimeError" in log.getvalue()
    assert "zebra" not in log.getvalue() + str(problem)


def served_to_one_who_leaves(product, owner, log, method, path, content_type=""):
    """The log's lines, for a client who sends the start of a body and takes no body back."""
    headers = owner.headers | {"Host": "127.0.0.1", "Content-Type": content_type}
    scope = {"type": "http", "asgi": {"spec_version": "2.4"}, "method": method, "path": path}
    scope["query_string"] = b""
    scope["headers"] = [(name.lower().encode(), text.encode()) for name, text in headers.items()]
    arriving = [
        {"type": "http.request", "body": b"{" * (method != "GET"), "more_body": method != "GET"}
    ]

    async def receive():
        return arriving.pop() if arriving else {"type": "http.disconnect"}

    async def send(message):
        if method == "GET" and message["type"] == "http.response.body":
            raise BrokenPipeError

    before = len(log.getvalue())
    asyncio.run(product.app(scope, receive, send))
    return [json.loads(line) for line in log.getvalue()[before:].splitlines()]


@pytest.mark.parametrize(
    ("method", "path", "content_type"),
    [
        ("PATCH", "/v1/interview", "application/json"),
        ("POST", "/v1/imports", "multipart/form-data; boundary=b"),
        ("PUT", "/v1/branding/logo", "image/png"),
        ("POST", "/s/any/bookings", "application/x-www-form-urlencoded"),
    ],
)
def test_a_body_that_is_cut_short_is_no_fault(product, owner, log, method, path, content_type):
    [line] = served_to_one_who_leaves(product, owner, log, method, path, content_type)
    assert (line["level"], line["status"], line["error_code"]) == ("INFO", 400, "connection_closed")


def test_a_download_that_is_cut_short_is_no_fault(product, owner, log):
    lines = served_to_one_who_leaves(product, owner, log, "GET", "/v1/export")
    assert {line["level"] for line in lines} == {"INFO"}


def test_the_app_and_the_openapi_document_are_served(product):
    assert "core/main.js" in product.http.get("/").text
    assert "/v1/pricing/plan" in product.http.get("/openapi.json").json()["paths"]
