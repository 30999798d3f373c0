from fastapi import Request

from functions.http.app import lambda_handler, storefront_url
from functions.http.owner import Owner, owner_router
from shared.builder.market_evidence import live_benchmarks
from shared.catalog.catalog import Catalog
from shared.catalog.editing import edit_business_details, edit_packages
from shared.catalog.editions import load_catalog
from shared.catalog.edits import BusinessDetailsEdit, CatalogEdits
from shared.catalog.no_year import why_no_year
from shared.catalog.pointer import BusinessDetails, CatalogPointer
from shared.pricing.plan import Plan, plan_of
from shared.pricing.terms import Terms
from shared.research.market.placement import Placed, placements_in, year_in_market

router = owner_router("/catalog")


class CatalogView(Catalog):
    """Empty until a proposal is approved."""

    storefront_url: str | None = None
    storefront: BusinessDetails | None = None
    currency: str | None = None
    terms: Terms | None = None
    plan: Plan | None = None
    why_no_plan: str | None = None  # and what to do, where a live catalog has none
    placements: tuple[Placed, ...] = ()  # against the market, where it has a price to compare


@router.get("")
def get_catalog(owner: Owner, request: Request) -> CatalogView:
    pointer = owner.store.find(CatalogPointer)
    if pointer is None:
        return CatalogView()
    catalog = load_catalog(owner.store, pointer.edition)
    benchmarks = live_benchmarks(owner, pointer, catalog)
    year = (
        year_in_market(catalog, pointer.terms, (), benchmarks) if catalog.sells_anything else None
    )
    return CatalogView(
        **dict(catalog),
        storefront_url=storefront_url(request, pointer.slug),
        storefront=pointer.details,
        currency=pointer.terms.currency,
        terms=pointer.terms,
        plan=plan_of(year) if year else None,
        why_no_plan=None if year else why_no_year(catalog),
        placements=placements_in(catalog, benchmarks),
    )


@router.post("/edits")
def edit_many_packages(owner: Owner, request: Request, edits: CatalogEdits) -> CatalogView:
    edit_packages(owner, edits)
    return get_catalog(owner, request)


@router.patch("/storefront")
def edit_storefront(owner: Owner, edit: BusinessDetailsEdit) -> BusinessDetails:
    return edit_business_details(owner, edit)


handler = lambda_handler(router)
