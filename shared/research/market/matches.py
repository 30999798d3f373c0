"""Competitors' prices beside the services that they count for, and the owner's say in that."""

from collections import defaultdict
from collections.abc import Sequence

from pydantic import Field

from shared.business.workspace import Workspace
from shared.catalog.answering import load_profile
from shared.core.errors import NotFound
from shared.core.model import Model
from shared.reading.prices import Price
from shared.research.claims import Match, claims_about
from shared.research.market.comparison import Comparison
from shared.research.market.items import Item, match_id
from shared.research.market.likeness import Status
from shared.research.subject import Sold, Subject, subject_of
from shared.store.tenant import again_if_stale


class OwnService(Model):
    id: str
    name: str


class MatchView(Model):
    """All the prices that competitors give in the same words."""

    id: str
    words: str
    heading: str
    prices: tuple[Price, ...]
    claim_ids: tuple[str, ...]
    status: Status
    services: tuple[OwnService, ...]  # that they count for: none while unsure, or by choice
    likeliest: tuple[OwnService, ...]


class MatchChoice(Model):
    service_id: str | None = Field(max_length=80, description='Null for "none of mine".')


def own_services(subject: Subject) -> tuple[OwnService, ...]:
    return tuple(OwnService(id=id_, name=sold.name) for id_, sold in subject.by_id.items())


def matches_in(comparison: Comparison) -> list[MatchView]:
    """Those that wait for the owner come first, and the likeliest of those before the rest."""
    matcher = comparison.matcher
    own = {service.id: service for service in own_services(comparison.subject)}

    def named(services: Sequence[Sold]) -> tuple[OwnService, ...]:
        return tuple(own[sold.id] for sold in services if sold.id)

    # The same words may be sure on one list, and not on another that has them twice.
    groups: dict[tuple[str, Status, tuple[OwnService, ...]], list[Item]] = defaultdict(list)
    for item in comparison.plain_items:
        verdict = matcher.verdict(item.wording)
        groups[item.id, verdict.status, named(verdict.services)].append(item)
    views = [
        MatchView(
            id=id_,
            words=items[0].words,
            heading=items[0].wording.heading,
            prices=tuple(dict.fromkeys(item.price for item in items)),
            claim_ids=tuple(dict.fromkeys(item.claim.id for item in items)),
            status=status,
            services=services,
            likeliest=named(matcher.likeliest(items[0].wording)),
        )
        for (id_, status, services), items in groups.items()
    ]
    return sorted(views, key=lambda v: (v.status != "unsure", not v.likeliest, v.heading, v.words))


@again_if_stale
def choose_match(workspace: Workspace, id_: str, choice: MatchChoice) -> MatchView:
    store = workspace.store
    subject = subject_of(load_profile(store).answers)
    comparison = Comparison(claims_about(store, subject), subject)
    items = [item for item in comparison.plain_items if item.id == id_]
    if not items:
        raise NotFound("competitor's price")
    if choice.service_id is not None and choice.service_id not in subject.by_id:
        raise NotFound("service")
    matcher, wording = comparison.matcher, items[0].wording
    old = next((m for m in wording.matches if match_id(m.name, m.heading) == id_), None)
    if old is None or old.service_id != choice.service_id:
        new = Match(
            version=old.version if old else 0,
            id=old.id if old else id_,
            name=wording.name,
            heading=wording.heading,
            needs_heading=any(matcher.verdict(item.wording).needs_heading for item in items),
            service_id=choice.service_id,
            made_at=workspace.now(),
        )
        before = old and _audited(old, subject)
        store.commit(new, workspace.audit("price.matched", before, _audited(new, subject)))
    claims = [c for c in claims_about(store, subject) if c.id in {i.claim.id for i in items}]
    return next(view for view in matches_in(Comparison(claims, subject)) if view.id == id_)


class _Audited(Model):
    title: str
    service_id: str | None


def _audited(match: Match, subject: Subject) -> _Audited:
    sold = subject.by_id.get(match.service_id or "")
    to = f"“{sold.name}”" if sold else "none of your services"
    return _Audited(title=f"“{match.name or match.heading}” is {to}", service_id=match.service_id)
