"""Competitors' lists beside an owner's services."""

from collections import Counter
from datetime import UTC, datetime

import pytest

from shared.business.answers import Answers
from shared.reading.prices import Price
from shared.research.claims import Match, with_matches
from shared.research.market.benchmarks import benchmarks_of
from shared.research.market.comparison import Comparison
from shared.research.market.matches import matches_in
from shared.research.market.overview import market_of
from shared.research.subject import subject_of
from tests.samples import ROOT
from tests.shared.research.test_benchmarks import claim as cited

NOW = datetime(2027, 1, 1, tzinfo=UTC)


def line(words, heading="", source="a.com"):
    price = Price(low=50, high=50, currency="USD", per="job")
    listed = {"title": heading, "origin": "owner", "prices": (price,), "subjects": (words,)}
    return cited(f"{words} $50", source).but(id=f"{source}{heading}{words}", **listed)


def owner_of(trade, *services):
    named = ({"name": one} if isinstance(one, str) else one for one in services)
    listed = [{"id": one["name"], "hours": 1} | one for one in named]
    return subject_of(Answers(business_type=trade, location="Leeds", current_services=listed))


def counted_for(subject, *claims):
    own = (b for b in benchmarks_of(claims, subject) if b.relation == "own")
    found = {id_: b.service for b in own for id_ in b.claim_ids}
    return [found.get(claim.id) for claim in claims]


def labelled_lists():
    text = (ROOT / "tests/cases/market_matches.txt").read_text(encoding="utf-8")
    for block in text.split("\n@ ")[1:]:
        trade, *rows = filter(None, block.splitlines())
        services, lines, heading = [], [], ""
        for row in rows:
            if row.startswith("*"):
                name, hours, *flags = row[2:].split("; ")
                services.append({"name": name, "hours": hours, "isAddOn": flags == ["add-on"]})
                if flags and flags[0].startswith("pass"):
                    services[-1]["covers"] = {"package": services[0]["name"], "units": flags[0][5:]}
            elif row.startswith("["):
                heading = row[1:-1]
            else:
                words, _, service = row.rpartition(" =")
                lines.append((line(words, heading), service.strip() or None))
        yield owner_of(trade, *services), lines


# Only a knowledge of the trade could tell that these are other services.
KNOWN_WRONG = [("Stain protection", "Lounge $50"), ("", "Boiler $50")]


def test_a_labelled_price_counts_for_no_other_service_and_four_in_five_need_no_question():
    outcomes, wrong = Counter(), []
    for subject, lines in labelled_lists():
        claims, wanted = zip(*lines, strict=True)
        for claim, want, got in zip(claims, wanted, counted_for(subject, *claims), strict=True):
            wrong += [(claim.title, claim.quote)] if got not in (None, want) else []
            outcomes[bool(got)] += bool(want)
    assert wrong == KNOWN_WRONG
    assert outcomes[True] >= 0.8 * outcomes.total()


def test_a_size_is_matched_by_its_option_whatever_its_name():
    options = {"Tiny tidy": "Small", "The works": "Large"}
    sizes = [{"name": n, "optionOf": "Full groom", "option": o} for n, o in options.items()]
    grid = [line(f"Full groom ({size})") for size in ("Small", "Medium", "Large")]
    assert counted_for(owner_of("dog groomer", *sizes), *grid) == ["Tiny tidy", None, "The works"]


@pytest.mark.parametrize(
    ("service", "quote", "counts"),
    [
        ("Cut", "Most salons charge $40 for a cut", True),
        ("Cut", "A cut at Snips is $40", True),
        ("Cut", "In Leeds, a cut costs about $40", True),
        ("Cut", "A cut is $40 at Cut Above", True),
        ("Cut", "A cut and colour costs $90", False),
        ("Cut", "A cut is $20 for men", False),
        ("Cut", "Men's cuts are $20", False),
        ("Cut", "Sue's cut is $90 with colour", False),
        ("Full head foils", "Snips charges $55 for half head foils", False),
        ("Full head foils", "Foils are $55", False),
        ("Hairdressing", "Collection charge $5", False),
        ("Balayage", "Balyage $90", True),
        ("Brow shaping", "Brow shaving $9", False),
        ("Package A", "Package B $90", False),
        ("2 bed 1 bath", "1 bed 2 bath $90", False),
    ],
)
def test_a_pasted_sentence_counts_by_the_words_that_name_the_thing(service, quote, counts):
    pasted = cited(quote).but(origin="owner")
    assert counted_for(owner_of("hairdresser", service), pasted) == [service if counts else None]


def test_a_claim_stored_with_only_part_of_a_name_takes_the_rest_from_its_lead_in():
    stored = cited("Full groom: small $70, large $115").but(
        origin="owner", subjects=("Full groom: small", "large")
    )
    subject = owner_of("dog groomer", "Full groom (Small)", "Full groom (Large)", "Bath (Large)")
    assert [(b.service, b.low) for b in benchmarks_of([stored], subject)] == [
        ("Full groom (Small)", 70),
        ("Full groom (Large)", 115),
    ]


def test_an_unsure_price_is_named_in_whole_and_offered_with_its_likeliest_service():
    subject = owner_of("hairdresser", "Root tint", "Womens cut and finish", "Mens cut")
    claims = [line("Ladies Cut & Blow Dry")]
    [caveat] = market_of(claims, subject, NOW).caveats
    assert caveat.startswith("Prices for “Ladies Cut & Blow Dry” are not compared with yours yet")
    [match] = matches_in(Comparison(claims, subject))
    assert [one.name for one in match.likeliest] == ["Womens cut and finish", "Mens cut"]


def chosen(name, heading, service_id, needs_heading=False):
    fields = {"name": name, "heading": heading, "needs_heading": needs_heading}
    return Match(id=name, service_id=service_id, made_at=NOW, **fields)


def test_a_match_holds_under_another_heading_only_where_neither_heading_matters():
    subject = owner_of("nail technician", "Gel manicure")
    matches = [
        chosen("Shellac", "Hands", "Gel manicure"),
        chosen("Mini", "Gel", "Gel manicure", True),
    ]
    claims = [
        line("shellac", "Our nails"),
        line("Shellac", "Children", "b.com"),
        line("Shellac", "Fingers", "c.com"),
        line("Shellac", "Toes", "c.com"),
        line("Mini", "Gel"),
        line("Mini", "Acrylic", "b.com"),
    ]
    found = counted_for(subject, *with_matches(claims, matches))
    assert [bool(service) for service in found] == [True, False, False, False, True, False]


def test_a_match_to_a_service_that_has_gone_is_asked_again():
    claims = with_matches([line("Cut")], [chosen("Cut", "", "gone")])
    [match] = matches_in(Comparison(claims, owner_of("hairdresser", "Cut")))
    assert (match.status, match.services) == ("unsure", ())
