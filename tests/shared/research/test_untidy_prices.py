"""Several options on a line, prices that are not plain, and towns with namesakes."""

from unittest.mock import Mock

import pytest

from shared.reading.prose.mentions import read_prices
from shared.research.market import conditions
from shared.research.market.conditions import condition_of
from shared.research.pasted.lines import lines_of
from shared.research.subject import Subject
from shared.research.web.locality import names_town
from shared.research.web.page import PageText
from shared.research.web.rows import Row, RowChecker
from tests.claude.web import row
from tests.shared.research.test_benchmarks import claim, market


def checked(line, option, price, above=""):
    copied = Row(**row(line, "Valet", price, option=option))
    return RowChecker(PageText(f"{above}\n{line}"), [copied], "GBP").check(copied)


@pytest.mark.parametrize(
    ("line", "options", "per"),
    [
        ("Valet - small £30 / large £38", ("small", "large"), "job"),
        ("Valet small £30/large £38", ("small", "large"), "job"),
        ("Valet: small - £30 / large - £38", ("small", "large"), "job"),
        ("Valet van £30 / car £38 / 4x4 £45", ("van", "car"), "job"),
        ("Valet small car £30 / large car £38", ("small car", "large car"), "job"),
        ("Valet child £30 / adult £38", ("child", "adult"), "job"),
        ("Valet hour £30 / day £38", ("hour", "day"), "job"),
        ("Valet £30 small / £38 large", ("small", "large"), "job"),
        ("Valet small/large £30/£38", ("small", "large"), "job"),
        ("Valet 60/90 min £30/£38", ("60 min", "90 min"), "job"),
        ("Valet 60 / 90 mins £30 / £38 per session", ("60 mins", "90 mins"), "session"),
        ("Valet inside £30/hr / outside £38/hr", ("inside", "outside"), "hour"),
    ],
)
def test_each_option_on_a_line_keeps_its_own_price_and_unit(line, options, per):
    for option, own, other in zip(options, (30, 38), (38, 30), strict=True):
        name, _, price, _ = checked(line, option, f"£{own}")
        assert (name, price.low, price.high, price.per) == (f"Valet ({option})", own, own, per)
        assert checked(line, option, f"£{other}") in ("price_not_read", "not_on_page")


@pytest.mark.parametrize(
    "line",
    ["Glass £5 / window £10 / door", "Ironing £2 / shirt or £20", "Rugs £25 / room Sofa £40"],
)
def test_a_slash_before_a_unit_is_still_per(line):
    assert read_prices(line, "GBP")[0].price.per == "other"


@pytest.mark.parametrize(
    ("line", "conditions"),
    [
        ("Polish £200 + VAT", ["before_tax"]),
        ("Polish £20 ex. VAT per hour", ["before_tax"]),
        ("Small £30 / large £38 (excl VAT)", ["before_tax", "before_tax"]),
        ("Polish £200 + VAT, £240 inc VAT", ["before_tax", None]),
        ("Polish £200, no VAT", [None]),
        ("Mini £30, Full Valet £65 winter offer", [None, "offer"]),
        ("Special offer: mini £30, full £65", ["offer", "offer"]),
        ("Full valet was £80 now £65", ["offer"]),
        ("We offer a full valet for £65", [None]),
        ("Shine offers valets at £65", [None]),
        ("Pre-sale valet £65", [None]),
        ("A valet is usually £65", [None]),
    ],
)
def test_a_price_before_tax_or_on_offer_is_known_as_one(line, conditions):
    assert [condition_of(one.price, line) for one in read_prices(line, "GBP")] == conditions


@pytest.mark.parametrize(("ending", "readings"), [("", 0), (" + VAT", 1)])
def test_a_line_is_read_for_conditions_at_most_once(monkeypatch, ending, readings):
    monkeypatch.setattr(conditions, "clauses_of", reading := Mock(wraps=conditions.clauses_of))
    line = f"Wheels £31, seats £32, roof £33{ending}"
    found = [condition_of(one.price, line) for one in read_prices(line, "GBP")]
    assert (len(found), reading.call_count) == (3, readings)


@pytest.mark.parametrize(
    ("above", "condition"),
    [
        ("All prices exclude VAT", "before_tax"),
        ("Winter offers", "offer"),
        ("Prices & offers", None),
    ],
)
def test_a_remark_or_a_heading_covers_the_prices_under_it(above, condition):
    _, quote, price, note = checked("Valet £65", "", "£65", above)
    assert condition_of(price, quote, note) == condition
    pasted = lines_of(f"{above}\nValet £65\nWax £20", None, "GBP")
    said = [(m.price, one.text, one.note or one.heading) for one in pasted for m in one.mentions]
    assert [condition_of(*one) for one in said] == [condition] * 2


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("Clean £15 / hour £100 / day", [("Clean", "£15 per hour"), ("", "£100 per day")]),
        (
            "Maths online £30/hr / in person £40/hr",
            [("Maths online", "£30 per hour"), ("in person", "£40 per hour")],
        ),
    ],
)
def test_pasted_options_keep_their_own_units(line, read):
    [pasted] = lines_of(line, None, "GBP")
    assert [(one.about, one.price.shown()) for one in pasted.mentions] == read


def test_such_a_price_is_in_no_range_and_a_caveat_says_why():
    quotes = {"a.com": "Valet $80", "b.com": "Valet $70 + tax", "c.com": "Valet $65 winter offer"}
    seen = market("valeter", "Valet", *(claim(quote, site) for site, quote in quotes.items()))
    assert [(one.low, one.high) for one in seen.benchmarks] == [(80, 80)]
    tax, offer = (caveat for caveat in seen.caveats if caveat.startswith("Not compared"))
    assert ("tax comes on top" in tax, "$70 (b.com)" in tax) == (True, True)
    assert ("an offer" in offer, "$65 (c.com)" in offer) == (True, True)


@pytest.mark.parametrize(
    ("place", "local", "elsewhere"),
    [
        ("Stoke-on-Trent", "Hanley, Stoke", "Stoke Newington, London"),
        ("Stoke-on-Trent", "Stoke Valeting", "Valeting in Stoke Newington"),
        ("Stoke on Trent", "a.com/stoke-on-trent", "Stoke-by-Nayland"),
        ("Hanley, Stoke-on-Trent", "Burslem, Stoke ST6", "We stoke the fire"),
        ("Stoke", "Fenton, Stoke-on-Trent", "Stoke Newington, London"),
        ("Newcastle upon Tyne", "Jesmond, Newcastle", "Newcastle-under-Lyme"),
        ("York", "York Shine", "New York"),
        ("Leeds", "North Leeds", "12 Leeds Road"),
        ("St Albans", "Saint Albans", "Albans"),
        ("Perth, Scotland", "Perth, UK", "Perth, Australia"),
        ("Portland, OR", "Portland, OR", "Portland, ME"),
    ],
)
def test_a_town_is_known_by_its_short_form_and_not_by_a_namesake(place, local, elsewhere):
    subject = Subject(trade="car valeting", place=place, currency="GBP")
    assert (names_town(subject, local), names_town(subject, elsewhere)) == (True, False)
