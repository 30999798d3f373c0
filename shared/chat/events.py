"""What a turn reports as it goes."""

from collections.abc import Callable
from dataclasses import dataclass

from pydantic import JsonValue


@dataclass(frozen=True)
class Text:
    message_id: str
    delta: str


@dataclass(frozen=True)
class ToolStarted:
    message_id: str
    call_id: str
    name: str
    input: JsonValue


@dataclass(frozen=True)
class ToolFinished:
    call_id: str
    content: str
    has_written: bool


Event = Text | ToolStarted | ToolFinished
Listener = Callable[[Event], None]
