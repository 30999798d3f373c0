"""Ids that sort by the time they were made."""

import re
from collections.abc import Callable

from ulid import ULID

NewId = Callable[[], str]

_ID = re.compile(r"[A-Za-z0-9_-]{1,80}")


def new_id() -> str:
    return str(ULID()).lower()


def is_id(text: str) -> bool:
    """Whether text is safe as part of a key or a log line."""
    return _ID.fullmatch(text) is not None
