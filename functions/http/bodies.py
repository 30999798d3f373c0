"""A JSON body, read exactly and within its limits."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import HTTPException, Request, Response
from fastapi.routing import APIRoute

from shared.core.documents import check_size, read_json

Respond = Callable[[Request], Coroutine[Any, Any, Response]]


class CheckedRequest(Request):
    """FastAPI reads the body through these two methods."""

    _checked: bytes = b""
    _document: object = None

    async def read(self) -> None:
        declared = self.headers.get("content-length", "")
        check_size(int(declared) if declared.isascii() and declared.isdigit() else 0)
        body = bytearray()
        async for chunk in self.stream():
            body += chunk
            check_size(len(body))
        if not body:
            return
        if self.headers.get("content-type", "").partition(";")[0].strip()[-4:].lower() != "json":
            raise HTTPException(415)
        self._checked = bytes(body)
        self._document = read_json(self._checked)

    async def body(self) -> bytes:
        return self._checked

    async def json(self) -> object:
        return self._document


class JsonRoute(APIRoute):
    def get_route_handler(self) -> Respond:
        respond = super().get_route_handler()

        async def checked(raw: Request) -> Response:
            request = CheckedRequest(raw.scope, raw.receive)
            await self.admit(request)
            await request.read()
            return await self.answer(request, respond)

        return checked

    async def admit(self, request: Request) -> None:
        """Runs before the body is read."""

    async def answer(self, request: Request, respond: Respond) -> Response:
        return await respond(request)
