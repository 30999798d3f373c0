"""Readers for a cost: which one, how often it is paid, and whether an amount is extra or all."""

from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from shared.advisor.questions.figures import Figure
from shared.advisor.questions.plan_figures import times_a_year
from shared.advisor.questions.question import JOINED_BY
from shared.advisor.questions.readers import figure, is_a, take
from shared.advisor.questions.said import Said
from shared.advisor.questions.words import stems_in, vocabulary
from shared.catalog.catalog import Package
from shared.core.money import to_minor_unit
from shared.reading.text import ROUGHLY, any_of, ends, holds

_NEAR = 2  # times a cost, or that share of it
_COMES_TO = any_of("is, are, (?:cost|charg)(?:e?s?|ing)(?: me| us)?, pay(?:ing)?")
_PAID_OUT = any_of("(?:cost|charg)(?:e?s?|ing) (?:me|us), (?:i|we) (?:now )?pay")
_BY_NOW = any_of("now, nowadays, these days")
_UNIT = r"^ *(?:more |extra |less )?(?:per|an?|on each|on every) ([a-z]+)"


def _amounts(said: Said) -> list[Figure]:
    return [one for one in said.figures if is_a(said, one, "money")]


def _has_a_share(said: Said) -> bool:
    return any(one.kind == "percent" for one in said.figures)


def _is_all_of_it(said: Said, one: Figure) -> bool:
    """ "My rent is £600" replaces a cost, where "the app is £30" may add one."""
    if one.role:
        return one.role == "to"
    if "becomes" in said.last_inputs:  # "what about £24?"
        return True
    is_known = said.running_cost or _named(said) or holds(said.text, _BY_NOW)
    stated = rf"{_COMES_TO}(?: now)?(?: {ROUGHLY})?"
    return bool(is_known and ends(said.text[: one.start], stated))


def _unit_in(said: Said) -> str:
    """The stem of what an amount is for, as in "£4 a set"."""
    units = (holds(said.text[one.end :], _UNIT) for one in _amounts(said) if one.per == "sale")
    return next((stems_in(unit[1])[0] for unit in units if unit), "")


def _named(said: Said) -> list[Package]:
    """ "A set" tells a set of shoes from other shoeing. The "studio" of its rent is no service."""
    named = {
        package.id: package
        for one in said.mentions
        if not (one.is_everyday and said.running_cost)
        for package in one.packages
    }
    unit, among = _unit_in(said), named.values() or said.live.catalog.packages
    is_of_any_job = not named and _is_any_job(said, unit)
    by_unit = [p for p in among if unit in stems_in(p.name) and not is_of_any_job]
    return by_unit or list(named.values())


def _is_any_job(said: Said, unit: str) -> bool:
    meanings = vocabulary().meanings.get((unit,), ())
    return bool({"job", "client"} & {*meanings}) or unit in stems_in(said.live.details.trade)


def _is_a_sale(said: Said) -> bool:
    """A litre is not one, and nor is one head in a class."""
    unit, named = _unit_in(said), _named(said)
    if not unit:
        return True
    packages = named or said.live.catalog.packages
    if any(package.units_per_sale != 1 for package in packages):
        return "job" in vocabulary().meanings.get((unit,), ())
    return _is_any_job(said, unit) or any(unit in stems_in(one.name) for one in named)


def _period_said(said: Said) -> str:
    """A share of a cost that the owner has listed is for that cost's own period."""
    amounts = _amounts(said)
    if stated := next((one.per for one in amounts if one.per), ""):
        is_unknown = stated in ("hour", "day") or (stated == "sale" and not _is_a_sale(said))
        return "" if is_unknown else stated
    if said.keyword("every_job"):
        return "sale"
    if amounts and (often := said.keyword("how_often")):
        return often
    if said.running_cost and not amounts and _has_a_share(said):
        return said.running_cost.period
    return "sale" if _named(said) else "" if amounts else said.keyword("job_cost")


class _Replaced(NamedTuple):
    """A known cost and what it becomes, for a period in which both are whole amounts."""

    period: str
    was: Decimal
    becomes: str


def _replaced(said: Said) -> _Replaced | None:
    amounts, cost, currency = _amounts(said), said.running_cost, said.live.currency
    is_replaced = [_is_all_of_it(said, one) for one in amounts] == [True]
    if not is_replaced or not (cost or said.keyword("every_cost")):
        return None
    yearly = cost.yearly if cost else Fraction(said.live.terms.overhead_per_year)
    new, period = amounts[0], _period_said(said)
    if not period:  # its own, if the amount looks like one for that
        period = cost.period if cost else "year"
        usual = yearly / times_a_year(period)
        if new.per or not usual / _NEAR <= Fraction(new.value) <= usual * _NEAR:
            return None
    if not (times := times_a_year(period)):
        return None
    was = to_minor_unit(yearly / times, currency)
    if Fraction(was) * times == yearly and period != "fortnight":
        return _Replaced(period, was, new.text)
    return _Replaced("year", to_minor_unit(yearly, currency), str(new.value * times))


def period(said: Said) -> str:
    return found.period if (found := _replaced(said)) else _period_said(said)


def services(said: Said) -> str:
    is_running = period(said) not in ("sale", "")
    return "" if is_running else JOINED_BY.join(package.id for package in _named(said))


def extra(said: Said) -> str:
    free = [one for one in _amounts(said) if not _is_all_of_it(said, one)]
    found = take(said, "money", ("by", ""), fits=free.__contains__) if free else None
    return f"{'-' * said.is_down}{found.text}" if found else ""


def scope(said: Said) -> str:
    """A share is put on every cost only where the words say so. Otherwise its base is asked for."""
    has_a_base = _has_a_share(said) and said.running_cost
    is_of_all = said.keyword("every_cost") or said.keyword("job_cost") or _named(said)
    has_an_amount = any(one.kind in ("money", "number") for one in said.figures)
    return "" if has_an_amount or has_a_base or is_of_all else "one"


def now(said: Said) -> str:
    """As it was said, or else from the owner's list or their total."""
    if stated := figure("money", "from")(said):
        return stated
    if found := _replaced(said):
        return str(found.was)
    cost, times = said.running_cost, times_a_year(period(said))
    if cost and times and _has_a_share(said):
        return str(to_minor_unit(cost.yearly / times, said.live.currency))
    return ""


def _could_be_a_price(said: Said, one: Figure) -> bool:
    """ "A trim costs £40 now" may be what its client pays."""
    is_paid_out = holds(said.text, _PAID_OUT) or said.keyword("job_cost")
    return not is_paid_out and any(
        one.value * 2 > package.price + package.direct_cost
        for package in _named(said) or said.last_services
    )


def to_be(said: Said) -> str:
    def fits(one: Figure) -> bool:
        return _is_all_of_it(said, one) and not _could_be_a_price(said, one)

    stated = take(said, "money", ("to", ""), fits=fits)
    return found.becomes if (found := _replaced(said)) else stated.text if stated else ""
