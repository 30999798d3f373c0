"""Once a business is live, its catalog is the truth, and a rebuild only proposes changes to it."""

import pytest

from tests.owners import Chat
from tests.samples import ANSWERS, FIRMS, SEEKERS, SERVICES, business

COMPETITORS = ["A mini session is $90 at Flash.", "Mini session: $100"]


@pytest.fixture
def live(owner):
    return owner.publish()


def rebuild(owner, replacing=None):
    build = owner.finished(owner.ok("POST", "/v1/builds", {"replacing": replacing})["id"])
    return owner.get(f"/v1/proposals/{build['proposalId']}")


def path(proposal, action=""):
    return f"/v1/proposals/{proposal['id']}/{action}".rstrip("/")


def approve(owner, proposal, edits=None):
    owner.ok("POST", path(proposal, "approve"), {"edits": edits})
    return owner.get("/v1/catalog")


def services(owner):
    return owner.get("/v1/interview")["answers"]["currentServices"]


def titles(proposal):
    return [change["title"] for change in proposal["changes"]]


def named(holder, name):
    return next(one for one in holder["packages"] if one["name"] == name)


def edit(owner, package, **changes):
    return owner.ok("PATCH", f"/v1/packages/{package['id']}", changes)


def test_unrelated_services_are_a_menu_until_the_owner_chooses_tiers_which_then_last(owner):
    names = ("Thistle", "Highlander", "Chieftain")
    listed = [{"name": name, "hours": n, "price": 200 * n} for n, name in enumerate(names, 1)]
    proposal = owner.propose(businessType="bagpiper", currentServices=listed)
    assert [(p["tier"], p["isRecommended"]) for p in proposal["packages"]] == [(None, False)] * 3
    [note] = [one["detail"] for one in proposal["assumptions"] if one["field"] == "tier"]
    assert "give each a tier" in note
    chosen = {"Thistle": "entry", "Highlander": "popular"}
    edits = {named(proposal, name)["id"]: {"tier": tier} for name, tier in chosen.items()}
    approve(owner, proposal, {"packages": edits})
    repriced = [one | {"price": 150} if one["tier"] == "entry" else one for one in services(owner)]
    owner.answer({"currentServices": [*repriced, {"name": "Funerals", "hours": 5, "price": 900}]})
    assert {p["name"]: p["tier"] for p in rebuild(owner)["packages"] if p["tier"]} == chosen


@pytest.mark.parametrize("answers_again", [False, True])
def test_what_the_owner_approved_outlasts_a_rebuild(owner, answers_again):
    proposal = owner.propose()
    changes = {"name": "Taster", "headline": "Quick", "features": ["Two looks"], "share": "4"}
    details = {"name": "Point Portraits", "contactLink": "tel:+14125550142"}
    edits = {"packages": {named(proposal, "Mini")["id"]: changes}, "storefront": details}
    before = approve(owner, proposal, edits)
    if answers_again:  # as a program does that holds its own copy of them
        owner.answer({"currentServices": SERVICES, "customerSegments": [SEEKERS]})
    again = rebuild(owner)
    assert again["changes"] == []
    assert approve(owner, again) == before
    assert "4125550142" in owner.storefront().text


@pytest.mark.parametrize("name", ["groomer", "trainer"])
def test_a_rebuild_of_a_whole_menu_changes_nothing(owner, name):
    before = approve(owner, owner.propose(business(name)["answers"]))
    again = rebuild(owner)
    assert (again["changes"], approve(owner, again)) == ([], before)


def test_a_service_has_one_id_from_the_interview_to_its_sales(owner):
    ids = [one["id"] for one in owner.answer(ANSWERS)["answers"]["currentServices"]]
    mini = named(owner.publish(), "Mini")
    sale = owner.ok("POST", "/v1/sales", {"packageId": mini["id"]})
    owner.answer({"currentServices": [s | {"name": f"{s['name']} shoot"} for s in services(owner)]})
    assert [one["id"] for one in approve(owner, rebuild(owner))["packages"]] == ids
    assert owner.undo_latest().is_success
    assert [one["id"] for one in owner.get("/v1/catalog")["packages"]] == ids
    assert (sale["packageId"], services(owner)[0]["name"]) == (ids[0], "Mini shoot")


