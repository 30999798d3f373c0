"""Words that name the figure to change. Their verbs are all alike, so likeness cannot tell them
apart: "increase my hours by 5" is nearest to a rise in prices."""

from shared.advisor.questions.matching import Match
from shared.advisor.questions.said import Said


def question_named(said: Said, match: Match) -> str:
    """The id of the question that they ask, whatever they are most like. Otherwise nothing."""
    if said.subject:
        return said.subject
    could_be_a_price = said.is_an_instruction or not match.is_sure or match.ranked[0] == "raise"
    return "volume" if could_be_a_price and any(map(said.counts_sales, said.figures)) else ""
