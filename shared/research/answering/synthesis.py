"""The answer to the owner, in Markdown. Code writes it, so it says only what the capsule holds."""

from collections.abc import Iterator, Sequence
from urllib.parse import quote

from shared.core.text import as_text, capitalised, counted, listed
from shared.research.answering.capsule import Capsule, GoalOutcome
from shared.research.claims import ClaimView
from shared.research.market.records import Benchmark
from shared.research.topics import TOPICS

_POINTS = 6  # across all topics, which keeps it near 500 tokens
_CAVEATS = 4
_SOURCES_A_POINT = 3
_LONGEST_QUESTION = 120
_NOTHING_TO_CITE = "I have nothing on this that I can cite, so I will not guess."
_FAILED = "The research failed, so it says nothing about your market either way."
_LITTLE_FOUND = (
    "Finding little is not good news or bad. It may be a new opening, people may use other words "
    "for it, or only asking customers will tell."
)


def synthesis_of(capsule: Capsule, searched_for_idea: Sequence[str] | None = None) -> str:
    claims = {claim.id: claim for claim in capsule.claims}
    sections: dict[str, list[str]] = {}
    goals = [goal for goal in capsule.goals if goal.claim_ids]
    for goal in goals:
        said = {point for points in sections.values() for point in points}
        new = [point for point in _points(goal, capsule, claims) if point not in said]
        heading = TOPICS[goal.purpose].heading
        sections.setdefault(heading, []).extend(new[: max(_POINTS // len(goals), 1)])
    parts = [section(heading, points) for heading, points in sections.items() if points]
    has_failed = any(goal.has_failed for goal in capsule.goals)
    if capsule.suggested:
        sites = listed([as_text(address) for address in capsule.suggested])
        parts.append(f"I found prices on {sites}. They count only once you accept them.")
    if not parts:
        parts.append(_FAILED if has_failed else _NOTHING_TO_CITE)
    unanswered = [_unanswered(goal) for goal in capsule.goals if not goal.is_answered]
    parts.append(section("Not answered", list(dict.fromkeys(unanswered))))
    parts.append(section("Bear in mind", [as_text(c) for c in capsule.caveats[:_CAVEATS]]))
    if searched_for_idea is None:
        parts.append(f"**Next:** {_next_step(capsule)}")
    elif searched_for_idea and not has_failed and len(goals) * 2 < len(capsule.goals):
        parts += [section("What I searched", [*map(as_text, searched_for_idea)]), _LITTLE_FOUND]
    return "\n\n".join(part for part in parts if part)


def _points(goal: GoalOutcome, capsule: Capsule, claims: dict[str, ClaimView]) -> Iterator[str]:
    covered: set[str] = set()
    for benchmark in capsule.benchmarks if goal.purpose == "pricing" else ():
        if benchmark.relation != "other" and set(benchmark.claim_ids) & set(goal.claim_ids):
            covered.update(benchmark.claim_ids)
            yield _range(benchmark, claims)
    for claim in (claims[id_] for id_ in goal.claim_ids if id_ not in covered):
        old = f"As of {claim.age_in_words}, and perhaps no longer so: " if claim.is_expired else ""
        yield f"{old}{as_text(capitalised(claim.statement))} ({citation_of(claim)})"


def _range(benchmark: Benchmark, claims: dict[str, ClaimView]) -> str:
    cited = [citation_of(claims[voice.claim_ids[0]]) for voice in benchmark.sources]
    return (
        f"{as_text(capitalised(benchmark.service))}: {benchmark.shown()}, from "
        f"{counted(len(cited), 'source')}, with {benchmark.confidence} confidence "
        f"({listed(cited[:_SOURCES_A_POINT])})"
    )


def citation_of(claim: ClaimView) -> str:
    name = claim.source_in_words
    link = f"[{name}]({quote(claim.url, safe=':/?#@!$&+,;=%')})" if claim.url else name
    return f"{link}, {claim.age_in_words}" if claim.age_days else link


def _unanswered(goal: GoalOutcome) -> str:
    question = goal.question
    if len(question) > _LONGEST_QUESTION:
        question = f"{question[:_LONGEST_QUESTION]}…"
    why = " (the research failed)" if goal.has_failed else ""
    return f"{TOPICS[goal.purpose].heading}: {as_text(question)}{why}"


def section(heading: str, points: Sequence[str]) -> str:
    return "\n".join([f"**{heading}**", *(f"- {point}" for point in points)]) if points else ""


def _next_step(capsule: Capsule) -> str:
    about_prices = [goal for goal in capsule.goals if goal.purpose == "pricing"]
    if capsule.suggested:
        return "Open Market to see those prices, and accept the sellers that are like you."
    if any(goal.has_failed for goal in capsule.goals):
        return "Ask me again later, or add any prices that you have seen to your market evidence."
    if capsule.status == "empty" or any(not goal.is_answered for goal in about_prices):
        return (
            "What do others near you charge? Add any prices that you have seen to your market "
            "evidence, or add competitors' sites and ask me again."
        )
    if capsule.status == "conflict":
        return "Open the sources that disagree, and remove any that is not like your work."
    if about_prices and all(benchmark.needs_review for benchmark in capsule.benchmarks):
        return "Add a price that you have seen yourself, so that there is a second source."
    return "Open the sources to check that they fit you. Your next proposal will draw on them."
