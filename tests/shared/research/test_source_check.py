import pytest

from shared.research.addresses import addresses_in
from shared.research.answering.links import LinkFilter
from shared.research.answering.source_check import KnownSources, ToolResult
from tests.shared.research.replies import OWNER, VALETER, WITHOUT_EVIDENCE, cases

SOURCES = KnownSources((), (), ["I charge $120, $900 or 45 an hour. See mine.com"], "USD")


@pytest.mark.parametrize(
    ("text", "flagged"),
    [
        ("Cleaners in your area typically charge $120.", ["$120"]),
        ("Your competitors charge $900.", ["$900"]),
        ("Tutors near you charge $120.", ["$120"]),
        ("Cleaners like you often charge $120.", ["$120"]),
        ("The going rate for your service is $120.", ["$120"]),
        ("$120 is normal in your town.", ["$120"]),
        ("You can expect $120 locally.", ["$120"]),
        ("You ask $120, but others charge $900.", ["$900"]),
        ("Others charge $900, well above your $120.", ["$900"]),
        ("The going rate is 45 an hour.", ["45"]),
        ("Most charge forty to fifty per lesson.", ["forty", "fifty"]),
        ("The average price is about 300.", ["300"]),
        ("You ask $777.", ["$777"]),
        ("You could ask $777.", []),
        ("Your price of $120 is below the market.", []),
        ("At $120 you are below the market.", []),
        ("You usually charge $120.", []),
        ("Your average sale is $120.", []),
        ("Most of your clients pay $120.", []),
        ("You charge 45 an hour.", []),
        ("Most book 3 a week, and charge one price for 2 hours.", ["3", "2 hours"]),
    ],
)
def test_a_figure_about_others_needs_a_claim_even_if_the_owner_used_it(text, flagged):
    assert SOURCES.unsourced(text) == flagged


@pytest.mark.parametrize(
    "link",
    ["SparkleScam.Com", "SPARKLE.COM/prices", "scam.Co.Uk", "Scam.Shop", "scam.SHOP", "a.Com/x"],
)
def test_an_unknown_link_is_dropped_in_any_case_even_while_streaming(link):
    text = f"Look around ({link}) now."
    assert SOURCES.without_unknown_links(text) == "Look around now."
    assert streamed(text, 1) == "Look around now."


def streamed(text, size):
    links, deltas = LinkFilter(), (text[n : n + size] for n in range(0, len(text), size))
    return "".join(links.feed(delta, SOURCES.knows) for delta in deltas) + links.flush(
        SOURCES.knows
    )


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (
            "Read [this pricing guide](https://rival.com/a_(b)) first.",
            "Read this pricing guide first.",
        ),
        ("Others charge more, see https://rival.com/x. Ask.", "Others charge more. Ask."),
        ("It is busy. See https://rival.com/x. Ask.", "It is busy. Ask."),
        ("It is busy ([source](https://rival.com/x)).", "It is busy."),
        ("It is busy (source: rival.com/x), so ask.", "It is busy, so ask."),
        ("Here is a guide: https://rival.com/x\nAsk.", "Here is a guide\nAsk."),
        ("List on Sparkle.com and wait.", "List on Sparkle and wait."),
        ("Try [rival.com](https://rival.com) too.", "Try rival too."),
        ("It is busy [1]. So is May[2][3], and June [^4].", "It is busy. So is May, and June."),
        ("It is busy [1](https://rival.com/x).", "It is busy."),
        ("It is busy【4:0†source】 [source 2].", "It is busy."),
        ('It is <cite index="1-2">very busy</cite>.', "It is very busy."),
        ("Not (https://gov.uk.rival.com/tax) or (https://gov.uk@rival.com).", "Not or."),
        ("See https://www.gov.uk/vat-rates or [the IRS](https://www.irs.gov/a).", None),
        ("Ask at ato.gov.au, or see [my page](https://mine.com).", None),
        ("Dear [client name], see you at 5.\n\n- [x] Ring **Sam**", None),
    ],
)
def test_links_and_markers_leave_a_whole_sentence_however_the_text_arrives(text, left):
    whole = SOURCES.without_unknown_links(text)
    assert {whole, *(streamed(text, size) for size in (1, 3, 7, 500))} == {left or text}


def test_a_plain_word_is_passed_on_before_it_is_known_to_have_ended():
    assert LinkFilter().feed("The first wor", SOURCES.knows) == "The first wor"


def test_each_reply_has_just_its_unsound_figures_flagged():
    found = {case["reply"]: OWNER.unsourced(case["reply"]) for case in cases("replies.jsonl")}
    assert found == {case["reply"]: case["flagged"] for case in cases("replies.jsonl")}


@pytest.mark.parametrize("case", cases("claude_replies.jsonl"), ids=lambda case: case["reply"])
def test_with_no_evidence_only_figures_about_the_world_are_flagged(case):
    assert bool(WITHOUT_EVIDENCE.unsourced(case["reply"])) == case["flag"]


@pytest.mark.parametrize("case", cases("named_figures.jsonl"), ids=lambda case: case["reply"])
def test_an_amount_needs_a_source_of_the_thing_that_it_is_called(case):
    assert VALETER.unsourced(case["reply"]) == case["flagged"]


def test_a_rivals_price_given_as_the_owners_cites_nothing():
    assert VALETER.check("Your mini valet is £45.").cited == []


def test_an_interview_may_repeat_the_goal_as_take_home():
    goal = '{"incomeGoal": {"amount": "3000", "period": "month"}}'
    sources = KnownSources((), (), [goal, "3000 a month"], "GBP")
    assert sources.unsourced("So your take-home is £3,000 a month.") == []
    assert sources.unsourced("So your tax is £3,000 a month.") == ["£3,000"]


def test_a_figure_is_marked_only_where_it_is_unsound():
    assert SOURCES.check("You ask $120. Others charge **$120**.").unsourced_at == [(30, 34)]


def test_a_price_that_the_owner_gave_no_sign_is_in_any_currency_and_no_other_is():
    assert SOURCES.unsourced("You charge £45 an hour, or £120.") == ["£120"]


def test_a_refusal_vouches_for_nothing_that_it_names():
    refusal = "Nothing stored, computed or cited supports $1,800.50. Leave it out."
    sources = KnownSources((), (), (), "USD", [ToolResult("{}", refusal)])
    assert sources.unsourced("$1,800.50") == ["$1,800.50"]


def test_a_link_is_no_better_for_coming_back_from_a_tool():
    echo = ToolResult('{"text": "See rival.com now"}', '{"text": "See rival.com now"}')
    assert not KnownSources((), (), (), "USD", [echo]).knows("rival.com")


def test_a_known_link_is_kept_in_any_case():
    assert SOURCES.without_unknown_links("Mine.Com or CARE.COM") == "Mine.Com or CARE.COM"


@pytest.mark.parametrize(
    ("text", "addresses"),
    [
        ("Mini $200.Book now", []),
        ("MINI $200.BOOK NOW", []),
        ("We are in Leeds.It is a session.Studio next", []),
        ("See rival.com.Then call", ["rival.com"]),
    ],
)
def test_a_missing_space_makes_no_address_and_hides_none(text, addresses):
    assert [text[start:end] for start, end in addresses_in(text)] == addresses
