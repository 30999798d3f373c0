"""Questions about the income goal and its currency."""

import re
from collections.abc import Iterator
from fractions import Fraction

from shared.business.answers import Answers
from shared.business.completeness import NEEDS, currency_clash
from shared.business.profile import Profile
from shared.business.tax_region import likely_currency
from shared.chat.messages import FormField
from shared.core.money import figure, half_up, minor_digits, show
from shared.interview.question import Patch, Question, Values, filled, not_understood
from shared.pricing.goal import Goal
from shared.reading.currencies import combine, currency_meant, mark_of, mark_pattern
from shared.reading.goal_words import GoalKind
from shared.reading.goals import kind_named
from shared.reading.periods import PERIODS_A_YEAR

# These name a kind only in answer to the question, which gives take-home first.
_KIND_AS_ASKED: dict[GoalKind, str] = {
    "take_home": r"^(?:the )?(?:first|former)(?: one)?\W*$|^(?!.*(?:\bnot\b|n['’]t)).*\bleft\b",
    "revenue": r"^(?:the )?(?:second|latter)(?: one)?\W*$|^before (?:any|every)thing",
}
_COMMON_CURRENCIES = ("USD", "GBP", "EUR", "CAD", "AUD", "INR")


def amount(profile: Profile) -> Question:
    goal = profile.answers.income_goal
    need = NEEDS["incomeGoal"]
    return Question(
        topic="goal",
        label="your income goal",
        text=need.question,
        why=need.why,
        is_open=goal is None,
        is_required=True,
        fields=(
            FormField(
                name="incomeGoal",
                label="Income goal",
                hint="For example: 5,000 a month",
                value=goal.amount_in_words if goal else "",
            ),
        ),
        from_text=lambda text: {"incomeGoal": text},
        from_form=filled,
        follow_up="goal_kind",
        cues=r"(?:income )?goal|income|target",
    )


def currency(profile: Profile, is_live: bool) -> Question:
    goal = profile.answers.income_goal
    clash = currency_clash(profile.answers)

    def from_text(text: str) -> Patch:
        if clash and re.search(r"\d", text):
            return {"incomeGoal": text}
        mark = combine({mark_of(said) for said in re.findall(mark_pattern(), text, re.IGNORECASE)})
        code = currency_meant(mark, None) if mark and mark != "$" else None
        if code is None:
            raise not_understood("Give the currency's three-letter code, like USD, CAD or GBP.")
        return {"currency": code}

    def from_form(values: Values) -> Patch:
        if typed := values.get("incomeGoal"):
            return filled({"incomeGoal": typed, "currency": values.get("currency", "")})
        patch = from_text(values.get("currency", ""))
        return patch | {"clearAmounts": True} if values.get("amounts") else patch

    codes: tuple[str, ...] = (goal.currency,) if clash and goal else _COMMON_CURRENCIES
    text = clash.question if clash else "Which currency do you charge in?"
    if not clash and (local := likely_currency(profile.answers.location)):
        codes = tuple(dict.fromkeys((local, *codes)))
    if is_live:  # its currency is fixed, so only the goal can give way
        home = profile.answers.currency
        codes = ()
        text = f"Your storefront is in {home}. What is your goal in {home}?" if clash else text
    return Question(
        topic="currency",
        label="your currency",
        text=text,
        why="Every price is worked out and shown in it, and nothing is converted.",
        is_open=bool(clash) or profile.stated_currency is None,
        is_required=bool(clash),
        fields=(
            FormField(name="incomeGoal", label=f"Goal in {profile.answers.currency}")
            if clash
            else FormField(name="currency", label="Another currency", hint="Like NZD or ZAR"),
        ),
        choices={f"I charge in {code}" if clash else code: {"currency": code} for code in codes},
        from_text=from_text,
        from_form=from_form,
        also_takes=("currency", "amounts"),
        cues="currency",
    )


def kind(goal: Goal, is_assumed: bool) -> Question:
    def from_form(values: Values) -> Patch:
        said = goal.model_dump(include={"amount", "period", "currency"})
        return {"incomeGoal": said | {"kind": values.get("kind", "")}}

    def from_text(text: str) -> Patch:
        named = kind_named(text) or next(
            (one for one, words in _KIND_AS_ASKED.items() if re.search(words, text.lower())), None
        )
        if named is None:
            raise not_understood("Say “take-home” or “revenue”.")
        return from_form({"kind": named})

    return Question(
        topic="goal_kind",
        label="take-home or revenue",
        text=f"Is {goal.amount_in_words} what you want to take home after costs and tax, "
        "or the revenue that the business brings in?",
        why="A take-home goal needs higher prices, because costs and tax come out first.",
        is_open=is_assumed,
        choices={"Take-home": {"kind": "take_home"}, "Revenue": {"kind": "revenue"}},
        from_text=from_text,
        from_form=from_form,
        skip_label="Not sure",
    )


def weeks_off(answers: Answers, is_open: bool) -> Iterator[Question]:
    """A goal by the week counts all 52, and an owner may mean only those that they work."""
    goal, worked = answers.income_goal, in_working_weeks(answers)
    if goal is None or worked is None or answers.weeks_per_year is None:
        return
    weeks = figure(answers.weeks_per_year)

    def from_form(values: Values) -> Patch:
        said = worked.model_dump(include={"amount", "period", "currency"})
        return {"incomeGoal": said} if values.get("weeks") == "worked" else {}

    def from_text(text: str) -> Patch:
        is_all = re.search(r"\b(?:52|all|every)\b", text, re.IGNORECASE)
        is_worked = re.search(rf"\b(?:{weeks}|work\w*)\b", text, re.IGNORECASE)
        if not (is_all or is_worked):
            raise not_understood(f"Say “all 52” or “the {weeks} I work”.")
        return from_form({"weeks": "worked" if is_worked and "52" not in text else "all"})

    yield Question(
        topic="goal_weeks",
        label="your goal in weeks off",
        text=f"Is {goal.amount_in_words} for all 52 weeks, which is {a_year_of(goal)}, or for the "
        f"{weeks} that you work, which is {a_year_of(worked)}?",
        why="Unless you say otherwise, your prices also pay for your weeks off.",
        is_open=is_open,
        choices={"All 52 weeks": {"weeks": "all"}, f"The {weeks} I work": {"weeks": "worked"}},
        from_text=from_text,
        from_form=from_form,
        skip_label="Not sure",
    )


def in_working_weeks(answers: Answers) -> Goal | None:
    """A goal by the week or the fortnight as a year's, were it for working weeks only."""
    goal, weeks, in_a_year = answers.income_goal, answers.weeks_per_year, PERIODS_A_YEAR["week"]
    if not (goal and counts_weeks_off(goal) and weeks and weeks < in_a_year):
        return None
    amount = half_up(goal.yearly * Fraction(weeks) / in_a_year, minor_digits(goal.currency))
    return goal.but(amount=amount, period="year")


def counts_weeks_off(goal: Goal) -> bool:
    return goal.period in ("week", "fortnight")


def a_year_of(goal: Goal) -> str:
    return f"{show(half_up(goal.yearly, minor_digits(goal.currency)), goal.currency)} a year"
