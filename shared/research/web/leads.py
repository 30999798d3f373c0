"""Which of a search's results are worth opening, and what came of opening them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context

from shared.llm.calls import Block
from shared.research.addresses import host_of, is_within, page_of, site_of
from shared.research.web.citations import is_cut, results_in
from shared.research.web.inquiry import Rejection
from shared.research.web.reading import Lead, PageRead
from shared.research.web.text import holds_words, sanitised

MOST_PAGES = 5  # with their search, they have to fit in the budget's A_CALL
_PAGES_OF_A_SITE = 2  # one site is one source, however many of its pages agree


def leads_in(
    blocks: Sequence[Block],
    domains: Sequence[str] | None,
    exclude: Sequence[str] = (),
    is_wanted: Callable[[str, str], bool] = lambda _url, _title: True,
) -> tuple[list[Lead], Counter[Rejection]]:
    """Cited pages first, and then the other results. With no `domains`, any site will do."""
    results = (page for found in results_in(blocks) if isinstance(found, list) for page in found)
    pages = {page["url"]: page for page in results}
    passages, rejections = defaultdict[str, list[str]](list), Counter[Rejection]()
    for citation in (one for block in blocks for one in block.get("citations") or ()):
        if citation.get("url") in pages:
            passages[citation["url"]].append(_passage(citation.get("cited_text") or ""))
        else:
            rejections["not_in_results"] += 1
    leads, sites = dict[str, Lead](), Counter[str | None]()
    for url in dict.fromkeys([*passages, *pages]):
        host, title = host_of(url), pages[url].get("title") or ""
        if not host or not (domains is None or is_within(host, domains)):
            rejections["domain_not_allowed"] += 1
        elif any(holds_words(word, title) for word in exclude):
            rejections["excluded"] += 1
        elif not is_wanted(url, title):
            continue
        elif page_of(url) not in leads and sites[site_of(host)] < _PAGES_OF_A_SITE:
            sites[site_of(host)] += 1
            published = sanitised(pages[url].get("page_age") or "", 40) or None
            leads[page_of(url)] = Lead(url, title, published, tuple(passages[url]))
    return list(leads.values())[:MOST_PAGES], rejections


def read_side_by_side(leads: Sequence[Lead], read: Callable[[Lead], PageRead]) -> list[PageRead]:
    with ThreadPoolExecutor(MOST_PAGES) as pool:
        # Each takes the caller's context, so that its log lines have the same ids.
        reads = [pool.submit(copy_context().run, read, lead) for lead in leads]
    return [one.result() for one in reads]


def _passage(cited: str) -> str:
    return f"{cited.rstrip('.… ')}..." if is_cut(cited) else cited
