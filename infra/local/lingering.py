"""Lets a sender finish a body that was refused unread, so that it gets to read the refusal.

Closing a socket with bytes unread resets it. On AWS the gateway takes the whole body first.
"""

import asyncio
from contextlib import suppress

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_SECONDS = 2


def lingering(app: ASGIApp) -> ASGIApp:
    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        # On a connection that stays open, uvicorn discards the rest by itself.
        if scope["type"] != "http" or Headers(scope=scope).get("connection", "").lower() != "close":
            return await app(scope, receive, send)
        is_unread = True

        async def receive_noting() -> Message:
            nonlocal is_unread
            message = await receive()
            is_unread = message.get("more_body", False)
            return message

        async def send_then_linger(message: Message) -> None:
            is_last = message["type"] == "http.response.body" and not message.get("more_body")
            if not (is_last and is_unread):
                return await send(message)
            await send({**message, "more_body": True})
            with suppress(TimeoutError):
                async with asyncio.timeout(_SECONDS):
                    while is_unread:
                        await receive_noting()
            return await send({"type": "http.response.body"})

        return await app(scope, receive_noting, send_then_linger)

    return answer
