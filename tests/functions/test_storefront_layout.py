"""How packages of each shape are set out on a storefront."""

import json

import pytest
from bs4 import BeautifulSoup

from functions.web.storefront import storefront_page
from shared.catalog.branding import Branding, Photo
from shared.catalog.catalog import Catalog, Package, Segment
from shared.catalog.pointer import BusinessDetails
from shared.catalog.slugs import package_slug
from shared.catalog.storefront import storefront_of
from tests.samples import FIRMS, SEEKERS

HOSTILE = '</script><script>alert(1)</script>"><img src=x onerror=alert(1)>{{7*7}}'
SEGMENTS = (Segment(id="a", **SEEKERS), Segment(id="b", **FIRMS))
TIERS = ("entry", "popular", "luxury")


def row(name, price=10, **fields):
    return {"name": name, "price": price, **fields}


def sizes(service, prices, **fields):
    return [
        row(f"{service} ({size})", price, optionOf=service, option=size, **fields)
        for size, price in prices.items()
    ]


def tiers(*names, **fields):
    return [row(name, 10 * (n + 1), tier=TIERS[n], **fields) for n, name in enumerate(names)]


def pass_for(service, price=400, **fields):
    return row("Block", price, covers={"package": service, "units": 10}, **fields)


def page_with(*rows, terms=(), photos=(), currency="GBP", **content):
    """Of exactly these packages, with no build to reprice them."""
    packages = []
    for n, fields in enumerate(rows):
        slug = package_slug(fields["name"], {package.slug for package in packages})
        usual = {"id": f"{n:03}", "slug": slug, "segmentId": "a", "hours": 1}
        packages.append(Package.model_validate(usual | {"isRecommended": False} | fields))
    catalog = Catalog(segments=SEGMENTS, packages=packages)
    details = BusinessDetails(name="Wags", trade="Groomer", location="Norwich", terms=terms)
    photos = [Photo(package_id="", package_name=name, image_id=name) for name in photos]
    branding = Branding(photos=photos, page=content)
    page = storefront_page(storefront_of(details, catalog, currency, branding), "/s/wags", {})
    return BeautifulSoup(page.body, "html.parser")


def texts(page, selector):
    return [" ".join(found.get_text().split()) for found in page.select(selector)]


def outline(page):
    sections = page.select(".prices section")
    return {section.h2.string: texts(section, "h3, tbody th bdi") for section in sections}


def cells(table):
    for spoken in table.select(".verb"):
        spoken.decompose()
    return [texts(line, "th, td") for line in table("tr")]


def offers_in(page):
    return json.loads(page.script.string)["makesOffer"]


def test_every_row_size_and_pass_links_to_its_booking_form_and_a_question_to_a_plain_one():
    page = page_with(
        *tiers("Mini", "Maxi"),
        *sizes("Groom", {"Small": 38, "Large": 65}),
        *sizes("Cut", {"With the salon director": 80, "With a graduate": 40}),
        row("Show", isOnRequest=True),
        pass_for("Mini"),
        row("Balm", isAddOn=True),
    )
    links = {a["href"]: a for a in page.select('a[href*="/book"]')}
    assert links.keys() == {"/s/wags/book", *(f"/s/wags/book?packageId={n:03}" for n in range(8))}
    assert links["/s/wags/book?packageId=003"].text == "Book Groom (Large)"
    assert links["/s/wags/book?packageId=006"].text == "Ask Show"


def test_headings_and_rows_keep_the_owners_order():
    page = page_with(
        row("Trim", category="Quick"), row("Bath", category="Full"), row("Nails", category="Quick")
    )
    assert list(outline(page).items()) == [("Quick", ["Trim", "Nails"]), ("Full", ["Bath"])]


def test_only_tiers_are_cards():
    page = page_with(*tiers("Short", "Long", category="Weddings"), row("Family", category="Other"))
    assert texts(page, ".card h3") == ["Short", "Long"]


