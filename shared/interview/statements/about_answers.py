"""Statements about one answer: the town, the goal, the hours, a cost."""

from contextlib import suppress

from shared.business.answers import RunningCost
from shared.core.errors import Invalid
from shared.interview import basics, figures, goal, remarks, tax
from shared.interview.clauses import clauses_of, has_a_figure
from shared.interview.question import Guess, Patch, filled
from shared.interview.statements.statement import Context, Statement, about
from shared.reading.amounts import SCALES
from shared.reading.costs import PAYING, RATES, read_cost, read_named_rate
from shared.reading.currencies import mark_pattern
from shared.reading.goal_words import KINDS
from shared.reading.goals import kind_named, read_goal
from shared.reading.percentages import as_percentage
from shared.reading.periods import names_a_period
from shared.reading.text import any_of, compiled, holds, in_digits, starts, take
from shared.reading.unclear import Unclear

# By how an owner refers to an answer: its question, and its field.
_IN_WORDS = {
    r"(?:business |company |shop )?name|business(?= is called)": ("identity", "businessName"),
    r"contact(?: link| details)?|e-?mail(?: address)?|(?:phone|mobile)(?: number)?|number"
    r"|(?:web ?)?site|booking (?:page|link)": ("identity", "contactLink"),
    r"location|town|city|area": ("place", "location"),
    r"trade|business type|kind of business": ("trade", "businessType"),
    r"differentiator|tagline|opening line|slogan": ("differentiator", "differentiator"),
    r"currency": ("currency", "currency"),
    r"advisor['’]?s name": ("preferences", "advisorName"),
    r"(?:advisor['’]?s )?voice": ("preferences", "advisorPersonality"),
}
_IN_FIGURES = {
    r"(?:income |take[ -]home |revenue )?(?:goal|target)|income": ("goal", "incomeGoal"),
    r"(?:billable |working |work )?hours": ("time", "billableHoursPerWeek"),
    r"(?:working )?weeks": ("time", "weeksPerYear"),
    r"(?:most|max|maximum) (?:sales|jobs)": ("time", "maxSalesPerYear"),
    r"overheads?|(?:running )?costs|expenses": ("costs", "overheadPerYear"),
    **{rf"(?:{RATES[kind]})(?: rate)?": ("costs", n) for kind, n in figures.RATE_FIELDS.items()},
}
# The same, said without the answer's name.
_IN_OTHER_WORDS = {
    r"(?:i|we)(?:['’]?(?:m|re|ve)| am| are| have)? (?:actually |now )?(?:based in|live in|moved to"
    r"|(?:work )?in(?= (?-i:[A-Z]))) ": "my town is ",
    r"(?:it|we)(?:['’]?(?:s|re)| is| are) (?:actually |now )?called ": "my name is ",
    r"(?:i|we) charge in ": "my currency is ",
}
_ON_SECOND_THOUGHTS = {
    r"i(?:['’]?m| am) (?:actually )?an? ": "my trade is ",
    r"i(?:['’]?m| am) in ": "my town is ",
}
_MY = r"(?:change )?(?:my |our |the )"
_IS = (
    r"(?: (?:is|are|was|were|should be|will be|(?:has |have )?changed to|to)\b|['’]s| ?[:=])"
    r"(?: (?:actually|now|really|called|more like)\b)*"
)
_OFTEN = r"weekly|monthly|yearly|annual|(?:a|per) (?:week|month|year)"
_WANTING = r"(?:i|we)\b.{0,20}?\b(?:want|need|like|love|rather|hop(?:e|ing)|aim(?:ing)?)\b"
USUAL_COSTS = any_of("""insurance, rent, rates, software, subscriptions?, fuel, petrol, diesel,
    gas, van, car, phone, internet, accountant, advertising, marketing, equipment, electricity,
    utilities, bills?, lease, supplies, website""")
_SPENT_ON = r"\b(?:week|wk|month|year|yr) on (?!average|top)"
_FEWEST_HOURS_A_WEEK = 10  # with no period, fewer are more likely one job's


def named_words(text: str, context: Context) -> Statement | None:
    """ "My town is Leeds", "(change) the website to example.com"."""
    said = context.said
    others = _IN_OTHER_WORDS | (_ON_SECOND_THOUGHTS if said.is_second_thought else {})
    for opening, plainly in others.items():
        text = compiled(f"^{opening}").sub(plainly, text)
    whose = f"{_MY}?" if said.is_correcting else _MY
    for cue, (topic, name) in _IN_WORDS.items():
        found = starts(text, rf"{whose}(?:{cue}){_IS} ?(?=\S)")
        value = text[found.end() :].strip('"“”') if found else ""
        # "My town is wrong" gives no town, and "my phone is £30 a month" is a cost.
        if remarks.is_a_remark(value) or (name == "contactLink" and holds(value, mark_pattern())):
            continue
        if name == "currency":
            with about(topic):
                return Statement(topic, goal.currency(context.profile, False).read(value))
        words, link = basics.name_and_contact(value)
        if name == "businessName" and words:
            return Statement(topic, filled({name: words, "contactLink": link}))
        return Statement(topic, {name: link if link and name == "contactLink" else value})
    return None


