"""The figures in a sentence: what each measures, and whether it is a change, a start or an end."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from shared.reading.amounts import amount_pattern, read_amount
from shared.reading.durations import DURATION, HOUR, hours_in
from shared.reading.percentages import PERCENTAGE, percent_in
from shared.reading.text import ROUGHLY, any_of, compiled, ends, in_digits, starts

# A number has no unit, and may be money or a count.
Kind = Literal["money", "percent", "hours", "days", "weeks", "years", "number"]
Role = Literal["by", "to", "from", ""]

_A = "(?:an?|per) "
_BARE = rf"([\d.]*\d)(?= {_A}| please| pls|\W?$)"
_PENCE = r"(?:p| ?pence| ?cents?)\b(?![/.]\w)"
# Put another way, so that they are found as any other figure is.
_IDIOMS = {
    r"\b(?:a )?fiver\b": "5 quid",
    r"\b(?:a )?tenner\b": "10 quid",
    r"\ba (?=quid|pound|dollar|buck|euro|grand\b|hundred|thousand)": "1 ",
    r"\b(?:a )?couple(?: of)?\b": "2",
    r"\bhalf[ -](?:price|off)\b": "50% off",
    r"\bhalf(?: of\b(?! an? )|(?= (?:my|our|the)\b))": "50% of",
    r"\b(?:an?|1) third of\b(?! an? )": "33.33% of",
    r"\b2 thirds of\b(?! an? )": "66.67% of",
    r"\b(?:an?|1) quarter of\b(?! an? )": "25% of",
    r"\b3 quarters of\b(?! an? )": "75% of",
    r"\b(?:an?|1) fifth of\b(?! an? )": "20% of",
    r"\b(?:an?|1) tenth of\b(?! an? )": "10% of",
    r"\b(?:a )?half[ -](?:a )?day\b": "4 hours",
    r"\b(?:an?|another) (?=(?:extra )?(?:day|week|fortnight|month)(?: a week)? (?:off|less))": "1 ",
    r"\ban? (?=(?:week|fortnight|month)(?:'?s)? (?:holiday|vacation|away))": "1 ",
    r"(?:(?<=drop )|(?<=for )|(?<=lose ))an? (?=(?:day|week|fortnight|month)\b)": "1 ",
    r"\bdoubled\b|\bdoubl(?:e|ing)(?= (?:my|all)\b)": "up 100%",
    r"\b3[ -]day weekends?\b": "4 day week",
    r"\b4[ -]day weekends?\b": "3 day week",
    rf"(?<!\d )\b(days|weeks) (?:off|holiday)(?: {_A}year)? (to|by) {_BARE}": r"holiday \2 \3 \1",
    rf"(?<!\d )\b(hours|days|weeks)( {_A}\w+)? ((?:up |down )?(?:to|by)) {_BARE}": (
        r"work \3 \4 \1\2"
    ),
    r"\b(?:six|6) figures\b": "100k a year",
    r"(?<=\d)(?:ph|p/h)\b": " an hour",
    rf"(?<![\w.,£$€])(\d){_PENCE}": r"0.0\1",
    rf"(?<![\w.,£$€])(\d\d){_PENCE}": r"0.\1",
    r"(?<=\d)(?=p[cm]?m\b(?<=pcm)|p[wa]\b)": " ",
}
_SPAN = (
    r"(?<![\d.,])(?P<count>\d{1,3}(?:\.\d)?)[ -]?(?P<more>(?:more|extra|fewer|less) )?"
    r"(?P<unit>day|week|wk|fortnight|month|year|yr)(?:'?s)?\b"
)
_SPANS: dict[str, tuple[Kind, int]] = {
    "day": ("days", 1),
    "week": ("weeks", 1),
    "wk": ("weeks", 1),
    "fortnight": ("weeks", 2),
    "month": ("weeks", 4),
    "year": ("years", 1),
    "yr": ("years", 1),
}
_NO_QUANTITY = r"\b\d\d?(?:st|nd|rd|th|[:.]\d\d ?[ap]m| ?[ap]m)\b|\b20[2-4]\d\b(?! ?(?:an?|per|/))"
_EACH = r"(?:an?|per|each|every|/|on (?:each|every)) ?"
_PER = {
    "hour": rf"{_EACH}{HOUR}\b|hourly|ph\b|p/h\b",
    "day": rf"{_EACH}day\b|daily",
    "week": rf"{_EACH}(?:week|wk)\b|weekly|pw\b|week\b",
    "fortnight": rf"{_EACH}fortnight\b|fortnightly|every other week\b",
    "month": rf"{_EACH}(?:month|mth|mo)\b|monthly|pcm\b|pm\b",
    "quarter": rf"{_EACH}quarter\b|quarterly",
    "year": rf"{_EACH}(?:year|yr|annum)\b|yearly|annually|pa\b|(?:this|next) year\b",
    "sale": r"each\b|apiece|(?:per|an?) (?!new|bit|lot|good|fair|reas|real)[a-z]+",
}
# A period can come first, with what the figure is of: "my day rate", "my monthly hours".
_PER_BEFORE = {
    "hour": "hourly",
    "day": "day|daily",
    "week": "weekly",
    "month": "monthly",
    "year": "yearly|annual",
}
_TIME_WORKED = r"(?:billable |working )?(?:work|hours|days)"
_OF: dict[Kind, str] = {
    "money": "rates?",
    "number": "rates?",
    "hours": _TIME_WORKED,
    "days": _TIME_WORKED,
}
_MORE_OR_LESS = any_of("""more, extra, less, fewer, off, dearer, cheaper, higher, lower, rise,
    longer, shorter, increase, discount, holidays?, vacation, leave""")
_PUTTING = any_of("put(?:ting)?, stick(?:ing)?, whack(?:ing)?, slap(?:ping)?")
# What comes just before a figure.
_ROLES: dict[Role, str] = {
    "from": any_of("""from, instead of, rather than, currently(?: at| on)?, usual, normal, not,
        it'?s, i'?m on, i pay, quoted(?: them| her| him)?,
        (?:(?<!if )i|currently|normally|usually) (?:charge|work)"""),
    "by": any_of("""by, extra, another, add(?:ed|ing)?, up, down, knock(?:ed)?(?: off)?, drop, cut,
        lose, take, taking, saving, (?:rise|increase) of"""),
    "to": any_of("""to, at, charged?, charging, was, were, be, it, only(?: pay)?, work(?:ed|ing)?,
        offered(?: me)?"""),
}


@dataclass(frozen=True)
class Figure:
    kind: Kind
    text: str  # as a form takes it
    value: Decimal
    start: int
    end: int
    role: Role = ""
    per: str = ""


def with_plain_figures(text: str) -> str:
    said = in_digits(text)
    for idiom, plainly in _IDIOMS.items():
        said = compiled(idiom).sub(plainly, said)
    return said


def figures_in(said: str) -> list[Figure]:
    """In order. `said` has plain figures."""
    found: list[Figure] = []
    taken = [
        match.span() for match in compiled(_NO_QUANTITY).finditer(said) if _is_bare(said, match)
    ]
    for one in _candidates(said):
        if not any(one.start < end and start < one.end for start, end in taken):
            found.append(_in_its_place(one, said))
            taken.append((one.start, one.end))
    return list(_paired(sorted(found, key=lambda one: one.start), said))


def _is_bare(said: str, match: re.Match[str]) -> bool:
    return not ends(said[: match.start()], r"[^\w\s]")


def _candidates(said: str) -> Iterator[Figure]:
    """The surest readings first."""
    for match in compiled(PERCENTAGE).finditer(said):
        percent = percent_in(match)
        yield Figure("percent", f"{percent}", percent, *match.span())
    amounts = [
        (m, a)
        for m in compiled(amount_pattern()).finditer(said)
        if (a := read_amount(m[0])) is not None
    ]
    for match, amount in amounts:
        if amount.mark or match["thousands"]:
            yield Figure("money", match[0].strip(), amount, *match.span())
    for match in DURATION.finditer(said):
        if re.search(r"\d|half|quarter", match[0]) or not ends(said[: match.start()], r"\d\w*"):
            yield Figure("hours", match[0], hours_in(match), *match.span())
    for match in compiled(_SPAN).finditer(said):
        kind, times = _SPANS[match["unit"].lower()]
        count = Decimal(match["count"]) * times
        yield Figure(kind, f"{count}", count, *match.span(), role="by" if match["more"] else "")
    for match, amount in amounts:
        if not ends(said[: match.start()], r"[^\W\dx](?<! )\Z"):
            yield Figure("number", match[0].strip(), amount, *match.span())


def _in_its_place(one: Figure, said: str) -> Figure:
    before = compiled(rf"(?:{ROUGHLY}|\ban?) *$").sub("", said[: one.start])
    after = said[one.end :]
    if change := starts(after, _MORE_OR_LESS):
        after = after[change.end() :]
    per, end = next(((p, m.end()) for p, w in _PER.items() if (m := starts(after, w))), ("", 0))
    is_a_change = change or (end and starts(after[end:], _MORE_OR_LESS))
    is_put_on = ends(before, _PUTTING) and starts(said[one.end :], r"on(?:to)?\b")
    is_a_change = is_a_change or is_put_on
    role: Role = next((role for role, words in _ROLES.items() if ends(before, words)), "")
    if not per and (of := _OF.get(one.kind)):
        then = rf"{of}(?: [a-z]+){{0,2}}"
        per = next((p for p, w in _PER_BEFORE.items() if ends(before, rf"\b(?:{w}) {then}")), "")
    return replace(one, role=one.role or ("by" if is_a_change else role), per=per)


def _paired(figures: list[Figure], said: str) -> Iterator[Figure]:
    """In "from 5 days to 4" and "£40 to 45 a month", the two share a unit and a period."""
    for n in range(len(figures) - 1):
        first, second = figures[n : n + 2]
        kinds = {first.kind, second.kind} - {"number"}
        is_onward = second.role == "to" and first.role != "by"
        is_counted = (
            "number" in (first.kind, second.kind)
            and first.role == ""
            and len(said[first.end : second.start].split()) > 2
        )
        are_apart = first.role == second.role and " and " in said[first.end : second.start]
        if len(kinds) > 1 or is_counted or are_apart or not (is_onward or second.role == "from"):
            continue
        kind, per = second.kind if first.kind == "number" else first.kind, first.per or second.per
        figures[n] = replace(
            first, kind=kind, per=per, role="from" if is_onward else first.role or "to"
        )
        figures[n + 1] = replace(second, kind=kind, per=per)
    yield from figures
