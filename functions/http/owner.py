"""Routes under /v1: a verified owner, and safe repeats."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.concurrency import run_in_threadpool

from functions.http import repeats
from functions.http.app import public_root, services_of
from functions.http.bodies import JsonRoute, Respond
from functions.http.tokens import caller_of
from functions.logs import add_ids
from functions.wiring import Services
from shared.account.example import sample_of
from shared.aws.files import Files
from shared.business.workspace import Workspace
from shared.core.errors import ShingleError
from shared.core.ids import is_id


class SignedInRoute(JsonRoute):
    """For routes that store nothing, and so are safe to repeat as they are."""

    serves_the_suspended = False

    async def admit(self, request: Request) -> None:
        authorization = request.headers.get("authorization", "")
        config = services_of(request).config
        tenant_id, email = await run_in_threadpool(caller_of, authorization, config)
        is_sample = request.headers.get("x-business") == "sample"
        request.state.tenant_id = sample_of(tenant_id) if is_sample else tenant_id
        request.state.email = None if is_sample else email
        add_ids(tenant_id=request.state.tenant_id)
        if is_id(session_id := request.path_params.get("session_id", "")):
            add_ids(session_id=session_id)
        if not self.serves_the_suspended:  # read each time: a token is good until it expires
            store = services_of(request).table.of_tenant(tenant_id)
            await run_in_threadpool(store.check_not_suspended, config.operator_contact)


class WorkspaceRoute(SignedInRoute):
    """For routes that see to their own repeats."""

    async def admit(self, request: Request) -> None:
        await super().admit(request)
        state = request.state
        workspace = services_of(request).workspace(state.tenant_id, "owner", state.correlation_id)
        state.workspace = replace(
            workspace,
            session_id=request.path_params.get("session_id"),
            email=state.email,
            root_url=public_root(request),
        )


class ExportRoute(WorkspaceRoute):
    serves_the_suspended = True


class OwnerRoute(WorkspaceRoute):
    async def answer(self, request: Request, respond: Respond) -> Response:
        state, workspace = request.state, request.state.workspace
        key = request.headers.get("idempotency-key")
        if request.method != "POST" or not key:
            return await respond(request)
        receipt = await run_in_threadpool(
            repeats.open_receipt, workspace, key, request.scope["path"], await request.body()
        )
        if first := receipt.answer():
            return first
        state.workspace = replace(workspace, request_id=receipt.request_id)
        try:
            response = await respond(request)
        except (ShingleError, RequestValidationError) as error:
            if not getattr(error, "retryable", False):
                await run_in_threadpool(repeats.release, workspace.store, receipt)
            raise
        return await run_in_threadpool(repeats.keep_answer, workspace.store, receipt, response)


def owner_router(prefix: str, route_class: type[SignedInRoute] = OwnerRoute) -> APIRouter:
    return APIRouter(prefix=f"/v1{prefix}", route_class=route_class)


async def _workspace(request: Request) -> Workspace:
    workspace: Workspace = request.state.workspace
    return workspace


async def _services(request: Request) -> Services:
    return services_of(request)


def _files(request: Request) -> Files:
    return services_of(request).files(request.state.tenant_id)


Stored = Annotated[Files, Depends(_files)]
Owner = Annotated[Workspace, Depends(_workspace)]
Wired = Annotated[Services, Depends(_services)]
