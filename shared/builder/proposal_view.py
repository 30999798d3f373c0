"""A proposal as the owner reads it. It is computed each time, so it always fits the packages."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from pydantic import JsonValue

from shared.builder.assumed import assumptions_now, uncounted_costs
from shared.builder.market_evidence import market_now, suggested_sites
from shared.builder.proposal import Proposal, Status
from shared.builder.proposed_playbook import pages_for
from shared.builder.saved_edits import load_saved, with_saved
from shared.builder.staleness import changed_since
from shared.builder.trial import Trial
from shared.builder.withheld import StatementView, statements_in
from shared.business.assumptions import Assumption
from shared.business.persona import AdvisorConfig
from shared.business.workspace import Workspace
from shared.catalog.answering import load_profile
from shared.catalog.brief import load_brief
from shared.catalog.catalog import Catalog, Package, Segment
from shared.catalog.playbook import Playbook
from shared.catalog.playbook_upkeep import as_shown
from shared.catalog.pointer import BusinessDetails
from shared.catalog.statements import quoted
from shared.catalog.wording import Described, replacing
from shared.core.config import Engine
from shared.core.model import Computed, Model
from shared.core.money import to_minor_unit
from shared.core.text import listed
from shared.pricing.explain import (
    beside_the_takings,
    rule_behind,
    where_things_stand,
    why_this_price,
    why_this_rate,
)
from shared.pricing.ladder import describe_ladder
from shared.pricing.outlook import Check, Outlook, checks_on, outlook_at
from shared.pricing.plan import Plan, plan_of
from shared.pricing.suggest import Rule, starting_prices, suggest
from shared.pricing.terms import Terms
from shared.pricing.ways import WayKind, ways_to_the_goal
from shared.pricing.what_if import Cushion, cushion_of
from shared.pricing.year import Year
from shared.research.claims import ClaimView
from shared.research.market.placement import (
    Placement,
    SegmentPosition,
    placement_of,
    position_of,
    year_in_market,
)
from shared.research.market.records import Market
from shared.research.neighbours.neighbour import SuggestedSite
from shared.store.tenant import TenantStore


class ExplainedPackage(Package):
    floor_price: Computed
    price_rule: Rule
    why_this_price: str
    market: Placement | None


class PlacedMarket(Market):
    positions: tuple[SegmentPosition, ...]
    suggested_sites: tuple[SuggestedSite, ...] = ()  # while the proposal waits


class Ladder(Model):
    segment_id: str
    category: str | None
    advice: str


class WayView(Model):
    """To take it, send its `kind` as `edits.way`."""

    kind: WayKind
    title: str
    detail: str
    revenue: Computed
    take_home: Computed
    outlook: Outlook
    cushion: Cushion | None
    is_taken: bool


class Repriced(Model):
    """All of a proposal that an edit can change."""

    opening: str
    uncounted_costs: str | None  # to be read with the opening, which they would change
    checks: tuple[Check, ...]
    ways: tuple[WayView, ...]
    storefront: BusinessDetails
    segments: tuple[Segment, ...]
    packages: tuple[ExplainedPackage, ...]
    statements: tuple[StatementView, ...]  # of fact, which Claude made and the owner did not
    terms: Terms
    plan: Plan
    why_this_rate: str
    assumptions: tuple[Assumption, ...]
    ladders: tuple[Ladder, ...]
    changes: tuple[Described, ...] | None  # to the live business, removals first
    is_stale: bool
    changed_since: tuple[str, ...]  # why it is stale


class ProposalView(Repriced):
    id: str
    engine: Engine
    status: Status
    created_at: datetime
    currency: str
    market: PlacedMarket
    playbook: Playbook
    advisor: AdvisorConfig
    feedback: str | None
    replaces: Catalog | None  # the live catalog that approval would replace
    edits: dict[str, JsonValue]  # those that are saved, which the rest of this already shows


def view_proposal(workspace: Workspace, proposal_id: str) -> ProposalView:
    store = workspace.store
    proposal = store.get(Proposal, proposal_id)
    trial, edits = Trial.load(store, proposal), dict[str, JsonValue]()
    if proposal.status == "pending_review":
        trial, edits = with_saved(trial, proposal, load_saved(store, proposal.id))
    market, claims = market_now(workspace, proposal, trial)
    priced = _repriced(store, proposal, trial, market)
    pages = (as_shown(page, trial.catalog) for page in pages_for(store, proposal, trial))
    return ProposalView(
        **dict(priced),
        id=proposal.id,
        engine=proposal.engine,
        status=proposal.status,
        created_at=proposal.created_at,
        currency=proposal.terms.currency,
        market=_placed(
            proposal.but(market=market), priced, [c.view(workspace.now()) for c in claims]
        ).but(suggested_sites=suggested_sites(workspace, proposal, trial)),
        playbook=Playbook(segments=tuple(pages)),
        advisor=proposal.advisor,
        feedback=proposal.feedback,
        replaces=trial.live.catalog if trial.live else None,
        edits=edits,
    )


def _left_out(statements: Sequence[StatementView]) -> Iterator[Assumption]:
    """For a program that shows the assumptions, and knows nothing of `statements`."""
    if struck := [one for one in statements if not one.is_kept]:
        detail = f"Left out unless you keep them, since you did not say them: {quoted(struck)}"
        yield Assumption(field="statements", detail=detail)


def reprice(workspace: Workspace, proposal: Proposal, trial: Trial) -> Repriced:
    return _repriced(workspace.store, proposal, trial, market_now(workspace, proposal, trial)[0])


def _repriced(store: TenantStore, proposal: Proposal, trial: Trial, market: Market) -> Repriced:
    catalog, benchmarks = trial.catalog, market.benchmarks
    year = year_in_market(catalog, trial.terms, proposal.market.benchmarks, benchmarks)
    brief = load_brief(store, proposal.id)
    since: tuple[str, ...] = ()
    if proposal.status in ("pending_review", "archived"):
        since = changed_since(brief, load_profile(store).answers)
    suggested = suggest(year.without_growth)
    plan = plan_of(year, None if trial.terms.sales_growth else suggested)

    def explained(n: int, package: Package) -> ExplainedPackage:
        rule = rule_behind(package.price, suggested.each[n])
        return ExplainedPackage.model_construct(
            **dict(package),
            floor_price=plan.packages[n].floor_price,
            price_rule=rule,
            why_this_price=why_this_price(year, year.lines[n], package.price, rule, suggested.rise),
            market=placement_of(package, benchmarks),
        )

    opening = (where_things_stand(year), beside_the_takings(year, proposal.current_revenue))
    assumptions = assumptions_now(proposal, brief, trial)
    statements = tuple(statements_in(catalog, proposal.withheld, trial.kept_posts))
    return Repriced(
        opening=" ".join(filter(None, opening)),
        uncounted_costs=uncounted_costs(assumptions, brief.answers.business_type),
        checks=checks_on(year, proposal.current_revenue),
        ways=tuple(_ways(year)),
        storefront=trial.details,
        segments=catalog.segments,
        packages=tuple(explained(n, package) for n, package in enumerate(catalog.packages)),
        statements=statements,
        terms=year.terms,
        plan=plan,
        why_this_rate=why_this_rate(year),
        assumptions=(*assumptions, *_left_out(statements)),
        ladders=tuple(_ladders(catalog)),
        changes=replacing(trial.live, trial.in_place_of(trial.live)) if trial.live else None,
        is_stale=bool(since),
        changed_since=since,
    )


def _ways(year: Year) -> Iterator[WayView]:
    currency, now = year.terms.currency, [line.price for line in year.lines]
    start = starting_prices(year.without_growth)
    for way in ways_to_the_goal(year):
        outcome = way.year.outcome_of(way.year.revenue_at(way.prices))
        yield WayView(
            kind=way.kind,
            title=way.title,
            detail=way.detail,
            revenue=to_minor_unit(outcome.revenue, currency),
            take_home=to_minor_unit(outcome.take_home, currency),
            outlook=outlook_at(way.year, way.prices),
            cushion=cushion_of(way.year, start, way.prices),
            is_taken=way.prices == now and way.year.terms == year.terms,
        )


def _ladders(catalog: Catalog) -> Iterator[Ladder]:
    for tiers in catalog.ladders():
        if advice := describe_ladder([package.sale_value for package in tiers]):
            yield Ladder(segment_id=tiers[0].segment_id, category=tiers[0].category, advice=advice)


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
        placements = [p.market for p in priced.packages if p.suits(segment.id)]
        return position_of(segment, placements, proposal.stances.get(segment.id))

    return PlacedMarket(
        claims=tuple(claims),
        benchmarks=market.benchmarks,
        confidence=market.confidence,
        caveats=tuple(caveats),
        has_research_failed=market.has_research_failed,
        positions=tuple(map(position, priced.segments)),
    )
