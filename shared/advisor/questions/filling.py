"""A question's form, filled from what was said by each field's own reader."""

from dataclasses import replace

from shared.advisor.questions.question import Inputs, Question
from shared.advisor.questions.said import Said
from shared.advisor.questions.unplaced import Unplaced, unplaced_in


def filled(question: Question, said: Said) -> tuple[Inputs, list[Unplaced]]:
    """The inputs, and all that was said and found no field."""

    def read(one: Said) -> Inputs:
        values = ((need.name, need.read(one)) for need in question.needs if need.read)
        return {name: value for name, value in values if value}

    if question.is_about_new_work:
        said = replace(said, mentions=[one for one in said.mentions if one.is_whole])
    spent = replace(said, used=set(said.used), doubted=set())
    inputs = read(spent)
    return inputs, unplaced_in(
        spent, inputs, lambda one: read(replace(one, used=set(said.used), doubted=set()))
    )
