"""A scenario's parts, taken one after another, each on the year that the last one left."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial

from shared.advisor.changes import ChangeView, Drafted, propose
from shared.advisor.scenarios.discount import try_discount
from shared.advisor.scenarios.outgoings import try_costs, try_goal, try_sales_tax, try_tax
from shared.advisor.scenarios.prices import repriced, try_prices
from shared.advisor.scenarios.scenario import Prices, Scenario
from shared.advisor.scenarios.services import try_drop, try_new
from shared.advisor.scenarios.step import ScenarioStep, StepKind, Tried, year_of
from shared.advisor.scenarios.volumes import try_volumes
from shared.advisor.scenarios.working_time import try_helper, try_time
from shared.business.workspace import Workspace
from shared.catalog.live_catalog import Clash, LiveCatalog
from shared.catalog.no_year import why_no_year
from shared.catalog.wording import Described, described_all
from shared.core.errors import Conflict, Invalid
from shared.core.ids import id_from
from shared.core.model import Computed, Model
from shared.core.money import figure, to_minor_unit
from shared.pricing.alerts import brought_on, sales_left_out
from shared.pricing.goal import Goal
from shared.pricing.what_if import (
    Cushion,
    Effect,
    cushion_between,
    effect_of,
    in_brief,
    rise_to_goal,
)
from shared.pricing.year import Year
from shared.reading.amounts import check_amounts

# Prices come early, so that a helper or a day off is judged at the new ones. New services follow
# these, since their floors rest on all of it, and a discount comes last.
_IN_ORDER: dict[StepKind, Callable[[LiveCatalog, Scenario], Tried | None]] = {
    "drop": try_drop,
    "prices": try_prices,
    "costs": try_costs,
    "volumes": try_volumes,
    "helper": try_helper,
    "time": try_time,
    "sales_tax": try_sales_tax,
    "tax": try_tax,
    "goal": try_goal,
}
# Each has a price or a break-even of its own, which a rise on every price would only drown.
_NOT_ABOUT_THE_GOAL: set[StepKind] = {"add", "discount", "drop", "helper"}
_Steps = Sequence[tuple[StepKind, Tried]]


class WhatIf(Model):
    changes: tuple[Described, ...]
    effect: Effect
    cushion: Cushion | None  # where only prices change
    rise_to_goal: Computed | None  # a further percentage on every price
    goal: Goal  # as it would be
    goal_per_year: Computed
    steps: tuple[ScenarioStep, ...]
    warnings: tuple[str, ...]
    in_words: tuple[str, ...]


def try_out(live: LiveCatalog, scenario: Scenario) -> WhatIf:
    before = live.year()
    if before is None:
        raise Conflict("nothing_on_sale", why_no_year(live.catalog))
    taken = _taken(live, scenario, "new")
    last = taken[-1][1]
    after, steps = year_of(last.after), tuple(_steps(live, taken))
    effect = effect_of(before, after, last.given_away)
    rise, warnings = rise_to_goal(after, last.given_away), _warnings(before, after)
    is_of_prices = [step.kind for step in steps] == ["prices"]
    words = [*(line for _, tried in taken for line in tried.opening), effect.in_words]
    for step in steps:
        # Among several, "no worse off" is true only of the one part.
        lead = f"{step.title}, taken alone: " if step.kind == "prices" and steps[1:] else ""
        words += (lead + line for line in step.must_be_true)
    alterations = live.alterations_to(last.after)
    of_prices = [one for one in alterations if one.after and "price" in one.after]
    if rise and not {step.kind for step in steps} <= _NOT_ABOUT_THE_GOAL:
        words.append(
            f"A further {figure(rise, 1)}% on every price would close the gap to your goal."
            if any(one.before for one in of_prices)
            else f"To reach your goal takes a rise of {figure(rise, 1)}% in all, on every price."
        )
    words += (*(line for step in steps for line in step.assumed), *warnings)
    if not scenario.is_rounded:  # it is then a sum on prices, and no draft of a change
        alterations = of_prices
    return WhatIf(
        changes=described_all(alterations, live, last.after),
        effect=effect,
        cushion=cushion_between(before, after) if is_of_prices else None,
        rise_to_goal=rise,
        goal=last.after.terms.income_goal,
        goal_per_year=to_minor_unit(last.after.terms.income_goal.yearly, live.currency),
        steps=steps,
        warnings=warnings,
        in_words=tuple(words),
    )


def _warnings(before: Year, after: Year) -> tuple[str, ...]:
    """With the work that the year still leaves out. A new service's own step speaks for it."""
    known = {line.id for line in before.lines}
    left_out = sales_left_out([line for line in after.lines if line.id in known])
    new = (text for text in brought_on(before, after) if text != sales_left_out(after.lines))
    return (*new, *filter(None, [left_out]))


def propose_scenario(
    workspace: Workspace, scenario: Scenario, turn_id: str | None = None
) -> ChangeView:
    change = partial(drafted, scenario=scenario, seed=workspace.request_id)
    return propose(workspace, change, turn_id)


def drafted(so_far: LiveCatalog, live: LiveCatalog, scenario: Scenario, seed: str) -> Drafted:
    """It starts from what is live, so that asking twice in one turn does not compound it."""
    rest = scenario.model_dump(exclude_defaults=True, by_alias=False).keys() - {"is_rounded"}
    if rest == {"discount"}:
        detail = "A discount for one client changes no price, so there is nothing to confirm."
        raise Conflict("no_change", detail)
    if scenario.price_changes and rest <= {*Prices.model_fields, "prices"}:
        return repriced(so_far, live, *scenario.price_changes)  # which needs no year
    taken = _taken(live, scenario.but(is_rounded=True, discount=None), seed)
    notes = tuple(line for _, tried in taken for line in tried.assumed)
    if try_discount(taken[-1][1].after, scenario):
        notes += ("The discount is left out of this change: it alters no price in your list.",)
    try:
        return Drafted(so_far.with_later(live.alterations_to(taken[-1][1].after)), notes)
    except Clash as clash:
        detail = f"That does not fit what was just suggested for “{clash.name}”."
        raise Conflict("change_clashes", f"{detail} Ask for them one at a time.") from None


def _taken(live: LiveCatalog, scenario: Scenario, seed: str) -> _Steps:
    check_amounts(scenario.but(income_goal=None), live.currency)
    taken: list[tuple[StepKind, Tried]] = []

    def so_far() -> LiveCatalog:
        return taken[-1][1].after if taken else live

    for kind, attempt in _IN_ORDER.items():
        if tried := attempt(so_far(), scenario):
            taken.append((kind, tried))
    for n, new in enumerate(scenario.add):
        taken.append(("add", try_new(so_far(), new, id_from(seed, str(n)), scenario.is_rounded)))
    if tried := try_discount(so_far(), scenario):
        taken.append(("discount", tried))
    if not taken:
        detail = "percent: is required, unless you give a price or something else to try out."
        raise Invalid("invalid_input", detail)
    return taken


def _steps(live: LiveCatalog, taken: _Steps) -> Iterator[ScenarioStep]:
    """Each gain is between rounded figures, so that they add up to the year's."""
    left = in_brief(year_of(live)).take_home
    for kind, tried in taken:
        now = in_brief(year_of(tried.after), tried.given_away).take_home
        yield ScenarioStep(
            kind=kind,
            title=tried.title,
            gain=to_minor_unit(Fraction(now) - Fraction(left), live.currency),
            needed=tried.needed,
            must_be_true=tried.must_be_true,
            assumed=tried.assumed,
        )
        left = now
