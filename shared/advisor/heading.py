"""Where the tax year is heading, from what is sold and booked."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Literal, Self

from shared.advisor.log_span import history_for, logged_stretches
from shared.advisor.pace import LEAST_BOOKINGS, LEAST_WEEKS, Pace, has_stopped, pace_of
from shared.advisor.past_prices import PastPrices, past_prices
from shared.advisor.periods import ONE_DAY, Span, span_from
from shared.advisor.sales_book import SalesBook, bookings_of, load_book, revenue_of
from shared.advisor.seasons import Seasons, marks_of, seasons_from
from shared.advisor.tax_so_far import TaxSoFar, direct_costs_of, tax_so_far
from shared.business.workspace import Workspace
from shared.catalog.live_catalog import LiveCatalog
from shared.catalog.no_year import why_no_year
from shared.core.model import Computed, Model
from shared.core.money import half_up, show, show_whole, to_minor_unit
from shared.core.text import counted
from shared.diary.agenda import Agenda, Job
from shared.pricing.tax_year import tax_year_start
from shared.pricing.terms import ZERO, Terms
from shared.pricing.year import Outcome, Year, outcome_of
from shared.reading.days import in_words

Standing = Literal["ahead", "level", "behind"]
_LEVEL_WITHIN = Fraction(3, 100)  # of the goal: a forecast is no surer than that


class Forecast(Model):
    """For a whole year, to three figures. Days before the log began are filled at the pace."""

    revenue: Computed
    take_home: Computed  # before tax, where none is known
    standing: Standing  # against the goal
    weeks: int  # of sales, that the pace rests on


class YearSoFar(Model):
    first: date  # of the tax year
    last: date
    logged_from: date | None  # null while nothing is logged in it
    sold: Computed
    bookings: int
    goal_so_far: Computed | None  # the revenue that the goal needs, from `loggedFrom` to today
    booked: Computed  # agreed for this year, and not yet done
    forecast: Forecast | None  # null while there is too little to go on
    tax: TaxSoFar
    in_words: tuple[str, ...]  # the heading first; those of the tax are in `tax`


def year_so_far(workspace: Workspace, live: LiveCatalog) -> YearSoFar:
    return Heading.load(workspace, live, Agenda.load(workspace)).figures()


@dataclass(frozen=True)
class Heading:
    live: LiveCatalog
    plan: Year | None
    book: SalesBook  # in the business's currency
    seasons: Seasons
    jobs: list[Job]  # booked, and not yet done
    today: date
    prices: PastPrices

    @classmethod
    def load(
        cls, workspace: Workspace, live: LiveCatalog, agenda: Agenda, book: SalesBook | None = None
    ) -> Self:
        """`book` is for a caller that has read the sales already."""
        store, today = workspace.store, agenda.schedule.today
        book = book or load_book(store, history_for(today), live.catalog)
        book = book.in_currency(live.currency)
        seasons = seasons_from(marks_of(workspace), book, live.terms.weeks_per_year, today)
        prices = past_prices(store, live, book, agenda.schedule)
        return cls(live, live.year(), book, seasons, agenda.booked, today, prices)

    def figures(self) -> YearSoFar:
        currency, sold = self.live.currency, self.book.within(self._year)
        goal = None
        if self.plan and self._logged and self._logged.days >= 7:
            goal = self.seasons.target(self.plan.required_revenue, self._logged, currency)
        figures = YearSoFar(
            first=self._year.first,
            last=self._year.last,
            logged_from=self._logged and self._logged.first,
            sold=to_minor_unit(revenue_of(sold), currency),
            bookings=bookings_of(sold),
            goal_so_far=goal,
            booked=to_minor_unit(self._booked, currency),
            forecast=self._forecast(),
            tax=self._tax(),
            in_words=(),
        )
        return figures.but(
            in_words=(*self._heading_in_words(figures), *self._sold_in_words(figures))
        )

    @cached_property
    def _year(self) -> Span:
        return span_from(tax_year_start(self.today, self.live.currency), "year")

    @cached_property
    def _terms(self) -> Terms:
        """Under this tax year's rules, or the latest that the tables have."""
        terms = self.live.terms
        return terms.but(tax=terms.tax and terms.tax.but(year=self._year.first.year))

    @cached_property
    def _stretches(self) -> list[Span]:
        return logged_stretches(SalesBook(self.book.within(history_for(self.today))))

    @cached_property
    def _logged(self) -> Span | None:
        """The part of the year that the log speaks for."""
        began = (one.first for one in self._stretches if one.last >= self._year.first)
        first = next(began, None)
        return Span(max(first, self._year.first), self.today) if first else None

    @cached_property
    def _pace(self) -> Pace | None:
        if not self._stretches:
            return None
        return pace_of(self.book, self._stretches[-1], self.seasons, self.today)

    @cached_property
    def _has_stopped(self) -> bool:
        return bool(self._pace and has_stopped(self._pace, self.seasons, self.today))

    @cached_property
    def _booked(self) -> Decimal:
        jobs = (job for job in self.jobs if self._year.holds(job.day or self.today))
        totals = (job.total for job in jobs if job.currency == self.live.currency)
        return sum(filter(None, totals), Decimal(0))

    @cached_property
    def _outcome(self) -> Outcome | None:
        """Outside the weeks that are known: the pace, or what is sold and booked if more."""
        pace, year = self._pace, self._year
        if pace is None or self._has_stopped or self.plan is None:
            return None
        first = max(self._stretches[-1].first, year.first)
        known = Span(first, max(pace.weeks.last, first - ONE_DAY))
        # Costs follow the work, which is measured at the prices that the pace was logged at.
        revenue = work = Fraction(revenue_of(self.book.within(known)))
        for span, booked, rise in (
            (Span(year.first, known.first - ONE_DAY), Decimal(0), Fraction(1)),
            (Span(known.last + ONE_DAY, year.last), self._booked, self._rise),
        ):
            certain = Fraction(revenue_of(self.book.within(span)) + booked)
            expected = max(certain, pace.revenue * rise * self.seasons.share_of(span))
            revenue, work = revenue + expected, work + expected / rise
        cost_share = direct_costs_of(pace.sales, self.live, self.plan) / (pace.revenue * pace.share)
        return outcome_of(self._terms, revenue, work * cost_share)

    @cached_property
    def _rise(self) -> Fraction:
        """What the pace's sales would bring at today's prices, over what they brought."""
        sales = self._pace.sales if self._pace else ()
        at_todays = self.prices.at_todays(sales)
        return at_todays / Fraction(revenue_of(sales)) if at_todays > 0 else Fraction(1)

    def _forecast(self) -> Forecast | None:
        outcome, goal = self._outcome, self._terms.income_goal
        if outcome is None or self._pace is None:
            return None
        over = (outcome.revenue if goal.kind == "revenue" else outcome.take_home) - goal.yearly
        is_level = abs(over) <= goal.yearly * _LEVEL_WITHIN
        return Forecast(
            revenue=_roughly(outcome.revenue),
            take_home=_roughly(outcome.take_home),
            standing="level" if is_level else "ahead" if over > 0 else "behind",
            weeks=self._pace.weeks.days // 7,
        )

    def _tax(self) -> TaxSoFar:
        sold, costs = self.book.within(self._year), ZERO
        if self._logged:
            # Overheads run only while the log does, or they would eat sales that no one logged.
            kept = [*self._stretches[:-1], self._stretches[-1]._replace(last=self._kept_until)]
            days = sum(max(Span(max(s.first, self._year.first), s.last).days, 0) for s in kept)
            costs = self._terms.fixed_costs * Fraction(days, self._year.days)
            costs += direct_costs_of(sold, self.live, self.plan) if self.plan else ZERO
        whole = self._outcome or (self.plan and self.plan.as_priced)
        named = "a whole year's profit at this pace" if self._outcome else "your plan's profit"
        profit = whole.take_home + whole.tax if whole else ZERO
        return tax_so_far(self._terms, Fraction(revenue_of(sold)), costs, profit, named)

    @property
    def _kept_until(self) -> date:
        last = self._stretches[-1].last
        is_silent = self._pace is None and Span(last, self.today).days > 7 * LEAST_WEEKS
        return last if self._has_stopped or is_silent else self.today

    def _heading_in_words(self, figures: YearSoFar) -> Iterator[str]:
        forecast, terms, currency = figures.forecast, self._terms, self.live.currency
        if forecast is None or self._pace is None:
            yield self._why_no_forecast()
            return
        is_whole = self._stretches[-1].first <= self._year.first
        sales = f"about {show(forecast.revenue, currency)} in sales"
        heading = (
            f"The year to {in_words(self._year.last)} is heading for {sales}."
            if is_whole
            else f"At this pace a whole year comes to {sales}."
        )
        left = show(abs(forecast.take_home), currency)
        would = terms.leaving(f"about {left}") if forecast.take_home >= 0 else f"lose about {left}"
        against = {"ahead": "ahead of", "level": "close to", "behind": "short of"}
        goal = f"{against[forecast.standing]} your goal of "
        goal += show_whole(terms.income_goal.yearly, currency)
        if terms.income_goal.kind == "revenue":
            yield f"{heading} That is {goal}. You would {would}."
        else:
            yield f"{heading} You would {would}, {goal}."
        yield from self._at_todays_prices(self._pace)
        alike = " It takes every month to be alike: mark your seasons if they are not."
        yield (
            f"That rests on {forecast.weeks} weeks of sales, {self._pace.weeks.in_words()}."
            f"{alike * (self.seasons.source == 'even')}"
        )
        if empty := self._empty_months(self._pace.weeks):
            yield f"Nothing is logged for {empty}. If you worked then, the forecast is too low."

    def _at_todays_prices(self, pace: Pace) -> Iterator[str]:
        if self.plan is None or _roughly(pace.revenue * self._rise) == _roughly(pace.revenue):
            return
        costs = direct_costs_of(pace.sales, self.live, self.plan) / pace.share
        whole = outcome_of(self._terms, pace.revenue * self._rise, costs)
        sales, left = (
            f"about {show(_roughly(abs(amount)), self.live.currency)}"
            for amount in (whole.revenue, whole.take_home)
        )
        would = self._terms.leaving(left) if whole.take_home >= 0 else f"lose {left}"
        yield (
            "That counts past weeks at your old prices, and those to come at today's. A whole year "
            f"at today's would bring {sales}, and you would {would}."
        )

    def _empty_months(self, weeks: Span) -> str:
        """Those in which the pace would have brought enough bookings to be missed."""
        yearly = self._pace.bookings if self._pace else ZERO
        due = (
            one for one in weeks.months() if yearly * self.seasons.share_of(one) >= LEAST_BOOKINGS
        )
        return ", ".join(f"{one.first:%B}" for one in due if not self.book.within(one))

    def _why_no_forecast(self) -> str:
        if self.plan is None:
            return f"There is no forecast. {why_no_year(self.live.catalog)}"
        if self._has_stopped:
            return (
                f"There is no forecast, because no sale is logged since "
                f"{in_words(self._stretches[-1].last)}. Log what you have sold since, "
                "or mark the months that you are closed."
            )
        return (
            f"It is too soon to say where the year is heading. That takes {LEAST_WEEKS} whole "
            f"weeks of sales in season, with at least {LEAST_BOOKINGS} bookings."
        )

    def _sold_in_words(self, figures: YearSoFar) -> Iterator[str]:
        currency, began = self.live.currency, in_words(figures.first)
        if figures.logged_from is None:
            yield f"No sales are logged in the tax year that began on {began}."
        else:
            sold = f"{show(figures.sold, currency)} from {counted(figures.bookings, 'booking')}"
            told = f"You have logged {sold} since {in_words(figures.logged_from)}"
            if figures.goal_so_far:
                told += f", and your goal needs {show_whole(figures.goal_so_far, currency)} by now"
            yield f"{told}."
            if figures.logged_from > figures.first:
                yield (
                    f"The tax year began on {began}. Sales that you made before the log starts "
                    "are not in that total, or in the tax."
                )
        if figures.booked:
            yield f"Booked for this year and not yet done: {show(figures.booked, currency)}."


def _roughly(amount: Fraction) -> Decimal:
    unit = 10 ** max(len(str(int(abs(amount)))) - 3, 0)
    return Decimal(int(half_up(amount / unit, 0)) * unit)
