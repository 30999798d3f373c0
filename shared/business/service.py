"""Something that the owner sells, and what Shingle makes of the way they typed it."""

from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from shared.core.errors import Invalid
from shared.core.model import CLEARABLE, is_stored
from shared.core.money import half_up
from shared.core.text import KEYWORD, Label, Name, OptionalProse, Phrase
from shared.pricing.line import Line, Shape, Tier, check_hours, usual_units
from shared.reading.counts import Monthly, Weekly
from shared.reading.fields import HOURS, MINUTES, HoursOrZero, Money, Share, Units
from shared.reading.units import PER_IN_WORDS, Per

MOST_SERVICES = 200

BookingType = Literal["DATE", "TIMESLOT"]
Phrases = Annotated[tuple[Phrase, ...], Field(max_length=12), CLEARABLE]
Sentences = Annotated[tuple[Phrase, ...], Field(max_length=30), CLEARABLE]
SalesPeriod = Annotated[Literal["week", "month", "year"], KEYWORD]


class Sold(Shape):
    """A shape as an owner gives it. `settled` turns what is typed into what is stored."""

    sales_period: SalesPeriod | None = Field(
        default=None, description="How it is counted. A bare salesPerYear is still a year's."
    )
    unit_name: Label = Field(default=None, description='What one unit is, as in "per dog".')
    maximum_units: Units | None = None  # in one booking, or the places in a class
    unseen_hours: HoursOrZero | None = Field(
        default=None,
        exclude_if=lambda hours: hours is None,
        description="Travel, editing and admin. They are added to the time that the client sees.",
    )

    @field_validator("price", "price_high", mode="before", check_fields=False)
    @classmethod
    def _without_its_plus(cls, price: object, info: ValidationInfo) -> object:
        """ "+10" is how an add-on's price is written. For anything else it could be a rise."""
        is_added = isinstance(price, str) and info.data.get("is_add_on")
        return str(price).strip().removeprefix("+") if is_added else price

    def unit_in_words(self, per: Per) -> str:
        return f"per {self.unit_name}" if self.unit_name else PER_IN_WORDS[per]

    def settled(self, weeks: Decimal, path: str = "") -> Self:
        fields = dict(self)
        if fault := _fault_in(self, fields.get("price")):
            raise Invalid("invalid_input", path + fault)
        sales = self.sales_per_year
        if isinstance(sales, Weekly):
            fields |= {"sales_per_year": sales * weeks, "sales_period": "week"}
        elif isinstance(sales, Monthly):
            fields |= {"sales_per_year": Decimal(sales), "sales_period": "month"}
        if self.unseen_hours is not None:
            seen = self.appointment_minutes
            seen = half_up((fields["hours"] or 0) * 60, 0) if seen is None else seen
            hours = half_up(Fraction(seen) / 60 + Fraction(self.unseen_hours), 4).normalize() + 0
            if not (HOURS.allows(hours) or (hours == 0 and not self.is_booked)):
                raise Invalid("invalid_input", f"{path}hours: {HOURS.fix}.")
            # An add-on that is all unseen work keeps its 0, and so adds nothing to a visit.
            minutes = seen if seen or (self.is_add_on and hours) else None
            fields |= {"hours": hours, "appointment_minutes": minutes, "unseen_hours": None}
        if self.minimum_units and fields["units_per_sale"]:
            fields["units_per_sale"] = max(fields["units_per_sale"], self.minimum_units)
        if self.maximum_units and (fields["units_per_sale"] or 0) > self.maximum_units:
            detail = "maximumUnits: cannot be below the minimum, or the usual number. Raise it."
            raise Invalid("invalid_input", path + detail)
        return self.but(**fields)

    def for_weeks(self, new: Decimal, old: Decimal) -> Self:
        """So many a week stays so many a week."""
        if self.sales_period != "week" or not self.sales_per_year or new == old:
            return self
        sales = half_up(Fraction(self.sales_per_year) * Fraction(new) / Fraction(old), 4)
        return self.but(sales_per_year=sales.normalize() + 0)


def _fault_in(sold: Sold, price: Decimal | None) -> str | None:
    faults = {
        "optionOf: is needed with option. Name the service that this is a size of.": (
            sold.option and not sold.option_of
        ),
        "option: is needed with optionOf. Say which size this is, like Small.": (
            sold.option_of and not sold.option
        ),
        "priceHigh: is the top of a range, so it cannot be below the price. Raise or remove it.": (
            price is not None and sold.price_high is not None and sold.price_high < price
        ),
        f"appointmentMinutes: {MINUTES.fix}. Only an add-on may take none.": (
            sold.appointment_minutes == 0 and not sold.is_add_on
        ),
        "covers: makes this a pass, so it cannot also be an add-on or a bundle. Choose one.": (
            sold.covers and (sold.is_add_on or sold.parts)
        ),
    }
    return next((fault for fault, is_found in faults.items() if is_found), None)


class Service(Sold):
    """Something the owner sells. Hours and cost are for one sale; the price is today's."""

    id: str | None = Field(default=None, max_length=80, description="Given by Shingle, for life.")
    name: Name
    hours: HoursOrZero | None = Field(default=None, description="All the work in one sale.")
    direct_cost: Money | None = None
    price: Money | None = None
    per: Per = "job"
    units_per_sale: Units | None = Field(
        default=None, description="The hours billed in a usual visit, or the heads in a class."
    )
    share: Share | None = None
    tier: Tier | None = None
    booking_type: BookingType | None = None
    description: OptionalProse = ""
    features: Phrases = ()
    segments: Phrases = ()  # names of the segments it is for; none means all
    based_on: Name | None = Field(
        default=None, exclude_if=lambda name: not name, description="An earlier name for it."
    )

    _takes_time = field_validator("hours")(check_hours)

    @model_validator(mode="after")
    def _area_is_known(self, info: ValidationInfo) -> Self:
        if self.per == "sqft" and self.units_per_sale is None and not is_stored(info):
            raise ValueError("is priced by the square foot, so add unitsPerSale: a typical area")
        return self

    @property
    def lacks_hours(self) -> bool:
        """An add-on may take none, a pass has none, and a bundle has its parts'."""
        return self.is_booked and not (self.hours or self.parts)

    @property
    def units(self) -> Decimal:
        return self.units_per_sale or usual_units(self.per, self.hours, self)

    def line(self) -> Line:
        given = {name: value for name, value in self.fields_of(Line).items() if value is not None}
        usual: dict[str, Any] = {
            "hours": Decimal(0),
            "direct_cost": Decimal(0),
            "share": Decimal(1),
        }
        own: dict[str, Any] = {"units_per_sale": self.units, "current_price": self.price}
        return Line.model_construct(**usual | given | own)
