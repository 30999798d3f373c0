"""How a storefront looks. It is kept apart from the catalog, so that it outlasts a rebuild."""

import re
from typing import Annotated

from pydantic import AfterValidator

from shared.catalog.offer import Package
from shared.core.model import Model
from shared.store.records import Record
from shared.store.tenant import TenantStore

DEFAULT_COLOUR = "#16564c"


def _colour(typed: str) -> str:
    found = re.fullmatch(r"#?([0-9a-f]{6}|[0-9a-f]{3})", typed.strip().lower())
    if not found:
        raise ValueError(f"must be a colour's code, like {DEFAULT_COLOUR}")
    digits = found[1]
    return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))


Colour = Annotated[str, AfterValidator(_colour)]


class Photo(Model):
    package_id: str
    package_name: str
    image_id: str

    def is_of(self, package: Package) -> bool:
        """A namesake shares it: the same package in another segment, or after a rebuild."""
        return self.package_id == package.id or self.package_name == package.name


class Branding(Record):
    KIND = "branding"

    colour: Colour = DEFAULT_COLOUR
    logo_id: str | None = None
    photos: tuple[Photo, ...] = ()

    @property
    def image_ids(self) -> set[str]:
        return {photo.image_id for photo in self.photos} | set(filter(None, [self.logo_id]))

    def photo_id_of(self, package: Package) -> str | None:
        return next((photo.image_id for photo in self.photos if photo.is_of(package)), None)


def load_branding(store: TenantStore) -> Branding:
    return store.find(Branding) or Branding()


def image_file(image_id: str) -> str:
    return f"images/{image_id}.webp"
