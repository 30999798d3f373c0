"""The vocabulary of income goals. Each entry is a regular expression, matched as whole words."""

from typing import Annotated, Literal

from shared.core.text import KEYWORD
from shared.reading.amounts import SCALES

GoalKind = Annotated[Literal["take_home", "revenue"], KEYWORD]

# These are too short to be sure of anywhere but in a goal.
MULTIPLIERS = {**SCALES, "g'?s?|千": 10**3, "万|만": 10**4, "l": 10**5, "mln|mill|m": 10**6}

# With no sign beside them, these still say which currency is meant.
IMPLIED_MARKS = {"lakhs?|lacs?|l|crores?|cr": "rupees", "万|千": "¥", "만": "KRW", "juta": "IDR"}

# Rewritten before anything is read.
IDIOMS = {
    r"(?:a )?half (?:a |of a )?mil(?:lion)?": "500000",
    r"(?:a )?quarter (?:of )?(?:a )?mil(?:lion)?": "250000",
    r"a(?= (?:hundred|grand|thousand|lakh|crore|million))": "one",
    r"kpa": "k per year",
    r"mil(?= .*(?:m[eê]s|mensa|mensu|a[ñn]o|anual))": "thousand",
    r"lpa": "lakh per year",
    r"mrr": "revenue per month",
    r"arr": "revenue per year",
    r"(?:next|this|that) year|(?:in|by|within) (?:my |the )?(?:first|second|third) year": "",
    r"(?:by|before) (?:the )?(?:end of (?:the )?year|year[ -]end)": "",
}

KINDS: dict[GoalKind, str] = {
    "take_home": r"tak(?:e|ing)[ -]?home|net(?:to|s)?|(?:after|post)[ -]tax(?:es)?|in hand|clear"
    r"|after (?:the )?tax ?man|after everything(?: else)?|pocket|keep|pay myself|手取り",
    "revenue": r"revenues?|turnover|turn over|sales|gross|billings?|bill|invoic(?:e|ed|ing)"
    r"|bookings|takings|before (?:expenses|costs)|umsatz|売上",
}

# Numbers that describe the work or the deadline, not the money.
ASIDES = (
    r"(?:by|in|before|from|until|starting|end of|for) (?:[a-z]+ )?20[2-5]\d(?! ?(?:/|a |per |k\b))",
    r"\d+(?: ?(?:-|to|or) ?\d+)?[ -]?(?:hours?|hrs?|h|days?|(?:regular )?clients?|customers"
    r"|students?|weddings?|jobs?|sessions?|shoots?|lessons?|cleans?)"
    r"(?: ?(?:a|per|each|/) ?(?:day|week|wk|month|year)| weeks?)?",
    r"(?:within|in) (?:the next |about )?(?:\d+ (?:years?|months?)|a year(?=.*month))",
)

# With any of these in the text the amount may not be the goal, so the question is asked instead.
DOUBTS = {
    r"extra|more|additional|another|on top|increase|double|triple|raise|plus|add|less|replace"
    r"|match|half|percent|%|\+": (
        "What is the total you want the business to bring in, as one amount?"
    ),
    r"figures?|mil|few|couple|several|between|up to|under|(?<!turn )over|low|mid|high": (
        "Which exact amount should I plan for, and is it per week, month or year?"
    ),
    r"day|daily|hour(?:ly)?|hr|night|shift|(?:per|a|each|every) (?:client|job|session|wedding)": (
        "That is a rate for your work. How much do you want in all, per week, month or year?"
    ),
    r"seasons?|summers?|winters?|term|term-time|semester|peak|busy|weeks|months|twice"
    r"|bi-?(?:weekly|monthly)|semi-?monthly": "How much does that come to over a whole year?",
    r"currently|now|already|made|earned|used to|last year|spend|rent|not|no|don'?t|each(?! \w)"
    r"|each of|both|combined|partner|split": (
        "What amount do you want to reach yourself, per week, month or year?"
    ),
}

# Starts a clause that explains the goal, and whose words therefore need not be known.
REASON = r"so|because|since|which|while|working|from|doing|with|without|would|to (?:cover|live|pay)"

# Any other word beside the amount may change its meaning, so it earns a question.
HARMLESS = frozenset(
    """
    a achieve actually after aim aiming all am an and annual anything at average be before bring
    bringing business by can cash comfortable comfortably consistent consistently costs could d do
    draw each earn earning earnings end eventually every expenses for full get getting goal going
    good great guess happy have hit home honestly hope hopefully hoping i id ideally im in income is
    it least let ll looking love m make making me min minimum my myself need net of ok okay on pay
    per plan please pre profit pull rather reach realistically really reckon s salary see shooting
    should solid something steady take target targeting tax taxes that the think thinking time to
    total trying ve wage wanna want we well what would year yes
    decent fine ideal lovely mate nice ta tbh wi
    al ao au de em en om par per por pro quero quiero um
    """.split()  # noqa: SIM905
)
