import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, TemporaryFile

from infra.local.engine import EngineChoice
from infra.local.server import serving


@dataclass
class Result:
    name: str
    value: float
    limit: float | None
    basis: str
    unit: str = "×"

    def __str__(self):
        verdict = "" if self.limit is None else "met" if self.value <= self.limit else "MISSED"
        target = "" if self.limit is None else f"≤ {self.limit:g}{self.unit}"
        figure = f"{self.value:.2f}{self.unit}"
        return f"{self.name:<52}{figure:>10}  {target:<9}{verdict:<8}{self.basis}"


def ratio(name, seconds, baseline, limit):
    return Result(
        name, seconds / baseline, limit, f"{seconds * 1000:.1f} ms / {baseline * 1000:.1f} ms"
    )


def timed(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def calls_in(stack, work):
    """How many calls to the table it makes."""
    calls, events = [], stack.services.table._client.meta.events
    events.register("before-call", count := lambda model, **_: calls.append(model.name))
    work()
    events.unregister("before-call", count)
    return len(calls)


def medians(rounds, *samplers):
    """Samplers take turns, so that drift falls on all alike. The first round only warms up."""
    samples = [[sample() for sample in samplers] for _ in range(rounds + 1)]
    return [median(column) for column in zip(*samples[1:], strict=True)]


@contextmanager
def local_stack(**choice):
    with (
        TemporaryDirectory() as data,
        TemporaryFile("a+") as log,
        serving(Path(data), 0, log, EngineChoice(**choice)) as running,
    ):
        yield running
