"""Changes to the catalog that wait for the owner's yes."""

import json
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Literal

from shared.advisor.change_statements import statements_in, without_statements
from shared.advisor.running_history import RunningHistory, load_history
from shared.business.assumptions import year_as_answered
from shared.business.audit import Actor
from shared.business.profile import Profile
from shared.business.workspace import Workspace
from shared.catalog.alteration import Alteration
from shared.catalog.live_catalog import Clash, LiveCatalog
from shared.catalog.pointer import CatalogPointer
from shared.catalog.publishing import LoadedCatalog, load_live
from shared.catalog.statements import Statement, quoted
from shared.catalog.wording import Described, described_all
from shared.core.errors import Conflict, NotFound, Stale
from shared.core.ids import id_from
from shared.core.model import Model
from shared.pricing.alerts import brought_on, sales_left_out
from shared.pricing.what_if import Cushion, Effect, cushion_between, effect_of
from shared.pricing.year import Year
from shared.store.records import Change, Record, Removal
from shared.store.tenant import again_if_stale

MOST_PENDING = 10
_DECISION_KEPT_FOR = timedelta(days=30)
_PRICES = {"price", "priceHigh", "nextPrice"}
# Other fields count toward a change's basis only when set, so that adding one makes nothing stale.
_FORMAT_1_FIELDS = frozenset(
    """
    id slug segmentId tier name price per unitsPerSale hours directCost share currentPrice features
    description headline subtext imageGuidance bookingType basedOn isVariant assumed isRecommended
    avatar painPoints buyingTriggers objections maxSalesPerYear trade location tagline contactLink
    """.split()  # noqa: SIM905
)
Decision = Literal["applied", "declined"]


@dataclass(frozen=True)
class Drafted:
    """The business as a change would leave it, and what the owner should know of how."""

    live: LiveCatalog
    notes: tuple[str, ...] = ()


class PendingChange(Record):
    KIND = "coach-change"

    id: str
    at: datetime
    session_id: str | None
    turn_id: str | None  # all that one turn asks for is one change
    asked_by: Actor = "advisor"  # for one from a chat; format 1 did not say
    alterations: tuple[Alteration, ...]
    basis: str  # a digest of what it alters, as that stood
    notes: tuple[str, ...] = ()
    is_from_answers: bool = False
    statements: tuple[Statement, ...] = ()

    def key(self) -> tuple[str, ...]:
        return (self.id,)

    def applied_to(self, live: LiveCatalog) -> LiveCatalog | None:
        """None once it has gone stale."""
        if _basis(live, self.alterations) != self.basis:
            return None
        try:
            return live.altered(self.alterations)
        except (Clash, Conflict):
            return None

    def keeping(self, kept: Collection[str]) -> "PendingChange":
        """As it is applied: without the statements that are not among these, which it lists."""
        if set(kept) - {one.id for one in self.statements}:
            raise NotFound("statement")
        struck = tuple(one for one in self.statements if one.id not in kept)
        alterations = tuple(without_statements(one, struck) for one in self.alterations)
        return self.but(alterations=alterations, statements=struck)

    @property
    def reach(self) -> set[tuple[object, ...]]:
        return {(*one.place, *sorted(one.after or ())) for one in self.alterations}


class ChangeView(Model):
    id: str
    at: datetime
    session_id: str | None
    status: Literal["pending", "stale"] | Decision
    alterations: tuple[Alteration, ...]
    described: tuple[Described, ...]
    effect: Effect | None  # null for one that is stale
    cushion: Cushion | None  # where only prices change
    warnings: tuple[str, ...] = ()  # that it would bring on
    notes: tuple[str, ...] = ()  # what was rounded or assumed
    is_from_answers: bool = False  # they have left the live year behind
    # Of fact, by Claude and not the owner. Once it is decided, those that were left out.
    statements: tuple[Statement, ...] = ()

    @property
    def consequences(self) -> list[str]:
        return [
            *([self.effect.in_words] if self.effect else []),
            *([self.cushion.in_words()] if self.cushion else []),
            *self.notes,
            *self.warnings,
        ]


class DecidedChange(Record):
    KIND = "decided-change"

    view: ChangeView
    at: datetime
    by: str  # the request

    def key(self) -> tuple[str, ...]:
        return (self.view.id,)

    def deletable_at(self) -> datetime:
        return self.at + _DECISION_KEPT_FOR


def view_of(change: PendingChange, live: LiveCatalog) -> ChangeView:
    """Its effect is worked out afresh, since the rest of the catalog may have changed."""
    after = change.applied_to(live)
    old, new = live.year(), after.year() if after else None
    is_of_prices = all(one.after and one.after.keys() <= _PRICES for one in change.alterations)
    return ChangeView(
        id=change.id,
        at=change.at,
        session_id=change.session_id,
        status="pending" if after else "stale",
        alterations=change.alterations,
        described=described_all(change.alterations, live, after or live),
        effect=effect_of(old, new) if after else None,
        cushion=cushion_between(old, new) if old and new and is_of_prices else None,
        warnings=_warnings(old, new) if old and new else (),
        notes=(*change.notes, *_left_out(change.statements)),
        statements=change.statements,
        is_from_answers=change.is_from_answers,
    )


def _warnings(old: Year, new: Year) -> tuple[str, ...]:
    """Work that has no count is told of each time, since the effect leaves it out."""
    return tuple(dict.fromkeys((*brought_on(old, new), *filter(None, [sales_left_out(new.lines)]))))


def _left_out(statements: Sequence[Statement]) -> list[str]:
    note = f"Left out unless you keep them, since you did not say them: {quoted(statements)}"
    return [note] if statements else []


