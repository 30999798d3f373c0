"""The order of the guided interview, and which question comes next."""

from shared.business.profile import Profile
from shared.chat.progress import Progress
from shared.interview import basics, customers, figures, goal, job_costs, services, tax, usual_week
from shared.interview.question import Question

# With the exchange that starts the build, an interview takes at most fifteen.
MOST_QUESTIONS = 14
# Every price rests on these, or the public reads them, so room is kept for them.
_ALWAYS_ASKED = ("usual_week", "time", "goal_weeks", "tax", "costs", "heading")


def questions_for(profile: Profile, progress: Progress, is_live: bool) -> dict[str, Question]:
    """Those that matter least come last, because they are the first to be dropped."""
    answers = profile.answers
    stated, region = answers.income_goal, tax.region_for(answers)
    is_typed = not {"trade", "place", "identity"}.isdisjoint(progress.passed)
    ordered = [
        basics.trade(answers),
        basics.place(answers),
        basics.identity(answers),
        goal.amount(profile),
        goal.currency(profile, is_live),
        *([goal.kind(stated, profile.is_goal_kind_assumed)] if stated else []),
        services.offered(answers),
        services.missing_hours(answers),
        usual_week.question(answers),
        services.more_tiers(answers),
        *customers.questions(answers),
        services.audiences(answers),
        figures.time(answers),
        *goal.weeks_off(answers, is_open="goal_weeks" not in progress.passed),
        *([tax.question(answers, region)] if region else []),
        figures.costs(answers, asks_tax=region is None),
        job_costs.question(answers, is_open=job_costs.TOPIC not in progress.passed),
        basics.differentiator(answers),
        basics.heading(answers, is_open=is_typed and "heading" not in progress.passed),
        basics.preferences(answers),
    ]
    return {question.topic: question for question in ordered}


def next_question(questions: dict[str, Question], progress: Progress) -> Question | None:
    """The first open question not yet put; then any required one that was skipped."""
    still_open = [one for one in questions.values() if one.is_open and one.is_a_step]
    required = [question for question in still_open if question.is_required]
    unasked = [question for question in still_open if question.topic not in progress.passed]
    reserved = [q for q in unasked if q.is_required or q.topic in _ALWAYS_ASKED]
    has_room = MOST_QUESTIONS - len(progress.passed) > len(reserved)
    return next(iter((unasked if has_room else reserved) or required), None)
