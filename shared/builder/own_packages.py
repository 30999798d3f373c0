"""The owner's own services as packages: each once, in their order, and not yet priced."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from shared.builder.designer import PackageDesign
from shared.builder.rebuilding import over_live
from shared.business.assumptions import Assumption
from shared.business.service import Service
from shared.catalog.brief import Brief
from shared.catalog.catalog import Package, PackageFields, Segment
from shared.core.ids import id_beside
from shared.core.text import capitalised, quoted
from shared.pricing.line import MOST_PARTS, Link, Part, usual_units
from shared.pricing.links import Links

# Longer work takes over a day in the diary, not a slot.
_LONGEST_SLOT = 5
_JOINED_BY = re.compile(r"\s*[+&,]\s*|\s+(?:and|with|plus)\s+", re.IGNORECASE)
_NAMED = 6
_NONE = Decimal(0)


def packages_from_services(brief: Brief, segments: Sequence[Segment]) -> PackageDesign:
    placed = placed_services(brief)
    packages = [
        _package(service, position, _audience(service, placed, segments))
        for position, service in enumerate(placed, 1)
    ]
    packages = over_live(packages, placed, segments, brief.live)
    notes = notes_on_services(placed, brief.answers.has_volumes)
    return PackageDesign(packages, [*_left_out(brief, placed), *notes])


def placed_services(brief: Brief) -> list[Service]:
    """Those that can be priced, each with the id of its package."""
    answers = brief.answers
    services = _linked(answers.services, brief.build_id)
    untimed = answers.with_services(services, len(services)).untimed_ids
    by_id = {service.id: service for service in services if service.id not in untimed}
    placed = [_with_its_parts_work(service, by_id) for service in by_id.values()]
    if not answers.has_volumes:
        placed = [service.but(sales_per_year=None) for service in placed]
    return _with_sales_moved(placed)


def _linked(services: Sequence[Service], build_id: str) -> list[Service]:
    """With ids, which answers from format 1 lack, and with every link holding one."""
    services = [
        service.but(id=service.id or id_beside(build_id, str(n)))
        for n, service in enumerate(services)
    ]
    parts = {s.name.casefold(): s for s in services if not (s.covers or s.parts)}
    services = [_with_parts_in_its_name(service, parts) for service in services]
    links = Links([service.line() for service in services])

    def with_id(link: Link) -> Link:
        return link.but(package_id=services[links.number_of(link)].id)

    return [service.relinked(with_id) for service in services]


def _with_parts_in_its_name(service: Service, known: dict[str, Service]) -> Service:
    """A new "Wedding + album" is a bundle of the two."""
    found = [known.get(name.casefold()) for name in _JOINED_BY.split(service.name)]
    parts = [one for one in found if one and one.price is not None]
    if service.price is not None or service.links or not 1 < len(parts) == len(found) <= MOST_PARTS:
        return service
    held = tuple(Part(package=part.name, package_id=part.id) for part in parts)
    return service.but(parts=held)


def _with_its_parts_work(service: Service, by_id: dict[str | None, Service]) -> Service:
    if not service.parts:
        return service
    parts = [(by_id[part.package_id], part.count) for part in service.parts]
    if service.hours is None:
        service = service.but(hours=sum((p.hours * n for p, n in parts if p.hours), _NONE) or None)
    if service.direct_cost is None:
        costs = (part.direct_cost * count for part, count in parts if part.direct_cost)
        service = service.but(direct_cost=sum(costs, _NONE))
    return service.but(share=_NONE) if service.share is service.price is None else service


def _with_sales_moved(services: Sequence[Service]) -> list[Service]:
    """Whoever buys a new bundle would otherwise have bought its base."""
    sales = {service.id: service.sales_per_year for service in services}
    for bundle in services:
        if bundle.parts and bundle.price is None and bundle.sales_per_year:
            base = bundle.parts[0].package_id
            sales[base] = (own := sales[base]) and max(own - bundle.sales_per_year, Decimal(0))
    return [s.but(sales_per_year=sales[s.id]) for s in services]


def _audience(
    service: Service, services: Sequence[Service], segments: Sequence[Segment]
) -> list[Segment]:
    """Those it names, or that what it goes with names, or all. The least limited comes first."""
    linked = {link.package_id for link in service.links}
    for sources in (
        [service],
        [other for other in services if other.id in linked],
        [
            s
            for s in services
            if service.is_add_on and s.category and s.category == service.category
        ],
    ):
        names = {name.casefold() for source in sources for name in source.segments}
        if named := [segment for segment in segments if segment.name.casefold() in names]:
            segments = named
            break
    return sorted(segments, key=lambda segment: -(segment.max_sales_per_year or Decimal("Inf")))


def _package(service: Service, position: int, audience: Sequence[Segment]) -> Package:
    name = capitalised(service.name)
    hours = Decimal(0) if service.covers else service.hours or Decimal(0)
    diary_hours = service.appointment_minutes / 60 if service.appointment_minutes else hours
    stated = {
        n: value for n, value in service.fields_of(PackageFields).items() if value is not None
    }
    usual: dict[str, Any] = {
        "booking_type": "DATE" if diary_hours > _LONGEST_SLOT else "TIMESLOT",
        "units_per_sale": usual_units(service.per, hours, service),
    }
    own: dict[str, Any] = {
        "id": service.id,
        "segment_id": audience[0].id,
        "other_segment_ids": tuple(segment.id for segment in audience[1:]),
        "position": position,
        "name": name,
        "based_on": service.name,
        "hours": hours,
        "current_price": service.price,
        "price": service.price or Decimal(0),
        "tier": service.tier if service.can_be_tier else None,
        "is_on_request": service.is_on_request or has_nothing_to_price(service),
        "image_guidance": f"A photo of your own from a real “{name}”, with the client's consent.",
        **({"direct_cost": Decimal(0)} if service.covers else {}),
    }
    return Package.model_construct(**usual | stated | own, slug="", is_recommended=False)


def has_nothing_to_price(service: Service) -> bool:
    return service.price is None and not (service.hours or service.links)


def _left_out(brief: Brief, placed: Sequence[Service]) -> Iterator[Assumption]:
    ids = {service.id for service in placed}
    if left_out := [s for s in _linked(brief.answers.services, brief.build_id) if s.id not in ids]:
        detail = (
            f"Left out, because a price needs the time that a job takes: {_names(left_out, None)}."
        )
        yield Assumption(field="hours", detail=detail)


def notes_on_services(placed: Sequence[Service], has_volumes: bool) -> Iterator[Assumption]:
    jobs = [service for service in placed if service.is_booked]

    def unmeasured(per: str) -> list[Service]:
        return [s for s in placed if s.per == per and s.units_per_sale is None and not s.covers]

    notes = [
        (
            "directCost",
            [service for service in jobs if service.direct_cost is None],
            "Costs of each job, such as materials and travel, are taken as 0 for {}.",
        ),
        (
            "unitsPerSale",
            [service for service in unmeasured("hour") if not service.appointment_minutes],
            "You are taken to bill every hour that a job takes for {}.",
        ),
        ("unitsPerSale", unmeasured("person"), "A job is taken to be one person for {}."),
        (
            "share",
            [s for s in jobs if s.share is None] if jobs[1:] and not has_volumes else [],
            "You are taken to sell equally many of {}.",
        ),
        (
            "price",
            [service for service in placed if has_nothing_to_price(service)],
            "With no price today and no time to pay for, “on request” is shown for {}.",
        ),
        (
            "price",
            [s for s in placed if s.price is not None and (s.is_from or s.price_high)],
            "Every sale is counted at the lowest price, though some bring more, for {}.",
        ),
        (
            "covers",
            [s for s in placed if s.covers and (s.hours or s.direct_cost)],
            "A pass takes the time and costs of what it covers, so its own are not used: {}.",
        ),
        (
            "tier",
            [service for service in placed if service.tier and not service.can_be_tier],
            "Sizes, extras and passes are listed, and are never tiers: {}.",
        ),
    ]
    for field, services, wording in notes:
        if services:
            yield Assumption(field=field, detail=wording.format(_names(services)))


def _names(services: Sequence[Service], most: int | None = _NAMED) -> str:
    names = (capitalised(service.option_of or service.name) for service in services)
    return quoted(list(dict.fromkeys(names)) if most else [s.name for s in services], most)
