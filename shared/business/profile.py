"""The stored answers, and the rules for changing them."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Self

from pydantic import JsonValue

from shared.business.answers import Answers, AnswersPatch
from shared.business.mailbox import mailbox_changes
from shared.business.workspace import Workspace
from shared.core.amounts import check_amounts, currency_named_in
from shared.core.currency_marks import currency_meant
from shared.core.errors import Invalid, TooLarge
from shared.pricing.stated_goal import DEFAULT_CURRENCY, StatedGoal
from shared.store.records import Change, Record
from shared.store.tenant import TenantStore, again_if_stale

# An audit record holds the answers before and after, and must fit in one item.
ANSWERS_LIMIT = 150 * 1024
LEFT_FOR = timedelta(days=7)


class Profile(Record):
    KIND = "profile"

    answers: Answers = Answers()
    # What Shingle filled in, and the interview has yet to confirm.
    is_goal_kind_assumed: bool = False
    is_currency_assumed: bool = False
    goal_mark: str | None = None  # the bare "$" behind an assumed currency

    time_zone: str | None = None
    remind_at: datetime | None = None  # of an interview that is left as it is until then

    def due_at(self) -> datetime | None:
        return self.remind_at

    @property
    def stated_currency(self) -> str | None:
        return None if self.is_currency_assumed else self.answers.currency

    def revised(self, patch: AnswersPatch) -> Self:
        changes = patch.given()
        changes.pop("income_goal", None)
        profile = self._with(**changes)
        if "currency" in changes:
            profile = profile._in_currency(patch.currency)
        if "income_goal" in patch.model_fields_set:
            profile = profile._with_goal(patch.income_goal)
        amounts = patch.model_copy(update={"income_goal": None})
        if currency := profile.stated_currency:
            check_amounts(amounts, currency)
        else:
            profile = profile._in_currency_of(amounts)
        if len(profile.answers.model_dump_json().encode()) > ANSWERS_LIMIT:
            raise TooLarge(
                "too_large",
                f"Your answers would be over the limit of {ANSWERS_LIMIT // 1024} KB in all. "
                "Shorten the longest descriptions.",
            )
        return profile

    def cleared(self) -> "Profile":
        """With no answers, but the owner's settings."""
        kept = self.answers.model_dump(include={"advisor_name", "advisor_personality"})
        return Profile(version=self.version, answers=Answers(**kept), time_zone=self.time_zone)

    def _with(self, **changes: object) -> Self:
        return self.model_copy(update={"answers": self.answers.model_copy(update=changes)})

    def _in_currency(self, currency: str | None) -> Self:
        goal = self.answers.income_goal
        profile = self.model_copy(update={"is_currency_assumed": False, "goal_mark": None})
        if goal and currency is None:
            return profile._with(currency=goal.currency)
        if goal and self.is_currency_assumed:
            # The goal's currency was a guess too: "$5k" turns out to be Canadian.
            meant = currency_meant(self.goal_mark, currency) if self.goal_mark else None
            goal = goal.model_copy(update={"currency": meant or currency})
        return profile._with(currency=currency, income_goal=goal)

    def _with_goal(self, stated: StatedGoal | None) -> Self:
        if stated is None:
            return self._with(income_goal=None).model_copy(update={"is_goal_kind_assumed": False})
        home = self.stated_currency
        goal = stated.settle(home)
        if not goal.amount:
            raise Invalid("invalid_input", "incomeGoal.amount: must be more than 0, like 5000.")
        is_currency_assumed = home is None and stated.mark in (None, "$")
        return self._with(income_goal=goal, currency=home or goal.currency).model_copy(
            update={
                "is_goal_kind_assumed": stated.kind is None,
                "is_currency_assumed": is_currency_assumed,
                "goal_mark": stated.mark if is_currency_assumed else None,
            }
        )

    def _in_currency_of(self, amounts: AnswersPatch) -> Self:
        """With no currency stated, a price of "£40" states it."""
        currency = currency_named_in(amounts)
        check_amounts(amounts, currency or DEFAULT_CURRENCY)
        return self._in_currency(currency) if currency else self


def load_profile(store: TenantStore) -> Profile:
    return store.find(Profile) or Profile()


def profile_changes(
    workspace: Workspace, before: Profile, after: Profile, action: str = "interview.updated"
) -> list[Change]:
    """What to commit for a revision: nothing, or the profile with its audit record."""
    if after == before:
        return []
    old, new = _as_json(before), _as_json(after)
    changed = [name for name in new if new[name] != old[name]]
    record = workspace.audit(
        action,
        {name: old[name] for name in changed},
        {name: new[name] for name in changed},
    )
    if action == "interview.updated":
        after = after.model_copy(update={"remind_at": workspace.now() + LEFT_FOR})
    return [after, record, *mailbox_changes(workspace)]


def update_answers(workspace: Workspace, patch: AnswersPatch) -> Profile:
    return revise_answers(workspace, lambda _: patch)


@again_if_stale
def revise_answers(workspace: Workspace, patch_for: Callable[[Profile], AnswersPatch]) -> Profile:
    before = load_profile(workspace.store)
    after = before.revised(patch_for(before))
    if changes := profile_changes(workspace, before, after):
        workspace.store.commit(*changes)
    return after


def _as_json(profile: Profile) -> dict[str, JsonValue]:
    flags = profile.model_dump(mode="json", exclude={"answers", "goal_mark", "remind_at"})
    return profile.answers.model_dump(mode="json") | flags
