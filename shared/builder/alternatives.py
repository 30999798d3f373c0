"""Which services meet one need, so that a client takes just one. It takes evidence to say so."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from shared.business.answers import Answers
from shared.business.trades import stems_in, trades_of
from shared.catalog.catalog import Package
from shared.pricing.line import TIERS

LONGEST_CHOICE = 6


def _stems(words: str) -> frozenset[str]:
    return frozenset(stems_in(words))


_GRADES = _stems("""bronze silver gold platinum diamond basic standard premium deluxe luxury
    ultimate essential classic signature complete comprehensive full partial interim mini midi maxi
    express quick lite simple starter entry popular pro plus vip elite extended enhanced deep good
    better best budget economy minor major""")
_AND_MORE = r"(?:\s(?:and|with|&)\s|\+).*"
# How much of one occasion is covered. Sizes, such as "small" and "60 minutes", are never tiers.
_EXTENT = re.compile(
    r"\b(?:(?:half|full|whole|all|one|two|three|four|five|six|eight|[\d.]+)[ -]?(?:day|hour|hr)s?"
    rf"|ceremony|reception|only)\b|{_AND_MORE}",
    re.IGNORECASE,
)
_PACKAGING = _stems("package tier collection")
_NO_SUBJECT = _PACKAGING | _stems("the a my our of plan option service session hire coverage")
# Occasions and things, a line each. A name that has two is for the earlier: a wedding album.
_NEEDS = {
    words.split()[0]: _stems(words)
    for words in (
        "lesson class course workshop tuition tutoring",
        "print album frame",
        "engagement proposal",
        "wedding elopement bridal",
        "funeral memorial wake",
        "christening baptism naming mitzvah",
        "newborn baby",
        "maternity bump",
        "family",
        "pet dog",
        "graduation prom",
        "school nursery",
        "headshot portrait",
        "party birthday",
        "event conference festival club pub karaoke",
        "boudoir",
        "passport",
        "product food",
        "property estate",
        "logo identity",
        "flyer brochure leaflet poster card stationery packaging illustration",
        "hosting maintenance care",
        "seo audit",
        "website web",
        "repair puncture truing fix replacement restoration",
        "overhaul tune safety",
        "coating ceramic correction tint",
        "cv resume interview",
        "keynote talk speaking",
        "showreel",
    )
}


class _Name(NamedTuple):
    subject: frozenset[str]  # what is left without its grade and its extent
    has_grade: bool
    has_extent: bool


def alternatives_among(
    choice: Sequence[Package], answers: Answers, is_beside_sizes: bool
) -> list[Package]:
    """`choice` is what one group is offered under one heading, smallest first."""
    if not 0 < len(choice) <= LONGEST_CHOICE:
        return []
    trades, heading = trades_of(answers.business_type), choice[0].category or ""
    sells_ladders = bool(trades) and all(trade.has_tiers for trade in trades)
    found = _versions(choice, answers, is_menu_trade=bool(trades) and not sells_ladders)
    if sells_ladders or _PACKAGING & _stems(heading):
        usual = _for_one_need(choice, _needs_in(heading) or _needs_in(answers.business_type or ""))
        is_in_shape = not answers.is_a_menu or (_steps_up(usual) and not is_beside_sizes)
        if is_in_shape and (usual[1:] or not choice[1:]):
            return max(usual, found, key=len)
    return found


def _versions(choice: Sequence[Package], answers: Answers, is_menu_trade: bool) -> list[Package]:
    """The most that differ only in degree. A piano lesson and a guitar lesson differ in kind."""
    names = {package.id: _read(package.name) for package in choice}
    for package in choice:
        if package.parts and (base := names.get(package.parts[0].package_id or "")):
            names[package.id] = base._replace(has_grade=True)

    def has_degree(package: Package) -> bool:  # a menu's "Cut and colour" is just another line
        name = names[package.id]
        return name.has_grade or (name.has_extent and not is_menu_trade)

    by_subject = defaultdict(list)
    for package in choice:
        if names[package.id].subject or has_degree(package):
            by_subject[names[package.id].subject].append(package)
    bare = by_subject.pop(frozenset(), [])  # "Gold", which is a grade of whatever the others are
    families = [f for f in by_subject.values() if any(map(has_degree, f))]
    if len(families) > 1:
        families = [family for family in families if family[1:]]
    if len(families) > 1:
        return []  # a heading holds one ladder
    family = [
        package for package in choice if package in bare or any(package in f for f in families)
    ]
    plain = sum(not has_degree(package) for package in family)
    if plain > 1 or len(family) < 2 or not _are_priced_alike(family):
        return []
    # Any menu has a pair of like names in it, so a pair must be all there is, or nearly.
    others = len(choice) - len(family)
    is_a_pair = not (others or answers.is_a_menu) if is_menu_trade else others + plain <= 1
    return family if is_a_pair or len(family) >= len(TIERS) else []


def _read(name: str) -> _Name:
    rest, extents = _EXTENT.subn(" ", name)
    words = _stems(rest) - _NO_SUBJECT
    is_numbered = bool(_PACKAGING & _stems(name)) and all(len(word) == 1 for word in words)
    subject = frozenset() if is_numbered else words - _GRADES
    return _Name(subject, is_numbered or bool(words & _GRADES), bool(extents))


def _needs_in(text: str) -> list[str]:
    stems = _stems(text)
    return [need for need, words in _NEEDS.items() if words & stems]


def _for_one_need(choice: Sequence[Package], own_needs: Sequence[str]) -> list[Package]:
    """One that names no need is taken to be for that of its heading or its trade."""
    heads = {p.id: re.sub(_AND_MORE, "", p.name, flags=re.IGNORECASE) for p in choice}
    needs = {id_: next(iter(_needs_in(head)), None) for id_, head in heads.items()}
    named = Counter(filter(None, needs.values()))
    if not named:
        return list(choice)
    shared = [need for need, count in named.most_common() if count > 1]
    main = next(iter([*shared, *(need for need in own_needs if need in named), *own_needs]), None)
    if main is None:
        return []
    takes_the_rest = main in own_needs or len(named) == 1
    return [p for p in choice if needs[p.id] == main or (takes_the_rest and not needs[p.id])]


def _are_priced_alike(packages: Sequence[Package]) -> bool:
    return len({"job" if p.per in ("session", "day") else p.per for p in packages}) == 1


def _steps_up(packages: Sequence[Package]) -> bool:
    return (
        1 < len(packages) < LONGEST_CHOICE
        and all(package.per == packages[0].per != "hour" for package in packages)
        and all(lesser.hours < fuller.hours for lesser, fuller in pairwise(packages))
    )
