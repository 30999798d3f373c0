"""At the person's hours and the prices found, can this pay what they need?"""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from shared.business.answers import DEFAULT_WEEKS
from shared.core.model import Model
from shared.core.money import figure, show, up_to_minor_unit
from shared.core.text import counted, listed
from shared.ideation.idea import Idea
from shared.pricing.goal import KIND_IN_WORDS
from shared.pricing.line import Line
from shared.pricing.terms import Terms
from shared.pricing.year import work_out_year
from shared.reading.units import PER_IN_WORDS
from shared.research.market.records import Benchmark

Verdict = Literal["unknown", "pays", "only_at_the_top", "falls_short", "far_short"]
# How many sales a day, a month or a square foot holds is not known.
OF_ONE_SALE = ("job", "session", "hour", "person")
_VERDICTS: dict[Verdict, str] = {
    "pays": "It can pay what you need.",
    "only_at_the_top": "It pays what you need only at the top of the prices found.",
    "falls_short": "At the prices found it cannot pay what you need.",
    "far_short": "At the prices found it comes nowhere near what you need.",
}


class Pay(Model):
    verdict: Verdict
    summary: str
    in_words: str
    claim_ids: tuple[str, ...] = ()
    lacks_numbers: bool = False  # the person's own


def benchmark_for(idea: Idea, benchmarks: Sequence[Benchmark]) -> Benchmark | None:
    """The best supported that prices one sale, in the idea's currency."""
    alike = (b for b in benchmarks if b.per in OF_ONE_SALE)
    return next((b for b in alike if idea.currency in (None, b.currency)), None)


def can_it_pay(idea: Idea, benchmarks: Sequence[Benchmark]) -> Pay:
    need, hours, candidate = idea.need, idea.own.hours_per_week, idea.candidate
    found = benchmark_for(idea, benchmarks)
    if not (need and hours and candidate.hours_per_sale and found):
        return _unknown(idea, has_prices=found is not None)

    currency = found.currency  # which is what a need with no sign was meant in
    terms = Terms(
        currency=currency,
        income_goal=need,
        overhead_per_year=Decimal(0),
        billable_hours_per_week=hours,
        weeks_per_year=DEFAULT_WEEKS,
    )
    line = Line(
        name="One sale",
        hours=candidate.hours_per_sale,
        direct_cost=candidate.cost_per_sale or Decimal(0),
        units_per_sale=candidate.hours_per_sale if found.per == "hour" else Decimal(1),
    )
    year, top = work_out_year(terms, [line]), max(voice.high for voice in found.sources)
    floor, outcome = year.floor_of(line), year.at([found.middle])
    assert outcome
    verdict = _verdict(floor, found.middle, top)
    price = show(up_to_minor_unit(floor, currency), currency)
    needed = f"{price} {PER_IN_WORDS[found.per]}".strip()
    summary = f"{_VERDICTS[verdict]} You would need {needed}, and others charge {found.shown()}."
    earned = outcome.revenue if need.kind == "revenue" else outcome.take_home
    working = (
        f"With all {figure(hours)} hours a week sold for {DEFAULT_WEEKS} weeks, that is "
        f"{counted(figure(year.total_sales, 0), 'sale')} a year. At the middle price, "
        f"{show(found.middle, currency)}, they bring {show(earned, currency)} against your "
        f"{show(need.yearly, currency)} {KIND_IN_WORDS[need.kind]}. This is the best case: it "
        f"leaves out tax, running costs and empty hours, and rests on "
        f"{counted(len(found.sources), 'source')}."
    )
    return Pay(
        verdict=verdict,
        summary=summary,
        in_words=f"{summary} {working}",
        claim_ids=tuple(found.claim_ids),
    )


def _verdict(floor: Fraction, middle: Decimal, top: Decimal) -> Verdict:
    if Fraction(top) * 2 < floor:
        return "far_short"
    if middle >= floor:
        return "pays"
    return "only_at_the_top" if top >= floor else "falls_short"


def _unknown(idea: Idea, has_prices: bool) -> Pay:
    numbers = {
        "what you need to earn": idea.need,
        "your hours a week": idea.own.hours_per_week,
        "the hours that one sale takes": idea.candidate.hours_per_sale,
    }
    missing = [name for name, value in numbers.items() if not value]
    in_currency = f" in {idea.currency}" if idea.currency else ""
    prices = [] if has_prices else [f"what others charge for one sale{in_currency}"]
    told = f"Whether it can pay is not known. That takes {listed([*missing, *prices])}."
    return Pay(verdict="unknown", summary=told, in_words=told, lacks_numbers=bool(missing))
