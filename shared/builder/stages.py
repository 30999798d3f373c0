"""The five stages. Each saves its work and moves the build on, in one transaction."""

from collections.abc import Callable
from dataclasses import dataclass

from shared.builder.build import STAGE_IN_WORDS, STAGES, Build, BuildRun, Failure, Stage, Work
from shared.builder.designer import Designer
from shared.builder.market_evidence import keep_market_evidence
from shared.builder.priced_catalog import priced_catalog
from shared.builder.proposal import Proposal
from shared.builder.starting import fail_build
from shared.builder.tiers import tier_notes
from shared.business.journey import load_journey
from shared.business.notifications import notice
from shared.business.persona import AdvisorConfig
from shared.business.segment import SegmentFields
from shared.business.settings import persona_of
from shared.business.workspace import Workspace
from shared.catalog.brief import Brief, load_brief
from shared.catalog.catalog import Segment
from shared.catalog.editions import load_catalog, new_edition
from shared.catalog.playbook import PlaybookPage
from shared.catalog.pointer import business_details_of
from shared.core.config import Engine, Limits
from shared.core.errors import ShingleError, Stale
from shared.core.text import listed
from shared.llm.faults import ClaudeFault
from shared.research.answering.report import gather
from shared.research.web.coordinator import Request, close, plan
from shared.research.web.inquiry import Query
from shared.research.web.ticket import ticket_for_build
from shared.store.records import Change
from shared.store.tenant import again_if_stale

DesignerFor = Callable[[Engine], Designer]


@dataclass(frozen=True)
class _Job:
    workspace: Workspace
    designer_for: DesignerFor
    build: Build
    brief: Brief

    @property
    def designer(self) -> Designer:
        return self.designer_for(self.build.engine)

    @property
    def catalog_designer(self) -> Designer:
        return self.designer if self.brief.is_open_to_design else self.designer_for("guided")

    def finish(self, work: Work, *changes: Change) -> None:
        later = STAGES[STAGES.index(self.build.stage) + 1 :]
        done = self.build.but(work=work, setback=None, status="running" if later else "completed")
        self.workspace.store.commit(done.but(stage=later[0]) if later else done, *changes)


@again_if_stale
def open_research(workspace: Workspace, run: BuildRun, limits: Limits) -> list[str]:
    """Begin the first stage. Returns the ids of the queries that still need an answer."""
    store = workspace.store
    build = store.get(Build, run.build_id)
    if not _is_due(build, run, "research"):
        return []
    if build.status == "queued":
        # Each attempt has its own ticket. What an earlier one found, it takes from the cache.
        answers = load_brief(store, build.id).answers
        ticket = ticket_for_build(answers)
        request = Request(run.name, ticket, answers, build.engine)
        inquiry, queries = plan(workspace, request, limits)
        work = build.work.but(research_id=inquiry.id)
        store.commit(
            build.but(status="running", work=work),
            inquiry.but(is_for_build=True),
            *queries,
        )
    return [query.id for query in store.all(Query, run.name) if query.is_open]


@again_if_stale
def run_stage(workspace: Workspace, designer_for: DesignerFor, run: BuildRun, stage: Stage) -> bool:
    """Do a stage unless it is done already. Returns whether this execution should go on."""
    store = workspace.store
    build = store.get(Build, run.build_id)
    if not _is_due(build, run, stage):
        return build.attempt == run.attempt and build.status != "failed"
    try:
        _WORK[stage](_Job(workspace, designer_for, build, load_brief(store, build.id)))
    except ShingleError as error:
        if error.retryable and not isinstance(error, ClaudeFault):
            raise
        if store.get(Build, build.id).version != build.version:
            # A second run of this stage got there first, which is no fault in the build.
            raise Stale from error
        if error.code == "total_cap_reached":
            store.commit(build.but(engine="guided"))
            return run_stage(workspace, designer_for, run, stage)
        failure = Failure(code=error.code, detail=error.detail, retryable=error.retryable)
        if isinstance(error, ClaudeFault):
            if error.is_passing:
                store.commit(build.but(setback=failure))
                raise
            failure = _advised(failure, build, run)
        fail_build(workspace, build.id, run.attempt, failure)
        return False
    return True


def give_up(workspace: Workspace, run: BuildRun) -> None:
    """Record that a stage used up its retries."""
    build = workspace.store.get(Build, run.build_id)
    unknown = Failure(
        code="stage_failed", detail="Something went wrong on Shingle's side.", retryable=True
    )
    fail_build(workspace, build.id, run.attempt, _advised(build.setback or unknown, build, run))


