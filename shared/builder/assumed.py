"""A proposal's assumptions as they stand after its edits. What the owner has since said is none."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from shared.builder.claude_packages import notes_on_design
from shared.builder.own_packages import has_nothing_to_price, notes_on_services, placed_services
from shared.builder.proposal import Proposal
from shared.builder.tiers import tier_notes
from shared.builder.trial import Trial
from shared.business.assumptions import Assumption, notes_on_sales, still_true_of
from shared.business.service import Service
from shared.business.suggestions import used_up_in
from shared.catalog.brief import Brief
from shared.catalog.catalog import Catalog, Package
from shared.pricing.line import usual_units
from shared.pricing.terms import Terms
from shared.pricing.year import has_volumes

# A package's price is a suggestion, and a service's is today's.
_SHARED = (Service.model_fields.keys() & Package.model_fields.keys()) - {"price"}


def assumptions_now(proposal: Proposal, brief: Brief, trial: Trial) -> tuple[Assumption, ...]:
    """Notes are written again, a kind at a time, only where the edits change what they say."""
    stored = still_true_of(trial.terms, proposal.terms, proposal.assumptions)
    if trial.catalog == trial.built and not trial.given:
        return stored
    services = placed_services(brief)
    designed = [p for p in trial.built.packages if set(notes_on_design(p, p)) & set(stored)]
    then = _by_field(
        *_notes(services, trial.built, proposal.terms, brief),
        *(note for built in designed for note in notes_on_design(built, built)),
    )
    kept = {package.id: package for package in trial.catalog.packages}
    now = _by_field(
        *_notes(list(_as_edited(services, trial)), trial.catalog, trial.terms, brief),
        *(n for p in designed if p.id in kept for n in notes_on_design(p, kept[p.id])),
    )
    changed = [field for field in then | now if then[field] != now[field]]
    notes = [
        new
        for note in _without_checked_groups(stored, trial)
        for new in (now[note.field] if note.field in changed else [note])
    ]
    return tuple(dict.fromkeys((*notes, *(note for field in changed for note in now[field]))))


def uncounted_costs(assumptions: Iterable[Assumption], business_type: str | None) -> str | None:
    """Where jobs are likely to cost something, a 0 that nobody gave flatters every figure."""
    note = next((one for one in assumptions if one.field == "directCost"), None)
    if not (note and used_up_in(business_type)):
        return None
    return f"{note.detail} If they cost you anything, you will be left with less than is shown."


def _notes(
    services: Sequence[Service], catalog: Catalog, terms: Terms, brief: Brief
) -> Iterator[Assumption]:
    is_counted = has_volumes(catalog.packages)
    selling = (catalog.segment(package.segment_id) for package in catalog.packages)
    is_limited = not is_counted and all(group.max_sales_per_year for group in selling)
    if not is_limited:
        yield from notes_on_sales(terms.max_sales_per_year, is_counted)
    yield from notes_on_services(services, is_counted)
    yield from tier_notes(catalog, brief)


def _by_field(*notes: Assumption) -> defaultdict[str, list[Assumption]]:
    found = defaultdict(list)
    for note in notes:
        found[note.field].append(note)
    return found


def _as_edited(services: Sequence[Service], trial: Trial) -> Iterator[Service]:
    """As if the owner had answered that way. A 0 that they typed is no longer a default."""
    built, kept = ({p.id: p for p in side.packages} for side in (trial.built, trial.catalog))
    for service in services:
        was, now = built.get(service.id or ""), kept.get(service.id or "")
        if was is None:
            yield service
        elif now:
            changed = {name for name in _SHARED if getattr(now, name) != getattr(was, name)}
            if now.units_per_sale == usual_units(now.per, now.hours, now):
                changed.discard("units_per_sale")  # it has only followed the hours
            said = changed | (_SHARED & trial.given.get(now.id, set()))
            edited = service.but(**{name: getattr(now, name) for name in said})
            is_priced = has_nothing_to_price(service) and not now.is_on_request
            yield edited.but(price=now.price) if is_priced else edited


def _without_checked_groups(notes: Iterable[Assumption], trial: Trial) -> Iterator[Assumption]:
    """An owner who has edited a suggested group has checked it."""
    edited = (one for one in trial.built.segments if one not in trial.catalog.segments)
    names = tuple(f"“{segment.name}”" for segment in edited)
    return (n for n in notes if not (n.field == "segments" and n.detail.startswith(names)))
