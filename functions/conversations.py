"""Which feature holds each kind of session, and what it is handed from the others."""

from typing import Annotated

from fastapi import Depends, Request

from functions.http.owner import Wired
from functions.logs import log_fault
from functions.wiring import Services
from shared.business.workspace import Workspace
from shared.chat.conversation import Conversation, Surroundings
from shared.chat.router import Router
from shared.chat.sessions import SessionType
from shared.core.config import Engine
from shared.interview.guided import GuidedInterviewer


def router_for(services: Services) -> Router:
    config = services.config

    def start(workspace: Workspace, engine: Engine) -> None:
        # Imported here, because the sessions Lambda shares this module and starts no build.
        from shared.builder.starting import start_build

        start_build(workspace, services.workflow, engine, config)

    conversations: dict[tuple[SessionType, Engine], Conversation] = {
        ("onboarding", "guided"): GuidedInterviewer(start)
    }
    if config.engine == "claude":
        # Imported here, because a deployment without Claude has no use for its tools.
        from shared.chat.researching import research_tool
        from shared.interview.with_claude import ClaudeInterviewer

        research = research_tool(services.researcher, config)
        conversations["onboarding", "claude"] = ClaudeInterviewer(start, research)
    return Router(conversations, config.engine, Surroundings(config, services.claude, log_fault))


async def _router(request: Request, services: Wired) -> Router:
    # Kept with the app, because making a tool's schema takes longer than a turn may.
    if not hasattr(request.app.state, "chat"):
        request.app.state.chat = router_for(services)
    router: Router = request.app.state.chat
    return router


Chat = Annotated[Router, Depends(_router)]
