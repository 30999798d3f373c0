"""Statements of Claude's that a proposal leaves out until the owner keeps them.

The stored catalog and playbook never hold one, so no way of approving can publish it unasked.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from shared.catalog.catalog import Catalog, Package
from shared.catalog.edits import PackageEdit, with_package_edit
from shared.catalog.passages import passages_of, without
from shared.catalog.playbook import Post, SegmentPlaybook
from shared.catalog.statements import OwnersWords, Statement, Verdict
from shared.core.documents import parse, within
from shared.pricing.terms import Terms

Place = Literal["name", "headline", "subtext", "description", "features", "post"]
_PROSE: tuple[Place, ...] = ("headline", "subtext", "description")


class Withheld(Statement):
    of_id: str  # its package, or for a post its segment
    field: Place
    position: int = 0  # among the field's sentences or features, as Claude wrote them
    instead: str = ""  # for a name, the one that stands in for it
    post: Post | None = None


class StatementView(Statement):
    """To publish it, send its id in `edits.statements` with "keep"."""

    where: str  # the name of its package or segment
    field: Place
    is_kept: bool


def withheld_from(
    package: Package, words: OwnersWords, plain_name: str, admissions: Sequence[str]
) -> tuple[Package, list[Withheld]]:
    found = [
        Withheld(**dict(one), of_id=package.id, field="name", instead=plain_name)
        for one in words.unstated_in_name(package.name, package.id, "name")
        if package.name != plain_name
    ]
    for field in (*_PROSE, "features"):
        found += (
            Withheld(**dict(one), of_id=package.id, field=field, position=position)
            for position, line in enumerate(_lines(package, field))
            for one in words.unstated(line, package.id, field, is_promise=field == "features")
            or words.admitted(line, admissions, package.id, field)
        )
    for one in found:
        change: dict[str, Any] = {one.field: _struck(package, one)}
        package = package.but(**change)
    return package, found


def withheld_posts(
    page: SegmentPlaybook, words: OwnersWords
) -> tuple[SegmentPlaybook, list[Withheld]]:
    """An idea for a post is advice, so only what it would have the owner boast of counts."""
    found = [
        Withheld(
            **dict(Statement.of(post.idea, boast.kind, page.segment_id, str(position))),
            of_id=page.segment_id,
            field="post",
            post=post,
        )
        for position, post in enumerate(page.calendar)
        for boast in words.boasts(post.idea)[:1]
    ]
    held = [one.post for one in found]
    return page.but(calendar=tuple(post for post in page.calendar if post not in held)), found


def with_verdicts(
    catalog: Catalog, withheld: Sequence[Withheld], verdicts: Mapping[str, Verdict], terms: Terms
) -> Catalog:
    sold = {package.id for package in catalog.packages}
    for one in withheld:
        if one.id not in verdicts or one.of_id not in sold or one.post:
            continue
        package, is_wanted = catalog.package(one.of_id), verdicts[one.id] == "keep"
        if _holds(package, one) != is_wanted:
            value = _kept(package, one, withheld) if is_wanted else _struck(package, one)
            with within(f"statements.{one.id}"):
                edit = parse(PackageEdit, {one.field: value})
            catalog = with_package_edit(catalog, package.id, edit, terms)
    return catalog


def with_posts(page: SegmentPlaybook, kept: Sequence[Withheld]) -> SegmentPlaybook:
    posts = [one.post for one in kept if one.post and one.of_id == page.segment_id]
    if added := [post for post in posts if post not in page.calendar]:
        return page.but(calendar=tuple(sorted((*page.calendar, *added), key=lambda p: p.week)))
    return page


def statements_in(
    catalog: Catalog, withheld: Sequence[Withheld], kept_posts: Sequence[Withheld]
) -> Iterator[StatementView]:
    packages = {package.id: package for package in catalog.packages}
    segments = {segment.id: segment for segment in catalog.segments}
    for one in withheld:
        if one.post and one.of_id in segments:
            where, is_kept = segments[one.of_id].name, one in kept_posts
        elif package := packages.get(one.of_id):
            where, is_kept = catalog.full_name(package), _holds(package, one)
        else:
            continue
        yield StatementView(**one.fields_of(StatementView), where=where, is_kept=is_kept)


def _lines(package: Package, field: Place) -> list[str]:
    value = getattr(package, field)
    return passages_of(value) if isinstance(value, str) else list(value)


def _holds(package: Package, one: Withheld) -> bool:
    if one.field == "name":
        return one.text == package.name
    return one.text in getattr(package, one.field)


def _struck(package: Package, one: Withheld) -> str | tuple[str, ...]:
    if one.field == "features":
        return tuple(feature for feature in package.features if feature != one.text)
    return one.instead or without(getattr(package, one.field), {one.text})


def _kept(package: Package, one: Withheld, withheld: Sequence[Withheld]) -> str | list[str]:
    """Back where it stood, among whatever else is there now."""
    if one.field == "name":
        return one.text if package.name == one.instead else package.name
    beside = (w for w in withheld if (w.of_id, w.field) == (one.of_id, one.field))
    place = one.position - sum(w.position < one.position and not _holds(package, w) for w in beside)
    lines = _lines(package, one.field)
    if one.field == "features":
        return [*lines[:place], one.text, *lines[place:]]
    text: str = getattr(package, one.field)
    at = text.index(lines[place]) if place < len(lines) else len(text)
    return f"{text[:at].rstrip(' ')} {one.text} {text[at:]}".replace("\n ", "\n").strip()
