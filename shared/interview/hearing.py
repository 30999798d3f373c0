"""What becomes of typed text. A plain answer is stored; anything else is first read back."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from shared.business.answers import Answers, AnswersPatch
from shared.business.trades import trades_of
from shared.chat.actions import Answer
from shared.chat.conversation import Outcome
from shared.chat.messages import Message, message_id
from shared.core.documents import parse
from shared.core.errors import Conflict, Invalid, TooLarge
from shared.interview import basics, intents, refusals, remarks, replies, usual_week
from shared.interview.clauses import has_a_figure
from shared.interview.intents import Said
from shared.interview.interview import Interview
from shared.interview.question import Guess, Patch, Question, Values, reading
from shared.interview.statements.message import Stated, stated_in
from shared.interview.statements.statement import Context, Refused
from shared.interview.typed_services import PartlyRead
from shared.reading.casual import in_standard_words
from shared.reading.periods import names_a_period, take_periods
from shared.reading.price_words import COUNTED
from shared.reading.text import holds
from shared.reading.unclear import Unclear

_CHOICES = ("currency", "goal_kind")  # their answers hold no figure
_SHORT = 3  # words
_MAYBE_A_PRICE = rf"(?<=[^\W\d] )\d\d+\b(?![ -]?(?:{COUNTED}))"


class Heard(NamedTuple):
    patch: Patch
    answers: Question | None  # the question asked, if it answers that
    is_plain: bool
    unread: str = ""  # the questions about lines of a list that are not in the patch
    aside: str = ""  # said with its read-back


def waiting_for_a_yes(interview: Interview) -> Values | None:
    chips = (chip for chip in interview.offer().chips if chip.id != replies.PASSED_OVER)
    offered = (chip.action for chip in chips if isinstance(chip.action, Answer))
    return next((action.values for action in offered if action.topic == replies.READ_BACK), None)


def confirm(interview: Interview, values: Values) -> Outcome:
    """The words are read again, because the answers may have been changed elsewhere meanwhile."""
    if "at" in values:  # they were typed at an earlier question
        interview = replace(interview, session=interview.session.but(topic=values["at"] or None))
    return _respond(interview, values.get("said", ""), agreed=values.get("reading"))


def passes_over(interview: Interview, waiting: Values, text: str) -> bool:
    """Whether the text neither declines what was read back nor takes its place."""
    question = interview.at(interview.session.topic)

    def changed_by(typed: str) -> set[str]:
        with suppress(Invalid, TooLarge):
            if heard := _heard(interview, question, intents.said_in(typed)):
                # One list holds many things, so two corrections of it need not be of the same one.
                return {
                    name if heard.answers or not isinstance(value, list | tuple) else typed
                    for name, value in heard.patch.items()
                }
        return set()

    is_a_no = intents.said_in(text).declines
    completed = _with_what_it_completes(interview, text)
    return not is_a_no and bool(changed_by(waiting.get("said", "")) - changed_by(completed))


def is_neither_yes_nor_no(interview: Interview, waiting: Values, text: str) -> bool:
    """A few words that may be meant for the read-back, and so must answer no other question."""
    said = intents.said_in(text)
    is_clear = said.declines or said.is_correcting or remarks.is_a_question(text)
    if is_clear or not _may_be_stray(interview, text):
        return False
    return passes_over(interview, waiting, text)


def ask_again(interview: Interview, waiting: Values) -> Outcome:
    question, wording = interview.at(interview.session.topic), interview.wording
    asking = replies.asking_if_right(wording, waiting["said"], waiting["reading"], question)
    return Outcome(asking.after("I need a yes or a no first."), interview.session.topic)


def hear(interview: Interview, text: str) -> Outcome:
    return _respond(interview, _with_what_it_completes(interview, text), agreed=None)


def _may_be_stray(interview: Interview, text: str) -> bool:
    """One word is the usual answer for a town, so there it is taken as one."""
    is_short = not (text.split()[_SHORT:] or has_a_figure(text))
    return is_short and interview.session.topic != "place"


def _may_be_a_yes(interview: Interview, heard: Heard, text: str) -> bool:
    """A few unknown words after a read-back, at a question that would take any."""
    is_prose = heard.answers and heard.answers.takes_any_words
    is_unknown = is_prose and _may_be_stray(interview, text) and not trades_of(text)
    return bool(is_unknown and waiting_for_a_yes(interview))


def _respond(interview: Interview, text: str, agreed: str | None) -> Outcome:
    question = interview.at(interview.session.topic, interview.offer().form)
    said = intents.said_in(text)
    try:
        if question and question.yes and intents.is_a_yes(text):
            return interview.take(question, question.from_form(question.choices[question.yes]))
        heard = _heard(interview, question, said)
        if heard is None:
            return _without_a_change(interview, question, said, text)
        is_plain = heard.is_plain and not _may_be_a_yes(interview, heard, text)
        changes = _to_read_back(interview, heard._replace(is_plain=is_plain))
        if changes in (None, agreed):
            return _store(interview, heard, text)
        if not changes:
            return interview.again(interview.wording.say("known_already"))
        asking = replies.asking_if_right(interview.wording, text, changes, question)
        if more := heard.unread or heard.aside:
            asking = asking.but(content=f"{asking.content}\n\n{more}")
        return Outcome(asking, question.topic if question else None)
    except (Invalid, TooLarge) as error:
        why = refusals.in_owners_words(error)
        if isinstance(error, Refused):
            question = interview.at(error.topic)
            # Whatever came next would replace the answer to a question that takes any words.
            if question is None or question.takes_any_words:
                return interview.again(f"{interview.wording.say('unchanged')} {why}")
        elif question and question.topic in _CHOICES and has_a_figure(text):
            why = f"I have not kept that. {why}"
        return interview.ask(replace(question, text=why)) if question else interview.again(why)


def _heard(interview: Interview, question: Question | None, said: Said) -> Heard | None:
    is_prose = question and question.takes_any_words and question.editor is None
    if not is_prose:  # which is kept as it was typed
        said = said._replace(
            answer=in_standard_words(said.answer), statement=in_standard_words(said.statement)
        )
    if said.points_back:
        return _of_the_last(interview, said)
    answer, afterthought = intents.with_its_afterthought(said.answer) if is_prose else ("", "")
    if not (answer and has_a_figure(afterthought)):
        return _at(interview, question, said)
    # "No cages. Oh and rent is 475 now" must not become one public line.
    first = _at(interview, question, intents.said_in(answer))
    second = _at(interview, None, intents.said_in(afterthought))
    if second is None or (first and not first.patch.keys().isdisjoint(second.patch)):
        with reading(afterthought):
            raise Unclear("Answer this question first, and then send that by itself.")
    if first is None:
        return second
    return Heard(first.patch | second.patch, first.answers, is_plain=False)


def _of_the_last(interview: Interview, said: Said) -> Heard | None:
    """ "I meant Leeds" is about the question before."""
    try:
        heard = _at(interview, interview.previous(), said)
    except Refused:
        raise
    except Invalid:
        return None
    return Heard(heard.patch, None, is_plain=False) if heard and not heard.unread else None


def _at(interview: Interview, question: Question | None, said: Said) -> Heard | None:
    """A sure statement comes first. A loose one comes before a reader that refuses nothing."""

    def stated(is_loose: bool) -> Heard | None:
        asked = question or interview.last_question
        topic = asked.topic if asked else None
        found = stated_in(Context(interview.profile, said, topic, is_loose))
        return _with_the_rest(found, question) if found.patch else None

    can_refuse = question is not None and not question.takes_any_words
    if heard := stated(is_loose=False) or (None if can_refuse else stated(is_loose=True)):
        return heard
    if question is None or intents.question_named(said, interview.questions.values()):
        return None
    if not can_refuse and _is_no_answer(said, question):
        return None
    try:
        heard = _as_answer(question, said.answer)
    except Invalid as refusal:
        try:
            if can_refuse and (heard := stated(is_loose=True)):
                return heard
        except Refused:  # it is no more an answer to that question than to the one asked
            if said.is_correcting:
                raise
            raise refusal from None
        if _is_no_answer(said, question) and question.topic != "heading":
            return None
        raise
    heard = _fuller_of(heard, said.answer, lambda: stated(is_loose=True))
    return heard._replace(is_plain=False) if said.is_second_thought else heard


def _fuller_of(heard: Heard, text: str, otherwise: Callable[[], Heard | None]) -> Heard:
    with suppress(Invalid):
        other = otherwise() if _leaves_figures(heard, text) else None
        if other and other.patch.keys() - heard.patch.keys():
            return other
    return heard


def _leaves_figures(heard: Heard, text: str) -> bool:
    """As the answer to the currency does, which takes the sign from "£65 a sweep" and no more."""
    if heard.unread:
        return bool(heard.answers and heard.answers.editor == "counts")
    is_a_choice = heard.answers and heard.answers.topic in _CHOICES and len(heard.patch) == 1
    is_a_new_goal = isinstance(heard.patch.get("incomeGoal"), str)
    return bool(is_a_choice) and not is_a_new_goal and has_a_figure(text)


def _as_answer(question: Question, text: str) -> Heard:
    if question.editor == "services":
        text = "\n".join(line for line in text.splitlines() if not remarks.is_a_remark(line))
    try:
        patch = question.read(text)
    except PartlyRead as partly:
        return Heard(partly.patch, question, not isinstance(partly.patch, Guess), partly.detail)
    parse(AnswersPatch, patch)
    is_prose = question.takes_any_words and question.editor is None
    is_doubtful = is_prose and (remarks.sounds_like_talk(text) or remarks.is_about_figures(text))
    if isinstance(patch, Guess):
        return Heard(patch, question, is_plain=False, aside=patch.aside)
    return Heard(patch, question, is_plain=not is_doubtful)


def _with_the_rest(stated: Stated, question: Question | None) -> Heard | None:
    """What the statements leave over must answer the question, or be of no account."""
    answers = question if question and question.topic in stated.topics else None
    is_plain = bool(answers) and len(stated.topics) == 1 and not stated.is_guessed
    rest = [clause for clause in stated.rest if not remarks.is_a_remark(clause)]
    if not rest:
        return Heard(stated.patch, answers, is_plain)
    is_loose, is_free = stated.context.is_loose, question is None or question.takes_any_words
    if is_loose and is_free and not stated.context.said.is_correcting:
        return None
    # After a statement, any words at all more likely explain it than answer the question.
    if question and (answers or not (is_free and stated.opens_the_message)):
        with suppress(Invalid):
            heard = _as_answer(question, stated.without_them())
            if heard.patch.keys().isdisjoint(stated.patch):
                patch = stated.patch | heard.patch
                return heard._replace(patch=patch, is_plain=is_plain and heard.is_plain)
    if any(map(has_a_figure, rest)) or not (is_loose or is_free):
        return None
    return Heard(stated.patch, answers, is_plain=False)


def _is_no_answer(said: Said, question: Question) -> bool:
    text = said.answer
    is_an_order = said.is_an_order and holds(said.statement, r"^(?:my|our|the)\b| to \D*$")
    is_asking = remarks.is_a_question(text) and not has_a_figure(text)
    is_about_a_figure = said.is_second_thought and has_a_figure(text)
    is_astray = is_about_a_figure and question.takes_any_words and question.editor is None
    is_astray &= question.topic != "identity"  # where the figure may be a phone number
    return bool(is_an_order) or is_asking or is_astray or said.declines or remarks.is_a_remark(text)


def _without_a_change(
    interview: Interview, question: Question | None, said: Said, text: str
) -> Outcome:
    if named := intents.question_named(said, interview.questions.values()):
        return interview.ask(named)
    is_skipping = said.declines and not (remarks.sounds_like_talk(text) or said.points_back)
    if question and is_skipping and waiting_for_a_yes(interview) is None:
        return interview.leave(question, interview.profile, "")
    unchanged = interview.wording.say("unchanged")
    if said.is_an_order or said.points_back or (said.is_second_thought and has_a_figure(text)):
        return interview.menu(unchanged)
    if question and (remarks.is_a_question(text) or holds(text, r"^(?:what|help)\b|understand")):
        return interview.ask(question, "" if question.why in question.text else question.why)
    is_a_no = question is None or said.declines
    return interview.again(unchanged if is_a_no else interview.wording.say("not_an_answer"))


def _to_read_back(interview: Interview, heard: Heard) -> str | None:
    """None where it can be stored at once, and empty where it would change nothing."""
    before = interview.profile
    try:
        after = interview.revised(heard.patch)
    except Conflict:  # a change of currency, which has a question of its own
        return None
    names = _names(after.answers) - _names(before.answers)
    is_plain = heard.is_plain and all(map(remarks.could_be_a_name, names))
    is_plain &= _with_a_stray_figure(after.answers) <= _with_a_stray_figure(before.answers)
    if is_plain or (heard.answers and after == before):
        return None
    return replies.changes_in_words(before, after)


def _store(interview: Interview, heard: Heard, text: str) -> Outcome:
    if heard.answers and heard.unread:
        rest = f"I could not use the rest. Send only that again.\n\n{heard.unread}"
        return interview.take_part(heard.answers, heard.patch, rest)
    outcome, contact = interview.take(heard.answers, heard.patch), heard.patch.get("contactLink")
    lead = basics.about_other_contacts(text, str(contact)) if contact else ""
    if _leaves_figures(heard, text):
        lead = "I took only your choice from that, and have not kept its figures."
    return replace(outcome, reply=outcome.reply.after(lead))


def _names(answers: Answers) -> set[str]:
    """What the public may read as a name. A service with a price or a time is plainly one."""
    names = [answers.business_name, answers.business_type, answers.location]
    names += (segment.name for segment in answers.customer_segments)
    names += (s.name for s in answers.services if not (s.hours or s.price or s.is_on_request))
    return set(filter(None, names))


def _with_a_stray_figure(answers: Answers) -> set[str]:
    """Services with no price, whose names may have swallowed it."""
    names = (one.option_of or one.name for one in answers.services if one.price is None)
    return {name for name in names if holds(name, _MAYBE_A_PRICE)}


def _with_what_it_completes(interview: Interview, text: str) -> str:
    """ "4000", and then "a month". Or counts that were read back, and then one put right."""
    said, waiting = intents.said_in(text), waiting_for_a_yes(interview)
    if waiting and (
        counts := usual_week.corrected(
            in_standard_words(intents.said_in(waiting.get("said", "")).statement),
            in_standard_words(said.statement),
            interview.profile.answers.current_services,
        )
    ):
        return f"no, {counts}"
    period = said.statement
    rest, periods = take_periods(period[:40])
    if not periods or has_a_figure(period) or not remarks.is_a_remark(rest):
        return text
    store, session = interview.workspace.store, interview.session
    asked, last = (
        store.find(Message, session.id, message_id(session.message_count - n)) for n in (2, 1)
    )
    if not (asked and last and has_a_figure(last.content)) or names_a_period(last.content[:300]):
        return text
    has_moved_on = asked.form and asked.form.action.topic != session.topic
    return f"{'I meant ' if has_moved_on else ''}{last.content} {period}"
