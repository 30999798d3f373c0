"""The command line's client. It uses the public API, like any other."""

import json
import time
from collections.abc import Iterator
from typing import Any

import httpx2

from shared.builder.build import BuildView
from shared.core.errors import ShingleError, Unavailable

_POLL_SECONDS = 0.05


class Client:
    def __init__(self, url: str, email: str) -> None:
        self._http = httpx2.Client(base_url=url, timeout=30, trust_env=False)
        token = self.call("POST", "/local/token", {"email": email})["token"]
        self._http.headers["Authorization"] = f"Bearer {token}"

    def call(self, method: str, path: str, body: object = None) -> Any:  # noqa: ANN401 - JSON
        # A Decimal came from a bare number, and str would turn 1.125 into typed text.
        content = None if body is None else json.dumps(body, default=float, ensure_ascii=False)
        return self.send(
            method, path, content=content, headers={"Content-Type": "application/json"}
        )

    def send(self, method: str, path: str, **request: Any) -> Any:  # noqa: ANN401 - JSON
        try:
            response = self._http.request(method, path, **request)
            document = response.json()
        except (httpx2.HTTPError, ValueError):
            detail = f"Shingle is not answering at {self._http.base_url}. Start it with make run."
            raise Unavailable("not_running", detail) from None
        if response.is_error:
            raise ShingleError(document["code"], document["detail"])
        return document

    def follow(self, build_id: str) -> Iterator[BuildView]:
        """The build as it stands, again and again until it ends."""
        while True:
            build = BuildView.model_validate(self.call("GET", f"/v1/builds/{build_id}"))
            yield build
            if build.status in ("completed", "failed"):
                return
            time.sleep(_POLL_SECONDS)
