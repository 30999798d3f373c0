"""What came of a ticket. It is worked out on reading, so that ages and removals are current."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from shared.core.model import Model
from shared.core.text import counted, listed
from shared.llm.models import Usage
from shared.research.claims import Claim, ClaimView, fresh
from shared.research.directory import directory
from shared.research.market.benchmarks import benchmarks_in, benchmarks_of
from shared.research.market.comparison import Comparison
from shared.research.market.overview import disagreements, doubts
from shared.research.market.records import Benchmark
from shared.research.market.words import stems
from shared.research.neighbours.neighbour import Neighbour
from shared.research.topics import TOPICS, Purpose
from shared.research.web.inquiry import Inquiry, Query, Rejection

Status = Literal["ok", "empty", "conflict", "failed"]

QUALITY_THRESHOLD = 0.3
_MOST_SITES_NAMED = 5

_TROUBLES = {
    "unfinished": "did not finish",
    "over_budget": "would have gone over this research's budget",
    "search_error": "met an error at the search service",
    "no_search": "came back without having searched",
    "pages_unread": "found pages, but could not read them",
    "sites_blocked": "was refused, as the sites to search block Claude's crawler",
    "claude_search_off": "needs web search, which whoever runs Shingle has to switch on",
    "page_blocked": "was refused, as that site blocks Claude's crawler",
    "page_not_opened": "failed, as the page would not open",
    "page_not_text": "failed, as that is a PDF or a picture, and not a page of text",
    "page_needs_browser": "failed, as that page shows nothing without a browser",
    "page_not_set_up": "failed, for a reason that whoever runs Shingle has to fix",
    "page_unavailable": "failed, as the page could not be read just now",
    "claude_timeout": "timed out",
    "total_cap_reached": "would have gone over what Shingle may spend today",
    "daily_cap_reached": "would have gone over today's allowance",
}
_REFINEMENTS: dict[Rejection | None, str] = {
    "no_citation": "Ask something narrower, which one page could answer.",
    "not_in_results": "Ask something narrower, which one page could answer.",
    "domain_not_allowed": "Add the sites of local competitors, so that Shingle may search them.",
    "gives_orders": "Search in other words, to reach other pages.",
    "excluded": "Exclude fewer words.",
    "removed": "Search in other words, to reach other pages.",
    "not_on_page": "Search in other words, to reach other pages.",
    "price_not_read": "Open the pages, and paste their prices into your market evidence.",
    None: "Try a more common name for the service, or add the sites of local competitors.",
}


class Quality(Model):
    found: int
    verified: int
    ratio: float
    threshold: float = QUALITY_THRESHOLD
    is_poor: bool
    rejections: dict[Rejection, int]
    refinement: str | None


class GoalOutcome(Model):
    question: str
    purpose: Purpose
    is_answered: bool
    has_failed: bool = False  # a search for it failed, so an answer may yet be there
    claim_ids: tuple[str, ...]  # the most useful first
    tried: tuple[str, ...]


class Capsule(Model):
    status: Status
    goals: tuple[GoalOutcome, ...]
    claims: tuple[ClaimView, ...]
    benchmarks: tuple[Benchmark, ...]
    caveats: tuple[str, ...]
    open_questions: tuple[str, ...]
    cost: Usage
    quality: Quality
    suggested: tuple[str, ...] = ()  # sellers that it found, whose prices wait for the owner

    @property
    def allows_another(self) -> bool:
        return (self.status != "ok" and not self.suggested) or self.quality.is_poor


@dataclass(frozen=True)
class Gathered:
    """An inquiry, its queries, and every claim about its subject."""

    inquiry: Inquiry
    queries: Sequence[Query]
    claims: Sequence[Claim]
    now: datetime
    waiting: Sequence[Neighbour] = ()

    def capsule(self) -> Capsule:
        goals = [self._outcome(number) for number in range(len(self.inquiry.ticket.goals.items))]
        ids = {id_ for goal in goals for id_ in goal.claim_ids}
        claims = [claim for claim in self.claims if claim.id in ids]
        comparison = Comparison(fresh(claims, self.now), self.inquiry.subject)
        benchmarks = self._in_the_market(ids) if self.page else benchmarks_in(comparison)
        if self.page:
            cited = ids.union(*(benchmark.claim_ids for benchmark in benchmarks))
            current = [claim for claim in fresh(self.claims, self.now) if claim.id in cited]
            comparison = Comparison(current, self.inquiry.subject)
        conflicts = list(disagreements(benchmarks))
        with_none: Status = "failed" if any(goal.has_failed for goal in goals) else "empty"
        return Capsule(
            status="conflict" if conflicts else "ok" if claims else with_none,
            goals=tuple(goals),
            claims=tuple(claim.view(self.now) for claim in claims),
            benchmarks=tuple(benchmarks),
            caveats=(*self.gaps(), *conflicts, *doubts(benchmarks, comparison)),
            open_questions=tuple(dict.fromkeys(g.question for g in goals if not g.is_answered)),
            cost=sum((query.usage for query in self.queries), Usage()),
            quality=self._quality(),
            suggested=self._suggested(self.queries),
        )

    @property
    def page(self) -> Query | None:
        """The query, where the owner gave one address to read."""
        return next((query for query in self.queries if query.reach == "page"), None)

    def _in_the_market(self, ids: set[str]) -> list[Benchmark]:
        """The benchmarks that these claims are in, as Market shows them."""
        whole = benchmarks_of(fresh(self.claims, self.now), self.inquiry.subject)
        return [benchmark for benchmark in whole if not ids.isdisjoint(benchmark.claim_ids)]

    def gaps(self) -> Iterator[str]:
        """What was not searched, not found or not new."""
        if skipped := [query for query in self.queries if query.status == "not_searched"]:
            yield (
                "The guided engine does not search the web. To see what others do, "
                f"look up {_quoted(skipped[:2])}, and add the prices that you find."
            )
        failed = [query for query in self.queries if query.has_failed]
        for trouble in dict.fromkeys(query.trouble for query in failed):
            why = _TROUBLES.get(trouble or "unfinished", "failed, as Claude could not answer")
            yield f"Research on {_quoted([q for q in failed if q.trouble == trouble])} {why}."
        yield from self._sites_left_out()
        if ages := self._ages(failed):
            yield f"In its place is earlier research from {ages}, which may be out of date."
        if ages := self._ages([query for query in self.queries if query.status == "reused"]):
            yield f"This reuses research from {ages}."
        for number, goal in enumerate(self.inquiry.ticket.goals.items):
            yield from self._shortfall(number, TOPICS[goal.purpose].heading.lower())

    @property
    def has_failed_on_prices(self) -> bool:
        return any(query.has_failed for query in self.queries if query.purpose == "pricing")

    def _suggested(self, queries: Sequence[Query]) -> tuple[str, ...]:
        ids = {id_ for query in queries for id_ in query.findings.claim_ids}
        return tuple(one.address for one in self.waiting if any(c.id in ids for c in one.found))

    def _sites_left_out(self) -> Iterator[str]:
        found = [query.findings for query in self.queries]
        # The directory's own sites are the operator's concern, and are logged.
        blocked = {s for one in found for s in one.blocked_sites if not directory().lists(s)}
        if sites := sorted(blocked.union(*(one.unread_sites for one in found))):
            yield (
                f"Shingle could not read pages on {listed(sites[:_MOST_SITES_NAMED])}. "
                "If you can see prices there, paste them into your market evidence."
            )

    def _shortfall(self, number: int, topic: str) -> Iterator[str]:
        outcome, wanted = self._outcome(number), self.inquiry.ticket.success
        looked = [
            q for q in self.queries if q.goal == number and q.status in ("searched", "reused")
        ]
        claims = [claim for claim in self.claims if claim.id in outcome.claim_ids]
        if outcome.has_failed:
            return  # its failure has been named
        if self._suggested(looked):
            return  # more was found, and waits for the owner
        if looked and not outcome.is_answered:
            yield f"Nothing citable was found on {topic}. Shingle tried {_quoted(looked)}."
        elif looked and len(claims) < wanted.least_results:
            yield f"There is little on {topic}: {counted(len(claims), 'finding')}."
        elif looked and wanted.keywords and not any(map(self._keywords_in, claims)):
            yield f"No finding on {topic} mentions {listed(wanted.keywords, 'or')}."

    def _outcome(self, number: int) -> GoalOutcome:
        goal = self.inquiry.ticket.goals.items[number]
        # Two goals with one purpose share its angles, which are searched only once.
        own = [query for query in self.queries if query.goal == number]
        queries = own or [query for query in self.queries if query.purpose == goal.purpose]
        found = {id_ for query in queries for id_ in query.findings.claim_ids}
        is_about_prices = goal.purpose == "pricing"
        pasted = (claim for claim in fresh(self.claims, self.now) if claim.origin == "owner")
        if all(query.reach != "page" for query in queries):
            found |= {claim.id for claim in pasted if claim.topic == goal.purpose}
        claims = [claim for claim in self.claims if claim.id in found]
        claims.sort(key=lambda c: (bool(c.prices) != is_about_prices, -self._keywords_in(c)))
        answers = [c for c in fresh(claims, self.now) if c.prices or not is_about_prices]
        return GoalOutcome(
            question=goal.question,
            purpose=goal.purpose,
            is_answered=bool(answers),
            has_failed=not answers and any(query.has_failed for query in queries),
            claim_ids=tuple(claim.id for claim in claims),
            tried=tuple(query.text for query in queries if query.status != "not_searched"),
        )

    def _keywords_in(self, claim: Claim) -> int:
        return len(stems(*self.inquiry.ticket.success.keywords) & stems(claim.quote, claim.title))

    def _ages(self, queries: Sequence[Query]) -> str:
        ids = {id_ for query in queries for id_ in query.findings.claim_ids}
        ages = [claim.view(self.now) for claim in self.claims if claim.id in ids]
        return max(ages, key=lambda view: view.age_days).age_in_words if ages else ""

    def _quality(self) -> Quality:
        rejections = sum((Counter(query.findings.rejections) for query in self.queries), Counter())
        verified = sum(query.findings.verified for query in self.queries)
        found = verified + rejections.total()
        ratio = verified / found if found else 0
        commonest = max(rejections, key=rejections.__getitem__, default=None)
        is_all_lost = all(query.has_failed for query in self.queries)  # no wording would help
        is_poor = ratio < QUALITY_THRESHOLD
        return Quality(
            found=found,
            verified=verified,
            ratio=round(ratio, 2),
            is_poor=is_poor,
            rejections=rejections,
            refinement=_REFINEMENTS[commonest] if is_poor and not is_all_lost else None,
        )


def _quoted(queries: Sequence[Query]) -> str:
    return listed([f"“{query.text}”" for query in queries])
