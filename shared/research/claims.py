"""A claim: words that a source really used, with where and when."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from pydantic import Field

from shared.core.model import Model
from shared.core.text import counted
from shared.reading.prices import Price
from shared.research.market.words import spelling_key
from shared.research.subject import Subject
from shared.research.topics import KEPT_AFTER_EXPIRY, Purpose
from shared.store.records import Record
from shared.store.tenant import TenantStore

MOST_PRICES_A_CLAIM = 20


class Cited(Model):
    id: str
    topic: Purpose
    statement: str
    quote: str
    url: str | None
    title: str
    origin: Literal["web", "owner"]
    published: str | None = None  # as the search gave it
    verified_at: datetime
    expires_at: datetime
    prices: tuple[Price, ...] = ()
    source: str  # its site, or for an owner's claim with no address, the paste that held it
    is_local: bool = True  # the page names the owner's town, or the owner chose it

    @property
    def source_in_words(self) -> str:
        return self.source if self.url else "your own note"


class ClaimView(Cited):
    age_days: int
    is_expired: bool

    @property
    def age_in_words(self) -> str:
        return f"{counted(self.age_days, 'day')} ago" if self.age_days else "today"


class Match(Record):
    """The owner's word on which of their services a competitor's words mean."""

    KIND = "claim-match"  # beside the claims, so that one query reads both
    STAMP = "claims"

    id: str
    name: str
    heading: str
    needs_heading: bool  # otherwise it holds under other headings too
    service_id: str | None  # None for "none of mine"
    made_at: datetime

    def key(self) -> tuple[str, ...]:
        return (self.id,)


class Likeness(Model):
    """What the model that copied a price from a page took it to be for."""

    kind: Literal["same", "similar", "trade", "none"]
    service: str | None = None  # the owner's, as it was named then
    service_id: str | None = None


class Claim(Record, Cited):
    KIND = "claim"
    STAMP = "claims"

    scope: str | None = None  # of the search that found it; for an owner's, see Subject
    subjects: tuple[str, ...] = ()  # for each price, the words that say what it is for
    like: Likeness | None = Field(default=None, exclude_if=lambda like: not like)
    # Words elsewhere in its source that bear on its prices, such as "All prices exclude VAT".
    note: str = Field(default="", exclude_if=lambda note: not note)
    added_by: str | None = None  # the request that pasted it
    # Kept so that the next search does not bring it back.
    is_removed: bool = False
    # Joined to it on reading, and stored only in a proposal's copy.
    matches: tuple[Match, ...] = Field(default=(), exclude_if=lambda matches: not matches)

    @property
    def names(self) -> list[str]:
        """For each price, what it is for. In "$120 a visit or $30 a room", both have one name."""
        names: list[str] = []
        for name in self.subjects[:MOST_PRICES_A_CLAIM]:
            names.append(name or "".join(names[-1:]))
        return names

    def key(self) -> tuple[str, ...]:
        return (self.id,)

    def deletable_at(self) -> datetime | None:
        return self.expires_at + KEPT_AFTER_EXPIRY if self.origin == "web" else None

    def is_fresh(self, now: datetime) -> bool:
        return now < self.expires_at

    def view(self, now: datetime) -> ClaimView:
        return ClaimView.model_construct(
            **{name: getattr(self, name) for name in Cited.model_fields},
            age_days=age_in_days(self.verified_at, now),
            is_expired=not self.is_fresh(now),
        )


def age_in_days(verified_at: datetime, now: datetime) -> int:
    return max((now - verified_at).days, 0)


def claims_about(store: TenantStore, subject: Subject) -> list[Claim]:
    """Newest first, expired ones included."""
    stored = store.together(Claim, Match)
    return bearing_on(stored.all(Claim), subject, stored.all(Match))


def bearing_on(
    claims: Iterable[Claim], subject: Subject, matches: Iterable[Match] = ()
) -> list[Claim]:
    scopes = {*subject.pasted, subject.scope}
    held = (claim for claim in claims if claim.scope in scopes and not claim.is_removed)
    newest_first = sorted(held, key=lambda claim: claim.verified_at, reverse=True)
    # The business's matches say nothing of an idea's service.
    return with_matches(newest_first, () if subject.is_idea else matches)


def with_matches(claims: Iterable[Claim], matches: Iterable[Match]) -> list[Claim]:
    """Each with the owner's matches of its words."""
    by_name = defaultdict(list)
    for match in matches:
        by_name[spelling_key(match.name)].append(match)

    def matched(claim: Claim) -> Claim:
        names = dict.fromkeys(map(spelling_key, claim.names))
        return claim.but(matches=tuple(match for name in names for match in by_name[name]))

    return list(map(matched, claims) if by_name else claims)


def fresh(claims: Iterable[Claim], now: datetime) -> list[Claim]:
    return [claim for claim in claims if claim.is_fresh(now)]