def test_what_is_added_or_imported_once_live_stays(owner, live):
    owner.ok("POST", "/v1/packages", {"name": "Pets", "price": 90, "hours": 1})
    added = owner.upload("Item,Price,Hours\nActors,210,2").json()
    owner.ok("POST", f"/v1/imports/{added['id']}/confirm")
    waiting = owner.propose()
    late = owner.ok("POST", "/v1/packages", {"name": "Teams", "price": 900, "hours": 5})
    edit(owner, named(live, "Mini"), price="333", headline="Quick")
    after = approve(owner, waiting)
    assert {"Pets", "Actors"} < {one["name"] for one in after["packages"]}
    assert named(after, "Teams") == late
    assert [named(after, "Mini")[field] for field in ("price", "headline")] == ["333.00", "Quick"]
    assert rebuild(owner)["isStale"] is False


def test_a_review_lists_only_what_would_change_with_removals_first(owner, live):
    mini, studio, _ = services(owner)
    new = {"name": "Pets", "price": 900, "hours": 6, "directCost": 60}
    owner.answer({"currentServices": [mini | {"description": "Ten minutes"}, studio, new]})
    assert owner.get("/v1/interview")["unpublished"] == [
        "You removed “Brand day”.",
        "You added “Pets”.",
        "You changed “Mini”.",
    ]
    proposal = rebuild(owner)
    assert titles(proposal)[:3] == ["Remove “Brand day”", "Add “Pets”", "Change “Mini”"]
    rows = proposal["changes"][2]["rows"]
    assert {"field": "Description", "before": "none", "after": "Ten minutes"} in rows
    assert owner.get("/v1/catalog") == live


def test_an_answer_about_a_pass_follows_a_rename_of_its_service(owner, live):
    block = {"name": "Three minis", "price": 300, "covers": {"package": "Mini", "units": 3}}
    owner.answer({"currentServices": [*services(owner), block]})
    edit(owner, named(live, "Mini"), name="Taster")
    assert services(owner)[-1]["covers"]["package"] == "Taster"
    owner.ok("DELETE", f"/v1/packages/{named(live, 'Mini')['id']}")
    assert [one["name"] for one in services(owner)] == ["Studio", "Brand day"]


def test_a_service_that_could_not_be_priced_is_not_forgotten(owner):
    owner.publish(currentServices=[*SERVICES, {"name": "Pets", "price": 90}])
    *known, pets = services(owner)
    owner.answer({"currentServices": [*known, pets | {"hours": 1}]})
    assert "Add “Pets”" in titles(rebuild(owner))


def test_an_answer_given_while_a_proposal_waits_outlasts_its_approval_and_an_undo(owner):
    proposal = owner.propose()
    owner.answer({"currentServices": [*services(owner), {"name": "Pets", "price": 90, "hours": 1}]})
    approve(owner, proposal)
    assert [one["name"] for one in services(owner)][-1] == "Pets"
    assert owner.undo_latest().is_success
    assert [one["price"] for one in services(owner)] == ["120", "300", "700", "90"]


def test_starting_again_while_a_proposal_waits_takes_nothing_from_it(owner):
    proposal = owner.propose()
    Chat(owner).act("start_over")
    assert services(owner) == []
    approve(owner, proposal)
    assert len(services(owner)) == len(SERVICES)


def test_undoing_an_approval_makes_nothing_stale(owner):
    for proposal in (owner.propose, lambda: owner.propose(differentiator="Fast")):
        approve(owner, waiting := proposal())
        assert owner.undo_latest().is_success
        assert owner.get(path(waiting))["changedSince"] == []
        approve(owner, waiting)


def test_a_proposal_says_what_has_changed_since_and_can_be_updated(owner):
    proposal = owner.propose()
    owner.ok("PATCH", "/v1/settings", {"timeZone": "America/New_York"})
    assert owner.get(path(proposal))["isStale"] is False
    owner.answer({"incomeGoal": "9000 a month"})
    added = owner.upload("Item,Price,Hours\nActors,210,2").json()
    owner.ok("POST", f"/v1/imports/{added['id']}/confirm")
    stale = owner.get(path(proposal))
    assert (stale["isStale"], stale["changedSince"]) == (
        True,
        ["Your goal is now $9,000 a month, and was $6,000 a month.", "You added “Actors”."],
    )
    updated = rebuild(owner, proposal["id"])
    assert (updated["isStale"], updated["terms"]["incomeGoal"]["amount"]) == (False, "9000")


