"""One page's prices. The API fetches it, the fast model copies rows out, and code checks them.

The call that fetches has no other tool and is told only the address. The one that copies has none.
"""

import json
import re
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from pydantic import ValidationError
from pydantic_core import from_json

from shared.core.ids import id_from
from shared.llm.calls import Call, Claude, Completion, WebFetch, from_user, prompt
from shared.llm.faults import FOR_THE_OPERATOR, ClaudeFault, check_stop
from shared.llm.models import Usage
from shared.llm.web_tools import PASSING_ERRORS, DomainsBlocked
from shared.research.addresses import host_of, is_within, site_of
from shared.research.claims import Claim, Likeness
from shared.research.directory import directory
from shared.research.market.conditions import IN_WORDS, condition_of
from shared.research.subject import Sold, Subject
from shared.research.topics import LIFETIMES
from shared.research.web.inquiry import Rejection
from shared.research.web.locality import names_town
from shared.research.web.page import PageText
from shared.research.web.rows import Checked, Row, RowChecker, Rows
from shared.research.web.text import gives_orders, sanitised

PAGE_TOKENS = 10_000
MOST_ROWS_OF_A_MENU, MOST_ROWS_ALIKE = 60, 15
_MOST_SERVICES = 60
_NEEDS_A_BROWSER = r"(?i)javascript|just a moment|are you (?:a )?human|access denied|loading"
_A_SHELL = 400  # characters: a page with fewer may be only the frame of one

# Only "unavailable" may pass by itself.
Unread = Literal["blocked", "not_opened", "not_text", "needs_browser", "not_set_up", "unavailable"]


class Lead(NamedTuple):
    """A page to read, and what a search said of it."""

    url: str
    title: str = ""
    published: str | None = None
    passages: tuple[str, ...] = ()  # its cited words, which stand in if it will not open


@dataclass(frozen=True)
class PageRead:
    url: str
    claims: Sequence[Claim] = ()  # not yet stored
    rejections: Counter[Rejection] = field(default_factory=Counter)
    unread: Unread | None = None  # why no prices are not the same as a page with none


class _NotRead(Exception):
    def __init__(self, why: Unread) -> None:
        self.why = why


