"""Tools: short typed functions that Claude may call. Who is calling comes from the context."""

import json
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from inspect import getdoc
from typing import Any, get_type_hints

from pydantic import JsonValue

from shared.business.workspace import Workspace
from shared.chat.messages import Chip, Form, Reply
from shared.chat.wording import Wording
from shared.core.documents import parse
from shared.core.errors import Invalid, ShingleError
from shared.core.model import Model
from shared.llm.calls import Block, ToolSpec
from shared.store.records import Record


@dataclass
class ToolContext:
    workspace: Workspace
    wording: Wording
    # What will be offered under the reply.
    chips: tuple[Chip, ...] = ()
    form: Form | None = None
    postscript: Reply | None = None  # written by code
    tickets_left: int = 2  # the second only where the first came to little


@dataclass(frozen=True)
class Tool:
    """The function's name, docstring and `request` parameter are all that Claude sees of it."""

    function: Callable[[ToolContext, Any], Model]
    writes: bool = False
    vouches: bool = False  # a figure in its result is the owner's or computed, and may be quoted

    @cached_property
    def request_type(self) -> type[Model]:
        kind: type[Model] = get_type_hints(self.function)["request"]
        return kind

    @cached_property
    def spec(self) -> ToolSpec:
        # Not strict: the answers alone have more optional fields than a strict tool may.
        return {
            "name": self.function.__name__,
            "description": getdoc(self.function) or "",
            "input_schema": self.request_type.model_json_schema(),
        }


class ToolCall(Record):
    KIND = "tool-call"

    session_id: str
    id: str
    message_id: str
    at: datetime
    name: str
    input: JsonValue
    result: JsonValue = None
    error: str | None = None
    duration_ms: int

    def key(self) -> tuple[str, ...]:
        return (self.session_id, self.id)

    def answer_to(self, use: Block) -> Block:
        return {
            "type": "tool_result",
            "tool_use_id": use["id"],
            "content": self.error or json.dumps(self.result, ensure_ascii=False),
            "is_error": self.error is not None,
        }


def tool_named(tools: Sequence[Tool], name: str) -> Tool | None:
    return next((tool for tool in tools if tool.spec["name"] == name), None)


def call_tool(tools: Sequence[Tool], use: Block, context: ToolContext, message_id: str) -> ToolCall:
    """Run and record one call. A refusal goes back to Claude; a fault ends the turn."""
    workspace, started = context.workspace, time.perf_counter()
    result, error = None, "The tool failed."
    try:
        tool = tool_named(tools, use["name"])
        if tool is None:
            names = ", ".join(tool.spec["name"] for tool in tools)
            raise Invalid("unknown_tool", f"There is no such tool. Use one of: {names}.")
        answer = tool.function(context, parse(tool.request_type, use["input"]))
        result, error = answer.model_dump(mode="json"), ""
    except ShingleError as refusal:
        error = refusal.detail
    finally:
        call = ToolCall(
            session_id=workspace.session_id or "",
            id=workspace.new_id(),
            message_id=message_id,
            at=workspace.now(),
            name=use["name"],
            input=use["input"],
            result=result,
            error=error or None,
            duration_ms=round((time.perf_counter() - started) * 1000),
        )
        workspace.store.commit(call)
    return call
