"""One owner's guided interview as it stands, and the outcomes that can follow."""

from dataclasses import dataclass, replace
from functools import cached_property

from shared.business.answers import AnswersPatch
from shared.business.currency_change import amounts_in
from shared.business.profile import Profile
from shared.business.service_list import with_ids
from shared.catalog.answering import Answered, profile_changes
from shared.chat.conversation import Outcome, Situation
from shared.chat.messages import Form, Reply
from shared.chat.progress import Progress, load_progress
from shared.core.documents import parse
from shared.core.errors import Conflict
from shared.interview import older_forms, refusals, replies
from shared.interview.question import Patch, Question
from shared.interview.script import next_question, questions_for

# The questions that ask for each of the amounts that a change of currency clears.
_ASKS_FOR = {"overhead_per_year": "costs", "tax": "tax"}
_FOLLOW_UPS = {"incomeGoal": "goal_kind", "currentServices": "service_hours"}


@dataclass(frozen=True)
class Interview(Situation):
    progress: Progress

    @classmethod
    def of(cls, situation: Situation) -> "Interview":
        return cls(**vars(situation), progress=load_progress(situation.workspace.store))

    @cached_property
    def questions(self) -> dict[str, Question]:
        return questions_for(self.profile, self.progress, self.journey.is_live)

    @property
    def last_question(self) -> Question | None:
        """The one that is put beside the offer of a first build."""
        if self.journey.build_id or next_question(self.questions, self.progress):
            return None
        return next((q for q in self.questions.values() if q.is_open and not q.is_a_step), None)

    def ready(self) -> Reply:
        return replies.ready(self, self.questions.values(), self.last_question)

    def at(self, topic: str | None, shown: Form | None = None) -> Question | None:
        topic = older_forms.topic_now(topic or "", shown, self.profile.answers)
        question = self.questions.get(topic or "")
        return question if question and question.is_revisable else None

    def previous(self) -> Question | None:
        passed, topic = self.progress.passed, self.session.topic
        earlier = passed[: passed.index(topic)] if topic in passed else passed
        return next(filter(None, map(self.at, reversed(earlier))), None)

    def ask(self, question: Question, lead: str = "") -> Outcome:
        question = replace(
            question, fields=older_forms.with_entries(question, self.profile.answers)
        )
        reply = replies.asking(self.wording, question, can_go_back=bool(self.progress.passed))
        return Outcome(reply.after(lead), question.topic)

    def again(self, lead: str) -> Outcome:
        question = self.at(self.session.topic)
        return self.ask(question, lead) if question else self.carry_on(lead)

    def menu(self, lead: str = "") -> Outcome:
        return Outcome(replies.menu(self.wording, self.questions.values()).after(lead))

    def carry_on(self, lead: str = "") -> Outcome:
        question = next_question(self.questions, self.progress)
        if question is None:
            return Outcome(self.ready().after(lead))
        if question.topic in self.progress.passed:
            lead = f"{lead} {self.wording.say('needed')} {question.why}".strip()
        return self.ask(question, lead)

    def leave(self, question: Question, profile: Profile, lead: str) -> Outcome:
        reopened = [question.follow_up] if question.follow_up and profile != self.profile else []
        return self._with(profile, self.progress.past(question.topic, *reopened), lead)

    def revised(self, patch: Patch) -> Profile:
        """The answers with a patch. Nothing is stored."""
        asked = parse(AnswersPatch, patch)
        answered = Answered.load(self.workspace.store) if self.journey.is_live else None
        if answered and answered.live:  # so that a new currency meets the reason that is final
            asked = asked.but(clear_amounts=True)
        profile = self.profile.revised(asked)
        if profile == self.profile:
            return profile
        # Now and not as it is stored, because the next form names its entries by their ids.
        live = answered.live if answered else None
        return profile.but(answers=with_ids(profile.answers, self.workspace.new_id, live))

    def take(self, question: Question | None, patch: Patch) -> Outcome:
        """Store an answer and move on. One to no question uses none up. Raises what is wrong."""
        try:
            profile = self.revised(patch)
            lead = replies.noted(self.wording, self.profile, profile) if patch else ""
            if profile != self.profile and self.journey.state == "pending_review":
                lead = f"{lead} {self.wording.say('out_of_date')}"
            if question:
                return self.leave(question, profile, lead)
            reopened = [topic for name, topic in _FOLLOW_UPS.items() if name in patch]
            return self._with(profile, self.progress.reopening(*reopened), lead)
        except Conflict as refusal:
            if refusal.code != "currency_has_amounts":
                raise
            if not refusal.facts.get("canClear"):
                return self.carry_on(refusals.in_owners_words(refusal))
            old, new = self.profile.answers.currency or "", str(patch["currency"])
            return Outcome(refusals.about_amounts(refusal, old, new))

    def take_part(self, question: Question, patch: Patch, rest: str) -> Outcome:
        """Store what was understood, and stay at the question to ask about the rest."""
        profile = self.revised(patch)
        lead = replies.noted(self.wording, self.profile, profile)
        after = replace(self, profile=profile)
        asked = after.ask(replace(after.questions[question.topic], text=rest), lead)
        return replace(asked, changes=profile_changes(self.workspace, self.profile, profile))

    def ask_for_amounts(self, patch: Patch) -> Outcome:
        """Change the currency, and ask again for whatever was in the old one."""
        before, profile = self.profile.answers, self.revised(patch)
        topics = [_ASKS_FOR[name] for name in amounts_in(before) if name in _ASKS_FOR]
        progress = self.progress.past("currency", *topics)
        lead = replies.noted(self.wording, self.profile, profile)
        outcome = self._with(profile, progress, lead)
        if recalled := refusals.prices_before(before):
            after = replace(self, profile=profile, progress=progress)
            text = f"{recalled} Give each one its price in {profile.answers.currency}."
            asked = after.ask(replace(after.questions["services"], text=text), lead)
            return replace(asked, changes=outcome.changes)
        return outcome

    def _with(self, profile: Profile, progress: Progress, lead: str) -> Outcome:
        changes = profile_changes(self.workspace, self.profile, profile)
        changes += [] if progress == self.progress else [progress]
        outcome = replace(self, profile=profile, progress=progress).carry_on(lead)
        return replace(outcome, changes=changes)
