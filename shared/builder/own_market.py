"""The Market page: what is known of the market, beside the owner's own services and prices."""

from collections.abc import Sequence

from shared.builder.saved_edits import waiting_catalog
from shared.business.journey import Journey
from shared.business.profile import Profile
from shared.business.workspace import Workspace
from shared.catalog.answering import Answered, load_profile
from shared.catalog.pointer import CatalogPointer
from shared.research.claims import Claim, claims_about, fresh
from shared.research.kept_views import kept_json
from shared.research.market.comparison import Comparison
from shared.research.market.matches import (
    MatchView,
    OwnService,
    matches_in,
    own_services,
)
from shared.research.market.overview import market_in
from shared.research.market.placement import Placed, placements_in
from shared.research.market.records import Market
from shared.research.neighbours.neighbour import SuggestedSite, neighbours_of, sites_of, waiting
from shared.research.subject import Subject, subject_of
from shared.research.web.failures import has_failed_on_prices


class OwnMarket(Market):
    placements: tuple[Placed, ...]  # of the live prices, or else of those that are proposed
    matches: tuple[MatchView, ...]
    services: tuple[OwnService, ...]  # all that a price can be matched to
    suggested_sites: tuple[SuggestedSite, ...]  # their prices are not among the claims
    decided_sites: tuple[SuggestedSite, ...]
    has_research_failed: bool  # with no default, so that the API document requires it


def market_json(workspace: Workspace) -> bytes:
    """An `OwnMarket`. It outlasts a change to any answer that is no part of its subject."""
    store, stamps = workspace.store, ("claims", "proposal")
    business = store.find_each(Profile, CatalogPointer, Journey).records
    versions = sorted((record.KIND, record.version) for record in business)
    subject = kept_json(
        workspace, "subject", (), versions, lambda: (subject_of(load_profile(store).answers), ())
    )
    also = [subject, *(version for version in versions if version[0] != Profile.KIND)]
    return kept_json(
        workspace,
        "market",
        stamps,
        also,
        lambda: _own_market(workspace, Subject.from_stored(subject.decode())),
    )


def renew_market(workspace: Workspace) -> None:
    """After a change to the claims, so that no reader waits for the work."""
    market_json(workspace)


def _own_market(workspace: Workspace, subject: Subject) -> tuple[OwnMarket, Sequence[Claim]]:
    store, now = workspace.store, workspace.now()
    answered = Answered.load(store)
    claims = claims_about(store, subject)
    comparison = Comparison(fresh(claims, now), subject)
    market = market_in(comparison, len(claims), now, has_failed_on_prices(store, subject))
    catalog = answered.catalog if answered.pointer else waiting_catalog(store, subject.currency)
    alike = [one for one in market.benchmarks if one.currency == subject.currency]
    neighbours = neighbours_of(store, subject)
    own = OwnMarket(
        **dict(market),
        placements=placements_in(catalog, alike),
        matches=tuple(matches_in(comparison)),
        services=own_services(subject),
        suggested_sites=sites_of(waiting(neighbours, now), subject, now),
        decided_sites=sites_of([one for one in neighbours if one.decision], subject, now),
    )
    return own, [*claims, *(claim for one in neighbours for claim in one.found)]
