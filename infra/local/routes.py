"""Routes that exist only in the local run."""

import re
from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import AfterValidator

from functions.http.app import services_of
from functions.http.bodies import JsonRoute
from infra.local.signer import Signer
from shared.core.model import Model
from shared.core.text import Phrase


def _email(text: str) -> str:
    if not re.fullmatch(r"[^@\s]+@[^@\s]+", text):
        raise ValueError("must be an email address, like you@example.com")
    return text


class SignIn(Model):
    email: Annotated[Phrase, AfterValidator(_email)]


class Token(Model):
    token: str


def local_router(signer: Signer) -> APIRouter:
    router = APIRouter(route_class=JsonRoute)

    @router.post("/local/token")
    def sign_in(request: Request, owner: SignIn) -> Token:
        return Token(token=signer.token_for(owner.email, services_of(request).now()))

    return router
