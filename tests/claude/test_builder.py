import copy
import json
import threading
from decimal import Decimal

import pytest

from functions.logs import Fault
from shared.builder.stages import give_up
from tests.claude.designs import SOUND, asked_for, designer, package
from tests.claude.server import Answer, Failure
from tests.samples import ANSWERS, BUSINESSES, business


def spoiled(kind, listing, **changes):
    design = copy.deepcopy(SOUND[kind])
    design[listing][0] |= changes
    return kind, Answer(json.dumps(design))


def first_time(kind, answer):
    """Gives this answer in place of a sound one, except as a repair."""

    def respond(request):
        is_repair = "cannot be used" in json.dumps(request["messages"][-1])
        return answer if asked_for(request) == kind and not is_repair else designer(request)

    return respond


def test_claude_writes_the_words_and_code_the_numbers(owner, claude):
    proposal = owner.propose()
    assert [segment["name"] for segment in proposal["segments"]] == ["Job seekers", "Founders"]
    figures = [
        (p["tier"], p["name"], p["hours"], p["currentPrice"]) for p in proposal["packages"][:4]
    ]
    assert figures == [
        ("entry", "Profile refresh", "1", "120"),  # the owner's hours, not Claude's 9
        ("popular", "Studio", "2.5", "300"),
        ("luxury", "Signature", "4.5", None),
        (None, "Brand day", "6", "700"),  # sold today, so still offered
    ]
    assert proposal["plan"]["meetsGoal"]
    assert [p["price"] for p in proposal["packages"]] == [
        p["suggestedPrice"] for p in proposal["plan"]["packages"]
    ]
    assert proposal["playbook"]["segments"][1]["calendar"][0]["idea"] == "What to wear."
    assert proposal["advisor"]["focus"] == SOUND["FocusDesign"]["focus"]
    assert {asked_for(r): r["model"].split("-")[1] for r in claude.requests} == {
        None: "haiku",  # searches for prices
        "SegmentsDesign": "sonnet",
        "TiersDesign": "opus",
        "PlaybookDesign": "sonnet",
        "FocusDesign": "haiku",
    }
    assert "incomeGoal" not in json.dumps(claude.requests)
    owner.ok("POST", f"/v1/proposals/{proposal['id']}/approve")
    assert "Look like yourself on a good day" in owner.storefront().text


def test_what_the_owner_did_not_state_is_marked_to_check(owner):
    proposal = owner.propose()
    entry, _, luxury = (package["assumed"] for package in proposal["packages"][:3])
    assert entry == ["“Two retouched images”"]
    assert luxury == [
        "4.5 hours a sale",
        "“Two retouched images”",
        "the same direct cost as “Studio”",
    ]
    notes = " ".join(note["detail"] for note in proposal["assumptions"])
    assert "“Signature”: 4.5 hours a sale" in notes
    assert "“Founders” is a suggestion" in notes


def test_what_the_owner_has_edited_is_no_longer_marked_to_check(owner):
    proposal = owner.propose()
    own = {
        "hours": 5,
        "directCost": 40,
        "features": ["Two retouched images"],
        "share": 1,
        "price": 640,
    }
    edits = {
        "packages": {proposal["packages"][2]["id"]: own},
        "segments": {proposal["segments"][1]["id"]: {"name": "Start-up founders"}},
    }
    priced = owner.ok("POST", f"/v1/proposals/{proposal['id']}/reprice", {"edits": edits})
    notes = " ".join(note["detail"] for note in priced["assumptions"])
    assert "“Signature”:" not in notes
    assert "“Signature” is new" not in notes
    assert "is a suggestion" not in notes
    assert "“Profile refresh”: “Two retouched images”" in notes


