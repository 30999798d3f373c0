"""The API's own search and fetch tools, and its refusal of sites that block its crawler."""

import re
from collections.abc import Sequence
from dataclasses import asdict

from shared.llm.calls import Block, Call, WebSearch
from shared.llm.faults import ClaudeFault

PASSING_ERRORS = ("unavailable", "too_many_requests")  # of either tool: worth another try
_ONCE = {"max_uses": 1, "allowed_callers": ["direct"]}
# "... not accessible to our user agent: ['a.com', 'b.com']. Read more: https://..."
_BLOCKED = re.compile(r"not accessible to our user agent:?(.*?)(?:\]|Read more|$)", re.DOTALL)


class DomainsBlocked(ClaudeFault):
    """One such domain among those allowed makes the API refuse the whole request."""

    def __init__(self, domains: Sequence[str]) -> None:
        super().__init__("claude_rejected_request")
        self.domains = tuple(domains)

    def names(self, listed: str) -> bool:
        """Whether it names this domain, one of its subdomains or its parent."""
        pairs = ((f".{listed}", f".{named}") for named in self.domains)
        return any(one.endswith(other) or other.endswith(one) for one, other in pairs)


def blocked_in(error_body: object) -> list[str]:
    named = _BLOCKED.search(str(error_body))
    return re.findall(r"(?:[a-z0-9-]+\.)+[a-z0-9-]+", named[1].lower()) if named else []


def web_tool_of(call: Call) -> Block | None:
    if call.search:
        return {"type": "web_search_20260318", "name": "web_search", **_ONCE, **_where(call.search)}
    if fetch := call.fetch:
        limits = {"allowed_domains": [fetch.domain], "max_content_tokens": fetch.most_tokens}
        return {"type": "web_fetch_20260318", "name": "web_fetch", **_ONCE, **limits}
    return None


def _where(search: WebSearch) -> Block:
    where: Block = {}
    if search.domains is not None:
        where["allowed_domains"] = list(search.domains)
    elif search.blocked:  # the API takes one list or the other
        where["blocked_domains"] = list(search.blocked)
    if search.near:
        known = {part: name for part, name in asdict(search.near).items() if name}
        where["user_location"] = {"type": "approximate", **known}
    return where
