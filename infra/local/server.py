"""The whole product on loopback: every endpoint's router in one uvicorn, over the local cloud."""

import logging
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO
from urllib.parse import urlsplit

import uvicorn
from fastapi import FastAPI
from starlette.types import ASGIApp

from functions.endpoints import ENDPOINTS
from functions.http.app import create_app
from functions.logs import logger
from functions.wiring import Services
from infra.local import names, signer
from infra.local.cloud import LOOPBACK, CannotStart, Cloud, local_cloud
from infra.local.engine import EngineChoice
from infra.local.lingering import lingering
from infra.local.public_address import OWN_HOSTS, with_pictures_from
from infra.local.routes import local_router
from shared.builder.build import Build
from shared.builder.starting import resume_build
from shared.core.config import Config
from shared.imports.batch import Import
from shared.imports.reading_queue import request_reading
from shared.research.web.coordinator import resume_research
from shared.research.web.inquiry import Inquiry


@dataclass(frozen=True)
class Running:
    url: str
    cloud: Cloud
    services: Services


@contextmanager
def serving(
    data: Path,
    port: int,
    log: IO[str],
    choice: EngineChoice,
    operator_contact: str = "",
    public_url: str = "",
) -> Iterator[Running]:
    """Port 0 takes any free one."""
    with _logs_sent_to(log), listener_on(port) as listener, ExitStack() as running:
        url = f"http://{LOOPBACK}:{listener.getsockname()[1]}"
        cloud = running.enter_context(local_cloud(data, log, choice, public_url or url))
        keys = signer.Signer(data)
        config = _config(keys, cloud.outputs, choice, public_url)
        config = config.but(operator_contact=operator_contact)
        services = Services(config, cloud.connection, claude_key=choice.key)
        if choice.engine == "claude":
            services.claude()  # so that the first owner does not wait for the SDK to load
        _resume_work(services)
        with run_uvicorn(local_app(services, keys), listener):
            yield Running(url, cloud, services)


def _config(
    keys: signer.Signer, outputs: dict[str, str], choice: EngineChoice, public_url: str
) -> Config:
    hosts = (*OWN_HOSTS, urlsplit(public_url).hostname)
    return Config(
        **dict(choice.limits),
        engine=choice.engine,
        model_url=choice.model_url,
        table_name=names.TABLE,
        bucket_name=names.FILES,
        builder_arn=outputs["BuilderArn"],
        researcher_arn=outputs["ResearcherArn"],
        reading_queue_url=outputs["ReadingQueueUrl"],
        allowed_hosts=",".join(filter(None, hosts)),
        public_url=public_url,
        mail_sender=names.MAIL_SENDER,
        token_issuer=signer.ISSUER,
        token_audience=signer.AUDIENCE,
        token_public_key=keys.public_key,
    )


def local_app(services: Services, keys: signer.Signer) -> FastAPI:
    routers = [local_router(keys), *(endpoint.router for endpoint in ENDPOINTS)]
    app = create_app(routers, lambda: services)
    if public_url := services.config.public_url:
        app.add_middleware(with_pictures_from, public_url)
    return app


def _resume_work(services: Services) -> None:
    """The emulator forgets its executions when it stops; the table remembers the work."""
    for tenant_id, (build_id,) in list(services.table.pending(Build)):
        workspace = services.workspace(tenant_id, "builder", services.new_id())
        resume_build(workspace, services.workflow, build_id, services.config.engine == "claude")
    for tenant_id, (import_id,) in list(services.table.pending(Import)):
        workspace = services.workspace(tenant_id, "owner", services.new_id())
        if services.config.engine == "claude":
            request_reading(
                workspace, services.reading_queue, workspace.store.get(Import, import_id)
            )
    for tenant_id, (inquiry_id,) in list(services.table.pending(Inquiry)):
        workspace = services.workspace(tenant_id, "researcher", services.new_id())
        resume_research(
            workspace, services.researcher, inquiry_id, services.config.engine == "claude"
        )


@contextmanager
def _logs_sent_to(log: IO[str]) -> Iterator[None]:
    handler = logger.registered_handler
    assert isinstance(handler, logging.StreamHandler)
    before, handler.stream = handler.stream, log
    logging.getLogger("uvicorn").handlers = [handler]
    try:
        yield
    finally:
        handler.stream = before


def listener_on(port: int) -> socket.socket:
    try:
        listener = socket.create_server((LOOPBACK, port), backlog=1024)
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0]
        raise CannotStart(
            f"Port {port} cannot be used: {reason}. Choose another with --port."
        ) from None
    # asyncio sets this only on sockets that it opened. Without it each answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@contextmanager
def run_uvicorn(app: ASGIApp, listener: socket.socket) -> Iterator[None]:
    config = uvicorn.Config(
        lingering(app),
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=3,
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        while thread.is_alive() and not server.started:
            time.sleep(0.01)
        yield
    finally:
        server.should_exit = True
        thread.join()
