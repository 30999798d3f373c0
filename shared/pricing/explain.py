"""The arithmetic behind a price, in plain words."""

from decimal import Decimal
from fractions import Fraction
from typing import Literal

from shared.core.money import figure, show
from shared.core.text import counted
from shared.pricing.suggest import round_up, suggest_price
from shared.pricing.year import Line, Year

Rule = Literal["goal", "current_price", "market_low", "owner"]


def why_this_rate(year: Year) -> str:
    """From the goal to what an hour must earn. It is the same for every package."""
    terms, currency = year.terms, year.terms.currency
    goal = terms.income_goal
    needed = show(year.required_revenue, currency)
    costs = show(year.direct_costs, currency)
    if goal.kind == "revenue":
        revenue = f"Your goal is {needed} of revenue a year."
    else:
        revenue = (
            f"To take home {show(goal.yearly, currency)} a year after "
            f"{figure(terms.tax_rate * 100)}% tax, you need {show(terms.profit_needed, currency)} "
            f"of profit. Add {show(terms.overhead_per_year, currency)} of overhead and {costs} of "
            f"direct costs, and the year must bring in {needed}."
        )
    hours = counted(figure(year.hours_sold), "hour")
    room = f"You have room for {figure(year.total_sales, 1)} sales, which take {hours}"
    if not year.hourly_rate:
        return f"{revenue} {room}. Their direct costs alone, {costs}, reach that."
    return (
        f"{revenue} {room}. So each hour must earn ({needed} − {costs} of direct costs) "
        f"÷ {figure(year.hours_sold)} = {show(year.hourly_rate, currency)}."
    )


def why_this_price(year: Year, line: Line, price: Decimal) -> str:
    """From the hourly rate to one package's floor, and from the floor to its price."""
    currency = year.terms.currency
    floor = year.floor_of(line)
    sale = f"{counted(figure(line.hours, 4), 'hour')} × {show(year.hourly_rate, currency)}"
    if line.direct_cost:
        sale += f" + {show(line.direct_cost, currency)} of direct costs"
    if line.units_per_sale != 1:
        sale = f"({sale}) ÷ {figure(line.units_per_sale, 3)} units in a sale"
    # The rate is shown rounded and used exact, so the sum can be a coin or two off.
    equals = "=" if _is_exact(year.hourly_rate, floor) else "≈"
    return (
        f"{sale} {equals} {show(floor, currency)}, the price that reaches your goal. "
        f"{_from_floor_to(price, floor, line, currency)}"
    )


def _is_exact(*amounts: Fraction) -> bool:
    return all((amount * 100).denominator == 1 for amount in amounts)


def rule_behind(price: Decimal, floor: Fraction, line: Line, currency: str) -> Rule:
    if price != suggest_price(floor, line.current_price, currency, line.market_low):
        return "owner"
    if price == round_up(floor, currency):
        return "goal"
    return "current_price" if price == line.current_price else "market_low"


def _from_floor_to(price: Decimal, floor: Fraction, line: Line, currency: str) -> str:
    shown = show(price, currency)
    if price == floor:
        return f"The price is exactly that: {shown}."
    gap = show(abs(Fraction(price) - floor), currency)
    reasons: dict[Rule, str] = {
        "owner": f"The price, {shown}, is {gap} {'above' if price > floor else 'below'} that.",
        "goal": f"Rounded up to a figure people use, it is {shown}.",
        "current_price": f"You already charge {shown}, which is more, so the price stays.",
        "market_low": f"The market's low for this is {shown}, which is more, so it sets the price.",
    }
    return reasons[rule_behind(price, floor, line, currency)]
