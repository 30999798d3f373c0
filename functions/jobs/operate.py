"""What an operator does for one tenant, as a test event in the Lambda console."""

from collections.abc import Mapping
from typing import Literal

from pydantic import JsonValue

from functions.logs import logger, logging_ids
from functions.wiring import Services, lambda_services
from shared.account.deletion import close_account
from shared.advisor.config import set_suspension
from shared.builder.starting import retry_build
from shared.business.journey import load_journey
from shared.core.config import Engine
from shared.core.documents import parse
from shared.core.errors import NotFound, ShingleError
from shared.core.ids import is_id
from shared.core.model import Model


class Command(Model):
    do: Literal["retry_build", "advisor_off", "advisor_on", "delete_again"]
    tenant_id: str
    engine: Engine | None = None


def operate(command: Command, services: Services) -> JsonValue:
    if not is_id(command.tenant_id):
        raise NotFound("tenant")
    workspace = services.workspace(command.tenant_id, "operator", services.new_id())
    if not any(workspace.store.whole.documents(None)):
        raise NotFound("tenant")
    with logging_ids(tenant_id=command.tenant_id, correlation_id=workspace.correlation_id):
        logger.info("operator's command", command=command.do)
    if command.do == "delete_again":  # the sweep does the erasing
        close_account(workspace.store, workspace.now())
        return {"isClosed": True}
    if command.do == "retry_build":
        build_id = load_journey(workspace.store).build_id or ""
        build = retry_build(workspace, services.workflow, build_id, command.engine, services.config)
        return {"buildId": build.id, "status": build.status}
    set_suspension(workspace, command.do == "advisor_off")
    return {"isSuspended": command.do == "advisor_off"}


def handler(event: Mapping[str, JsonValue], _context: object) -> JsonValue:
    try:
        return operate(parse(Command, event), lambda_services())
    except ShingleError as refusal:
        return {"refused": refusal.detail}
