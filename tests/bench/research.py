"""Searches side by side, the cache, and the most that a build's research can cost."""

import time

import httpx2

from shared.catalog.answering import load_profile
from shared.research.web.budget import A_CALL, MOST_QUERIES, Budget
from shared.research.web.coordinator import Request, start_research
from shared.research.web.inquiry import Inquiry
from shared.research.web.leads import MOST_PAGES
from shared.research.web.ticket import Ticket
from tests.bench.chat import UNLIMITED
from tests.bench.measuring import Result, local_stack, medians, ratio, timed
from tests.claude.searches import A_PRICE_QUERY, LOCAL_PRICES, found, searches, ticket
from tests.claude.server import KEY, scripted_claude
from tests.owners import Owner
from tests.samples import ANSWERS

A_SEARCH, A_PAGE_CALL = 3, 2  # seconds: a page takes a fetch, and then a copy


def research(stack, owner, count):
    """From the ticket to its close, where it has room for `count` searches."""
    services = stack.services
    workspace = services.workspace(owner.get("/v1/me")["tenantId"], "owner", "bench")
    queries = [{"goal": 1, "text": f"price {n}", "exclude": []} for n in range(count)]
    wanted, budget = (
        Ticket.model_validate(ticket(queries=queries)),
        Budget(tokens=count * A_CALL.tokens),
    )
    answers = load_profile(workspace.store).answers
    request = Request(workspace.request_id, wanted, answers, "claude", budget=budget)
    start_research(workspace, services.researcher, request, services.config)
    while not workspace.store.get(Inquiry, request.id).is_closed:
        time.sleep(0.05)


def measure():
    with (
        scripted_claude() as claude,
        local_stack(engine="claude", key=KEY, model_url=claude.url, limits=UNLIMITED) as stack,
        httpx2.Client(base_url=stack.url, trust_env=False) as http,
    ):
        claude.otherwise = lambda _: found(*LOCAL_PRICES, delay=A_SEARCH)
        claude.web.delay = A_PAGE_CALL

        def new_owner():
            owner = Owner(http)
            owner.answer(ANSWERS)
            return owner

        def afresh(count):
            owner, before = new_owner(), len(searches(claude))
            seconds = timed(lambda: research(stack, owner, count))
            assert len(searches(claude)) == before + count
            return seconds

        eight, one = medians(5, lambda: afresh(MOST_QUERIES), lambda: afresh(1))
        yield ratio("Eight searches / one, each through the queue", eight, one, 1.5)
        yield ratio("Eight searches / the calls' own 7 s", eight, A_SEARCH + 2 * A_PAGE_CALL, 1.5)

        research(stack, owner := new_owner(), MOST_QUERIES)
        claude.requests.clear()
        research(stack, owner, MOST_QUERIES)
        yield Result("Model calls in a repeat", len(claude.requests), 0, "", "")

    cap = Budget().cap
    basis = f"{cap.input_tokens:,} tokens in, {cap.output_tokens:,} out, {cap.searches} searches"
    yield Result("A build's research at its caps", float(cap.cost) * 100, 50, basis, "¢")
    basis = f"a search and {MOST_PAGES} pages, each fetched and copied"
    most = float(A_CALL.cost) * 100
    yield Result(
        "A search for prices at its caps", float(A_PRICE_QUERY.cost) * 100, most, basis, "¢"
    )
