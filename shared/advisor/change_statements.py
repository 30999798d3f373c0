"""Facts in a pending change that Claude made up. Confirming it leaves out those not kept."""

from collections.abc import Iterator, Sequence

from pydantic import JsonValue

from shared.catalog.alteration import Alteration
from shared.catalog.live_catalog import LiveCatalog
from shared.catalog.owners_words import of_services
from shared.catalog.passages import without
from shared.catalog.statements import OwnersWords, Statement

_COPY = ("headline", "subtext", "description", "features", "tagline", "terms")


def statements_in(
    alterations: Sequence[Alteration], live: LiveCatalog, after: LiveCatalog, said: Sequence[str]
) -> Iterator[Statement]:
    """What is live of one package vouches for it, and for what is made of it."""
    for one in alterations:
        if not one.after:
            continue
        sources = live.catalog.packages
        if one.part == "package":
            ids = {one.id, *(link.package_id for link in after.catalog.package(one.id).links)}
            sources = tuple(package for package in sources if package.id in ids)
        words = OwnersWords([*said, *of_services(sources)])
        for field in _COPY:
            value = one.after.get(field)
            for text in _texts(value):
                yield from words.unstated(text, one.id, field, is_promise=isinstance(value, list))


def without_statements(one: Alteration, struck: Sequence[Statement]) -> Alteration:
    """Where a statement was to take the place of the owner's words, theirs stay."""
    if not one.after:
        return one
    after, before = dict(one.after), one.before or {}
    for field in after.keys() & set(_COPY):
        gone = {s.text for s in struck if s == Statement.of(s.text, s.kind, one.id, field)}
        value, old = after[field], _texts(before.get(field))
        if gone and isinstance(value, str):
            after[field] = without(value, gone) or "".join(old)
        elif gone:
            after[field] = list(_in_place_of(_texts(value), gone, old))
    return one.but(after=after)


def _in_place_of(new: Sequence[str], gone: set[str], old: Sequence[str]) -> Iterator[str]:
    for position, text in enumerate(new):
        if text not in gone:
            yield text
        elif position < len(old) and old[position] not in new:
            yield old[position]


def _texts(value: JsonValue) -> list[str]:
    return [str(text) for text in (value if isinstance(value, list) else [value]) if text]
