"""A group of customers, as both the answers and a catalog describe it."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import BeforeValidator, computed_field, model_validator

from shared.business.service import Phrases
from shared.business.specificity import rate_specificity
from shared.core.model import Model
from shared.core.text import Name, Prose
from shared.reading.fields import Sales

MOST_SEGMENTS = 10


def _avatar_as_text(avatar: object) -> object:
    if isinstance(avatar, Mapping) and avatar.keys() <= {"demographics", "psychographics"}:
        parts = [avatar[name] for name in sorted(avatar)]
        if all(isinstance(part, str) for part in parts):
            return ". ".join(part.strip(" .") for part in parts if part.strip(" ."))
    return avatar


Avatar = Annotated[Prose, BeforeValidator(_avatar_as_text)]


class SegmentFields(Model):
    name: Name
    avatar: Avatar | None = None
    pain_points: Phrases = ()
    buying_triggers: Phrases = ()
    objections: Phrases = ()
    max_sales_per_year: Sales | None = None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def specificity(self) -> int:
        has_needs = bool(self.pain_points or self.buying_triggers or self.objections)
        return rate_specificity(self.name, self.avatar, has_needs)

    @model_validator(mode="before")
    @classmethod
    def _rated_by_code(cls, sent: object) -> object:
        """A segment can be sent back as it came; its rating is worked out afresh."""
        if isinstance(sent, Mapping):
            return {name: value for name, value in sent.items() if name != "specificity"}
        return sent
