from decimal import Decimal

from tests.claude.server import Answer
from tests.evals.scoring import MOST_TURNS, evaluate
from tests.evals.scripted_owners import OWNERS

CLEANER = OWNERS[1]


def saving(**answers):
    return Answer(tools=[("save_answers", answers)])


def test_the_scorer_counts_fields_repeats_turns_cost_and_unsourced_numbers(chat, claude):
    services = [{"name": "Weekly", "hours": "3 hrs"}, {"name": "Deep", "price": "£15"}]
    claude.will(
        saving(businessType="cleaner"),
        "Where are you based?",
        "Thanks. Which town was that?",
        saving(location="Leeds"),
        "Cleaners there charge £22.50 an hour. What would you like to earn?",
        saving(incomeGoal="600 quid a week take home"),
        "£600 a week is £2,600 a month. Which services do you have, and who is your ideal client?",
        saving(currentServices=services, customerSegments=[{"name": "All", "avatar": "anyone"}]),
        "Shall I build it?",
    )
    result = evaluate(chat, CLEANER)
    assert (result.captured, result.expected) == (5, 11)
    assert {"currentServices.1.price", "customerSegments.0.specificity", "taxRate"} <= set(
        result.missed
    )
    assert (result.repeated_questions, result.turns) == (1, 5)
    assert result.cost == 9 * Decimal("0.0007")
    assert result.unsourced_numbers == ["22.50"]


def test_an_interviewer_that_gets_nowhere_is_stopped_and_scores_nothing(chat):
    result = evaluate(chat, CLEANER)
    assert (result.captured, result.turns) == (0, MOST_TURNS)
