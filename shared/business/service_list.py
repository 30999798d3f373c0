"""A new list of services in place of the stored one: the same things, found again and checked."""

from collections.abc import Sequence
from decimal import Decimal
from operator import is_
from typing import TypeVar

from shared.business.answers import DEFAULT_WEEKS, Answers, CustomerSegment
from shared.business.service import MOST_SERVICES, Service
from shared.core.errors import Invalid
from shared.core.ids import NewId
from shared.pricing.line import Link
from shared.pricing.links import Links
from shared.pricing.year import known_sales

Named = TypeVar("Named", Service, CustomerSegment)


def with_settled_services(before: Answers, after: Answers) -> Answers:
    old_weeks, weeks = (one.weeks_per_year or DEFAULT_WEEKS for one in (before, after))
    # By identity, because "12 a week" equals 12 until it is settled.
    is_untouched = len(after.services) == len(before.services) and all(
        map(is_, after.services, before.services)
    )
    if is_untouched and weeks == old_weeks:
        return after
    if len(after.services) > MOST_SERVICES:
        raise Invalid(
            "invalid_input",
            f"desiredServices: with currentServices these make {len(after.services)} services, "
            f"and a catalog holds {MOST_SERVICES}. Remove some.",
        )
    split = len(after.current_services)

    def path_of(n: int) -> str:
        return f"currentServices[{n}]." if n < split else f"desiredServices[{n - split}]."

    earlier = _same_as(after.services, before.services)
    renamed = {
        old.name.casefold(): new.name
        for new, old in zip(after.services, earlier, strict=True)
        if old and all(old.name.casefold() != one.name.casefold() for one in after.services)
    }
    services = [
        _following(_counted(new.settled(weeks, path_of(n)), new, old, weeks, old_weeks), renamed)
        for n, (new, old) in enumerate(zip(after.services, earlier, strict=True))
    ]
    lines = [service.line() for service in services]
    Links(lines, path_of).units_billed([known_sales(line, weeks) for line in lines])
    return after.with_services(services, split)


def with_known_segments(before: Answers, after: Answers) -> Answers:
    sent = after.customer_segments
    earlier = _same_as(sent, before.customer_segments)
    known = (new.but(id=old.id if old else None) for new, old in zip(sent, earlier, strict=True))
    return after.but(customer_segments=tuple(known))


def with_ids(answers: Answers, new_id: NewId, live: Answers | None = None) -> Answers:
    """What is new gets an id: that of its live namesake, if it has one."""

    def identified(sent: Sequence[Named], known: Sequence[Named]) -> list[Named]:
        found = zip(sent, _same_as(sent, known), strict=True)
        return [one if one.id else one.but(id=old.id if old else new_id()) for one, old in found]

    live = live or Answers()
    segments = identified(answers.customer_segments, live.customer_segments)
    services = identified(answers.services, live.services)
    return answers.but(customer_segments=tuple(segments)).with_services(
        services, len(answers.current_services)
    )


def _same_as(sent: Sequence[Named], known: Sequence[Named]) -> list[Named | None]:
    """The stored one that each is: by its id, or failing that by its name."""
    by_id = {service.id: service for service in known if service.id}
    found = [by_id.pop(service.id or "", None) for service in sent]
    unclaimed = [service for service in known if not service.id or service.id in by_id]
    for n, service in enumerate(sent):
        namesakes = (one for one in unclaimed if one.name.casefold() == service.name.casefold())
        if found[n] is None and (namesake := next(namesakes, None)):
            found[n] = namesake
            unclaimed.remove(namesake)
    return found


def _counted(
    service: Service, sent: Service, old: Service | None, weeks: Decimal, old_weeks: Decimal
) -> Service:
    is_as_stored = old and old.sales_per_year == sent.sales_per_year == service.sales_per_year
    if is_as_stored:
        service = service.for_weeks(weeks, old_weeks)
    return service.but(id=old.id if old else None)


def _following(service: Service, renamed: dict[str, str]) -> Service:
    def followed(link: Link) -> Link:
        name = renamed.get(link.package.casefold(), link.package)
        return link.but(package=name, package_id=None)

    return service.relinked(followed)
