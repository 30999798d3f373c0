"""Logged sales beside the plan, period by period, and how the year is going."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import cached_property

from pydantic import Field

from shared.advisor.heading import Heading, YearSoFar
from shared.advisor.log_span import history_for
from shared.advisor.periods import Period, Span, length_of, name_of, span_around
from shared.advisor.real_mix import LEAST_BOOKINGS, YEAR, bookings_by_package
from shared.advisor.sales_book import (
    SaleFigures,
    SalesBook,
    bookings_of,
    count_of,
    load_book,
    revenue_of,
)
from shared.advisor.seasons import Seasons, SeasonsView, marks_of, seasons_from, view_of
from shared.business.check_ins import CheckInSchedule
from shared.business.workspace import Workspace
from shared.catalog.catalog import Package
from shared.catalog.live_catalog import LiveCatalog
from shared.catalog.publishing import load_live
from shared.core.model import Computed, Model
from shared.core.money import figure, half_up, show, to_minor_unit
from shared.core.text import counted
from shared.diary.agenda import Agenda
from shared.pricing.terms import ZERO
from shared.pricing.year import Year
from shared.reading.days import Day
from shared.store.tenant import TenantStore

_SHOWN: dict[Period, int] = {"week": 12, "month": 12, "quarter": 8, "year": 5}


class Window(Model):
    period: Period = "month"
    on: Day | None = Field(default=None, description="A day in the period. Left out, today.")
    segment_id: str | None = None


class Figures(Model):
    name: str
    revenue: Computed
    bookings: int
    planned_revenue: Computed
    planned_bookings: Computed


class PeriodFigures(Figures):
    first: date
    last: date
    goal_revenue: Computed | None  # only for the whole business


class Part(Figures):
    """A segment or a package. With no id, it is all that was logged of no live one."""

    id: str | None
    add_ons: int  # of `bookings`, those that are no job of their own
    percent: Computed | None  # of the sales, add-ons included; null while there are none
    planned_percent: Computed


class Progress(Model):
    currency: str
    period: Period
    series: tuple[PeriodFigures, ...]  # oldest first
    chosen: PeriodFigures
    goal_revenue: Computed | None  # the chosen period's
    segments: tuple[Part, ...]
    mix: tuple[Part, ...]
    can_reprice: bool
    in_words: tuple[str, ...]
    year: YearSoFar  # of the whole business, whatever period and segment are chosen
    seasons: SeasonsView


@dataclass(frozen=True)
class _Plan:
    live: LiveCatalog
    year: Year | None
    seasons: Seasons

    @cached_property
    def _by_package(self) -> dict[str, tuple[Fraction, Fraction]]:
        """A year's bookings and revenue. What a pass prepays is counted once, as the pass."""
        packages, year = self.live.catalog.packages, self.year
        if year is None:
            return {package.id: (ZERO, ZERO) for package in packages}
        planned = zip(packages, year.sales, year.units_billed, strict=True)
        return {p.id: (sales, units * Fraction(p.price)) for p, sales, units in planned}

    def yearly(self, packages: Sequence[Package]) -> tuple[Fraction, Fraction]:
        each = [self._by_package[package.id] for package in packages]
        return sum((one[0] for one in each), ZERO), sum((one[1] for one in each), ZERO)

    def overall(self, packages: Sequence[Package]) -> tuple[Fraction, Fraction]:
        """An add-on brings revenue, but is no booking."""
        return self.yearly([p for p in packages if not p.is_add_on])[0], self.yearly(packages)[1]

    def beside(
        self, name: str, sales: Sequence[SaleFigures], yearly: tuple[Fraction, Fraction], span: Span
    ) -> Figures:
        (bookings, revenue), currency = yearly, self.live.currency
        return Figures(
            name=name,
            revenue=to_minor_unit(revenue_of(sales), currency),
            bookings=bookings_of(sales),
            planned_revenue=self.seasons.target(revenue, span, currency),
            planned_bookings=half_up(bookings * self.seasons.share_needed(span), 1),
        )

    def parts(
        self,
        book: SalesBook,
        span: Span,
        groups: dict[str, tuple[str, list[Package]]],
        group_of: Callable[[SaleFigures], str | None],
    ) -> tuple[Part, ...]:
        sold: dict[str | None, list[SaleFigures]] = {id_: [] for id_ in groups}
        for sale in book.within(span):
            group = group_of(sale)
            sold.setdefault(group if group in groups else None, []).append(sale)
        booked = count_of(book.within(span))
        planned = sum(self.yearly(packages)[0] for _, packages in groups.values())

        def part(id_: str | None) -> Part:
            name, packages = groups.get(id_ or "", ("Other", []))
            yearly = self.yearly(packages)
            figures = self.beside(name, sold[id_], yearly, span).but(bookings=count_of(sold[id_]))
            return Part(
                **dict(figures),
                id=id_,
                add_ons=figures.bookings - bookings_of(sold[id_]),
                percent=half_up(Fraction(100 * figures.bookings, booked), 1)
                if booked > 0
                else None,
                planned_percent=half_up(100 * yearly[0] / (planned or 1), 1),
            )

        return tuple(map(part, sold))


