"""A hundred owners chatting, twenty builds at once, and the memory that the local run takes."""

import asyncio
import random
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import anthropic
import httpx2
import psutil

from shared.llm.models import JOBS
from tests.bench.chat import FIRST_TOKEN, REPLY, SAID, chat_at
from tests.bench.measuring import Result, ratio
from tests.claude.designs import designer
from tests.claude.searches import researcher, search_in
from tests.claude.server import KEY, Answer, scripted_claude
from tests.owners import Owner, run_input
from tests.processes import Server

OWNERS, ARRIVING_OVER, ROUNDS, BUILDS = 100, 10, 3, 20
COOLING = 135  # seconds after which the emulator has ended every idle Lambda


@contextmanager
def server_on(claude):
    options = ["--engine", "claude", "--model-url", claude.url]
    with TemporaryDirectory() as folder:
        server = Server(Path(folder) / "data", *options, ANTHROPIC_API_KEY=KEY)
        try:
            yield server
        finally:
            server.stop(signal.SIGINT)


def megabytes(server):
    """The resident sizes of all its processes, added up, so a shared library counts many times."""
    total = 0
    for process in (server.process, *server.process.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 2**20


def with_peak(server, work):
    with ThreadPoolExecutor(1) as pool:
        done, peak = pool.submit(work), 0
        while not done.done():
            peak = max(peak, megabytes(server))
            time.sleep(0.5)
    return done.result(), peak


async def through_shingle(http, chat):
    started, first, last = time.perf_counter(), None, ""
    request = {"json": run_input(SAID), "headers": chat.owner.headers}
    async with http.stream("POST", chat.stream_path, **request) as run:
        async for line in run.aiter_lines():
            last = line or last
            if first is None and "TEXT_MESSAGE_CONTENT" in line:
                first = time.perf_counter() - started
    assert "RUN_FINISHED" in last, last
    return first


async def through_the_sdk(sdk, _chat):
    started, first = time.perf_counter(), None
    messages = [{"role": "user", "content": [{"type": "text", "text": SAID}]}]
    request = {"model": JOBS["chat"].price.model, "max_tokens": 100, "messages": messages}
    async with sdk.messages.stream(**request) as run:
        async for _ in run.text_stream:
            first = first or time.perf_counter() - started
    return first


async def p95(turn, client, chats, seed):
    """Arrivals are at random, so some come in bursts. Both sides get the same ones."""
    chance = random.Random(seed)

    async def arriving(chat, after):
        await asyncio.sleep(after)
        return await turn(client, chat)

    waits = (arriving(chat, chance.uniform(0, ARRIVING_OVER)) for chat in chats)
    return quantiles(await asyncio.gather(*waits), n=20)[-1]


async def both_sides(server, claude, chats):
    async with (
        httpx2.AsyncClient(base_url=server.url, trust_env=False, timeout=60) as http,
        anthropic.AsyncAnthropic(api_key=KEY, base_url=claude.url) as sdk,
    ):
        sides = ((through_shingle, http), (through_the_sdk, sdk))
        rounds = [[await p95(*side, chats, seed) for side in sides] for seed in range(ROUNDS)]
    return [median(column) for column in zip(*rounds, strict=True)]


def build_all(server):
    owners = [Owner(server.http) for _ in range(BUILDS)]
    for owner in owners:
        owner.patience, owner.pause = 600, 1
    with ThreadPoolExecutor(BUILDS) as pool:
        return list(pool.map(Owner.propose, owners))


def measure():
    with scripted_claude() as claude, server_on(claude) as server:
        claude.checks_requests = False
        server.http.post("/local/sweep").raise_for_status()  # its Lambda is always warm
        yield Result("Memory of the local run, idle", megabytes(server), 400, "", " MB")

        chats = [chat_at(server.http, claude, 2) for _ in range(OWNERS)]
        claude.otherwise = lambda _: Answer(REPLY, delay=FIRST_TOKEN)
        times, peak = with_peak(server, lambda: asyncio.run(both_sides(server, claude, chats)))
        yield ratio("First token at p95, 100 owners / the bare SDK's", *times, 1.5)
        yield Result("Memory of the local run, 100 owners chatting", peak, None, "", " MB")

        claude.otherwise = lambda r: researcher(r) if search_in(r) else designer(r)
        started = time.perf_counter()
        proposals, peak = with_peak(server, lambda: build_all(server))
        took = f"in {time.perf_counter() - started:.0f} s"
        yield Result("Of 20 builds at once, those unfinished", BUILDS - len(proposals), 0, took, "")
        yield Result("Memory of the local run, 20 builds", peak, None, "", " MB")
        time.sleep(COOLING)
        yield Result("Memory of the local run, idle again", megabytes(server), 400, "", " MB")
