"""What happens to every request: a correlation id, the Host and Origin check, and a log line."""

import time
from collections.abc import Callable

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from functions.http import problems
from functions.http.door import moved_to
from functions.logs import log_fault, logger, logging_ids
from functions.wiring import Services
from shared.core.errors import Forbidden, Malformed
from shared.core.ids import is_id

_EXPOSED = ("X-Correlation-Id", "Retry-After", "Content-Disposition")


class Edge:
    def __init__(self, app: ASGIApp, services: Callable[[], Services]) -> None:
        self._app = app
        self._services = services

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        services, headers, started = self._services(), Headers(scope=scope), time.perf_counter()
        correlation_id = headers.get("x-correlation-id", "")
        if not is_id(correlation_id.replace(".", "-").replace(":", "-")):
            correlation_id = services.new_id()
        scope.setdefault("state", {}).update(services=services, correlation_id=correlation_id)
        status = None

        async def send_with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                outgoing = MutableHeaders(scope=message)
                outgoing["X-Correlation-Id"] = correlation_id
                outgoing["X-Content-Type-Options"] = "nosniff"
                outgoing.setdefault("Cache-Control", "no-store")
            await send(message)

        with logging_ids(correlation_id=correlation_id):
            try:
                config = services.config
                origins, answer = config.allowed_origins.lower().split(","), self._app
                hosts = config.allowed_hosts.split(",")
                if foreign := _foreign(
                    headers, hosts, [*origins, config.door_url, config.public_url]
                ):
                    answer = problems.refusal(foreign)
                elif address := moved_to(Request(scope), config):
                    answer = RedirectResponse(address, 301)
                if headers.get("origin", "none").lower() in origins:
                    answer = CORSMiddleware(answer, origins, ["*"], ["*"], expose_headers=_EXPOSED)
                await answer(scope, receive, send_with_headers)
            except Exception as error:
                last_word = _answer_to(error, correlation_id)
                if status is None:
                    await last_word(scope, receive, send_with_headers)
            logger.info(
                "request",
                method=scope["method"],
                # The pattern and not the path, which can hold a business's name.
                route=getattr(scope.get("route"), "path", None),
                status=status,
                ms=round((time.perf_counter() - started) * 1000),
            )
        return None


def _answer_to(error: Exception, correlation_id: str) -> Response:
    """Logs it as a fault, unless the client only left while sending or being answered."""
    if isinstance(error, ClientDisconnect):
        detail = "The request did not all arrive. Send it again."
        return problems.refusal(Malformed("connection_closed", detail))
    log_fault(error)
    return problems.fault(correlation_id)


def _foreign(headers: Headers, allowed_hosts: list[str], origins: list[str]) -> Forbidden | None:
    """A foreign Host is DNS rebinding; a foreign Origin is another site's script."""
    host = headers.get("host", "").lower()
    name, colon, port = host.partition(":")
    if not name or name not in allowed_hosts or (colon and not (port.isascii() and port.isdigit())):
        return Forbidden("foreign_host", "Shingle is not served under this host name.")
    if headers.get("origin", f"https://{host}").lower() not in (
        f"https://{host}",
        f"http://{host}",
        *filter(None, origins),
    ):
        return Forbidden("foreign_origin", "Pages from other sites may not call Shingle.")
    return None
