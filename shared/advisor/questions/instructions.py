"""Words that name the figure to change. Their verbs are all alike, so likeness cannot tell them
apart: "increase my hours by 5" is nearest to a rise in prices."""

from shared.advisor.questions.matching import Match
from shared.advisor.questions.said import Said
from shared.advisor.questions.words import stem, stems_in, vocabulary

_MOVING = """set change update make put add go gone up down to by from on for in every each all now
next per week month year what"""


def question_named(said: Said, match: Match) -> str:
    """The id of the question that they ask, whatever they are most like. Otherwise nothing."""
    if said.subject:
        return said.subject
    is_of_its_price = match.ranked[0] == "costs" and _moves_a_service_alone(said)
    could_be_a_price = said.is_an_instruction or not match.is_sure or match.ranked[0] == "raise"
    if (could_be_a_price or is_of_its_price) and any(map(said.counts_sales, said.figures)):
        return "volume"
    return "raise" if is_of_its_price else ""


def _moves_a_service_alone(said: Said) -> bool:
    """ "Trims are up £2" is of their price. A cost needs naming: "wax is up £2 on every trim"."""
    others = {stem(word) for word in said.outline if not word.startswith("{")}
    is_alone = others <= vocabulary().ignored.union(stems_in(_MOVING))
    return is_alone and bool(said.mentions and said.figures) and not said.running_cost
