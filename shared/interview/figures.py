"""Questions about what pricing needs: the owner's time and their costs."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial

from shared.business.answers import Answers, AnswersPatch
from shared.business.completeness import NEEDS
from shared.chat.messages import FormField
from shared.core.documents import parse
from shared.core.money import percentage
from shared.core.text import listed
from shared.interview import lists
from shared.interview.clauses import clauses_of, has_a_figure
from shared.interview.question import (
    Guess,
    Patch,
    Question,
    Values,
    filled,
    not_understood,
    reading,
    shown,
)
from shared.interview.usual_week import read_counts
from shared.reading.amounts import NUMBER
from shared.reading.costs import Cost, RateKind, read_cost, read_named_rate
from shared.reading.durations import HOUR
from shared.reading.percentages import as_percentage
from shared.reading.text import compiled, holds, in_digits, unhedged
from shared.reading.unclear import Unclear
from shared.reading.working_time import WEEKS, read_hours_a_week, read_weeks

_WANTED = {
    "billableHoursPerWeek": "your hours a week for jobs, with their travel and admin",
    "weeksPerYear": "the weeks you work a year",
    "maxSalesPerYear": "the most jobs you could do in a year",
    "taxRate": "the percentage of profit that goes in tax, if you know it",
    "overheadPerYear": "your running costs, such as insurance, rent and equipment, each by the "
    "month or the year",
}
RATE_FIELDS: dict[RateKind, str] = {
    "tax": "taxRate",
    "fees": "paymentFeeRate",
    "sales_tax": "salesTaxRate",
}
_BY_THE_CLOCK = r"\d ?(?:am)? ?(?:till?|until|to|-) ?\d.*\b(?:mon|tue|sat|sun|weekdays)|\d ?am\b"
_NO_COSTS = r"^(?:i have )?(?:no (?:overheads?|(?:running )?costs)|nothing(?: really)?|none|zero)$"


def time(answers: Answers) -> Question:
    own = [
        FormField(
            name="billableHoursPerWeek",
            label="Your hours a week for jobs",
            hint="With their travel and admin",
            value=shown(answers.billable_hours_per_week),
        ),
        FormField(name="weeksPerYear", label="Weeks a year", value=shown(answers.weeks_per_year)),
    ]
    if not answers.has_volumes:
        hint, most = "Each visit to a weekly client is one", shown(answers.max_sales_per_year)
        own.append(
            FormField(name="maxSalesPerYear", label="Most jobs a year", hint=hint, value=most)
        )
    first, *others = answers.helpers or [None]
    helper = (
        FormField(
            name="helperHours",
            label="If you pay someone to help: their hours a week",
            value=shown(first and first.hours_per_week),
        ),
        FormField(
            name="helperCost",
            label="What they cost you an hour",
            hint="With holiday pay and insurance",
            value=shown(first and first.cost_per_hour),
        ),
    )

    def from_form(values: Values) -> Patch:
        patch = filled(values)
        hours, cost = patch.pop("helperHours", None), patch.pop("helperCost", None)
        if bool(hours) != bool(cost):
            raise not_understood(
                "For a helper, give both their hours a week and their cost an hour."
            )
        if hours or (first and "helperHours" in values):
            patch["helpers"] = [{"hoursPerWeek": hours, "costPerHour": cost}] * bool(hours) + others
        return patch

    read = partial(_read_time, answers=answers)
    question = _asking_for(answers, "time", "How much can you work?", own, read, from_form)
    return replace(
        question,
        label="your time",
        fields=(*question.fields, *(helper if own[0] in question.fields else ())),
        cues=r"(?:billable )?hours|weeks|(?:most|max) sales|helpers?",
    )


def costs(answers: Answers, asks_tax: bool) -> Question:
    def rate(name: str, label: str, hint: str, value: Decimal | None) -> FormField:
        typed = "" if value is None else percentage(value, 4)
        return FormField(name=name, label=label, hint=hint, value=typed)

    overhead = FormField(
        name="overheadPerYear",
        label="Running costs a year",
        hint="Insurance, rent, equipment, software",
        value=shown(answers.overhead_per_year),
    )
    tax = [rate("taxRate", "Tax on profit", "Like 25%", answers.tax_rate)] if asks_tax else []
    off_prices = (
        rate("paymentFeeRate", "Card fees or commission", "Like 1.75%", answers.payment_fee_rate),
        rate("salesTaxRate", "VAT or GST inside your prices", "Like 20%", answers.sales_tax_rate),
    )

    def from_form(values: Values) -> Patch:
        patch = filled(values)
        patch |= {
            name: as_percentage(values[name]) for name in RATE_FIELDS.values() if name in patch
        }
        if total := values.get("overheadPerYear"):
            with reading(total):
                patch["overheadPerYear"] = yearly = read_cost(total).yearly
            if yearly != answers.overhead_per_year:
                lists.check_no_costs_are_listed(answers)
        return patch

    def from_text(text: str) -> Patch:
        known = answers.running_costs
        if gone := re.fullmatch(r"(?:remove|delete|drop) (.+?)\.?", text, re.IGNORECASE):
            return {"runningCosts": lists.without(known, gone[1], "Your list of costs")}
        return read_costs(text, answers)

    opening = "What comes out before you are paid?"
    question = _asking_for(answers, "costs", opening, [*tax, overhead], from_text, from_form)
    return replace(
        question,
        label="your costs",
        fields=(*question.fields, *off_prices),
        editor="costs",
        reads_none=answers.overhead_per_year is None,
        longest=2000,
        cues=r"overheads?|(?:running )?costs|(?:card )?fees|vat" + r"|tax(?: rate)?" * asks_tax,
    )


def _asking_for(
    answers: Answers,
    topic: str,
    opening: str,
    fields: Sequence[FormField],
    read: Callable[[str], Patch],
    from_form: Callable[[Values], Patch],
) -> Question:
    """Those of the fields that are not known yet, or all of them for a correction."""
    unknown = [field for field in fields if not NEEDS[field.name].is_met_by(answers)]
    asked = tuple(unknown or fields)

    def from_text(text: str) -> Patch:
        bare = [unhedged(clause) for clause in clauses_of(in_digits(text))]
        if len(bare) == len(asked) and all(re.fullmatch(NUMBER, number) for number in bare):
            return from_form({field.name: n for field, n in zip(asked, bare, strict=True)})
        return read(text)

    return Question(
        topic=topic,
        label=topic,
        text=f"{opening} Tell me {listed([_WANTED[field.name] for field in asked])}.",
        why=" ".join(NEEDS[field.name].why for field in asked),
        is_open=bool(unknown),
        fields=asked,
        from_text=from_text,
        from_form=from_form,
        skip_label="Not sure",
    )


def time_in(clause: str) -> Patch:
    """The hours a week or the weeks a year, where the clause speaks of either."""
    with reading(clause):
        if holds(clause, rf"(?<![a-z]){HOUR}\b"):
            return {"billableHoursPerWeek": read_hours_a_week(clause)}
        if holds(clause, rf"{WEEKS}|week off") and not holds(clause, r"\bevery\b"):
            return {"weeksPerYear": read_weeks(clause)}
    return {}


def _read_time(text: str, answers: Answers) -> Patch:
    if not has_a_figure(text):
        raise not_understood("Write it like this: 25 hours a week, 46 weeks, 300 sales a year.")
    if holds(text, _BY_THE_CLOCK):
        raise not_understood("How many hours a week is that, without your breaks?")
    text = compiled(r",? all (?:the )?year(?: round)?(?=\W*$)").sub(", 52 weeks", text)
    patch: Patch = {}
    counts = []
    for clause in clauses_of(text, answers.current_services):
        if not (found := time_in(clause)):
            counts.append(clause)
        _add(found, patch, clause)
    sales = read_counts(counts, answers, asks_for_the_most=True) if counts else {}
    return Guess(patch | sales) if isinstance(sales, Guess) else patch | sales


def read_costs(text: str, answers: Answers) -> Patch:
    """A percentage with no name is the tax, and an amount with none is the total."""
    patch: Patch = {}
    for clause in _with_their_names(clauses_of(text)):
        with reading(clause):
            if rate := read_named_rate(clause):
                _add({RATE_FIELDS[rate[0] or "tax"]: rate[1]}, patch, clause)
            elif holds(clause, _NO_COSTS):
                _add({"overheadPerYear": 0}, patch, clause)
            elif (cost := read_cost(clause)).name:
                patch |= with_cost(cost, answers)
                answers = answers.but(running_costs=parse(AnswersPatch, patch).running_costs)
            else:
                _add({"overheadPerYear": cost.yearly}, patch, clause)
    if patch.get("overheadPerYear"):
        lists.check_no_costs_are_listed(answers)
    return patch


def _with_their_names(clauses: list[str]) -> Iterator[str]:
    """ "Soap and towels, 80 a month" is one cost."""
    name: list[str] = []
    for clause in clauses:
        if has_a_figure(clause) or holds(clause, r"\b(?:no|nothing|zero)\b"):
            yield " ".join((" and ".join(name), clause)).strip()
            name = []
        else:
            name.append(clause)
    yield from name


def with_cost(cost: Cost, answers: Answers) -> Patch:
    """It updates the cost of its name, and by the same period unless another is given."""
    known = answers.running_costs
    periods = (one.period for one in known if one.name.casefold() == cost.name.casefold())
    if not (period := cost.period or next(periods, None)):
        raise Unclear("Is that a month or a year?")
    sent = parse(AnswersPatch, {"runningCosts": [cost._replace(period=period)._asdict()]})
    return {"runningCosts": lists.merged(known, sent.running_costs)}


def _add(found: Patch, patch: Patch, clause: str) -> None:
    if found.keys() & patch.keys():
        with reading(clause):
            raise Unclear("That gives the same thing twice. Which one figure is right?")
    patch |= found
