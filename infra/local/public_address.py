"""The local run under a public address, which a proxy or a tunnel brings to its port."""

from urllib.parse import urlsplit

from fastapi import Request
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from functions.http.app import services_of
from infra.local.cloud import LOOPBACK
from shared.core.errors import Forbidden

OWN_HOSTS = (LOOPBACK, "localhost")
_ADDED_BY_PROXIES = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")
_POLICY = "Content-Security-Policy"


def only_from_this_machine(request: Request) -> None:
    """Any email signs in, and anyone can be the operator, so the public must not get this far."""
    if not services_of(request).config.public_url:
        return
    is_proxied = any(header in request.headers for header in _ADDED_BY_PROXIES)
    if request.url.hostname not in OWN_HOSTS or is_proxied:
        detail = f"This works only on the machine that runs Shingle, at its {LOOPBACK} address."
        raise Forbidden("not_local", detail)


def with_pictures_from(app: ASGIApp, /, public_url: str) -> ASGIApp:
    """A storefront links to its pictures at the public address, wherever it is opened."""
    origin = urlsplit(public_url)._replace(path="").geturl()

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_allowing(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if policy := headers.get(_POLICY):
                    headers[_POLICY] = policy.replace("img-src ", f"img-src {origin} ")
            await send(message)

        await app(scope, receive, send_allowing)

    return answer
