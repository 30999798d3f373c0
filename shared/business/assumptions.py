"""The terms that pricing works from, and every default that went into them."""

from decimal import Decimal

from shared.business.completeness import require_complete
from shared.business.profile import Profile
from shared.core.model import Model
from shared.core.money import figure
from shared.pricing.year import Terms

DEFAULT_HOURS_A_WEEK = Decimal(25)
DEFAULT_WEEKS = Decimal(46)


class Assumption(Model):
    field: str
    detail: str


def terms_of(profile: Profile) -> tuple[Terms, tuple[Assumption, ...]]:
    require_complete(profile.answers)
    return terms_for_goal(profile)


def terms_for_goal(profile: Profile) -> tuple[Terms, tuple[Assumption, ...]]:
    """For answers that have a goal, whatever else they lack."""
    answers = profile.answers
    assert answers.income_goal
    hours = min(DEFAULT_HOURS_A_WEEK, answers.hours_per_week or DEFAULT_HOURS_A_WEEK)
    terms = Terms(
        currency=answers.income_goal.currency,
        income_goal=answers.income_goal,
        tax_rate=answers.tax_rate or Decimal(0),
        overhead_per_year=answers.overhead_per_year or Decimal(0),
        billable_hours_per_week=answers.billable_hours_per_week or hours,
        weeks_per_year=answers.weeks_per_year or DEFAULT_WEEKS,
        max_sales_per_year=answers.max_sales_per_year,
    )
    defaults = {
        "currency": (
            profile.is_currency_assumed,
            f"Amounts are taken to be in {terms.currency}.",
        ),
        "incomeGoal.kind": (
            profile.is_goal_kind_assumed,
            "Your goal is taken as take-home, after costs and tax, and not as revenue.",
        ),
        "taxRate": (
            answers.tax_rate is None,
            "You gave no tax rate, so it is 0%: nothing is set aside for tax.",
        ),
        "overheadPerYear": (
            answers.overhead_per_year is None,
            "You gave no overhead, so it is 0: nothing covers insurance, rent or equipment.",
        ),
        "billableHoursPerWeek": (
            answers.billable_hours_per_week is None,
            f"You are taken to have {figure(hours)} billable hours a week.",
        ),
        "weeksPerYear": (
            answers.weeks_per_year is None,
            f"You are taken to work {DEFAULT_WEEKS} weeks a year.",
        ),
        "maxSalesPerYear": (
            answers.max_sales_per_year is None,
            "You gave no limit on sales, so only your hours limit the year. "
            "If you cannot fill them all, these prices are too low.",
        ),
    }
    used = {name: text for name, (is_used, text) in defaults.items() if is_used}
    return terms, tuple(Assumption(field=name, detail=text) for name, text in used.items())
