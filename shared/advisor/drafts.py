"""Posts and letters, kept for the owner to send. Shingle sends none of them."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Literal

from pydantic import Field

from shared.advisor import templates
from shared.advisor.platforms import PLATFORMS, Platform, fits, length_on
from shared.advisor.price_letter import LetterRequest, write_letter
from shared.business.audited_records import AuditedRecord, keep, revise
from shared.business.workspace import Workspace
from shared.catalog.copy_rules import is_among
from shared.catalog.live_catalog import LiveCatalog
from shared.catalog.passages import without
from shared.catalog.playbook import PostKind
from shared.catalog.pointer import load_pointer
from shared.catalog.publishing import load_live
from shared.catalog.statements import OwnersWords, Statement, Verdict
from shared.core.errors import Invalid, NotFound
from shared.core.model import Model
from shared.core.text import LongText, Prose
from shared.store.records import Page
from shared.store.tenant import TenantStore


class NewPost(Model):
    platform: Platform
    kind: PostKind
    segment_id: str | None = None
    package_id: str | None = None
    text: LongText | None = Field(
        default=None, description="Left out, it is put together from the catalog."
    )
    quote: Prose | None = Field(
        default=None, description="A client's own words. A testimonial needs them."
    )


class DraftEdit(Model):
    """New text is the owner's own, and ends the queries on the old."""

    text: LongText | None = None
    statements: dict[str, Verdict] = Field(default_factory=dict, description="By id.")


class DraftStatement(Statement):
    is_kept: bool = False


class Draft(AuditedRecord):
    KIND = "draft"

    kind: PostKind | Literal["letter"]
    platform: Platform | None = None
    segment_id: str | None = None
    quote: str | None = None
    text: str  # with only those of its statements that are kept
    statements: tuple[DraftStatement, ...] = ()  # of fact, by Claude and not the owner
    as_written: str | None = None  # with all of them, where it has any

    @property
    def title(self) -> str:
        if self.platform is None:
            return "Price-rise letter"
        return f"{self.kind.capitalize()} post for {PLATFORMS[self.platform].name}"

    def checked(self) -> "Draft":
        if self.platform and not fits(self.platform, self.text):
            name, limit = PLATFORMS[self.platform]
            length = length_on(self.platform, self.text)
            detail = f"text: counts as {length:,} characters, and {name} allows {limit:,}."
            raise Invalid("too_long", f"{detail} Shorten it.")
        return self


def draft_post(
    workspace: Workspace, new: NewPost, adds_link: bool = False, words: OwnersWords | None = None
) -> Draft:
    """A `text` is kept as it is given, unless `adds_link`. One that Shingle writes has the link.

    `words` are the owner's, against which a `text` of Claude's is checked.
    """
    live, quote = load_live(workspace.store), _unwrapped(new.quote or "") or None
    if new.kind == "testimonial" and not quote:
        detail = "quote: a testimonial needs words that a client really said. Shingle invents none."
        raise Invalid("quote_needed", detail)
    subject = _subject(workspace.store, live, new)
    link = workspace.storefront_url(live.pointer.slug)
    if new.text is None:
        text = templates.post(new.platform, new.kind, subject, quote, link)
        if quote and not fits(new.platform, text):
            where = PLATFORMS[new.platform].name
            detail = f"quote: is too long for {where}. Give a part of it, or pick another platform."
            raise Invalid("too_long", detail)
    else:
        text = new.text
        if quote and new.kind != "testimonial" and not is_among(quote, [text]):
            text += f"\n\n{templates.in_quotation_marks(quote)}"
        _check_it_holds(quote, text)
        text = templates.with_link(text, new.kind, link) if adds_link else text
    draft = Draft(
        id=workspace.request_id,
        at=workspace.now(),
        kind=new.kind,
        platform=new.platform,
        segment_id=subject.segment.id if subject.segment else None,
        quote=quote,
        text=text,
    )
    found = words.unstated(new.text) if words and new.text else []
    return keep(workspace, _queried(draft.checked(), found, link))


def reword(workspace: Workspace, draft_id: str, text: str, words: OwnersWords) -> Draft:
    """For the advisor's edits. Only the owner may take out a post's quote or its link."""
    draft = workspace.store.get(Draft, draft_id)
    if draft.quote and is_among(draft.quote, [draft.text]):
        _check_it_holds(draft.quote, text)
    link = workspace.storefront_url(load_pointer(workspace.store).slug)
    found = words.unstated(text)
    if draft.kind != "letter" and link in draft.text:
        text = templates.with_link(text, draft.kind, link)

    def reworded(old: Draft) -> Draft:
        return _queried(old.but(text=text).checked(), found, link)

    return revise(workspace, Draft, draft_id, reworded)


def draft_letter(
    workspace: Workspace, request: LetterRequest, planned: Mapping[str, Decimal] | None = None
) -> Draft:
    text = write_letter(workspace, request, planned)
    letter = Draft(id=workspace.request_id, at=workspace.now(), kind="letter", text=text)
    return keep(workspace, letter)


def edit(workspace: Workspace, draft_id: str, changes: DraftEdit) -> Draft:
    def revised(draft: Draft) -> Draft:
        if changes.text is not None:
            return draft.but(text=changes.text, statements=(), as_written=None).checked()
        if not changes.statements:
            raise Invalid("invalid_input", "text: is required, unless statements are given.")
        return _with_verdicts(
            draft, changes.statements, workspace.storefront_url(load_pointer(workspace.store).slug)
        )

    return revise(workspace, Draft, draft_id, revised)


def newest_drafts(store: TenantStore, cursor: str | None = None) -> Page[Draft]:
    return store.page(Draft, cursor=cursor, newest_first=True)


def _queried(draft: Draft, found: Sequence[Statement], link: str) -> Draft:
    statements = tuple(DraftStatement(**dict(one)) for one in found)
    queried = draft.but(statements=statements, as_written=draft.text if found else None)
    return _with_verdicts(queried, {}, link) if found else queried


def _with_verdicts(draft: Draft, verdicts: Mapping[str, Verdict], link: str) -> Draft:
    if not draft.as_written or verdicts.keys() - {one.id for one in draft.statements}:
        raise NotFound("statement")
    statements = tuple(
        one.but(is_kept=verdicts[one.id] == "keep") if one.id in verdicts else one
        for one in draft.statements
    )
    text = without(draft.as_written, {one.text for one in statements if not one.is_kept})
    if draft.kind != "letter" and link in draft.as_written:
        text = templates.with_link(text, draft.kind, link)
    return draft.but(text=text, statements=statements)


def _subject(store: TenantStore, live: LiveCatalog, new: NewPost) -> templates.Subject:
    """Unless a service is named, each post of a kind is about the next one."""
    catalog = live.catalog
    package = catalog.package(new.package_id) if new.package_id else None
    segment_id = new.segment_id or (package and package.segment_id)
    segment = catalog.segment(segment_id) if segment_id else next(iter(catalog.segments), None)
    alike = (new.kind, new.platform)
    turn = sum((one.kind, one.platform) == alike for one in newest_drafts(store).items)
    if package is None and (featured := templates.services_to_feature(live, segment)):
        package = featured[turn % len(featured)]
    return templates.Subject(live, segment, package, turn)


def _unwrapped(quote: str) -> str:
    return re.sub(r'^["“]([^"“”]*)["”]?$', r"\1", quote).strip()


def _check_it_holds(quote: str | None, text: str) -> None:
    if quote and quote not in text and not is_among(quote, [text]):
        raise Invalid("quote_changed", "text: must hold the quote word for word.")
