"""A question's id and its inputs in, and its answer out. Both engines come through here."""

import re
from dataclasses import replace
from itertools import combinations

from shared.advisor.questions.question import Answer, Business, Inputs, Question
from shared.core.documents import parse
from shared.core.errors import Invalid
from shared.pricing.alerts import sales_left_out
from shared.reading.amounts import check_amounts

_FIELD_PATH = re.compile(r"([a-z][\w.\[\]]*): ")


def answer(business: Business, question: Question, inputs: Inputs) -> Answer:
    """An input that is missing or wrong is refused as Invalid, by its name."""
    if missing := question.missing(inputs):
        raise Invalid("input_needed", f"{missing[0].name}: is needed to work this out.")
    for need, other in combinations((n for n in question.needs if inputs.get(n.name)), 2):
        if need.one_of and need.one_of == other.one_of:
            raise Invalid("invalid_input", f"{other.name}: leave this empty, or “{need.label}”.")
    defaults = {n.name: next(iter(n.choices(business)), "") for n in question.needs if n.choices}
    sent = {name: value for name, value in {**defaults, **inputs}.items() if value}
    given = parse(question.request_type, sent)
    check_amounts(given, business.live.currency)
    try:
        found = question.sum(business, given)
    except Invalid as refusal:
        path = _FIELD_PATH.match(refusal.detail)
        if path is None or path[1] in {need.name for need in question.needs}:
            raise
        # It names a field of a scenario, which the owner never saw.
        rest = re.sub(r"^(?=must |is |has |cannot |comes )", "That ", refusal.detail[path.end() :])
        raise Invalid(refusal.code, rest[:1].upper() + rest[1:]) from None
    lines = [package.line() for package in business.live.catalog.packages]
    left_out = sales_left_out(lines) if question.rests_on_the_year else None
    if left_out and left_out not in found.how:
        return replace(found, how=(left_out, *found.how))
    return found
