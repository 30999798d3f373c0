"""Claude's designs, laid over the owner's own packages. Its only figure is a new one's hours."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from shared.builder.designer import PackageDesign
from shared.builder.designs import TierDesign, TiersDesign
from shared.builder.own_packages import packages_from_services
from shared.builder.tiers import by_size, in_tiers
from shared.builder.withheld import Withheld, withheld_from
from shared.business.answers import Answers
from shared.business.assumptions import Assumption
from shared.catalog.brief import Brief
from shared.catalog.bundles import part_for_version
from shared.catalog.catalog import MOST_PACKAGES, Package, Segment
from shared.catalog.copy_rules import is_owners_own
from shared.catalog.owners_words import of_services
from shared.catalog.statements import OwnersWords
from shared.core.ids import id_beside
from shared.core.money import figure
from shared.core.text import capitalised, counted, listed
from shared.pricing.line import TIERS, Part

_MOST_FEATURES = 12


def packages_from_designs(
    brief: Brief, segments: Sequence[Segment], designs: Sequence[TiersDesign], said: Sequence[str]
) -> PackageDesign:
    """`said` is what the owner has said of the business as a whole."""
    own, notes, _ = packages_from_services(brief, segments)
    packages = {package.id: package for package in own}
    designed: dict[str, Package] = {}
    withheld: dict[str, list[Withheld]] = {}
    for segment, design in zip(segments, designs, strict=True):
        for tier in design.packages:
            package = _designed(tier, segment, own, brief)
            if package is None:
                continue
            if earlier := designed.get(package.id):  # it is sold once, to both
                others = {*earlier.other_segment_ids, segment.id} - {earlier.segment_id}
                package = earlier.but(other_segment_ids=tuple(sorted(others)))
            else:
                package, withheld[package.id] = _as_stated(package, tier, own, brief, said)
            if package.id in packages or len(packages) < MOST_PACKAGES:
                packages[package.id] = designed[package.id] = package
    packages |= {package.id: package for package in _in_their_tiers(list(designed.values()))}
    claimed = {package.ladder for package in designed.values() if packages[package.id].tier}
    in_ladders = [package for package in packages.values() if package.ladder in claimed]
    final = [
        *(p if p.id in designed else p.in_tier(None) for p in in_ladders),
        *in_tiers([p for p in packages.values() if p.ladder not in claimed], brief),
    ]
    checks = (note for p in final if p.id in designed for note in notes_on_design(p, p))
    return PackageDesign(final, [*checks, *notes], [w for id_ in designed for w in withheld[id_]])


def _as_stated(
    package: Package, tier: TierDesign, own: Sequence[Package], brief: Brief, said: Sequence[str]
) -> tuple[Package, list[Withheld]]:
    """What the owner said of one service vouches for that service, and for what is made of it."""
    ids = {package.id, *(part.package_id for part in package.parts)}
    sources = [one for one in (*own, *brief.live.packages) if one.id in ids]
    if package.is_variant:  # it takes its own time, and not its base's
        sources = [one.but(hours=Decimal(0), appointment_minutes=None) for one in sources]
    itself = next((one.name for one in own if one.id == package.id), tier.plain_name)
    return withheld_from(
        package, OwnersWords([*said, *of_services(sources)]), itself, tier.unstated
    )


def _designed(
    tier: TierDesign, segment: Segment, own: Sequence[Package], brief: Brief
) -> Package | None:
    """None where the design would make of a service something that it is not."""
    itself = _named(tier.name, own)
    source = itself or _named(tier.based_on, own)
    if source and (itself or tier.is_same_service):
        if not (source.can_be_tier and source.suits(segment.id)):
            return None
        others = {source.segment_id, *source.other_segment_ids} - {segment.id}
        placed = source.but(segment_id=segment.id, other_segment_ids=tuple(sorted(others)))
        return _in_its_words(placed, tier, brief.answers)
    jobs = [package for package in own if package.is_booked and not package.parts]
    if source and source not in jobs:
        return None
    # A misnamed source is not worth a failed build: the tier is then new, and so is checked.
    base = source or min(jobs, key=lambda job: abs(job.hours - tier.hours))
    extras = (_named(name, own) for name in dict.fromkeys(tier.includes))
    version = _version(base, [p for p in extras if p and p is not base and not p.links], tier)
    placed = version.but(segment_id=segment.id, id=id_beside(brief.build_id, tier.name.casefold()))
    return _in_its_words(placed, tier, brief.answers)


def _named(name: str, own: Sequence[Package]) -> Package | None:
    return next((package for package in own if package.name.casefold() == name.casefold()), None)


def _version(base: Package, extras: Sequence[Package], tier: TierDesign) -> Package:
    """It sells none until the owner says so, so no price rests on sales that were made up."""
    its_parts = sum((extra.hours for extra in extras), base.hours)
    hours = max(tier.hours, its_parts) if extras else tier.hours
    first = part_for_version(base.name, base.hours, hours)
    units = base.units_per_sale
    if base.per == "hour":
        units = max(units + hours - base.hours, base.minimum_units or min(hours, Decimal(1)))
    return Package.model_construct(
        **base.model_dump(include={"per", "category", "position", "based_on", "is_from"}),
        **base.model_dump(include={"maximum_units"} if base.per == "person" else set()),
        **base.model_dump(include={"minimum_units", "unit_name", "is_on_request", "booking_type"}),
        id="",
        segment_id="",
        slug="",
        name=tier.name,
        price=Decimal(0),
        units_per_sale=units,
        hours=hours,
        direct_cost=sum((extra.direct_cost for extra in extras), base.direct_cost),
        share=Decimal(0),
        sales_per_year=None if base.sales_per_year is None else Decimal(0),
        parts=(
            first.but(package_id=base.id),
            *(Part(package=extra.name, package_id=extra.id) for extra in extras),
        ),
        is_variant=True,
        is_recommended=False,
    )


def _in_its_words(package: Package, tier: TierDesign, answers: Answers) -> Package:
    """What the owner wrote stays, and so does the name by which a menu's clients know it."""
    features = tuple(dict.fromkeys((*package.features, *tier.features)))[:_MOST_FEATURES]
    assumed = [f"“{feature}”" for feature in features if not is_owners_own(feature, answers)]
    if package.is_variant and package.parts:
        assumed.insert(0, _its_hours(package))
        assumed += [_its_cost(package)] * bool(package.direct_cost)
    if package.is_variant or not answers.is_a_menu:
        package = package.but(name=tier.name, booking_type=tier.booking_type)
    return package.but(
        tier=tier.tier,
        headline=tier.headline,
        subtext=tier.subtext,
        image_guidance=tier.image_guidance,
        features=features,
        description=package.description or tier.description,
        assumed=tuple(assumed),
    )


