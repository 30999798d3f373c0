import pytest

from shared.builder.guided import GuidedDesigner
from shared.business.answers import Answers
from shared.catalog.brief import Brief
from shared.catalog.catalog import Catalog, Segment
from shared.core.documents import parse
from tests.samples import ROOT

BUILD = "01HZZZZZZZZZZZZZZZZZZZZZZZ"
LISTS = (ROOT / "tests/cases/tiers.txt").read_text(encoding="utf-8").splitlines()


def tiers(trade, services, **common):
    """Each takes longer and costs more than the last, which is the shape of a ladder."""
    rows = [{"name": one} if isinstance(one, str) else one for one in services]
    rows = [{"hours": n, "price": 100 * n} | common | row for n, row in enumerate(rows, 1)]
    answers = parse(Answers, {"businessType": trade, "currentServices": rows})
    brief = Brief.model_construct(answers=answers, build_id=BUILD, live=Catalog())
    design = GuidedDesigner().packages(brief, [Segment(id="all", name="Everyone")])
    return {package.name: package.tier for package in design.packages if package.tier}


@pytest.mark.parametrize("counts", [{}, {"salesPerYear": 10}], ids=["bare", "counted"])
@pytest.mark.parametrize("line", LISTS)
def test_only_alternatives_for_one_need_are_tiers(line, counts):
    trade, _, rest = line.partition(": ")
    names, wanted = (part.strip() for part in rest.split("="))
    found = tiers(trade, names.split(", "), **counts)
    assert ", ".join(found) == (names if wanted == "all" else wanted)


def test_one_service_is_recommended_only_in_a_trade_that_sells_in_tiers():
    assert tiers("headshot photographer", ["Studio headshot"]) == {"Studio headshot": "popular"}
    assert tiers("bagpiper", ["Funerals"]) == {}


def test_a_chosen_tier_draws_in_no_unrelated_service():
    services = ["Lessons", "Funerals", {"name": "Weddings", "tier": "popular"}]
    assert tiers("bagpiper", services) == {"Weddings": "popular"}


def test_a_heading_can_say_that_its_services_are_a_choice():
    names = ["Thistle", "Highlander", "Chieftain"]
    assert tiers("bagpiper", names, category="Weddings") == {}
    assert list(tiers("bagpiper", names, category="Wedding packages")) == names


def test_a_version_made_from_a_base_is_its_alternative():
    fuller = {"name": "The works", "parts": [{"package": "Reading", "count": 2}]}
    assert tiers("astrologer", ["Reading", fuller]) == {"Reading": "entry", "The works": "popular"}


def test_grades_that_are_charged_differently_are_no_ladder():
    assert tiers("surveyor", ["Basic survey", {"name": "Full survey", "per": "hour"}]) == {}


def test_a_menu_trade_needs_three_grades_once_it_has_headings():
    pair = ["Mini groom", "Full groom"]
    assert list(tiers("dog groomer", pair)) == pair
    assert tiers("dog groomer", pair, category="Grooms") == {}
