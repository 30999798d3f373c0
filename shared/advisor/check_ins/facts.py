"""All that a check-in could speak of, read once."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from shared.advisor.changes import list_changes
from shared.advisor.heading import Heading, YearSoFar
from shared.advisor.marketing_calendar import load_calendar
from shared.advisor.periods import ONE_DAY, Span
from shared.advisor.plans import ActionPlan, Item, open_items
from shared.advisor.sales_book import SaleFigures, SalesBook, bookings_of, revenue_of
from shared.advisor.turn_of_season import Turn, turn_ahead
from shared.advisor.week_ahead import WeekAhead, week_ahead
from shared.business.workspace import Workspace
from shared.catalog.catalog import Package
from shared.catalog.live_catalog import LiveCatalog
from shared.catalog.price_history import price_history
from shared.catalog.publishing import load_live
from shared.diary.agenda import Agenda, Job
from shared.diary.regulars import Absence

# How long clients are given to get used to the first step of a rise.
BETWEEN_STEPS = timedelta(weeks=12)
_WEEK = timedelta(weeks=1)


class Sold(NamedTuple):
    span: Span
    revenue: Decimal
    bookings: int
    best: str | None  # the service that brought most, if it did not the time before
    target: Fraction | None  # None where a week holds too few sales to be judged by itself
    week_before: Decimal = Decimal(0)


@dataclass(frozen=True)
class Facts:
    today: date
    currency: str
    names: Mapping[str | None, str] = field(default_factory=dict)  # of the services on sale, by id
    requests: Sequence[Job] = ()
    has_bookings: bool = True
    not_marked_done: Sequence[Job] = ()
    short_week: WeekAhead | None = None  # next week, where it has room and is short of its target
    week_target: Fraction = Fraction(0)
    absences: Sequence[Absence] = ()
    steps_due: Sequence[Package] = ()
    # By how it is known, for a business that would have to register for VAT.
    takings: Mapping[str, Fraction] = field(default_factory=dict)
    changes_waiting: Sequence[str] = ()
    items: Sequence[Item] = ()
    turn: Turn | None = None
    sold: Sold | None = None
    last_sale: date | None = None
    bookings_missed: Fraction = Fraction(0)  # that the plan has, since the last sale
    year: YearSoFar | None = None
    post: str | None = None  # the marketing calendar's next


def gather(workspace: Workspace, last_looked: date | None) -> Facts:
    store = workspace.store
    live, agenda = load_live(store), Agenda.load(workspace)
    heading = Heading.load(workspace, live, agenda)
    today, plan, book, seasons = heading.today, heading.plan, heading.book, heading.seasons
    year = heading.figures()
    needed, planned_sales = (plan.required_revenue, plan.total_sales) if plan else (0, 0)
    names: dict[str | None, str] = {p.id: live.catalog.full_name(p) for p in live.catalog.packages}

    def target(span: Span) -> Fraction | None:
        share = seasons.share_of_week(span.first) * span.days / 7
        return needed * share if planned_sales * share >= 3 else None

    # Whole days since the last look, so that no sale is in two check-ins or in none.
    is_recent = last_looked and today - 2 * _WEEK <= last_looked < today
    span = Span(last_looked if last_looked and is_recent else today - _WEEK, today - ONE_DAY)
    week = week_ahead(agenda, live)
    week_target = target(Span(week.monday, week.monday + _WEEK - ONE_DAY))
    is_short = week_target and week.gaps and week.booked < week_target
    last_sale = book.sales[-1].day if book.sales else None
    past_year = book.within(Span(today - relativedelta(years=1) + ONE_DAY, today))
    takings = {
        "logged": Fraction(revenue_of(past_year)),
        "forecast": Fraction(year.forecast.revenue if year.forecast else 0),
        "planned": plan.as_priced.revenue if plan and plan.as_priced and not year.forecast else 0,
    }
    could_register = live.currency == "GBP" and not live.terms.sales_tax_rate
    posts = load_calendar(workspace, live, seasons).posts_in(Span(today, today + 2 * _WEEK))
    plans = [plan for plan in store.all(ActionPlan) if plan.ends >= span.first]
    return Facts(
        today=today,
        currency=live.currency,
        names=names,
        requests=[job for job in agenda.requests if (job.day or today) >= today],
        has_bookings=bool(agenda.booked),
        not_marked_done=[job for job in agenda.booked if job.day and job.day < today - ONE_DAY],
        short_week=week if is_short else None,
        week_target=week_target or Fraction(0),
        absences=agenda.absences if seasons.share_of_week(week.monday) else (),
        steps_due=_steps_due(workspace, live),
        takings={how: Fraction(amount) for how, amount in takings.items() if could_register},
        changes_waiting=[one.id for one in list_changes(workspace) if one.status == "pending"],
        items=[item for _, item in open_items(plans)],
        turn=turn_ahead(seasons, today),
        sold=_sold(span, book, names, target(span)),
        last_sale=last_sale,
        bookings_missed=planned_sales * seasons.share_of(Span(last_sale or today, today - ONE_DAY)),
        year=year,
        post=next((f"An idea for {post.platform}: {post.idea}" for post in posts), None),
    )


def _sold(
    span: Span, book: SalesBook, names: Mapping[str | None, str], target: Fraction | None
) -> Sold | None:
    if not (sales := book.within(span)):
        return None
    before = book.within(Span(span.first - _WEEK, span.first - ONE_DAY))
    best = names.get(_best_of(sales)) if _best_of(sales) != _best_of(before) else None
    return Sold(span, revenue_of(sales), bookings_of(sales), best, target, revenue_of(before))


def _best_of(sales: Sequence[SaleFigures]) -> str | None:
    brought = defaultdict[str | None, Decimal](Decimal)
    for sale in sales:
        brought[sale.package_id] += sale.amount
    return max(brought, key=brought.__getitem__, default=None)


def _steps_due(workspace: Workspace, live: LiveCatalog) -> list[Package]:
    waiting = [p for p in live.catalog.packages if p.next_price and p.next_price > p.price]
    if not waiting:
        return []
    settled = workspace.now() - BETWEEN_STEPS
    history = price_history(workspace.store, waiting, back_to=settled)
    return [p for p in waiting if (history[p.id][-1].since or settled) <= settled]
