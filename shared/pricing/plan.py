"""The pricing plan: a year, rounded for showing."""

from fractions import Fraction

from pydantic import Field

from shared.core import money
from shared.core.amounts import check_marks
from shared.core.errors import Invalid
from shared.core.model import Model
from shared.core.numbers import Computed, Currency, HoursAWeek, Money, Rate, Sales, SalesCap, Weeks
from shared.core.text import Name
from shared.pricing.cautions import Caution, cautions
from shared.pricing.goal import GoalKind
from shared.pricing.stated_goal import GoalAsGiven
from shared.pricing.suggest import suggest_price
from shared.pricing.year import Line, Outcome, Terms, Year, work_out_year

MOST_LINES = 1000


class PlanRequest(Model):
    currency: Currency
    income_goal: GoalAsGiven
    tax_rate: Rate = Field(default=0, validate_default=True)
    overhead_per_year: Money = Field(default=0, validate_default=True)
    billable_hours_per_week: HoursAWeek
    weeks_per_year: Weeks
    max_sales_per_year: Sales | None = None
    max_sales_by_group: dict[Name, SalesCap] | None = Field(default=None, max_length=100)
    packages: tuple[Line, ...] = Field(min_length=1, max_length=MOST_LINES)


class PlannedPackage(Model):
    name: str
    sales_per_year: Computed
    floor_price: Computed
    suggested_price: Computed


class Projection(Model):
    revenue: Computed
    take_home: Computed


class Breakdown(Projection):
    """Where a year's revenue goes, and the goal beside it."""

    direct_costs: Computed
    overhead: Computed
    tax: Computed
    goal: Computed
    goal_kind: GoalKind
    shortfall: Computed


class Plan(Model):
    currency: str
    sales_per_year: Computed
    hours_per_year: Computed
    direct_costs: Computed
    required_revenue: Computed
    required_average_price: Computed
    required_hourly_rate: Computed
    packages: tuple[PlannedPackage, ...]
    projected: Projection | None
    breakdown: Breakdown | None
    meets_goal: bool | None
    warnings: tuple[Caution, ...]


def answer_request(request: PlanRequest) -> Plan:
    goal = request.income_goal.settle(request.currency)
    if goal.currency != request.currency:
        raise Invalid(
            "currency_mismatch",
            f"incomeGoal: this is in {goal.currency}, but the plan is in {request.currency}. "
            "Shingle converts nothing: give both in one currency.",
        )
    check_marks(request, request.currency)
    terms = Terms(
        currency=request.currency,
        income_goal=goal,
        tax_rate=request.tax_rate,
        overhead_per_year=request.overhead_per_year,
        billable_hours_per_week=request.billable_hours_per_week,
        weeks_per_year=request.weeks_per_year,
        max_sales_per_year=request.max_sales_per_year,
        max_sales_by_group=request.max_sales_by_group or {},
    )
    return plan_of(work_out_year(terms, request.packages))


def plan_of(year: Year) -> Plan:
    currency = year.terms.currency

    def rounded(amount: Fraction) -> Computed:
        return money.to_minor_unit(amount, currency)

    def planned(line: Line, sales: Fraction) -> PlannedPackage:
        floor = year.floor_of(line)
        return PlannedPackage(
            name=line.name,
            sales_per_year=money.half_up(sales, 2),
            floor_price=rounded(floor),
            suggested_price=suggest_price(floor, line.current_price, currency, line.market_low),
        )

    def projection(outcome: Outcome) -> Projection:
        return Projection(revenue=rounded(outcome.revenue), take_home=rounded(outcome.take_home))

    outcome = year.as_priced()
    return Plan(
        currency=currency,
        sales_per_year=money.half_up(year.total_sales, 2),
        hours_per_year=money.half_up(year.hours_sold, 2),
        direct_costs=rounded(year.direct_costs),
        required_revenue=rounded(year.required_revenue),
        required_average_price=rounded(year.required_revenue / year.total_sales),
        required_hourly_rate=rounded(year.hourly_rate),
        packages=tuple(map(planned, year.lines, year.sales)),
        projected=projection(outcome) if outcome else None,
        breakdown=_breakdown(year, outcome) if outcome else None,
        meets_goal=not outcome.shortfall if outcome else None,
        warnings=cautions(year),
    )


def _breakdown(year: Year, outcome: Outcome) -> Breakdown:
    terms = year.terms
    amounts: dict[str, money.Exact] = {
        **vars(outcome),
        "direct_costs": year.direct_costs,
        "overhead": terms.overhead_per_year,
        "goal": terms.income_goal.yearly,
    }
    rounded = {name: money.to_minor_unit(exact, terms.currency) for name, exact in amounts.items()}
    return Breakdown(**rounded, goal_kind=terms.income_goal.kind)
