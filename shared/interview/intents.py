"""What a typed message is for, when it is not simply an answer."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from shared.chat.actions import Action, GoBack, Revise, Skip, StartBuild
from shared.interview.question import Question

_COMMANDS: dict[str, Action] = {
    r"skip(?: (?:it|this|that))?|pass|next|n/a|no|nope|none|no thanks?|no thank you|not sure"
    r"|(?:i )?(?:don['’]?t|do not) know|no idea|keep it(?: as it is)?"
    r"|(?:no\W+)?(?:that['’]?s (?:all|it)|just th(?:at|e|is|ose|ese)(?: one| two)?)": Skip(),
    r"(?:go )?back|undo|previous(?: question)?": GoBack(),
    r"(?:change|edit|correct|fix)(?: (?:an answer|something|my answers))?": Revise(),
    r"(?:(?:yes|ok|okay)\W+)?(?:(?:start|run) (?:the |a |my )?)?build(?: (?:it|my proposal))?": (
        StartBuild()
    ),
}
_CORRECTING = (
    r"actually|sorry|wait|oops|correction|(?:can i |please )?(?:change|edit|correct|update|set)"
)
_GREETING = re.compile(
    r"(?:hi|hello|hey|ok|okay|yes|thanks|thank you|help|what|why)(?: there)?\W*", re.IGNORECASE
)


class Correction(NamedTuple):
    question: Question | None  # None where the owner did not say which answer
    text: str


def command_in(text: str) -> Action | None:
    said = text.lower().strip(" .!").removesuffix(" please").rstrip(",")
    return next((action for words, action in _COMMANDS.items() if re.fullmatch(words, said)), None)


def correction_in(text: str, questions: Iterable[Question]) -> Correction | None:
    """ "Actually, my goal is 7k a month", or just "change my goal"."""
    opening = re.match(rf"(?:(?:{_CORRECTING})\b[\s,:]*)+", text, re.IGNORECASE)
    rest = text[opening.end() :] if opening else text
    for question in questions:
        if not question.cues or not question.is_revisable:
            continue
        about = re.fullmatch(
            rf"(?P<mine>(?:my|our) )?(?:the )?(?P<cue>{question.cues})\b"
            r"(?:\W*|(?: (?:is|are|to|should be)|:) (?P<text>.+))",
            rest,
            re.IGNORECASE | re.DOTALL,
        )
        if about and (opening or (about["mine"] and about["text"])):
            return Correction(question, about["text"] or "")
    is_unnamed = opening and re.match(r"actually|sorry|wait|oops|correction", text, re.IGNORECASE)
    return Correction(None, rest) if is_unnamed else None


def is_asking(text: str) -> bool:
    """A greeting or a question is not an answer, and must not be stored as one."""
    return bool(_GREETING.fullmatch(text)) or (text.endswith("?") and not re.search(r"\d", text))
