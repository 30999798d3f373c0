"""An import's prices beside the market's."""

from dataclasses import replace
from typing import Literal

from shared.aws.workflow import Launcher
from shared.business.workspace import Workspace
from shared.core.config import Config
from shared.core.errors import Conflict
from shared.imports.batch import Import
from shared.imports.comparison import Compared, MarketCheck
from shared.imports.draft import Draft, Entry
from shared.research.answering.report import report_on
from shared.research.claims import claims_about, fresh
from shared.research.market.benchmarks import benchmarks_of
from shared.research.market.records import ONE_SALE, Benchmark
from shared.research.subject import Sold, Subject, subject_of
from shared.research.web.coordinator import Request, start_research
from shared.research.web.ticket import ticket_for_topics
from shared.store.tenant import again_if_stale

_MOST_SEARCHED = 5
_MOST_COMPARED = 100


def check_market(
    workspace: Workspace, launcher: Launcher, config: Config, import_id: str, is_afresh: bool
) -> None:
    """Fresh claims are reused, and nothing is searched, unless they say nothing of these rows."""
    draft = Draft.load(workspace.store, import_id)
    if draft.status in ("reading", "failed"):
        raise Conflict(f"import_{draft.status}", "There are no rows to check yet.")
    queries = [f"{entry.name} price" for entry in _checked(draft)[:_MOST_SEARCHED]]
    is_known = not is_afresh and bool(_compared(workspace, draft))
    ticket = ticket_for_topics(
        {"pricing": "What others charge"}, queries, is_afresh, reuses=is_known
    )
    answers = draft.business.profile.answers
    request = Request(workspace.request_id, ticket, answers, config.engine, _subject(draft))
    # With no session, because the comparison is the answer, and not research's own.
    inquiry = start_research(replace(workspace, session_id=None), launcher, request, config)
    _remember(workspace, import_id, inquiry.id)


def market_check_of(workspace: Workspace, draft: Draft) -> MarketCheck | None:
    if (research_id := draft.batch.research_id) is None:
        return None
    status = report_on(workspace, research_id).status
    return MarketCheck(research_id=research_id, status=status, rows=_compared(workspace, draft))


@again_if_stale
def _remember(workspace: Workspace, import_id: str, research_id: str) -> None:
    batch = workspace.store.get(Import, import_id)
    workspace.store.commit(batch.but(research_id=research_id))


def _checked(draft: Draft) -> list[Entry]:
    return [e for e in draft.entries if e.price and e.name and e.action != "later"][:_MOST_COMPARED]


def _service_id(entry: Entry) -> str:
    """A row for a service that the owner already has takes the matches that they made for it."""
    same = (one for one in entry.matches if one.name.casefold() == entry.name.casefold())
    held = entry.matches[0] if entry.action == "update" else next(same, None)
    return held.id if held else entry.id


def _subject(draft: Draft) -> Subject:
    sold = tuple(Sold.of(e, _service_id(e), e.hours) for e in _checked(draft))
    subject = subject_of(draft.business.profile.answers)
    return subject.but(services=sold, currency=draft.currency)


def _compared(workspace: Workspace, draft: Draft) -> tuple[Compared, ...]:
    subject, now = _subject(draft), workspace.now()
    claims = {claim.id: claim for claim in fresh(claims_about(workspace.store, subject), now)}
    benchmarks = [b for b in benchmarks_of([*claims.values()], subject) if b.relation != "other"]

    def compared(entry: Entry, found: Benchmark) -> Compared:
        assert entry.price
        cited = [claims[id_].view(now) for id_ in found.claim_ids]
        position: Literal["below", "within", "above"] = "within"
        if found.low is not None and entry.price < found.low:
            position = "below"
        elif found.high is not None and entry.price > found.high:
            position = "above"
        age = max(cited, key=lambda claim: claim.age_days).age_in_words
        told = f"{entry.name}, at {entry.shown()}, is {position} the market's {found.shown()}"
        return Compared(
            row_id=entry.id,
            name=entry.name,
            position=position,
            benchmark=found,
            claims=tuple(cited),
            in_words=f"{told} ({found.confidence} confidence, checked {age}).",
        )

    def is_for(found: Benchmark, entry: Entry) -> bool:
        is_same_unit = found.per == entry.per or {found.per, entry.per} <= set(ONE_SALE)
        return is_same_unit and (found.service_id, found.currency) == (
            _service_id(entry),
            entry.currency,
        )

    pairs = ((e, next((b for b in benchmarks if is_for(b, e)), None)) for e in _checked(draft))
    return tuple(compared(entry, found) for entry, found in pairs if found)
