"""Everything the interview can learn."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Self, TypeVar

from pydantic import BeforeValidator, Field, StrictBool

from shared.business.persona import Voice
from shared.business.segment import MOST_SEGMENTS, SegmentFields
from shared.business.service import MOST_SERVICES, Sentences, Service
from shared.core.model import CLEARABLE, Model
from shared.core.text import ContactLink, Name, Phrase, Prose
from shared.pricing.goal import Goal
from shared.pricing.stated_goal import GoalAsGiven
from shared.pricing.terms import Deductions
from shared.reading.fields import (
    Currency,
    HoursAWeek,
    Money,
    People,
    SalesInAnyPeriod,
    Weeks,
    YearlyMoney,
    Years,
)
from shared.reading.periods import PERIODS_A_YEAR, Period

DEFAULT_WEEKS = Decimal(46)


T = TypeVar("T")


def _name_as_service(service: object) -> object:
    return {"name": service} if isinstance(service, str) else service


Listing = Annotated[tuple[T, ...], Field(max_length=MOST_SERVICES), CLEARABLE]


class RunningCost(Model):
    name: Name
    amount: Money
    period: Period

    @property
    def yearly(self) -> Fraction:
        return Fraction(self.amount) * PERIODS_A_YEAR[self.period]


class CustomerSegment(SegmentFields):
    id: str | None = Field(default=None, max_length=80, description="Given by Shingle, for life.")


class _Fields(Deductions):
    business_name: Name | None = None
    business_type: Name | None = None
    location: Name | None = None
    contact_link: ContactLink | None = None
    years_in_business: Years | None = None
    team_size: People | None = None

    currency: Currency | None = None
    current_revenue: YearlyMoney | None = None
    overhead_per_year: YearlyMoney | None = None
    running_costs: Annotated[tuple[RunningCost, ...], Field(max_length=50), CLEARABLE] = Field(
        default=(), description="Shingle adds them up into overheadPerYear."
    )
    hours_per_week: HoursAWeek | None = None
    billable_hours_per_week: HoursAWeek | None = None
    weeks_per_year: Weeks | None = None
    max_sales_per_year: SalesInAnyPeriod | None = None

    current_services: Listing[Service] = ()
    desired_services: Listing[Annotated[Service, BeforeValidator(_name_as_service)]] = ()
    signature_offering: Phrase | None = None
    differentiator: Prose | None = None
    terms: Sentences = Field(default=(), description="Deposits, travel fees, cancellation rules.")

    customer_segments: Annotated[
        tuple[CustomerSegment, ...], Field(max_length=MOST_SEGMENTS), CLEARABLE
    ] = ()

    advisor_name: Name | None = None
    advisor_personality: Voice | None = None


class AnswersPatch(_Fields):
    """Some answers. Null clears one, and a list replaces the list before it."""

    income_goal: GoalAsGiven | None = None
    clear_amounts: StrictBool = Field(
        default=False, description="With a new currency: forget prices and costs in the old one."
    )


class Answers(_Fields):
    income_goal: Goal | None = None

    @property
    def services(self) -> tuple[Service, ...]:
        return (*self.current_services, *self.desired_services)

    @property
    def timed_services(self) -> list[Service]:
        """The jobs whose hours are known."""
        return [service for service in self.services if service.is_booked and service.hours]

    @property
    def untimed_ids(self) -> set[str | None]:
        """Of the services that cannot be priced, for want of the time that a job takes."""
        untimed = [service for service in self.services if service.lacks_hours]
        for _ in ("bundles", "and their passes"):
            names = {service.name.casefold() for service in untimed}
            untimed += (
                s for s in self.services if any(k.package.casefold() in names for k in s.links)
            )
        return {service.id for service in untimed}

    @property
    def has_volumes(self) -> bool:
        """An owner who has sold nothing yet has no year to go by."""
        return any(service.sales_per_year for service in self.timed_services)

    @property
    def is_a_menu(self) -> bool:
        """Otherwise it is a bare list, which says nothing of how its services stand together."""
        return self.has_volumes or any(s.category or not s.can_be_tier for s in self.services)

    def with_services(self, services: Sequence[Service], current: int) -> Self:
        """The first `current` of them are sold today."""
        return self.but(
            current_services=tuple(services[:current]), desired_services=tuple(services[current:])
        )
