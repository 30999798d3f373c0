import json
from datetime import timedelta

import pytest
from typer.testing import CliRunner

from infra.cli.main import app
from tests.advisor.conftest import catalog  # noqa: F401 - a fixture
from tests.imports.files import archive, long_list, pdf, workbook
from tests.owners import Chat
from tests.samples import ANSWERS, FIRMS, ROOT, photo

# ruff: noqa: F811

LIST = "Service,Price,Hours\nStudios,$650,2.5\nPet portrait,$90,2\nMini,$200,1\n"
OLE = b"\xd0\xcf\x11\xe0" + bytes(60)
REFUSED = {
    "empty_file": [b"", b" \r\n,,\n", workbook([])],
    "damaged_file": [
        workbook([["A", 1]])[:900],
        archive("xl/workbook.xml", "<"),
        pdf()[:90],
        photo(99, 99)[:700],
    ],
    "password_protected": [OLE + "EncryptedPackage".encode("utf-16-le"), pdf(password="x")],
    "wrong_kind": [OLE, archive("word/document.xml", "x"), bytes(range(256)), b"<html>$5</html>"],
    "needs_claude": [pdf(), photo(99, 99)],
    "no_prices": [b"Service,Price\n", b"Hello there"],
    "too_many_rows": [long_list(1001).encode(), b"A $5\n" * 500_000],
    "too_large": [bytes(4 * 2**20 + 1), archive("xl/workbook.xml", bytes(49 * 2**20)), pdf(31)],
}


def test_without_claude_a_photo_or_a_pdf_is_told_that_before_any_other_fault(owner):
    heic = b"\0\0\0\x18ftypheic"
    for content in (pdf(31), pdf(password="x"), pdf()[:90], photo(99, 99)[:700], heic):
        assert owner.upload(content).json()["detail"].split(".")[0].endswith("needs Claude")


def waiting(owner, text):
    return f"/v1/imports/{owner.upload(text).json()['id']}"


def confirm(owner, text, status=200, **decisions):
    answer = owner.send("POST", f"{waiting(owner, text)}/confirm", decisions)
    assert answer.status_code == status, answer.text
    return answer.json()


@pytest.mark.parametrize("code", REFUSED)
def test_a_file_that_cannot_be_read_is_named_and_nothing_is_stored(product, owner, code):
    assert [owner.upload(content).json().get("code") for content in REFUSED[code]] == [code] * len(
        REFUSED[code]
    )
    assert owner.get("/v1/export")["items"] == []


def test_before_approval_rows_become_services_and_their_shortfall_shows_at_once(owner):
    text = "Deep clean – from £140, about 4 hrs\nOven £20, 2 hours\nIroning £15"
    result = confirm(
        owner, text, incomeGoal="£2,875 a month"
    )  # £30 an hour, at 25 hours for 46 weeks
    assert [(p["floorPrice"], p["fallsShort"]) for p in result["prices"]] == [
        ("120.00", False),
        ("60.00", True),
    ]
    answers = owner.get("/v1/interview")["answers"]
    assert (answers["currency"], len(answers["currentServices"])) == ("GBP", 3)
    assert confirm(owner, text)["added"] == confirm(owner, text + "\n")["added"] == []


def test_for_a_live_business_it_is_one_change_undone_in_one_step(owner, catalog):
    assert confirm(owner, LIST, 409)["code"] == "likely_duplicates"
    assert owner.get("/v1/catalog") == catalog
    result = confirm(owner, LIST, duplicates="update")
    assert (result["added"], result["updated"], result["skipped"]) == (
        ["Pet portrait"],
        ["Studio"],
        1,
    )
    assert ("$650" in owner.storefront().text, result["prices"][-1]["fallsShort"]) == (True, True)
    owner.undo_latest()
    assert owner.get("/v1/catalog") == catalog


def test_a_row_is_matched_within_its_segment_and_numbers_tell_names_apart(owner):
    for_firms = ANSWERS["currentServices"][0] | {"segments": ["Law firms"]}
    owner.publish(
        customerSegments=[*ANSWERS["customerSegments"], FIRMS],
        currentServices=[*ANSWERS["currentServices"], for_firms],
    )
    read = owner.upload(
        "Category,Item,Price\nlaw firm,Mini,$999\nOther,Studio,$888\nOther,Brand day 2,$5"
    ).json()
    assert [len(row["matches"]) for row in read["rows"]] == [1, 1, 0]
    assert read["rows"][0]["matches"][0]["segmentId"] == read["rows"][0]["segmentId"]
    assert read["segments"][read["rows"][0]["segmentId"]] == "Law firms"
    assert read["rows"][2]["needs"] == ["hours", "segmentId"]


