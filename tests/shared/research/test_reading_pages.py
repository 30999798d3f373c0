"""From a search's results to prices that count, with Claude's answers given directly."""

import json
from datetime import UTC, datetime

import pytest

from shared.business.service import Service
from shared.llm.calls import Completion
from shared.llm.faults import ClaudeFault
from shared.llm.models import Usage
from shared.llm.web_tools import DomainsBlocked
from shared.research.market.comparison import Comparison
from shared.research.market.matches import matches_in
from shared.research.subject import Sold, Subject
from shared.research.web.budget import A_CALL
from shared.research.web.findings import has_failed
from shared.research.web.leads import leads_in
from shared.research.web.reading import Lead, PageRead, PageReader
from shared.research.web.ticket import best_earners
from tests.claude.searches import A_PRICE_QUERY, Page, found
from tests.claude.web import row

URL = "https://www.paws.co.uk/prices"
NAMES = ("Full groom, small dog", "Walk (60 min)", "Block of 10", "Teeth")
SUBJECT = Subject(
    trade="dog grooming",
    place="Leeds",
    currency="GBP",
    services=tuple(Sold(name=name, per="job", id=name) for name in NAMES),
)
WORKS = row("The Works £40", "The Works", "£40")


def fetched(text, url=URL, kind="text"):
    document = {"source": {"type": kind, "data": text}}
    return {"type": "web_fetch_result", "url": url, "content": document}


class Answering:
    def __init__(self, result, written, stop):
        self.result, self.written, self.stop = result, written, stop

    def complete(self, call):
        if not call.fetch:
            return Completion([{"type": "text", "text": self.written}], self.stop, Usage())
        if isinstance(self.result, Exception):
            raise self.result
        block = {"type": "web_fetch_tool_result", "content": self.result}
        return Completion([block], "max_tokens", Usage())


def read(result, *rows, lead=None, cut=None, **options):
    written = json.dumps({"rows": rows})[:cut]
    claude = Answering(result, written, "max_tokens" if cut else "end_turn")
    reader = PageReader(claude, SUBJECT, datetime(2026, 1, 1, tzinfo=UTC), print, **options)
    return reader.read(lead or Lead(URL), 30)


@pytest.mark.parametrize(
    ("name", "price", "like", "status"),
    [
        ("The Works", "£40", 1, "sure"),
        ("Hour's stroll", "£15", 2, "sure"),
        ("Full groom, large dog", "£60", 1, "unsure"),
        ("Walk 30 min", "£10", 2, "unsure"),
        ("Block of 5", "£70", 3, "unsure"),
        ("Teeth", "+£8", 4, "unsure"),
        ("The Works", "£40", 99, "unsure"),
    ],
)
def test_the_models_match_stands_unless_the_names_plainly_differ(name, price, like, status):
    words = f"{name} {price}"
    claims = read(fetched(words), row(words, name, price, like)).claims
    [match] = matches_in(Comparison(claims, SUBJECT))
    assert match.status == status


@pytest.mark.parametrize(
    ("result", "why"),
    [
        ({"error_code": "url_not_accessible"}, "not_opened"),
        ({"error_code": "too_many_requests"}, "unavailable"),
        (fetched("The Works £40", url="https://parked.example.com"), "not_opened"),
        (fetched("JVBERi0xLjQ=", kind="base64"), "not_text"),
        (fetched("You need to enable JavaScript to run this app."), "needs_browser"),
        (DomainsBlocked(["paws.co.uk"]), "blocked"),
        (ClaudeFault("claude_busy"), "unavailable"),
    ],
)
def test_a_page_that_cannot_be_read_says_why(result, why):
    assert read(result, WORKS) == PageRead(URL, unread=why)


def test_cited_words_stand_in_for_a_page_but_not_a_price_that_was_cut():
    lead = Lead(URL, passages=("The Works £40. Our best seller. A puppy trim is £2...",))
    cut = row("A puppy trim is £2", "puppy trim", "£2")
    claims = read({"error_code": "url_not_accessible"}, WORKS, cut, lead=lead).claims
    assert [claim.statement for claim in claims] == ["The Works: £40"]


def test_rows_that_were_whole_before_the_length_limit_are_kept():
    page = fetched("The Works £40\nBath £20")
    claims = read(page, WORKS, row("Bath £20", "Bath", "£20"), cut=-40).claims
    assert [claim.statement for claim in claims] == ["The Works: £40"]


@pytest.mark.parametrize(("wants_whole_menu", "kept"), [(False, 0), (True, 1)])
def test_a_row_like_none_of_the_owners_is_kept_only_from_a_whole_menu(wants_whole_menu, kept):
    cat = row("Cat groom £50", "Cat groom", "£50", 0, "none")
    assert len(read(fetched(cat["words"]), cat, wants_whole_menu=wants_whole_menu).claims) == kept


@pytest.mark.parametrize(("url", "is_local"), [(URL, True), ("https://www.yell.com/a", False)])
def test_a_town_in_the_footer_makes_a_seller_local_but_not_a_national_site(url, is_local):
    [claim] = read(fetched("The Works £40\nLeeds", url), WORKS, lead=Lead(url)).claims
    assert claim.is_local is is_local


@pytest.mark.parametrize(
    ("unread", "is_a_failure"),
    [([], False), (["blocked"], True), (["blocked", None], False), (["unavailable", None], True)],
)
def test_no_prices_is_a_failure_where_the_pages_were_not_read(unread, is_a_failure):
    assert has_failed([PageRead(URL, unread=why) for why in unread]) is is_a_failure


def test_cited_pages_are_opened_first_and_no_site_takes_every_place():
    urls = [f"https://{site}.com/{n}" for site in "abc" for n in range(3)]
    answer = found(*(Page(url, "Prices") for url in urls))
    blocks = [
        {"type": "web_search_tool_result", "content": answer.search},
        {"type": "text", "citations": [answer.cited[-1][1]]},
    ]
    leads, _ = leads_in(blocks, None)
    assert [lead.url for lead in leads] == [urls[n] for n in (8, 0, 1, 3, 4)]


def test_a_search_for_prices_with_all_its_pages_fits_in_the_room_kept_for_it():
    assert A_PRICE_QUERY.cost <= A_CALL.cost


def test_what_earns_most_is_searched_first_with_its_sizes_as_one():
    def service(name, price, sales, **more):
        return Service(name=name, price=price, sales_per_year=sales, hours=1, **more)

    sizes = [service(size, 40, 200, option_of="Groom", option=size) for size in ("Small", "Large")]
    services = [service("Nails", 10, 500), service("Strip", 90, 100), *sizes]
    assert best_earners(services) == ["Groom", "Strip", "Nails"]


def test_with_no_prices_the_hours_that_a_service_fills_decide():
    services = [Service(name="Mini", hours=1, share=2), Service(name="Wedding", hours=20, share=1)]
    assert best_earners(services) == ["Wedding", "Mini"]