def test_a_proposal_in_a_currency_that_the_answers_have_left_cannot_be_approved(owner):
    proposal = owner.propose()
    assert owner.refused(409, "PATCH", "/v1/interview", {"currency": "JPY"})["canClear"]
    cleared = owner.answer({"currency": "JPY", "clearAmounts": True})["answers"]
    assert {cleared["overheadPerYear"], *(s["price"] for s in cleared["currentServices"])} == {None}
    assert owner.refused(409, "POST", path(proposal, "approve"))["code"] == "proposal_stale"


@pytest.mark.parametrize("more", [{}, {"clearAmounts": True}, {"currentServices": SERVICES}])
def test_a_live_business_keeps_its_currency(owner, live, more):
    problem = owner.refused(409, "PATCH", "/v1/interview", {"currency": "JPY"} | more)
    assert "your storefront, its prices and your sales are in USD" in problem["detail"]
    assert rebuild(owner)["currency"] == "USD"


def test_a_new_amount_for_the_goal_keeps_its_kind(owner):
    owner.answer({"incomeGoal": "£2k a month in revenue"})
    assert owner.answer({"incomeGoal": "£3k a month"})["answers"]["incomeGoal"]["kind"] == "revenue"


def test_saved_edits_are_shown_updated_and_approved_from_any_device(owner):
    counted = [one | {"salesPerYear": 60} for one in SERVICES]
    proposal = owner.propose(currentServices=counted)
    mini, studio, _ = (one["id"] for one in proposal["packages"])
    edits = {"packages": {mini: {"salesPerYear": "5 a week", "price": 141.5}, studio: {"hours": 3}}}
    owner.ok("PUT", path(proposal, "edits"), edits)
    owner.refused(422, "PUT", path(proposal, "edits"), {"packages": {mini: {"price": "lots"}}})
    shown = owner.get(path(proposal))
    assert (shown["edits"], shown["packages"][0]["salesPerYear"]) == (edits, 230)
    answered = services(owner)
    answered[1]["hours"] = "4"
    owner.answer({"currentServices": answered})
    published = approve(owner, rebuild(owner, proposal["id"]))["packages"]
    assert (published[0]["price"], published[1]["hours"]) == ("141.50", "4")
    owner.refused(409, "PUT", path(proposal, "edits"), edits)


def test_a_later_goal_cost_or_tax_waits_as_a_change_to_the_live_year(owner, live):
    assert owner.get("/v1/changes")["items"] == []
    tax = {"region": "US", "otherIncome": 9000}
    owner.answer({"incomeGoal": "9000 a month", "overheadPerYear": 9000, "tax": tax})
    [change] = owner.get("/v1/changes")["items"]
    rows = {row["field"]: row["after"] for row in change["described"][0]["rows"]}
    assert (rows["Goal"], rows["Running costs a year"]) == ("$9,000 a month take-home", "$9,000")
    assert "on top of wages of $9,000" in rows["Tax"]
    assert ("short of your goal" in change["effect"]["inWords"], owner.get("/v1/catalog")) == (
        True,
        live,
    )
    owner.ok("POST", f"/v1/changes/{change['id']}/confirm")
    after = owner.get("/v1/catalog")
    assert (after["plan"]["outlook"], after["packages"]) == ("short", live["packages"])
    assert owner.get("/v1/changes")["items"] == []
    assert owner.undo_latest().is_success
    assert owner.get("/v1/catalog") == live


def test_a_change_to_the_year_waits_for_every_answer_and_warns_of_too_few_hours(owner):
    owner.publish(currentServices=[one | {"salesPerYear": 100} for one in SERVICES])
    Chat(owner).act("start_over")
    owner.answer({"incomeGoal": "3000 a month"})
    assert owner.get("/v1/changes")["items"] == []
    owner.answer({"taxRate": "0.25", "overheadPerYear": 14000, "billableHoursPerWeek": 10})
    [change] = owner.get("/v1/changes")["items"]
    assert ["and you have 10" in warning for warning in change["warnings"]] == [True]


def test_so_many_a_week_stays_so_many_whatever_happens_to_the_weeks(owner):
    owner.publish(
        currentServices=[s | {"salesPerYear": "2 a week"} for s in SERVICES], weeksPerYear=48
    )
    Chat(owner).act("start_over")
    year = {name: ANSWERS[name] for name in ("incomeGoal", "taxRate", "overheadPerYear")}
    interview = owner.answer(year | {"weeksPerYear": 40})
    assert (interview["unpublished"], services(owner)[0]["salesPerYear"]) == ([], 80)
    proposal = rebuild(owner)
    [change] = owner.get("/v1/changes")["items"]
    owner.ok("POST", f"/v1/changes/{change['id']}/confirm")
    for catalog in (owner.get("/v1/catalog"), approve(owner, proposal)):
        assert {one["salesPerYear"] for one in catalog["packages"]} == {80}
    assert owner.get("/v1/interview")["unpublished"] == []


