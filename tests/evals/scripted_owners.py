"""Invented businesses, whose owners answer what they are asked from a fixed sheet."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Fact:
    cue: str  # a regular expression for a question about it
    said: str
    stored: dict  # a path into the answers, and a regular expression for what should be there

    def is_asked_in(self, reply):
        questions = " ".join(re.findall(r"[^.?!\n]*\?", reply))
        return re.search(self.cue, questions, re.IGNORECASE) is not None


@dataclass(frozen=True)
class ScriptedOwner:
    name: str
    facts: list[Fact]
    volunteers: int  # how many of them the first message holds


CUES = {
    "trade": r"what (kind of business|do you do)",
    "place": r"where (are you|do you work|is)|which (town|city|area)",
    "goal": r"\b(earn|income|goal)\b",
    "services": r"what (do you (sell|offer)|services)|which services|how (long|many hours) does",
    "customer": r"(ideal|best|typical|favou?rite) (client|customer)|who (are|is) your",
    "name": r"business (name|called)|name of your",
    "contact": r"contact|reach you|get in touch",
    "edge": r"sets you apart|different|choose you",
    "time": r"hours (a|per|each) week|weeks (a|per) year|how many (sales|bookings)",
    "costs": r"\btax rate|in tax|overhead|running costs",
}


def sheet(**facts):
    return [Fact(CUES[topic], said, stored) for topic, (said, stored) in facts.items()]


OWNERS = [
    ScriptedOwner(
        "a photographer who says a lot at once",
        sheet(
            trade=("I'm a headshot photographer.", {"businessType": "photograph"}),
            place=("I work in Pittsburgh.", {"location": "Pittsburgh"}),
            goal=("I want to take home US$6k a month.", {"incomeGoal.monthly": r"^6000\.00$"}),
            services=(
                "A studio headshot takes 90 minutes and is $175. I sell nothing else.",
                {"currentServices.0.hours": r"^1\.5$", "currentServices.0.price": "^175"},
            ),
            customer=(
                "My clients are job-seeking managers in their 40s who hate being photographed.",
                {"customerSegments.0.specificity": "[345]"},
            ),
            name=("It's called Three Rivers Headshots.", {"businessName": "Three Rivers"}),
            contact=("Use hello@example.com.", {"contactLink": "^mailto:hello@example.com$"}),
            edge=("I coach camera-shy people.", {"differentiator": "shy"}),
            time=(
                "25 hours a week, 46 weeks, and 300 sales a year at most.",
                {
                    "billableHoursPerWeek": "^25$",
                    "weeksPerYear": "^46$",
                    "maxSalesPerYear": "^300$",
                },
            ),
            costs=(
                "25% tax, and $14,000 a year.",
                {"taxRate": r"^0\.25$", "overheadPerYear": "^14000"},
            ),
        ),
        volunteers=5,
    ),
    ScriptedOwner(
        "a cleaner of few words",
        sheet(
            trade=("cleaning houses", {"businessType": "clean"}),
            place=("leeds", {"location": "(?i)leeds"}),
            goal=(
                "600 quid a week take home",
                {"incomeGoal.monthly": r"^2600\.00$", "currency": "GBP"},
            ),
            services=(
                "weekly clean 3 hrs £54, deep clean 7 hrs £150",
                {"currentServices.0.hours": "^3$", "currentServices.1.price": "^150"},
            ),
            customer=(
                "working parents with small kids who want their weekends back",
                {"customerSegments.0.specificity": "[345]"},
            ),
            time=("30 hours, 47 weeks", {"billableHoursPerWeek": "^30$", "weeksPerYear": "^47$"}),
            costs=("20%, about 3k a year", {"taxRate": r"^0\.20?$", "overheadPerYear": "^3000"}),
        ),
        volunteers=1,
    ),
]
