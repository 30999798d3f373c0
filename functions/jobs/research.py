"""The research worker: settles one query from the queue, and lets its task go on."""

from typing import Any

from functions.logs import faults_logged, logger, logging_ids
from functions.wiring import Services, lambda_services
from shared.core.model import Model
from shared.research.queries import settle_query


class Errand(Model):
    tenant_id: str
    correlation_id: str
    ticket_id: str
    query_id: str
    task_token: str


def run_errand(errand: Errand, services: Services) -> None:
    with (
        logging_ids(correlation_id=errand.correlation_id, tenant_id=errand.tenant_id),
        faults_logged(),
    ):
        settle_query(services.table.of_tenant(errand.tenant_id), errand.ticket_id, errand.query_id)
        services.workflow.finish_task(errand.task_token)
        logger.info("query settled", ticket_id=errand.ticket_id, query_id=errand.query_id)


def handler(event: dict[str, Any], _context: object) -> None:
    """The batch size is 1, so a fault sends back only its own message."""
    for record in event["Records"]:
        run_errand(Errand.model_validate_json(record["body"]), lambda_services())
