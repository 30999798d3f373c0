"""The request form, in at most two steps: what, and then when and who. It needs no script."""

from fastapi.responses import HTMLResponse

from functions.http.visitors import Visit
from functions.web.request_choices import Choices, add_ons_for, services_for
from functions.web.request_fields import NO_TIME, PERSONAL, TRAP, Errors, Typed, errors_in
from functions.web.request_times import Times
from shared.bookings import wording
from shared.bookings.requesting import BookingRequest, Openings, openings_for
from shared.bookings.totals import Selection, order_of
from shared.catalog.catalog import Catalog
from shared.catalog.editions import load_catalog
from shared.catalog.listing import Lister
from shared.core.documents import parse
from shared.core.errors import Invalid
from shared.diary.held import load_schedule

_GONE = "That service is no longer listed. You can still ask about it here."


def form_page(
    visit: Visit, typed: Typed, errors: Errors | None = None, status: int = 200
) -> HTMLResponse:
    store, currency = visit.workspace.store, visit.pointer.terms.currency
    catalog, errors = load_catalog(store, visit.pointer.edition), dict(errors or {})
    lister = Lister(catalog, currency, visit.branding)
    package = next((one for one in catalog.packages if one.id == typed["packageId"]), None)

    def step(template: str, status: int = status, **values: object) -> HTMLResponse:
        return visit.page(template, status, typed=typed, errors=errors, personal=PERSONAL, **values)

    if package and package.is_add_on:
        services = services_for(package, catalog, lister)
        return step("request_services.html", add_on=package.name, services=services)
    if typed["packageId"] and not package:
        errors, status = {"": _GONE}, 404
    choices = Choices.of(package, catalog, lister) if package else None
    typed = _within(choices, catalog, typed)
    if choices is not None and (typed["step"] == "what" or (choices and typed["step"] != "when")):
        return step("request_choices.html", choices=choices)
    try:
        given = typed.document()
        selection = parse(Selection, {k: given.get(k) for k in ("packageId", "addOnIds", "units")})
        order = order_of(catalog, currency, selection)
    except Invalid as error:
        errors = errors_in(error, typed)
        return step("request_choices.html", 422, choices=choices)
    openings = Openings(store, load_schedule(visit.workspace), order)
    is_timed = openings.asks == "time"
    return step(
        "request_form.html",
        status,
        choices=choices,
        openings=openings,
        times=Times.of(openings, typed["from"], typed["startsAt"]) if is_timed else None,
        is_raised=bool(selection.units and selection.units != order.items[0].units),
        asks_address=openings.asks_address(visit.pointer.details.trade),
        no_time=NO_TIME,
        trap=TRAP,
    )


def faults_before_sending(visit: Visit, typed: Typed) -> Errors:
    """All at once, so that a client is not sent back for one field after another."""
    if typed[TRAP]:
        return {"": "That was not sent. Check it, and send it again."}
    try:
        request, errors = parse(BookingRequest, typed.document()), {}
    except Invalid as error:
        request, errors = None, errors_in(error, typed)
    # Only this form says what it showed. Any other is held to the rules for JSON alone.
    if not typed["shownTotal"]:
        return errors
    if "from" in typed.fields and not typed["startsAt"]:
        errors = {"startsAt": "Choose a time, or say that none suits."} | errors
    if request and request.package_id:
        total = wording.total_in_words(openings_for(visit.workspace, request).order)
        if total != typed["shownTotal"]:
            errors[""] = "The price has just changed. Check the total, and send it again."
    return errors


def _within(choices: Choices | None, catalog: Catalog, typed: Typed) -> Typed:
    """Without what is no longer on offer, so that what is shown is what would be sent."""
    if choices is None:
        return Typed(typed.but(packageId="", units="").fields, ())
    on_offer = {one.id for one in add_ons_for(catalog.package(typed["packageId"]), catalog)}
    add_on_ids = tuple(id_ for id_ in typed.add_on_ids if id_ in on_offer)
    return Typed(typed.but(units=typed["units"] if choices.how_many else "").fields, add_on_ids)