def test_two_ladders_under_one_heading_say_who_each_is_for():
    page = page_with(
        *tiers("Mini", category="Shoots"), *tiers("Team", category="Shoots", segmentId="b")
    )
    assert texts(page, ".prices .eyebrow") == ["Job seekers", "Law firms"]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"price": 38, "isFrom": True}, "from £38"),
        ({"price": 12, "priceHigh": 18}, "£12–£18"),
        ({"price": 12, "priceHigh": 12}, "£12"),
        ({"isOnRequest": True, "isFrom": True, "per": "hour"}, "Price on request"),
        ({"price": 0, "per": "hour"}, "Free"),
        ({"price": 0, "priceHigh": 5}, "£0–£5"),
        ({"price": "17.5", "per": "hour"}, "£17.50 per hour"),
        ({"unitName": "dog"}, "£10 per dog"),
        ({"price": 8, "isAddOn": True}, "+£8"),
        ({"price": 0, "isAddOn": True}, "Free"),
    ],
)
def test_a_price_reads_as_the_trade_writes_it(fields, words):
    assert texts(page_with(row("Walk") | fields), "#walk .price") == [words]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"per": "hour", "minimumUnits": 2}, ["2 hours minimum"]),
        ({"per": "hour", "minimumUnits": 1}, ["1 hour minimum"]),
        ({"per": "person", "minimumUnits": 4}, ["Minimum 4 people"]),
        ({"per": "person", "minimumUnits": 1}, []),
        ({"per": "person", "unitName": "child", "minimumUnits": 6}, ["Minimum of 6"]),
        ({"appointmentMinutes": 90}, ["1 hr 30 min"]),
        ({"appointmentMinutes": 45}, ["45 min"]),
        ({"appointmentMinutes": 120, "per": "day", "minimumUnits": 3}, ["2 hr · 3 days minimum"]),
    ],
)
def test_a_row_gives_its_time_and_its_minimum(fields, words):
    assert texts(page_with(row("Walk", **fields)), "#walk .facts") == words


def test_services_that_share_sizes_are_one_table():
    page = page_with(
        *sizes("Groom", {"Medium": 50, "Large": 65}, isFrom=True),
        row("Nails"),
        *sizes("Bath", {"Small": 25, "medium": 32}),
    )
    assert cells(page.table) == [
        ["Service", "Small", "Medium", "Large"],
        ["Groom", "–", "from £50", "from £65"],
        ["Bath", "£25", "£32", "–"],
    ]


def test_other_sizes_or_another_heading_make_another_table():
    by_dog, by_time = {"Small": 38, "Large": 65}, {"30 min": 9, "60 min": 14}
    page = page_with(
        *(one for name in ("Groom", "Bath") for one in sizes(name, by_dog)),
        *(one for name in ("Walk", "Visit") for one in sizes(name, by_time)),
        *(one for name in ("Strip", "Dye") for one in sizes(name, by_dog, category="Specialist")),
    )
    tables = [texts(table, "bdi") for table in page("table")]
    assert tables == [["Groom", "Bath"], ["Walk", "Visit"], ["Strip", "Dye"]]


def test_each_price_in_a_table_says_that_it_books():
    page = page_with(*sizes("Groom", {"S": 38, "L": 65}), *sizes("Bath", {"S": 25}))
    assert texts(page, "td a .verb") == ["Book Groom (S)", "Book Groom (L)", "Book Bath (S)"]


def test_the_sizes_of_one_service_are_rows_with_capitals_and_a_button_each():
    page = page_with(*sizes("tune", {"basic": 80, "full": 200}))
    assert texts(page, ".sized :is(h3, h4)") == ["Tune", "Basic", "Full"]
    assert texts(page, ".sizes .row > a.button") == ["Book tune (basic)", "Book tune (full)"]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"hours": "0.8333"}, ["50 min"]),
        ({"hours": 3, "appointmentMinutes": 60}, ["1 hr"]),
        ({"bookingType": "DATE"}, []),
        ({"per": "hour"}, []),
        ({"per": "month"}, []),
        ({"isAddOn": True}, []),
    ],
)
def test_an_owner_may_show_how_long_each_appointment_takes(fields, words):
    walk = row("Walk", **{"bookingType": "TIMESLOT"} | fields)
    assert texts(page_with(walk, showLengths=True), ".facts") == words


