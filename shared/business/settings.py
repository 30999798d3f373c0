"""How the owner wants to be advised."""

from shared.business.answers import Answers, Voice
from shared.core.model import Model


class Settings(Model):
    advisor_name: str
    advisor_personality: Voice


class AdvisorConfig(Settings):
    is_enabled: bool = True
    turns_per_session: int = 50
    context_days: int = 30


def settings_of(answers: Answers) -> Settings:
    return Settings(
        advisor_name=answers.advisor_name or "Shingle",
        advisor_personality=answers.advisor_personality or "friendly",
    )