def list_changes(workspace: Workspace) -> list[ChangeView]:
    """Newest first."""
    store = workspace.store
    waiting = sorted(store.all(PendingChange), key=lambda change: change.at, reverse=True)
    waiting[:0] = filter(None, [year_change(workspace)])
    if not waiting:
        return []
    try:
        live = load_live(store)
    except Conflict:  # the approval was undone
        return []
    return [view_of(change, live) for change in waiting]


def year_change(workspace: Workspace) -> PendingChange | None:
    """Where the answers have left the live year behind. It is stored only once it is decided."""
    store = workspace.store
    found = store.find_each(Profile, CatalogPointer)
    profile, pointer = found.find(Profile), found.find(CatalogPointer)
    if not (profile and pointer):
        return None
    terms = year_as_answered(profile, pointer.terms)
    if terms is None or terms == pointer.terms:
        return None
    id_ = id_from("year", str(profile.version), pointer.terms.model_dump_json())
    if store.find(DecidedChange, id_):
        return None
    live = load_live(store)
    alterations = tuple(live.alterations_to(live.with_terms(terms)))
    return PendingChange(
        id=id_,
        at=workspace.now(),
        session_id=None,
        turn_id=None,
        alterations=alterations,
        basis=_basis(live, alterations),
        is_from_answers=True,
    )


@again_if_stale
def propose(
    workspace: Workspace,
    change: Callable[[LiveCatalog, LiveCatalog], LiveCatalog | Drafted],
    turn_id: str | None = None,
    said: Sequence[str] | None = None,
) -> ChangeView:
    """`change` is given the catalog as this turn has it so far, and as it is live.

    `said` is the owner's word, for a change whose copy is Claude's.
    """
    store = workspace.store
    live, waiting = load_live(store), store.all(PendingChange)
    if repeated := next((one for one in waiting if one.id == workspace.request_id), None):
        return view_of(repeated, live)
    if decided := store.find(DecidedChange, workspace.request_id):
        return decided.view
    begun = next((one for one in waiting if turn_id and one.turn_id == turn_id), None)
    changed = change((begun and begun.applied_to(live)) or live, live)
    drafted = changed if isinstance(changed, Drafted) else Drafted(changed)
    alterations = live.alterations_to(drafted.live)
    if not alterations:
        raise Conflict("no_change", "That is how things already stand, so there is no change.")
    statements = begun.statements if begun else ()
    if said is not None:
        statements = tuple(statements_in(alterations, live, drafted.live, said))
    # A change that grows gets a new id, so that a yes to the old one covers nothing unseen.
    new = PendingChange(
        id=workspace.request_id,
        at=workspace.now(),
        session_id=workspace.session_id,
        turn_id=turn_id,
        asked_by=workspace.actor,
        alterations=tuple(alterations),
        basis=_basis(live, alterations),
        notes=tuple(dict.fromkeys((*(begun.notes if begun else ()), *drafted.notes))),
        statements=statements,
    )
    view = view_of(new, live)
    others = [one for one in waiting if one is not begun and one.reach != new.reach]
    kept = sorted(others, key=lambda one: one.at)[-(MOST_PENDING - 1) :]
    store.commit(new, *(Removal(one) for one in waiting if one not in kept))
    return view


@again_if_stale
def decide(
    workspace: Workspace, change_id: str, decision: Decision, kept: Collection[str] = ()
) -> ChangeView:
    """`kept` are the ids of its statements that the owner says are true."""
    store = workspace.store
    change = store.find(PendingChange, change_id) or year_change(workspace)
    if change is None or change.id != change_id:
        return _repeated(workspace, change_id)
    loaded = LoadedCatalog.load(store)
    if decision == "applied":
        left = change.keeping(kept)
        if all(one.before == one.after for one in left.alterations):
            decision = "declined"  # nothing is left of it
        else:
            change = left
    view = view_of(change, loaded.live).but(status=decision)
    ending: tuple[Change, ...] = (
        *([Removal(change)] if change.version else []),
        DecidedChange(view=view, at=workspace.now(), by=workspace.request_id),
        _history_after(workspace, view),
    )
    if decision == "declined":
        store.commit(*ending)
    elif after := change.applied_to(loaded.live):
        if change.session_id:
            workspace = replace(workspace, actor=change.asked_by, session_id=change.session_id)
        loaded.replace(workspace, after, *ending)
    elif store.find(PendingChange, change_id) is None:
        raise Stale  # it was this very change that was applied meanwhile
    else:
        detail = "Your catalog has changed since this was suggested, so nothing was applied."
        raise Conflict("change_stale", f"{detail} Ask for it again.")
    return view


def _repeated(workspace: Workspace, change_id: str) -> ChangeView:
    decided = workspace.store.find(DecidedChange, change_id)
    if decided is None:
        raise NotFound("change")
    if decided.by != workspace.request_id:
        raise Conflict("already_decided", f"This change was already {decided.view.status}.")
    return decided.view


def _history_after(workspace: Workspace, view: ChangeView) -> RunningHistory:
    verb = "Confirmed" if view.status == "applied" else "Turned down"
    lines = ". ".join(dict.fromkeys(one.in_a_line() for one in view.described))
    return load_history(workspace.store).with_point(f"{verb}: {lines}")


def _basis(live: LiveCatalog, alterations: Sequence[Alteration]) -> str:
    parts = live.parts()
    touched = [
        part and {name: value for name, value in part.items() if value or name in _FORMAT_1_FIELDS}
        for part in (parts.get(one.place) for one in alterations)
    ]
    return id_from(live.pointer.proposal_id, json.dumps(touched, sort_keys=True))
