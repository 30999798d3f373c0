"""The operator's directory of domains, trades and countries."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from shared.core.model import Model
from shared.research.addresses import is_within
from shared.research.subject import Subject
from shared.research.words import stems


class Trade(Model):
    words: tuple[str, ...]
    kinds: tuple[str, ...] = ()
    sides: tuple[str, ...] = ()
    is_timed: bool = False
    choices: tuple[tuple[str, ...], ...] = ()
    domains: tuple[str, ...]


class Country(Model):
    currency: str
    ending: str
    names: tuple[str, ...]
    domains: tuple[str, ...]


class Directory(Model):
    general: tuple[str, ...]
    american: tuple[str, ...]
    kinds: tuple[str, ...]
    sides: tuple[str, ...]
    choices: tuple[tuple[str, ...], ...]
    trades: dict[str, Trade]
    countries: dict[str, Country]

    def trades_of(self, subject: Subject) -> list[Trade]:
        own = stems(subject.trade)
        return [trade for trade in self.trades.values() if own & stems(*trade.words)]

    def countries_of(self, subject: Subject) -> list[Country]:
        known = self.countries.values()
        named = [
            country
            for country in known
            if re.search(rf"(?i)\b(?:{'|'.join(country.names)})\b", subject.place)
        ]
        paying = [country for country in known if country.currency == subject.currency]
        return [country for country in named if country in paying] or named or paying

    def domains_for(self, subject: Subject) -> list[str]:
        lists: list[Trade | Country] = [*self.trades_of(subject), *self.countries_of(subject)]
        return sorted({*self.general, *(domain for one in lists for domain in one.domains)})

    def lists(self, domain: str) -> bool:
        lists: list[Trade | Country] = [*self.trades.values(), *self.countries.values()]
        return domain in self.general or any(domain in one.domains for one in lists)

    def currency_on(self, host: str, subject: Subject, is_local: bool) -> str:
        """What a bare sign means on a page."""
        for country in self.countries.values():
            if is_within(host, [country.ending]):
                return country.currency
        return "USD" if is_within(host, self.american) and not is_local else subject.currency


@cache
def directory() -> Directory:
    text = files("shared.research").joinpath("directory.toml").read_text(encoding="utf-8")
    return Directory.model_validate(tomllib.loads(text))
