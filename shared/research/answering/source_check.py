"""Holds a model's writing to its sources: a link must be known, and a figure must be too."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from shared.reading.text import Span, any_of, ends, holds, starts
from shared.research.addresses import addresses_in, page_of
from shared.research.answering.attribution import COMPARES, Kind, kind_of, kind_of_heading
from shared.research.answering.figures import (
    COUNT,
    SHARE,
    TIMES,
    UNSTATED,
    Figure,
    figures_of,
    readable,
)
from shared.research.answering.known_figures import figures_known_from, follows_from, is_among
from shared.research.answering.links import is_official, tidied
from shared.research.answering.naming import Naming
from shared.research.claims import Claim
from shared.research.directory import directory
from shared.research.market.records import Benchmark

# One that runs on is cut at a space, which keeps a long list quick.
_SENTENCE = re.compile(
    r".{1,400}?(?:(?<!\be\.g\.)(?<!\bapprox\.)(?<=[.!?])\s+|\Z)|.{1,400}\s|.{1,400}"
)
_LIST_ITEM = r"[-•|]|\d\d?[.)] "
_SOLD = any_of("""sales, bookings, clients, customers, sessions, jobs, lessons, visits, shoots,
    cleans, appointments, classes, students, orders, regulars, enquiries, grooms, walks""")
_REFUSED = re.compile(r"(?i)nothing stored, .*?\.(?= |\"|$)")  # names figures that have no source
_FEW = 2  # "a client or two" is a manner of speaking
_MOST_BESIDE = 4  # more would make some sum of them fit by chance
_USES_MARKET = '"usesMarket": true'


class ToolResult(NamedTuple):
    sent: str  # JSON
    answer: str  # JSON, or the words of a refusal


class Checked(NamedTuple):
    unsourced: list[str]  # figures as they are written, each once
    unsourced_at: list[Span]
    cited: list[Claim]


@dataclass(frozen=True)
class KnownSources:
    claims: Sequence[Claim]  # fresh ones only
    benchmarks: Sequence[Benchmark]
    given: Sequence[str]  # the owner's words, and what is stored as JSON objects
    currency: str
    results: Sequence[ToolResult] = ()

    def knows(self, address: str) -> bool:
        page = page_of(address)
        is_a_name = directory().lists(address.lower())  # as "Care.com" is
        is_known = any(page in (known, known.partition("/")[0]) for known in self._pages)
        return is_a_name or is_known or is_official(address)

    def without_unknown_links(self, text: str) -> str:
        return tidied(text, self.knows)

    def unsourced(self, text: str) -> list[str]:
        return _written_at(self._judged(text)[0], text)

    def check(self, text: str) -> Checked:
        spans, citing = self._judged(text)
        pages = {page_of(text[start:end]) for start, end in addresses_in(text)}
        cited = [
            claim
            for claim, held in zip(self.claims, self._of_claims, strict=True)
            if page_of(claim.url or "") in pages or any(is_among(f, held) for f in citing)
        ]
        return Checked(_written_at(spans, text), spans, cited)

    def is_owners(self, figure: Figure) -> bool:
        return is_among(figure, self._own)

    def is_cited(self, figure: Figure) -> bool:
        return is_among(figure, self._cited)

    def _judged(self, text: str) -> tuple[list[Span], list[Figure]]:
        """Where the unsourced figures are, and those of the rest that could be a claim's.

        The owner's figures need a source, the world's a claim, and a suggestion nothing.
        """
        spans, citing, sound = [], [], list[Figure]()
        for offset, sentence, heading in _sentences(text):
            figures = figures_of(sentence, self.currency)
            doubted = [f for f in figures if not self._holds_up(f, sentence, heading)]
            sound += (f for f in figures if f not in doubted)
            for figure in figures:
                is_of_world = kind_of(figure, sentence, heading) == "world"
                if figure in doubted:
                    if is_of_world or not follows_from(figure, sound[-_MOST_BESIDE:]):
                        spans.append(Span(offset + figure.start, offset + figure.end))
                        continue
                    sound.append(figure)
                if is_of_world or figure.is_money or figure.unit == SHARE:
                    citing.append(figure)
        return spans, citing

    def _holds_up(self, figure: Figure, sentence: str, heading: Kind | None) -> bool:
        kind = kind_of(figure, sentence, heading)
        if not figure.is_money or kind == "suggestion":
            return self._stands(figure, sentence, heading)
        if self._stands(figure, sentence, heading):
            return not self._naming.is_misnamed(figure, sentence, kind)
        return self._naming.is_worked_out(figure, sentence, kind)

    @cached_property
    def _naming(self) -> Naming:
        answers = [_REFUSED.sub("", result.answer) for result in self.results]
        cited = list(zip(self.claims, self._of_claims, strict=True))
        return Naming(self.given, answers, cited, self._cited, self.currency)

    def _stands(self, figure: Figure, sentence: str, heading: Kind | None) -> bool:
        kind = kind_of(figure, sentence, heading)
        before, after = sentence[: figure.start], sentence[figure.end :]
        if kind == "suggestion" or not _asserts(figure, kind, sentence):
            return True
        # "Two thirds of your sales" is not supported by 68% of somebody else's.
        is_of_own = figure.unit == SHARE and starts(after, r"of your\b") and kind != "world"
        if not is_of_own and is_among(figure, self._cited, sentence):
            return True
        is_a_change = starts(after, COMPARES) or ends(before, r"\b(?:by|up|down)(?: about)?")
        if kind == "world":
            return bool(is_a_change) and is_among(figure, self._against_market)
        # A tax of 25% says nothing of who spends 25% more, or of 25% of the clients.
        is_no_levy = not figure.is_levy and (is_a_change or starts(after, rf"of (?:\w+ )?{_SOLD}"))
        known = [one for one in self._own if not (is_no_levy and one.is_levy)]
        return is_among(figure, known, sentence)

    @cached_property
    def _of_claims(self) -> list[list[Figure]]:
        return [list(self._figures_of(claim)) for claim in self.claims]

    def _figures_of(self, claim: Claim) -> Iterator[Figure]:
        """Its prices as they were read, and whatever else it counts."""
        priced = [Figure(end, p.currency) for p in claim.prices for end in (p.low, p.high) if end]
        yield from priced
        for figure in figures_of(readable(claim.quote), self.currency):
            if not (figure.is_money and any(figure.value == price.value for price in priced)):
                yield replace(figure, unit=COUNT) if figure.unit == UNSTATED else figure

    @cached_property
    def _cited(self) -> list[Figure]:
        ranges = (
            Figure(price, b.currency)
            for b in self.benchmarks
            for price in (b.low, b.middle, b.high)
            if price
        )
        return [*ranges, *(figure for held in self._of_claims for figure in held)]

    @cached_property
    def _own(self) -> list[Figure]:
        given = (f for source in self.given for f in figures_known_from(source, self.currency))
        return [*given, *(figure for result in self.results for figure in self._computed(result))]

    @cached_property
    def _against_market(self) -> list[Figure]:
        """What the calculator made of a claim, such as how far the owner's price is below it."""
        sums = (result for result in self.results if _USES_MARKET in result.answer)
        return [figure for result in sums for figure in self._computed(result)]

    def _computed(self, result: ToolResult) -> Iterator[Figure]:
        """A figure that the model sent is no better for having come back."""
        sent = figures_known_from(result.sent, self.currency)
        for figure in figures_known_from(_REFUSED.sub("", result.answer), self.currency):
            is_weighty = figure.is_money or figure.unit == SHARE
            echoes = (one for one in sent if (one.unit == SHARE) == (figure.unit == SHARE))
            if not (is_weighty and any(one.value == figure.value for one in echoes)):
                yield figure

    @cached_property
    def _pages(self) -> set[str]:
        def pages_in(text: str) -> set[str]:
            return {page_of(text[start:end]) for start, end in addresses_in(text)}

        returned = (pages_in(result.answer) - pages_in(result.sent) for result in self.results)
        claimed = {page_of(claim.url) for claim in self.claims if claim.url}
        return claimed.union(*map(pages_in, self.given), *returned)


