"""The trades that Shingle knows, and the services from which an owner in each can start."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import product
from typing import Literal, NamedTuple

from shared.core.model import Model

_MOST_TRADES = 2
# A trade is named early, and repeated words multiply the ways in which a phrase can match.
_MOST_WORDS = 24


class Starter(Model):
    """The shape of a usual service. Every figure is the owner's to give."""

    name: str
    category: str | None = None
    per: str = "job"
    unit_name: str | None = None  # where `per` would read oddly, as "person" does of a dog
    sizes: tuple[str, ...] = ()
    is_from: bool = False
    is_on_request: bool = False
    is_add_on: bool = False
    has_minimum: bool = False
    pass_for: str | None = None  # the name of the starter that this prepays
    pass_units: int | None = None
    booking_type: Literal["DATE", "TIMESLOT"] | None = None


Where = Literal["home", "online", "clients", "outdoors", "venues"]
When = Literal["weekdays", "evenings", "weekends"]
Outlay = Literal["little", "some", "much"]


class Asks(Model):
    """What a trade asks of a person. The table's own comments explain each field."""

    entry: Literal["open", "skill", "qualified"]
    skills: tuple[str, ...]
    helps: tuple[str, ...]
    involves: tuple[str, ...] = ()
    where: Where
    when: tuple[When, ...]
    week: Literal["few", "half", "full"]
    outlay: Outlay
    kit: str
    customer: str
    check: str | None = None


class Trade(Model):
    name: str
    family: str | None = None
    words: tuple[str, ...]
    has_tiers: bool = False  # it usually sells a choice of good, better and best
    unseen: str  # the work that its clients do not see
    costs: tuple[str, ...]
    uses_up: str | None = None  # what one job usually costs money for
    services: tuple[Starter, ...]
    asks: Asks


class Family(Model):
    """Trades whose prices are researched in the same places, and told apart by the same words."""

    words: tuple[str, ...]
    kinds: tuple[str, ...] = ()
    is_timed: bool = False
    choices: tuple[tuple[str, ...], ...] = ()
    domains: tuple[str, ...]


class Table(Model):
    lookalikes: tuple[str, ...]
    families: dict[str, Family]
    trades: dict[str, Trade]


class _Mention(NamedTuple):
    trade: str | None  # None for a lookalike
    places: frozenset[int]  # of its words, among those typed


@cache
def trade_table() -> Table:
    text = files("shared.business").joinpath("trades.toml").read_text(encoding="utf-8")
    return Table.model_validate(tomllib.loads(text))


def trades_of(business_type: str | None) -> list[Trade]:
    """The most specific phrase wins its words. Of two trades, the one named first is the best."""
    typed = stems_in(business_type or "")[:_MOST_WORDS]
    taken: set[int] = set()
    named_at: dict[str | None, int] = {}
    for trade, places in sorted(_mentions(typed), key=_vagueness):
        # Two trades may share a word, as in "wedding and family photographer".
        is_another = trade not in named_at and not places <= taken
        if is_another or taken.isdisjoint(places):
            named_at.setdefault(trade, min(places))
            taken |= places
    named = [trade for trade in sorted(named_at, key=named_at.__getitem__) if trade]
    return [trade_table().trades[trade] for trade in named[:_MOST_TRADES]]


def _mentions(typed: Sequence[str]) -> Iterator[_Mention]:
    # In "bookkeeper for hairdressers", the second trade is the client's.
    clients_from = typed.index("for") if "for" in typed else len(typed)
    for trade, phrase in _phrases():
        found = ([at for at, stem in enumerate(typed) if stem in word] for word in phrase)
        for places in map(frozenset, product(*found)):
            if len(places) == len(phrase) and min(places) < clients_from:
                yield _Mention(trade, places)


def _vagueness(mention: _Mention) -> tuple[int, int]:
    """More words are more specific, and then words that stand closer together."""
    return -len(mention.places), max(mention.places) - min(mention.places)


@cache
def _phrases() -> list[tuple[str | None, list[frozenset[str]]]]:
    table = trade_table()
    phrases = {None: table.lookalikes} | {key: trade.words for key, trade in table.trades.items()}
    return [
        (trade, [frozenset(stems_in(word)) for word in phrase.split()])
        for trade in phrases
        for phrase in phrases[trade]
    ]


def stems_in(text: str) -> list[str]:
    """Four letters always stay, or a caterer would be a cat."""
    words = re.findall(r"\w+", re.sub(r"['’]", "", text.casefold()))
    singular = (re.sub(r"(?<=.[^s])s$", "", word) for word in words)
    return [re.sub(r"(?<=....)(?:ing|er|or|ie|e|y){1,3}$", "", word) for word in singular]
