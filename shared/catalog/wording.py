"""A change to the catalog, in an owner's words."""

from collections.abc import Sequence
from decimal import Decimal

from pydantic import JsonValue
from pydantic.alias_generators import to_snake

from shared.catalog.alteration import Alteration, Fields, Place, alterations_between
from shared.catalog.live_catalog import LiveCatalog
from shared.core.model import Model
from shared.core.money import figure, percentage, show
from shared.core.text import capitalised, contact_in_words, duration
from shared.pricing.goal import KIND_IN_WORDS, Goal
from shared.pricing.tax import Tax, basis_of
from shared.pricing.terms import Helper

_AMOUNTS = {"price", "directCost", "currentPrice", "priceHigh", "nextPrice", "overheadPerYear"}
_RATES = {"taxRate", "paymentFeeRate", "salesTaxRate", "salesGrowth"}
_FIGURES = {*_AMOUNTS, *_RATES, "hours", "salesPerYear", "maxSalesPerYear"}
_UNSHOWN = {"id", "slug", "assumed", "basedOn", "isVariant", "salesPeriod", "strategy"}
# A rebuild sets these in passing.
_INCIDENTAL = {"currentPrice", "position"}
_LABELS = {
    "hours": "time a job takes",
    "share": "how often it sells",
    "salesPerYear": "how many a year",
    "category": "heading",
    "position": "place in the list",
    "optionOf": "a size of",
    "option": "size",
    "isFrom": "a “from” price",
    "priceHigh": "top of the range",
    "nextPrice": "next step",
    "isOnRequest": "price on request",
    "minimumUnits": "minimum",
    "maximumUnits": "maximum",
    "isAddOn": "an extra",
    "parts": "made of",
    "appointmentMinutes": "minutes with the client",
    "bookingType": "clients book",
    "otherSegmentIds": "also for",
    "per": "charged per",
    "avatar": "who they are",
    "segmentId": "customer group",
    "isRecommended": "recommended",
    "directCost": "cost of a sale",
    "currentPrice": "earlier price",
    "tagline": "opening line",
    "subtext": "line under the headline",
    "contactLink": "how clients reach you",
    "incomeGoal": "goal",
    "overheadPerYear": "running costs a year",
    "billableHoursPerWeek": "hours a week",
    "weeksPerYear": "weeks a year",
    "maxSalesPerYear": "most sales a year",
    "taxRate": "flat tax",
    "paymentFeeRate": "card fees",
    "salesTaxRate": "VAT or GST",
    "salesGrowth": "extra sales hoped for",
}
_STARTS_AS = {"share": (0, 1), "unitsPerSale": (1,)}  # unless the owner says otherwise
_BOOKED = {"TIMESLOT": "a time", "DATE": "a day"}
_NOTHING = "none"
_NOUNS = {"segment": "the customer group ", "package": ""}


class Row(Model):
    field: str
    before: str
    after: str

    def in_words(self) -> str:
        was = "" if self.before == _NOTHING else f"{self.before} → "
        field = self.field if self.field[1].isupper() else self.field.lower()
        return f"{field} {was}{self.after}"


class Described(Model):
    title: str
    rows: tuple[Row, ...]

    def in_a_line(self) -> str:
        rows = (row.in_words() for row in self.rows)
        return f"{self.title}: {'; '.join(rows)}" if self.title.startswith("Change") else self.title


def described_all(
    alterations: Sequence[Alteration], before: LiveCatalog, after: LiveCatalog
) -> tuple[Described, ...]:
    catalogs = (after.catalog, before.catalog)
    segments = {segment.id: segment.name for catalog in catalogs for segment in catalog.segments}
    names = {p.id: catalog.full_name(p) for catalog in catalogs for p in catalog.packages}
    named = (one.but(name=names.get(one.id, one.name)) for one in alterations)
    return tuple(described(a, (before if a.before else after).currency, segments) for a in named)


