"""All that a visitor can change: they ask, and then accept or cancel on their private page."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Form, Header, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from functions.http.app import lambda_handler, services_of
from functions.http.bodies import Respond
from functions.http.door import sender_address
from functions.http.problems import status_of
from functions.http.repeats import KEY_LIMIT
from functions.http.visitors import Visit, VisitorRoute, form_of, visit_of
from functions.web.calendars import calendar_response
from functions.web.pages import page
from functions.web.private_page import private_page, private_url, unavailable_page
from functions.web.request_fields import Typed, errors_in
from functions.web.request_form import faults_before_sending, form_page
from shared.bookings.booking import Booking
from shared.bookings.requesting import (
    BookingRequest,
    accept_offer,
    booking_at,
    cancel_as_client,
    request_booking,
)
from shared.core.documents import parse
from shared.core.errors import Conflict, Invalid, NotFound, TooFast, Unavailable
from shared.core.model import Computed, Model
from shared.diary.held import load_schedule

_ANSWERS: dict[int | str, dict[str, Any]] = {
    303: {"description": "To the client's private page, from an HTML form with the same fields"}
}
_REFUSALS = {
    "time_taken": "That time has just been taken, so this is not booked. Get in touch for another."
}

_NOT_DONE = {
    "accept": "Your acceptance did not go through.",
    "cancel": "Your cancellation did not go through.",
}


class RequestReceipt(Model):
    id: str
    status: Literal["requested"]
    total: Computed | None = Field(description="Null where a quote will follow.")
    currency: str
    url: str = Field(description="The client's private page.")


class JsonOrFormRoute(VisitorRoute):
    async def respond(self, request: Request, usual: Respond) -> Response:
        if form_of(request) is None:
            return await usual(request)
        return await run_in_threadpool(_send_form, request, request.path_params["slug"])


class PrivateRoute(VisitorRoute):
    def missing(self, request: Request) -> Response:
        """The storefront may be down. Only a token that opens a booking is told so."""
        try:
            store = services_of(request).table.of_slug(request.path_params["slug"])
            booking_at(store, request.path_params["token"])
        except NotFound:
            return page("missing_booking.html", 404)
        return unavailable_page(store, _NOT_DONE.get(self.name))


def send_request(
    request: Request,
    slug: str,
    asked: BookingRequest,
    idempotency_key: Annotated[str | None, Header(max_length=KEY_LIMIT)] = None,
) -> RequestReceipt:
    """A repeat gets the first answer, whatever has since become of the booking."""
    visit = visit_of(request, slug)
    booking = request_booking(
        visit.workspace,
        asked,
        idempotency_key,
        sender_address(request, services_of(request).config),
    )
    return RequestReceipt(
        id=booking.id,
        status="requested",
        total=booking.order.total,
        currency=booking.currency,
        url=private_url(visit, booking),
    )


router = APIRouter(prefix="/s/{slug}/bookings", route_class=PrivateRoute)
router.add_api_route(
    "",
    send_request,
    methods=["POST"],
    status_code=201,
    responses=_ANSWERS,
    route_class_override=JsonOrFormRoute,
)


@router.get("/{token}", response_class=HTMLResponse, include_in_schema=False)
def show_booking(request: Request, slug: str, token: str) -> Response:
    visit = visit_of(request, slug)
    return private_page(visit, booking_at(visit.workspace.store, token))


@router.get("/{token}/calendar.ics", response_class=HTMLResponse, include_in_schema=False)
def add_to_calendar(request: Request, slug: str, token: str) -> Response:
    from shared.bookings.calendar_files import client_file  # a request need not wait for icalendar

    visit = visit_of(request, slug)
    booking, zone = booking_at(visit.workspace.store, token), load_schedule(visit.workspace).zone
    file = client_file(booking, zone, visit.pointer.details.name, private_url(visit, booking))
    return calendar_response(file, "booking")


@router.post("/{token}/accept", response_class=HTMLResponse, include_in_schema=False)
def accept(
    request: Request, slug: str, token: str, offer: Annotated[int | None, Form()] = None
) -> Response:
    visit = visit_of(request, slug)
    return _changed(visit, token, lambda: accept_offer(visit.workspace, token, offer))


@router.post("/{token}/cancel", response_class=HTMLResponse, include_in_schema=False)
def cancel(request: Request, slug: str, token: str) -> Response:
    visit = visit_of(request, slug)
    return _changed(visit, token, lambda: cancel_as_client(visit.workspace, token))


def _send_form(request: Request, slug: str) -> Response:
    visit, typed = visit_of(request, slug), Typed.of(form_of(request)).but(step="when")
    try:
        if errors := faults_before_sending(visit, typed):
            return form_page(visit, typed, errors, 422)
        asked, key = parse(BookingRequest, typed.document()), request.headers.get("idempotency-key")
        booking = request_booking(
            visit.workspace, asked, key, sender_address(request, services_of(request).config)
        )
    except (TooFast, Unavailable) as error:  # a flood is not worth a list of free times
        held = visit.page("request_later.html", status_of(error), typed=typed, problem=error.detail)
        if isinstance(error, TooFast):
            held.headers["Retry-After"] = str(error.wait_seconds)
        return held
    except NotFound:
        gone = {"": "Part of this is no longer listed. Check it, and send it again."}
        return form_page(visit, typed, gone, 404)
    except (Invalid, Conflict) as error:
        return form_page(visit, typed, errors_in(error, typed), status_of(error))
    return RedirectResponse(private_url(visit, booking), 303)


def _changed(visit: Visit, token: str, change: Callable[[], Booking]) -> Response:
    try:
        return RedirectResponse(private_url(visit, change()), 303)
    except Conflict as error:
        problem = _REFUSALS.get(error.code, error.detail)
        return private_page(visit, booking_at(visit.workspace.store, token), problem, 409)


handler = lambda_handler(router)
