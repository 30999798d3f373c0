"""Lengths of time as people write them: "1½ hours", "90 min", "1h30", "an hr 15"."""

import re
from decimal import Decimal
from fractions import Fraction

from shared.core.money import figure, half_up
from shared.core.patterns import LazyPattern
from shared.reading.text import in_digits, plain, unhedged

HOUR = r"(?:hours?|hrs?|h|std|stunden?|heures?|horas?|or[ae]|uur|tim|godz|時間|小时)"
MINUTE = r"(?:minut(?:es?|en|er|os|i)|mins?|мин|分钟?)"
_PARTS = {
    r"½|1[/⁄]2|(?:a )?half": Fraction(1, 2),
    r"¾|3[/⁄]4|three[ -]quarters?": Fraction(3, 4),
    r"¼|1[/⁄]4|(?:a )?quarter": Fraction(1, 4),
}
_PART = "|".join(_PARTS)
_COUNT = (
    r"\d{1,5}(?:[.,]\d{1,2})?|(?<![\w-])(?:one|two|three|four|five|six|seven|eight|nine|ten"
    r"|twelve|fifteen|(?:twenty|thirty|forty|fifty|sixty|seventy|ninety)(?:[ -]five)?)"
)
# "1 hr 30" has minutes only where nothing follows that the 30 could count.
_BARE = r"[1-5][05](?=$|[);]|[,.](?!\d)| [-–—|/] | ?[£$€] ?\d| (?:for|at|each)\b)"
_HOW_MANY = (
    rf"(?P<hours>{_COUNT})(?: ?(?:and |& )?(?P<part>{_PART}))?[ -]?"
    rf"|(?<!\w)(?P<only_part>{_PART})(?: of)?(?:[ -]an?)?[ -]?"
    rf"|(?<![\d£$€] )\ban (?=h(?:ou)?r(?: (?:and|&) (?:{_PART}|\d\d min)| {_BARE}))"
    r"|(?<!an )\b(?=hour(?: and a half|[ -]long))"
    r"|(?<!an )(?<!per )(?<!/)\b(?=h(?:ou)?r (?:and|&) (?:a )?(?:half|quarter)\b"
    r"(?![ -](?:price|day)))"
    # After a price, "an hour" is its unit.
    r"|(?:^|(?<=[,:–-] )|(?<=\()|(?<=for )|(?<=takes )|(?<=lasts )"
    r"|(?<=about )|(?<=around ))an "
)
_AND_MORE = (
    rf" ?(?:and |& )?(?P<more>[0-5]?\d) ?(?:{MINUTE}|m)|(?P<run_on>[0-5]\d)| (?P<bare>{_BARE})"
    rf"| (?:and|&) (?P<and_part>{_PART})|[ -]long"
)
DURATION = LazyPattern(
    rf"(?<![\d.,])(?:(?P<in_hours>{_HOW_MANY}){HOUR}(?:{_AND_MORE})?"
    rf"|(?P<minutes>{_COUNT})[ -]?{MINUTE}"
    r"|(?<!up to )(?P<short>[1-9]\d?[05]) ?m"  # "2m" is more likely a height
    r"|(?P<clock>\d\d?):(?P<past>[0-5]\d)(?::00)?(?! ?[ap]\.?m\b))(?![^\W_])",
    re.IGNORECASE,
)


def hours_in(found: re.Match[str]) -> Decimal:
    """The hours in a match of DURATION, to four places so that 50 minutes stays 50 minutes."""

    def count(*groups: str) -> Fraction:
        said = next((found[group] for group in groups if found[group]), "0")
        return Fraction(in_digits(said).replace(",", "."))

    said = found["part"] or found["only_part"] or found["and_part"] or ""
    part = sum(v for words, v in _PARTS.items() if re.fullmatch(words, said, re.IGNORECASE))
    is_one = found["in_hours"] is not None and not (found["hours"] or found["only_part"])
    minutes = count("minutes", "short", "more", "run_on", "bare", "past")
    hours = count("hours", "clock") + is_one + part + minutes / 60
    return Decimal(f"{half_up(hours, 4).normalize():f}")


def read_duration(text: str) -> Decimal | None:
    """The hours in text that gives one length of time, and nothing else."""
    found = DURATION.fullmatch(unhedged(plain(text)).rstrip("."))
    return hours_in(found) if found else None


def size_label(hours: Decimal) -> str:
    """What tells apart the sizes of a service that differ in their length."""
    return f"{figure(hours)} hours" if hours > 2 else f"{half_up(hours * 60, 0)} min"
