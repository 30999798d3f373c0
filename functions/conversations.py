"""Which feature holds each kind of session, and what it is handed from the others."""

from typing import Annotated

from fastapi import Depends

from functions.http.owner import Wired
from shared.builder.starting import start_build
from shared.chat.router import Router
from shared.interview.guided import GuidedInterviewer


async def _router(services: Wired) -> Router:
    interviewer = GuidedInterviewer(lambda workspace: start_build(workspace, services.workflow))
    return Router({"onboarding": interviewer})


Chat = Annotated[Router, Depends(_router)]
