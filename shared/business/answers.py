"""Everything the interview can learn."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, Literal, Self, TypeVar

from pydantic import BeforeValidator, Field, computed_field, model_validator

from shared.business.specificity import rate_specificity
from shared.core.model import Model
from shared.core.numbers import (
    Currency,
    Hours,
    HoursAWeek,
    Money,
    People,
    Rate,
    Sales,
    Share,
    Units,
    Weeks,
    Years,
)
from shared.core.text import KEYWORD, ContactLink, Name, OptionalProse, Phrase, Prose
from shared.pricing.goal import Goal
from shared.pricing.stated_goal import GoalAsGiven

MOST_SEGMENTS = 10
MOST_SERVICES = 100

Per = Annotated[
    Literal["job", "hour", "session", "day", "week", "month", "year", "person", "sqft", "other"],
    KEYWORD,
]
Tier = Annotated[Literal["entry", "popular", "luxury"], KEYWORD]
BookingType = Literal["DATE", "TIMESLOT"]
Voice = Annotated[Literal["professional", "friendly", "expert", "concise", "enthusiast"], KEYWORD]

TIERS: tuple[Tier, ...] = ("entry", "popular", "luxury")
VOICES: tuple[Voice, ...] = ("professional", "friendly", "expert", "concise", "enthusiast")
# How a price's unit reads after the amount. A job, or a unit of the owner's own, needs no words.
PER_IN_WORDS: dict[Per, str] = {
    "job": "",
    "hour": "per hour",
    "session": "per session",
    "day": "per day",
    "week": "per week",
    "month": "per month",
    "year": "per year",
    "person": "per person",
    "sqft": "per sq ft",
    "other": "",
}

T = TypeVar("T")


def _null_as_empty(value: object) -> object:
    return () if value is None else value


def _avatar_as_text(avatar: object) -> object:
    if isinstance(avatar, Mapping) and avatar.keys() <= {"demographics", "psychographics"}:
        parts = [avatar[name] for name in sorted(avatar)]
        if all(isinstance(part, str) for part in parts):
            return ". ".join(part.strip(" .") for part in parts if part.strip(" ."))
    return avatar


def _name_as_service(service: object) -> object:
    return {"name": service} if isinstance(service, str) else service


Listing = Annotated[tuple[T, ...], Field(max_length=MOST_SERVICES), BeforeValidator(_null_as_empty)]
Phrases = Annotated[tuple[Phrase, ...], Field(max_length=12), BeforeValidator(_null_as_empty)]
Avatar = Annotated[Prose, BeforeValidator(_avatar_as_text)]


class Service(Model):
    """Something the owner sells. Hours and cost are for one sale; the price is today's."""

    name: Name
    hours: Hours | None = None
    direct_cost: Money | None = None
    price: Money | None = None
    per: Per = "job"
    units_per_sale: Units | None = None
    share: Share | None = None
    tier: Tier | None = None
    booking_type: BookingType | None = None
    description: OptionalProse = ""
    features: Phrases = ()
    segments: Phrases = ()  # names of the segments it is for; none means all

    @model_validator(mode="after")
    def _area_is_known(self) -> Self:
        if self.per == "sqft" and self.units_per_sale is None:
            raise ValueError("is priced by the square foot, so add unitsPerSale: a typical area")
        return self


class CustomerSegment(Model):
    name: Name
    avatar: Avatar | None = None
    pain_points: Phrases = ()
    buying_triggers: Phrases = ()
    objections: Phrases = ()
    max_sales_per_year: Sales | None = None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def specificity(self) -> int:
        has_needs = bool(self.pain_points or self.buying_triggers or self.objections)
        return rate_specificity(self.name, self.avatar, has_needs)

    @model_validator(mode="before")
    @classmethod
    def _rated_by_code(cls, sent: object) -> object:
        """A segment can be sent back as it came; its rating is worked out afresh."""
        if isinstance(sent, Mapping):
            return {name: value for name, value in sent.items() if name != "specificity"}
        return sent


class _Fields(Model):
    business_name: Name | None = None
    business_type: Name | None = None
    location: Name | None = None
    contact_link: ContactLink | None = None
    years_in_business: Years | None = None
    team_size: People | None = None

    currency: Currency | None = None
    current_revenue: Money | None = None  # a year
    tax_rate: Rate | None = None
    overhead_per_year: Money | None = None
    hours_per_week: HoursAWeek | None = None
    billable_hours_per_week: HoursAWeek | None = None
    weeks_per_year: Weeks | None = None
    max_sales_per_year: Sales | None = None

    current_services: Listing[Service] = ()
    desired_services: Listing[Annotated[Service, BeforeValidator(_name_as_service)]] = ()
    signature_offering: Phrase | None = None
    differentiator: Prose | None = None

    customer_segments: Annotated[
        tuple[CustomerSegment, ...],
        Field(max_length=MOST_SEGMENTS),
        BeforeValidator(_null_as_empty),
    ] = ()

    advisor_name: Name | None = None
    advisor_personality: Voice | None = None


class AnswersPatch(_Fields):
    """Some answers. Null clears one, and a list replaces the list before it."""

    income_goal: GoalAsGiven | None = None


class Answers(_Fields):
    income_goal: Goal | None = None

    @property
    def services(self) -> tuple[Service, ...]:
        return (*self.current_services, *self.desired_services)

    @property
    def timed_services(self) -> list[tuple[Service, Decimal]]:
        """The services that can be priced, each with its hours."""
        return [(service, service.hours) for service in self.services if service.hours]
