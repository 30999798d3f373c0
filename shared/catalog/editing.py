"""Use cases that change the live catalog. Each change is committed with its audit record."""

from collections.abc import Callable, Iterator

from shared.business.answers import CustomerSegment
from shared.business.journey import load_journey
from shared.business.workspace import Workspace
from shared.catalog import edits
from shared.catalog.editions import Entry, entries_of, offer_of
from shared.catalog.edits import NewPackage, PackageEdit, SegmentEdit, SignEdit
from shared.catalog.live import Catalog, Sign
from shared.catalog.offer import Offer, Package, Segment
from shared.core.errors import NotFound, ShingleError
from shared.store.records import Change, Removal
from shared.store.tenant import again_if_stale


def add_package(workspace: Workspace, new: NewPackage) -> Package:
    def add(offer: Offer, currency: str) -> Offer:
        if any(package.id == workspace.request_id for package in offer.packages):
            return offer
        return edits.with_new_package(offer, workspace.request_id, new, currency)

    return _change(workspace, add)[1].package(workspace.request_id)


def edit_package(workspace: Workspace, package_id: str, edit: PackageEdit) -> Package:
    def change(offer: Offer, currency: str) -> Offer:
        return edits.with_package_edit(offer, package_id, edit, currency)

    return _change(workspace, change, NotFound("package"))[1].package(package_id)


def delete_package(workspace: Workspace, package_id: str) -> Package:
    def delete(offer: Offer, _currency: str) -> Offer:
        return edits.without_package(offer, package_id)

    return _change(workspace, delete, NotFound("package"))[0].package(package_id)


def add_segment(workspace: Workspace, new: CustomerSegment) -> Segment:
    def add(offer: Offer, _currency: str) -> Offer:
        if any(segment.id == workspace.request_id for segment in offer.segments):
            return offer
        return edits.with_new_segment(offer, workspace.request_id, new)

    return _change(workspace, add)[1].segment(workspace.request_id)


def edit_segment(workspace: Workspace, segment_id: str, edit: SegmentEdit) -> Segment:
    def change(offer: Offer, _currency: str) -> Offer:
        return edits.with_segment(offer, edits.edited(offer.segment(segment_id), edit))

    return _change(workspace, change, NotFound("segment"))[1].segment(segment_id)


def delete_segment(workspace: Workspace, segment_id: str) -> Segment:
    def delete(offer: Offer, _currency: str) -> Offer:
        return edits.without_segment(offer, segment_id)

    return _change(workspace, delete, NotFound("segment"))[0].segment(segment_id)


@again_if_stale
def edit_sign(workspace: Workspace, edit: SignEdit) -> Sign:
    catalog = _catalog(workspace, None)
    sign = edits.edited(catalog.sign, edit)
    if sign != catalog.sign:
        record = workspace.audit("storefront.updated", catalog.sign, sign)
        workspace.store.commit(catalog.model_copy(update={"sign": sign}), record)
    return sign


@again_if_stale
def _change(
    workspace: Workspace,
    change: Callable[[Offer, str], Offer],
    if_no_catalog: ShingleError | None = None,
) -> tuple[Offer, Offer]:
    """The offer before and after."""
    catalog = _catalog(workspace, if_no_catalog)
    stored = workspace.store.all(Entry, catalog.edition)
    before = offer_of(stored)
    after = change(before, catalog.terms.currency).within_limits()
    if changes := list(_differences(workspace, stored, entries_of(catalog.edition, after))):
        workspace.store.commit(catalog, *changes)
    return before, after


def _catalog(workspace: Workspace, if_none: ShingleError | None) -> Catalog:
    if catalog := workspace.store.find(Catalog):
        return catalog
    raise if_none or load_journey(workspace.store).refusal(
        "no_catalog", "You have no catalog yet. Approve a proposal first."
    )


def _differences(workspace: Workspace, old: list[Entry], new: list[Entry]) -> Iterator[Change]:
    remaining = {entry.key(): entry for entry in old}
    for entry in new:
        noun = entry.key()[1]
        was = remaining.pop(entry.key(), None)
        if was is None:
            yield from (entry, workspace.audit(f"{noun}.created", None, entry.content))
        elif was.content != entry.content:
            yield entry.model_copy(update={"version": was.version})
            yield workspace.audit(f"{noun}.updated", was.content, entry.content)
    for (_, noun, _), was in remaining.items():
        yield from (Removal(was), workspace.audit(f"{noun}.deleted", was.content, None))
