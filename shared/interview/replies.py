"""What the guided interviewer says."""

from collections.abc import Iterable

from shared.business.answers import DEFAULT_WEEKS, Answers, CustomerSegment
from shared.business.profile import Profile
from shared.business.service import Service
from shared.chat.actions import Answer, Revise, Skip
from shared.chat.chips import chips
from shared.chat.conversation import Situation
from shared.chat.messages import Chip, Form, Reply
from shared.chat.wording import Wording
from shared.core.money import figure, percentage, show
from shared.core.text import (
    MESSAGE_LIMIT,
    as_text,
    capitalised,
    contact_in_words,
    counted,
    duration,
    shortened,
)
from shared.interview.goal import a_year_of, counts_weeks_off
from shared.interview.phases import build_chips
from shared.interview.question import Question, Values
from shared.pricing.goal import Goal
from shared.pricing.stated_goal import DEFAULT_CURRENCY
from shared.pricing.tax import basis_of
from shared.reading.periods import PERIODS_A_YEAR

READ_BACK = "read_back"  # the topic of the chip that says yes to one
PASSED_OVER = "save_earlier"  # the id of the chip that offers one again
_SERVICES_READ_BACK = 12
_COST = "Cost: "
_AS_NOTED = {
    "Where you work": "in {}",
    "Income goal": "a goal of {}",
    "Tax rate": "{} tax",
    "Wages from another job": "on top of {} of wages",
    "Running costs a year": "{} of running costs a year",
    "Card fees": "{} in fees",
    "VAT or GST": "{} VAT or GST inside your prices",
}
# Stored as they were typed or chosen, so there is no misreading to show.
_UNSAID = ("The goal is", "Currency", "About your customers", "Opening line", "Advisor")


def _choices(question: Question) -> list[Chip]:
    return [
        Chip(id=f"choice{n}", label=label, action=Answer(topic=question.topic, values=dict(values)))
        for n, (label, values) in enumerate(question.choices.items())
    ]


def asking(wording: Wording, question: Question, can_go_back: bool) -> Reply:
    offered = _choices(question)
    if question.is_open and question.skip_label:
        offered.append(Chip(id="skip", label=question.skip_label, variant="quiet", action=Skip()))
    else:
        offered += chips(wording, "skip" if question.is_open else "leave_as_is")
    if can_go_back:
        offered += chips(wording, "back", "change")
    form = Form(fields=question.fields, action=Answer(topic=question.topic), editor=question.editor)
    return Reply(content=question.text, chips=tuple(offered), form=form if form.fields else None)


def was_open(offer: Reply) -> bool:
    """Whether its question had no answer yet, and was not one that the owner came back to."""
    return all(chip.id != "leave_as_is" for chip in offer.chips)


def with_marks(asked: Reply, form: Form) -> Reply:
    """A refused form again. Where its fields say what is wrong, the message names them."""
    marks = [f"{field.label}: {field.error}" for field in form.fields if field.error]
    told = as_text(" ".join(("Nothing is saved yet.", *marks))) if marks else asked.content
    return asked.but(content=told, form=form)


def ready(situation: Situation, questions: Iterable[Question], last: Question | None) -> Reply:
    """`last` is asked here, so that an owner can answer it or build without."""
    wording, journey = situation.wording, situation.journey
    if "build" not in journey.allowed_moves:
        waiting = wording.say("reviewing" if journey.state == "pending_review" else "building")
        return Reply(content=waiting, chips=chips(wording, "change"))
    unanswered = [
        Chip(id=q.topic, label=f"Add {q.label}", action=Revise(topic=q.topic))
        for q in questions
        if q.is_open
    ]
    choices = _choices(last) if last else []
    offered = (*build_chips(situation), *choices, *unanswered, *chips(wording, "back", "change"))
    asked = f"\n\n{last.text}" if last else ""
    return Reply(content=wording.say("ready") + asked, chips=offered)


def menu(wording: Wording, questions: Iterable[Question]) -> Reply:
    topics = [
        Chip(id=q.topic, label=capitalised(q.label), action=Revise(topic=q.topic))
        for q in questions
        if q.is_revisable
    ]
    return Reply(
        content=wording.say("what_to_change"), chips=(*topics, *chips(wording, "carry_on"))
    )


