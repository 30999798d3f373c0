"""Routers become an ASGI app, or a Lambda handler."""

import json
import os
from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import urlsplit

import fastapi.utils
from fastapi import APIRouter, FastAPI, Request
from mangum import Mangum

from functions.http.edge import Edge
from functions.http.problems import HANDLERS
from functions.wiring import Services, lambda_services

# FastAPI loads the whole of pydantic.v1 at the first route, only to refuse models made with it.
# Shingle has none.
vars(fastapi.utils)["annotation_is_pydantic_v1"] = lambda _annotation: False


def create_app(routers: Iterable[APIRouter], services: Callable[[], Services]) -> FastAPI:
    handlers: dict[Any, Any] = dict(HANDLERS)
    app = FastAPI(
        title="Shingle",
        routes=[route for router in routers for route in router.routes],
        exception_handlers=handlers,
        redirect_slashes=False,
        # Each Lambda knows only its own routes, so the whole document is a file that is shipped.
        openapi_url=None,
        # FastAPI's own telemetry records what failed validation, which is owners' text.
        telemetry={"logs": False, "auto_configure": False},
    )
    app.add_middleware(Edge, services=services)
    return app


def lambda_handler(router: APIRouter) -> Mangum:
    return Mangum(
        create_app([router], lambda_services),
        lifespan="off",
        text_mime_types=["text/", "application/json", "application/problem+json"],
    )


def services_of(request: Request) -> Services:
    services: Services = request.state.services
    return services


def root_url(request: Request) -> str:
    """Where this request's sender reaches Shingle."""
    config = services_of(request).config
    if config.door_url:
        return config.door_url
    if config.public_url and urlsplit(config.public_url).netloc == request.url.netloc:
        return config.public_url
    origin = f"{request.url.scheme}://{request.headers.get('host', request.url.netloc)}"
    return f"{origin}/{stage}" if (stage := _stage_of(request)) else origin


def _stage_of(request: Request) -> str | None:
    """API Gateway takes its stage off the path before a Lambda sees it."""
    context = request.scope.get("aws.event", {}).get("requestContext", {})
    if "AWS_LWA_PORT" in os.environ:  # the Web Adapter passes on no event, and writes this header
        context = json.loads(request.headers.get("x-amzn-request-context", "{}"))
    stage: str | None = context.get("stage")
    return stage


def public_root(request: Request) -> str:
    """For links that others will follow. Only a local run has one that differs from its own."""
    return services_of(request).config.public_url or root_url(request)


def storefront_url(request: Request, slug: str) -> str:
    return f"{public_root(request)}/s/{slug}"
