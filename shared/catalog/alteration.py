"""One difference between two states of a business."""

from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import JsonValue

from shared.core.model import Model

Part = Literal["segment", "package", "storefront", "branding", "year"]
Fields = dict[str, JsonValue]
Place = tuple[Part, str]
_PLANNED = {"hours", "directCost", "share", "salesPerYear", "salesPeriod", "nextPrice", "assumed"}


class Alteration(Model):
    """The fields of one part that differ. A part that is added or removed is there whole."""

    part: Part
    id: str
    name: str
    before: Fields | None
    after: Fields | None

    @classmethod
    def between(
        cls, place: Place, before: Fields | None, after: Fields | None
    ) -> "Alteration | None":
        unnamed = "Your year" if place[0] == "year" else "Your storefront"
        name = str((before or after or {}).get("name", unnamed))
        if before and after:
            changed = [field for field in after if after[field] != before.get(field)]
            before, after = ({f: side.get(f) for f in changed} for side in (before, after))
        if before == after:
            return None
        return cls(part=place[0], id=place[1], name=name, before=before, after=after)

    @property
    def place(self) -> Place:
        return self.part, self.id

    @property
    def action(self) -> str:
        verb = "created" if self.before is None else "deleted" if self.after is None else "updated"
        return f"{self.part}.{verb}"

    @property
    def is_of_the_plan(self) -> bool:
        """It moves the owner's sums, and nothing that a client is offered."""
        is_planned = bool(self.before and self.after and self.after.keys() <= _PLANNED)
        return self.part == "year" or is_planned

    def reversed(self) -> "Alteration":
        return self.but(before=self.after, after=self.before)


def alterations_between(
    old: Mapping[Place, Fields], new: Mapping[Place, Fields]
) -> list[Alteration]:
    found = (Alteration.between(place, old.get(place), new.get(place)) for place in {**old, **new})
    return [alteration for alteration in found if alteration]


def replayed(
    parts: Mapping[Place, Fields], alterations: Sequence[Alteration], are_newer: bool
) -> dict[Place, Fields]:
    """Unless they are newer, an alteration is void where its field has changed some other way."""
    result = dict(parts)
    for one in alterations:
        now = result.get(one.place)
        if one.after is None:
            result.pop(one.place, None)
        elif now is None:
            result |= {} if one.before else {one.place: one.after}
        elif one.before:
            still = (f for f in one.after if are_newer or now.get(f) == one.before[f])
            result[one.place] = now | {field: one.after[field] for field in still}
        elif are_newer:  # it was added in both places
            result[one.place] = now | {field: value for field, value in one.after.items() if value}
    return result
