"""Answers to a web search, in the blocks that the real API sends."""

import json
from dataclasses import dataclass

from shared.llm.models import JOBS, Usage
from shared.research.web.budget import A_CALL
from shared.research.web.leads import MOST_PAGES
from shared.research.web.reading import PAGE_TOKENS
from tests.claude.server import Answer

CITED = 150  # characters
NAVIGATION = (
    "Skip to content Home About Us Services Gallery Reviews Gift Cards FAQ Blog Contact Log In "
    "Book Now Menu Close Home About Us Services Gallery Reviews Gift Cards FAQ Blog Contact"
)
# With room for the prompts, the tool and the owner's services.
A_PAGE = sum(
    (
        Usage(input_tokens=PAGE_TOKENS + 5_000, output_tokens=JOBS[job].max_tokens).priced(job)
        for job in ("fetch", "rows")
    ),
    Usage(),
)
A_PRICE_QUERY = sum(
    [A_PAGE] * MOST_PAGES,
    A_CALL.but(output_tokens=JOBS["price_search"].max_tokens).priced("price_search"),
)


@dataclass
class Page:
    url: str
    quote: str
    title: str = "Headshots in Pittsburgh"
    says: str = ""  # the model's sentence, by default the quote
    is_returned: bool = True  # otherwise it is cited, but not among the results
    text: str | dict | None = None  # what a fetch gives, by default the quote, or its error


def seller(url, text, title="Headshots in Pittsburgh"):
    """As most real pages come: cited by its navigation, with its prices further down."""
    return Page(url, NAVIGATION, title, "It lists its prices.", text=f"{NAVIGATION}\n{text}")


# Three sites that agree on the sample owner's "Mini", above the price that reaches their goal.
LOCAL_PRICES = [
    Page("https://www.thumbtack.com/pa/pittsburgh", "A mini session is $240 to $300."),
    Page("https://www.yelp.com/costs/headshots", "Expect $260 for a quick mini session."),
    Page("https://www.forbes.com/headshots", "Mini sessions run from $250 to $320 downtown."),
]
FINDINGS = {
    "pricing": LOCAL_PRICES,
    "competitors": [Page("https://www.yelp.com/biz/a", "Most studios include two outfits.")],
    "marketing": [Page("https://www.hubspot.com/b", "Referrals bring in the steadiest work.")],
    "trends": [Page("https://www.inc.com/c", "Outdoor backdrops are replacing grey ones.")],
}


def found(*pages, **more):
    results = [
        {"type": "web_search_result", "url": p.url, "title": p.title, "encrypted_content": "x"}
        | {"page_age": "December 1, 2026"}
        for p in pages
        if p.is_returned
    ]
    texts = {page.url: page.quote if page.text is None else page.text for page in pages}
    return Answer(search=results, cited=[_cited(page) for page in pages], pages=texts, **more)


def search_error(code):
    return Answer(
        "I could not search.", search={"type": "web_search_tool_result_error", "error_code": code}
    )


def search_in(request):
    """What a request was asked to search for, or None if it is no search."""
    if any(tool.get("name") == "web_search" for tool in request.get("tools", [])):
        return json.loads(request["messages"][0]["content"][0]["text"])
    return None


def searches(claude):
    return [asked for request in claude.requests if (asked := search_in(request))]


def researcher(request):
    return found(*FINDINGS.get(search_in(request)["purpose"], ()))


def ticket(question="What do others charge?", purpose="pricing", **changes):
    """As a guide would write it. Each change is merged into the part that it names."""
    parts = {
        "reuse": {"reasoning": "Nothing is known.", "decision": "search_afresh", "confidence": 0.9},
        "goals": {
            "reasoning": "One thing.",
            "items": [{"question": question, "purpose": purpose}],
            "order": "side_by_side",
            "confidence": 0.9,
        },
        "success": {"keywords": [], "leastResults": 1, "freshnessDays": 30, "confidence": 0.9},
        "plan": "Search.",
        "assumptions": [],
        "risks": [],
        "queries": [],
    }
    return parts | {
        n: parts.get(n, {}) | c if isinstance(c, dict) else c for n, c in changes.items()
    }


def _cited(page):
    citation = {"type": "web_search_result_location", "url": page.url, "title": page.title}
    cut = page.quote if len(page.quote) <= CITED else f"{page.quote[:CITED]}..."
    return page.says or page.quote, citation | {"cited_text": cut, "encrypted_index": "x"}
