import base64
import hashlib
import re
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.driving import DESKTOP, PHONE
from tests.claude.searches import researcher, search_in
from tests.claude.server import Failure
from tests.functions.test_job_costs import FARRIER
from tests.samples import ANSWERS, SEEKERS, SERVICES, business, photo

SCRIPT = "<img src=x onerror=alert(1)>"
AWKWARD = {
    "businessName": f"📸 {'Donaudampfschifffahrt' * 3} {SCRIPT}",
    "differentiator": "صور شخصية هادئة لمن يخجل من الكاميرا",
    "currentServices": [SERVICES[0] | {"name": "W" * 120, "features": [SCRIPT]}, *SERVICES[1:]],
    "customerSegments": [SEEKERS | {"name": f"מחפשי עבודה {SCRIPT}"}],
}
LIVE_SCREENS = (
    "dashboard",
    "diary",
    "add-booking",
    "finder",
    "import",
    "advisor",
    "what-if",
    "progress",
    "history",
    "notifications",
    "packages",
    "storefront",
    "marketing",
    "market",
    "interview",
    "settings",
)


@pytest.mark.parametrize(
    ("answers", "look"), [(AWKWARD, PHONE), ({}, DESKTOP | {"color_scheme": "dark"})]
)
def test_every_screen_is_accessible_and_fits_whatever_was_typed(open_tab, owner, answers, look):
    owner.publish(**answers)
    owner.ok("POST", "/v1/market/evidence", {"text": f"Mini $140 {SCRIPT}"})
    owner.propose(**answers)
    tab = open_tab(owner, **look)
    for screen in ("review", *LIVE_SCREENS):
        tab.open(screen)
        expect(tab.page.locator(f"main.on-{screen}")).to_be_visible()
        tab.settled().check(f"all-{screen}")
        expect(tab.page.locator("img[src=x]")).to_have_count(0)


def test_the_policy_allows_nothing_unsafe(product):
    policy = product.http.get("/").headers["content-security-policy"]
    assert ("default-src 'none'" in policy, "unsafe-" in policy) == (True, False)


def test_an_edit_is_priced_by_the_api_and_typed_the_owners_way(open_tab, owner):
    proposal = owner.propose(currency="EUR")
    tab = open_tab(owner, locale="de-DE").open("review")
    year = tab.page.locator(".year-chart")
    before = year.inner_text()
    tab.field("Price for Studio").fill("1.200,50")
    expect(year).not_to_have_text(before, use_inner_text=True)
    tab.press("Studio")
    tab.sees("1.200,50 €")
    tab.press("Change or remove it")
    tab.fill({"Time with the client": "3,5", "Time they do not see": "30 min"})
    tab.press("Save")
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    tab.press("List these without tiers", "Show these as tiers")
    tab.sees("Your tiers step up")
    tab.page.reload()
    tab.field("Price for Mini").fill("lots")
    expect(tab.field("Price for Mini")).to_have_attribute("aria-invalid", "true")
    tab.field("Price for Mini").fill("130")
    tab.press("Approve", "Yes, publish it")
    tab.sees("Your storefront is live")
    packages = owner.get(f"/v1/proposals/{proposal['id']}")["packages"]
    assert [one["tier"] for one in packages] == ["entry", "popular", "luxury"]
    studio = next(one for one in packages if one["name"] == "Studio")
    assert (studio["price"], studio["hours"], studio["appointmentMinutes"]) == ("1200.50", "4", 210)


def test_a_gap_is_closed_with_one_press_and_only_reaching_is_green(open_tab, owner):
    owner.propose(business("groomer")["answers"])
    tab = open_tab(owner, locale="en-GB", **PHONE).open("review")
    green = tab.page.locator(".decision .tag.good")
    expect(green).to_have_text("Reaches your goal")
    tab.check("menu-review")
    assert tab.page.locator("table.prices").bounding_box()["height"] < 1500
    tab.page.get_by_role("button", name="A first step now").click()
    expect(green).to_have_count(0)
    tab.press("Approve", "Yes, publish it")
    tab.sees("Your storefront is live")
    tab.open("packages").check("menu-packages")
    tab.press("Take the rest", "Publish these prices")
    tab.sees("Reaches your goal")


