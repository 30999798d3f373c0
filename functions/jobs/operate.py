"""What an operator does for one tenant, as a test event in the Lambda console."""

from collections.abc import Mapping
from typing import Literal

from pydantic import JsonValue

from functions.logs import logger, logging_ids
from functions.wiring import Services, lambda_services
from shared.advisor.config import set_suspension
from shared.builder.starting import retry_build
from shared.business.journey import Journey
from shared.core.config import Engine
from shared.core.documents import parse
from shared.core.errors import NotFound, ShingleError
from shared.core.ids import is_id
from shared.core.model import Model


class Command(Model):
    do: Literal["retry_build", "advisor_off", "advisor_on"]
    tenant_id: str
    engine: Engine | None = None


def operate(command: Command, services: Services) -> JsonValue:
    if not is_id(command.tenant_id):
        raise NotFound("tenant")
    workspace = services.workspace(command.tenant_id, "operator", services.new_id())
    journey = workspace.store.find(Journey)
    if journey is None or journey.build_id is None:
        raise NotFound("tenant with a build")
    with logging_ids(tenant_id=command.tenant_id, correlation_id=workspace.correlation_id):
        logger.info("operator's command", command=command.do)
    if command.do == "retry_build":
        build = retry_build(
            workspace, services.workflow, journey.build_id, command.engine, services.config
        )
        return {"buildId": build.id, "status": build.status}
    set_suspension(workspace, command.do == "advisor_off")
    return {"isSuspended": command.do == "advisor_off"}


def handler(event: Mapping[str, JsonValue], _context: object) -> JsonValue:
    try:
        return operate(parse(Command, event), lambda_services())
    except ShingleError as refusal:
        return {"refused": refusal.detail}
