"""A build, what it was asked for, and what its stages have made so far."""

from datetime import datetime, timedelta
from typing import Literal, Self

from shared.builder.withheld import Withheld
from shared.business.assumptions import Assumption
from shared.catalog.catalog import Segment
from shared.core.config import Engine
from shared.core.model import Model
from shared.research.market.placement import Stance
from shared.research.market.records import Market
from shared.store.records import Record

Stage = Literal["research", "segments", "packages", "playbook", "advisor"]
Status = Literal["queued", "running", "completed", "failed"]

PROGRESS: dict[Stage, int] = {
    "research": 10,
    "segments": 30,
    "packages": 50,
    "playbook": 70,
    "advisor": 90,
}
STAGES = tuple(PROGRESS)
STAGE_IN_WORDS: dict[Stage, str] = {
    "research": "Market research",
    "segments": "Customer segments",
    "packages": "Packages and prices",
    "playbook": "Marketing playbook",
    "advisor": "Advisor configuration",
}
TIME_LIMIT = timedelta(minutes=30)


class BuildRun(Model):
    """The state machine's state: ids only."""

    tenant_id: str
    build_id: str
    attempt: int
    correlation_id: str

    @property
    def name(self) -> str:
        """Of its execution, and of its research."""
        return f"{self.build_id}-{self.attempt}"


class Failure(Model):
    code: str
    detail: str
    retryable: bool


class Work(Model):
    """What finished stages hand to later ones."""

    research_id: str | None = None
    market: Market | None = None  # without its claims, which are an item each
    stances: dict[str, Stance] = {}  # noqa: RUF012 - the model is frozen; by segment
    segments: tuple[Segment, ...] = ()
    edition: str | None = None
    assumptions: tuple[Assumption, ...] = ()
    withheld: tuple[Withheld, ...] = ()


class StageView(Model):
    name: Stage
    label: str
    progress: int
    status: Literal["waiting", "running", "done", "failed"]


class BuildView(Model):
    id: str
    engine: Engine
    status: Status
    stage: Stage
    progress: int
    stages: tuple[StageView, ...]
    research_id: str | None
    proposal_id: str | None
    error: Failure | None


class Build(Record):
    KIND = "build"

    id: str
    engine: Engine = "guided"
    status: Status = "queued"
    stage: Stage = "research"  # the first that has not finished, or the last
    # Each execution carries its attempt, so one that has been replaced can do nothing.
    attempt: int = 1
    started_by: str  # the request behind this attempt
    deadline: datetime
    error: Failure | None = None
    setback: Failure | None = None  # why the stage now being retried last failed
    work: Work = Work()

    def key(self) -> tuple[str, ...]:
        return (self.id,)

    def due_at(self) -> datetime | None:
        return self.deadline if self.is_unfinished else None

    @property
    def is_unfinished(self) -> bool:
        return self.status in ("queued", "running")

    def is_overdue(self, now: datetime) -> bool:
        return self.is_unfinished and now > self.deadline

    def failed(self, failure: Failure) -> Self:
        return self.but(status="failed", error=failure)

    def timed_out(self) -> Self:
        detail = f"The build ran out of time at “{STAGE_IN_WORDS[self.stage]}”. Retry it."
        return self.failed(Failure(code="timed_out", detail=detail, retryable=True))

    def attempted_again(self, request_id: str, now: datetime, engine: Engine) -> Self:
        return self.but(
            status="queued" if self.stage == "research" else "running",
            attempt=self.attempt + 1,
            started_by=request_id,
            deadline=now + TIME_LIMIT,
            engine=engine,
            error=None,
            setback=None,
        )

    def view(self) -> BuildView:
        progress = {"queued": 0, "completed": 100}.get(self.status, PROGRESS[self.stage])
        return BuildView(
            id=self.id,
            engine=self.engine,
            status=self.status,
            stage=self.stage,
            progress=progress,
            stages=tuple(self._stage_view(stage, progress) for stage in STAGES),
            research_id=self.work.research_id,
            proposal_id=self.id if self.status == "completed" else None,
            error=self.error,
        )

    def _stage_view(self, stage: Stage, progress: int) -> StageView:
        status: Literal["waiting", "running", "done", "failed"]
        if PROGRESS[stage] == progress:
            status = "failed" if self.status == "failed" else "running"
        else:
            status = "done" if PROGRESS[stage] < progress else "waiting"
        label = STAGE_IN_WORDS[stage]
        return StageView(name=stage, label=label, progress=PROGRESS[stage], status=status)
