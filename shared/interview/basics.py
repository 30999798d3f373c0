"""Questions about the business itself, and how the owner wants to be advised."""

import re

from shared.business.answers import Answers
from shared.business.completeness import NEEDS
from shared.business.persona import VOICES
from shared.business.tax_region import likely_currency
from shared.catalog.pointer import business_details_of
from shared.chat.messages import FormField, Option
from shared.core.text import CONTACT, as_text, contact_in_words, listed
from shared.interview.question import Guess, Patch, Question, Values, filled, not_understood, shown
from shared.interview.remarks import is_a_remark
from shared.reading.places import as_a_place, trade_and_place, trade_and_place_among, without_place

_TRADES = ("Photographer", "House cleaner", "Tutor", "Personal trainer")

_LONGEST_TITLE = 10  # words
_LONGEST_OPENING = 6  # words that may be the trade, where more follows
# A second sentence, or a list of what the trade includes.
_GOES_ON = r"[^\W\d]{4}[.!] \w|(?: [-–—]|:) .*,|, (?:mostly|mainly|doing) "
_JUST_THE_TRADE = "Just the kind of business for now, in a few words."
_I_AM = (
    r"(?:(?:hi|hello|hey)\W+)?(?:i['’]?m|we['’]?re|it['’]?s|(?:i|we) (?:am|are|work|run|do|own))"
)
_BEFORE_TRADE = re.compile(rf"^(?:{_I_AM}(?: as)? )?(?:an? )?", re.IGNORECASE)
_BEFORE_PLACE = re.compile(
    rf"^(?:{_I_AM} |i live |(?:i|we) (?=cover))?(?:based |located )?"
    r"(?:in and around |in |around |near |all over |across |cover(?:ing)? (?:all of )?)?",
    re.IGNORECASE,
)
_BEFORE_NAME = re.compile(
    r"^(?:(?:it['’]?s|it is|we['’]?re|we are|(?:my|the) business is) (?:called |just my name, )?"
    r"|called |trading as "
    r"|(?:my |the )?(?:business )?name(?: is|['’]s|:) )",
    re.IGNORECASE,
)
_MARKS = " \n,.;:|-–—/()"
# The words that lead up to a contact. They start at a joint, so that "Book Worms" is a name.
_AROUND_CONTACT = re.compile(
    r"(?:^|[,.;(\n]| [-–—/]| (?=(?-i:[a-z])|\w+:))\s*(?:(?:and|or|you|they|clients|people|can|my"
    r"|our|the|me|us|on|at|is|by|via|just|reach|contact|call|ring|te?xt|whatsapp|e-?mail|phone|tel"
    r"|mobile|number|web(?:site)?|site|book(?:ing)?|page|online|address)\b[\s:]*)+$",
    re.IGNORECASE,
)


def _as_name(text: str) -> str:
    if len(text.split()) > _LONGEST_TITLE:
        raise not_understood(
            "This heads your storefront, so give just the name. If it really is that, put it in "
            "the form; if you have none yet, skip it."
        )
    return text


def _as_trade(said: str, answers: Answers) -> Patch:
    """ "A tutor in Leeds" answers the next question too."""
    if answers.location:
        return filled({"businessType": without_place(said, answers.location)})
    kind, location = trade_and_place(said)
    return filled({"businessType": kind, "location": location})


def _out_of_more(said: str, answers: Answers) -> Guess:
    """Services are not taken: with no prices, they would come back under other names."""
    kind, location = trade_and_place_among(said, likely_currency)
    if not 0 < len(kind.split()) <= _LONGEST_OPENING or is_a_remark(kind):
        raise not_understood(_JUST_THE_TRADE)
    guess = Guess(filled({"businessType": kind, "location": "" if answers.location else location}))
    if not answers.services:
        guess.aside = "I have left the rest for now. I will ask what you sell, with its prices."
    return guess


def _as_place(said: str, answers: Answers) -> Patch:
    """The heading shows the trade beside it, so the trade must not say it again."""
    kind = without_place(answers.business_type or "", said)
    shorter = "" if kind == answers.business_type else kind
    return filled({"location": as_a_place(said), "businessType": shorter})


