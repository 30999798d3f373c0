"""The one place where errors become HTTP: RFC 9457 problem documents."""

import json
from collections.abc import Mapping
from http import HTTPStatus

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import JsonValue
from starlette.exceptions import HTTPException

from functions.logs import add_ids, log_unknown_id
from shared.core import errors
from shared.core.documents import explain

_STATUS: dict[type[errors.ShingleError], int] = {
    errors.Malformed: 400,
    errors.Unauthenticated: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.Conflict: 409,
    errors.TooLarge: 413,
    errors.Invalid: 422,
    errors.TooFast: 429,
    errors.Unavailable: 503,
}
_ROUTING = {
    404: ("not_found", "There is nothing at this address."),
    405: ("method_not_allowed", "This address does not take that method."),
    415: ("not_json", "Send JSON, with the header Content-Type: application/json."),
}


def problem(
    status: int,
    code: str,
    detail: str,
    retryable: bool = False,
    facts: Mapping[str, JsonValue] | None = None,
    headers: Mapping[str, str] | None = None,
) -> Response:
    add_ids(error_code=code)
    document = {
        "type": "about:blank",
        "title": HTTPStatus(status).phrase,
        "status": status,
        "code": code,
        "detail": detail,
        "retryable": retryable,
        **(facts or {}),
    }
    # ASCII, because a field's name is quoted back and may not be valid Unicode.
    return Response(json.dumps(document), status, headers, "application/problem+json")


def status_of(error: errors.ShingleError) -> int:
    return next(status for kind, status in _STATUS.items() if isinstance(error, kind))


def refusal(error: errors.ShingleError) -> Response:
    status = status_of(error)
    headers = {"WWW-Authenticate": "Bearer"} if status == HTTPStatus.UNAUTHORIZED else None
    if isinstance(error, errors.TooFast):
        headers = {"Retry-After": str(error.wait_seconds)}
    return problem(status, error.code, error.detail, error.retryable, error.facts, headers)


def fault_detail(reference: str) -> str:
    return f"Something went wrong on Shingle's side. Try again. Support reference: {reference}."


def fault(correlation_id: str) -> Response:
    return problem(500, "internal_error", fault_detail(correlation_id), retryable=True)


async def _on_refusal(request: Request, error: errors.ShingleError) -> Response:
    if isinstance(error, errors.NotFound) and hasattr(request.state, "tenant_id"):
        log_unknown_id(request.scope["route"].path)
    return refusal(error)


async def _on_invalid(_request: Request, error: RequestValidationError) -> Response:
    # FastAPI starts each location with "body", "query" or "path".
    return refusal(explain([{**found, "loc": found["loc"][1:]} for found in error.errors()]))


async def _on_routing(_request: Request, error: HTTPException) -> Response:
    code, detail = _ROUTING.get(
        error.status_code, ("bad_request", "The request could not be read.")
    )
    return problem(error.status_code, code, detail, headers=error.headers)


HANDLERS = {
    errors.ShingleError: _on_refusal,
    RequestValidationError: _on_invalid,
    HTTPException: _on_routing,
}
