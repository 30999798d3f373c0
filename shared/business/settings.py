"""How the owner wants to be advised."""

from datetime import UTC, datetime
from typing import Annotated
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import AfterValidator

from shared.business.answers import Answers
from shared.business.persona import Persona, Voice
from shared.business.profile import Profile, revision_changes, stored_profile
from shared.business.workspace import Workspace
from shared.core.model import Model
from shared.core.text import Name
from shared.store.tenant import again_if_stale


def _known_zone(name: str | None) -> str | None:
    try:
        return ZoneInfo(name).key if name else None
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return None


def _time_zone(name: str) -> str:
    if zone := _known_zone(name):
        return zone
    raise ValueError("must be a time zone's name, like Europe/London")


class Settings(Persona):
    time_zone: str | None

    def local(self, moment: datetime) -> datetime:
        return moment.astimezone(ZoneInfo(self.time_zone) if self.time_zone else UTC)


class SettingsPatch(Model):
    advisor_name: Name | None = None
    advisor_personality: Voice | None = None
    time_zone: Annotated[Name, AfterValidator(_time_zone)] | None = None


def persona_of(answers: Answers) -> Persona:
    return Persona(
        advisor_name=answers.advisor_name or "Shingle",
        advisor_personality=answers.advisor_personality or "friendly",
    )


def settings_of(profile: Profile) -> Settings:
    """A time zone that has since been withdrawn counts as none, and the app then sets another."""
    return Settings(**dict(persona_of(profile.answers)), time_zone=_known_zone(profile.time_zone))


@again_if_stale
def update_settings(workspace: Workspace, patch: SettingsPatch) -> Settings:
    """The name and the voice are interview answers too, and are kept only there."""
    before, given = stored_profile(workspace.store), patch.given()
    time_zone = given.pop("time_zone", before.time_zone)
    answers = before.answers.but(**given)
    after = before.but(answers=answers, time_zone=time_zone)
    if changes := revision_changes(workspace, before, after, "settings.updated"):
        workspace.store.commit(*changes)
    return settings_of(after)
