"""Fixed messages and chip labels, in the owner's voice. The words are in one file per language."""

import tomllib
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from shared.business.persona import Voice

Voiced = Literal[
    "preview",
    "welcome",
    "welcome_back",
    "invitation",
    "go_on",
    "noted",
    "ready",
    "what_to_change",
    "needed",
    "not_ready",
    "no_earlier",
    "outdated",
    "nothing_to_retry",
    "cancelled",
    "started_over",
    "build_started",
    "building",
    "reviewing",
    "advisor_welcome",
    "anything_else",
]
Plain = Literal[
    "fault",
    "stopped",
    "out_of_time",
    "wordless",
    "build_not_started",
    "no_claude",
    "total_cap_reached",
    "guided_notice",
    "rejected",
    "rebuild_guided",
    "approved",
    "archived",
    "build_failed",
    "is_it_right",
    "unchanged",
    "known_already",
    "not_an_answer",
    "out_of_date",
    "caught_up",
    "clear_answers",
    "kept_when_live",
    "unsourced",
    "nothing_changed",
    "not_changed_yet",
    "partly_refused",
    "carried_over",
    "guided_advisor",
    "nearest_questions",
]
Phrase = Voiced | Plain
ChipName = Literal[
    "build",
    "build_again",
    "back",
    "change",
    "carry_on",
    "skip",
    "not_sure",
    "leave_as_is",
    "retry",
    "use_guided",
    "without_claude",
    "with_claude",
    "never_mind",
    "start_afresh",
    "clear_answers",
    "keep_answers",
    "save_it",
    "leave_it",
]

_TIMES_OF_DAY = ((5, "unknown"), (12, "morning"), (18, "afternoon"), (24, "evening"))


@dataclass(frozen=True)
class Wording:
    voice: Voice
    turn: int = 0  # picks among variants, so that one is not said twice running
    local_time: datetime | None = None  # None where the owner's time zone is unknown
    language: str = "en"

    def say(self, phrase: Phrase, **values: str) -> str:
        words = words_in(self.language)
        variants: list[str] = words["plain"].get(phrase) or words["voices"][self.voice][phrase]
        return variants[self.turn % len(variants)].format(greeting=self.greeting, **values)

    def label(self, chip: ChipName) -> str:
        return str(words_in(self.language)["chips"][chip])

    @property
    def steer(self) -> str:
        """How Claude is told to speak in this voice."""
        return str(words_in(self.language)["voices"][self.voice]["steer"])

    @property
    def greeting(self) -> str:
        hour = self.local_time.hour if self.local_time else 0
        time_of_day = next(name for before, name in _TIMES_OF_DAY if hour < before)
        return str(words_in(self.language)["greetings"][time_of_day])


@cache
def words_in(language: str) -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath(f"{language}.toml").read_text(encoding="utf-8"))
