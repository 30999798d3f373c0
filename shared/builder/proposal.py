"""A proposal as stored, and as the owner reads it."""

from datetime import datetime
from typing import Literal

from shared.business.assumptions import Assumption
from shared.business.settings import AdvisorConfig
from shared.catalog.editions import load_offer
from shared.catalog.live import Sign, live_offer
from shared.catalog.offer import Offer, Package, Segment
from shared.catalog.playbook import Playbook, PlaybookPage
from shared.core.config import Engine
from shared.core.model import Model
from shared.core.numbers import Computed
from shared.pricing.explain import why_this_price, why_this_rate
from shared.pricing.ladder import describe_ladder
from shared.pricing.plan import Plan, plan_of
from shared.pricing.year import Terms
from shared.research.market import Market
from shared.store.records import Record
from shared.store.tenant import TenantStore

Status = Literal["pending_review", "approved", "rejected"]


class Proposal(Record):
    KIND = "proposal"

    id: str
    engine: Engine = "guided"
    status: Status = "pending_review"
    created_at: datetime
    edition: str  # as the builder made it
    approved_edition: str | None = None  # with the owner's edits, where there were any
    terms: Terms
    sign: Sign
    market: Market
    assumptions: tuple[Assumption, ...]
    advisor: AdvisorConfig
    feedback: str | None = None
    decided_by: str | None = None  # the request that approved or rejected it

    def key(self) -> tuple[str, ...]:
        return (self.id,)


class ExplainedPackage(Package):
    floor_price: Computed
    why_this_price: str


class Ladder(Model):
    segment_id: str
    advice: str


class ProposalView(Model):
    id: str
    engine: Engine
    status: Status
    created_at: datetime
    currency: str
    storefront: Sign
    segments: tuple[Segment, ...]
    packages: tuple[ExplainedPackage, ...]
    terms: Terms
    plan: Plan
    why_this_rate: str
    ladders: tuple[Ladder, ...]
    market: Market
    playbook: Playbook
    advisor: AdvisorConfig
    assumptions: tuple[Assumption, ...]
    feedback: str | None
    replaces: Offer | None  # the live catalog that approval would take down


def view_proposal(store: TenantStore, proposal_id: str) -> ProposalView:
    proposal = store.get(Proposal, proposal_id)
    return present(
        proposal,
        load_offer(store, proposal.approved_edition or proposal.edition),
        Playbook(segments=tuple(stored.page for stored in store.all(PlaybookPage, proposal.id))),
        live_offer(store) if proposal.status == "pending_review" else None,
    )


def present(
    proposal: Proposal, offer: Offer, playbook: Playbook, replaces: Offer | None
) -> ProposalView:
    """The plan and its explanations are computed here, so they always fit the packages."""
    year = offer.year(proposal.terms)
    plan = plan_of(year)
    packages = tuple(
        ExplainedPackage.model_construct(
            **dict(package),
            floor_price=planned.floor_price,
            why_this_price=why_this_price(year, line, package.price),
        )
        for package, line, planned in zip(offer.packages, year.lines, plan.packages, strict=True)
    )
    ladders = {
        segment.id: describe_ladder(
            [p.sale_value for p in offer.packages_for(segment.id) if p.tier]
        )
        for segment in offer.segments
    }
    return ProposalView(
        id=proposal.id,
        engine=proposal.engine,
        status=proposal.status,
        created_at=proposal.created_at,
        currency=proposal.terms.currency,
        storefront=proposal.sign,
        segments=offer.segments,
        packages=packages,
        terms=year.terms,
        plan=plan,
        why_this_rate=why_this_rate(year),
        ladders=tuple(Ladder(segment_id=key, advice=text) for key, text in ladders.items() if text),
        market=proposal.market,
        playbook=playbook,
        advisor=proposal.advisor,
        assumptions=proposal.assumptions,
        feedback=proposal.feedback,
        replaces=replaces,
    )
