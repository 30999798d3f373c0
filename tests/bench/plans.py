"""100 packages against 10, through the API of a running stack and as arithmetic alone."""

import httpx2

from shared.core.documents import parse
from shared.pricing.plan import PlanRequest, answer_request
from tests.bench.measuring import local_stack, medians, ratio, timed
from tests.owners import Owner
from tests.samples import many_segments, many_services


def samplers(http, segments):
    owner = Owner(http)
    proposal = owner.propose(
        currentServices=many_services(10), customerSegments=many_segments(segments)
    )
    fields = ("name", "hours", "price", "currentPrice")
    request = proposal["terms"] | {
        "packages": [{f: p[f] for f in fields} for p in proposal["packages"]]
    }

    def served():
        owner.ok("POST", "/v1/pricing/plan", request)
        owner.get(f"/v1/proposals/{proposal['id']}")

    return lambda: timed(served), lambda: timed(lambda: answer_request(parse(PlanRequest, request)))


def measure():
    with local_stack() as stack, httpx2.Client(base_url=stack.url, trust_env=False) as http:
        times = medians(30, *samplers(http, 10), *samplers(http, 1))
    yield ratio("Plan and proposal over HTTP, 100 / 10 packages", times[0], times[2], 12)
    yield ratio("Plan arithmetic alone, 100 / 10 packages", times[1], times[3], 12)
