"""The owner's own services, offered to the segments they are for."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction

from shared.builder.designer import PackageDesign
from shared.business.answers import Answers, Service
from shared.business.assumptions import Assumption
from shared.catalog.offer import MOST_PACKAGES_A_SEGMENT, PackageFields, Segment
from shared.core.money import half_up
from shared.core.text import capitalised, listed

# Longer work takes over a day in the diary, not a slot.
_LONGEST_SLOT = 5


def packages_from_services(answers: Answers, segments: Sequence[Segment]) -> PackageDesign:
    timed = answers.timed_services
    services = [service for service, _ in timed]
    places = _place(services, segments)
    copies = Counter(index for _, index in places)
    most = max(copies.values())
    packages = [
        # A service offered to three segments sells no more than one offered to a single segment.
        package_of(*timed[index], segment, weight=Fraction(most, copies[index]))
        for segment, index in places
    ]
    left_out = [service for index, service in enumerate(services) if not copies[index]]
    placed = [service for index, service in enumerate(services) if copies[index]]
    notes = list(service_assumptions(answers, placed, left_out))
    if for_all := [s for s in placed if len(segments) > 1 and not _named(s, segments)]:
        detail = f"You named no segment for these, so they are offered to all: {_names(for_all)}."
        notes.append(Assumption(field="segments", detail=detail))
    return PackageDesign(packages, notes)


def _place(services: Sequence[Service], segments: Sequence[Segment]) -> list[tuple[Segment, int]]:
    """Each segment takes its services. When it is full, those not yet offered anywhere win."""
    audiences = [_named(service, segments) or segments for service in services]
    places: list[tuple[Segment, int]] = []
    for segment in segments:
        offered = {index for _, index in places}
        wanted = [n for n, audience in enumerate(audiences) if segment in audience]
        wanted.sort(key=lambda n: (not services[n].tier, n in offered, not services[n].segments, n))
        places += [(segment, index) for index in sorted(wanted[:MOST_PACKAGES_A_SEGMENT])]
    return places


def _named(service: Service, segments: Sequence[Segment]) -> list[Segment]:
    names = {name.casefold() for name in service.segments}
    return [segment for segment in segments if segment.name.casefold() in names]


def package_of(
    service: Service, hours: Decimal, segment: Segment, weight: Fraction
) -> PackageFields:
    share = Decimal(1) if service.share is None else service.share
    name = capitalised(service.name)
    return PackageFields.model_construct(
        segment_id=segment.id,
        tier=service.tier,
        name=name,
        based_on=service.name,
        per=service.per,
        units_per_sale=service.units_per_sale or _units(service, hours),
        hours=hours,
        direct_cost=service.direct_cost or Decimal(0),
        share=share if weight == 1 else half_up(Fraction(share) * weight, 6).normalize(),
        current_price=service.price,
        features=service.features,
        description=service.description,
        image_guidance=f"A photo of your own from a real “{name}”, used with the client's consent.",
        booking_type=service.booking_type or ("DATE" if hours > _LONGEST_SLOT else "TIMESLOT"),
    )


def _units(service: Service, hours: Decimal) -> Decimal:
    # Hours include travel and preparation, so only the whole ones are taken as billed.
    return Decimal(max(int(hours), 1) if service.per == "hour" else 1)


def service_assumptions(
    answers: Answers, placed: Sequence[Service], left_out: Sequence[Service]
) -> Iterator[Assumption]:
    def unmeasured(per: str) -> list[Service]:
        return [s for s in placed if s.per == per and s.units_per_sale is None]

    notes = [
        (
            "hours",
            [service for service in answers.services if not (service.hours or service in placed)],
            "Left out, because a price needs the hours that a sale takes: {}.",
        ),
        (
            "currentServices",
            left_out,
            f"Left out, because a segment holds {MOST_PACKAGES_A_SEGMENT} packages: {{}}. "
            "Add another customer segment to make room.",
        ),
        (
            "directCost",
            [service for service in placed if service.direct_cost is None],
            "Direct costs, such as materials and travel, are taken as 0 for {}.",
        ),
        (
            "unitsPerSale",
            unmeasured("hour"),
            "You are taken to bill the whole hours that a sale takes, and at least one, for {}.",
        ),
        ("unitsPerSale", unmeasured("person"), "A sale is taken to be one person for {}."),
        (
            "share",
            [service for service in placed if service.share is None] if len(placed) > 1 else [],
            "You gave no sales mix for {}, so each counts as 1. A different mix moves every price.",
        ),
    ]
    for field, services, wording in notes:
        if services:
            yield Assumption(field=field, detail=wording.format(_names(services)))


def _names(services: Sequence[Service]) -> str:
    return listed([f"“{capitalised(service.name)}”" for service in services])