def replacing(live: LiveCatalog, proposed: LiveCatalog) -> tuple[Described, ...]:
    """All that an approval would change: removals, then additions, then the rest."""

    def to_see(side: LiveCatalog) -> dict[Place, Fields]:
        parts = side.parts().items()
        return {at: {n: v for n, v in part.items() if n not in _INCIDENTAL} for at, part in parts}

    found = alterations_between(to_see(live), to_see(proposed))
    found.sort(key=lambda one: (one.after is not None, one.before is not None))
    changes = zip(found, described_all(found, live, proposed), strict=True)
    shown = [words for one, words in changes if words.rows or one.after is None]
    old, new = ([package.id for package in side.catalog.packages] for side in (live, proposed))
    if [id_ for id_ in old if id_ in new] != [id_ for id_ in new if id_ in old]:
        shown.append(Described(title="Put your services in another order", rows=()))
    return tuple(shown)


def described(alteration: Alteration, currency: str, segments: dict[str, str]) -> Described:
    """`segments` has their names, by id."""
    before, after = alteration.before or {}, alteration.after or {}

    def shown(side: Fields, field: str) -> str:
        value = side.get(field)
        if field in _FIGURES and value is not None:
            return _figure_in(field, Decimal(str(value)), currency)
        if field == "contactLink" and isinstance(value, str):
            return contact_in_words(value)
        if field == "bookingType" and value:
            return _BOOKED[str(value)]
        if alteration.part == "year" and isinstance(value, dict | list) and value:
            return _of_the_year(value, currency)
        if field in ("segmentId", "otherSegmentIds") and value:
            ids = value if isinstance(value, list) else [value]
            return ", ".join(segments.get(str(id_), "another") for id_ in ids)
        return _text(value)

    if alteration.part not in _NOUNS:
        title = "Change your year" if alteration.part == "year" else "Change your storefront"
    else:
        verb = "Add" if not before else "Remove" if not after else "Change"
        title = f"{verb} {_NOUNS[alteration.part]}“{alteration.name}”"
    rows = (
        Row(
            field=capitalised(_LABELS.get(field, to_snake(field).replace("_", " "))),
            before=shown(before, field),
            after=shown(after, field),
        )
        for field in after
        if field not in _UNSHOWN and (before or _is_worth_saying(field, after[field]))
    )
    return Described(title=title, rows=tuple(row for row in rows if row.before != row.after))


def _figure_in(field: str, value: Decimal, currency: str) -> str:
    if field in _AMOUNTS:
        return show(value, currency)
    if field in _RATES:
        return percentage(value, 2)
    if field == "hours":
        return duration(value)
    return f"about {figure(value, 0 if value >= 10 else 1)}" if value % 1 else figure(value)


def _is_worth_saying(field: str, value: JsonValue) -> bool:
    """Of something new."""
    return bool(value) and not (field in _STARTS_AS and Decimal(str(value)) in _STARTS_AS[field])


def _of_the_year(value: Fields | list[JsonValue], currency: str) -> str:
    if isinstance(value, list):
        helpers = (Helper.from_stored(one) for one in value if isinstance(one, dict))
        return ", ".join(
            f"{figure(one.hours_per_week)} hours a week at {show(one.cost_per_hour, currency)}"
            for one in helpers
        )
    if "period" in value:
        goal = Goal.from_stored(value)
        return f"{goal.amount_in_words} {KIND_IN_WORDS[goal.kind]}"
    tax = Tax.from_stored(value)
    also = (
        tax.other_income and f"on top of wages of {show(tax.other_income, currency)}",
        tax.filing_status and f"filing {tax.filing_status.replace('_', ' ')}",
        tax.state_rate and f"with {percentage(tax.state_rate, 2)} to the state",
    )
    return ", ".join(words for words in (basis_of(tax).name, *also) if isinstance(words, str))


def _text(value: JsonValue) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        value = ", ".join(map(_text, value))
    if isinstance(value, dict):  # what a pass covers, or a part of a bundle
        return f"{value.get('units') or value['count']} × {value['package']}"
    return _NOTHING if value in (None, "") else str(value)
