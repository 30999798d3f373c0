"""The record that points to the live catalog, and holds the business details."""

from decimal import Decimal
from typing import TYPE_CHECKING

from pydantic import Field

from shared.business.journey import load_journey
from shared.business.persona import AdvisorConfig
from shared.business.service import Sentences
from shared.catalog.catalog import Catalog
from shared.catalog.editions import load_catalog
from shared.core.errors import Conflict, ShingleError
from shared.core.model import Model
from shared.core.text import ContactLink, Name, OptionalProse, capitalised
from shared.pricing.terms import Terms
from shared.store.records import Document, Record
from shared.store.tenant import TenantStore

if TYPE_CHECKING:
    from shared.business.answers import Answers


class BusinessDetails(Model):
    """What a storefront says about the business."""

    name: Name
    trade: Name
    location: Name
    tagline: OptionalProse = ""
    contact_link: ContactLink | None = None
    terms: Sentences = ()


class CatalogPointer(Record):
    """Points to the live edition. Every edit rewrites it, which makes edits take turns."""

    KIND = "catalog"

    slug: str
    edition: str
    proposal_id: str
    details: BusinessDetails = Field(alias="sign")
    terms: Terms
    advisor: AdvisorConfig

    def public_slug(self) -> str:
        return self.slug

    @classmethod
    def upgraded(cls, document: Document, stored_format: int) -> Document:
        return with_zero_tax_as_unknown(document) if stored_format == 1 else document


def with_zero_tax_as_unknown(document: Document) -> Document:
    """Format 1 stored a tax that was not known as 0%. Its figures stay, as before tax."""
    if Decimal(document["terms"]["taxRate"]):
        return document
    return document | {"terms": document["terms"] | {"taxRate": None}}


def business_details_of(answers: "Answers") -> BusinessDetails:
    trade = capitalised(answers.business_type or "")
    return BusinessDetails(
        name=answers.business_name or trade,
        trade=trade,
        location=answers.location or "",
        tagline=answers.differentiator or "",
        contact_link=answers.contact_link,
        terms=answers.terms,
    )


def load_pointer(store: TenantStore, if_none: ShingleError | None = None) -> CatalogPointer:
    if pointer := store.find(CatalogPointer):
        return pointer
    raise if_none or no_catalog(store)


def no_catalog(store: TenantStore) -> Conflict:
    detail = "You have no catalog yet. Approve a proposal first."
    return load_journey(store).refusal("no_catalog", detail)


def find_catalog(store: TenantStore) -> Catalog | None:
    pointer = store.find(CatalogPointer)
    return load_catalog(store, pointer.edition) if pointer else None