def test_a_file_sent_again_remembers_its_corrections(owner, catalog):
    text = "Item,Price\nPets,POA\n"
    assert confirm(owner, text, 409)["rowIds"] == ["r0001"]
    corrected = {"r0001": {"name": "Animal portraits", "price": "80", "hours": "1"}}
    confirm(owner, text, rows=corrected, added=[{"name": "Frames", "price": 9, "hours": 1}])
    assert confirm(owner, text)["skipped"] == 2


def test_another_currency_is_never_converted(owner, catalog):
    [question] = owner.upload("Pets £80, 1 hour").json()["questions"]
    assert "is in GBP" in question["text"]
    confirm(owner, "Pets £80, 1 hour", 409, rows={"r0001": {"useAnyway": True}})


def test_more_rows_than_fit_are_chosen_from_and_the_rest_kept(owner, catalog):
    assert "room for 197" in confirm(owner, long_list(1000), 409)["detail"]
    result = confirm(owner, long_list(12), only=["r0002", "r0003"])
    assert (result["added"], len(owner.get(f"/v1/imports/{result['laterId']}")["rows"])) == (
        ["Service 1", "Service 2"],
        10,
    )


def test_the_export_imports_back_as_no_change_and_into_another_catalog(product, owner, catalog):
    owner.ok("PATCH", f"/v1/packages/{catalog['packages'][0]['id']}", {"name": "=SUM(A1)"})
    file = owner.send("GET", "/v1/export?format=csv").content
    assert confirm(owner, file)["skipped"] == 3
    other = product.owner()
    other.publish(customerSegments=[FIRMS])
    confirm(other, file)
    own = ("id", "segmentId", "slug", "currentPrice", "basedOn", "assumed", "position")
    ours, theirs = (
        [
            {n: v for n, v in p.items() if n not in own}
            for p in o.get("/v1/catalog")["packages"][-3:]
        ]
        for o in (owner, other)
    )
    assert ours == theirs


def test_the_conversation_goes_through_every_phase(product, owner, catalog):
    owner.ok("POST", "/v1/market/evidence", {"text": "A pet portrait costs $150 at Rival."})
    product.ahead = timedelta(days=3)
    chat, phases = Chat(owner, "import"), []
    assert "very short" in chat.say("Pets $9")
    chat.press("Yes, read it")
    assert "Replace it" in chat.say(
        "Studio $650\nPet portrait $90\nWedding: POA\nAlbum: 1.200"
    ) + str(chat.labels())
    for label in (
        "Replace it",
        "These are right",
        "Keep for later",
        "Thousands: $1,200",
        "Update it",
    ):
        chat.press(label)
        phases.append(chat.state["phase"])
    assert "Hours for Album: must be" in chat.submit(
        **{"rows.r0002.hours": "2", "rows.r0004.hours": "ages"}
    )
    chat.submit(**{"rows.r0004.hours": "90 min"})
    assert "below the market's $150 (low confidence, checked 3 days ago)" in chat.press(
        "Check against the market now"
    )
    assert "Pet portrait: $90, where" in chat.press("Add them")
    assert [*phases, chat.state["phase"]] == [
        "confirm",
        "correct",
        "correct",
        "match",
        "details",
        "done",
    ]
    assert "Wedding" in chat.press("Go on with those kept for later")


def test_a_service_typed_by_hand_takes_the_same_path(owner, catalog):
    chat = Chat(owner, "import")
    chat.press("Type a service by hand")
    assert "looks like “Studio”" in chat.submit(name="studio", price="610")


def test_the_command_reads_asks_and_shows_the_shortfall(stack, owner):
    options = [
        "import",
        str(ROOT / "examples/prices.csv"),
        "--email",
        owner.email,
        "--url",
        stack.url,
    ]
    result = CliRunner().invoke(app, options, "a\n£3,000 a month\nb\n")
    assert (result.exit_code, "Regular clean: £18, where £31.30" in result.stdout) == (0, True), (
        result.output
    )
    again = CliRunner().invoke(app, [*options, "--yes", "--json"])
    assert json.loads(again.stdout)["result"]["skipped"] == 4


def test_an_update_keeps_an_hourly_unit_and_bills_the_new_hours(owner, catalog):
    def tutor():
        one = owner.get("/v1/catalog")["packages"][-1]
        return one["price"], one["per"], one["unitsPerSale"]

    confirm(owner, "Tutor $40 per hour, 2 hours")
    confirm(owner, "Service,Price\nTutor,45", duplicates="update")
    assert tutor() == ("45.00", "hour", "2")
    confirm(owner, "Tutor $45 per hour, 4 hours", duplicates="update")
    assert tutor() == ("45.00", "hour", "4")
    confirm(owner, "Tutor $200 per job", duplicates="update")
    assert tutor() == ("200.00", "job", "1")


