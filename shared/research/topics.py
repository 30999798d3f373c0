"""What research can be about, and how long each kind of finding stays true."""

from datetime import timedelta
from typing import Literal, NamedTuple

Purpose = Literal[
    "pricing",
    "competitors",
    "marketing",
    "trends",
    "demand",
    "timing",
    "failed_attempts",
    "rules",
]

LIFETIMES: dict[Purpose | Literal["owner", "nothing_found"], timedelta] = {
    "pricing": timedelta(days=7),
    "timing": timedelta(days=7),  # news
    "competitors": timedelta(days=30),
    "demand": timedelta(days=30),
    "trends": timedelta(days=60),
    "marketing": timedelta(days=90),
    "failed_attempts": timedelta(days=180),
    "rules": timedelta(days=180),
    "owner": timedelta(days=180),
    "nothing_found": timedelta(days=1),
}
# An expired finding is kept this much longer, as something to fall back on.
KEPT_AFTER_EXPIRY = timedelta(days=180)


class Topic(NamedTuple):
    heading: str
    cues: str  # words in a question that point to it
    angles: tuple[str, ...]  # ways to search for it


TOPICS: dict[Purpose, Topic] = {
    "pricing": Topic(
        "Prices",
        r"pric\w+|charg\w+|costs?|rates?|fees?|how much|cheap\w*|expensive",
        ("{trade} prices", "how much does {trade} cost"),
    ),
    "competitors": Topic(
        "Competitors and their packages",
        r"compet\w+|rivals?|who else|packages?|includ\w+",
        ("{trade} packages and what they include", "best reviewed {trade}"),
    ),
    "marketing": Topic(
        "Finding clients",
        r"marketing|advertis\w+|promot\w+|channels?|social media|(?:find|get|win) \w* ?clients",
        ("how {trade} businesses find clients", "where clients look for {trade}"),
    ),
    "trends": Topic(
        "Trends", r"trend\w*|changing|growing", ("{trade} trends", "what {trade} clients now want")
    ),
    "demand": Topic(
        "Demand",
        r"demand|market size|saturated|enough (?:clients|customers|work)",
        ("demand for {trade}", "{trade} shortage or waiting lists"),
    ),
    "timing": Topic(
        "Timing",
        r"timing|seasons?|seasonal|news|(?:good|right|best) time",
        ("{trade} industry news", "{trade} busy and quiet seasons"),
    ),
    "failed_attempts": Topic(
        "What has failed",
        r"fail\w*|shut down|closed|mistakes?",
        ("why {trade} businesses fail", "{trade} businesses that closed"),
    ),
    "rules": Topic(
        "Rules",
        r"licen[cs]\w+|permits?|regulat\w+|legal\w*|laws?",
        ("{trade} licence and permit requirements", "{trade} insurance requirements"),
    ),
}
