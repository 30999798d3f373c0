"""Which packages are tiers. Only real alternatives are: three weddings, and not a groom's sizes."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from shared.builder.alternatives import LONGEST_CHOICE, alternatives_among
from shared.business.answers import Answers
from shared.business.assumptions import Assumption
from shared.catalog.brief import Brief
from shared.catalog.catalog import Catalog, Package
from shared.core.text import counted, quoted
from shared.pricing.line import TIERS, Tier

_TIERS_FOR: dict[int, tuple[Tier, ...]] = {1: ("popular",), 2: ("entry", "popular")}


def in_tiers(packages: Sequence[Package], brief: Brief) -> list[Package]:
    ladders: dict[object, list[Package]] = defaultdict(list)
    for package in packages:
        ladders[package.ladder].append(package)
    live = {package.id: package for package in brief.live.packages}
    tiered = {p.id: p for ladder in ladders.values() for p in _ladder(ladder, brief.answers, live)}
    return [tiered[package.id] for package in packages]


def _ladder(
    neighbours: Sequence[Package], answers: Answers, live: Mapping[str, Package]
) -> list[Package]:
    """Live tiers stand, and so does the lack of one, unless the answers have upset them."""

    def is_as_live(package: Package) -> bool:
        was = live.get(package.id)
        return was is not None and _standing(was) == _standing(package)

    open_ = [package for package in neighbours if package.tier or package.id not in live]
    has_none = len(open_) < len(neighbours) and not any(package.tier for package in open_)
    if has_none or all(map(is_as_live, neighbours)):
        return list(neighbours)
    choice = _choice_among(open_, answers)
    stated = {p.tier for p in choice if p.tier and (p.id not in live or p.tier != live[p.id].tier)}
    choice = [p.in_tier(None) if p.tier in stated and is_as_live(p) else p for p in choice]
    tiers = _tiers_among(choice, answers.signature_offering)
    tiered = by_size([package for package in choice if package.id in tiers])
    if live and not stated and not all(map(is_as_live, tiered)):  # the fuller takes the higher
        in_order = sorted(tiers.values(), key=TIERS.index)
        tiers = {package.id: tier for package, tier in zip(tiered, in_order, strict=True)}
    if not stated and all(tiers.get(package.id) == package.tier for package in neighbours):
        return list(neighbours)
    return [package.in_tier(tiers.get(package.id)) for package in neighbours]


def _standing(package: Package) -> tuple[object, ...]:
    return package.ladder, package.tier, package.sale_value


def by_size(packages: Sequence[Package]) -> list[Package]:
    """By what they cost today, or where one is new by the hours that they take."""
    if all(package.current_price is not None for package in packages):
        return sorted(packages, key=lambda package: package.sale_value)
    return sorted(packages, key=lambda p: (Fraction(p.hours), Fraction(p.direct_cost)))


def tier_notes(catalog: Catalog, brief: Brief) -> Iterator[Assumption]:
    if not brief.live.packages:
        yield from _how_to_choose_tiers(catalog)
    for ladder in [] if brief.answers.is_a_menu else catalog.ladders():
        group, names = catalog.segment(ladder[0].segment_id).name, [p.name for p in ladder]
        if len(ladder) < len(TIERS):
            detail = (
                f"“{group}” has {counted(len(ladder), 'tier')}, fewer than the usual three. "
                "Add a smaller or a fuller version to give them a choice."
            )
        elif any(not p.tier and p.ladder == ladder[0].ladder for p in catalog.packages):
            detail = (
                f"For “{group}”, {quoted(names)} are the three tiers, and the rest are "
                "listed below them. You can change any package's tier."
            )
        else:
            continue
        yield Assumption(field="tier", detail=detail)


def _how_to_choose_tiers(catalog: Catalog) -> Iterator[Assumption]:
    offered = Counter(package.ladder for package in _could_be_tiers(catalog.packages))
    if not catalog.ladders() and any(1 < count <= LONGEST_CHOICE for count in offered.values()):
        detail = (
            "Your services are listed as a menu, since nothing says that they are versions of one "
            "thing. If a client picks just one of them, give each a tier under “More about it”, "
            "in its form here or later in Packages."
        )
        yield Assumption(field="tier", detail=detail)


def _could_be_tiers(packages: Sequence[Package]) -> list[Package]:
    return by_size([p for p in packages if p.can_be_tier and (p.tier or not p.is_on_request)])


def _choice_among(neighbours: Sequence[Package], answers: Answers) -> list[Package]:
    """Those that have a tier, and their alternatives. One tier makes no ladder of the rest."""
    offered = _could_be_tiers(neighbours)
    found = alternatives_among(offered, answers, any(p.option_of for p in neighbours))
    if any(p.tier for p in offered) and not any(p.tier for p in found):
        found = []
    return by_size([package for package in offered if package.tier or package in found])


def _tiers_among(choice: Sequence[Package], signature: str | None) -> dict[str, Tier]:
    """Tiers that were chosen stand. The rest go to the smallest, middle and largest."""
    chosen: dict[Tier, Package] = {}
    for package in choice:
        if package.tier:
            chosen.setdefault(package.tier, package)
    rest = [package for package in choice if package not in chosen.values()]
    for tier in ("entry", "luxury", "popular"):
        if rest and tier in _TIERS_FOR.get(len(choice), TIERS) and tier not in chosen:
            chosen[tier] = rest.pop(_pick(tier, rest, signature))
    return {package.id: tier for tier, package in chosen.items()}


def _pick(tier: Tier, smallest_first: Sequence[Package], signature: str | None) -> int:
    if tier != "popular":
        return 0 if tier == "entry" else -1
    known_for = (signature or "").casefold()
    named = (n for n, package in enumerate(smallest_first) if package.name.casefold() in known_for)
    return next(named, (len(smallest_first) - 1) // 2)
