"""Pauses between tries at the table. Every Lambda loads this, so it needs no library."""

from collections.abc import Iterator
from random import uniform
from time import sleep


def tries(first_pause: float, longest_pause: float) -> Iterator[int]:
    """1, 2, 3 and on. Between them it sleeps for a random part of a time that doubles."""
    number, pause = 1, first_pause
    while True:
        yield number
        sleep(uniform(0, pause))
        number, pause = number + 1, min(pause * 2, longest_pause)