def _written_at(spans: Sequence[Span], text: str) -> list[str]:
    return list(dict.fromkeys(text[start:end] for start, end in spans))


def _asserts(figure: Figure, kind: Kind | None, sentence: str) -> bool:
    """Money and shares always do. Many other numbers only order a reply, as in "two ways"."""
    written = sentence[figure.start : figure.end]
    before, after = sentence[: figure.start], sentence[figure.end :]
    if figure.is_money or figure.unit == SHARE:
        return True
    if figure.unit == TIMES:
        return kind == "world" or not written.isalpha()
    if holds(written, r"\w-[a-z]+$") and figure.unit not in (COUNT, UNSTATED):  # "a 30-minute call"
        return False
    if kind == "world":
        return figure.value > (_FEW if figure.unit in (COUNT, UNSTATED) else 0)
    if figure.unit == UNSTATED:
        return figure.value >= 10**3 and (figure.is_rough or "," in written)
    if figure.unit == COUNT:
        is_sold = starts(after, rf"(?:\w+ ){{0,2}}{_SOLD}") or figure.period
        is_sold = is_sold or ends(before, r"\byou(?:'ve| have)? (?:had|sold|logged|done|did|lost)")
        is_a_choice = ends(before, r"\b(?:first|last|next|top|best)")
        return kind == "own" and figure.value > _FEW and bool(is_sold) and not is_a_choice
    if figure.unit == "hours":
        return kind == "own" and not ends(before, r"\b(?:within|in|next|after)")
    return bool(ends(before, r"\b(?:break even|pays? (?:back|off|for itself)|goal) (?:with)?in"))


def _sentences(text: str) -> Iterator[tuple[int, str, Kind | None]]:
    """Each with where it starts, and the kind of the line that leads into its list."""
    for start, end in addresses_in(text):
        text = text[:start] + " " * (end - start) + text[end:]
    heading: Kind | None = None
    for line in re.finditer(r".+", readable(re.sub(r"(?m)^( *)\* ", r"\1- ", text))):
        is_item = starts(line[0], _LIST_ITEM)
        for found in _SENTENCE.finditer(line[0]):
            sentence = found[0].rstrip()
            yield line.start() + found.start(), sentence, heading if is_item else None
        if not is_item:
            heading = kind_of_heading(sentence) if sentence.endswith(":") else None