def test_a_file_sent_again_adds_nothing_though_its_package_was_renamed(owner, catalog):
    confirm(owner, "Pets $80, 1 hour")
    added = owner.get("/v1/catalog")["packages"][-1]
    owner.ok("PATCH", f"/v1/packages/{added['id']}", {"name": "Animal portraits"})
    assert confirm(owner, "Pets $80, 1 hour")["added"] == []


def test_a_goal_or_a_correction_settles_a_currency_that_the_list_leaves_open(product, owner):
    result = confirm(owner, "Clean $50, 2 hours", incomeGoal="CAD 3000 a month")
    assert (result["currency"], result["prices"][0]["fallsShort"]) == ("CAD", True)
    assert confirm(owner, "Clean $50, 2 hours")["skipped"] == 1
    corrected = confirm(product.owner(), "Item,Price\nOven,15", rows={"r0001": {"price": "£20"}})
    assert corrected["currency"] == "GBP"


def test_a_price_can_be_typed_as_the_answer_and_an_unread_cost_is_asked_next(owner, catalog):
    chat = Chat(owner, "import")
    chat.say("Item,Price,Hours,Materials\nWedding,POA,8,lots")
    chat.press("These are right")
    assert "lots" in chat.say("$1500")
    assert owner.get(f"/v1/imports/{chat.state['importId']}")["rows"][0]["price"] == "1500"


@pytest.mark.parametrize(
    ("named", "price", "corrections"),
    [("GBP", "£12", {}), ("GBP", "12", {}), ("GBP", "POA", {"price": "12"}), (None, "12", {})],
)
def test_a_waiting_list_keeps_its_currency_when_the_business_changes(
    owner, named, price, corrections
):
    owner.answer({"currency": named})
    path = waiting(owner, f"Item,Price\nTrim,{price}")
    owner.ok("PATCH", path, {"rows": {"r0001": corrections}})
    owner.answer({"currency": "JPY"})
    assert owner.get(path)["rows"][0]["currency"] == (named or "USD")
    assert owner.refused(409, "POST", f"{path}/confirm")["code"] == "rows_in_doubt"
    owner.ok("POST", f"{path}/confirm", {"rows": {"r0001": {"price": "2400"}}})
    assert owner.get("/v1/interview")["answers"]["currentServices"][0]["price"] == "2400"


def test_a_dollar_does_not_become_another_until_the_owner_says_so(owner):
    owner.answer({"currency": "USD"})
    path = waiting(owner, "Trim $12")
    owner.answer({"currency": "CAD"})
    [question] = owner.get(path)["questions"]
    readings = [option["label"] for option in question["options"]]
    assert owner.ok("POST", f"{path}/confirm", {"readings": readings})["added"] == ["Trim"]


def test_a_cost_does_not_follow_its_price_into_another_currency(owner):
    owner.answer({"currency": "JPY"})
    refusal = confirm(
        owner, "Item,Price,Materials\nTrim,£12,£3", 422, rows={"r0001": {"price": 2400}}
    )
    assert "is £3" in refusal["detail"]


@pytest.mark.parametrize(
    "sent",
    [
        {"incomeGoal": "£3,000 a month"},
        {"rows": {"r0001": {"price": "£20"}}},
        {"added": [{"name": "Hob", "price": 9}]},
    ],
)
def test_a_refused_confirmation_saves_nothing(owner, sent):
    path = waiting(owner, "Item,Price\nOven,15\nRug,POA")
    before = owner.get("/v1/export")["items"]
    owner.refused(409, "POST", f"{path}/confirm", sent)
    assert owner.get("/v1/export")["items"] == before


def test_a_hundred_long_descriptions_are_updated_and_undone_in_one_step(owner, catalog):
    def described(word):
        rows = (f"Service {n},50,1,{word * 330}." for n in range(100))
        return "\n".join(["Item,Price,Hours,Description", *rows])

    confirm(owner, described("Older "))
    before = owner.get("/v1/catalog")["packages"]
    assert len(confirm(owner, described("Newer "), duplicates="update")["updated"]) == 100
    assert owner.get("/v1/catalog")["packages"][-1]["description"].startswith("Newer")
    assert owner.undo_latest().is_success
    assert owner.get("/v1/catalog")["packages"] == before


def test_an_added_service_knows_what_clients_paid_and_an_updated_one_keeps_its_id(owner, catalog):
    confirm(owner, LIST, duplicates="update")
    packages = {one["name"]: one for one in owner.get("/v1/catalog")["packages"]}
    assert float(packages["Pet portrait"]["currentPrice"]) == 90
    assert packages["Studio"]["id"] == catalog["packages"][1]["id"]