def test_a_doubt_comes_before_the_prices_and_its_button_goes_to_the_answer(
    product, open_tab, owner
):
    owner.propose(business("misunderstood")["answers"], incomeGoal="$3,000 a month take-home")
    tab = open_tab(owner, **PHONE).open("review")
    expect(tab.page.locator("table.prices, .tag.good")).to_have_count(0)
    tab.check("doubts")
    tab.press("Check my services", "All times and counts")
    for film in ("Highlights film", "Feature film"):
        tab.fill({"Unseen time": "45 hr"}, of=film)
    tab.check("counts")
    tab.press("Save")
    tab.sees("53 hr")
    with tab.page.expect_response("**/v1/builds"):
        tab.press("Work it out again")
    product.run_builds()
    tab.sees("Ways to close the gap")


def test_what_jobs_cost_is_typed_on_one_sheet_and_shows_in_their_rows(product, tab, owner):
    owner.propose(FARRIER)
    tab.open("review").press("Add what a job costs")
    trim, remedial = map(tab.page.get_by_role("dialog").get_by_label, ("Trim", "Remedial"))
    trim.fill("50p")
    remedial.fill("lots")
    tab.press("Save and work it out again")
    expect(remedial).to_have_attribute("aria-invalid", "true")
    remedial.fill("18")
    with tab.page.expect_response("**/v1/builds"):
        tab.press("Save and work it out again")
    services = owner.get("/v1/interview")["answers"]["currentServices"]
    assert [one["directCost"] for one in services] == ["0.50", None, "18"]
    product.run_builds()
    tab.sees("are taken as 0 for “Full set of shoes”.")
    tab.open("interview").sees("costs you £0.50")


def test_with_no_tax_known_no_screen_says_take_home_until_one_press_adds_it(tab, owner):
    owner.publish(answers=business("groomer")["answers"], tax=None)
    owner.ok("POST", "/v1/changes/prices", {"percent": 5})
    owner.propose({})
    for screen in ("dashboard", "advisor", "packages", "review"):
        tab.open(screen)
        expect(tab.page.locator(f"main.on-{screen}")).to_contain_text("before tax")
        expect(tab.page.locator("main")).not_to_contain_text(re.compile("take.home", re.IGNORECASE))
    tab.press("Add my tax")
    with tab.page.expect_response("**/v1/builds"):
        tab.press("Save and work it out again")
    assert owner.get("/v1/interview")["answers"]["tax"]["region"] == "GB"


def test_a_printed_proposal_has_its_sums_and_no_buttons(tab, owner):
    why = owner.propose()["packages"][0]["whyThisPrice"]
    tab.open("review").page.emulate_media(media="print")
    tab.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    tab.sees(why)
    expect(tab.page.locator(".button, .ways").filter(visible=True)).to_have_count(0)
    tab.check("print")


def test_a_rejection_returns_to_answers_that_can_be_changed_in_place(tab, owner):
    owner.propose()
    tab.open("review").press("Reject")
    tab.field("What should be different?").fill("Too dear")
    tab.press("Reject it")
    tab.sees("Too dear")
    tab.press("Change Income goal")
    tab.field("Income goal").fill("4 to 5k")
    tab.press("Save")
    expect(tab.field("Income goal")).to_have_attribute("aria-invalid", "true")
    tab.field("Income goal").fill("4k a month")
    tab.press("Save")
    tab.sees("$4,000 a month take-home")


@pytest.mark.parametrize("engine", ["claude"])
def test_a_build_shows_its_sources_and_can_be_finished_after_a_failure(tab, owner, product, claude):
    refused = Failure(401, "authentication_error")
    claude.otherwise = lambda request: researcher(request) if search_in(request) else refused
    owner.answer(ANSWERS)
    owner.ok("POST", "/v1/builds")
    tab.open("building")
    product.run_builds()
    tab.sees("Headshots in Pittsburgh")
    tab.sees("did not accept")
    tab.check("building")
    with tab.page.expect_response("**/retry"):
        tab.press("Finish without Claude")
    product.run_builds()
    tab.sees("A proposal for")


