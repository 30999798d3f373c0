"""Bookings as the owner reads them: one, all, the inbox and a week's diary."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, datetime
from typing import Literal

from shared.bookings.booking import OPEN, WAITING, Act, Booking
from shared.bookings.deposits import Deposit
from shared.bookings.series import MissedTurn, Series
from shared.bookings.totals import BookedItem
from shared.business.workspace import Workspace
from shared.catalog.pointer import CatalogPointer
from shared.core.model import Computed, Model
from shared.diary.availability import FURTHEST_DAYS, OpenHours
from shared.diary.contact import BookingClient
from shared.diary.held import Diary, load_schedule
from shared.diary.open_bookings import OpenBooking, Status
from shared.diary.slots import Schedule
from shared.diary.when import DAY, LocalMoment, Takes, When, days_from
from shared.store.records import Page
from shared.store.tenant import PAGE_SIZE, TenantStore

_MOST_IN_A_LIST = 100


class RepeatView(Model):
    id: str
    every_weeks: int
    until: date | None
    has_ended: bool
    missed: tuple[MissedTurn, ...]  # days ahead on which it could not be booked


class BookingView(Model):
    id: str
    at: datetime
    status: Status
    acts: tuple[Act, ...]
    source: Literal["storefront", "owner", "repeat"]
    title: str
    package_id: str | None
    items: tuple[BookedItem, ...]
    starts_at: LocalMoment | None
    ends_at: LocalMoment | None
    day: date | None
    minutes: int
    takes: Takes
    has_begun: bool  # or has no day, and so may have
    time_zone: str | None
    first_asked_for: str | None  # in words, where the owner has suggested another time
    is_time_taken: bool  # by another booking, so that this one cannot be accepted as it is
    currency: str
    total: Computed | None
    from_total: Computed | None
    needs_quote: bool
    hours: Computed | None
    direct_cost: Computed
    deposit: Deposit | None
    balance: Computed | None  # the total less a paid deposit
    client: BookingClient | None  # null once they are erased
    message: str
    address: str
    job_name: str
    reply: str
    note: str
    client_path: str | None  # their private page, for the owner to pass on
    cancelled_by: Literal["owner", "client"] | None
    repeat: RepeatView | None
    sale_id: str | None


class BookingInbox(Model):
    """Each list has its first hundred, soonest first."""

    requests: tuple[BookingView, ...]  # waiting for the owner
    offers: tuple[BookingView, ...]  # waiting for the client
    to_complete: tuple[BookingView, ...]  # booked, and begun or a pass with no day
    to_arrange: tuple[BookingView, ...]  # booked, and still to be given a time
    upcoming: tuple[BookingView, ...]  # booked, in the next seven days
    request_count: int
    time_zone: str | None


class DiaryDayView(Model):
    day: date
    hours: OpenHours
    is_day_off: bool
    is_closed: bool  # a day off, or a weekday with no hours where others have some
    bookings: tuple[BookingView, ...]  # booked or done, and requests and offers for that day
    free_starts: tuple[LocalMoment, ...]  # for a job of the `minutes` asked about


class DiaryWeek(Model):
    today: date
    time_zone: str | None
    days: tuple[DiaryDayView, ...]


def views_of(
    store: TenantStore, schedule: Schedule, bookings: Sequence[Booking]
) -> tuple[BookingView, ...]:
    pointer, zone, gap = store.find(CatalogPointer), schedule.zone, schedule.availability.gap
    series = store.find_many(Series, (one.series_id for one in bookings if one.series_id))
    repeats = {one.id: _repeat_view(one, schedule) for one in series}
    waiting = [one for one in bookings if one.status in WAITING]
    held = Diary.of(store, {day for one in waiting for day in one.when.utc_days(gap)}).apart_from()
    taken = {one.id for one in waiting if schedule.clashes(one.when, held, one.keeps_gap)}

    def view(booking: Booking) -> BookingView:
        when, token = booking.when, booking.token
        total = booking.total if booking.charged is None else booking.charged
        return BookingView(
            **booking.but(total=total).fields_of(BookingView),
            first_asked_for=booking.asked_for.in_words(zone) if booking.asked_for else None,
            acts=booking.acts,
            title=booking.title,
            package_id=booking.package_id,
            items=booking.order.items,
            starts_at=when.starts_at and when.starts_at.astimezone(zone),
            ends_at=when.ends_at and when.ends_at.astimezone(zone),
            day=when.day_in(zone),
            minutes=when.minutes,
            takes=when.takes,
            time_zone=schedule.time_zone,
            is_time_taken=booking.id in taken,
            currency=booking.currency,
            from_total=booking.order.from_total,
            needs_quote=booking.order.needs_quote and total is None,
            deposit=booking.deposit,
            balance=booking.balance,
            has_begun=start_of(when, schedule) <= schedule.now,
            client_path=page_path(pointer.slug, token) if pointer and token else None,
            repeat=repeats.get(booking.series_id or ""),
        )

    return tuple(map(view, bookings))


def page_path(slug: str, token: str) -> str:
    return f"/s/{slug}/bookings/{token}"


def view_of(workspace: Workspace, booking: Booking) -> BookingView:
    return views_of(workspace.store, load_schedule(workspace), [booking])[0]


def list_bookings(
    workspace: Workspace, status: Status | None, cursor: str | None
) -> Page[BookingView]:
    """Newest first. With a status that is over, a page can be short or empty before the last."""
    store = workspace.store
    if status in OPEN:
        ids = [one.id for one in reversed(store.all(OpenBooking)) if one.status == status]
        ids = [id_ for id_ in ids if cursor is None or id_ < cursor]
        found = store.find_many(Booking, ids[:PAGE_SIZE])
        following = ids[PAGE_SIZE - 1] if ids[PAGE_SIZE:] else None
    else:
        page = store.page(Booking, cursor=cursor, newest_first=True)
        found, following = [one for one in page.items if status in (None, one.status)], page.next
    return Page(items=views_of(store, load_schedule(workspace), found), next=following)


def inbox_of(workspace: Workspace) -> BookingInbox:
    store, schedule = workspace.store, load_schedule(workspace)
    listed = sorted(store.all(OpenBooking), key=lambda one: start_of(one.when, schedule))

    def shown(entries: Iterable[OpenBooking]) -> tuple[BookingView, ...]:
        ids = [one.id for one in entries][:_MOST_IN_A_LIST]
        return views_of(store, schedule, store.find_many(Booking, ids))

    requests = [one for one in listed if one.status == "requested"]
    booked = [(start_of(one.when, schedule), one) for one in listed if one.status == "booked"]
    untimed = {
        one.id: one
        for start, one in booked
        if one.when.lacks_time and (start > schedule.now or not one.when.is_set)
    }
    booked = [(start, one) for start, one in booked if one.id not in untimed]
    return BookingInbox(
        requests=shown(requests),
        offers=shown(one for one in listed if one.status == "quoted"),
        to_complete=shown(one for start, one in booked if start <= schedule.now),
        to_arrange=shown(untimed.values()),
        upcoming=shown(one for at, one in booked if schedule.now < at <= schedule.now + 7 * DAY),
        request_count=len(requests),
        time_zone=schedule.time_zone,
    )


def booked_between(
    store: TenantStore, schedule: Schedule, first: date, last: date
) -> list[Booking]:
    """Those that are booked or done, and start on one of these days."""
    entries = Diary.between(store, first, last).bookings.items()
    return store.find_many(Booking, _starting_between(entries, schedule, first, last))


def week_of(
    workspace: Workspace,
    first: date | None,
    minutes: int = 0,
    moving: str | None = None,
) -> DiaryWeek:
    """Seven days from `first`, or else this week from Monday.

    Free starts need no notice and have no horizon, since those are only for clients.
    """
    store, schedule = workspace.store, load_schedule(workspace)
    first = first or schedule.today - DAY * schedule.today.weekday()
    last, hours = first + 6 * DAY, schedule.availability
    waiting = {one.id: one.when for one in store.all(OpenBooking) if one.status in WAITING}
    diary = Diary.between(store, first, last)
    entries = (waiting | diary.bookings).items()
    found = store.find_many(Booking, _starting_between(entries, schedule, first, last))
    views = views_of(store, schedule, found)
    own = replace(schedule, availability=hours.but(notice_hours=0, horizon_days=FURTHEST_DAYS))
    held, moved = diary.apart_from(moving or ""), store.find(Booking, moving or "")
    wanted = When(takes="time", minutes=minutes, places=moved.when.places if moved else None)

    def free_on(day: date) -> tuple[datetime, ...]:
        free = own.free_starts(wanted, day, held) if minutes else ()
        return tuple(start.astimezone(schedule.zone) for start in free)

    days = (
        DiaryDayView(
            day=day,
            hours=hours.hours_on(day),
            is_day_off=day in hours.days_off,
            is_closed=schedule.is_closed(wanted, day),
            bookings=tuple(one for one in views if one.day == day),
            free_starts=free_on(day),
        )
        for day in days_from(first, last)
    )
    return DiaryWeek(today=schedule.today, time_zone=schedule.time_zone, days=tuple(days))


def start_of(when: When, schedule: Schedule) -> datetime:
    """For putting bookings in order. One with no day counts as now."""
    return when.starts_at or (when.span(schedule.zone)[0] if when.day else schedule.now)


def _starting_between(
    entries: Iterable[tuple[str, When]], schedule: Schedule, first: date, last: date
) -> list[str]:
    within = (
        (start_of(when, schedule), id_)
        for id_, when in entries
        if first <= (when.day_in(schedule.zone) or date.min) <= last
    )
    return [id_ for _, id_ in sorted(within)]


def _repeat_view(series: Series, schedule: Schedule) -> RepeatView:
    return RepeatView(
        id=series.id,
        every_weeks=series.every_weeks,
        until=series.until,
        has_ended=series.has_ended(schedule.today),
        missed=tuple(one for one in series.missed if one.day >= schedule.today),
    )
