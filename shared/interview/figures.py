"""Questions about what pricing needs: the owner's time and their costs."""

import re
from collections.abc import Callable
from decimal import Decimal

from shared.business.answers import Answers
from shared.business.completeness import NEEDS
from shared.chat.messages import FormField
from shared.core.amounts import NUMBER, Written, amount_pattern, plain, read_amount, read_number
from shared.core.money import figure
from shared.core.number_words import in_digits
from shared.core.text import listed
from shared.interview.question import Patch, Question, Values, filled, not_understood, shown
from shared.pricing.goal import PERIODS_A_YEAR
from shared.pricing.goal_reader import periods_named

_CLAUSES = re.compile(r"[;\n]|[,.](?!\d)| and (?!a half)| but | with ")
_SALES = r"sales?|sessions?|jobs?|bookings?|lessons?|visits?|cleans?|shoots?|weddings?|clients?"
_TIME_FACT = re.compile(
    rf"(?P<count>{NUMBER}) ?(?:(?:billable|paid|working|max) )?"
    rf"(?:(?P<hours>hours?|hrs?|h)|(?P<weeks>weeks|wks)|(?P<sales>{_SALES}))\b(?P<rest>\D*)"
)
_OPENINGS = {"time": "How much can you work?", "costs": "What comes out before you are paid?"}
_WANTED = {
    "billableHoursPerWeek": "your billable hours a week",
    "weeksPerYear": "the weeks you work a year",
    "maxSalesPerYear": "the most sales you could make in a year",
    "taxRate": "the percentage of profit that goes in tax",
    "overheadPerYear": "your yearly overhead, such as insurance, rent and equipment",
}
_TIME_EXAMPLE = "Write it like this: 25 hours a week, 46 weeks, 300 sales a year."
_COSTS_EXAMPLE = "Write it like this: 25% tax, 6,000 a year overhead."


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
    return _question(
        answers, "time", "your time", fields, cues, lambda text: _read_time(text, answers)
    )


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
    return _question(answers, "costs", "tax and overhead", fields, cues, _read_costs)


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
        bare = [clause.strip() for clause in _CLAUSES.split(text) if clause.strip()]
        if len(bare) == len(asked) and all(re.fullmatch(NUMBER, number) for number in bare):
            return from_form({field.name: n for field, n in zip(asked, bare, strict=True)})
        return read(in_digits(text))

    def from_form(values: Values) -> Patch:
        patch = filled(values)
        # Asked for a share of profit, people answer "25" and mean per cent.
        if re.fullmatch(r"[1-9]\d?(?:[.,]\d+)?", tax := values.get("taxRate", "")):
            patch["taxRate"] = f"{tax}%"
        if overhead := values.get("overheadPerYear"):
            patch["overheadPerYear"] = _yearly(overhead)
        return patch

    return Question(
        topic=topic,
        label=label,
        text=NEEDS[asked[0].name].question
        if len(asked) == 1
        else f"{_OPENINGS[topic]} Tell me {listed([_WANTED[field.name] for field in asked])}.",
        why=" ".join(NEEDS[field.name].why for field in asked),
        is_open=bool(unknown),
        fields=asked,
        from_text=from_text,
        from_form=from_form,
        cues=cues,
        skip_label="Not sure",
    )


def _read_time(typed: str, answers: Answers) -> Patch:
    text = plain(typed).lower()
    facts = list(_TIME_FACT.finditer(text))
    if not facts or re.search(r"\d", _TIME_FACT.sub("", text)):
        raise not_understood(f"I could not tell what each number is. {_TIME_EXAMPLE}")
    found: dict[str, Decimal] = {}
    # Weeks come first, because sales "a week" are counted in working weeks.
    for fact in sorted(facts, key=lambda fact: not fact["weeks"]):
        weeks = found.get("weeksPerYear", answers.weeks_per_year)
        field, value = _time_fact(fact, weeks)
        if value is None or field in found:
            raise not_understood(f"I could not use “{fact[0].strip(' ,.')}”. {_TIME_EXAMPLE}")
        found[field] = value
    return dict(found)


def _time_fact(fact: re.Match[str], weeks: Decimal | None) -> tuple[str, Decimal | None]:
    count = read_number(fact["count"])
    rest = _CLAUSES.split(fact["rest"])[0]
    periods = periods_named(rest)
    if count is None or re.search(r"\b(?:day|daily|each)\b(?! (?:week|month|year))", rest):
        return "", None
    if fact["hours"]:
        return "billableHoursPerWeek", count if periods <= {"week"} else None
    if fact["weeks"]:
        is_time_off = re.search(r"\b(?:off|holidays?|vacation|leave)\b", rest)
        return "weeksPerYear", 52 - count if is_time_off else count
    if not periods:
        # Twenty weekly clients are far more than twenty sales.
        return "maxSalesPerYear", None if fact["sales"].startswith("client") else count
    times = weeks if periods == {"week"} else PERIODS_A_YEAR[periods.pop()]
    return "maxSalesPerYear", count * times if times else None


def _read_costs(text: str) -> Patch:
    patch: Patch = {}
    if rate := re.search(r"(?<![\d.,])(?:\d+(?:[.,]\d+)? ?(?:%|per ?cent)|0\.\d+)", text):
        patch["taxRate"] = rate[0]
        text = f"{text[: rate.start()]} {text[rate.end() :]}"
    elif re.search(r"\bno tax\b", text, re.IGNORECASE):
        patch["taxRate"] = "0"
    clauses = [clause for clause in _CLAUSES.split(text) if re.search(r"\d", clause)]
    if len(clauses) > 1 or (
        clauses and not patch and re.search(r"\btax", clauses[0], re.IGNORECASE)
    ):
        raise not_understood(f"I could not tell what each number is. {_COSTS_EXAMPLE}")
    if clauses:
        patch["overheadPerYear"] = _yearly(clauses[0])
    elif re.search(r"\bno overheads?\b", text, re.IGNORECASE):
        patch["overheadPerYear"] = "0"
    if not patch:
        raise not_understood(f"I found no tax rate or overhead in that. {_COSTS_EXAMPLE}")
    return patch


def _yearly(text: str) -> Written:
    """One amount, turned into a year's where it is given by the month or the week."""
    said = [match[0] for match in re.finditer(amount_pattern(), plain(text), re.IGNORECASE)]
    amount = read_amount(said[0]) if len(said) == 1 else None
    periods = periods_named(text)
    if (
        amount is None
        or len(periods) > 1
        or re.search(r"\b(?:day|hour|grand|lakh)", text, re.IGNORECASE)
    ):
        raise not_understood("Give your overhead as one amount, like 6,000 a year or 500 a month.")
    times = PERIODS_A_YEAR[periods.pop()] if periods else 1
    return Written.of(amount * times, amount.digits if times == 1 else "", amount.mark)