def test_hours_are_private_until_the_owner_shows_them():
    assert texts(page_with(row("Walk", bookingType="TIMESLOT")), ".facts") == []


@pytest.mark.parametrize("look", ["classic", "bold", "elegant"])
def test_prices_come_first_in_every_look(look):
    page = page_with(row("Walk"), look=look, about="Since 2019.")
    assert page.main.find(True)["id"] == "section_prices"


@pytest.mark.parametrize(
    "prices",
    [
        {f"{n} bed": 90 + n for n in range(1, 8)},
        {"With the salon director": 80, "With a graduate": 40},
        dict.fromkeys(("S", "M", "L", "XL"), 125_000),
    ],
)
def test_sizes_too_wide_for_a_phone_are_a_list(prices):
    page = page_with(*sizes("Clean", prices), *sizes("Tidy", prices))
    assert page.table is None
    assert texts(page, "h4") == list(prices) * 2
    assert texts(page, ".sizes .price") == [f"£{price:,}" for price in prices.values()] * 2


def test_a_lone_size_is_a_row_under_its_full_name():
    page = page_with(*sizes("Groom", {"Small": 38}, description="Gentle."))
    assert texts(page, ".row h3, .row .text") == ["Groom (Small)", "Gentle."]


def test_a_size_that_is_priced_twice_keeps_both_prices():
    page = page_with(*sizes("Groom", {"Small": 38, "Large": 65}), *sizes("Groom", {"Small": 30}))
    assert texts(page, ".price") == ["£38", "£65", "£30"]


@pytest.mark.parametrize("others", [[], sizes("Bath", {"Small": 25})], ids=["list", "table"])
def test_sizes_say_what_they_share_once_and_keep_what_is_their_own(others):
    first, second = sizes("Groom", {"Small": 38, "Large": 65}, description="Bath and cut.")
    first |= {"features": ["Nails"], "appointmentMinutes": 60}
    second |= {"features": ["Nails", "Two groomers"], "headline": "Big day", "unitName": "dog"}
    page = page_with(first, second, *others, photos=[second["name"]])
    shared, own = page.select(".about")
    assert texts(shared, "p, li") == ["Bath and cut.", "Nails"]
    named = own if others else own.find_parent(class_="row")
    assert texts(named, "h4, .size, .headline, li") == ["Large", "Big day", "Two groomers"]
    assert own.img["class"] == ["photo"]
    assert texts(page, "#groom-small .facts") == ["1 hr"]
    assert texts(page, "[id^=groom] .price") == ["£38", "£65 per dog"]


def test_add_ons_follow_what_they_go_with_and_those_with_no_heading_come_last():
    page = page_with(
        row("Gift wrap", isAddOn=True),
        row("Oven", isAddOn=True, category="Cleaning"),
        row("Deep clean", category="Cleaning"),
        row("Balm", isAddOn=True, category="Treats"),
    )
    assert list(outline(page).items()) == [
        ("Cleaning", ["Deep clean", "Oven"]),
        ("Treats", ["Balm"]),
        ("Extras", ["Gift wrap"]),
    ]
    assert texts(page, ".extras h3") == ["Oven", "Balm", "Gift wrap"]


def test_the_owners_own_extras_heading_is_not_repeated():
    page = page_with(row("Balm", isAddOn=True, category="Extras"), row("Bow", isAddOn=True))
    assert texts(page, ".prices h2") == ["Extras"]


@pytest.mark.parametrize("heading", [None, "Gym"])
def test_a_pass_follows_the_service_that_it_covers(heading):
    page = page_with(
        pass_for("Training", category=heading),
        row("Training", category="Gym"),
        row("Yoga", category="Gym"),
    )
    assert outline(page) == {"Gym": ["Training", "Block", "Yoga"]}


