"""An owner with no key, and the prices that they paste."""

from datetime import timedelta

import pytest

from shared.builder import own_market
from shared.research import kept_views
from tests.samples import ANSWERS

EVIDENCE = "/v1/market/evidence"


@pytest.fixture
def paste(owner):
    owner.answer(ANSWERS)
    return lambda text, url=None: owner.ok("POST", EVIDENCE, {"text": text, "url": url})


def benchmarks(owner):
    found = owner.get("/v1/market")["benchmarks"]
    return [(b["service"], b["low"], b["high"], b["confidence"]) for b in found]


def test_pasted_prices_move_a_price_and_place_it(owner, paste):
    paste("Mini session $240 to $300\nStudio session: $150", "a.com")
    paste("Our mini is $260. The studio session costs $170.", "b.com")
    proposal = owner.propose(incomeGoal="6500 a month")
    mini, studio, brand = proposal["packages"]
    assert (mini["price"], mini["priceRule"], mini["market"]["position"]) == (
        "240.00",
        "market_low",
        "at",
    )
    assert "market's low" in mini["whyThisPrice"]
    assert (studio["market"]["position"], brand["market"]) == ("above", None)
    assert proposal["plan"]["warnings"][0]["code"] == "goal_above_market"
    assert proposal["market"]["caveats"][0].startswith("Your goal needs more than the market pays")
    assert {claim["origin"] for claim in proposal["market"]["claims"]} == {"owner"}

    edits = {"edits": {"packages": {mini["id"]: {"price": 200}}}}
    edited = owner.ok("POST", f"/v1/proposals/{proposal['id']}/approve", edits)["packages"][0]
    assert (edited["priceRule"], edited["market"]["position"]) == ("owner", "below")


def test_one_source_places_a_price_but_does_not_move_it(owner, paste):
    paste("Mini session $900", "a.com")
    mini = owner.propose()["packages"][0]
    assert (mini["priceRule"], mini["market"]["position"]) == ("even_rise", "below")
    assert mini["market"]["benchmark"]["needsReview"]


ARTICLE = "Photographers in the area say that a mini session is $200 once editing is counted in."
SOURCES = {
    "three sites": (
        [("Mini: $200", "a.com"), ("A mini is $220", "b.com"), ("Minis, $240", "c.com")],
        "high",
    ),
    "two sites": ([("Mini: $200", "a.co.uk"), ("A mini is $220", "b.co.uk")], "medium"),
    "two pastes": ([("Mini: $200", None), ("A mini is $220", None)], "medium"),
    "one site": ([("Mini: $200", "a.com/x"), ("A mini is $220", "blog.a.com/y")], "low"),
    "one paste twice": ([("Mini: $200", None), ("Mini: $200", None)], "low"),
    "one short line on three sites": ([("Mini: $200", f"{n}.com") for n in "abc"], "high"),
    "one short line and a note of it": ([("Mini: $200", "a.com"), ("Mini $200", None)], "low"),
    "one seller": ([("Mike charges $200 for a mini", None), ("Mike's mini is $220", None)], "low"),
    "two sellers": ([("Mike's mini is $200", None), ("Sue's mini is $220", None)], "medium"),
    "one article": ([(ARTICLE, "a.com"), (f"News. {ARTICLE}", "b.com")], "low"),
    "no agreement": ([("Mini: $200", "a.com"), ("A mini is $900", "b.com")], "low"),
    "two currencies": ([("Mini: $200", "a.com"), ("A mini is £200", "b.com")], "low"),
    "two units": ([("Mini: $200", "a.com"), ("A mini is $200 per hour", "b.com")], "low"),
    "two services": ([("Mini: $200", "a.com"), ("A wedding is $220", "b.com")], "low"),
}


@pytest.mark.parametrize("case", SOURCES)
def test_confidence_counts_independent_sources_that_agree_on_the_same_thing(owner, paste, case):
    pastes, confidence = SOURCES[case]
    for text, url in pastes:
        paste(text, url)
    assert owner.get("/v1/market")["confidence"] == confidence


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\n\n"])
def test_a_price_list_reads_the_same_however_it_was_copied(owner, paste, ending):
    lines = ["\ufeffwww.rival.com", "Mini", "$200", "Studio\tfrom\u00a0$350", "Deposit", "$50"]
    added = paste(ending.join(lines))
    assert sorted(benchmarks(owner)) == [
        ("Mini", "200.00", "200.00", "low"),
        ("Studio", "350.00", None, "low"),
    ]
    assert {claim["url"] for claim in added["claims"]} == {"https://www.rival.com"}
    assert added["unread"] == ["Deposit $50"]


