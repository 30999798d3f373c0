"""The advisor's name and voice, and its settings as they are stored with a catalog."""

from typing import Annotated, Literal

from shared.core.model import Model
from shared.core.text import KEYWORD

Voice = Annotated[Literal["professional", "friendly", "expert", "concise", "enthusiast"], KEYWORD]
VOICES: tuple[Voice, ...] = ("professional", "friendly", "expert", "concise", "enthusiast")


class Persona(Model):
    advisor_name: str
    advisor_personality: Voice


class AdvisorConfig(Persona):
    is_enabled: bool = True
    turns_per_session: int = 50
    context_days: int = 30
    focus: tuple[str, ...] = ()  # what to coach on first
