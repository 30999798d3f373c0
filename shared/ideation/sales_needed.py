"""At a price that the person names, how many sales earn what they need."""

from decimal import Decimal
from fractions import Fraction
from math import ceil
from typing import Literal

from pydantic import Field

from shared.business.answers import DEFAULT_WEEKS
from shared.core.errors import Invalid
from shared.core.model import Model
from shared.core.money import Exact, figure, show, up
from shared.core.text import counted
from shared.ideation.idea import Idea
from shared.pricing.goal import Goal
from shared.pricing.tax import REGION_BY_CURRENCY, Tax, basis_of, profit_that_leaves
from shared.reading.fields import Money


class Asking(Model):
    price: Money = Field(description="As the person wrote it.")
    per: Literal["job", "hour"] = Field(default="job", description="A job is any one sale.")


def sales_needed(idea: Idea, need: Goal, asking: Asking) -> str:
    """The figure, how it was reached, and what it leaves out."""
    currency, candidate, is_hourly = idea.currency, idea.candidate, asking.per == "hour"

    def money(amount: Exact) -> str:
        return show(amount, currency) if currency else figure(amount)

    if not asking.price:
        raise Invalid("invalid_input", "price: must be more than 0.")
    noun, at = ("paid hour", "an hour") if is_hourly else ("job", "a job")
    cost = _cost_of_one(idea, is_hourly) if need.kind == "take_home" else Fraction(0)
    left = Fraction(asking.price) - cost
    if left <= 0:
        return (
            f"**At {money(asking.price)} {at}, no number is enough:** each costs you {money(cost)}."
        )
    count = ceil(need.yearly / left)
    each = f"{money(left)} left of each after its cost of {money(cost)}" if cost else money(left)
    kind = "in revenue" if need.kind == "revenue" else "before tax"
    paragraphs = [
        f"**At {money(asking.price)} {at}, you need {counted(figure(count), noun)} a year**, or "
        f"{_a_week(count)} a week over {DEFAULT_WEEKS} working weeks, to make "
        f"{money(need.yearly)} a year {kind}. That is {money(need.yearly)} ÷ {each}, rounded up."
    ]
    if need.kind == "take_home" and (region := REGION_BY_CURRENCY.get(currency)):
        tax = Tax(region=region)
        count = ceil(profit_that_leaves(need.yearly, tax) / left)
        paragraphs.append(
            f"To keep that much after tax it is {figure(count)} a year, or {_a_week(count)} a week "
            f"({basis_of(tax).name}, with no other income)."
        )
    if hours := Decimal(1) if is_hourly else candidate.hours_per_sale:
        paragraphs.append(_of_hours(count, Fraction(hours), idea.own.hours_per_week))
    if need.kind == "take_home":
        costs = "running costs" if cost or candidate.cost_per_sale == 0 else "all your costs"
        paragraphs.append(f"It leaves out {costs}, which would raise the number.")
    return "\n\n".join(filter(None, paragraphs))


def _cost_of_one(idea: Idea, is_hourly: bool) -> Fraction:
    cost, hours = Fraction(idea.candidate.cost_per_sale or 0), idea.candidate.hours_per_sale
    if not is_hourly:
        return cost
    return cost / Fraction(hours) if hours else Fraction(0)


def _of_hours(count: int, hours_each: Fraction, available: Decimal | None) -> str:
    weekly = count * hours_each / Fraction(DEFAULT_WEEKS)
    takes = f"Those {figure(count)} take {counted(figure(up(weekly, 1)), 'hour')} a week"
    if available is None:
        return f"{takes}."
    verdict = "which fits in" if weekly <= available else "**which is more than**"
    return f"{takes}, {verdict} your {figure(available)}."


def _a_week(count: int) -> str:
    return figure(up(count / Fraction(DEFAULT_WEEKS), 1))
