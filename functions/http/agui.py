"""A turn as AG-UI events over SSE."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import suppress
from typing import Any

from ag_ui import core as agui
from ag_ui.encoder import EventEncoder
from fastapi import Response
from starlette.concurrency import run_in_threadpool
from starlette.types import Receive, Scope, Send

from functions.http.problems import fault_detail
from functions.logs import log_fault, logger, measured
from shared.chat import events
from shared.chat.messages import Message
from shared.core.errors import ShingleError
from shared.core.model import Model

KEEP_ALIVE_SECONDS = 10.0


class Run(Response):
    """Unlike a StreamingResponse, it sees the turn through when the client has gone.

    The reply is then stored for the client to ask for again, and nothing outlives the request.
    """

    def __init__(
        self,
        request: agui.RunAgentInput,
        correlation_id: str,
        finish: Callable[[events.Listener], Coroutine[Any, Any, Message]],
        load_state: Callable[[], Model],
        started: float,  # on the monotonic clock
    ) -> None:
        super().__init__()
        self._ids: dict[str, Any] = {"thread_id": request.thread_id, "run_id": request.run_id}
        self._correlation_id = correlation_id
        self._finish, self._load_state = finish, load_state
        self._open_message: str | None = None
        self._sent_text = ""
        self._started = started

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def write(text: str, is_last: bool = False) -> None:
            with suppress(OSError):
                body = {"body": text.encode(), "more_body": not is_last}
                await send({"type": "http.response.body", **body})

        headers = [(b"content-type", b"text/event-stream"), (b"x-accel-buffering", b"no")]
        with suppress(OSError):
            await send({"type": "http.response.start", "status": 200, "headers": headers})
        encoder = EventEncoder()
        async for event in self._events():
            await write(encoder.encode(event) if event else ": keep-alive\n\n")
        await write("", is_last=True)

    async def _events(self) -> AsyncIterator[agui.BaseEvent | None]:
        """None stands for a silence."""
        queue: asyncio.Queue[events.Event | None] = asyncio.Queue()
        turn = asyncio.create_task(self._finish(queue.put_nowait))
        turn.add_done_callback(lambda _: queue.put_nowait(None))
        yield agui.RunStartedEvent(**self._ids)
        while True:
            try:
                async with asyncio.timeout(KEEP_ALIVE_SECONDS):
                    event = await queue.get()
            except TimeoutError:
                yield None
                continue
            if event is None:
                break
            is_first = isinstance(event, events.Text) and not self._sent_text
            for translated in self._translated(event):
                yield translated
            if is_first:
                waited = round((time.monotonic() - self._started) * 1000)
                logger.info("first token", extra=measured({"FirstToken": waited}))
            if isinstance(event, events.ToolFinished) and event.has_written:
                yield await self._state()
        async for last in self._ending(turn):
            yield last

    async def _ending(self, turn: "asyncio.Task[Message]") -> AsyncIterator[agui.BaseEvent | None]:
        try:
            reply = turn.result()
        except Exception as error:
            log_fault(error)
            if self._open_message:
                yield agui.TextMessageEndEvent(message_id=self._open_message)
            if isinstance(error, ShingleError):
                yield agui.RunErrorEvent(message=error.detail, code=error.code)
            else:
                yield agui.RunErrorEvent(
                    message=fault_detail(self._correlation_id), code="internal_error"
                )
            return
        # What has not been streamed: a fixed reply whole, or the notice that one is unfinished.
        rest = f"\n\n{reply.content}" if reply.error and self._sent_text else reply.content
        for event in self._translated(events.Text(reply.id, rest.removeprefix(self._sent_text))):
            yield event
        yield agui.TextMessageEndEvent(message_id=reply.id)
        stored = reply.model_dump(mode="json")
        yield agui.CustomEvent(name="message", value=stored)
        yield await self._state()
        if reply.error:
            yield agui.RunErrorEvent(message=reply.content, code=reply.error.code)
        else:
            yield agui.RunFinishedEvent(**self._ids, result={"message": stored})

    def _translated(self, event: events.Event) -> Iterator[agui.BaseEvent]:
        if isinstance(event, events.ToolFinished):
            yield agui.ToolCallResultEvent(
                message_id=f"{event.call_id}-result",
                tool_call_id=event.call_id,
                content=event.content,
            )
            return
        if self._open_message is None:
            self._open_message = event.message_id
            yield agui.TextMessageStartEvent(message_id=event.message_id, role="assistant")
        if isinstance(event, events.ToolStarted):
            yield agui.ToolCallStartEvent(
                tool_call_id=event.call_id,
                tool_call_name=event.name,
                parent_message_id=event.message_id,
            )
            yield agui.ToolCallArgsEvent(tool_call_id=event.call_id, delta=json.dumps(event.input))
            yield agui.ToolCallEndEvent(tool_call_id=event.call_id)
        elif event.delta:
            self._sent_text += event.delta
            yield agui.TextMessageContentEvent(message_id=event.message_id, delta=event.delta)

    async def _state(self) -> agui.BaseEvent | None:
        try:
            state = await run_in_threadpool(self._load_state)
        except Exception as error:  # the reply matters more than the state beside it
            log_fault(error)
            return None
        return agui.StateSnapshotEvent(snapshot=state.model_dump(mode="json"))
