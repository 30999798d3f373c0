from typing import Annotated, NamedTuple, Self

from fastapi import Depends, Request, Response
from pydantic import Field, StrictBool, model_validator
from starlette.datastructures import UploadFile

from functions.http.app import lambda_handler
from functions.http.owner import Owner, Wired, owner_router
from functions.http.uploads import UploadRoute, check_file_size
from functions.reading import readers_for
from shared.business.service import Service
from shared.core.documents import parse
from shared.core.errors import Invalid
from shared.core.model import Model
from shared.imports import adding, reading_queue, receiving, view
from shared.imports.batch import Added, NewDecisions
from shared.imports.draft import Draft
from shared.imports.sales.confirming import Removed, remove_sales
from shared.imports.view import ImportSummary, ImportView
from shared.store.records import Page

router = owner_router("/imports", UploadRoute)


class Typed(Model):
    text: str | None = None
    service: Service | None = None

    @model_validator(mode="after")
    def _is_one_or_the_other(self) -> Self:
        if (self.text is None) == (self.service is None):
            raise ValueError("must have either text or service, or be a form with a file")
        return self


class Upload(NamedTuple):
    content: bytes
    title: str


class Rereading(Model):
    row_ids: tuple[str, ...] = Field(default=(), max_length=50)


class Checking(Model):
    fresh: StrictBool = False


async def _sent(request: Request) -> Upload | Service:
    if not request.headers.get("content-type", "").startswith("multipart/"):
        typed = parse(Typed, await request.json())
        return typed.service or Upload(
            (typed.text or "").encode(errors="replace"), "what you pasted"
        )
    async with request.form(max_files=1) as form:
        file = form.get("file")
        if not isinstance(file, UploadFile):
            raise Invalid("invalid_input", "file: is required; attach it under that name.")
        check_file_size(file.size or 0)
        return Upload(await file.read(), file.filename or "your file")


_TEXT = {
    "type": "object",
    "properties": {"text": {"type": "string"}, "service": {"type": "object"}},
}
_FORM = {"type": "object", "properties": {"file": {"type": "string", "format": "binary"}}}
_BODY = {
    "content": {"application/json": {"schema": _TEXT}, "multipart/form-data": {"schema": _FORM}}
}


@router.post(
    "",
    status_code=201,
    responses={202: {"model": ImportView}},
    openapi_extra={"requestBody": _BODY},
)
def start_import(
    owner: Owner,
    services: Wired,
    response: Response,
    sent: Annotated[Upload | Service, Depends(_sent)],
) -> ImportView:
    if isinstance(sent, Service):
        batch = receiving.receive_service(owner, sent)
    else:
        batch = receiving.receive(owner, readers_for(services, owner.store.tenant_id), *sent)
    response.status_code = 202 if batch.job else 201
    return get_import(owner, batch.id)


@router.get("")
def list_imports(owner: Owner, cursor: str | None = None) -> Page[ImportSummary]:
    return view.list_imports(owner.store, cursor)


@router.get("/{import_id}")
def get_import(owner: Owner, import_id: str) -> ImportView:
    return view.view_of(owner, Draft.load(owner.store, import_id))


@router.patch("/{import_id}")
def decide_import(owner: Owner, import_id: str, decisions: NewDecisions) -> ImportView:
    return view.view_of(owner, adding.decide(owner, import_id, decisions))


@router.post("/{import_id}/confirm")
def confirm_import(owner: Owner, import_id: str, decisions: NewDecisions | None = None) -> Added:
    return adding.confirm(owner, import_id, decisions or NewDecisions())


@router.delete("/{import_id}/sales")
def remove_imported_sales(owner: Owner, import_id: str) -> Removed:
    return remove_sales(owner, import_id)


@router.post("/{import_id}/reread", status_code=202)
def reread_import(
    owner: Owner, services: Wired, import_id: str, asked: Rereading | None = None
) -> ImportView:
    readers = readers_for(services, owner.store.tenant_id)
    reading_queue.read_again(owner, readers, import_id, asked.row_ids if asked else ())
    return get_import(owner, import_id)


@router.post("/{import_id}/market", status_code=202)
def check_import(
    owner: Owner, services: Wired, import_id: str, asked: Checking | None = None
) -> ImportView:
    from shared.imports.market_check import check_market  # most imports need no research

    check_market(
        owner, services.researcher, services.config, import_id, bool(asked and asked.fresh)
    )
    return get_import(owner, import_id)


handler = lambda_handler(router)
