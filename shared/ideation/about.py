"""What a person says of themselves, however untidily, sorted into notes in their own words."""

import re
from collections.abc import Iterator
from decimal import Decimal

from shared.business.trades import trades_of
from shared.core.text import shortened
from shared.ideation.signals import Own
from shared.ideation.traits import traits_in
from shared.reading.amounts import NUMBER, amount_pattern, read_amount
from shared.reading.durations import HOUR
from shared.reading.periods import take_periods
from shared.reading.places import as_a_place
from shared.reading.text import any_of, compiled, holds, in_digits, plain, starts
from shared.reading.working_time import with_weekly_hours

_MOST_CLAUSES, _LONGEST_CLAUSE, _HOURS_IN_A_WEEK = 20, 200, 168
_NOT = r"(?:do|does|can|wo|would|could|have|am|ai)(?:n?'?t| ?not)"
_AGAINST = any_of(rf"""{_NOT}(?! mind), no(?! problem), not(?! bad), nothing, never, hates?, hated,
    dislike, allergic, scared, afraid, terrified, (?:sick|tired|bored|enough) of, fed up, done with,
    without, except, (?<=anything )but, avoid, rule out, useless, hopeless, rubbish, terrible,
    (?<!not )bad, dodgy""")
# These rule something out with no "no" before them.
_LIMITS = any_of("arthritis, wheelchair, vertigo, shy, introvert, (?:back|knee) (?:pain|problems?)")
_AGAINST_THE_LAST = any_of(r"""not for me, no thanks?, no way, never again, (?:is|are) out,
    (?:hated?|sick of|tired of|fed up (?:of|with)|enough of|done with) (?:it|that)""")
_FOR = any_of(r"""(?:good|great|ok|handy|decent|not bad) (?:at|with), love, enjoy, (?<=i )like,
    used to, worked, ex, i'?m, i am, i'?ve, i, can(?!'?t| ?not), got, do(?:n'?t| not) mind,
    live, living, based, only(?! *$), prefer""")
_LEADS = any_of(
    rf"i, i'?m, am, i'?ve, have, a, really, also, just, so, and, very, but, {_NOT}, no, not"
)
_BREAK = r"[,;!?\n]|\.(?!\d)| - |(?<!anything )\b(?:but|though|although|however|because|cos)\b"
_HOURS = (
    rf"(?<![\d.£$€])(?P<hours>\d{{1,3}}(?:\.\d)?)(?: ?(?:-|–|to|or) ?\d{{1,3}})?"
    rf"(?: ?ish)? ?{HOUR}\b"
    r"(?! ?(?:an?|per|/) ?(?:day|night|month))(?: ?(?:an?|per|each|/) ?w(?:ee)?k| weekly| pw)?"
)
_OF_MONEY = any_of("saved, savings, to (?:spend|start|invest|put), budget, spare, capital, put in")
_OF_INCOME = any_of(r"earn\w*, make, need, charg\w+, quoted, salary, paid")
_PLACE = (
    r"(?:\b(?:live|living|based|i'?m|i am) (?:in|near|outside)|^(?:in|near)"
    r"|\bin(?= (?-i:[A-Z][a-z])))"
    r" (?P<place>[^\W\d][\w' -]{1,40}?)(?= (?:and|with|so|at)\b|$)"
)