@pytest.mark.parametrize(
    ("text", "url", "lows"),
    [
        ("I charge $340 for a mini, but Mike charges $200", None, ["200"]),
        ("My mini is $340 and $500 for a studio. Sue wants $200", None, ["200"]),
        ("My prices\nMini $340\nDown the road\nMini $200", None, ["200"]),
        ("My competitor charges $200, and I was quoted $220", None, ["200", "220"]),
        ("I charge $340 for a mini", "rival.com", ["340"]),
    ],
)
def test_the_owners_own_price_is_no_evidence(paste, text, url, lows):
    assert [p["low"] for claim in paste(text, url)["claims"] for p in claim["prices"]] == lows


def test_an_owners_claims_show_their_age_last_180_days_and_stay_theirs(product, owner, paste):
    paste("Mini: $200")
    assert product.owner().get("/v1/market")["claims"] == []
    product.ahead = timedelta(days=179)
    assert [claim["ageDays"] for claim in owner.get("/v1/market")["claims"]] == [179]
    product.ahead = timedelta(days=180)
    assert benchmarks(owner) == []


def test_a_claim_or_a_site_can_be_removed_and_each_step_is_recorded(owner, paste):
    owner.ok("DELETE", f"/v1/market/claims/{paste('Mini: $200')['claims'][0]['id']}")
    site = owner.ok("POST", "/v1/market/domains", {"domain": "rival.com"})
    owner.ok("DELETE", f"/v1/market/domains/{site['id']}")
    assert (owner.get("/v1/market")["claims"], owner.get("/v1/market/domains")["items"]) == ([], [])
    assert owner.actions()[:4] == ["site.removed", "site.added", "claim.removed", "evidence.added"]


@pytest.mark.parametrize(
    ("path", "body", "words"),
    [
        (EVIDENCE, {"text": "https://rival.com/prices"}, "opens no links"),
        (EVIDENCE, {"text": "$5", "url": "javascript:alert(1)"}, "web address"),
        (EVIDENCE, {"text": "\n".join(f"Mini ${n}" for n in range(1, 62))}, "at most 60"),
        (EVIDENCE, {"text": "$1 " * 1300}, "at most 20 prices"),
        (EVIDENCE, {"text": "I charge $340"}, "your own price"),
        ("/v1/market/domains", {"domain": "co.uk"}, "one website"),
        ("/v1/market/domains", {"domain": "127.0.0.1"}, "one website"),
    ],
)
def test_bad_evidence_is_refused_with_its_cause(owner, path, body, words):
    assert words in owner.refused(422, "POST", path, body)["detail"]
    assert owner.actions() == []


def test_guided_research_answers_from_evidence_and_says_that_it_searched_nothing(owner):
    question = ("POST", "/v1/market/research", {"question": "What do others charge?"})
    assert owner.refused(409, *question)["code"] == "market_unknown"
    owner.answer(ANSWERS)
    owner.ok("POST", EVIDENCE, {"text": "Mini: $200"})
    answer = owner.ok(*question)["answer"]
    assert ("$200" in answer, "does not search the web" in answer) == (True, True)


def test_a_kept_market_is_the_one_that_would_be_worked_out(product, owner, monkeypatch):
    monkeypatch.setattr(kept_views, "_PART", 200)
    owner.answer(ANSWERS)
    owner.ok("POST", "/v1/market/evidence", {"text": 'Headshots $200 "ageDays":7'})
    product.ahead = timedelta(days=3)
    with monkeypatch.context() as patch:
        patch.setattr(own_market, "market_in", None)  # so it can only have been kept
        kept = owner.get("/v1/market")
        owner.answer({"businessName": "Another name", "weeksPerYear": 40})
        assert owner.get("/v1/market") == kept
    assert [claim["ageDays"] for claim in kept["claims"]] == [3]
    product.store_of(owner).discard(kept_views.KeptView)
    assert owner.get("/v1/market") == kept
    owner.answer({"currentServices": [{"name": "Pets", "price": 90, "hours": 1}]})
    assert "Pets" in str(owner.get("/v1/market")["services"])
    product.ahead = timedelta(days=400)
    assert owner.get("/v1/market")["claims"] == []
