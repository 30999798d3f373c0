"""From Claude's tiers to packages. Every figure but a new package's hours is the owner's own."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from shared.builder.designer import PackageDesign
from shared.builder.designs import TierDesign, TiersDesign
from shared.builder.guided_packages import package_of, service_assumptions
from shared.business.answers import Answers, Service
from shared.business.assumptions import Assumption
from shared.catalog.copy_rules import is_owners_own
from shared.catalog.offer import MOST_PACKAGES_A_SEGMENT, PackageFields, Segment
from shared.core.money import figure
from shared.core.text import counted, listed

_COPY = {
    "tier",
    "name",
    "features",
    "description",
    "headline",
    "subtext",
    "image_guidance",
    "booking_type",
}


def packages_from_designs(
    answers: Answers, segments: Sequence[Segment], designs: Sequence[TiersDesign]
) -> PackageDesign:
    packages: list[PackageFields] = []
    used: list[Service] = []
    kept: list[Service] = []
    for segment, design in zip(segments, designs, strict=True):
        for designed in design.packages:
            tier, service = _with_source(designed, answers)
            packages.append(_package(tier, service, segment, answers))
            used.append(service)
            kept += [service] if tier.is_same_service else []
    # A service that the owner sells does not vanish because Claude made no tier of it.
    left_out = []
    for service, hours in answers.timed_services:
        if service in kept:
            continue
        has_room = (s for s in _likeliest_first(service, segments) if _has_room(s, packages))
        if home := next(has_room, None):
            untiered = service.model_copy(update={"tier": None})
            packages.append(package_of(untiered, hours, home, Fraction(1)))
            used.append(service)
        else:
            left_out.append(service)
    notes = service_assumptions(answers, list(dict.fromkeys(used)), left_out)
    return PackageDesign(packages, [*dict.fromkeys(_to_check(packages)), *notes])


def _with_source(tier: TierDesign, answers: Answers) -> tuple[TierDesign, Service]:
    """A misnamed source is not worth a failed build: the tier is then new, and so is checked."""
    for service in answers.services:
        if service.name.casefold() == tier.based_on.casefold():
            return tier, service
    nearest, _ = min(answers.timed_services, key=lambda timed: abs(timed[1] - tier.hours))
    return tier.model_copy(update={"is_same_service": False}), nearest


def _package(
    tier: TierDesign, service: Service, segment: Segment, answers: Answers
) -> PackageFields:
    stated_hours = service.hours if tier.is_same_service else None
    assumed = [] if stated_hours else [f"{counted(figure(tier.hours), 'hour')} a sale"]
    assumed += [f"“{feature}”" for feature in tier.features if not is_owners_own(feature, answers)]
    if not tier.is_same_service:
        units = None if service.per == "hour" else service.units_per_sale
        service = service.model_copy(update={"price": None, "units_per_sale": units})
        assumed += [f"the same direct cost as “{service.name}”"] if service.direct_cost else []
    package = package_of(service, stated_hours or tier.hours, segment, Fraction(1))
    copy = {name: getattr(tier, name) for name in _COPY}
    notes = {"assumed": tuple(assumed), "is_variant": not tier.is_same_service}
    return package.model_copy(update=copy | notes)


def _likeliest_first(service: Service, segments: Sequence[Segment]) -> list[Segment]:
    names = {name.casefold() for name in service.segments}
    return sorted(segments, key=lambda segment: segment.name.casefold() not in names)


def _has_room(segment: Segment, packages: Sequence[PackageFields]) -> bool:
    return sum(package.segment_id == segment.id for package in packages) < MOST_PACKAGES_A_SEGMENT


def _to_check(packages: Sequence[PackageFields]) -> Iterator[Assumption]:
    for package in packages:
        if package.assumed:
            assumed = listed(package.assumed)
            detail = f"Check what you did not state for “{package.name}”: {assumed}."
            yield Assumption(field="packages", detail=detail)
