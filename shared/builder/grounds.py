"""The claims that a proposal was built on. It keeps its own copies, whatever becomes of them."""

from shared.business.workspace import Workspace
from shared.research.benchmarks import benchmarks_of, confidence_in
from shared.research.capsule import Gathered
from shared.research.claims import Claim, fresh
from shared.research.market import Market, disagreements, doubts
from shared.store.records import Record
from shared.store.tenant import TenantStore


class KeptClaim(Record):
    KIND = "kept-claim"

    proposal_id: str
    claim: Claim

    def key(self) -> tuple[str, ...]:
        return (self.proposal_id, self.claim.id)


def kept_claims(store: TenantStore, proposal_id: str) -> list[Claim]:
    return [kept.claim for kept in store.all(KeptClaim, proposal_id)]


def keep_grounds(workspace: Workspace, proposal_id: str, gathered: Gathered) -> Market:
    """Store the claims, an item each. Returns the rest of the market."""
    subject, current = gathered.inquiry.subject, fresh(gathered.claims, gathered.now)
    fallbacks = {id_ for query in gathered.queries for id_ in query.findings.claim_ids}
    kept = [c for c in gathered.claims if c.is_fresh(gathered.now) or c.id in fallbacks]
    workspace.store.discard(KeptClaim, proposal_id)
    workspace.store.stage([KeptClaim(proposal_id=proposal_id, claim=claim) for claim in kept])
    found = benchmarks_of(current, subject)
    benchmarks = [b for b in found if b.relation != "other" and b.currency == subject.currency]
    caveats = [*disagreements(found), *doubts(found, current, subject), *gathered.gaps()]
    if not benchmarks:
        caveats.insert(
            0,
            "There is no market evidence behind these prices: they rest on your goal alone, and "
            "are never set below what you charge now. If you know what others near you charge, "
            "add those prices and build again.",
        )
    return Market(
        benchmarks=tuple(benchmarks),
        confidence=confidence_in(benchmarks, subject.currency),
        caveats=tuple(caveats),
    )
