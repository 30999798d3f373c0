"""Questions about the business itself, and how the owner wants to be advised."""

import re

from shared.business.answers import VOICES, Answers
from shared.business.completeness import NEEDS
from shared.chat.messages import FormField, Option
from shared.core.text import CONTACT
from shared.interview.question import Patch, Question, filled, not_understood, shown

_TRADES = ("Photographer", "House cleaner", "Tutor", "Personal trainer")

_I_AM = r"(?:(?:hi|hello|hey)\W+)?(?:i['’]?m|we['’]?re|it['’]?s|(?:i|we) (?:am|are|work|run))"
_BEFORE_TRADE = re.compile(rf"^(?:{_I_AM}(?: as)? )?(?:an? )?", re.IGNORECASE)
_BEFORE_PLACE = re.compile(
    rf"^(?:{_I_AM} |i live )?(?:based |located )?(?:in |around |near )?", re.IGNORECASE
)
_BEFORE_NAME = re.compile(
    r"^(?:(?:it['’]?s|it is|we['’]?re|we are|(?:my|the) business is) (?:called )?|called )",
    re.IGNORECASE,
)
_AROUND_CONTACT = re.compile(
    r"(?:[,.;]|\band\b)?\s*(?:(?:you|they|clients|people) can )?(?:reach|contact|call|text|e-?mail"
    r"|phone|website|book|my)\b[\w ]{0,25}?:?\s*$",
    re.IGNORECASE,
)
# "A tutor in Leeds" answers the next question too; "a tutor in French" does not.
_TRADE_IN_PLACE = re.compile(
    r"(?P<trade>.+?),? (?:based in|in(?= [A-Z])) (?P<place>(?!(?:English|Maths?|French|Spanish"
    r"|German|Italian|Mandarin|Chinese|Japanese|Arabic|Latin|Physics|Chemistry|Biology|Science"
    r"|History|Music|Pilates|Yoga|GCSE|SAT)\b)[^.!]+)"
)


def trade(answers: Answers) -> Question:
    def from_text(text: str) -> Patch:
        said = _BEFORE_TRADE.sub("", text).rstrip(".!")
        if re.search(r"\d{3}|\dk\b|\b(?:and|but) (?:i|we)\b", said, re.IGNORECASE):
            # This answer is shown on the storefront, so a goal must not ride along in it.
            raise not_understood("Just the kind of business for now, in a few words.")
        if answers.location is None and (both := _TRADE_IN_PLACE.fullmatch(said)):
            return {"businessType": both["trade"], "location": both["place"]}
        return {"businessType": said}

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
        from_form=filled,
        cues=r"trade|(?:business )?type|kind of business|what i do",
    )


def place(answers: Answers) -> Question:
    need = NEEDS["location"]
    return Question(
        topic="place",
        label="where you work",
        text=need.question,
        why=need.why,
        is_open=not need.is_met_by(answers),
        is_required=True,
        fields=(FormField(name="location", label="Town or area", value=shown(answers.location)),),
        from_text=lambda text: {"location": _BEFORE_PLACE.sub("", text).rstrip(".!")},
        from_form=filled,
        cues=r"location|place|town|city|area",
    )


def identity(answers: Answers) -> Question:
    name, contact = NEEDS["businessName"], NEEDS["contactLink"]
    unmet = [need for need in (name, contact) if not need.is_met_by(answers)]
    asked = unmet or [name, contact]

    def from_text(text: str) -> Patch:
        found = max(re.finditer(CONTACT, text), key=lambda link: len(link[0]), default=None)
        if found is None:
            return {"businessName" if name in asked else "contactLink": _BEFORE_NAME.sub("", text)}
        rest = _AROUND_CONTACT.sub("", text[: found.start()]).strip(" \n,.;:-–—/(")
        rest = _BEFORE_NAME.sub("", rest or text[found.end() :].strip(" \n,.;:-–—/)"))
        link = found[0].rstrip(".,)")
        return filled({"contactLink": link, "businessName": rest if name in asked else ""})

    fields = {
        name: FormField(
            name="businessName", label="Business name", value=shown(answers.business_name)
        ),
        contact: FormField(
            name="contactLink",
            label="Email, phone or booking page",
            value=shown(answers.contact_link),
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
        cues=r"differentiator|tagline|opening line",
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
