"""A refusal reaches a sender who closes each connection, as urllib does."""

import json
from contextlib import closing
from http.client import HTTPConnection

import pytest

SIZE = 5_500_000


@pytest.mark.parametrize("sent", [SIZE, 0], ids=["all of it is sent", "none of it is"])
def test_a_file_that_is_too_large_is_answered_and_not_reset(product, owner, sent):
    headers = {"Connection": "close", "Content-Length": str(SIZE), "Content-Type": "image/png"}
    with (
        product.served(),
        closing(HTTPConnection(product.http.base_url.netloc.decode(), timeout=30)) as connection,
    ):
        connection.request("PUT", "/v1/branding/logo", bytes(sent), owner.headers | headers)
        answer = connection.getresponse()
        assert (answer.status, json.load(answer)["code"]) == (413, "too_large")
