"""What the guided interviewer says."""

from collections.abc import Iterable

from shared.business.answers import PER_IN_WORDS, Answers, Service
from shared.business.journey import WHERE_THINGS_STAND, Journey
from shared.chat.actions import Answer, GoBack, Revise, Skip, StartBuild
from shared.chat.messages import Chip, Form, Reply
from shared.core.money import figure, show
from shared.core.text import capitalised, counted
from shared.interview.question import Question
from shared.pricing.stated_goal import DEFAULT_CURRENCY

WELCOME = (
    "Welcome to Shingle. This is the guided interview: a few set questions, with no AI behind "
    "them. Your prices will be worked out from your answers. "
    "You can skip, go back or change an answer at any time."
)
WELCOME_BACK = "Welcome back. This is the guided interview, and your answers so far are saved."

_BUILD = Chip(id="build", label="Build my proposal", variant="primary", action=StartBuild())
_BACK = Chip(id="back", label="Back", variant="quiet", action=GoBack())
_CHANGE = Chip(id="change", label="Change an answer", variant="quiet", action=Revise())
_SERVICES_READ_BACK = 12


def asking(question: Question, can_go_back: bool) -> Reply:
    chips = [
        Chip(id=f"choice{n}", label=label, action=Answer(topic=question.topic, values=dict(values)))
        for n, (label, values) in enumerate(question.choices.items())
    ]
    skip = question.skip_label if question.is_open else "Leave it as it is"
    chips.append(Chip(id="skip", label=skip, variant="quiet", action=Skip()))
    return Reply(
        content=question.text,
        chips=(*chips, _BACK, _CHANGE) if can_go_back else tuple(chips),
        form=Form(fields=question.fields, action=Answer(topic=question.topic))
        if question.fields
        else None,
    )


def ready(journey: Journey, questions: Iterable[Question]) -> Reply:
    if "build" not in journey.allowed_moves:
        return Reply(content=WHERE_THINGS_STAND[journey.state], chips=(_CHANGE,))
    unanswered = [
        Chip(id=q.topic, label=f"Add {q.label}", action=Revise(topic=q.topic))
        for q in questions
        if q.is_open
    ]
    content = "That is enough to build your proposal. It will list anything it had to assume."
    if journey.feedback:
        content = (
            f"You turned down the last proposal: “{journey.feedback}” The guided engine builds "
            "only from your answers, so change the ones behind that, and then build again."
        )
    return Reply(content=content, chips=(_BUILD, *unanswered, _BACK, _CHANGE))


def started(journey: Journey) -> Reply:
    if "build" in journey.allowed_moves:
        return Reply(content="The build could not be started. Try again.", chips=(_BUILD,))
    return Reply(
        content="Your build has started. Nothing goes live until you approve its proposal."
    )


def menu(questions: Iterable[Question]) -> Reply:
    chips = [
        Chip(id=q.topic, label=capitalised(q.label), action=Revise(topic=q.topic))
        for q in questions
        if q.is_revisable
    ]
    carry_on = Chip(id="skip", label="Nothing, carry on", variant="quiet", action=Skip())
    return Reply(content="What would you like to change?", chips=(*chips, carry_on))


def read_back(before: Answers, after: Answers) -> str:
    """What was understood, so that a misreading is seen at once."""
    old, new = _facts(before), _facts(after)
    changed = [fact for name, fact in new.items() if fact != old.get(name)]
    return f"Noted: {'; '.join(changed)}." if changed else "Noted."


def _facts(answers: Answers) -> dict[str, str]:
    currency = answers.currency or DEFAULT_CURRENCY
    goal, tax, overhead = answers.income_goal, answers.tax_rate, answers.overhead_per_year
    hours, weeks = answers.billable_hours_per_week, answers.weeks_per_year
    sales = answers.max_sales_per_year
    services = [_service(service, currency) for service in answers.services[:_SERVICES_READ_BACK]]
    facts = {
        "trade": answers.business_type,
        "place": answers.location and f"in {answers.location}",
        "name": answers.business_name and f"“{answers.business_name}”",
        "contact": answers.contact_link
        and answers.contact_link.removeprefix("mailto:").removeprefix("tel:"),
        "goal": goal and f"a goal of {goal.amount_in_words}",
        "services": "; ".join(services),
        "segments": ", ".join(f"“{segment.name}”" for segment in answers.customer_segments),
        "hours": hours and f"{counted(figure(hours), 'hour')} a week",
        "weeks": weeks and f"{counted(figure(weeks), 'week')} a year",
        "sales": sales and f"at most {counted(figure(sales), 'sale')} a year",
        "tax": tax is not None and f"{figure(tax * 100)}% tax",
        "overhead": overhead is not None and f"{show(overhead, currency)} of overhead a year",
    }
    return {name: str(fact) for name, fact in facts.items() if fact}


def _service(service: Service, currency: str) -> str:
    details = []
    if service.hours:
        details.append(counted(figure(service.hours), "hour"))
    if service.price is not None:
        details.append(f"{show(service.price, currency)} {PER_IN_WORDS[service.per]}".strip())
    if service.direct_cost:
        details.append(f"costs you {show(service.direct_cost, currency)}")
    return f"{service.name} ({', '.join(details)})" if details else service.name
