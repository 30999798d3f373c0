"""What a business pays out: "insurance 300 a year", "£50 a week on fuel", "plus 3% card fees"."""

import re
from decimal import Decimal
from typing import Literal, NamedTuple

from shared.core.text import capitalised
from shared.reading.amounts import Written, amount_pattern, read_amount, read_small_change
from shared.reading.casual import in_standard_words
from shared.reading.counts import FILLER, check_one_figure
from shared.reading.durations import DURATION, HOUR, MINUTE
from shared.reading.percentages import PERCENTAGE, percent_in
from shared.reading.periods import PERIODS_A_YEAR, Period, take_periods
from shared.reading.text import any_of, compiled, holds, in_digits, is_only, plain, take, unhedged
from shared.reading.unclear import Unclear

RateKind = Literal["tax", "fees", "sales_tax"]

# "Sales tax" is taken before "tax" can be.
RATES: dict[RateKind, str] = {
    "sales_tax": r"vat|gst|hst|sales tax",
    "fees": r"(?:(?:credit |debit )?cards?|payments?|stripe|square|sumup|paypal|zettle)"
    r"(?: (?:reader|machine|processing))?(?: (?:fees?|charges?))?"
    r"|(?:(?:booking|platform|processing|transaction) )?fees?|commission",
    "tax": r"(?:income )?tax(?:es)?",
}
PAYING = any_of("pay, pays, paying, paid, spend, spending, costs?, overheads?, expenses")
_BESIDE_A_COST = rf"{FILLER}|{PAYING}|" + any_of(
    "an?, business, running, comes?, goes, runs?, to, on, me, us, another, there['’]?s"
)
_BESIDE_A_RATE = rf"{FILLER}|" + any_of(
    """an?, on, to, me, pay, paid, rate, takes, charges?, goes, lose, set aside, put aside, profit,
    each, every, per, sale, transaction, there['’]?s"""
)
# With one of these, the amount is not simply a cost for its period.
_NOT_A_COST = any_of("""want, need, earn, make, charge, goal, target, take home, revenue, turnover,
    sales, profit, (?<!road )(?<!council )(?<!car )(?<!van )tax, twice, not, per, each, every,
    times, hours?, days?, daily, term""")
_SO_MANY_TIMES = (
    r"(?<![\w£$€.,])(?:once|(?P<twice>twice)|(?P<times>[1-9]\d?) times)"
    r"(?= (?:a|per|each|every) (?:week|month|quarter|year)\b)|\bevery (?P<months>[246]) months\b"
)

NO_COST = any_of("nothing, none, nil, nada, zero, zilch, free, no (?:costs?|materials|parts)")
_SMALL_CHANGE = r"(?<![\d.,£$€])\d\d? ?(?:p|pence|c|¢|cents)(?![\w/])"
# A job may take any number of these.
_BY_A_MEASURE = r"(?:\b(?:an?|per|each|every) |/ ?)" + any_of(rf"""{HOUR}, {MINUTE}, days?, nights?,
    miles?, km, metres?, meters?, m, f(?:oo)?t, sq\w*, square, litres?, liters?, gallons?, kg,
    kilos?, bags?, tins?, box, bottles?, rolls?, packs?, tubs?, head, person, guest, student, child,
    kid""")
_NOT_A_JOBS_COST = r"%|^[-−]\S|(?<!\w)[-−][£$€\d]|" + any_of("""not, more, less, extra, under,
    over, half, twice, double, times, percent, between, each way, lasts?, does""")


class Cost(NamedTuple):
    name: str  # empty for a total
    amount: Written
    period: Period | None

    @property
    def yearly(self) -> Written:
        times, amount = PERIODS_A_YEAR[self.period or "year"], self.amount
        return Written.of(amount * times, amount.digits if times == 1 else "", amount.mark)


def read_cost(text: str) -> Cost:
    said, times = _with_times_taken(unhedged(in_digits(in_standard_words(plain(text[:300])))))
    said, periods = take_periods(said)
    check_one_figure(said)
    found = holds(said, amount_pattern())
    amount = read_amount(found[0]) if found else None
    before, after = (said[: found.start()], said[found.end() :]) if found else ("", "")
    words = compiled(_BESIDE_A_COST).sub(" ", f"{before} {after}")
    name = " ".join(re.findall(r"\w[\w'’&-]*", words))
    # "300 insurance" is a cost, and "30 dogs a week" is not.
    is_counting = amount is not None and not amount.mark and holds(after, r"^ ?[a-z]{2,}s\b")
    is_of_two_things = not (is_only(before, _BESIDE_A_COST) or is_only(after, _BESIDE_A_COST))
    is_another_figure = holds(said, _NOT_A_COST)
    is_doubtful = (
        is_of_two_things or is_another_figure or holds(said, r"%|^[-−]\S") or holds(after, r"^\w")
    )
    if amount is None or len(periods) > 1 or is_doubtful or (is_counting and name):
        raise Unclear("What is it for, and how much is it a month or a year?")
    if times > 1:
        amount = Written.of(amount * times, "", amount.mark)
    return Cost(capitalised(name), amount, next(iter(periods), None))


def read_job_cost(text: str) -> Written:
    """What one job costs: "about 18 quid for steel", "50p", "nothing"."""

    def in_whole_units(change: re.Match[str]) -> str:
        amount = read_small_change(change[0])
        return change[0] if amount is None else f"{amount.mark or ''}{amount}"

    said = unhedged(in_digits(in_standard_words(plain(text[:300]))))
    said, periods = take_periods(compiled(_SMALL_CHANGE).sub(in_whole_units, said))
    if periods:
        raise Unclear("That is a running cost. What does one job cost you, beside it?")
    check_one_figure(said)
    found = holds(said, amount_pattern())
    if not found and holds(said, NO_COST) and not holds(said, r"\bmuch\b|\bnot\b|n['’]?t\b"):
        return Written.of(Decimal(0), "0")
    amount = read_amount(found[0]) if found else None
    is_doubtful = holds(said, f"{_BY_A_MEASURE}|{_NOT_A_JOBS_COST}") or DURATION.search(said)
    if amount is None or is_doubtful:
        raise Unclear("How much is that for one whole job, as one amount?")
    return amount


def _with_times_taken(text: str) -> tuple[str, int]:
    """ "£90 twice a year" is "£90 a year", 2 times."""
    found = holds(text, _SO_MANY_TIMES)
    if found is None:
        return text, 1
    if months := found["months"]:
        return text.replace(found[0], "a year", 1), 12 // int(months)
    return text.replace(found[0], "", 1), int(found["times"] or (2 if found["twice"] else 1))


def read_named_rate(text: str) -> tuple[RateKind | None, Decimal] | None:
    """ "Plus 3% card fees", "tax 0.2" or "no VAT". None where the text gives no percentage."""
    said, kinds = take(RATES, unhedged(in_digits(plain(text))))
    if kinds and is_only(said, rf"{_BESIDE_A_RATE}|\bno\b") and holds(said, r"\bno\b"):
        return min(kinds), Decimal(0)
    found = holds(said, PERCENTAGE) or holds(said, r"(?<![\d.,£$€])(?P<figure>0\.\d+)")
    if found is None:
        return None
    if len(kinds) > 1 or not is_only(said.replace(found[0], " ", 1), _BESIDE_A_RATE):
        raise Unclear("Is that percentage your tax, your card fees or VAT? Give each by itself.")
    rate = percent_in(found)
    return next(iter(kinds), None), rate / 100 if found.groupdict().get("sign") else rate