def test_unpublished_answers_can_be_forgotten(owner, live):
    before = services(owner)
    owner.answer({"currentServices": before[1:], "businessName": "Other"})
    interview = owner.ok("DELETE", "/v1/interview/unpublished")
    assert (interview["unpublished"], interview["answers"]["currentServices"]) == ([], before)
    assert rebuild(owner)["changes"] == []


def test_a_change_to_the_year_that_is_turned_down_or_overtaken_is_not_applied(owner, live):
    owner.answer({"weeksPerYear": 40})
    [first] = owner.get("/v1/changes")["items"]
    owner.answer({"weeksPerYear": 30})
    owner.refused(404, "POST", f"/v1/changes/{first['id']}/confirm")
    [second] = owner.get("/v1/changes")["items"]
    owner.ok("POST", f"/v1/changes/{second['id']}/decline")
    assert (owner.get("/v1/changes")["items"], owner.get("/v1/catalog")) == ([], live)


def test_a_playbook_and_its_calendar_follow_a_rename_and_a_removal(owner, live):
    def advertised():
        calendar = owner.send("GET", "/v1/playbook/calendar.ics").text.replace("\r\n ", "")
        return owner.send("GET", "/v1/playbook").text + calendar

    studio, whole = named(live, "Studio"), owner.get("/v1/playbook")
    edit(owner, studio, name="Mini plus")
    assert ("Studio" in advertised(), "“Mini plus”" in advertised()) == (False, True)
    edit(owner, named(live, "Mini"), name="Taster")
    assert ("“Taster”" in advertised(), "Taster plus" in advertised()) == (True, False)
    owner.ok("DELETE", f"/v1/packages/{studio['id']}")
    assert "Mini plus" not in advertised()
    assert owner.undo_latest().is_success
    [page], [was] = owner.get("/v1/playbook")["segments"], whole["segments"]
    assert len(page["calendar"]) == len(was["calendar"])


def test_a_playbook_follows_a_review_and_keeps_its_revisions_through_a_rebuild(owner):
    proposal = owner.propose()
    live = approve(
        owner, proposal, {"packages": {named(proposal, "Studio")["id"]: {"name": "Loft"}}}
    )
    assert "Studio" not in owner.send("GET", "/v1/playbook").text
    funnel = [{"stage": "book", "action": "Ring them about “Loft”."}]
    owner.ok("PATCH", f"/v1/playbook/segments/{live['segments'][0]['id']}", {"funnel": funnel})
    answered = services(owner)
    answered[1]["name"] = "Attic"
    owner.answer({"currentServices": answered, "customerSegments": [SEEKERS, FIRMS]})
    approve(owner, rebuild(owner))
    kept, new = owner.get("/v1/playbook")["segments"]
    assert (kept["funnel"][0]["action"], len(new["funnel"])) == ("Ring them about “Attic”.", 4)


def paste_competitors(owner):
    for n, text in enumerate(COMPETITORS):
        owner.ok("POST", "/v1/market/evidence", {"text": text, "url": f"https://rival{n}.com"})


def test_pasted_prices_are_placed_at_once_beside_a_proposal_and_move_none_of_its_own(owner):
    proposal = owner.propose()
    paste_competitors(owner)
    placed = owner.get(path(proposal))
    assert named(placed, "Mini")["market"]["position"] == "above"
    assert [p["price"] for p in placed["packages"]] == [p["price"] for p in proposal["packages"]]
    assert named(owner.ok("POST", path(proposal, "reprice"), {}), "Mini")["market"]
    assert [one["name"] for one in owner.get("/v1/market")["placements"]] == ["Mini"]


def test_pasted_prices_are_placed_at_once_beside_live_ones_whatever_they_are_called(owner, live):
    paste_competitors(owner)
    mini = edit(owner, named(live, "Mini"), name="Taster", price=95)
    for route in ("/v1/market", "/v1/catalog"):
        [placed] = owner.get(route)["placements"]
        assert (placed["packageId"], placed["position"]) == (mini["id"], "at")
