"""A week's sales as a count of each service. A count is a total, so it can be sent again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from fractions import Fraction

from pydantic import Field, JsonValue, field_validator

from shared.advisor.periods import Span, span_around
from shared.advisor.sales import at_list_price, day_or_today
from shared.advisor.sales_book import bookings_of, count_of, load_book, revenue_of
from shared.business.audited_records import today_for
from shared.business.workspace import Workspace
from shared.catalog.catalog import Package
from shared.catalog.counted_sales import counted_in_week, entry_id, starts_in_week
from shared.catalog.live_catalog import LiveCatalog
from shared.catalog.publishing import load_live
from shared.catalog.sale import Sale
from shared.catalog.sales_totals import Months
from shared.core.errors import Invalid
from shared.core.ids import id_from
from shared.core.model import Computed, Model
from shared.core.money import half_up, show, to_minor_unit
from shared.core.text import counted
from shared.diary.agenda import Agenda
from shared.reading.amounts import check_amounts
from shared.reading.days import Day
from shared.reading.fields import CountOrZero, Money
from shared.store.records import Change, Removal
from shared.store.tenant import again_if_stale

MOST_AT_ONCE = 20  # what one transaction holds, in a week that straddles two months
_MOST_WRITES = 95


class ServiceCount(Model):
    package_id: str
    count: CountOrZero = Field(description="All of that week's, those already logged included.")
    amount: Money | None = Field(
        default=None, description="For all of them. Left out, those added are at list price."
    )


class WhichWeek(Model):
    day: Day | None = Field(default=None, description="Any day in the week. Left out, today.")


class WeekCount(WhichWeek):
    counts: tuple[ServiceCount, ...] = Field(
        min_length=1, max_length=MOST_AT_ONCE, description="A service that is left out stays."
    )

    @field_validator("counts")
    @classmethod
    def _each_once(cls, counts: tuple[ServiceCount, ...]) -> tuple[ServiceCount, ...]:
        if len({one.package_id for one in counts}) < len(counts):
            raise ValueError("names a service twice; give each one total")
        return counts


class ServiceInWeek(Model):
    package_id: str
    name: str
    count: int  # in all
    revenue: Computed
    logged_singly: int  # of `count`: by hand, from an import, or as a booking marked done
    to_complete: int  # booked on those days, and not marked done


class WeekOfSales(Model):
    first: date
    last: date  # Sunday, or today
    currency: str
    services: tuple[ServiceInWeek, ...]
    revenue: Computed  # with work of no live service
    in_words: tuple[str, ...]


@dataclass(frozen=True)
class _Week:
    span: Span
    live: LiveCatalog
    entries: Sequence[Sale]  # from counts, as stored
    totals: dict[str | None, tuple[int, Decimal]]  # by package; None is all other work

    @classmethod
    def load(cls, workspace: Workspace, day: date) -> "_Week":
        live, week = load_live(workspace.store), span_around(day, "week")
        span = Span(week.first, min(week.last, today_for(workspace)))
        sales = load_book(workspace.store, span, live.catalog).in_currency(live.currency).sales
        ids, totals = [package.id for package in live.catalog.packages], {}
        for id_ in (*ids, None):
            own = [s for s in sales if (s.package_id == id_ if id_ else s.package_id not in ids)]
            totals[id_] = (count_of if id_ else bookings_of)(own), revenue_of(own)
        entries = [s for s in counted_in_week(workspace.store, day) if s.currency == live.currency]
        return cls(span, live, entries, totals)

    def entries_of(self, package: Package) -> list[Sale]:
        return [one for one in self.entries if one.package_in(self.live.catalog) == package]

    def logged_singly(self, package: Package) -> tuple[int, Decimal]:
        (count, amount), entries = self.totals[package.id], self.entries_of(package)
        return count - sum(s.count for s in entries), amount - sum(s.amount for s in entries)


def read_week(workspace: Workspace, which: WhichWeek) -> WeekOfSales:
    week = _Week.load(workspace, day_or_today(workspace, which.day))
    catalog, currency = week.live.catalog, week.live.currency
    waiting = [job.package_id for job in Agenda.load(workspace).booked_between(*week.span)]
    services = tuple(
        ServiceInWeek(
            package_id=package.id,
            name=catalog.full_name(package),
            count=week.totals[package.id][0],
            revenue=to_minor_unit(week.totals[package.id][1], currency),
            logged_singly=week.logged_singly(package)[0],
            to_complete=waiting.count(package.id),
        )
        for package in catalog.packages
    )
    return WeekOfSales(
        first=week.span.first,
        last=week.span.last,
        currency=currency,
        services=services,
        revenue=to_minor_unit(sum(amount for _, amount in week.totals.values()), currency),
        in_words=tuple(_in_words(week, services)),
    )


@again_if_stale
def count_week(workspace: Workspace, sent: WeekCount) -> WeekOfSales:
    """Only what the log lacks is added, in place of what an earlier count added."""
    day = day_or_today(workspace, sent.day)
    # Read before the sales, so that any sale logged from here on makes the commit start again.
    months = Months(workspace.store, starts_in_week(day))
    week = _Week.load(workspace, day)
    check_amounts(sent, week.live.currency)
    gone: list[Sale] = []
    new: list[Sale] = []
    for one in sent.counts:
        package = week.live.catalog.package(one.package_id)
        had, wanted = week.entries_of(package), list(_entries(workspace, week, package, one))
        if _substance(had) != _substance(wanted):
            gone += had
            new += wanted
    if len(gone) + len(new) > _MOST_WRITES:
        raise Invalid("invalid_input", "counts: send fewer services at a time.")
    if gone or new:
        versions = {sale.id: sale.version for sale in gone}
        changes: list[Change] = [sale.but(version=versions.pop(sale.id, 0)) for sale in new]
        changes += (Removal(sale) for sale in gone if sale.id in versions)
        record = workspace.audit("sales.counted", _in_audit(gone), _in_audit(new))
        workspace.store.commit(*changes, *months.after(gone, new), record)
    return read_week(workspace, WhichWeek(day=day))


def _in_audit(entries: Sequence[Sale]) -> JsonValue:
    return {"sales": [one.in_audit() for one in entries]}


def _substance(entries: Sequence[Sale]) -> list[tuple[date, date | None, int, Decimal]]:
    return [(one.day, one.counted_to, one.count, one.amount) for one in entries]


def _entries(
    workspace: Workspace, week: _Week, package: Package, sent: ServiceCount
) -> Iterator[Sale]:
    """One for each month that the week is in, by its share of the days."""
    count, amount = _lacking(week, package, sent)
    parts = list(week.span.months())
    in_first = int(half_up(Fraction(count * parts[0].days, week.span.days), 0))
    for part, own in zip(parts, (in_first, count - in_first), strict=False):
        if own:
            entry = Sale(
                id=entry_id(part.first, id_from(workspace.request_id, package.id)),
                at=workspace.now(),
                day=part.first,
                counted_to=week.span.last,
                amount=Decimal(0),
                currency=week.live.currency,
                count=own,
                note="",
            ).filed_under(week.live.catalog, package.id, None)
            if amount is None:
                yield at_list_price(workspace, week.live, entry)
            else:
                share = to_minor_unit(Fraction(amount) * own / count, entry.currency)
                amount, count = amount - share, count - own
                yield entry.but(amount=share)


def _lacking(week: _Week, package: Package, sent: ServiceCount) -> tuple[int, Decimal | None]:
    count, amount = week.logged_singly(package)
    lacks = int(sent.count) - count, None if sent.amount is None else sent.amount - amount
    if lacks[0] < 0 or (lacks[1] or 0) < 0 or (lacks[1] and not lacks[0]):
        raise Invalid(
            "already_logged" if count else "invalid_input",
            f"counts: that week already has {count} × {package.name} logged one by one, for "
            f"{show(amount, week.live.currency)}. Give the week's total with those in it, "
            "or correct them in the list of sales."
            if count
            else f"counts: {package.name} has an amount, so its count must be at least 1.",
        )
    return lacks


def _in_words(week: _Week, services: Sequence[ServiceInWeek]) -> Iterator[str]:
    currency, (others, other_amount) = week.live.currency, week.totals[None]
    count = (
        sum(week.totals[p.id][0] for p in week.live.catalog.packages if not p.is_add_on) + others
    )
    revenue = show(sum(one.revenue for one in services) + other_amount, currency)
    logged = f"{revenue} from {counted(count, 'booking')}" if count else revenue
    if not (others or other_amount or any(one.count for one in services)):
        logged = "nothing is logged yet"
    yield f"{week.span.in_words()}: {logged}."
    if singly := sum(one.logged_singly for one in services):
        yield f"The counts include {singly} that you logged one by one, imported or marked done."
    if other_amount:
        yield (
            f"{show(other_amount, currency)} of that names none of your services. "
            "Leave that work out of the counts, or it will be counted twice."
        )
    if waiting := sum(one.to_complete for one in services):
        yield (
            f"Not marked done yet: {counted(waiting, 'booking')} on those days. Count any that "
            "went ahead: marking one done later will not add it again."
        )
    if len(list(week.span.months())) > 1:
        yield "This week is in two months, so a count is shared between them by their days."