def heard_in(text: str) -> Own:
    """Only what bears on a trade is kept. Any other words are passed over."""
    said = "\n".join(plain(line) for line in text.replace("’", "'").splitlines())
    said, hours = _without_hours(said)
    said, capital = _without_capital(said)
    skills, ruled_out, circumstances, place = [], [], [], None
    for clause, is_against in clauses_of(said):
        placed = traits_in(clause, "circumstances")
        if is_against and "short_of_money" not in placed:
            if traits_in(clause, "ruled_out") or trades_of(clause):
                ruled_out.append(clause)
            continue
        if (named := holds(clause, _PLACE)) and not traits_in(named["place"], "ruled_out"):
            is_described = starts(named["place"], r"(?:an?|the)\b")
            place = named["place"] if is_described else as_a_place(named["place"])
            clause = clause[: named.start()] + clause[named.end() :]
        clause = compiled(r"^(?:(?:and|so|also|plus) )+|(?: (?:and|so|i|with))+$").sub(
            "", clause.strip()
        )
        if traits_in(clause, "circumstances"):
            circumstances.append(clause)
        if traits_in(clause, "skills") or trades_of(clause):
            skills.append(clause)
    notes = {
        "skills": skills,
        "ruled_out": ruled_out,
        "circumstances": circumstances,
        "place": place,
        "hours_per_week": hours,
        "capital": capital,
    }
    return Own.model_validate({name: one for name, one in notes.items() if one not in (None, [])})


def _without_hours(said: str) -> tuple[str, Decimal | None]:
    """Of a range, the fewest."""
    weekly = with_weekly_hours(in_digits(said))
    found = holds(weekly, _HOURS)
    if not found or not 0 < Decimal(found["hours"]) <= _HOURS_IN_A_WEEK:
        return said, None
    if holds(weekly[: found.start()], r"\b(?:i work|already work|job is|working)(?: \w+)? $"):
        return said, None  # those of the job that they have
    return f"{weekly[: found.start()]},{weekly[found.end() :]}", Decimal(found["hours"])


def _without_capital(said: str) -> tuple[str, Decimal | None]:
    for found in compiled(rf"(?<![\w.]){amount_pattern()}(?!\w)").finditer(said):
        before, after = said[: found.start()][-24:], said[found.end() :][:16]
        near = f"{re.split(_BREAK, before)[-1]} {re.split(_BREAK, after)[0]}"
        is_money = not re.fullmatch(NUMBER, found[0]) or holds(near, _OF_MONEY)
        is_income = holds(near, _OF_INCOME) or take_periods(re.split(_BREAK, after)[0])[1]
        is_a_count = starts(after, r"(?:years?|yrs?|kids?|days?)\b")
        if is_money and not is_income and not is_a_count:
            return f"{said[: found.start()]},{said[found.end() :]}", read_amount(found[0])
    return said, None


def clauses_of(said: str) -> list[tuple[str, bool]]:
    """Each with whether it rules something out. A "no" reaches along a list of bare words."""
    clauses: list[tuple[str, bool]] = []
    for sentence in re.split(r"[!?\n]|\.(?!\d)", said):
        is_against = False
        for piece in _pieces(sentence):
            if holds(piece, _AGAINST_THE_LAST) and not traits_in(piece, "ruled_out") and clauses:
                clauses[-1] = (f"{clauses[-1][0]}, {piece}", True)
                continue
            is_listed = is_against and len(piece.split()) <= 3 and not holds(piece, _FOR)
            is_listed = is_listed and not traits_in(piece, "circumstances")
            is_listed = is_listed and bool(traits_in(clauses[-1][0], "ruled_out"))
            is_listed = is_listed and not holds(clauses[-1][0], r"\b(?:car|drive|back|knees?)$")
            says_no = bool(holds(piece, f"{_AGAINST}|{_LIMITS}|{_AGAINST_THE_LAST}"))
            is_against = says_no or is_listed
            clauses.append((shortened(piece, _LONGEST_CLAUSE), is_against))
    return clauses[:_MOST_CLAUSES]


def _pieces(sentence: str) -> Iterator[str]:
    """Where there is no punctuation, a new thought begins at words like "can't" and "love"."""
    for part in compiled(_BREAK).split(sentence):
        start = 0
        for cue in compiled(f"{_AGAINST}|{_FOR}").finditer(part):
            so_far = part[start : cue.start()]
            is_unfinished = not holds(
                compiled(f"{_LEADS}|{_AGAINST}|{_FOR}").sub("", so_far), r"\w"
            )
            if not is_unfinished or (so_far.strip() and holds(so_far, _AGAINST_THE_LAST)):
                yield so_far.strip()
                start = cue.start()
        if part[start:].strip():
            yield part[start:].strip()