def test_a_pass_that_the_owner_put_under_another_heading_stays_and_names_its_service():
    page = page_with(row("Training", 45, per="session"), pass_for("Training", category="Passes"))
    assert outline(page)["Passes"] == ["Block"]
    assert texts(page, ".holds") == ["10 sessions of Training · save £50"]


@pytest.mark.parametrize(
    ("services", "covered"),
    [
        (tiers("Mini", "Maxi", per="hour"), "Mini"),
        (sizes("Walk", {"Solo": 10, "Pair": 15}, per="hour"), "Walk (Solo)"),
    ],
)
def test_a_pass_beneath_cards_or_a_table_names_its_service(services, covered):
    page = page_with(row("Other"), *services, pass_for(covered, 90))
    assert texts(page, ".holds") == [f"10 hours of {covered} · save £10"]


@pytest.mark.parametrize(
    ("service", "block", "words"),
    [
        ({}, {}, "10 sessions · save £50"),
        ({}, {"price": 450}, "10 sessions"),
        ({}, {"price": 500}, "10 sessions"),
        ({"per": "person", "unitsPerSale": 9}, {}, "10 × Training · save £50"),
        ({}, {"per": "month"}, "Based on 10 sessions a month · save £50"),
        (
            {},
            {"per": "month", "unitsPerSale": 2, "price": 200},
            "Based on 5 sessions a month · save £25",
        ),
        ({"isFrom": True}, {}, "10 sessions · save at least £50"),
        ({"priceHigh": 60}, {}, "10 sessions · save at least £50"),
        ({}, {"isFrom": True}, "10 sessions"),
        ({}, {"priceHigh": 480}, "10 sessions"),
        ({"isOnRequest": True}, {}, "10 sessions"),
        ({}, {"isOnRequest": True}, "10 sessions"),
    ],
)
def test_a_pass_names_a_saving_only_where_it_is_sure_and_public(service, block, words):
    page = page_with(row("Training", 45, per="session") | service, pass_for("Training") | block)
    assert texts(page, "#block .holds") == [words]


@pytest.mark.parametrize(
    ("album", "counts", "words"),
    [
        ({}, (1, 1), ["Includes Shoot and Album · save £30"]),
        ({}, (1, 2), ["Includes Shoot and 2 × Album · save £130"]),
        ({}, (1,), ["Includes Shoot"]),
        ({}, ("0.9",), []),
        ({}, ("0.9", 2), ["Includes 2 × Album"]),
        ({"isOnRequest": True}, (1, 1), ["Includes Shoot and Album"]),
        ({"per": "hour", "unitsPerSale": "2.5"}, (1, 1), ["Includes Shoot and Album"]),
    ],
)
def test_a_bundle_says_what_it_holds_and_any_saving_that_is_public(album, counts, words):
    held = zip(("Shoot", "Album"), counts, strict=False)
    parts = [{"package": name, "count": count} for name, count in held]
    page = page_with(row("Shoot", 300), row("Album", 100, **album), row("Both", 370, parts=parts))
    assert texts(page, "#both .holds") == words


def test_terms_have_a_section_only_where_there_are_some():
    assert texts(page_with(row("Walk"), terms=["No refunds."]), ".terms li") == ["No refunds."]
    assert "Terms" not in outline(page_with(row("Walk")))


def test_only_a_long_menu_has_links_to_its_headings():
    rows = [row(f"Section {n}", category=f"Heading {n % 3}") for n in range(12)]
    page = page_with(*rows, terms=["No refunds."])
    reached = [page.select_one(link["href"]).h2.string for link in page.nav("a")]
    assert reached == texts(page, "nav a") == ["Heading 0", "Heading 1", "Heading 2", "Terms"]
    assert page_with(*rows[:6]).nav is None


def test_a_service_for_several_segments_appears_once_and_says_who_else_it_suits():
    page = page_with(row("Studio", otherSegmentIds=["b"]), row("Team", segmentId="b"))
    assert outline(page) == {"Job seekers": ["Studio"], "Law firms": ["Team"]}
    assert texts(page, "#studio .facts") == ["Also for Law firms"]


