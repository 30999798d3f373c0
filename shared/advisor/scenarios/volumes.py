"""More or fewer sales, whether the business knows its counts or plans on shares of its hours."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from shared.advisor.scenarios.scenario import Scenario, VolumeChange
from shared.advisor.scenarios.step import Tried, paid_for, room_for, year_of
from shared.catalog.catalog import Catalog, Package
from shared.catalog.live_catalog import LiveCatalog
from shared.core import money
from shared.core.errors import Invalid
from shared.core.money import figure
from shared.core.text import quoted
from shared.pricing.line import Shape
from shared.pricing.terms import ZERO
from shared.pricing.year import has_volumes, yearly

Counts = Mapping[str, Fraction]  # a year's sales, by package id
_PLACES, _EXACT_PLACES, _SHARE_PLACES = 2, 12, 4
_MOST_SALES = 10**9


def try_volumes(live: LiveCatalog, scenario: Scenario) -> Tried | None:
    if not scenario.volumes:
        return None
    before, now = year_of(live), counts_in(live)
    wanted: dict[str, Fraction] = {}
    for change in scenario.volumes:
        wanted |= _wanted(live, change, now)
    after = with_counts(live, wanted, scenario.is_rounded)
    year, packages = year_of(after), live.catalog.packages
    more = sum((n - now[p.id]) * Fraction(p.hours) for p in packages if (n := wanted.get(p.id)))
    more = year.hours_sold - before.hours_sold if before.has_volumes else more
    weekly = more / Fraction(live.terms.weeks_per_year)
    lines = [f"The extra sales are {room_for(weekly, before)}."] if more > 0 else []
    assumed = []
    if not before.has_volumes:
        assumed.append(
            f"How many you sell is not known, so this starts from the "
            f"{figure(before.total_sales, 0)} a year that your plan counts on, and counts only "
            "what fits your hours."
        )
    elif passes := [p.name for p in packages if p.covers and p.covers.package_id in wanted]:
        assumed.append(f"As large a share as now is taken to be on {quoted(passes, 2)}.")
    return paid_for(Tried(after, "Sales", tuple(lines), tuple(assumed)), before, "the lost sales")


def counts_in(live: LiveCatalog) -> dict[str, Fraction]:
    """Those that are known, or else those that the plan counts on."""
    sales = year_of(live).without_growth.sales
    return {package.id: n for package, n in zip(live.catalog.packages, sales, strict=True)}


def times_the_sales(live: LiveCatalog, times: Fraction, is_rounded: bool) -> LiveCatalog:
    now = counts_in(live)
    wanted = {p.id: now[p.id] * times for p in live.catalog.packages if not p.covers}
    return with_counts(live, wanted, is_rounded)


def with_counts(live: LiveCatalog, wanted: Counts, is_rounded: bool) -> LiveCatalog:
    if max(wanted.values(), default=0) > _MOST_SALES:
        raise Invalid("invalid_input", "salesPerYear: must come to at most a billion sales.")
    if not has_volumes(live.catalog.packages):
        return _with_shares(live, wanted)
    return live.with_catalog(recounted(live.catalog, wanted, is_rounded))


def check_can_be_counted(live: LiveCatalog, chosen: Sequence[Shape]) -> None:
    if not (has_volumes(live.catalog.packages) or all(one.is_booked for one in chosen)):
        detail = "An add-on or a pass is counted only once your services say how many they sell."
        raise Invalid("sales_unknown", detail)


def recounted(catalog: Catalog, wanted: Counts, is_rounded: bool) -> Catalog:
    """A pass keeps its share of its service, and more passes bring the sessions that they cover."""
    places = _PLACES if is_rounded else _EXACT_PLACES
    now = {package.id: Fraction(package.sales_per_year or 0) for package in catalog.packages}
    passes = [(p, p.covers, p.covers.package_id or "") for p in catalog.packages if p.covers]
    # Down, so that what was cut to fit the hours does fit them.
    new = {id_: Fraction(money.down(count, places)) for id_, count in wanted.items()}
    for one, covers, base in passes:
        if one.id in wanted and base not in wanted:
            each = Fraction(covers.units) / Fraction(catalog.package(base).units_per_sale)
            more = (new[one.id] - now[one.id]) * each
            new[base] = Fraction(money.up(new.get(base, now[base]) + more, places))
        elif one.id not in wanted and base in wanted and now[base]:
            new[one.id] = Fraction(money.down(now[one.id] * new[base] / now[base], places))

    def counted(package: Package) -> Package:
        if wanted.get(package.id, new.get(package.id)) in (None, now[package.id]):
            return package
        return package.but(sales_per_year=_plain(new[package.id], places))

    return catalog.with_packages(map(counted, catalog.packages))


def _wanted(live: LiveCatalog, change: VolumeChange, now: Counts) -> Iterator[tuple[str, Fraction]]:
    chosen = change.chosen(live.catalog)
    if not change.package_ids:  # passes follow their services, and a count is of jobs
        chosen = [p for p in chosen if p.is_booked or (p.is_add_on and change.percent is not None)]
    else:
        check_can_be_counted(live, chosen)
    total, weeks = sum((now[p.id] for p in chosen), ZERO), live.terms.weeks_per_year
    if change.percent is not None:
        to = total * (1 + Fraction(change.percent) / 100)
    elif change.sales_per_year is not None:
        to = yearly(change.sales_per_year, weeks)
    else:
        to = total + yearly(change.more, weeks) - yearly(change.fewer, weeks)
    if to < 0:
        raise Invalid("invalid_input", f"fewer: is more than the {figure(total)} a year you sell.")
    for package in chosen:
        yield package.id, to * now[package.id] / total if total else to / len(chosen)


def _with_shares(live: LiveCatalog, wanted: Counts) -> LiveCatalog:
    """Counts become shares and a limit on sales, so that a guess is never stored as known."""
    year, now = year_of(live), counts_in(live)
    jobs = [package for package in live.catalog.packages if package.is_booked]
    asked = sum((wanted[p.id] * Fraction(p.hours) for p in jobs if p.id in wanted), ZERO)
    others = sum((now[p.id] * Fraction(p.hours) for p in jobs if p.id not in wanted), ZERO)
    room = max(live.terms.hours_available - asked, ZERO)
    giving_way = room / others if others > room else 1
    counts = {p.id: wanted.get(p.id, now[p.id] * giving_way) for p in jobs}
    by_group: dict[str, Fraction] = defaultdict(Fraction)
    for package in jobs:
        by_group[package.segment_id] += counts[package.id]
    total, weights = sum(counts.values(), ZERO), sum(Fraction(package.share) for package in jobs)
    is_same_mix = total and all(counts[p.id] * weights == total * Fraction(p.share) for p in jobs)
    packages = (
        p if is_same_mix or not p.is_booked else p.but(share=_plain(counts[p.id], _SHARE_PLACES))
        for p in live.catalog.packages
    )
    caps = year.terms.max_sales_by_group
    segments = (
        s.but(max_sales_per_year=_plain(by_group[s.id], _PLACES))
        if s.id in caps and by_group[s.id] > caps[s.id]
        else s
        for s in live.catalog.segments
    )
    terms = live.terms.but(max_sales_per_year=_plain(total, _PLACES) or None)
    catalog = Catalog(segments=tuple(segments), packages=tuple(packages))
    return replace(live, pointer=live.pointer.but(terms=terms)).with_catalog(catalog)


def _plain(count: Fraction, places: int) -> Decimal:
    return money.half_up(count, places).normalize() + 0
