"""The order of the guided interview, and which question comes next."""

from typing import Self

from shared.business.profile import Profile
from shared.interview import basics, customers, figures, goal, services
from shared.interview.question import Question
from shared.store.records import Record
from shared.store.tenant import TenantStore

# With the exchange that starts the build, an interview takes at most fifteen.
MOST_QUESTIONS = 14


class Progress(Record):
    """Kept for the owner and not the session, so that any session resumes where they left."""

    KIND = "progress"

    passed: tuple[str, ...] = ()  # topics answered or skipped, in order

    repeats: int = 0  # answers that were not understood

    def asked_again(self) -> Self:
        return self.model_copy(update={"repeats": self.repeats + 1})

    def past(self, topic: str, reopening: str | None = None) -> Self:
        passed = (t for t in dict.fromkeys((*self.passed, topic)) if t != reopening)
        return self.model_copy(update={"passed": tuple(passed)})


def load_progress(store: TenantStore) -> Progress:
    return store.find(Progress) or Progress()


def questions_for(profile: Profile) -> dict[str, Question]:
    """Those that matter least come last, because they are the first to be dropped."""
    answers = profile.answers
    stated = answers.income_goal
    ordered = [
        basics.trade(answers),
        basics.place(answers),
        basics.identity(answers),
        goal.amount(profile),
        goal.currency(profile),
        *([goal.kind(stated, profile.is_goal_kind_assumed)] if stated else []),
        services.offered(answers),
        services.missing_hours(answers),
        services.more_tiers(answers),
        *customers.questions(answers),
        services.audiences(answers),
        figures.time(answers),
        figures.costs(answers),
        basics.differentiator(answers),
        basics.preferences(answers),
    ]
    return {question.topic: question for question in ordered}


def next_question(questions: dict[str, Question], progress: Progress) -> Question | None:
    """The first open question not yet put; then any required one that was skipped."""
    still_open = [question for question in questions.values() if question.is_open]
    required = [question for question in still_open if question.is_required]
    # Every price rests on these two, so room is kept for them.
    reserved = [q for q in still_open if q.is_required or q.topic in ("time", "costs")]
    unasked = [question for question in still_open if question.topic not in progress.passed]
    room = MOST_QUESTIONS - len(progress.passed) - progress.repeats
    if room <= sum(question in unasked for question in reserved):
        unasked = [q for q in unasked if q in (reserved if room > 0 else required)]
    return next(iter(unasked or required), None)
