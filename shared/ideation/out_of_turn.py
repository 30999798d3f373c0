"""What is typed out of turn on the guided path: others' prices, what they must earn, a cost."""

import re
from typing import NamedTuple

from shared.business.workspace import Workspace
from shared.core.documents import parse
from shared.core.errors import Invalid
from shared.core.text import as_text, listed, shortened
from shared.ideation import figures, intents
from shared.ideation.about import heard_in
from shared.ideation.assessment import facts_of
from shared.ideation.idea import change_idea, idea_in_hand
from shared.ideation.updates import News, with_news
from shared.pricing.goal import KIND_IN_WORDS
from shared.reading.amounts import amount_pattern
from shared.reading.currencies import mark_pattern
from shared.reading.text import any_of, compiled, holds

_CLAUSES = r"(?:[^,;.!?\n]|(?<=\d)[,.](?=\d))+"
_ITEMS = r"\n|;|(?<=\d)[,.] (?=\D)"
_WANTING = any_of(r"""wants?, wanna, needs?, like, hop(?:e|ing), aim(?:ing)?, looking, goal(?: is)?,
    target(?: is)?, (?:have|got) to(?= earn| make| clear), must(?= earn| make| clear)""")
_ON_THE_WAY = any_of(r"""to, for, of, earn, make, clear, get, bring in, take[ -]home, about, around,
    roughly, maybe, at least, an extra, another, only, just""")
_PERIOD = r"(?:(?:an?|per|each|every|/) ?(?:week|month|year)|pcm|pm|pw|pa|weekly|monthly|yearly)\b"
_KIND = any_of("take[ -]home, after tax, revenue, turnover")
_OF_THEIR_OWN = any_of(r"i, i'?m, i'?d, i'?ve, my, we, our, saved, savings, budget, spare, spend")
_OF_SAVINGS = any_of("saved, savings, budget, spare, to (?:spend|start|invest|put in)")
_LONGEST_COST, _LONGEST_BARE_PRICE = 14, 6  # words


class Sorted(NamedTuple):
    prices: str
    need: str
    costs: list[str]
    rest: str


def sorted_out(said: str, trade: str) -> Sorted:
    need = ""
    if found := holds(said, _need_pattern()):
        kind = holds(found[0], _KIND)
        need = f"{found['need']} {kind[0] if kind else ''}".strip()
        said = f"{said[: found.start()]},{said[found.end() :]}"
    costs = [one.strip() for one in re.findall(_CLAUSES, said) if _is_a_cost(one, trade)]
    for cost in costs:
        said = said.replace(cost, "", 1)
    priced = [one.strip() for one in re.split(_ITEMS, said) if _is_anothers_price(one)]
    if not (priced[1:] or any(holds(one, r"\w(?: [-–—]|:) \D") for one in priced)):
        priced = []  # one price with no seller may be their own
    for price in priced:
        said = said.replace(price, "", 1)
    rest = re.sub(r"\s*,(?:\s*[,.])+", ",", said).strip(" \n,;.")
    return Sorted("\n".join(priced), need, costs, rest)


def put_away(workspace: Workspace, typed: Sorted) -> list[str]:
    """Stores what has a place, and says what became of each."""
    told = [_keep_need(workspace, typed)] if typed.need else []
    if typed.prices:
        kept = figures.keep_whole(workspace, facts_of(workspace), typed.prices)
        told.append(
            kept or f"I could not read a price in {_quoted(typed.prices)}, so it is not kept."
        )
    told += (
        f"{_quoted(cost)} is a cost to you, not a price that customers pay, so it is not kept as "
        "evidence. To count it, add it to “Cost of starting” under “My numbers”."
        for cost in typed.costs
    )
    return told


def keep_about_them(workspace: Workspace, said: str, takes_skills: bool) -> str:
    """Their hours, money or skills, where another question is open. Empty if it gives none."""
    own, is_short = heard_in(said), not said.split()[_LONGEST_BARE_PRICE:]
    noted = {
        "your skills": takes_skills and intents.tells_of_skills(said) and own.skills,
        "your hours": is_short and own.hours_per_week and holds(said, r"week|\bpw\b"),
        "what you can put in": is_short and own.capital and holds(said, _OF_SAVINGS),
    }
    if not any(noted.values()):
        return ""
    idea_id = idea_in_hand(workspace.store).id
    change_idea(workspace, idea_id, lambda stored: with_news(stored, News(own=own)))
    return f"I have noted that as {listed([about for about, is_so in noted.items() if is_so])}."


def is_a_bare_price(said: str) -> bool:
    """A few words around money, which answer no question that asks for words."""
    return _has_money(said) and not said.split()[_LONGEST_BARE_PRICE:]


def _keep_need(workspace: Workspace, typed: Sorted) -> str:
    try:
        news = parse(News, {"need": typed.need, "self": {"place": heard_in(typed.rest).place}})
        idea_id = idea_in_hand(workspace.store).id
        idea = change_idea(workspace, idea_id, lambda stored: with_news(stored, news))
    except Invalid:
        return (
            f"I could not read {_quoted(typed.need)} as what you need to earn, so it is not kept."
        )
    assert idea.need
    amount = idea.need.amount_in_words if idea.currency else as_text(typed.need)
    kind = "" if not idea.currency and holds(amount, _KIND) else KIND_IN_WORDS[idea.need.kind]
    return f"Noted: you need to earn {f'{amount} {kind}'.strip()}."


def _need_pattern() -> str:
    return (
        rf"(?:\band )?(?:\b(?:i['’]?d|i['’]?m|i would|i am|i|my) )?(?<!not )(?<!n't ){_WANTING}"
        rf"(?: {_ON_THE_WAY})* (?P<need>{amount_pattern()} ?{_PERIOD})(?: {_KIND})?"
        r"(?! (?:for|per|from) (?:each|every|an?)\b)"
    )


def _is_a_cost(clause: str, trade: str) -> bool:
    if clause.split()[_LONGEST_COST:] or not intents.may_be_a_cost(clause, trade):
        return False
    amount = rf"{amount_pattern()}(?![\d,]| ?(?:years?|yrs?|hours?|hrs?|days?|%))"
    about = r"(?: (?:me|is|was|will|would|be|at|about|around))*"
    return bool(
        holds(clause, rf"\b(?:quoted?|costs?){about} {amount}")
        or holds(clause, rf"^\s*(?:my |the |an? )?{intents.A_COST}{about} {amount}")
        or holds(clause, rf"\d (?:{_PERIOD} )?for (?:my |the |an? )?{intents.A_COST}")
    )


def _is_anothers_price(item: str) -> bool:
    is_theirs = holds(item, _OF_THEIR_OWN) or (heard_in(item).capital and holds(item, r"\bto \w+$"))
    return bool(_has_money(item) and holds(item, r"[^\W\d]{3}") and not is_theirs)


def _has_money(text: str) -> bool:
    return bool(compiled(rf"{mark_pattern()} ?\d|\d ?{mark_pattern()}").search(text))


def _quoted(words: str) -> str:
    return f"“{as_text(shortened(words, 120))}”"