def trade(answers: Answers) -> Question:
    def from_text(text: str) -> Patch:
        said = _BEFORE_TRADE.sub("", text).rstrip(".!")
        # This answer is shown on the storefront, so a goal must not ride along in it.
        if re.search(r"\d{3}|\dk\b", said, re.IGNORECASE):
            raise not_understood(_JUST_THE_TRADE)
        if len(said.split()) > _LONGEST_TITLE or re.search(_GOES_ON, said, re.IGNORECASE):
            return _out_of_more(said, answers)
        return {"businessType": said} | _as_trade(said, answers)

    need = NEEDS["businessType"]
    return Question(
        topic="trade",
        label="what you do",
        text=need.question,
        why=need.why,
        is_open=not need.is_met_by(answers),
        is_required=True,
        fields=(
            FormField(name="businessType", label="What you do", value=shown(answers.business_type)),
        ),
        choices={name: {"businessType": name.lower()} for name in _TRADES},
        from_text=from_text,
        from_form=lambda values: _as_trade(values.get("businessType", ""), answers),
        takes_any_words=True,
        cues=r"trade|(?:business )?type|kind of business|what i do",
    )


def place(answers: Answers) -> Question:
    def from_text(text: str) -> Patch:
        said = _BEFORE_PLACE.sub("", text).rstrip(".!")
        said = re.sub(r"(?i),? but (?:i|we|will|can|happy)\b.*", "", said)
        if said.lower().startswith("round ") and likely_currency(said):  # unlike Round Rock
            said = said.partition(" ")[2]
        return {"location": said} | _as_place(said, answers)

    need = NEEDS["location"]
    return Question(
        topic="place",
        label="where you work",
        text=need.question,
        why=need.why,
        is_open=not need.is_met_by(answers),
        is_required=True,
        fields=(FormField(name="location", label="Town or area", value=shown(answers.location)),),
        from_text=from_text,
        from_form=lambda values: _as_place(values.get("location", ""), answers),
        takes_any_words=True,
        cues=r"location|place|town|city|area",
    )


def _contacts_in(text: str) -> list[str]:
    # "Mr.Clean" and "St.Albans" are not web addresses.
    return [one for one in re.findall(CONTACT, text) if not re.fullmatch(r"\w+\.[A-Z][a-z]+", one)]


def about_other_contacts(text: str, kept: str) -> str:
    """Empty unless the text gave more contacts than the one that was kept."""
    others = [one.strip(" .,") for one in _contacts_in(text) if kept not in one]
    if not others:
        return ""
    return as_text(
        f"Your storefront shows one contact, so I kept {kept} and not {listed(others, 'or')}. "
        f"To swap, say “my contact is {others[0]}”."
    )


def name_and_contact(text: str) -> tuple[str, str]:
    """A storefront shows one contact, so of several the longest is taken."""
    links = _contacts_in(text)
    parts = re.split("|".join(map(re.escape, links)), text) if links else []
    names = (_AROUND_CONTACT.sub("", part).strip(_MARKS) for part in parts)
    name = next(filter(None, names), "") if links else text
    link = max(links, key=len, default="").rstrip(".,)")
    return _BEFORE_NAME.sub("", name), link if ")" in link else link.lstrip("(")


def identity(answers: Answers) -> Question:
    name, contact = NEEDS["businessName"], NEEDS["contactLink"]
    unmet = [need for need in (name, contact) if not need.is_met_by(answers)]
    asked = unmet or [name, contact]

    def from_text(text: str) -> Patch:
        said, link = name_and_contact(text)
        if name not in asked:
            return {"contactLink": link or said}
        return filled({"contactLink": link, "businessName": _as_name(said)})

    fields = {
        name: FormField(
            name="businessName", label="Business name", value=shown(answers.business_name)
        ),
        contact: FormField(
            name="contactLink",
            label="Email, phone or booking page",
            value=contact_in_words(shown(answers.contact_link)),
        ),
    }
    for_both = "What name, and which email, phone or booking page, should your storefront show?"
    return Question(
        topic="identity",
        label="name and contact",
        text=asked[0].question if len(asked) == 1 else for_both,
        why=" ".join(need.why for need in asked),
        is_open=bool(unmet),
        fields=tuple(fields[need] for need in asked),
        from_text=from_text,
        from_form=filled,
        takes_any_words=True,
        cues=r"(?:business )?name|contact(?: link)?|e-?mail|phone(?: number)?|website",
    )