@dataclass(frozen=True)
class PageReader:
    claude: Claude
    subject: Subject
    now: datetime
    on_usage: Callable[[Usage], None]
    wants_whole_menu: bool = False  # otherwise only rows that bear on the owner's services

    def read(self, lead: Lead, seconds: float) -> PageRead:
        """Raises nothing for a page or a call that fails: `unread` says so."""
        deadline, unread = time.monotonic() + seconds, None
        try:
            page, title = self._fetch(lead.url, seconds / 2)
        except _NotRead as trouble:
            page, title, unread = PageText("\n".join(lead.passages)), "", trouble.why
        if not re.search(r"\d", page.text):
            return PageRead(lead.url, unread=unread)
        title = sanitised(lead.title or title, 300)
        lead = lead._replace(title="" if gives_orders(title) else title)
        try:
            rows = self._copy(page, lead.title, deadline - time.monotonic())
        except ClaudeFault as fault:
            return PageRead(lead.url, unread=_why(fault))
        claims, rejections = self._checked(lead, page, rows)
        return PageRead(lead.url, claims, rejections, None if claims else unread)

    def _fetch(self, url: str, seconds: float) -> tuple[PageText, str]:
        domain = (host_of(url) or "").removeprefix("www.")
        if not domain:
            raise _NotRead("not_opened")
        # The API does not cut a PDF to length, and sends it as bytes that code cannot check.
        if re.search(r"(?i)\.pdf(?:$|[?#])", url):
            raise _NotRead("not_text")
        if seconds <= 0:
            raise _NotRead("unavailable")
        system, fetch = (
            prompt("shared.research.web", "fetch"),
            WebFetch(domain, seconds, PAGE_TOKENS),
        )
        try:
            call = Call("fetch", system, [from_user(url)], self.on_usage, fetch=fetch)
            return _page_in(self.claude.complete(call), domain)
        except DomainsBlocked as fault:
            raise _NotRead("blocked") from fault
        except ClaudeFault as fault:
            raise _NotRead(_why(fault)) from fault

    @property
    def _services(self) -> list[Sold]:
        return [sold for sold in self.subject.services if not sold.is_earlier][:_MOST_SERVICES]

    @property
    def _most_rows(self) -> int:
        return MOST_ROWS_OF_A_MENU if self.wants_whole_menu else MOST_ROWS_ALIKE

    def _copy(self, page: PageText, title: str, seconds: float) -> list[Row]:
        if seconds <= 0:
            raise ClaudeFault("claude_timeout")
        which = "every service" if self.wants_whole_menu else "none whose likeness is `none`"
        asked = {
            "trade": self.subject.trade,
            "services": [_described(n, sold) for n, sold in enumerate(self._services, 1)],
            "wanted": f"Up to {self._most_rows} rows: {which}.",
            "title": title,
            "page": page.text,
        }
        said, system = (
            from_user(json.dumps(asked, ensure_ascii=False)),
            prompt("shared.research.web", "rows"),
        )
        call = Call("rows", system, [said], self.on_usage, output=Rows, seconds=seconds)
        return _rows_in(self.claude.complete(call))[:MOST_ROWS_OF_A_MENU]

    def _checked(
        self, lead: Lead, page: PageText, rows: Sequence[Row]
    ) -> tuple[list[Claim], Counter[Rejection]]:
        host, subject = host_of(lead.url) or "", self.subject
        site = site_of(host) or host
        # A national site lists every town at the foot of each page.
        body = "" if directory().lists(site) else page.text
        is_local = names_town(subject, f"{lead.title}\n{lead.url}\n{body}")
        checker = RowChecker(page, rows, directory().currency_on(host, subject, is_local))
        claims, rejections = dict[str, Claim](), Counter[Rejection]()
        for row in rows:
            like = self._likeness(row)
            if like.kind == "none" and not self.wants_whole_menu:
                continue
            if isinstance(found := checker.check(row), str):
                rejections[found] += 1
            else:
                claim = self._claim(lead, site, found, like)
                is_near = is_local or names_town(subject, found.quote)
                claims.setdefault(claim.id, claim.but(is_local=is_near))
        return list(claims.values())[: self._most_rows], rejections

    def _likeness(self, row: Row) -> Likeness:
        if row.likeness in ("trade", "none"):
            return Likeness(kind=row.likeness)
        if not 0 < row.like <= len(self._services):
            return Likeness(kind="similar" if self._services else "trade")
        sold = self._services[row.like - 1]
        return Likeness(kind=row.likeness, service=sold.words, service_id=sold.id)

    def _claim(self, lead: Lead, site: str, found: Checked, like: Likeness) -> Claim:
        name, quote, price, note = found
        said = quote if price.per == "other" else price.shown()
        if condition := condition_of(price, quote, note):
            said = f"{said} {IN_WORDS[condition]}"
        return Claim(
            id=id_from(self.subject.scope, lead.url, name, price.shown()),
            topic="pricing",
            statement=said if said.startswith(name) else f"{name}: {said}",
            quote=quote,
            url=lead.url,
            title=lead.title,
            origin="web",
            published=lead.published,
            verified_at=self.now,
            expires_at=self.now + LIFETIMES["pricing"],
            prices=(price,),
            subjects=(name,),
            source=site,
            scope=self.subject.scope,
            like=like,
            note=note,
        )


def _why(fault: ClaudeFault) -> Unread:
    return "not_set_up" if fault.code in FOR_THE_OPERATOR else "unavailable"


def _described(number: int, sold: Sold) -> dict[str, object]:
    facts = {
        "number": number,
        "name": sold.words,
        "per": sold.per,
        "category": sold.category,
        "minutes": round(sold.appointment_minutes or 0),
        "isAddOn": sold.is_add_on,
    }
    return {name: fact for name, fact in facts.items() if fact}


def _page_in(answer: Completion, domain: str) -> tuple[PageText, str]:
    """The tool's own result. What the model wrote after it, and why it stopped, do not matter."""
    results = (b["content"] for b in answer.blocks if b["type"] == "web_fetch_tool_result")
    result = next(results, None)
    if result is None or result.get("error_code") in PASSING_ERRORS:
        raise _NotRead("unavailable")
    if "error_code" in result or not is_within(host_of(result["url"]) or "", [domain]):
        raise _NotRead("not_opened")
    document = result["content"]
    if document["source"]["type"] != "text":
        raise _NotRead("not_text")
    page = PageText(document["source"]["data"])
    if not page.text or (len(page.text) < _A_SHELL and re.search(_NEEDS_A_BROWSER, page.text)):
        raise _NotRead("needs_browser")
    return page, document.get("title") or ""


def _rows_in(answer: Completion) -> list[Row]:
    """Those that were whole before the length limit are as good as any."""
    is_cut = answer.stop_reason == "max_tokens"
    if not is_cut:
        check_stop(answer.stop_reason)
    try:
        written = list(from_json(answer.text, allow_partial=is_cut)["rows"])
    except (ValueError, KeyError, TypeError) as error:
        raise ClaudeFault("reply_unusable") from error
    rows = []
    for one in written:
        with suppress(ValidationError):
            rows.append(Row.model_validate(one))
    if (written or is_cut) and not rows:
        raise ClaudeFault("reply_unusable")
    return rows
