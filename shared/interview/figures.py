"""Questions about what pricing needs: the owner's time and their costs."""

import re
from collections.abc import Callable
from functools import partial

from shared.business.answers import Answers
from shared.business.completeness import NEEDS
from shared.chat.messages import FormField
from shared.core.amounts import NUMBER
from shared.core.money import figure
from shared.core.number_words import in_digits
from shared.core.text import listed
from shared.interview.figure_reader import CLAUSES, read_costs, read_overhead, read_time
from shared.interview.question import Patch, Question, Values, filled, shown

_OPENINGS = {"time": "How much can you work?", "costs": "What comes out before you are paid?"}
_WANTED = {
    "billableHoursPerWeek": "your billable hours a week",
    "weeksPerYear": "the weeks you work a year",
    "maxSalesPerYear": "the most sales you could make in a year",
    "taxRate": "the percentage of profit that goes in tax",
    "overheadPerYear": "your yearly overhead, such as insurance, rent and equipment",
}


def time(answers: Answers) -> Question:
    fields = (
        FormField(
            name="billableHoursPerWeek",
            label="Billable hours a week",
            value=shown(answers.billable_hours_per_week),
        ),
        FormField(name="weeksPerYear", label="Weeks a year", value=shown(answers.weeks_per_year)),
        FormField(
            name="maxSalesPerYear",
            label="Most sales a year",
            hint="Each visit to a weekly client is one sale",
            value=shown(answers.max_sales_per_year),
        ),
    )
    cues = r"(?:billable )?hours|weeks|(?:most|max) sales"
    read = partial(read_time, known_weeks=answers.weeks_per_year)
    return _question(answers, "time", "your time", fields, cues, read)


def costs(answers: Answers) -> Question:
    tax = answers.tax_rate
    fields = (
        FormField(
            name="taxRate",
            label="Tax on profit",
            hint="For example: 25%",
            value="" if tax is None else f"{figure(tax * 100)}%",
        ),
        FormField(
            name="overheadPerYear",
            label="Overhead a year",
            hint="Insurance, rent, equipment, software",
            value=shown(answers.overhead_per_year),
        ),
    )
    cues = r"tax(?: rate)?|overheads?|costs"
    return _question(answers, "costs", "tax and overhead", fields, cues, read_costs)


def _question(
    answers: Answers,
    topic: str,
    label: str,
    fields: tuple[FormField, ...],
    cues: str,
    read: Callable[[str], Patch],
) -> Question:
    unknown = tuple(field for field in fields if not NEEDS[field.name].is_met_by(answers))
    asked = unknown or fields

    def from_text(text: str) -> Patch:
        bare = [clause.strip() for clause in CLAUSES.split(text) if clause.strip()]
        if len(bare) == len(asked) and all(re.fullmatch(NUMBER, number) for number in bare):
            return from_form({field.name: n for field, n in zip(asked, bare, strict=True)})
        return read(in_digits(text))

    def from_form(values: Values) -> Patch:
        patch = filled(values)
        # Asked for a share of profit, people answer "25" and mean per cent.
        if re.fullmatch(r"[1-9]\d?(?:[.,]\d+)?", tax := values.get("taxRate", "")):
            patch["taxRate"] = f"{tax}%"
        if overhead := values.get("overheadPerYear"):
            patch["overheadPerYear"] = read_overhead(overhead)
        return patch

    for_all = f"{_OPENINGS[topic]} Tell me {listed([_WANTED[field.name] for field in asked])}."
    return Question(
        topic=topic,
        label=label,
        text=NEEDS[asked[0].name].question if len(asked) == 1 else for_all,
        why=" ".join(NEEDS[field.name].why for field in asked),
        is_open=bool(unknown),
        fields=asked,
        from_text=from_text,
        from_form=from_form,
        cues=cues,
        skip_label="Not sure",
    )