def noted(wording: Wording, before: Profile, after: Profile) -> str:
    """What was stored, so that a misreading is seen at once."""
    old, new = _facts(before), _facts(after)
    changed = [
        _as_noted(about, fact)
        for about, fact in new.items()
        if fact != old.get(about) and about not in _UNSAID
    ]
    if before.answers.currency not in (None, after.answers.currency):
        changed.insert(0, f"you charge in {after.answers.currency}")
    services = [now for _, now in _changed_services(before.answers, after.answers) if now]
    told = "; ".join((*changed, *_first(services)))
    return f"{wording.say('noted')}: {told}." if told else f"{wording.say('noted')}."


def changes_in_words(before: Profile, after: Profile) -> str:
    """What would be stored, and what it would replace."""

    def line(about: str, was: str | None, now: str | None) -> str:
        return (
            f"{about}: {now} (was {was})" if was and now else f"{about}: {now or f'remove {was}'}"
        )

    old, new = _facts(before), _facts(after)
    lines = [
        line(about, old.get(about), new.get(about))
        for about in old | new
        if old.get(about) != new.get(about)
    ]
    services = _changed_services(before.answers, after.answers)
    lines += _first([line("Service" if was else "New service", was, now) for was, now in services])
    return "\n".join(f"- {as_text(one)}" for one in lines)[:MESSAGE_LIMIT].strip()


def asking_if_right(wording: Wording, said: str, reading: str, question: Question | None) -> Reply:
    yes, no = chips(wording, "save_it", "leave_it")
    ways = (
        yes.but(action=Answer(topic=READ_BACK, values={"said": said, "reading": reading})),
        no.but(action=Revise(topic=question.topic)) if question else no,
    )
    return Reply(content=f"{wording.say('is_it_right')}\n\n{reading}", chips=ways)


def offering_again(reply: Reply, values: Values) -> Reply:
    """A change that was read back, and got neither a yes nor a no."""
    action = Answer(topic=READ_BACK, values=dict(values))
    again = Chip(id=PASSED_OVER, label="Save the earlier change", action=action)
    told = f"This earlier change was not saved, because it had no yes:\n\n{values['reading']}"
    return reply.but(chips=(*reply.chips, again)).after(told)


def _as_noted(about: str, fact: str) -> str:
    if about.startswith(_COST):
        return f"{about.removeprefix(_COST)} {fact}"
    return _AS_NOTED.get(about, "{}").format(fact)


def _first(services: list[str]) -> list[str]:
    more = len(services) - _SERVICES_READ_BACK
    rest = [f"and {counted(more, 'more service')}"] if more > 0 else []
    return [*services[:_SERVICES_READ_BACK], *rest]


def _changed_services(before: Answers, after: Answers) -> list[tuple[str | None, str | None]]:
    """Each as it was, and as it is."""
    # A cost of 0 is the usual one, so it is said only as it is given.
    costly = {one.id or one.name for one in before.services if one.direct_cost != 0}
    old, new = (
        {
            one.id or one.name: _service(one, answers, (one.id or one.name) in costly)
            for one in answers.services
        }
        for answers in (before, after)
    )
    return [(old.get(key), new.get(key)) for key in new | old if old.get(key) != new.get(key)]


