"""What the state machine's Lambdas share."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from pydantic import JsonValue

from functions.jobs.working import unless_deleted
from functions.logs import faults_logged, logger, logging_ids, measured
from functions.wiring import Services, lambda_services
from shared.builder.build import BuildRun, Stage
from shared.builder.designer import Designer
from shared.builder.guided import GuidedDesigner
from shared.builder.stages import run_stage
from shared.builder.with_claude import ClaudeDesigner
from shared.business.workspace import Workspace
from shared.core.config import Engine

Event = Mapping[str, JsonValue]
Handler = Callable[[Event, object], JsonValue]


@contextmanager
def working_on(event: Event, services: Services, step: str) -> Iterator[tuple[Workspace, BuildRun]]:
    run = BuildRun.model_validate(event["run"])
    ids = {
        "correlation_id": run.correlation_id,
        "tenant_id": run.tenant_id,
        "build_id": run.build_id,
    }
    workspace = services.workspace(run.tenant_id, "builder", run.correlation_id)
    with logging_ids(**ids, step=step), faults_logged(), unless_deleted(workspace):
        yield workspace, run
        logger.info("step done")


def do_stage(stage: Stage, event: Event, services: Services) -> JsonValue:
    """A fault is raised, for the state machine to retry. A failure that would recur is returned."""
    should_go_on = False
    with working_on(event, services, stage) as (workspace, run):

        def designer_for(engine: Engine) -> Designer:
            if engine == "claude":
                return ClaudeDesigner(workspace, services.claude(), services.config)
            return GuidedDesigner()

        should_go_on = run_stage(workspace, designer_for, run, stage)
        counted = measured({"StagesFinished" if should_go_on else "StagesStopped": 1}, stage=stage)
        logger.info("stage ended", extra=counted)
    return {"goOn": should_go_on}


def stage_handler(stage: Stage) -> Handler:
    return lambda event, _context: do_stage(stage, event, lambda_services())
