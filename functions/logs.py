"""JSON logs and metrics. They carry ids, and never an owner's text or a secret."""

import logging
import os
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from aws_lambda_powertools import Logger
from aws_lambda_powertools.metrics import EphemeralMetrics, MetricUnit

from shared.core.errors import ShingleError
from shared.llm.faults import FOR_THE_OPERATOR

if TYPE_CHECKING:
    from shared.llm.api_errors import ApiError

# One dict for a whole request, so that an id learned in a worker thread shows in every line.
_ids: ContextVar[dict[str, str]] = ContextVar("log_ids")


class _AddIds(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        record.__dict__.update(_ids.get({}))
        return True


SERVICE = "shingle"
Metric = Literal[
    "FirstToken",
    "Faults",
    "ClaudeSetup",
    "StagesFinished",
    "StagesStopped",
    "SweepsUnfinished",
    "Tokens",
    "Dollars",
    "IsolationEvents",
    "PageReports",
]

logger = Logger(service=SERVICE, utc=True, use_rfc3339=True)
logger.addFilter(_AddIds())


@contextmanager
def logging_ids(**ids: str) -> Iterator[None]:
    token = _ids.set(ids)
    try:
        yield
    finally:
        _ids.reset(token)


def add_ids(**ids: str) -> None:
    _ids.get({}).update(ids)


def measured(values: dict[Metric, float], **dimensions: str) -> dict[str, object]:
    """Keys that make a log line a CloudWatch metric too."""
    namespace = os.environ.get("POWERTOOLS_METRICS_NAMESPACE", "Shingle")
    metrics = EphemeralMetrics(namespace=namespace, service=SERVICE)
    for name, value in values.items():
        metrics.add_metric(
            name, MetricUnit.Milliseconds if name == "FirstToken" else MetricUnit.Count, value
        )
    for dimension, label in dimensions.items():
        metrics.add_dimension(dimension, label)
    return dict(metrics.serialize_metric_set())


def log_fault(error: BaseException) -> None:
    """An exception's message can quote what an owner wrote, so only its type and path are kept."""
    frames = traceback.extract_tb(error.__traceback__)
    response = getattr(error, "response", None)
    logger.error(
        "fault",
        extra=measured({"Faults": 1}),
        error_type=type(error).__name__,
        fault_code=error.code if isinstance(error, ShingleError) else None,
        aws_code=response.get("Error", {}).get("Code") if isinstance(response, dict) else None,
        frames=["/".join(Path(f.filename).parts[-2:]) + f":{f.lineno}" for f in frames[-12:]],
    )


def log_api_error(error: "ApiError") -> None:
    """All that Anthropic's support asks for. The API's message can quote an owner."""
    logger.warning(
        "claude failed",
        extra=measured({"ClaudeSetup": 1}) if error.fault in FOR_THE_OPERATOR else {},
        fault_code=error.fault,
        model=error.model,
        status=error.status,
        error_type=error.type,
        error_code=error.code,
        request_id=error.request_id,
    )


def log_blocked_domains(domains: Sequence[str]) -> None:
    logger.warning("domains block the crawler", domains=list(domains))


def log_unknown_id(tool_or_route: str) -> None:
    """A store bound to one tenant cannot tell another's id from a wrong one, so both are logged."""
    event = {"security_event": "unknown_record_id", "by": tool_or_route}
    logger.warning("security event", extra=event | measured({"IsolationEvents": 1}))


class Fault(Exception):
    """Stands in for a logged exception, which Lambda would otherwise print in full."""


@contextmanager
def faults_logged() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        log_fault(error)
        raise Fault(type(error).__name__) from None