BROKEN = {
    "not valid JSON": ("SegmentsDesign", Answer('{"segments": [')),
    "length limit": ("SegmentsDesign", Answer("{", stop="max_tokens")),
    "follow the schema": ("FocusDesign", Answer("", stop="schema_enforcement_failed")),
    "painPoints": spoiled("SegmentsDesign", "segments", painPoints=["One"]),
    "price: is not a field": spoiled("TiersDesign", "packages", price="1"),
    "hours: must be": spoiled("TiersDesign", "packages", hours="0"),
    "one entry": spoiled("TiersDesign", "packages", tier="luxury"),
    "be renamed": spoiled("TiersDesign", "packages", name="Brand day"),
    "70%": spoiled("SegmentsDesign", "segments", objections=["70% skip photos"]),
    "happy clients": spoiled("PlaybookDesign", "calendar", idea="Say: 90 happy clients"),
    "under ten words": spoiled("TiersDesign", "packages", headline="a " * 10),
    "two sentences": spoiled("TiersDesign", "packages", subtext="One. Two. Three."),
    "amount of money": spoiled("TiersDesign", "packages", subtext="Just $99 today."),
    "statistic": spoiled("TiersDesign", "packages", description="Get 40% more views."),
    "testimonial": spoiled(
        "TiersDesign", "packages", description="“Best photos I have ever had taken”"
    ),
    "award": spoiled("TiersDesign", "packages", headline="Award-winning portraits"),
    "track record": spoiled("TiersDesign", "packages", features=["A", "500+ happy clients"]),
    "scarcity": spoiled("TiersDesign", "packages", subtext="Only 3 spots left."),
    "cover weeks": spoiled("PlaybookDesign", "calendar", week=9),
}


@pytest.mark.parametrize("complaint", BROKEN)
def test_broken_output_is_sent_back_with_its_fault_and_repaired(owner, claude, complaint):
    kind, answer = BROKEN[complaint]
    claude.otherwise = first_time(kind, answer)
    owner.propose()
    repairs = [r["messages"][-1] for r in claude.requests if len(r["messages"]) > 1]
    assert repairs
    assert all(complaint in repair["content"][0]["text"] for repair in repairs)


def test_a_claim_that_the_owner_made_may_be_used(owner, claude):
    claude.otherwise = first_time(*BROKEN["award"])
    proposal = owner.propose(differentiator="I am an award-winning photographer")
    assert proposal["packages"][0]["headline"] == "Award-winning portraits"


@pytest.mark.parametrize(
    ("answer", "code", "calls", "can_retry"),
    [
        (Answer("{}"), "reply_unusable", 2, True),
        (Answer(stop="refusal"), "claude_declined", 1, False),
        (Failure(401, "authentication_error"), "claude_key_refused", 1, False),
    ],
)
def test_a_build_that_claude_fails_says_why_and_can_finish_guided(
    owner, claude, answer, code, calls, can_retry
):
    def designs():
        return sum(map(bool, map(asked_for, claude.requests)))

    claude.otherwise = lambda _: answer
    owner.answer(ANSWERS)
    build = owner.finished(owner.ok("POST", "/v1/builds")["id"])
    error = build["error"]
    assert (error["code"], designs(), error["retryable"]) == (code, calls, can_retry)
    assert ("retry the build" in error["detail"], "guided" in error["detail"]) == (can_retry, True)
    owner.ok("POST", f"/v1/builds/{build['id']}/retry", {"engine": "guided"})
    assert (owner.finished(build["id"])["status"], designs()) == ("completed", calls)


def test_a_passing_fault_is_left_to_the_state_machine_and_named_if_it_lasts(product, owner, claude):
    claude.otherwise = lambda _: Answer(error="overloaded_error")
    owner.answer(ANSWERS)
    owner.ok("POST", "/v1/builds")
    run = product.take_run()
    product.stage(run, "research")
    with pytest.raises(Fault):
        product.stage(run, "segments")
    give_up(product.workspace(run), run)
    assert "too busy" in owner.get(f"/v1/builds/{run.build_id}")["error"]["detail"]


def test_segments_packages_are_designed_side_by_side(owner, claude):
    both_asked = threading.Event()

    def respond(request):
        answer = designer(request)
        if asked_for(request) == "TiersDesign":
            # One at a time, the first would wait for the second until it timed out.
            answer.hold = both_asked
            if sum(asked_for(r) == "TiersDesign" for r in claude.requests) == 2:
                both_asked.set()
        return answer

    claude.otherwise = respond
    assert len(owner.propose()["segments"]) == 2


def test_feedback_and_what_it_was_about_reach_the_next_build(owner, claude):
    owner.ok(
        "POST", f"/v1/proposals/{owner.propose()['id']}/reject", {"feedback": "Luxury is too big"}
    )
    claude.requests.clear()
    owner.propose()
    told = [json.loads(r["messages"][0]["content"][0]["text"])["rejected"] for r in claude.requests]
    assert {t["feedback"] for t in told} == {"Luxury is too big"}
    assert "Signature (Job seekers, luxury, 4.5 hours)" in told[0]["packages"][2]


