"""The guided interviewer: one question at a time, and no model."""

from collections.abc import Mapping
from dataclasses import replace

from shared.chat import actions
from shared.chat.conversation import Handler, Outcome, Situation
from shared.chat.messages import Reply
from shared.chat.progress import Progress
from shared.core.errors import Invalid, TooLarge
from shared.interview import hearing, intents, older_forms, refusals, replies, starting_over
from shared.interview.interview import Interview
from shared.interview.phases import Onboarding, can_build
from shared.interview.question import Patch, Question, Values


class GuidedInterviewer(Onboarding):
    @property
    def handlers(self) -> Mapping[type[actions.BaseAction], Handler]:
        return {
            actions.Say: self._say,
            actions.Answer: _answer,
            actions.Skip: _skip,
            actions.GoBack: _go_back,
            actions.Revise: _revise,
            actions.StartBuild: self._build,
            actions.StartOver: _start_over,
            actions.Cancel: _cancel,
        }

    def open(self, situation: Situation) -> Outcome:
        interview, say = Interview.of(situation), situation.wording.say
        is_returning = interview.profile.answers.business_type or interview.progress.passed
        welcome = say("welcome_back" if is_returning else "welcome")
        return self._from_the_journey(interview, f"{welcome} {say('guided_notice')}")

    def repeat(self, situation: Situation, lead: str) -> Outcome:
        return Interview.of(situation).again(lead)

    def catch_up(self, situation: Situation) -> Outcome | None:
        interview, topic = Interview.of(situation), situation.session.topic
        if self._has_journey_moved(situation):
            return self._from_the_journey(interview, "")
        offer, lead = situation.offer(), situation.wording.say("caught_up")
        if topic is None or offer.status != "complete":
            return None
        question = interview.at(topic)
        if question is None or (replies.was_open(offer) and not question.is_open):
            return interview.carry_on(lead)
        asked = interview.ask(question, lead)
        return None if _asks_the_same(offer, asked.reply) else asked

    def _from_the_journey(self, interview: Interview, lead: str) -> Outcome:
        """What became of the latest build comes before any question that can wait."""
        told = self._standing_in_words(interview)
        if told and (can_build(interview) or "build" not in interview.journey.allowed_moves):
            return Outcome(interview.ready().but(content=told).after(lead))
        return interview.carry_on(f"{lead} {told}".strip())

    def _say(self, situation: Situation, action: actions.Say) -> Outcome:
        interview = Interview.of(situation)
        waiting = hearing.waiting_for_a_yes(interview)
        text = intents.with_a_plain_yes_or_no(action.content, is_asked_for=bool(waiting))
        command = intents.command_in(text)
        if waiting and intents.is_a_yes(text):
            return hearing.confirm(interview, waiting)
        asked = _asked(interview)
        if asked and asked.reads_none and not waiting and intents.is_a_none(text):
            return interview.take(asked, asked.read("none"))
        is_a_no = isinstance(command, actions.Skip) and intents.said_in(text).declines
        if is_a_no and (waiting or situation.session.topic == "heading"):
            command = None  # asked whether something is right, "no" does not mean "skip"
        if isinstance(command, actions.StartOver):
            return starting_over.asking_first(situation)
        if starting_over.is_confirmed_by(situation, text):
            command = actions.StartOver()
        if isinstance(command, actions.StartBuild) and not can_build(situation):
            is_busy = "build" not in situation.journey.allowed_moves
            return self.repeat(situation, "" if is_busy else situation.wording.say("not_ready"))
        if command:
            outcome = self.handlers[type(command)](situation, command)
            assert isinstance(outcome, Outcome)
            return outcome
        if waiting and hearing.is_neither_yes_nor_no(interview, waiting, text):
            return hearing.ask_again(interview, waiting)
        outcome = hearing.hear(interview, text)
        if waiting and hearing.passes_over(interview, waiting, text):
            values = {**waiting, "at": situation.session.topic or ""}
            return replace(outcome, reply=replies.offering_again(outcome.reply, values))
        return outcome


def _asked(interview: Interview) -> Question | None:
    return interview.at(interview.session.topic) or interview.last_question


def _answer(situation: Situation, action: actions.Answer) -> Outcome:
    interview, shown = Interview.of(situation), situation.form_behind(action)
    if action.topic == replies.READ_BACK:
        return hearing.confirm(interview, action.values)
    question = interview.at(action.topic, shown)
    if question is None:
        return interview.carry_on(situation.wording.say("outdated"))
    fields = (*question.fields, *(shown.fields if shown else ()))
    names = {field.name for field in fields}.union(question.also_takes, *question.choices.values())
    if unknown := sorted(action.values.keys() - names):
        return interview.ask(question, f"This form has no “{unknown[0]}”, so nothing changed.")
    is_blank = action.values and not any(map(str.strip, action.values.values()))
    if is_blank and question.is_required and question.is_open:
        return interview.ask(question, f"{situation.wording.say('needed')} {question.why}")

    def read(typed: Values) -> Patch:
        if shown and typed:  # an editor has saved by itself, and sends nothing
            typed = older_forms.values_now(shown, typed, question, interview.profile.answers)
        return question.from_form(typed)

    try:
        if action.values.get("amounts") == "again" and not situation.journey.is_live:
            return interview.ask_for_amounts(read(action.values))
        return interview.take(question, read(action.values))
    except (Invalid, TooLarge) as error:
        again = interview.ask(replace(question, text=refusals.in_owners_words(error)))
        if shown is None:
            return again
        form = refusals.marked(shown, action.values, error, lambda v: interview.revised(read(v)))
        return Outcome(replies.with_marks(again.reply, form), action.topic)


def _asks_the_same(offer: Reply, now: Reply) -> bool:
    """An editor shows what is stored by itself. So does a field that still holds an entry."""
    if offer.form is None or now.form is None or offer.form.editor:
        return True
    unsaved = {field.name for field in offer.form.fields if field.is_unsaved}
    then, since = (
        [(one.name, None if one.name in unsaved else one.value) for one in form.fields]
        for form in (offer.form, now.form)
    )
    return then == since


def _skip(situation: Situation, _action: actions.Skip) -> Outcome:
    interview = Interview.of(situation)
    question = _asked(interview)
    return interview.leave(question, interview.profile, "") if question else interview.carry_on()


def _go_back(situation: Situation, _action: actions.GoBack) -> Outcome:
    interview = Interview.of(situation)
    question = interview.previous()
    if question is None:
        return interview.carry_on(situation.wording.say("no_earlier"))
    return interview.ask(question)


def _revise(situation: Situation, action: actions.Revise) -> Outcome:
    interview = Interview.of(situation)
    question = interview.at(action.topic)
    return interview.ask(question) if question else interview.menu()


def _start_over(situation: Situation, _action: actions.StartOver) -> Outcome:
    cleared, changes = starting_over.clearing(situation)
    fresh = Interview(**vars(replace(situation, profile=cleared)), progress=Progress())
    outcome = fresh.carry_on(situation.wording.say("started_over"))
    return replace(outcome, changes=changes, forgets=True)


def _cancel(situation: Situation, _action: actions.Cancel) -> Outcome:
    return Interview.of(situation).carry_on(situation.wording.say("cancelled"))
