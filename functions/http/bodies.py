"""A JSON body, read exactly and within its limits."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import HTTPException, Request, Response
from fastapi.routing import APIRoute

from shared.core.documents import check_size, read_json

Respond = Callable[[Request], Coroutine[Any, Any, Response]]


class CheckedRequest(Request):
    _document: object = None

    @property
    def is_json(self) -> bool:
        return self.headers.get("content-type", "").partition(";")[0].strip()[-4:].lower() == "json"

    async def read_bytes(self, check: Callable[[int], None]) -> None:
        """Afterwards `body`, `stream` and `form` give what was read here."""
        declared = self.headers.get("content-length", "")
        check(int(declared) if declared.isascii() and declared.isdigit() else 0)
        body = bytearray()
        async for chunk in self.stream():
            body += chunk
            check(len(body))
        self._body = bytes(body)

    async def read_document(self) -> None:
        await self.read_bytes(check_size)
        if self._body and not self.is_json:
            raise HTTPException(415)
        self._document = read_json(self._body) if self._body else None

    async def json(self) -> object:
        return self._document


class JsonRoute(APIRoute):
    def get_route_handler(self) -> Respond:
        respond = super().get_route_handler()

        async def checked(raw: Request) -> Response:
            request = CheckedRequest(raw.scope, raw.receive)
            await self.admit(request)
            await self.read(request)
            return await self.answer(request, respond)

        return checked

    async def admit(self, request: Request) -> None:
        """Runs before the body is read."""

    async def read(self, request: CheckedRequest) -> None:
        await request.read_document()

    async def answer(self, request: Request, respond: Respond) -> Response:
        return await respond(request)