@pytest.mark.parametrize(
    "rows", [[*tiers("Mini", "Maxi"), row("Print")], [row("Mini"), row("Maxi")]]
)
def test_an_older_catalogs_copies_in_each_segment_show_once(rows):
    page = page_with(*rows, *(one | {"segmentId": "b"} for one in rows))
    names = [one["name"] for one in rows]
    assert outline(page) == {"Services and prices": names}
    assert [offer["name"] for offer in offers_in(page)] == names


def test_an_older_catalogs_copies_at_other_prices_stay_apart():
    mini, maxi = tiers("Mini", "Maxi")
    page = page_with(mini, maxi, mini | {"segmentId": "b"}, maxi | {"segmentId": "b", "price": 25})
    assert outline(page) == {"Job seekers": ["Mini", "Maxi"], "Law firms": ["Mini", "Maxi"]}
    assert texts(page, ".price") == ["£10", "£20", "£10", "£25"]


@pytest.mark.parametrize(
    ("fields", "price", "specified"),
    [
        ({}, "10", {}),
        ({"unitName": "dog"}, "10", {"price": "10", "unitText": "dog"}),
        ({"isFrom": True}, None, {"minPrice": "10"}),
        ({"priceHigh": 18}, None, {"minPrice": "10", "maxPrice": "18"}),
        ({"isOnRequest": True, "priceHigh": 18}, None, {}),
    ],
)
def test_search_engines_are_told_what_kind_of_price_it_is(fields, price, specified):
    [offer] = offers_in(page_with(row("Walk", **fields)))
    specification = offer.get("priceSpecification", {})
    assert offer.get("price") == price
    assert {
        k: v for k, v in specification.items() if k not in ("@type", "priceCurrency")
    } == specified


@pytest.mark.parametrize("shape", [{}, {"tier": "entry"}, {"isAddOn": True}])
def test_no_private_figure_changes_the_page(shape):
    def page(n):
        private = (
            "salesPerYear",
            "unitsPerSale",
            "hours",
            "directCost",
            "currentPrice",
            "nextPrice",
        )
        figures = dict.fromkeys(private, n)
        asked = figures | {"isOnRequest": True, "price": 100 * n, "priceHigh": 200 * n}
        return page_with(
            row("Open", 50, **figures, **shape),
            row("Show", **shape) | asked,
            *(size | asked for size in sizes("Strip", {"Small": 1, "Large": 2})),
            pass_for("Show", 5),
            row("Both", 5, parts=[{"package": "Open"}, {"package": "Show"}]),
            row("Fuller", 5, parts=[{"package": "Open"}]),
        )

    assert str(page(3)) == str(page(7))


def test_owner_text_stays_text_in_a_menu():
    page = page_with(
        row(HOSTILE, category=HOSTILE, unitName=HOSTILE),
        pass_for(HOSTILE),
        *sizes("<i>", {"<b>": 1, "<u>": 2}, description=HOSTILE),
        *sizes("<i>x", {HOSTILE: 1, "Large": 2}),
        *(row(f"Row {n}", category=f"<b>{n}") for n in range(9)),
        terms=[HOSTILE],
    )
    assert page.select("main script, img, i, b, u") == []
    assert offers_in(page)[0]["name"] == HOSTILE


def test_a_length_that_the_name_gives_is_not_repeated():
    lengths = {"30 min": 30, "1.5 hours": 90, "Long": 120}
    massages = [
        row(f"Massage ({size})", optionOf="Massage", option=size, appointmentMinutes=minutes)
        for size, minutes in lengths.items()
    ]
    page = page_with(*massages, row("45-minute walk", appointmentMinutes=45))
    assert texts(page, ".facts") == ["2 hr"]


def test_dollars_are_plain_at_home_and_named_once():
    page = page_with(row("Walk", 30, priceHigh=40), currency="AUD")
    assert texts(page, ".price") == ["$30–$40"]
    assert texts(page, "footer") == ["Wags · Norwich · Prices in AUD · Report this page"]
    assert offers_in(page)[0]["priceSpecification"]["priceCurrency"] == "AUD"
