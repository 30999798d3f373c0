"""Questions about the income goal and its currency."""

import re

from shared.business.completeness import NEEDS, currency_clash
from shared.business.profile import Profile
from shared.chat.messages import FormField
from shared.core.currency_marks import combine, currency_meant, mark_of, mark_pattern
from shared.interview.question import Patch, Question, Values, filled, not_understood
from shared.pricing.goal import Goal
from shared.pricing.goal_reader import kind_named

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


def currency(profile: Profile) -> Question:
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

    codes = (goal.currency,) if clash and goal else _COMMON_CURRENCIES
    return Question(
        topic="currency",
        label="your currency",
        text=clash.question if clash else "Which currency do you charge in?",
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
        from_form=lambda values: from_text(" ".join(values.values())),
        cues="currency",
    )


def kind(goal: Goal, is_assumed: bool) -> Question:
    def from_form(values: Values) -> Patch:
        said = goal.model_dump(include={"amount", "period", "currency"})
        return {"incomeGoal": said | {"kind": values.get("kind", "")}}

    def from_text(text: str) -> Patch:
        named = kind_named(text)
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
