"""The list of ideas and the Market page, at ten times the usual data."""

from itertools import cycle, islice, product

import httpx2

from tests.bench.measuring import local_stack, medians, ratio, timed
from tests.ideation.people import PRICES, WALKS
from tests.owners import Chat, Owner
from tests.samples import ANSWERS

ROOMS = ("Kitchen", "Bathroom", "Garage", "Loft", "Cellar", "Porch", "Study", "Shed", "Hall", "Gym")
JOBS = ("polish", "scrub", "steam", "tidy", "dusting", "rinse", "wax", "seal", "airing", "sweep")
SOLD = [f"{room} {job}" for room, job in product(ROOMS, JOBS)]
KINDS = ("", "express ", "eco ", "winter ", "luxury ", "gentle ")
A_PASTE, A_FULL_LINE = 30, 20
FIGURES = cycle(range(10, 41))  # so that each change is one


def with_ideas(http, count):
    """Each has its numbers and three prices of its own."""
    owner = Owner(http)
    for number in range(count):
        path = f"/v1/ideas/{Chat(owner, 'ideation').state['idea']['id']}"
        candidate = WALKS | {"trade": f"dog walking {number}", "hoursPerSale": 1}
        own = {"place": "Leeds", "hoursPerWeek": 30}
        owner.ok("PATCH", path, {"candidate": candidate, "self": own, "need": "£1,200 a month"})
        owner.ok("POST", f"{path}/evidence", {"text": PRICES})
        owner.ok("POST", f"{path}/discard")
    return owner


def with_market(http, services, lines):
    """Competitors list the owner's services, and five other kinds of each."""
    owner, sold = Owner(http), SOLD[:services]
    listed = [{"name": name, "price": 60, "hours": 1} for name in sold]
    owner.answer(ANSWERS | {"businessType": "house cleaner", "currentServices": listed})
    names = [f"{kind}{name}".capitalize() for name in sold for kind in KINDS]
    prices = (f"{names[n * 7 % len(names)]} ${40 + n % 37}" for n in range(lines * A_FULL_LINE))
    for seller in range(lines // A_PASTE):
        text = "\n".join(" · ".join(islice(prices, A_FULL_LINE)) for _ in range(A_PASTE))
        for half in (text.splitlines()[:15], text.splitlines()[15:]):
            seen = {"text": "\n".join(half), "url": f"seller{seller}.com"}
            owner.ok("POST", "/v1/market/evidence", seen)
    return owner


def reading(path, owners, before=lambda _owner: None):
    def sample(owner):
        before(owner)
        return timed(lambda: owner.send("GET", path).raise_for_status())

    return medians(15, *(lambda owner=owner: sample(owner) for owner in owners))


def chat_about_an_idea(owner):
    Chat(owner, "ideation").say(f"I love dogs, {next(FIGURES)} hours a week")


def change_an_answer(owner):
    owner.answer({"weeksPerYear": next(FIGURES)})


def change_a_service(owner):
    first, *rest = owner.get("/v1/interview")["answers"]["currentServices"]
    owner.answer({"currentServices": [first | {"hours": next(FIGURES)}, *rest]})


def measure():
    with (
        local_stack() as stack,
        httpx2.Client(base_url=stack.url, timeout=300, trust_env=False) as http,
    ):
        owners = with_ideas(http, 50), with_ideas(http, 5)
        yield ratio("The list of ideas, 50 / 5", *reading("/v1/ideas", owners), 2)
        first = reading("/v1/ideas", owners, chat_about_an_idea)
        yield ratio("The same, first read after a chat turn", *first, 2)
        owners = with_market(http, 100, 300), with_market(http, 10, 30)
        title = "Market, 100 services and 300 full lines / 10 and 30"
        yield ratio(title, *reading("/v1/market", owners), 2)
        first = reading("/v1/market", owners, change_an_answer)
        yield ratio("The same, first read after an answer changes", *first, 2)
        first = reading("/v1/market", owners, change_a_service)
        yield ratio("The same, first read after a service changes", *first, 2)
