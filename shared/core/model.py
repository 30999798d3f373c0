"""The base of every document Shingle accepts, stores or returns."""

from typing import Any

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel


class Model(BaseModel):
    """Immutable, camelCase as JSON, and closed to unknown fields."""

    model_config = ConfigDict(
        alias_generator=to_camel,
        validate_by_name=True,
        serialize_by_alias=True,
        extra="forbid",
        frozen=True,
    )

    def given(self) -> dict[str, Any]:
        """The fields that the sender set, null ones included: the substance of a PATCH."""
        return {name: getattr(self, name) for name in self.model_fields_set}
