"""Regular expressions that cost nothing until they are used."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, ClassVar


class LazyPattern:
    """For a module's constant. A long pattern takes milliseconds to compile, at each cold start."""

    _every: ClassVar[list["LazyPattern"]] = []

    def __init__(self, pattern: str, flags: re.RegexFlag = re.NOFLAG) -> None:
        self.pattern, self._flags = pattern, flags
        self._every.append(self)

    @classmethod
    def compile_all(cls) -> list[re.Pattern[str]]:
        """For a process that others are forked from."""
        return [one._compiled for one in cls._every]

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern, self._flags)

    def search(self, text: str, start: int = 0) -> re.Match[str] | None:
        return self._compiled.search(text, start)

    def match(self, text: str, start: int = 0) -> re.Match[str] | None:
        return self._compiled.match(text, start)

    def fullmatch(self, text: str) -> re.Match[str] | None:
        return self._compiled.fullmatch(text)

    def finditer(self, text: str) -> Iterator[re.Match[str]]:
        return self._compiled.finditer(text)

    def findall(self, text: str) -> list[Any]:
        return self._compiled.findall(text)

    def split(self, text: str) -> list[str]:
        return self._compiled.split(text)

    def sub(self, new: str | Callable[[re.Match[str]], str], text: str, count: int = 0) -> str:
        return self._compiled.sub(new, text, count)
