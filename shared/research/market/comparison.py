"""Claims beside the owner's services. However it is shown, a price is read and matched once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from shared.research.claims import Claim
from shared.research.market.items import Item, items_of
from shared.research.market.likeness import Matcher
from shared.research.subject import Subject


@dataclass(frozen=True)
class Comparison:
    claims: Sequence[Claim]
    subject: Subject

    @cached_property
    def items(self) -> list[Item]:
        return items_of(self.claims)

    @cached_property
    def plain_items(self) -> list[Item]:
        """Those that may be compared with the owner's prices."""
        return [item for item in self.items if not item.condition]

    @cached_property
    def matcher(self) -> Matcher:
        return Matcher(self.subject)
