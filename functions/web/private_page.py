"""A client's private page: where their booking stands, and what they can do about it."""

from typing import Literal

from fastapi.responses import HTMLResponse

from functions.http.visitors import Visit
from functions.web.pages import page
from shared.bookings.booking import OPEN, WAITING, Booking
from shared.bookings.series import Series
from shared.bookings.wording import is_question
from shared.catalog.branding import load_branding
from shared.catalog.contacts import Contact
from shared.catalog.pointer import CatalogPointer
from shared.catalog.storefront import contacts_of
from shared.diary.held import load_schedule
from shared.diary.open_bookings import Status
from shared.store.tenant import TenantStore

Stage = Status | Literal["asked", "closed", "suggested", "withdrawn"]

# A heading, and the sentence beneath it, which takes the business's name.
_STAGES: dict[Stage, tuple[str, str]] = {
    "requested": ("Request sent", "Nothing is booked yet. {} will answer here and by email."),
    "asked": ("Question sent", "{} has your message, and your email to answer it."),
    "closed": ("Question closed", "{} has read your question, and closed it."),
    "quoted": ("Your quote is ready", "{} has sent a quote. Nothing is booked until you accept."),
    "suggested": ("Another time", "{} suggests another time. Nothing is booked until you accept."),
    "booked": ("You are booked", "{} has confirmed your booking."),
    "done": ("All done", "Thank you for booking with {}."),
    "declined": ("Not booked", "{} cannot take this booking."),
    "cancelled": ("Cancelled", "{} has cancelled this booking."),
    "withdrawn": ("Cancelled", "You have cancelled this, and {} can see that."),
    "expired": ("Expired", "This was not agreed with {} in time, so nothing is booked."),
}


def private_url(visit: Visit, booking: Booking) -> str:
    return f"{visit.url}/bookings/{booking.token}"


def private_page(
    visit: Visit, booking: Booking, problem: str | None = None, status: int = 200
) -> HTMLResponse:
    schedule, details = load_schedule(visit.workspace), visit.pointer.details
    has_passed = schedule.has_passed(booking.when)
    stage = _stage_of(booking, has_passed)
    heading, sentence = _STAGES[stage]
    series = visit.workspace.store.find(Series, booking.series_id or "")
    return visit.page(
        "private_page.html",
        status,
        booking=booking,
        own_url=private_url(visit, booking),
        stage=stage,
        heading=heading,
        sentence=sentence.format(details.name),
        problem=problem,
        zone=schedule.zone,
        is_open=booking.status in OPEN and stage != "expired",
        has_passed=has_passed,
        is_repeating=series is not None,
        contact=Contact.of_link(details.contact_link) if details.contact_link else None,
    )


def unavailable_page(store: TenantStore, not_done: str | None) -> HTMLResponse:
    """For a real booking whose storefront is down. It never says why."""
    pointer = store.find(CatalogPointer)
    contacts = contacts_of(pointer.details, load_branding(store)) if pointer else []
    return page(
        "unavailable_booking.html",
        404,
        not_done=not_done,
        name=pointer.details.name if pointer else "the business",
        # A link to a website may be what the storefront was taken down for.
        contacts=[one for one in contacts if one.kind != "website"],
    )


def _stage_of(booking: Booking, has_passed: bool) -> Stage:
    if booking.status in WAITING and has_passed:  # before the sweep has seen it
        return "expired"
    if is_question(booking) and booking.status in ("requested", "declined"):
        return "asked" if booking.status == "requested" else "closed"
    if booking.status == "quoted" and booking.asked_for not in (None, booking.when):
        return "suggested" if booking.total == booking.order.total else "quoted"
    return "withdrawn" if booking.cancelled_by == "client" else booking.status
