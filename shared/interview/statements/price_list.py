"""A price list that is typed before the question that asks for it."""

from shared.core.errors import Invalid
from shared.core.text import capitalised
from shared.interview import services
from shared.interview.clauses import clauses_of
from shared.interview.question import Guess, not_understood
from shared.interview.statements.about_answers import USUAL_COSTS
from shared.interview.statements.statement import Context, Refused, Statement
from shared.interview.typed_services import with_typed
from shared.reading.currencies import mark_pattern
from shared.reading.periods import names_a_period
from shared.reading.text import any_of, compiled, holds

_LEAD_IN = r"^(?:(?:my |our )?(?:prices|price list|rates)(?: are)?|(?:i|we) charge)\b:?\s*"
_OF_ANOTHER_ANSWER = any_of("""i, we, my, want, need, goal, target, take[ -]home, revenue, profit,
    turnover, tax, vat, costs?, overheads?, weeks, mortgage""")
_NAME_AND_FIGURE = r"[^\W\d][^\d]* \d{1,4}(?:\.\d\d)?"
# Where a name beside a bare figure is more likely an address, a cost or a count.
_TAKES_BARE_FIGURES = ("place", "costs", "time", "tax", "usual_week")


def price_list(text: str, context: Context) -> Statement | None:
    """Two or more things, each with its price. With no currency signs it takes three."""
    if context.asks_for_services or context.answers.current_services or context.asked == "costs":
        return None
    text = compiled(_LEAD_IN).sub("", text)
    items = _items_in(text)
    priced = [one for one in items if _is_priced(one)]
    bare = [one for one in items if compiled(_NAME_AND_FIGURE).fullmatch(one)]
    is_bare = bare[2:] and context.asked not in _TAKES_BARE_FIGURES
    if not (priced[1:] or is_bare) or 2 * len({*priced, *bare}) <= len(set(items)):
        return None
    if all(map(_is_another_answer, (*priced, *bare))) or holds(text, _OF_ANOTHER_ANSWER):
        return None
    lines = "\n".join(map(capitalised, items))
    try:
        patch = with_typed([], lines, services.as_current, context.answers)
    except Invalid as doubt:
        told = (
            f"I have not kept that price list yet. Mend this and send it again.\n\n{doubt.detail}"
        )
        raise Refused("services", not_understood(told)) from None
    return Statement("services", Guess(patch))


def _items_in(text: str) -> list[str]:
    """One to a line, or else between commas where each piece has its own figure."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    clauses = clauses_of(text)
    return clauses if not lines[1:] and all(holds(one, r"\d") for one in clauses) else lines


def _is_priced(item: str) -> bool:
    figure = r"\d[\d,.]{0,20}+"  # bounded, or a long run of digits takes half a minute
    money = rf"{mark_pattern()} ?{figure}|{figure} ?{mark_pattern()}"
    return bool(holds(item, money) and holds(compiled(money).sub("", item), r"[^\W\d]{3}"))


def _is_another_answer(item: str) -> bool:
    return bool(names_a_period(item) or holds(item, USUAL_COSTS))
