"""The terms that pricing works from, and every default that went into them."""

from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal

from shared.business.answers import DEFAULT_WEEKS
from shared.business.completeness import require_complete
from shared.business.profile import Profile
from shared.core.model import Model
from shared.core.money import figure
from shared.pricing.tax import basis_of
from shared.pricing.terms import Deductions, Terms

DEFAULT_HOURS_A_WEEK = Decimal(25)
_DEFAULTED = ("overhead_per_year", "billable_hours_per_week", "weeks_per_year")
# By an assumption's field: the part of the terms that it is about.
_RESTS_ON: dict[str, Callable[[Terms], object]] = {
    "incomeGoal.kind": lambda terms: terms.income_goal.kind,
    "taxRate": lambda terms: terms.is_tax_known,
    "tax.year": lambda terms: terms.tax and (terms.tax.region, terms.tax.year),
    "salesTaxRate": lambda terms: bool(terms.sales_tax_rate),
    "overheadPerYear": lambda terms: terms.overhead_per_year,
    "billableHoursPerWeek": lambda terms: terms.billable_hours_per_week,
    "weeksPerYear": lambda terms: terms.weeks_per_year,
    "maxSalesPerYear": lambda terms: terms.max_sales_per_year is None,
    "salesPerYear": lambda terms: terms.max_sales_per_year is None,
}


class Assumption(Model):
    field: str
    detail: str


def terms_of(profile: Profile) -> tuple[Terms, tuple[Assumption, ...]]:
    require_complete(profile.answers)
    return terms_for_goal(profile)


def year_as_answered(profile: Profile, live: Terms) -> Terms | None:
    """None while a question is open whose default would take the place of a live figure."""
    answers = profile.answers
    if answers.income_goal is None or answers.income_goal.currency != live.currency:
        return None
    terms = live.as_answered(terms_for_goal(profile)[0])
    # A business can be live on the default though its owner has more hours. It stays so.
    is_on_default = live.billable_hours_per_week == DEFAULT_HOURS_A_WEEK
    if is_on_default and answers.billable_hours_per_week is None:
        terms = terms.but(
            billable_hours_per_week=min(terms.billable_hours_per_week, DEFAULT_HOURS_A_WEEK)
        )
    unanswered = (name for name in _DEFAULTED if getattr(answers, name) is None)
    if any(getattr(terms, name) != getattr(live, name) for name in unanswered):
        return None
    return terms if terms.is_tax_known or not live.is_tax_known else None


def terms_for_goal(profile: Profile) -> tuple[Terms, tuple[Assumption, ...]]:
    """For answers that have a goal, whatever else they lack."""
    answers = profile.answers
    assert answers.income_goal
    hours = answers.hours_per_week or DEFAULT_HOURS_A_WEEK  # a job's hours hold its admin too
    terms = Terms(
        **answers.fields_of(Deductions),
        strategy="even",
        currency=answers.income_goal.currency,
        income_goal=answers.income_goal,
        overhead_per_year=answers.overhead_per_year or Decimal(0),
        billable_hours_per_week=answers.billable_hours_per_week or hours,
        weeks_per_year=answers.weeks_per_year or DEFAULT_WEEKS,
        max_sales_per_year=answers.max_sales_per_year,
    ).checked(answers.income_goal.currency)
    basis = answers.tax and basis_of(answers.tax)
    defaults = {
        "currency": (
            profile.is_currency_assumed,
            f"Amounts are taken to be in {terms.currency}.",
        ),
        "incomeGoal.kind": (
            profile.is_goal_kind_assumed,
            "Your goal is taken as what is left for you after costs, and not as revenue.",
        ),
        "taxRate": (
            not answers.is_tax_known,
            "Your tax is not known, so every figure here is before tax.",
        ),
        "tax.year": (
            bool(answers.tax and basis and answers.tax.year != basis.year),
            f"Tax is worked out at the latest rates that Shingle has: {basis and basis.name}.",
        ),
        "salesTaxRate": (
            bool(answers.sales_tax_rate),
            f"No {terms.sales_tax_name} is claimed back on your costs. If you do claim it, give "
            "your costs without it.",
        ),
        "overheadPerYear": (
            answers.overhead_per_year is None,
            "You gave no running costs, so nothing here pays for insurance, rent or equipment.",
        ),
        "billableHoursPerWeek": (
            answers.billable_hours_per_week is None,
            f"All your {figure(hours)} hours a week are taken to be for jobs, with their travel "
            "and admin."
            if answers.hours_per_week
            else f"You are taken to have {figure(hours)} hours a week for your jobs.",
        ),
        "weeksPerYear": (
            answers.weeks_per_year is None,
            f"You are taken to work {DEFAULT_WEEKS} weeks a year.",
        ),
    }
    used = (
        Assumption(field=name, detail=text) for name, (is_so, text) in defaults.items() if is_so
    )
    return terms, (*used, *notes_on_sales(answers.max_sales_per_year, answers.has_volumes))


def notes_on_sales(most: Decimal | None, has_volumes: bool) -> Iterator[Assumption]:
    if most is None and not has_volumes:
        yield Assumption(
            field="maxSalesPerYear",
            detail="You did not say how many you sell, so the year counts on every hour being "
            "booked. If you cannot fill them all, these prices are too low.",
        )
    if most is not None and has_volumes:
        yield Assumption(
            field="salesPerYear",
            detail="The year is made of the sales that you gave, so your limit on sales is not "
            "used.",
        )


def still_true_of(now: Terms, then: Terms, notes: Iterable[Assumption]) -> tuple[Assumption, ...]:
    """Without those whose default has been replaced in the terms since."""
    replaced = {field for field, of in _RESTS_ON.items() if of(now) != of(then)}
    return tuple(note for note in notes if note.field not in replaced)
