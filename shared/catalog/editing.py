"""The owner's own changes to the live catalog."""

from collections.abc import Callable

from shared.business.segment import SegmentFields
from shared.business.workspace import Workspace
from shared.catalog import edits
from shared.catalog.catalog import Catalog, Package, Segment
from shared.catalog.edits import (
    BusinessDetailsEdit,
    CatalogEdits,
    NewPackage,
    PackageEdit,
    SegmentEdit,
)
from shared.catalog.pointer import BusinessDetails
from shared.catalog.publishing import publish
from shared.core.documents import within
from shared.core.errors import NotFound, ShingleError
from shared.core.ids import id_beside
from shared.pricing.terms import Terms


def add_package(workspace: Workspace, new: NewPackage) -> Package:
    def add(catalog: Catalog, terms: Terms) -> Catalog:
        if any(package.id == workspace.request_id for package in catalog.packages):
            return catalog
        return edits.with_new_package(catalog, workspace.request_id, new, terms)

    return _change(workspace, add)[1].package(workspace.request_id)


def edit_package(workspace: Workspace, package_id: str, edit: PackageEdit) -> Package:
    def change(catalog: Catalog, terms: Terms) -> Catalog:
        return edits.with_package_edit(catalog, package_id, edit, terms)

    return _change(workspace, change, NotFound("package"))[1].package(package_id)


def delete_package(workspace: Workspace, package_id: str) -> Package:
    def delete(catalog: Catalog, _terms: Terms) -> Catalog:
        return edits.without_package(catalog, package_id)

    return _change(workspace, delete, NotFound("package"))[0].package(package_id)


def edit_packages(workspace: Workspace, changes: CatalogEdits) -> None:
    """One change in the history, however many packages it touches."""
    ids = [id_beside(workspace.request_id, str(n)) for n in range(len(changes.added))]

    def change(catalog: Catalog, terms: Terms) -> Catalog:
        if any(package.id in ids for package in catalog.packages):
            return catalog
        catalog = edits.with_edits(catalog, changes, terms)
        for n, (package_id, new) in enumerate(zip(ids, changes.added, strict=True)):
            with within(f"added[{n}]"):
                catalog = edits.with_new_package(catalog, package_id, new, terms)
        return catalog

    _change(workspace, change)


def add_segment(workspace: Workspace, new: SegmentFields) -> Segment:
    def add(catalog: Catalog, _terms: Terms) -> Catalog:
        if any(segment.id == workspace.request_id for segment in catalog.segments):
            return catalog
        return edits.with_new_segment(catalog, workspace.request_id, new)

    return _change(workspace, add)[1].segment(workspace.request_id)


def edit_segment(workspace: Workspace, segment_id: str, edit: SegmentEdit) -> Segment:
    def change(catalog: Catalog, _terms: Terms) -> Catalog:
        return edits.with_segment(catalog, edits.edited(catalog.segment(segment_id), edit))

    return _change(workspace, change, NotFound("segment"))[1].segment(segment_id)


def delete_segment(workspace: Workspace, segment_id: str) -> Segment:
    def delete(catalog: Catalog, _terms: Terms) -> Catalog:
        return edits.without_segment(catalog, segment_id)

    return _change(workspace, delete, NotFound("segment"))[0].segment(segment_id)


def edit_business_details(workspace: Workspace, edit: BusinessDetailsEdit) -> BusinessDetails:
    return publish(workspace, lambda live: live.with_details(edit))[1].details


def _change(
    workspace: Workspace,
    change: Callable[[Catalog, Terms], Catalog],
    if_no_catalog: ShingleError | None = None,
) -> tuple[Catalog, Catalog]:
    """The catalog before and after."""
    before, after = publish(
        workspace, lambda live: live.with_catalog(change(live.catalog, live.terms)), if_no_catalog
    )
    return before.catalog, after.catalog