def _in_their_tiers(designed: Sequence[Package]) -> Iterator[Package]:
    """The fuller takes the higher tier, whatever Claude called it. One alone is no choice."""
    ladders = defaultdict(list)
    for package in designed:
        ladders[package.ladder].append(package)
    for ladder in ladders.values():
        tiers = [tier for tier in TIERS if any(package.tier == tier for package in ladder)]
        for package, tier in zip(by_size(ladder), tiers, strict=True):
            yield package.in_tier(tier if ladder[1:] else None)


def notes_on_design(built: Package, now: Package) -> Iterator[Assumption]:
    """What is still Claude's in a package, which the owner may have edited since it was built."""
    name, source = now.name, built.based_on or built.name
    if built.is_variant and built.current_price is None:
        is_unsold = not (now.sales_per_year if now.sales_per_year is not None else now.share)
        facts = ["it is priced from its parts"] * (now.price == built.price)
        facts += ["no sales of it are counted"] * is_unsold
        if facts:
            detail = f"“{name}” is new. {capitalised(', and '.join(facts))}."
            yield Assumption(field="packages", detail=detail)
    elif name == built.name and name.casefold() != source.casefold() and not built.is_variant:
        yield Assumption(field="packages", detail=f"Your “{source}” is now called “{name}”.")
    outdated = {f"“{feature}”" for feature in {*built.features} ^ {*now.features}}  # or was kept
    if now.hours != built.hours:
        outdated.add(_its_hours(built))
    if built.parts and now.direct_cost != built.direct_cost:
        outdated.add(_its_cost(built))
    if assumed := [one for one in built.assumed if one not in outdated]:
        detail = f"Check what you did not state for “{name}”: {listed(assumed)}."
        yield Assumption(field="packages", detail=detail)


def _its_hours(version: Package) -> str:
    return f"{counted(figure(version.hours), 'hour')} a sale"


def _its_cost(version: Package) -> str:
    return f"the same direct cost as “{version.parts[0].package}”"
