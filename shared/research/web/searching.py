"""The worker's job: one query, searched at most once, and settled whatever happens."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property, partial

from shared.business.allowance import charge, check_caps
from shared.business.workspace import Workspace
from shared.core.config import Limits
from shared.llm.calls import Block, Call, Claude, Completion, Said, WebSearch, from_user, prompt
from shared.llm.faults import ClaudeFault, check_stop
from shared.llm.models import Job, Usage
from shared.llm.web_tools import PASSING_ERRORS, DomainsBlocked
from shared.research.claims import Claim
from shared.research.neighbours.suggesting import Neighbourhood, keep_found, near
from shared.research.topics import LIFETIMES
from shared.research.web.budget import A_CALL
from shared.research.web.citations import MOST_CLAIMS_A_SEARCH, Verifier, results_in
from shared.research.web.coordinator import given_up
from shared.research.web.findings import findings_of, has_failed
from shared.research.web.inquiry import CachedSearch, Findings, Inquiry, Query
from shared.research.web.leads import leads_in, read_side_by_side
from shared.research.web.reading import Lead, PageReader
from shared.store.tenant import again_if_stale

TRIES = 3
_BACKOFF_SECONDS = 1
_POLL_SECONDS = 0.5
_MOST_PAUSES = 2
_GRACE = timedelta(seconds=40)  # for a call that falls silent at the last moment, and for storing

# What a search found, less the claims that the owner has removed by the time it is stored.
_Found = Callable[[Sequence[Claim]], tuple[list[Claim], Findings]]


@dataclass(frozen=True)
class Searcher:
    claude: Callable[[], Claude]
    limits: Limits
    sleep: Callable[[float], None]
    on_blocked: Callable[[Sequence[str]], None]  # told of domains that were left out


class _Trouble(Exception):
    def __init__(self, code: str, is_passing: bool = False) -> None:
        self.code, self.is_passing = code, is_passing


def settle_query(workspace: Workspace, searcher: Searcher, ticket_id: str, query_id: str) -> None:
    inquiry = workspace.store.get(Inquiry, ticket_id)
    claude = searcher.claude()  # before the query is taken, so that a fault here costs no search
    while True:
        query, is_taken = _take(workspace, inquiry, query_id)
        if is_taken:
            return _Search(workspace, searcher, claude, inquiry, query).run()
        if not query.is_open:
            return None
        searcher.sleep(_POLL_SECONDS)  # another delivery of this message is searching


@again_if_stale
def _take(workspace: Workspace, inquiry: Inquiry, query_id: str) -> tuple[Query, bool]:
    query, now = workspace.store.get(Query, inquiry.id, query_id), workspace.now()
    if query.status == "queued":
        until = now + timedelta(seconds=inquiry.budget.seconds)
        query = query.but(status="searching", until=until)
        workspace.store.commit(query)
        return query.saved(), True
    if query.is_open and query.until and now > query.until + _GRACE:
        # Its worker died, perhaps after paying for the search.
        workspace.store.commit(query := given_up(workspace, query, "unfinished"))
    return query, False


class _Search:
    def __init__(
        self,
        workspace: Workspace,
        searcher: Searcher,
        claude: Claude,
        inquiry: Inquiry,
        query: Query,
    ) -> None:
        self._workspace, self._store = workspace, workspace.store
        self._searcher, self._claude = searcher, claude
        self._inquiry, self._query = inquiry, query
        self._usages: list[Usage] = []  # a list, as pages are read in several threads
        self._domains = inquiry.domains
        self._has_called = False

    def run(self) -> None:
        try:
            self._keep(self._find())
        except _Trouble as trouble:
            self._fail(trouble.code)
        except Exception:
            self._fail("unfinished")
            raise
        finally:
            charge(self._workspace, self._used.cost)

    @property
    def _used(self) -> Usage:
        return sum(self._usages, Usage())

    @property
    def _is_for_prices(self) -> bool:
        return self._query.purpose == "pricing"

    @cached_property
    def _neighbourhood(self) -> Neighbourhood | None:
        is_open = self._query.reach == "open"
        return Neighbourhood.load(self._store, self._inquiry.subject) if is_open else None

    def _find(self) -> _Found:
        if self._query.reach == "page":
            return self._read_menu()
        blocks = self._tried_until_it_works()
        return self._read_pages(blocks) if self._is_for_prices else self._cited(blocks)

    def _read_menu(self) -> _Found:
        subject, now = self._inquiry.subject, self._workspace.now()
        reader = PageReader(self._claude, subject, now, self._usages.append, wants_whole_menu=True)
        read = reader.read(Lead(self._query.text), self._seconds_left())
        if read.unread:
            raise _Trouble(f"page_{read.unread}")
        return partial(findings_of, [read], Counter(), ())

    def _cited(self, blocks: Sequence[Block]) -> _Found:
        verifier = partial(Verifier, self._inquiry, self._query, now=self._workspace.now())
        return lambda removed: verifier({claim.id for claim in removed}).verify(blocks)

    def _read_pages(self, blocks: Sequence[Block]) -> _Found:
        exclude, seconds = self._query.exclude, self._seconds_left()
        if around := self._neighbourhood:
            leads, rejections = leads_in(blocks, None, exclude, around.is_wanted)
        else:
            leads, rejections = leads_in(blocks, self._domains, exclude)
        now = self._workspace.now()
        reader = PageReader(self._claude, self._inquiry.subject, now, self._usages.append)
        reads = read_side_by_side(leads, lambda lead: reader.read(lead, seconds))
        if has_failed(reads):
            raise _Trouble("pages_unread")
        return partial(findings_of, reads, rejections, exclude)

    def _tried_until_it_works(self) -> list[Block]:
        for attempt in range(1, TRIES):
            try:
                return self._search()
            except _Trouble as trouble:
                wait = _BACKOFF_SECONDS * attempt
                if not trouble.is_passing or wait >= self._seconds_left():
                    raise
                self._searcher.sleep(wait)
        return self._search()

    def _search(self) -> list[Block]:
        asked, blocks = self._question(), list[Block]()
        try:
            for _ in range(_MOST_PAUSES + 1):
                so_far: list[Said] = [{"role": "assistant", "content": blocks}] if blocks else []
                answer = self._complete([asked, *so_far])
                blocks = [*blocks, *answer.blocks]
                if answer.stop_reason != "pause_turn":
                    break
            else:
                raise _Trouble("too_many_steps")
            # Pages found and citations made before the length limit are as good as any.
            is_of_use = self._is_for_prices or any(block.get("citations") for block in blocks)
            if answer.stop_reason != "max_tokens" or not is_of_use:
                check_stop(answer.stop_reason)
        except ClaudeFault as fault:
            raise _Trouble(fault.code, fault.is_passing) from fault
        results = results_in(blocks)
        if not any(isinstance(result, list) for result in results):
            errors = [result["error_code"] for result in results if isinstance(result, dict)]
            is_passing = any(error in PASSING_ERRORS for error in errors)
            raise _Trouble("search_error" if errors else "no_search", is_passing)
        return blocks

    def _complete(self, messages: Sequence[Said]) -> Completion:
        """A refusal for blocked domains costs nothing, so it is not one of the tries."""
        while True:
            try:
                return self._claude.complete(self._call(messages))
            except DomainsBlocked as refusal:
                self._searcher.on_blocked(refusal.domains)
                left = tuple(one for one in self._domains if not refusal.names(one))
                if left in ((), self._domains):
                    raise _Trouble("sites_blocked") from refusal
                self._domains = left

    def _call(self, messages: Sequence[Said]) -> Call:
        check_caps(self._workspace, self._searcher.limits)
        while not self._reserve():
            self._searcher.sleep(_POLL_SECONDS)
        if (seconds := self._seconds_left()) <= 0:
            raise ClaudeFault("claude_timeout")
        self._has_called = True
        job: Job = "price_search" if self._is_for_prices else "search"
        system, search = prompt("shared.research.web", job), WebSearch(self._domains, seconds)
        if around := self._neighbourhood:
            system = prompt("shared.research.web", "neighbour_search")
            search = WebSearch(None, seconds, around.blocked(self._domains), near(around.subject))
        return Call(job, system, messages, self._usages.append, search=search)

    @again_if_stale
    def _reserve(self) -> bool:
        """False if there may be room once other queries' extra calls have ended."""
        inquiry = self._store.get(Inquiry, self._inquiry.id)
        queries = self._store.all(Query, inquiry.id)
        [own] = (query for query in queries if query.id == self._query.id)
        others = [query for query in queries if query is not own]
        if not inquiry.budget.covers([*(query.committed for query in others), self._used, A_CALL]):
            if self._seconds_left() > 0 and any(q.is_open and q.usage.tokens for q in others):
                return False
            raise _Trouble("over_budget")
        # A first call's room was kept at planning. Writing the inquiry makes the rest take turns.
        if self._has_called:
            self._store.commit(inquiry, own.but(usage=self._used))
        return True

    def _question(self) -> Said:
        query, inquiry = self._query, self._inquiry
        asked = {
            "search": query.text,
            "purpose": query.purpose,
            "place": inquiry.subject.place,
            "today": self._workspace.now().date().isoformat(),
            "exclude": query.exclude,
        }
        if inquiry.ticket.goals.order == "in_order":
            earlier = (q for q in self._store.all(Query, inquiry.id) if q.goal < query.goal)
            ids = [id_ for q in earlier for id_ in q.findings.claim_ids][:MOST_CLAIMS_A_SEARCH]
            found = filter(None, (self._store.find(Claim, id_) for id_ in ids))
            asked["earlierFindings"] = [claim.quote for claim in found if claim.origin == "web"]
        return from_user(json.dumps(asked, ensure_ascii=False))

    @again_if_stale
    def _keep(self, found: _Found) -> None:
        store, now = self._store, self._workspace.now()
        query = store.get(Query, self._inquiry.id, self._query.id)
        stored = {claim.id: claim for claim in store.all(Claim)}
        claims, findings = found([claim for claim in stored.values() if claim.is_removed])
        blocked = tuple(one for one in self._inquiry.domains if one not in self._domains)
        findings = findings.but(blocked_sites=blocked)
        earlier = store.find(CachedSearch, query.cache_key)
        expiries = (claim.expires_at for claim in claims)
        cached = CachedSearch(
            version=earlier.version if earlier else 0,
            id=query.cache_key,
            expires_at=min(expiries, default=now + LIFETIMES["nothing_found"]),
            searched_at=now,
            findings=findings,
        )
        renewed = []
        if query.reach == "listed":
            renewed = [c.but(version=stored.get(c.id, c).version) for c in claims]
        else:
            keep_found(store, self._inquiry.subject, claims, is_chosen=query.reach == "page")
        done = query.but(status="searched", findings=findings, usage=self._used)
        # If its ticket has closed without it, the answer that was given stands.
        settled = [done] if query.is_open else []
        store.commit(cached, *renewed, *settled)

    @again_if_stale
    def _fail(self, trouble: str) -> None:
        query = self._store.get(Query, self._inquiry.id, self._query.id)
        if query.is_open:
            spent = query.but(usage=self._used)
            self._store.commit(given_up(self._workspace, spent, trouble))

    def _seconds_left(self) -> float:
        assert self._query.until  # set when it was taken
        return (self._query.until - self._workspace.now()).total_seconds()
