"""Wording that Claude was asked not to write. Its line is left out, and the owner told."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from shared.business.answers import Answers
from shared.business.assumptions import Assumption
from shared.catalog.copy_rules import sentences_of
from shared.catalog.passages import without
from shared.core.text import shortened

Rule = Callable[[Sequence[str], Answers, Sequence[str]], Iterator[str]]
_QUOTATION_MARKS = frozenset('“”"')
_EXCERPT = 160


@dataclass
class Screen:
    answers: Answers
    also: Sequence[str] = ()  # what else the owner has said or published
    faults: list[str] = field(default_factory=list)  # for Claude to repair
    notes: list[Assumption] = field(default_factory=list)  # for the owner

    def passes(self, line: str, rule: Rule) -> bool:
        faults = list(rule([line], self.answers, self.also))
        if faults:
            self.leave_out(line, " ".join(faults), "it claims something that you did not say")
        return not faults

    def lines(self, lines: Iterable[str], rule: Rule) -> tuple[str, ...]:
        return tuple(line for line in lines if self.passes(line, rule))

    def prose(self, text: str, rule: Rule) -> str:
        """A quotation may run over several sentences, so a text with one goes whole."""
        if _QUOTATION_MARKS & set(text):
            return text if self.passes(text, rule) else ""
        return without(text, {one for one in sentences_of(text) if not self.passes(one, rule)})

    def leave_out(self, line: str, fault: str, why: str) -> None:
        self.faults.append(fault)
        detail = f"A line of Claude's was left out, because {why}: “{shortened(line, _EXCERPT)}”"
        self.notes.append(Assumption(field="wording", detail=detail))
