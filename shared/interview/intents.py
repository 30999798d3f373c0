"""What a typed message is for, when it is not simply an answer."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from shared.chat.actions import Action, Cancel, GoBack, Revise, Skip, StartBuild, StartOver
from shared.interview.clauses import has_a_figure
from shared.interview.question import Question
from shared.interview.remarks import is_a_remark
from shared.interview.yes_or_no import respelled
from shared.reading.durations import HOUR, MINUTE
from shared.reading.text import ROUGHLY, any_of, holds, is_only, starts

_DECLINING = (
    r"skip(?: (?:it|this|that)(?: one)?)?|pass|next|n/a|no|nope|nah|none|not (?:really|yet)"
    r"|no thanks?(?: you)?"
    r"|keep it(?: as it is)?|no (?:idea|clue)|(?:i )?dunno"
    r"|no \w+ yet|(?:i['’]?m )?not (?:\w+ )?sure(?: \w+)?"
    r"|(?:i )?(?:don['’]?t|do not) (?:really )?(?:know|have (?:one|any|an? \w+))(?: yet)?"
    r"|(?:i )?(?:not|haven['’]?t) got (?:one|any|an? \w+)(?: yet)?"
    r"|(?:i['’]?d |i would )?(?:rather|prefer) not(?: to)?(?: say)?"
    r"|that['’]?s (?:all|it|everything)|just th(?:at|e|is|ose|ese)(?: one| two)?"
)
_COMMANDS: dict[str, Action] = {
    _DECLINING: Skip(),
    r"start (?:over|again|afresh)|restart": StartOver(),
    r"cancel|never ?mind": Cancel(),
    r"back|undo|previous(?: question)?|(?:can (?:i|we) )?go back\b\D{0,30}": GoBack(),
    r"(?:change|edit|correct|fix)(?: (?:an answer|something|my answers))?": Revise(),
    r"(?:(?:yes|ok|okay)\W+)?(?:(?:start|run) (?:the |a |my )?)?build(?: (?:it|my proposal))?": (
        StartBuild()
    ),
}
# "No doubles is 5 a week" corrects a figure. "No doubles but singles is 5" says there are none.
_A_FIGURE_RESTATED = (
    r"(?:(?!(?:but|and|just|only|so)\b)[^\W\d]+ ){1,4}"
    rf"(?:is|are|was|were|should be|takes?) (?:{ROUGHLY} )?\W?\d"
)
_SECOND_THOUGHTS = (
    r"actually|sorry|wait|oops|whoops|correction|hang on|hold on|my (?:bad|mistake)|scratch that"
    r"|on second thoughts?|i forgot(?: to (?:say|mention))?|btw|by the way|no(?=[,.!]| (?:i|it|my"
    r"|wait|sorry|actually|make|change|an?|per|the|our)\b)|(?-i:no)(?= \W?\d)|nope"
    rf"|nah(?=,? \w)|no(?= {_A_FIGURE_RESTATED})"
    r"|(?:like|as) i said|i (?:already |just )?(?:told you|said)"
)
# "Well, Leeds" is Leeds, but "Well Groomed" is a name.
_HESITATING = (
    r"u+m+|erm*|hm+|(?:oh|ah|well|so|ok|okay|yeah|yes|hi|hiya|hello|hey|right|and|also)"
    rf"(?=[,.!]| (?:i|we|it['’]?s|so|and|also|{_SECOND_THOUGHTS})\b| (?-i:my) )|(?-i:and|also)"
)
_TRAILING_OFF = r"(?<=\w),? (?-i:lol|haha|mainly|mostly|[Ii] (?:guess|suppose|think))[.!]*$"
_CHANGING = (
    r"(?:(?:(?:can|could) (?:i|you|we)|please|let['’]?s|i(?: want| need|['’]d like) to) )*"
    r"(?:change|edit|correct|update|set|make|put|switch|fix|rename|swap|replace) "
)
_POINTING_BACK = (
    r"i mean[t]?(?: to say)?|(?:it|that)(?: (?:to|should be|should have been|is|was)|['’]?s)?"
    r"|should be"
)
_AFTERTHOUGHT = (
    rf"(?:,? (?:not|instead of|rather than) \W?\d[\d.,]*(?:[k%]| ?(?:{HOUR}|{MINUTE}))?"
    r"|, not [\w ]{1,30}"
    r"|,? (?:actually|instead|sorry|please|thanks|btw))+[.!?]*$"
)
_TURNING_ASIDE = (
    r"(?:[.!?;,\n]|\s[-–—])\s*(?=(?:(?:and|but) )?"
    r"(?:oh|sorry|oops|btw|by the way|ps|actually|i forgot)\b)|\s(?=oh,? and\b|btw\b)"
)
_AGREEING = (
    r"y(?:es|eah?|ep|up|a)?|aye|ok(?:ay)?|sure|i do|please|thanks|(?:that|it)['’]?s|that is|all"
    r"|right|correct|fine|good|great|perfect|looks|exactly|do it|go ahead|save it"
)
_NONE = any_of(
    "none, nothing, nowt, nil, zero, no (?:materials|parts|costs?), (?:just|only) my time"
)
_BESIDE_NONE = any_of("""no, nope, nah, really, at all, to speak of, they, it, costs?, me, mate,
    thanks, there, is, are, i, have, (?:it|there)['’]?s""")
_NO = (
    r"(?:n|no|nope|nah|not quite|(?:that['’]?s )?(?:wrong|not right))"
    r"(?:\W*$|[,.]| (?:i|it|that|just|thanks)\b)\D{0,50}$"
)
_NO_AND_THEN = r"no[,.!]* (?!(?:more|less|fewer) than)"


class Said(NamedTuple):
    """A message, without the words that only lead into it."""

    answer: str  # if it answers the question
    statement: str  # if it is about something else: "my town to Leeds"
    is_second_thought: bool  # "actually", "sorry"
    is_an_order: bool  # "change …", which can also begin a name
    points_back: bool  # "I meant …", "make that …"
    declines: bool  # "no, not now"

    @property
    def is_correcting(self) -> bool:
        return self.is_second_thought or self.is_an_order or self.points_back


def with_a_plain_yes_or_no(text: str, is_asked_for: bool) -> str:
    """ "Ye" is "yes", but "Ye Olde Ovens" is a name. A "no" that was asked for stands apart."""
    plain = respelled(text)
    if is_a_yes(plain):
        return text if is_a_yes(text) else plain
    if is_asked_for and has_a_figure(plain) and (no := starts(plain, _NO_AND_THEN)):
        return f"no, {plain[no.end() :]}"
    is_a_no = starts(plain, _NO if is_asked_for else r"no\W*$")
    return plain if is_a_no and not starts(text, _NO) else text


def command_in(text: str) -> Action | None:
    said = text.lower().strip(" .!").removesuffix(" please").rstrip(",")
    return next((action for words, action in _COMMANDS.items() if re.fullmatch(words, said)), None)


def said_in(text: str) -> Said:
    opening = starts(text, rf"(?:(?:{_SECOND_THOUGHTS}|{_HESITATING})\b[\s,.:!–—-]*){{1,4}}")
    answer = text[opening.end() :] if opening else text
    if trailing := holds(answer[-30:], _TRAILING_OFF):
        answer = answer.removesuffix(trailing[0])
    order = None if answer.istitle() else starts(answer, _CHANGING)
    statement = answer[order.end() :] if order else answer
    ending = holds(statement[-100:], _AFTERTHOUGHT)
    statement = statement.removesuffix(ending[0]) if ending else statement
    is_second_thought = bool(
        (opening and holds(opening[0], rf"\b(?:{_SECOND_THOUGHTS})"))
        or holds(statement[:100], r"^(?:my|the) .*\b(?:is|are|was) (?:wrong|not right|incorrect)")
        or (ending and holds(ending[0], r"actually|instead|sorry|not \W?\d"))
    )
    back = starts(statement, rf"(?:{_POINTING_BACK}),? (?!called)")
    meant = statement[back.end() :] if back else ""
    is_led_in = back and (is_second_thought or order or holds(back[0], "mean|should"))
    points_back = bool(is_led_in) and not is_a_remark(meant)  # as "no, that's all" is
    if points_back:
        statement = meant
    if points_back or (is_second_thought and not order):
        answer = statement
    declines = bool(starts(text, _NO))
    return Said(answer, statement, is_second_thought, bool(order), points_back, declines)


def with_its_afterthought(text: str) -> tuple[str, str]:
    """What comes before an "oh and …", and what comes from there on. That is empty if none does."""
    turn = holds(text, _TURNING_ASIDE)
    return (text[: turn.start()], text[turn.end() :]) if turn else (text, "")


def question_named(said: Said, questions: Iterable[Question]) -> Question | None:
    """The one that "change my goal" asks to return to."""
    for question in questions if said.is_correcting else ():
        about = (
            rf"(?:my |our |the )?(?:{question.cues})(?:\W*$|(?: (?:is|are|was|were|to|should)\b|:))"
        )
        if question.cues and question.is_revisable and starts(said.statement, about):
            return question
    return None


def is_a_yes(text: str) -> bool:
    return re.fullmatch(rf"(?:(?:{_AGREEING})\b\W*)+", text, re.IGNORECASE) is not None


def is_a_none(text: str) -> bool:
    """ "None", "no, nothing really", "just my time"."""
    return bool(holds(text, _NONE)) and is_only(text, f"{_NONE}|{_BESIDE_NONE}")
