"""Routes that exist only in the local run."""

import httpx2
from fastapi import APIRouter, Depends, Request

from functions.http.app import services_of
from functions.http.bodies import JsonRoute
from functions.jobs.operate import Answer, Command, operate
from functions.jobs.sweep import Order, Progress, Swept
from infra.local import names
from infra.local.public_address import only_from_this_machine
from infra.local.signer import Signer
from infra.local.users import LocalUsers
from shared.core.errors import Unavailable
from shared.core.model import Model
from shared.core.text import EmailAddress
from shared.store.records import Page


class SignIn(Model):
    email: EmailAddress


class Token(Model):
    token: str


class Mail(Model):
    to: str
    subject: str
    text: str


def local_router(signer: Signer) -> APIRouter:
    router = APIRouter(route_class=JsonRoute, dependencies=[Depends(only_from_this_machine)])
    signed_in: dict[str, str] = {}

    @router.post("/local/token")
    def sign_in(request: Request, owner: SignIn) -> Token:
        services = services_of(request)
        users = LocalUsers(services.table, signed_in)
        users.sign_in(owner.email)
        return Token(token=signer.token_for(owner.email, services.now(), users.is_deleted))

    @router.post("/local/operate")
    def operate_now(request: Request, command: Command) -> Answer:
        services = services_of(request)
        return operate(command, services, LocalUsers(services.table, signed_in))

    router.post("/local/sweep")(sweep_now)
    router.get("/local/mail")(list_mail)
    return router


def sweep_now(request: Request, order: Order | None = None) -> Swept:
    """One run stops before its deadline, so much work takes several."""
    functions = services_of(request).connection.client("lambda", read_timeout=60)
    done = failed = 0
    while True:
        answer = functions.invoke(
            FunctionName=names.SWEEP, Payload=(order or Order()).model_dump_json()
        )
        if "FunctionError" in answer:
            raise Unavailable("sweep_failed", "The sweep stopped before its end. Run it again.")
        run = Progress.model_validate_json(answer["Payload"].read())
        done, failed = done + run.done, failed + run.failed
        if not run.is_cut_short:
            return Swept(done=done, failed=failed)


def list_mail(request: Request, to: str | None = None) -> Page[Mail]:
    """What the emulator's SES has kept since it started, newest first. None of it is sent."""
    address = f"{services_of(request).connection.emulator_url}/_ministack/ses/messages"
    accounts = httpx2.get(address, trust_env=False).json()["messages"].values()
    kept = [
        Mail(to=m["To"][0], subject=m["Subject"], text=m["BodyText"]) for ms in accounts for m in ms
    ]
    return Page(items=tuple(mail for mail in reversed(kept) if to in (None, mail.to)), next=None)
