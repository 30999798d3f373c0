"""What counts for an idea or against it. Each finding rests on a claim or on the person's words."""

from typing import Literal, Self

from pydantic import Field, model_validator

from shared.core.ids import id_from
from shared.core.model import Model
from shared.core.text import Phrase, Prose

Part = Literal["market", "feasibility", "room", "resources", "clarity"]
RiskKind = Literal[
    "impossible",
    "unrealistic",
    "too_complex",
    "too_vague",
    "saturated",
    "wrong_timing",
    "resource_mismatch",
]
Severity = Literal["low", "medium", "high", "critical"]
SEVERITIES: tuple[Severity, ...] = ("low", "medium", "high", "critical")
PART_AT_RISK: dict[RiskKind, Part] = {
    "impossible": "feasibility",
    "too_complex": "feasibility",
    "unrealistic": "market",
    "wrong_timing": "market",
    "saturated": "room",
    "resource_mismatch": "resources",
    "too_vague": "clarity",
}


class Finding(Model):
    why: Phrase
    claim_id: str | None = None
    words: Prose | None = Field(default=None, description="The person's own, word for word.")

    @model_validator(mode="after")
    def _rests_on_something(self) -> Self:
        if (self.claim_id is None) == (self.words is None):
            raise ValueError("must have a claimId or the person's words, and not both")
        return self

    @property
    def basis(self) -> str:
        return self.claim_id or id_from((self.words or "").casefold())


class Support(Finding):
    part: Part

    @property
    def id(self) -> str:
        return f"{self.part}-{self.basis}"


class Risk(Finding):
    kind: RiskKind
    severity: Severity

    @property
    def id(self) -> str:
        return f"{self.kind}-{self.basis}"


class Stance(Model):
    """The person's answer to a kind of risk, at the severity that it then had."""

    status: Literal["addressing", "answered", "accepted"]  # only a critical one stays "answered"
    severity: Severity


def rank(severity: Severity) -> int:
    return SEVERITIES.index(severity)
