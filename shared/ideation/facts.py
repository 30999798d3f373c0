"""An idea's market and its claims, and the findings that code draws without being told."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from shared.business.answers import Answers
from shared.business.workspace import Workspace
from shared.catalog.answering import load_profile
from shared.core.money import show
from shared.core.text import shortened
from shared.ideation.confidence import ASPECTS, Aspect, clarity_of
from shared.ideation.findings import Risk, Severity, Support
from shared.ideation.idea import Idea
from shared.ideation.pay import Pay, Verdict, can_it_pay
from shared.ideation.person import Person
from shared.research.claims import Claim, bearing_on, fresh
from shared.research.market.benchmarks import benchmarks_of
from shared.research.market.records import Benchmark
from shared.research.subject import Subject, subject_of
from shared.research.web.failures import FailedResearch

# Finding others who sell it shows that there is a market, and never that it is full.
SELLERS = ("competitors", "pricing")
_EVERYWHERE = "the world"
_CLEAR: tuple[Aspect, ...] = ("problem", "customer", "solution")
_SHORT_BY: dict[Verdict, Severity] = {
    "only_at_the_top": "medium",
    "falls_short": "high",
    "far_short": "critical",
}


@dataclass(frozen=True)
class OwnerFacts:
    """What is stored of the owner that bears on any idea of theirs."""

    person: Person
    business: Answers
    claims: Sequence[Claim]
    now: datetime
    failed: Sequence[FailedResearch] = ()

    @classmethod
    def load(cls, workspace: Workspace) -> "OwnerFacts":
        person, profile = workspace.store.find(Person) or Person(), load_profile(workspace.store)
        claims, failed = workspace.store.all(Claim), workspace.store.all(FailedResearch)
        return cls(person, profile.answers, claims, workspace.now(), failed)


@dataclass(frozen=True)
class IdeaFacts:
    idea: Idea
    owner: OwnerFacts

    @property
    def place(self) -> str | None:
        return self.idea.own.place or self.owner.person.place

    @property
    def is_local(self) -> bool:
        return self.idea.narrowing.geography in (None, "local")

    @cached_property
    def answers(self) -> Answers:
        is_global = self.idea.narrowing.geography == "global"
        return self.idea.as_answers(_EVERYWHERE if is_global else self.place)

    @cached_property
    def subject(self) -> Subject:
        """The Market page's evidence counts too, unless it is another business's."""
        is_shared = self.owner.business.business_type in (None, self.idea.candidate.trade)
        pasted = (f"idea {self.idea.id}", *self.idea.researched, *([None] if is_shared else []))
        return subject_of(self.answers).but(pasted=pasted)

    @cached_property
    def claims(self) -> dict[str, Claim]:
        """Expired ones included."""
        return {claim.id: claim for claim in bearing_on(self.owner.claims, self.subject)}

    @cached_property
    def current(self) -> list[Claim]:
        return fresh(self.claims.values(), self.owner.now)

    @cached_property
    def benchmarks(self) -> list[Benchmark]:
        return [b for b in benchmarks_of(self.current, self.subject) if b.relation != "other"]

    @property
    def has_research_failed(self) -> bool:
        """Under the trade and the place that it was last researched as, or has now."""
        scopes = (self.subject.scope, *self.idea.researched[-1:])
        return any(one.scope in scopes for one in self.owner.failed)

    @property
    def unweighed(self) -> list[Claim]:
        weighed = {one.claim_id for one in self.risks} | {one.claim_id for one in self.supports}
        return [claim for claim in self.current if claim.id not in weighed]

    @cached_property
    def pay(self) -> Pay:
        return can_it_pay(self.idea, self.benchmarks)

    @cached_property
    def risks(self) -> list[Risk]:
        """A risk outlasts its claim's freshness, so that time alone never improves an idea."""
        held = (r for r in self.idea.risks if r.claim_id is None or r.claim_id in self.claims)
        return [*held, *(found for found in self._drawn if isinstance(found, Risk))]

    @cached_property
    def supports(self) -> list[Support]:
        current = {None, *(claim.id for claim in self.current)}
        doubted = {risk.claim_id for risk in self.idea.risks}
        priced = {id_ for benchmark in self.benchmarks for id_ in benchmark.claim_ids}
        sellers = (
            Support(part="market", why="Someone already sells this.", claim_id=claim.id)
            for claim in self.current
            if claim.id not in doubted
            and (claim.id in priced or (claim.prices and claim.scope == self.subject.pasted[0]))
        )
        held = (support for support in self.idea.supports if support.claim_id in current)
        return [*held, *sellers, *(found for found in self._drawn if isinstance(found, Support))]

    @cached_property
    def _drawn(self) -> list[Risk | Support]:
        return [*self._of_clarity(), *self._of_capital(), *self._of_pay()]

    def _of_clarity(self) -> Iterator[Risk | Support]:
        for aspect in _CLEAR:
            words, label = getattr(self.idea.candidate, aspect), ASPECTS[aspect].label.lower()
            clarity = clarity_of(words)
            if clarity == "specific":
                yield Support(part="clarity", why=f"The {label} is specific.", words=words)
            elif clarity == "vague":
                why = f"The {label} is vague."
                yield Risk(kind="too_vague", severity="medium", why=why, words=words)

    def _of_capital(self) -> Iterator[Risk | Support]:
        cost, capital = self.idea.candidate.start_up_cost, self.idea.own.capital
        if cost is None or capital is None:
            return
        currency = self.subject.currency
        words = (
            f"It takes {show(cost, currency)} to start, and I can put in {show(capital, currency)}."
        )
        if cost <= capital:
            yield Support(part="resources", why="Your money covers the start.", words=words)
        else:
            severity: Severity = "critical" if cost > 3 * capital else "high"
            why = f"Starting takes {show(cost - capital, currency)} more than you have."
            yield Risk(kind="resource_mismatch", severity=severity, why=why, words=words)

    def _of_pay(self) -> Iterator[Risk | Support]:
        why, ids = shortened(self.pay.summary, 300), self.pay.claim_ids
        if self.pay.verdict == "pays":
            yield Support(part="resources", why=why, claim_id=ids[0])
        elif severity := _SHORT_BY.get(self.pay.verdict):
            for claim_id in ids:
                yield Risk(kind="unrealistic", severity=severity, why=why, claim_id=claim_id)
