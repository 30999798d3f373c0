"""The names in addresses: a storefront's, and a package's."""

from collections.abc import Container, Iterator
from itertools import count, islice

from slugify import slugify

from shared.business.workspace import Workspace
from shared.catalog.pointer import BusinessDetails

_NUMBERED_SLUGS = 9


def slugs_for(name: str, fallback: str) -> Iterator[str]:
    """A name's slug, and then numbered ones for when it is taken."""
    slug = slugify(name, max_length=60, word_boundary=True, replacements=[["'", ""], ["’", ""]])
    yield slug or fallback
    yield from (f"{slug or fallback}-{n}" for n in count(2))


def package_slug(name: str, taken: Container[str]) -> str:
    return next(slug for slug in slugs_for(name, "package") if slug not in taken)


def free_slug(workspace: Workspace, details: BusinessDetails) -> str:
    name = f"{details.trade} {details.location}" if details.name == details.trade else details.name
    slugs = list(islice(slugs_for(name, "shop"), _NUMBERED_SLUGS))
    free = (slug for slug in slugs if workspace.store.is_slug_free(slug))
    return next(free, f"{slugs[0]}-{workspace.new_id()[-6:]}")