def progress_of(workspace: Workspace, window: Window) -> Progress:
    store, period = workspace.store, window.period
    live, agenda = load_live(store), Agenda.load(workspace)
    catalog, today = live.catalog, agenda.schedule.today
    segments = [catalog.segment(window.segment_id)] if window.segment_id else catalog.segments
    # A package that suits several groups is counted under its first, as its sales are.
    by_segment = {
        s.id: (s.name, [p for p in catalog.packages if p.segment_id == s.id]) for s in segments
    }
    packages = [package for package in catalog.packages if package.segment_id in by_segment]
    chosen = span_around(window.on or today, period)
    spans = _spans(chosen, period, today)
    everything, left_out = _read(store, live, spans, period, today)
    heading = Heading.load(workspace, live, agenda, everything)
    book, year, seasons = heading.book, heading.plan, heading.seasons
    if window.segment_id:
        book = SalesBook([sale for sale in book.sales if sale.segment_id == window.segment_id])
    plan = _Plan(live, year, seasons)
    yearly = plan.overall(packages)

    def figures(span: Span) -> PeriodFigures:
        found = plan.beside(name_of(span, period), book.within(span), yearly, span)
        goal = None
        if year and not window.segment_id:
            goal = seasons.target(year.required_revenue, span, live.currency)
        return PeriodFigures(**dict(found), first=span.first, last=span.last, goal_revenue=goal)

    schedule = store.find(CheckInSchedule)
    approved = schedule.approved_at.date() if schedule else today
    shown = Span(spans[0].first, spans[-1].last)
    began = min(chosen.first, approved, *(sale.day for sale in book.within(shown)[:1]))
    by_package = {p.id: (catalog.full_name(p), [p]) for p in packages}
    recent = bookings_by_package(everything.within(Span(today - YEAR, today)), catalog)
    in_chosen = figures(chosen)
    return Progress(
        currency=live.currency,
        period=period,
        series=tuple(figures(span) for span in spans if span.last >= began),
        chosen=in_chosen,
        goal_revenue=in_chosen.goal_revenue,
        segments=plan.parts(book, chosen, by_segment, lambda sale: sale.segment_id),
        mix=plan.parts(book, chosen, by_package, lambda sale: sale.package_id),
        can_reprice=recent.total() >= LEAST_BOOKINGS,
        in_words=tuple(_in_words(in_chosen, period, live.currency, left_out)),
        year=heading.figures(),
        seasons=view_of(seasons, live),
    )


def month_in_words(workspace: Workspace, live: LiveCatalog, day: date, today: date) -> list[str]:
    """What Progress says first of that day's month, with none of the rest worked out."""
    month = span_around(day, "month")
    book, left_out = _read(workspace.store, live, _spans(month, "month", today), "month", today)
    book = book.in_currency(live.currency)
    seasons = seasons_from(marks_of(workspace), book, live.terms.weeks_per_year, today)
    plan = _Plan(live, live.year(), seasons)
    yearly = plan.overall(live.catalog.packages)
    figures = plan.beside(name_of(month, "month"), book.within(month), yearly, month)
    return list(_in_words(figures, "month", live.currency, left_out))


def _spans(chosen: Span, period: Period, today: date) -> list[Span]:
    """Up to today's if the chosen one is among those, or else up to the chosen one."""

    def up_to(last: Span) -> list[Span]:
        backwards = range(_SHOWN[period] - 1, -1, -1)
        return [span_around(last.first - length_of(period) * back, period) for back in backwards]

    latest = up_to(span_around(today, period))
    return latest if chosen in latest else up_to(chosen)


def _read(
    store: TenantStore, live: LiveCatalog, spans: Sequence[Span], period: Period, today: date
) -> tuple[SalesBook, int]:
    """The sales, with the year's history, and how many in the spans are in another currency."""
    first = min(spans[0].first, history_for(today).first)
    book = load_book(store, Span(first, span_around(today, period).last), live.catalog)
    book.store_totals(store)
    shown = book.within(Span(spans[0].first, spans[-1].last))
    return book, sum(sale.entries for sale in shown if sale.currency != live.currency)


def _in_words(chosen: Figures, period: Period, currency: str, left_out: int) -> Iterator[str]:
    logged = (
        f"you logged {show(chosen.revenue, currency)} from {counted(chosen.bookings, 'booking')}"
        if chosen.bookings or chosen.revenue
        else "no sales are logged"
    )
    planned = (
        f"The plan for {'a working week then' if period == 'week' else f'the whole {period}'} is "
        f"{show(chosen.planned_revenue, currency)} from "
        f"{counted(figure(chosen.planned_bookings, 1), 'booking')}."
    )
    yield f"{chosen.name}: {logged}. {planned if chosen.planned_revenue else 'None are planned.'}"
    if left_out:
        yield f"Left out: {counted(left_out, 'sale')} in another currency. Nothing is converted."