def test_a_source_that_the_owner_never_named_makes_a_suggestion_to_check(product, claude):
    claude.otherwise = first_time(
        *spoiled("TiersDesign", "packages", basedOn="Skydiving", hours="2")
    )
    entry = product.owner().propose()["packages"][0]
    assert (entry["hours"], entry["currentPrice"], entry["assumed"][0]) == (
        "2",
        None,
        "2 hours a sale",
    )
    claude.otherwise = first_time(
        *spoiled("SegmentsDesign", "segments", name="Actors", basedOn="Nobody")
    )
    notes = json.dumps(product.owner().propose()["assumptions"], ensure_ascii=False)
    assert "“Actors” is a suggestion" in notes
    assert "Left out: “Job seekers”" in notes


def designing(*packages):
    def respond(request):
        is_tiers = asked_for(request) == "TiersDesign"
        return Answer(json.dumps({"packages": packages})) if is_tiers else designer(request)

    return respond


@pytest.mark.parametrize("name", BUSINESSES)
def test_whatever_claude_designs_a_business_keeps_its_rows_and_its_year(owner, claude, name):
    case = business(name)
    services = case["answers"]["currentServices"]
    claude.otherwise = designing(
        package("entry", "Renamed", services[1]["name"], True, "9"),
        package("popular", "Also renamed", services[-1]["name"], True, "9"),
        package("luxury", "Signature", services[0]["name"], False, "60"),
    )
    proposal = owner.propose(case["answers"])
    own = [p for p in proposal["packages"] if not p["isVariant"]]
    assert sorted(p["name"] for p in own) == sorted(s["name"] for s in services)
    assert not [p for p in own if p["tier"] and (p["optionOf"] or p["isAddOn"] or p["covers"])]
    assert proposal["plan"]["today"].items() <= case["today"].items()
    assert proposal["plan"]["outlook"] == case["outlook"]
    assert "tier_order" not in [alert["code"] for alert in proposal["plan"]["alerts"]]


def test_a_menu_may_have_no_tiers(owner, claude):
    claude.otherwise = designing()
    proposal = owner.propose(business("groomer")["answers"])
    assert ({p["tier"] for p in proposal["packages"]}, len(proposal["packages"])) == ({None}, 23)
    assert "optionOf" in json.dumps([r for r in claude.requests if asked_for(r) == "TiersDesign"])


def test_claudes_bundle_is_priced_from_its_parts_and_copies_no_sales(owner, claude):
    claude.otherwise = designing(
        package("entry", "Elopement", "Elopement", True, "1"),
        package("luxury", "Classic wedding", "Classic wedding", True, "1"),
        package("popular", "Keepsake", "Classic wedding", False, "1") | {"includes": ["Album"]},
    )
    proposal = owner.propose(business("photographer")["answers"])
    packages = {p["name"]: p for p in proposal["packages"]}
    bundle, parts = packages["Keepsake"], (packages["Classic wedding"], packages["Album"])
    assert Decimal(bundle["price"]) == sum(Decimal(part["price"]) for part in parts)
    assert (bundle["tier"], bundle["hours"], bundle["salesPerYear"]) == ("luxury", "36", 0)
    edits = {"edits": {"packages": {bundle["id"]: {"salesPerYear": 4}}}}
    tried = owner.ok("POST", f"/v1/proposals/{proposal['id']}/reprice", edits)
    assert tried["plan"]["salesPerYear"] == proposal["plan"]["salesPerYear"]


def test_what_claude_designs_for_two_segments_is_sold_once(owner):
    proposal = owner.propose()
    assert [p["name"] for p in proposal["packages"]].count("Signature") == 1
    assert {len(p["otherSegmentIds"]) for p in proposal["packages"]} == {1}


def test_a_rebuild_is_designed_afresh_only_on_feedback_and_every_id_stays(owner, claude):
    def rebuild():
        build = owner.finished(owner.ok("POST", "/v1/builds")["id"])
        return owner.get(f"/v1/proposals/{build['proposalId']}")

    live = owner.publish()
    owner.ok("PATCH", f"/v1/packages/{live['packages'][1]['id']}", {"headline": "My own"})
    claude.requests.clear()
    same = rebuild()
    assert (same["changes"], set(map(asked_for, claude.requests)) - {None}) == ([], {"FocusDesign"})
    owner.ok("POST", f"/v1/proposals/{same['id']}/reject", {"feedback": "Livelier words"})
    again = rebuild()
    for part in ("packages", "segments"):
        assert {one["id"] for one in again[part]} == {one["id"] for one in live[part]}
    [row] = next(c["rows"] for c in again["changes"] if c["title"] == "Change “Studio”")
    assert (row["field"], row["before"]) == ("Headline", "My own")
