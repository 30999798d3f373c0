"""A draft's rows, worked into the live catalog or the interview's answers."""

from collections.abc import Callable

from shared.business.answers import AnswersPatch
from shared.business.segment import SegmentFields
from shared.catalog import edits
from shared.catalog.edits import BusinessDetailsEdit, NewPackage, PackageEdit
from shared.catalog.live_catalog import LiveCatalog
from shared.core.documents import parse
from shared.imports.draft import Draft
from shared.imports.fields import changes_to, fields_of, service_from


def into_catalog(
    live: LiveCatalog, draft: Draft, package_ids: dict[str, str], new_id: Callable[[], str]
) -> LiveCatalog:
    catalog, terms = live.catalog, live.terms
    for entry in draft.to("update"):
        for held in entry.matches:
            edit = parse(PackageEdit, changes_to(entry, entry.units_per_sale))
            catalog = edits.with_package_edit(catalog, held.id, edit, terms)
    made: dict[str, str] = {}  # new segments' ids, by name
    for entry in sorted(draft.to("add"), key=lambda entry: bool(entry.parts)):
        if not entry.segment_id and entry.segment not in made:
            made[entry.segment] = new_id()
            segment = SegmentFields(name=entry.segment)
            catalog = edits.with_new_segment(catalog, made[entry.segment], segment)
        # It is sold already: this is what its clients pay, and a bundle's sales are its own.
        fields = fields_of(entry, entry.units_per_sale) | {"current_price": entry.price}
        place = {"name": entry.name, "segment_id": entry.segment_id or made[entry.segment]}
        package = parse(NewPackage, fields | place)
        catalog = edits.with_new_package(catalog, package_ids[entry.id], package, terms)
    if new := draft.terms_to_add:
        live = live.with_details(BusinessDetailsEdit(terms=(*live.details.terms, *new)))
    return live.with_catalog(catalog)


def into_answers(draft: Draft) -> AnswersPatch:
    answers, segments = draft.business.profile.answers, draft.business.segments
    services = {str(number): service for number, service in enumerate(answers.services)}
    for entry in draft.to("update"):
        for held in entry.matches:
            changes = changes_to(entry, entry.units_per_sale)
            if changes.get("per", held.per) != held.per:
                changes.setdefault("units_per_sale", None)
            services[held.id] = service_from(dict(services[held.id]) | changes)
    added = []
    for entry in draft.to("add"):
        # With one segment, or none named, a service is for all that there will ever be.
        named = segments.get(entry.segment_id or "") if len(segments) > 1 else None
        place = {"name": entry.name, "segments": [named] if named else []}
        added.append(service_from(fields_of(entry, entry.units_per_sale) | place))
    held_services, count = list(services.values()), len(answers.current_services)
    patch: dict[str, object] = {
        "current_services": [*held_services[:count], *added],
        "desired_services": held_services[count:],
        "terms": [*answers.terms, *draft.terms_to_add],
    }
    # A bare "$" could be any dollar, so the interview still asks which.
    if not draft.business.is_currency_settled and draft.currency != draft.business.currency:
        patch["currency"] = draft.currency
    return parse(AnswersPatch, patch)
