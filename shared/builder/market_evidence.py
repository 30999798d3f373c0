"""The market behind a proposal. It keeps its own copies of claims, whatever becomes of them."""

from collections.abc import Iterable, Sequence

from shared.builder.proposal import Proposal
from shared.builder.trial import Trial
from shared.business.workspace import Workspace
from shared.catalog.as_answers import answers_of
from shared.catalog.catalog import Catalog
from shared.catalog.pointer import BusinessDetails, CatalogPointer
from shared.pricing.terms import Terms
from shared.research.answering.capsule import Gathered
from shared.research.claims import Claim, Match, bearing_on, claims_about, fresh, with_matches
from shared.research.market.benchmarks import benchmarks_in, confidence_in
from shared.research.market.comparison import Comparison
from shared.research.market.overview import disagreements, doubts
from shared.research.market.records import Benchmark, Market
from shared.research.neighbours.neighbour import SuggestedSite, neighbours_of, sites_of, waiting
from shared.research.subject import Subject, subject_of
from shared.store.records import Record
from shared.store.tenant import TenantStore

_NO_EVIDENCE = (
    "There is no market evidence behind these prices: they rest on your goal alone, and "
    "are never set below what you charge now. If you know what others near you charge, "
    "add those prices and build again."
)
_RESEARCH_FAILED = (
    "The research on prices failed, so these prices have not been compared with your market. They "
    "rest on your goal alone, and are never set below what you charge now. Build again later, or "
    "add prices that you have seen."
)


class KeptClaim(Record):
    KIND = "kept-claim"

    proposal_id: str
    claim: Claim

    def key(self) -> tuple[str, ...]:
        return (self.proposal_id, self.claim.id)


def kept_claims(store: TenantStore, proposal_id: str) -> list[Claim]:
    return [kept.claim for kept in store.all(KeptClaim, proposal_id)]


def keep_market_evidence(workspace: Workspace, proposal_id: str, gathered: Gathered) -> Market:
    """Store the claims, an item each. Returns the rest of the market."""
    subject, current = gathered.inquiry.subject, fresh(gathered.claims, gathered.now)
    fallbacks = {id_ for query in gathered.queries for id_ in query.findings.claim_ids}
    kept = [c for c in gathered.claims if c.is_fresh(gathered.now) or c.id in fallbacks]
    workspace.store.discard(KeptClaim, proposal_id)
    workspace.store.stage([KeptClaim(proposal_id=proposal_id, claim=claim) for claim in kept])
    return _market(current, subject, gathered.gaps(), gathered.has_failed_on_prices)


def market_now(
    workspace: Workspace, proposal: Proposal, trial: Trial
) -> tuple[Market, list[Claim]]:
    """While a proposal waits, what has been found or matched since it was built counts too."""
    kept = kept_claims(workspace.store, proposal.id)
    if proposal.status != "pending_review":
        return proposal.market, kept
    subject = _subject_for(trial.details, trial.catalog, trial.terms)
    stored = workspace.store.together(Claim, Match)
    current = fresh(bearing_on(stored.all(Claim), subject), workspace.now())
    known = {claim.id for claim in kept}
    later = [claim for claim in current if claim.id not in known]
    counted = with_matches([*fresh(kept, proposal.created_at), *later], stored.all(Match))
    if counted != fresh(kept, proposal.created_at):
        has_failed = proposal.market.has_research_failed
        return _market(counted, subject, has_failed=has_failed), [*kept, *later]
    return proposal.market, kept


def suggested_sites(
    workspace: Workspace, proposal: Proposal, trial: Trial
) -> tuple[SuggestedSite, ...]:
    if proposal.status != "pending_review":
        return ()
    subject, now = _subject_for(trial.details, trial.catalog, trial.terms), workspace.now()
    return sites_of(waiting(neighbours_of(workspace.store, subject), now), subject, now)


def live_benchmarks(
    workspace: Workspace, pointer: CatalogPointer, catalog: Catalog
) -> Sequence[Benchmark]:
    subject = _subject_for(pointer.details, catalog, pointer.terms)
    return _market(
        fresh(claims_about(workspace.store, subject), workspace.now()), subject
    ).benchmarks


def _subject_for(details: BusinessDetails, catalog: Catalog, terms: Terms) -> Subject:
    return subject_of(answers_of(details, catalog).but(currency=terms.currency))


def _market(
    current: Sequence[Claim], subject: Subject, gaps: Iterable[str] = (), has_failed: bool = False
) -> Market:
    comparison = Comparison(current, subject)
    found = benchmarks_in(comparison)
    benchmarks = [b for b in found if b.relation != "other" and b.currency == subject.currency]
    caveats = [*disagreements(found), *doubts(found, comparison), *gaps]
    if not benchmarks:
        caveats.insert(0, _RESEARCH_FAILED if has_failed else _NO_EVIDENCE)
    return Market(
        benchmarks=tuple(benchmarks),
        confidence=confidence_in(benchmarks, subject.currency),
        caveats=tuple(caveats),
        has_research_failed=has_failed,
    )
