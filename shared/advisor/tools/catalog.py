"""Tools for packages, segments and branding. Each only leaves a pending change."""

from collections.abc import Callable
from dataclasses import replace

from shared.advisor.changes import Drafted, propose
from shared.advisor.new_sales import with_new_service, with_service_edit
from shared.advisor.tools.results import (
    Later,
    Result,
    Which,
    check_boasts,
    check_catalog_prices,
    check_copy,
    editors,
    owners_word,
    readers,
    told,
    waiting,
    writers,
)
from shared.business.segment import SegmentFields
from shared.catalog import edits
from shared.catalog.branding import Colour
from shared.catalog.catalog import Catalog
from shared.catalog.edits import BusinessDetailsEdit, NewPackage, PackageEdit, SegmentEdit
from shared.catalog.history import history_page
from shared.catalog.live_catalog import LiveCatalog
from shared.catalog.publishing import load_live
from shared.chat.tools import ToolContext
from shared.core.model import Model
from shared.core.money import show
from shared.pricing.terms import Terms


class Detail(Model):
    segment_id: str | None = None


class PackageChange(Which):
    changes: PackageEdit


class SegmentChange(Which):
    changes: SegmentEdit


class NewColour(Model):
    colour: Colour


def read_catalog(context: ToolContext, request: Detail) -> Result:
    """The colour and prices, or a segment in full."""
    live = load_live(context.workspace.store)
    catalog, packages = live.catalog, live.catalog.packages
    if request.segment_id:
        packages = tuple(catalog.packages_for(catalog.segment(request.segment_id).id))
    lines = [f"{catalog.full_name(p)}: {p.price_in_words(live.currency)}" for p in packages]
    return Result(
        in_words=(*lines, f"The storefront's colour is {live.colour}."),
        now=packages if request.segment_id else None,
    )


def read_history(context: ToolContext, request: Later) -> Result:
    """Who changed what."""
    page = history_page(context.workspace.store, request.cursor)
    lines = [f"{entry.at.date()} {entry.actor}: {entry.summary}" for entry in page.items]
    return told("\n".join(lines), Later(cursor=page.next))


def add_package(context: ToolContext, request: NewPackage) -> Result:
    """Needs a price and hours. A pass has no hours, and code prices one with parts."""
    package_id = context.workspace.request_id
    _check_package(context, request)
    return _suggest_for_catalog(context, lambda live: with_new_service(live, package_id, request))


def edit_package(context: ToolContext, request: PackageChange) -> Result:
    """For a percentage, use change_prices."""
    _check_package(context, request.changes)
    return _suggest_for_catalog(
        context, lambda live: with_service_edit(live, request.id, request.changes)
    )


def delete_package(context: ToolContext, request: Which) -> Result:
    return _suggest(context, lambda catalog, _: edits.without_package(catalog, request.id))


def add_segment(context: ToolContext, request: SegmentFields) -> Result:
    """Returns its id, for add_package."""
    segment_id = context.workspace.request_id
    check_copy(context, [request.name])
    result = _suggest(
        context, lambda catalog, _: edits.with_new_segment(catalog, segment_id, request)
    )
    return result.but(now=Which(id=segment_id))


def edit_segment(context: ToolContext, request: SegmentChange) -> Result:
    check_copy(context, [request.changes.name or ""])

    def change(catalog: Catalog, _terms: Terms) -> Catalog:
        return edits.with_segment(
            catalog, edits.edited(catalog.segment(request.id), request.changes)
        )

    return _suggest(context, change)


def delete_segment(context: ToolContext, request: Which) -> Result:
    """Its packages go with it."""
    return _suggest(context, lambda catalog, _: edits.without_segment(catalog, request.id))


def edit_storefront(context: ToolContext, request: BusinessDetailsEdit) -> Result:
    check_copy(context, [request.name or "", request.tagline, *request.terms])
    check_boasts(context, request.name, request.trade, request.location)
    return _suggest_for_catalog(context, lambda live: live.with_details(request))


def set_colour(context: ToolContext, request: NewColour) -> Result:
    """A hex code."""
    return _suggest_for_catalog(context, lambda live: replace(live, colour=request.colour))


def _check_package(context: ToolContext, fields: PackageEdit) -> None:
    copy = [
        fields.name or "",
        fields.category or "",
        fields.headline,
        fields.subtext,
        fields.description,
    ]
    check_copy(context, [*copy, *fields.features])
    check_boasts(context, fields.name, fields.category, fields.option_of, fields.option)
    currency = load_live(context.workspace.store).currency
    amounts = (
        fields.price,
        fields.price_high,
        fields.next_price,
        fields.direct_cost,
        fields.current_price,
    )
    context.check_figures(*(show(amount, currency) for amount in amounts if amount))


def _suggest(context: ToolContext, change: Callable[[Catalog, Terms], Catalog]) -> Result:
    return _suggest_for_catalog(
        context, lambda live: live.with_catalog(change(live.catalog, live.terms))
    )


def _suggest_for_catalog(
    context: ToolContext, change: Callable[[LiveCatalog], LiveCatalog | Drafted]
) -> Result:
    said = owners_word(context) if context.engine == "claude" else None

    def checked(so_far: LiveCatalog, _live: LiveCatalog) -> LiveCatalog | Drafted:
        after = change(so_far)
        if said is not None:
            check_catalog_prices(so_far, after.live if isinstance(after, Drafted) else after, said)
        return after

    return waiting(propose(context.workspace, checked, context.turn_id, said))


TOOLS = (
    *readers(read_catalog, read_history),
    *writers(add_package, delete_package, add_segment, delete_segment, set_colour),
    *editors(edit_package, edit_segment, edit_storefront),
)
