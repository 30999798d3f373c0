"""How a local run is told to use Claude."""

from dataclasses import dataclass, field

from shared.core.config import CLAUDE_URL, Engine, Limits


@dataclass(frozen=True)
class EngineChoice:
    engine: Engine = "guided"
    key: str = field(default="", repr=False)
    model_url: str = CLAUDE_URL
    limits: Limits = field(default_factory=Limits)

    def stack_parameters(self) -> dict[str, str]:
        return {
            "Engine": self.engine,
            "ModelUrl": self.model_url,
            "RequestsAMinute": str(self.limits.requests_a_minute),
            "DailySpendCap": str(self.limits.daily_spend_cap),
        }
