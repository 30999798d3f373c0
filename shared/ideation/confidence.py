"""Confidence: how well an idea is defined. It says nothing of whether the idea is good."""

import re
from typing import Literal, NamedTuple

from shared.core.ids import id_from
from shared.core.model import Model
from shared.ideation.signals import Candidate

SHOWN_ABOVE, CAPTURED_FROM, READY_FROM = 30, 60, 75
Aspect = Literal["problem", "customer", "solution", "differentiation", "fit"]
Clarity = Literal["missing", "vague", "specific"]
Stage = Literal["forming", "taking shape", "can be captured", "ready"]
_STAGES: tuple[tuple[int, Stage], ...] = (
    (READY_FROM, "ready"),
    (CAPTURED_FROM, "can be captured"),
    (SHOWN_ABOVE + 1, "taking shape"),
    (0, "forming"),
)


class Weighed(NamedTuple):
    label: str
    weight: int
    wanted: str


ASPECTS: dict[Aspect, Weighed] = {
    "problem": Weighed("Problem", 25, "what goes wrong for people today, and when"),
    "customer": Weighed("Target customer", 20, "who would pay, so that you could pick them out"),
    "solution": Weighed("Solution", 20, "what exactly you would do or sell"),
    "differentiation": Weighed("Differentiation", 20, "why they would choose you over what exists"),
    "fit": Weighed("Personal fit", 15, "what you have done or know that suits you to it"),
}
# In percent of a weight. Agreeing to five vague statements stays short of capture, and five
# specific ones are not ready until they are agreed to.
_STATED: dict[Clarity, int] = {"missing": 0, "vague": 35, "specific": 70}
_AGREED: dict[Clarity, int] = {"missing": 0, "vague": 50, "specific": 100}
_DETAILS_NEEDED = 3
_NOT_KNOWN = re.compile(
    r"^\W*(?:i(?:'m| am| have|'ve)? )?(?:(?:do|have|has)(?:n'?t| not)|not|no|still) "
    r"(?:\w+ )?(?:know|sure|decided|idea|clue|figur|thought|experience"
    r"|work(?:ed|ing) (?:it |that )?o)"
)
_SAYS_NOTHING = frozenset(
    """
    about all also and any anybody anyone anything app are basically been best better business but
    can clients could customers dont don't easier easy else everybody everyone everything for from
    get good great has have help helps idea idk its it's just kind know like lot lots make maybe
    money more much need needs nice not people platform really service services should some somehow
    someone something sort stuff sure than that the their them there they thing things think this
    use useful very want wants was way what who will with would you
    """.split()  # noqa: SIM905
)
_UNSPACED = "[\u0e00-\u0e7f\u3040-\u9fff]"  # scripts in which about two characters make a word


class MeterPart(Model):
    name: str
    label: str
    weight: int
    points: int | None  # null where there is no evidence
    would_move: str | None


class Confidence(Model):
    score: int
    label: Stage
    parts: tuple[MeterPart, ...]


def clarity_of(statement: str) -> Clarity:
    said = statement.casefold().replace("’", "'")
    if not said or _NOT_KNOWN.match(said):
        return "missing"
    words = re.findall(rf"{_UNSPACED}{{2}}|[\w']{{3,}}", said)
    return "specific" if len(set(words) - _SAYS_NOTHING) >= _DETAILS_NEEDED else "vague"


def digests_of(candidate: Candidate) -> dict[Aspect, str]:
    """An agreement is to these words, and lapses when they change."""
    stated = ((aspect, getattr(candidate, aspect)) for aspect in ASPECTS)
    return {aspect: id_from(aspect, words) for aspect, words in stated if words}


def confidence_in(candidate: Candidate, agreed: tuple[str, ...]) -> Confidence:
    digests = digests_of(candidate)

    def part(aspect: Aspect) -> MeterPart:
        label, weight, wanted = ASPECTS[aspect]
        clarity, is_agreed = clarity_of(getattr(candidate, aspect)), digests.get(aspect) in agreed
        moves = {
            "missing": f"Say {wanted}.",
            "vague": f"Be more exact about {wanted}.",
            "specific": None if is_agreed else "Confirm that this is right.",
        }
        points = (weight * (_AGREED if is_agreed else _STATED)[clarity] + 50) // 100
        return MeterPart(
            name=aspect, label=label, weight=weight, points=points, would_move=moves[clarity]
        )

    parts = tuple(map(part, ASPECTS))
    score = sum(one.points or 0 for one in parts)
    label = next(label for least, label in _STAGES if score >= least)
    return Confidence(score=score, label=label, parts=parts)
