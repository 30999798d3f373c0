"""Writes the OpenAPI document that is shipped and served. Run it with `make openapi`."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fastapi.openapi.utils import get_openapi
from fastapi.routing import APIRoute

from functions.endpoints import ENDPOINTS
from functions.web.reference import DOCUMENT
from shared.advisor.coach import AdvisorState
from shared.ideation.finder import FinderState
from shared.imports.conversation import ImportState
from shared.interview.phases import InterviewState

Document = dict[str, Any]
_PROBLEM = {
    "type": "object",
    "required": ["type", "title", "status", "code", "detail", "retryable"],
    "properties": {
        **{name: {"type": "string"} for name in ("type", "title", "code", "detail")},
        "status": {"type": "integer"},
        "retryable": {"type": "boolean"},
    },
}
_REFUSAL = {
    "description": "A refusal or a fault",
    "content": {"application/problem+json": {"schema": {"$ref": "#/components/schemas/Problem"}}},
}


def current() -> Document:
    routes = [route for endpoint in ENDPOINTS for route in endpoint.router.routes]
    # A route's own model leaves these out, so that its Lambda need not import every feature.
    states = InterviewState | AdvisorState | FinderState | ImportState
    routes.append(APIRoute("/states", lambda: None, response_model=states))
    document = get_openapi(title="Shingle", version="1", routes=routes)
    schemas = document["components"]["schemas"]
    answer = document["paths"].pop("/states")["get"]["responses"]["200"]
    schemas["SessionState"] = {"anyOf": answer["content"]["application/json"]["schema"]["anyOf"]}
    del schemas["HTTPValidationError"], schemas["ValidationError"]
    schemas["Problem"] = _PROBLEM
    document["components"]["securitySchemes"] = {"idToken": {"type": "http", "scheme": "bearer"}}
    for path, operations in document["paths"].items():
        for operation in operations.values():
            operation["responses"].pop("422", None)
            operation["responses"].setdefault("default", _REFUSAL)
            if path.startswith("/v1/"):
                operation["security"] = [{"idToken": []}]
    return document


def removed(old: Document, new: Document) -> list[str]:
    """What a client written against `old` could use, and would miss in `new`."""
    return sorted(set(_promises(old)) - set(_promises(new)))


def _promises(document: Document) -> Iterator[str]:
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            yield (route := f"{method.upper()} {path}")
            yield from (f"{route} ?{one['name']}" for one in operation.get("parameters", ()))
            sides = {"request": operation.get("requestBody", {}), **operation["responses"]}
            for side, body in sides.items():
                for content in body.get("content", {}).values():
                    yield from _fields(document, content.get("schema", {}), f"{route} {side} ", ())


def _fields(document: Document, schema: object, path: str, seen: tuple[str, ...]) -> Iterator[str]:
    """By where they are and not by their model's name, which may change."""
    if not isinstance(schema, dict) or schema.get("$ref") in seen:
        return
    if reference := schema.get("$ref"):
        target = document["components"]["schemas"][reference.rpartition("/")[2]]
        yield from _fields(document, target, path, (*seen, reference))
    yield from (f"{path}={value}" for value in schema.get("enum", ()))
    for name, field in schema.get("properties", {}).items():
        yield f"{path}.{name}"
        yield from _fields(document, field, f"{path}.{name}", seen)
    inner = [schema.get("items"), schema.get("additionalProperties")]
    for one in (*inner, *schema.get("anyOf", ()), *schema.get("oneOf", ())):
        yield from _fields(document, one, path, seen)


def write(path: Path) -> None:
    document = current()
    if path.exists() and (gone := removed(json.loads(path.read_bytes()), document)):
        sys.exit("Clients may use these, so they cannot be removed:\n" + "\n".join(gone[:40]))
    path.write_text(json.dumps(document, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    write(DOCUMENT)
