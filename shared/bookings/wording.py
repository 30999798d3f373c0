"""A booking's time and price in words, the same on a client's page, in mail and in calendars."""

from datetime import date, tzinfo

from shared.bookings.booking import Booking
from shared.bookings.totals import BookedItem, Order
from shared.core.money import figure, show
from shared.core.text import counted
from shared.diary.when import When, time_of_day
from shared.reading.days import in_words
from shared.reading.units import PER_IN_WORDS

TO_ARRANGE = "Time to be arranged"
_COUNTED = {PER_IN_WORDS[per]: per for per in ("hour", "session", "day", "week", "month", "year")}


def clock_name(zone: tzinfo) -> str:
    """ "New York time". The offset is left out, because it changes within a list of days."""
    region, _, place = str(zone).rpartition("/")
    return f"{place.replace('_', ' ')} time" if region not in ("", "Etc") else str(zone)


def day_in_words(day: date) -> str:
    return f"{day:%A} {in_words(day)}"


def when_in_words(when: When, zone: tzinfo) -> str | None:
    day = when.day_in(zone)
    if day is None or when.starts_at is None:
        return day_in_words(day) if day else None
    start = time_of_day(when.starts_at.astimezone(zone))
    return f"{day_in_words(day)} at {start} ({clock_name(zone)})"


def quantity_of(item: BookedItem) -> str:
    """ "2.5 hours", "3 people" or "× 2". Nothing for one job."""
    if item.units is None or (item.units == 1 and item.unit != PER_IN_WORDS["hour"]):
        return ""
    count = figure(item.units)
    if item.unit in _COUNTED:
        return counted(count, _COUNTED[item.unit])
    plurals = {PER_IN_WORDS["person"]: f"{count} people", PER_IN_WORDS["sqft"]: f"{count} sq ft"}
    return plurals.get(item.unit, f"× {count}")


def items_in_words(booking: Booking) -> str:
    def named(item: BookedItem) -> str:
        quantity = quantity_of(item)
        return (" " if quantity.startswith("×") else ", ").join(filter(None, (item.name, quantity)))

    return " + ".join(map(named, booking.order.items)) or booking.title


def amount_in_words(item: BookedItem, currency: str) -> str:
    if item.amount is None:
        return "To be quoted"
    return f"{'from ' * item.is_from}{show(item.amount, currency)}"


def total_in_words(order: Order) -> str:
    """Before the owner has answered."""
    if order.total is not None:
        return show(order.total, order.currency)
    return (
        "To be quoted" if not order.from_total else f"From {show(order.from_total, order.currency)}"
    )


def is_question(booking: Booking) -> bool:
    return not booking.order.items and booking.total is None


def price_of(booking: Booking) -> str | None:
    """None for a question that has no price."""
    if booking.total is not None:
        return show(booking.total, booking.currency)
    return None if is_question(booking) else total_in_words(booking.order)
