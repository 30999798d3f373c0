"""Runs when a stage has used up its retries."""

from functions.stages.running import Event, working_on
from functions.wiring import lambda_services
from shared.builder.stages import give_up


def handler(event: Event, _context: object) -> None:
    with working_on(event, lambda_services(), "give up") as (workspace, run):
        give_up(workspace, run)
