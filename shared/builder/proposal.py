"""A proposal as stored, and as the owner reads it."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Literal

from shared.builder.grounds import kept_claims
from shared.builder.placement import (
    Placement,
    SegmentPosition,
    Stance,
    line_of,
    placement_of,
    position_of,
)
from shared.business.assumptions import Assumption
from shared.business.settings import AdvisorConfig
from shared.business.workspace import Workspace
from shared.catalog.editions import load_offer
from shared.catalog.edits import Edits, with_edits
from shared.catalog.live import Sign, live_offer
from shared.catalog.offer import Offer, Package, Segment, year_of
from shared.catalog.playbook import Playbook, playbook_of
from shared.core.config import Engine
from shared.core.model import Model
from shared.core.numbers import Computed
from shared.core.text import listed
from shared.pricing.explain import Rule, rule_behind, why_this_price, why_this_rate
from shared.pricing.ladder import describe_ladder
from shared.pricing.plan import Plan, plan_of
from shared.pricing.year import Terms
from shared.research.claims import ClaimView
from shared.research.market import Market
from shared.store.records import Record
from shared.store.tenant import TenantStore

Status = Literal["pending_review", "approved", "rejected", "archived"]

# How long it has waited at the first reminder, at the second, and when it is archived.
WAITS = (timedelta(hours=24), timedelta(hours=72), timedelta(days=7))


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
    market: Market  # without its claims, which are an item each
    stances: dict[str, Stance] = {}  # noqa: RUF012 - the model is frozen; by segment
    assumptions: tuple[Assumption, ...]
    advisor: AdvisorConfig
    feedback: str | None = None
    decided_by: str | None = None  # the request that approved or rejected it
    reopened_at: datetime | None = None
    reopened_by: str | None = None  # the request
    reminders: int = 0

    def key(self) -> tuple[str, ...]:
        return (self.id,)

    def due_at(self) -> datetime | None:
        is_waiting = self.status == "pending_review"
        return self.waiting_since + WAITS[self.reminders] if is_waiting else None

    @property
    def waiting_since(self) -> datetime:
        return self.reopened_at or self.created_at


class ExplainedPackage(Package):
    floor_price: Computed
    price_rule: Rule
    why_this_price: str
    market: Placement | None


class PlacedMarket(Market):
    positions: tuple[SegmentPosition, ...]


class Ladder(Model):
    segment_id: str
    advice: str


class Repriced(Model):
    """All of a proposal that an edit can change."""

    segments: tuple[Segment, ...]
    packages: tuple[ExplainedPackage, ...]
    terms: Terms
    plan: Plan
    why_this_rate: str
    ladders: tuple[Ladder, ...]


class ProposalView(Repriced):
    id: str
    engine: Engine
    status: Status
    created_at: datetime
    currency: str
    storefront: Sign
    market: PlacedMarket
    playbook: Playbook
    advisor: AdvisorConfig
    assumptions: tuple[Assumption, ...]
    feedback: str | None
    replaces: Offer | None  # the live catalog that approval would take down


def view_proposal(workspace: Workspace, proposal_id: str) -> ProposalView:
    store = workspace.store
    proposal = store.get(Proposal, proposal_id)
    priced = reprice(proposal, load_offer(store, proposal.approved_edition or proposal.edition))
    claims = [claim.view(workspace.now()) for claim in kept_claims(store, proposal.id)]
    return ProposalView(
        **dict(priced),
        id=proposal.id,
        engine=proposal.engine,
        status=proposal.status,
        created_at=proposal.created_at,
        currency=proposal.terms.currency,
        storefront=proposal.sign,
        market=_placed(proposal, priced, claims),
        playbook=playbook_of(store, proposal.id),
        advisor=proposal.advisor,
        assumptions=proposal.assumptions,
        feedback=proposal.feedback,
        replaces=live_offer(store) if proposal.status == "pending_review" else None,
    )


def edited_offer(store: TenantStore, proposal: Proposal, edits: Edits) -> Offer:
    return with_edits(load_offer(store, proposal.edition), edits, proposal.terms.currency)


def reprice(proposal: Proposal, offer: Offer) -> Repriced:
    """The plan and its explanations are computed here, so they always fit the packages."""
    benchmarks = proposal.market.benchmarks
    lines = [line_of(package, package.price, benchmarks) for package in offer.packages]
    year = year_of(proposal.terms, offer.segments, lines)
    plan = plan_of(year)
    packages = tuple(
        ExplainedPackage.model_construct(
            **dict(package),
            floor_price=planned.floor_price,
            price_rule=rule_behind(package.price, year.floor_of(line), line, plan.currency),
            why_this_price=why_this_price(year, line, package.price),
            market=placement_of(package, benchmarks),
        )
        for package, line, planned in zip(offer.packages, year.lines, plan.packages, strict=True)
    )
    return Repriced(
        segments=offer.segments,
        packages=packages,
        terms=year.terms,
        plan=plan,
        why_this_rate=why_this_rate(year),
        ladders=tuple(_ladders(offer)),
    )


def _ladders(offer: Offer) -> Iterator[Ladder]:
    for segment in offer.segments:
        values = [package.sale_value for package in offer.packages_for(segment.id) if package.tier]
        if advice := describe_ladder(values):
            yield Ladder(segment_id=segment.id, advice=advice)


def _placed(proposal: Proposal, priced: Repriced, claims: Sequence[ClaimView]) -> PlacedMarket:
    market = proposal.market
    caveats = [w.detail for w in priced.plan.warnings if w.code == "goal_above_market"]
    caveats += market.caveats
    if unsourced := [figure for stance in proposal.stances.values() for figure in stance.unsourced]:
        caveats.append(f"Unsourced: nothing supports {listed(unsourced, 'or')} in the positions.")
    counted_on = {id_ for benchmark in market.benchmarks for id_ in benchmark.claim_ids}
    if old := [claim for claim in claims if claim.is_expired and claim.id in counted_on]:
        age = max(old, key=lambda claim: claim.age_days).age_in_words
        caveats.append(f"Some market prices here were checked {age}, and may have changed since.")

    def position(segment: Segment) -> SegmentPosition:
        placements = [p.market for p in priced.packages if p.segment_id == segment.id]
        return position_of(segment, placements, proposal.stances.get(segment.id))

    return PlacedMarket(
        claims=tuple(claims),
        benchmarks=market.benchmarks,
        confidence=market.confidence,
        caveats=tuple(caveats),
        positions=tuple(map(position, priced.segments)),
    )