def _advised(failure: Failure, build: Build, run: BuildRun) -> Failure:
    """With where it happened, and the ways forward that can help."""
    ways = ["retry the build"] if failure.retryable else []
    ways += ["finish it with the guided engine"] if build.engine == "claude" else []
    detail = (
        f"The build stopped at “{STAGE_IN_WORDS[build.stage]}”. {failure.detail} Everything before "
        f"that is saved: you can {listed(ways, 'or')}. Support reference: {run.correlation_id}."
    )
    return failure.but(detail=detail)


def _is_due(build: Build, run: BuildRun, stage: Stage) -> bool:
    return build.is_unfinished and build.attempt == run.attempt and build.stage == stage


def _research(job: _Job) -> None:
    workspace, research_id = job.workspace, job.build.work.research_id
    assert research_id  # from open_research
    close(workspace, research_id)
    market = keep_market_evidence(workspace, job.build.id, gather(workspace, research_id))
    journey = load_journey(workspace.store).after("finish_research")
    job.finish(job.build.work.but(market=market), journey)


def _segments(job: _Job) -> None:
    choice = job.catalog_designer.segments(job.brief)
    segments = tuple(
        Segment(**s.fields_of(SegmentFields), id=s.id or job.workspace.new_id())
        for s in choice.segments
    )
    stances = {s.id: stance for s, stance in zip(segments, choice.stances, strict=False)}
    assumptions = tuple(choice.assumptions)
    job.finish(job.build.work.but(segments=segments, stances=stances, assumptions=assumptions))


def _packages(job: _Job) -> None:
    brief, work = job.brief, job.build.work
    design = job.catalog_designer.packages(brief, work.segments)
    benchmarks = work.market.benchmarks if work.market else ()
    catalog = priced_catalog(brief, work.segments, design.packages, benchmarks)
    assumptions = (*work.assumptions, *design.assumptions, *tier_notes(catalog, brief))
    with new_edition(job.workspace, catalog) as edition:
        # The edition holds the segments from here on.
        work = work.but(edition=edition, segments=(), withheld=tuple(design.withheld))
        job.finish(work.but(assumptions=assumptions))


def _playbook(job: _Job) -> None:
    assert job.build.work.edition  # from the stage before
    catalog = load_catalog(job.workspace.store, job.build.work.edition)
    baseline = job.brief.baseline
    kept = job.workspace.store.all(PlaybookPage, baseline.pointer.proposal_id) if baseline else []
    written = {one.page.segment_id for one in kept}
    pages, notes, withheld = job.designer.playbook(
        job.brief, catalog, [s for s in catalog.segments if s.id not in written]
    )
    work = job.build.work
    work = work.but(assumptions=(*work.assumptions, *notes), withheld=(*work.withheld, *withheld))
    job.finish(work, *(PlaybookPage(proposal_id=job.build.id, page=page) for page in pages))


def _advisor(job: _Job) -> None:
    workspace, brief, work = job.workspace, job.brief, job.build.work
    assert work.edition
    assert work.market
    focus = job.designer.focus(brief, load_catalog(workspace.store, work.edition))
    proposal = Proposal(
        id=job.build.id,
        engine=job.build.engine,
        created_at=workspace.now(),
        edition=work.edition,
        terms=brief.terms,
        current_revenue=brief.answers.current_revenue,
        details=business_details_of(brief.answers),
        market=work.market,
        stances=work.stances,
        assumptions=tuple(
            dict.fromkeys((*brief.assumptions, *work.assumptions, *focus.assumptions))
        ),
        withheld=work.withheld,
        advisor=AdvisorConfig(**dict(persona_of(brief.answers)), focus=tuple(focus.points)),
    )
    journey = load_journey(workspace.store)
    waiting = journey.after("propose")
    name = proposal.details.name
    text = f"The proposal for {name} is ready. Nothing goes live until you approve it."
    job.finish(
        work,
        proposal,
        waiting,
        workspace.audit("proposal.created", journey, waiting),
        notice(workspace, "proposal_ready", text, proposal.id),
    )


_WORK: dict[Stage, Callable[[_Job], None]] = {
    "research": _research,
    "segments": _segments,
    "packages": _packages,
    "playbook": _playbook,
    "advisor": _advisor,
}
