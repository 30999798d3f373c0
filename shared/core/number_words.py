"""Numbers spelled in English words."""

import re

from text_to_num import text2num

_SMALL = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen"
    "|sixteen|seventeen|eighteen|nineteen|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
)
_SCALE = "hundred|thousand|million"
# A run starts with a small number, so that "1.5 million" keeps its multiplier.
_RUN = re.compile(
    rf"\b(?:{_SMALL})\b(?:[ -](?:(?:{_SCALE})(?: and(?= (?:{_SMALL})\b))?|{_SMALL})\b)*",
    re.IGNORECASE,
)


def in_digits(text: str) -> str:
    """ "twenty-five hundred" becomes "2500", and "two and a half" becomes "2.5"."""
    return re.sub(r"(?<=\d) and a half\b", ".5", _RUN.sub(_digits, text))


def _digits(run: re.Match[str]) -> str:
    try:
        return str(text2num(run[0].lower(), "en"))
    except ValueError:  # "one fifty" has two readings
        return run[0]
