"""What can be stored, and the changes that a transaction is made of."""

from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar, Generic, Self, TypeVar

from pydantic import Field

from shared.core.model import Model

T = TypeVar("T")


class Record(Model):
    """One item in a tenant's partition."""

    # Starts the sort key, and names the record in "There is no such …".
    KIND: ClassVar[str]

    # 0 until stored. A write succeeds only while the item still has this version.
    version: int = Field(default=0, exclude=True)

    def key(self) -> tuple[str, ...]:
        """The ids that tell it from others of its kind; none where a tenant has only one."""
        return ()

    def deletable_at(self) -> datetime | None:
        """When the table may delete it."""
        return None

    def due_at(self) -> datetime | None:
        """When it needs attention. Only records that do are in the table's `due` index."""
        return None

    def saved(self) -> Self:
        """This record as it stands once a commit has stored it."""
        return self.model_copy(update={"version": self.version + 1})


@dataclass(frozen=True)
class Removal:
    record: Record


@dataclass(frozen=True)
class SlugClaim:
    """Reserves a storefront address, which is unique across tenants."""

    slug: str


Change = Record | Removal | SlugClaim


class Page(Model, Generic[T]):
    items: tuple[T, ...]
    next: str | None