def _facts(profile: Profile) -> dict[str, str]:
    answers, a_week = profile.answers, profile.most_sales_a_week
    currency = answers.currency or DEFAULT_CURRENCY
    goal, tax, overhead = answers.income_goal, answers.tax_rate, answers.overhead_per_year
    hours, weeks = answers.billable_hours_per_week, answers.weeks_per_year
    sales, contact = answers.max_sales_per_year, answers.contact_link
    fees, vat = answers.payment_fee_rate, answers.sales_tax_rate
    wages, segments = answers.tax and answers.tax.other_income, answers.customer_segments
    most = sales and f"at most {counted(figure(sales), 'sale')} a year"
    facts = {
        "What you do": answers.business_type,
        "Where you work": answers.location,
        "Business name": answers.business_name and f"“{answers.business_name}”",
        "Contact": contact and contact_in_words(contact),
        "Income goal": goal and _goal(goal, _has_no_currency(profile)),
        "The goal is": goal and not profile.is_goal_kind_assumed and goal.kind.replace("_", "-"),
        "Currency": profile.stated_currency,
        "Customer groups": ", ".join(f"“{segment.name}”" for segment in segments),
        "About your customers": "; ".join(filter(None, map(_customers, segments))),
        "Hours": hours and f"{counted(figure(hours), 'hour')} a week",
        "Weeks": weeks and f"{counted(figure(weeks), 'week')} a year",
        "Sales in all": f"{figure(a_week)} a week, so {most}" if a_week else most,
        "Tax rate": tax is not None and percentage(tax, 2),
        "Tax": answers.tax and basis_of(answers.tax).name,
        "Wages from another job": wages and show(wages, currency),
        **{
            f"{_COST}{one.name}": f"{show(one.amount, currency)} a {one.period}"
            for one in answers.running_costs
        },
        "Running costs a year": overhead is not None and show(overhead, currency),
        "Card fees": fees is not None and percentage(fees, 2),
        "VAT or GST": vat is not None and percentage(vat, 2),
        "Helpers": "; ".join(
            f"help for {figure(one.hours_per_week)} hours a week, "
            f"at {show(one.cost_per_hour, currency)} an hour"
            for one in answers.helpers
        ),
        "Terms that clients read": ", ".join(f"“{term}”" for term in answers.terms),
        "Opening line": answers.differentiator and f"“{shortened(answers.differentiator, 300)}”",
        "Advisor": ", ".join(filter(None, (answers.advisor_name, answers.advisor_personality))),
    }
    return {about: str(fact) for about, fact in facts.items() if fact}


def _customers(segment: CustomerSegment) -> str:
    said = (segment.avatar, *segment.pain_points, *segment.buying_triggers, *segment.objections)
    return ", ".join(f"“{shortened(words, 80)}”" for words in said if words)


def _has_no_currency(profile: Profile) -> bool:
    """Neither the owner nor their place has pointed to one."""
    is_unsigned = profile.is_currency_assumed and not profile.goal_mark
    return is_unsigned and profile.answers.currency == DEFAULT_CURRENCY


def _goal(goal: Goal, has_no_currency: bool) -> str:
    year = f", which over all 52 weeks is {a_year_of(goal)}" if counts_weeks_off(goal) else ""
    told = f"{goal.amount_in_words}{year}"
    return told.replace("$", "") if has_no_currency else told


def _service(service: Service, answers: Answers, says_no_cost: bool) -> str:
    currency, weeks = answers.currency or DEFAULT_CURRENCY, answers.weeks_per_year or DEFAULT_WEEKS
    details = []
    if service.hours:
        details.append(duration(service.hours))
    if service.price is not None:
        span = "–".join(show(end, currency) for end in (service.price, service.price_high) if end)
        price = f"{span or show(0, currency)} {service.unit_in_words(service.per)}".strip()
        price = f"from {price}" if service.is_from else price
        details.append(f"{price}, kept private" if service.is_on_request else price)
    if service.minimum_units:
        details.append(f"at least {figure(service.minimum_units)}")
    if service.maximum_units:
        details.append(f"up to {figure(service.maximum_units)}")
    if service.is_on_request:
        details.append("shown as “Price on request”")
    if service.is_add_on:
        details.append("an extra")
    if service.covers:
        details.append(f"a pass for {figure(service.covers.units)} × {service.covers.package}")
    details += (f"clients read “{as_text(feature)}”" for feature in service.features)
    if service.sales_per_year is not None:
        period = service.sales_period or "year"
        times = weeks if period == "week" else PERIODS_A_YEAR[period]
        details.append(f"{figure(service.sales_per_year / times)} a {period}")
    if (cost := service.direct_cost) or (cost == 0 and says_no_cost):
        details.append(f"costs you {show(cost, currency) if cost else 'nothing'}")
    return f"{service.name} ({', '.join(details)})" if details else service.name