def test_the_catalog_and_its_look_are_edited_and_show_on_the_storefront(tab, owner):
    owner.publish()
    tab.open("packages").press("Change Mini")
    tab.field("Price").fill("$133")
    tab.check("dialog")
    tab.press("Save")
    tab.sees("$133")
    tab.open("storefront")
    upload = {"name": "me.jpg", "mimeType": "image/jpeg", "buffer": photo(3000, 2400)}
    assert len(upload["buffer"]) > 4 * 2**20
    tab.field("for Mini").set_input_files(upload)
    expect(tab.page.get_by_alt_text("The picture for Mini")).to_be_visible()
    tab.field("for Your logo").set_input_files(upload | {"buffer": b"not a picture"})
    tab.sees("This is not a picture")
    tab.open("settings")
    with tab.page.expect_response("**/v1/settings"):
        tab.page.get_by_label("Concise").check()
    assert owner.get("/v1/settings")["advisorPersonality"] == "concise"
    assert 'class="photo"' in owner.storefront().text


def test_a_screen_that_cannot_load_says_so_and_tries_again(tab, owner):
    owner.publish()
    tab.page.route("**/v1/catalog", lambda route: route.abort(), times=1)
    tab.open("packages").sees("could not be reached")
    tab.press("Try again")
    tab.sees("Brand day")


@pytest.mark.parametrize("config", [{"sign_in_url": "http://localhost:9"}])
def test_the_hosted_sign_in_proves_its_code_with_pkce(open_tab, owner, product):
    tab, asked = open_tab(), {}

    def authorize(route):
        asked.update({k: v for k, [v] in parse_qs(urlsplit(route.request.url).query).items()})
        back = f"{asked['redirect_uri']}?{urlencode({'code': 'c', 'state': asked['state']})}"
        route.fulfill(
            content_type="text/html", body=f'<meta http-equiv=refresh content="0;{back}">'
        )

    def token(route):
        digest = hashlib.sha256(route.request.post_data_json["code_verifier"].encode()).digest()
        is_proved = base64.urlsafe_b64encode(digest).decode().rstrip("=") == asked["code_challenge"]
        route.fulfill(
            status=200 if is_proved else 400,
            headers={"Access-Control-Allow-Origin": product.url},
            json={"id_token": owner.headers["Authorization"].split()[1]},
        )

    tab.page.route("**/oauth2/authorize*", authorize)
    tab.page.route("**/oauth2/token", token)
    tab.open().page.get_by_role("button", name="I have a business").click()
    tab.sees("Guided, with no AI")
    assert (asked["code_challenge_method"], "code=" in tab.page.url) == ("S256", False)


def test_a_review_outlasts_its_tab_and_a_lost_connection_and_says_what_would_change(
    open_tab, owner
):
    counted = [service | {"salesPerYear": 110} for service in SERVICES]
    owner.propose(contactLink=None, currentServices=counted)
    first = open_tab(owner, **PHONE).open("review")
    with first.page.expect_response("**/edits"):
        first.fill({"Price": "333"}, of="Mini")
    tab = open_tab(owner, **PHONE).open("review")
    expect(tab.field("Price for Mini")).to_have_value("333")
    tab.page.context.set_offline(True)
    tab.fill({"Price": "1"}, of="Studio")
    tab.sees("Before your last edit")
    tab.page.context.set_offline(False)
    tab.press("Approve")
    tab.page.get_by_role("dialog").get_by_label("How to reach you").fill("412 555 0142")
    expect(tab.page.get_by_role("dialog")).to_contain_text("short of your goal")
    tab.press("Yes, publish it")
    tab.sees("Your storefront is live")
    assert (owner.prices()["Studio"], "tel:" in owner.storefront().text) == ("1.00", True)

    tab.open("packages").press("Change Mini")
    tab.fill({"Price": "3330"})
    tab.press("Save")
    tab.sees("would go from $333 to $3,330")
    assert owner.prices()["Mini"] == "333.00"
    tab.press("Save")
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    tab.page.get_by_text("Price history").click()
    tab.sees("Before that")
    tab.open("dashboard")

    answered = owner.get("/v1/interview")["answers"]["currentServices"]
    owner.answer({"overheadPerYear": 9000, "currentServices": answered[:2]})
    tab.page.reload()
    tab.sees("Your answers have changed your year")
    tab.check("pending-year")
    tab.press("Confirm")
    expect(tab.page.get_by_text("Your answers have changed your year")).to_have_count(0)
    assert owner.get("/v1/catalog")["terms"]["overheadPerYear"] == "9000"
    owner.finished(owner.ok("POST", "/v1/builds")["id"])
    owner.answer({"incomeGoal": "2000 a month"})
    tab.open("review").sees("Your goal is now $2,000 a month")
    tab.page.get_by_role("button", name="My answers are right").click()
    tab.sees("Remove “Brand day”")
    tab.check("rebuilt")