def differentiator(answers: Answers) -> Question:
    need = NEEDS["differentiator"]
    return Question(
        topic="differentiator",
        label="what sets you apart",
        text=f"{need.question} {need.why}",
        why=need.why,
        is_open=not need.is_met_by(answers),
        fields=(
            FormField(
                name="differentiator",
                label="What sets you apart",
                value=shown(answers.differentiator),
            ),
        ),
        from_text=lambda text: {"differentiator": text},
        from_form=filled,
        longest=2000,
        takes_any_words=True,
        cues=r"differentiator|tagline|opening line",
    )


def heading(answers: Answers, is_open: bool) -> Question:
    """Typed answers go at the top of a public page, so the owner sees them there first."""
    shown_as = {
        "businessName": ("Business name", answers.business_name),
        "businessType": ("What you do", answers.business_type),
        "location": ("Town or area", answers.location),
        "differentiator": ("Opening line", answers.differentiator),
    }
    is_known = bool(answers.business_type and answers.location)
    lines = []
    if is_known:
        details = business_details_of(answers)
        what = (
            details.location
            if details.name == details.trade
            else f"{details.trade} · {details.location}"
        )
        lines = [
            f"**{as_text(details.name)}**",
            *map(as_text, filter(None, (what, details.tagline))),
        ]

    def from_text(_text: str) -> Patch:
        raise not_understood("Change any line in the form, or say yes if it is right.")

    def from_form(values: Values) -> Patch:
        changed = (name for name in values if values[name] != shown(shown_as[name][1]))
        return {name: values[name] or None for name in changed}

    return Question(
        topic="heading",
        label="your storefront's heading",
        text="Your storefront will open like this. Is it right?\n\n> " + "\n>\n> ".join(lines),
        why="It is the first thing that your clients read.",
        is_open=is_open and is_known,
        is_revisable=is_known,
        fields=tuple(
            FormField(
                name=name, label=label, value=shown(value), is_multiline=name == "differentiator"
            )
            for name, (label, value) in shown_as.items()
        ),
        choices={"Yes, that is right": {}},
        yes="Yes, that is right",
        from_text=from_text,
        from_form=from_form,
        cues="heading",
    )


def preferences(answers: Answers) -> Question:
    def from_text(text: str) -> Patch:
        voice = next((voice for voice in VOICES if voice in text.lower()), "")
        name = re.search(
            r"\b(?:call(?:ed)?|named?)(?: (?:it|him|her|them|is))? (\w+)", text, re.IGNORECASE
        )
        if not voice and not name:
            raise not_understood(f"Choose one of these voices: {', '.join(VOICES)}.")
        return filled({"advisorPersonality": voice, "advisorName": name[1] if name else ""})

    return Question(
        topic="preferences",
        label="your advisor",
        text="How would you like Shingle to talk to you?",
        why="It sets your advisor's voice, and changes no price.",
        is_open=answers.advisor_personality is None,
        fields=(
            FormField(
                name="advisorPersonality",
                label="Voice",
                kind="select",
                value=shown(answers.advisor_personality),
                options=tuple(Option(value=voice, label=voice.capitalize()) for voice in VOICES),
            ),
            FormField(
                name="advisorName",
                label="A name for your advisor",
                value=shown(answers.advisor_name),
            ),
        ),
        choices={voice.capitalize(): {"advisorPersonality": voice} for voice in VOICES},
        from_text=from_text,
        from_form=filled,
        cues=r"advisor|voice",
    )
