"""Figures as they are said aloud, put in the words that the readers know."""

from shared.reading.durations import HOUR, MINUTE
from shared.reading.text import compiled

_OFTEN = r"(?:an?|per|each|every) |p[cwam]{1,2}\b|/"
# Each is tied to a figure or a unit, so that "Wash n go" and "Couple shoot" stay names.
_STANDARD = {
    r"\b(?:a )?fiver\b": "£5",
    r"\b(?:a )?tenner\b": "£10",
    r"\ba quid\b": "£1",
    rf"(?<!half )(?<!and )\ba grand(?= ?(?:{_OFTEN}|[,.]|$))": "1000",
    r"\b(?:a )?couple (?:of (?!hundred|thousand|grand|k\b|mil)|(?=hours|hrs|weeks|wks))": "2 ",
    r"(?<=[\w,]) ['’]?n['’]? that\b": "",
    r"(\d|\b(?:hours?|hrs?|mins?|weeks?|wks?|month|year|yr)) ['’]?n['’]? ": r"\1 and ",
    r"(\d\d) (?=h(?:ou)?r (?:and|&) (?:a )?half)": r"\1, ",  # a price, and then 90 minutes
    r"(?<=costs (?:me|us) )(\d\d)(?:p| ?pence)\b(?![./]\w)": r"£0.\1",
    rf"(\d|quid) extra (?=\d+ ?(?:{MINUTE}|{HOUR})$)": r"\1 extra, ",
    r"^(the (?:first|second)) one$": r"\1",
    r"\bnowt\b": "nothing",
    r"\b(?:a|one|1) month off\b": "4 weeks off",
    r"^not (?:much|a lot),? (?=.*\d)": "",
    r"(?<=\w),? (?-i:tbh|mate|to be honest|innit)\b": "",
}


def in_standard_words(text: str) -> str:
    """ "A tenner a wk n 900 a yr" is "£10 a wk and 900 a yr"."""
    for casual, standard in _STANDARD.items():
        text = compiled(casual).sub(standard, text)
    return text
