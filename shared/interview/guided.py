"""The guided interviewer: one question at a time, and no model."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from shared.business.answers import AnswersPatch
from shared.business.completeness import Completeness, completeness_of
from shared.business.journey import Journey, State, load_journey
from shared.business.profile import Profile, load_profile, profile_changes
from shared.business.workspace import Workspace
from shared.chat.actions import Answer, BaseAction, GoBack, Revise, Say, Skip, StartBuild
from shared.chat.sessions import Handler, Outcome, Session
from shared.core.documents import parse
from shared.core.errors import Conflict, Invalid, TooLarge
from shared.core.model import Model
from shared.core.text import capitalised
from shared.interview import intents, replies
from shared.interview.question import Patch, Question
from shared.interview.script import Progress, load_progress, next_question, questions_for


class InterviewState(Model):
    engine: Literal["guided"] = "guided"
    phase: Literal["asking", "ready", "built"]
    topic: str | None
    completeness: Completeness
    journey: State
    build_id: str | None


@dataclass(frozen=True)
class _Interview:
    """Where one owner's interview stands, and the outcomes that can follow."""

    workspace: Workspace
    profile: Profile
    progress: Progress
    journey: Journey

    @classmethod
    def load(cls, workspace: Workspace) -> "_Interview":
        store = workspace.store
        return cls(workspace, load_profile(store), load_progress(store), load_journey(store))

    @cached_property
    def questions(self) -> dict[str, Question]:
        return questions_for(self.profile)

    def at(self, topic: str | None) -> Question | None:
        question = self.questions.get(topic or "")
        return question if question and question.is_revisable else None

    def ask(self, question: Question, lead: str = "") -> Outcome:
        reply = replies.asking(question, can_go_back=bool(self.progress.passed))
        return Outcome(reply.after(lead), question.topic)

    def carry_on(self, lead: str = "") -> Outcome:
        question = next_question(self.questions, self.progress)
        if question is None:
            return Outcome(replies.ready(self.journey, self.questions.values()).after(lead))
        if question.topic in self.progress.passed:
            lead = f"{lead} I can't build without this one. {question.why}".strip()
        return self.ask(question, lead)

    def leave(self, question: Question, profile: Profile, lead: str) -> Outcome:
        has_changed = profile != self.profile
        progress = self.progress.past(question.topic, question.follow_up if has_changed else None)
        changes = profile_changes(self.workspace, self.profile, profile)
        changes += [] if progress == self.progress else [progress]
        outcome = replace(self, profile=profile, progress=progress).carry_on(lead)
        return replace(outcome, changes=changes)

    def take(self, question: Question, read: Callable[[], Patch]) -> Outcome:
        """Store an answer and move on, or say what is wrong with it and ask again."""
        try:
            patch = read()
            profile = self.profile.revised(parse(AnswersPatch, patch))
        except (Invalid, TooLarge) as error:
            return self.ask(replace(question, text=_in_owners_words(error)))
        lead = replies.read_back(self.profile.answers, profile.answers) if patch else ""
        return self.leave(question, profile, lead)


class GuidedInterviewer:
    def __init__(self, start_build: Callable[[Workspace], object]) -> None:
        self._start_build = start_build

    @property
    def handlers(self) -> Mapping[type[BaseAction], Handler]:
        return {
            Say: self._say,
            Answer: self._answer,
            Skip: self._skip,
            GoBack: self._go_back,
            Revise: self._revise,
            StartBuild: self._build,
        }

    def open(self, workspace: Workspace) -> Outcome:
        interview = _Interview.load(workspace)
        is_returning = interview.profile.version or interview.progress.passed
        return interview.carry_on(replies.WELCOME_BACK if is_returning else replies.WELCOME)

    def repeat(self, workspace: Workspace, session: Session, lead: str) -> Outcome:
        interview = _Interview.load(workspace)
        question = interview.at(session.topic)
        return interview.ask(question, lead) if question else interview.carry_on(lead)

    def state(self, workspace: Workspace, session: Session) -> InterviewState:
        journey = load_journey(workspace.store)
        can_build = "build" in journey.allowed_moves
        return InterviewState(
            phase="asking" if session.topic else "ready" if can_build else "built",
            topic=session.topic,
            completeness=completeness_of(load_profile(workspace.store).answers),
            journey=journey.state,
            build_id=journey.build_id,
        )

    def _say(self, workspace: Workspace, session: Session, action: Say) -> Outcome:
        text = action.content
        if command := intents.command_in(text):
            return self.handlers[type(command)](workspace, session, command)
        interview = _Interview.load(workspace)
        question = interview.at(session.topic)
        if correction := intents.correction_in(text, interview.questions.values()):
            if correction.question is None:
                return Outcome(replies.menu(interview.questions.values()))
            if not correction.text:
                return interview.ask(correction.question)
            question, text = correction.question, correction.text
        if question is None:
            return interview.carry_on()
        if intents.is_asking(text):
            return interview.ask(question, "" if question.why in question.text else question.why)
        return interview.take(question, lambda: question.from_text(text))

    def _answer(self, workspace: Workspace, _session: Session, action: Answer) -> Outcome:
        interview = _Interview.load(workspace)
        question = interview.at(action.topic)
        if question is None:
            return interview.carry_on("That question no longer applies.")
        names = {field.name for field in question.fields}.union(*question.choices.values())
        if unknown := sorted(action.values.keys() - names):
            return interview.ask(question, f"This form has no “{unknown[0]}”, so nothing changed.")
        return interview.take(question, lambda: question.from_form(action.values))

    def _skip(self, workspace: Workspace, session: Session, _action: Skip) -> Outcome:
        interview = _Interview.load(workspace)
        question = interview.at(session.topic)
        if question is None:
            return interview.carry_on()
        return interview.leave(question, interview.profile, "")

    def _go_back(self, workspace: Workspace, session: Session, _action: GoBack) -> Outcome:
        interview = _Interview.load(workspace)
        passed = interview.progress.passed
        earlier = passed[: passed.index(session.topic)] if session.topic in passed else passed
        question = next(filter(None, map(interview.at, reversed(earlier))), None)
        if question is None:
            return interview.carry_on("There is no earlier question.")
        return interview.ask(question)

    def _revise(self, workspace: Workspace, _session: Session, action: Revise) -> Outcome:
        interview = _Interview.load(workspace)
        question = interview.at(action.topic)
        if question is None:
            return Outcome(replies.menu(interview.questions.values()))
        return interview.ask(question)

    def _build(self, workspace: Workspace, _session: Session, _action: StartBuild) -> Outcome:
        try:
            self._start_build(workspace)
        except Conflict as error:
            if error.retryable:
                raise
            is_incomplete = error.code == "interview_incomplete"
            return _Interview.load(workspace).carry_on("Not yet." if is_incomplete else "")
        return Outcome(replies.started(load_journey(workspace.store)))


def _in_owners_words(error: Invalid | TooLarge) -> str:
    """Field paths mean nothing in a chat: "currentServices[0].hours:" becomes "Hours"."""

    def named(path: re.Match[str]) -> str:
        return capitalised(re.sub(r"(?=[A-Z])", " ", path["field"]).lower()) + " "

    if question := error.facts.get("question"):
        return str(question)
    field_path = (
        r"(?:^|(?<=[.?] ))(?:[a-z]\w*(?:\[\d+\])?\.)*(?P<field>[a-z]\w*)(?:\[\d+\])?: (?:this )?"
    )
    return re.sub(field_path, named, error.detail)
