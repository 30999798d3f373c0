"""What an owner can start from, given their trade and their place. It holds no figures."""

import re

from shared.business.answers import Answers
from shared.business.tax_region import likely_region
from shared.business.trades import Starter, trades_of
from shared.core.model import Model
from shared.pricing.tax import Region

_ANY_UNSEEN = "travel, preparation and admin"
_ANY_USED_UP = "materials or parts"
_ANY_COSTS = ("Insurance", "Rent", "Phone and software", "Equipment", "Advertising")
# An owner in any trade may go to their clients.
_GOES_TO_CLIENTS = re.compile(
    r"\b(?:mobile|travell?ing|visiting|(?:at|in)[ -]home|home[ -]visits?|house[ -]calls?"
    r"|on[ -]?site|on[ -]location|out[ -]?call)\b(?! (?:phones?|apps?)\b)",
    re.IGNORECASE,
)
_STAYS_PUT = re.compile(
    r"\b(?:studio|salon|shop|clinic|spa|gym|parlou?r|garage(?! doors?)|online|remote|virtual)s?\b",
    re.IGNORECASE,
)
_TRAVEL = re.compile("travel|driving")


class Suggestions(Model):
    services: tuple[Starter, ...]
    unseen: str  # the work that clients of this trade do not see
    running_costs: tuple[str, ...]
    tax_region: Region | None


def goes_to_clients(business_type: str) -> bool:
    """By the owner's own words, or else by what is usual in their trade.

    An unknown trade is taken to: a spare optional field costs less than a job with no address.
    """
    trades = trades_of(business_type)
    is_usual = any(_TRAVEL.search(trade.unseen) for trade in trades)
    is_usual |= not trades and not _STAYS_PUT.search(business_type)
    return is_usual or bool(_GOES_TO_CLIENTS.search(business_type))


def used_up_in(business_type: str | None) -> str | None:
    """What one job may cost money for. None in a trade that sells only its time."""
    trades = trades_of(business_type)
    return next((t.uses_up for t in trades if t.uses_up), None) if trades else _ANY_USED_UP


def suggestions_for(answers: Answers) -> Suggestions:
    trades = trades_of(answers.business_type)
    services: dict[str, Starter] = {}
    for starter in (starter for trade in trades for starter in trade.services):
        services.setdefault(starter.name, starter)
    costs = dict.fromkeys(cost for trade in trades for cost in trade.costs)
    unseen = trades[0].unseen if trades else _ANY_UNSEEN
    is_mobile = _GOES_TO_CLIENTS.search(answers.business_type or "")
    if is_mobile and not _TRAVEL.search(unseen):
        unseen = f"travel, {unseen}"
    return Suggestions(
        services=tuple(services.values()),
        unseen=unseen,
        running_costs=tuple(costs) or _ANY_COSTS,
        tax_region=likely_region(answers.location, answers.currency),
    )
