"""How far apart tiers sit. It is advice to show, and never moves a price."""

from collections.abc import Sequence
from fractions import Fraction

from shared.core.money import figure

_ADVICE = (
    "The classic ladder is entry 1×, popular 2–3× and luxury 4–6×. It is a rule of thumb: "
    "real price lists sit nearer 1×, 1.4× and 2×."
)


def describe_ladder(sale_values: Sequence[Fraction]) -> str | None:
    """Compare what a sale of each tier brings, entry first, with the usual ladders."""
    if len(sale_values) < 2 or not sale_values[0]:
        return None
    steps = ", ".join(f"{figure(value / sale_values[0], 1)}×" for value in sale_values)
    return f"Your tiers step up {steps}. {_ADVICE}"