def named_figure(text: str, context: Context) -> Statement | None:
    """ "My hours are 25", "tax 20", "(make) my monthly goal 3k"."""
    for cue, (topic, name) in _IN_FIGURES.items():
        found = starts(text, rf"{_MY}?(?:({_OFTEN}) )?(?:{cue})(?: ({_OFTEN}))?({_IS})? ?")
        value = text[found.end() :].removesuffix(" now") if found else ""
        figured = [clause for clause in clauses_of(value) if has_a_figure(clause)]
        is_one = figured == [value] or (topic == "goal" and len(figured) == 1)
        if not (found and is_one and (found[3] or holds(in_digits(value), r"^\W?\d"))):
            continue
        value = f"{value} {found[1] or found[2] or ''}".strip()
        if topic == "goal":
            kind = (kind_named(found[0]) or "").replace("_", " ")
            return Statement(topic, _as_goal(f"{value} {kind}", context))
        if name == "overheadPerYear":
            with about(topic):
                return Statement(topic, figures.read_costs(value, context.answers))
        if topic == "costs":
            return _rate(name, as_percentage(value), context)
        return Statement(topic, {name: value})
    return None


def wanted_income(text: str, context: Context) -> Statement | None:
    """ "I want £2,600 a month", or loosely the amount alone."""
    large = rf"\d(?:,?\d{{3}}| ?(?:{'|'.join(SCALES)}))"
    is_money = holds(text, mark_pattern()) or holds(in_digits(text), large)
    is_wanted = starts(text, _WANTING)
    if not (is_money and (is_wanted or context.is_loose)):
        return None
    patch: Patch = {"incomeGoal": text}
    if is_wanted or context.said.is_correcting:
        patch = _as_goal(text, context)
    with suppress(Unclear):
        read_goal(str(patch["incomeGoal"]))
        return Statement("goal", patch)
    return None


def kind_of_goal(text: str, context: Context) -> Statement | None:
    """ "Actually that's revenue"."""
    stated, kind = context.answers.income_goal, kind_named(text)
    if not (stated and kind and (context.said.is_correcting or holds(text, r"\bgoal\b"))):
        return None
    if not remarks.is_a_remark(take(KINDS, text.replace("goal", ""))[0]):
        return None
    return Statement("goal_kind", goal.kind(stated, True).from_form({"kind": kind}))


def named_rate(text: str, context: Context) -> Statement | None:
    """ "Plus 3% card fees"."""
    with suppress(Unclear):
        kind, rate = read_named_rate(text) or (None, None)
        is_of_a_price = context.asks_for_services and text != context.said.statement
        if kind and not (kind == "sales_tax" and is_of_a_price):
            return _rate(figures.RATE_FIELDS[kind], rate, context)
    return None


def working_time(clause: str, context: Context) -> Statement | None:
    """ "30 hours a week", "6 weeks off"."""
    with suppress(Invalid):
        patch = figures.time_in(clause)
        hours = patch.get("billableHoursPerWeek")
        is_a_weeks = names_a_period(clause) or holds(clause, r"\bwork")
        is_likely = context.said.is_correcting and float(str(hours or 0)) >= _FEWEST_HOURS_A_WEEK
        if patch and (hours is None or is_a_weeks or is_likely):
            return Statement("time", patch)
    return None


def running_cost(clause: str, context: Context) -> Statement | None:
    """ "Insurance is 300 a year". "Van valet £50 a month" is something that is sold."""
    answers = context.answers
    listed = [one.name.casefold() for one in answers.running_costs]
    if not listed and (total := answers.overhead_per_year):  # or one cost would replace it
        others = RunningCost(name="Other costs", amount=total, period="year")
        answers = answers.but(running_costs=(others,))
    with suppress(Unclear):
        cost = read_cost(clause.removeprefix("add "))
        is_paid = cost.name and holds(clause, rf"^(?:i|we) (?:also )?{PAYING}|{_SPENT_ON}")
        if is_paid or cost.name.casefold() in listed or holds(cost.name, f"{USUAL_COSTS}$"):
            return Statement("costs", figures.with_cost(cost, answers))
    return None


def contact(clause: str, context: Context) -> Statement | None:
    words, link = basics.name_and_contact(clause)
    is_alone = link and not words and context.asked != "identity"
    return Statement("identity", {"contactLink": link}) if is_alone else None


def _as_goal(text: str, context: Context) -> Patch:
    earlier = context.answers.income_goal
    if earlier is None or names_a_period(text):
        return {"incomeGoal": text}
    return Guess(incomeGoal=f"{text} a {earlier.period}")


def _rate(name: str, rate: object, context: Context) -> Statement:
    has_its_own_question = name == "taxRate" and tax.region_for(context.answers)
    return Statement("tax" if has_its_own_question else "costs", {name: rate})
