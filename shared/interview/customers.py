"""Questions about whom the owner sells to."""

import re
from collections.abc import Iterator

from shared.business.answers import Answers, CustomerSegment
from shared.business.completeness import NEEDS, sharpen
from shared.business.segment import MOST_SEGMENTS
from shared.business.specificity import SPECIFIC_ENOUGH, names_people, rate_specificity
from shared.chat.messages import FormField
from shared.core.text import capitalised
from shared.interview.question import Patch, Question, Values, filled, lines_of, shown

_LONGEST_NAME = 7  # words
_LEAD_IN = re.compile(
    r"^(?:(?:my )?(?:ideal |best )?(?:customers?|clients?) (?:is|are)|they(?:['’]re| are)"
    r"|i (?:mostly )?(?:work with|serve)) |^(?:mostly|mainly|usually) ",
    re.IGNORECASE,
)
_END_OF_NAME = re.compile(
    r"[,.;(]| [-–—] | (?:who|whose|that|with|in|at|aged|from|between|wanting|needing|planning)\b"
    r"| \w+(?:ed|ing) (?:about|for|to|by|of|their|an?)\b",
    re.IGNORECASE,
)
_END_OF_HEADING = r"(?::| are\b| is\b|(?<=when)|(?<=because)) *"
_NEEDS = {
    "painPoints": ("What troubles them", r"pain(?: points?)?|troubles?|problems?"),
    "buyingTriggers": (
        "What makes them book",
        r"(?:buying )?triggers?|they (?:book|buy|call) when",
    ),
    "objections": ("What makes them hesitate", r"objections?|doubts?|they hesitate(?: because)?"),
}


def questions(answers: Answers) -> Iterator[Question]:
    segments = answers.customer_segments
    for index, segment in enumerate(segments):
        yield _who(answers, index, segment)
        yield _sharper(answers, index, segment)
        yield _needs(answers, index, segment)
    if len(segments) < MOST_SEGMENTS:
        yield _who(answers, len(segments), None)


def _who(answers: Answers, index: int, segment: CustomerSegment | None) -> Question:
    need = NEEDS["customerSegments"]
    is_first = index == 0

    def from_form(values: Values) -> Patch:
        avatar = ". ".join(filter(None, (values.get("who"), values.get("mind"))))
        name = values.get("name") or (segment.name if segment else _name_from(avatar))
        return _with(answers, index, filled({"name": name, "avatar": avatar})) if name else {}

    def from_text(text: str) -> Patch:
        if segment and segment.avatar is None:
            return from_form({"who": text})
        return from_form(_described(text))

    if segment:
        label = f"who “{segment.name}” are"
        asked = f"Who are “{segment.name}”, and what do they care about?"
    elif is_first:
        label, asked = "your customers", need.question
    else:
        label = "another customer group"
        asked = "Who else do you sell to? Say who they are and what they care about."
    return Question(
        topic=f"customer{index}",
        label=label,
        text=asked,
        why=need.why,
        is_open=segment.avatar is None if segment else is_first,
        is_required=is_first and not need.is_met_by(answers),
        fields=(
            FormField(
                name="name",
                label="A short name for them",
                hint="Clients may see this one",
                value=segment.name if segment else "",
            ),
            FormField(
                name="who",
                label="Who they are",
                hint="Age, work, household, area",
                value=shown(segment and segment.avatar),
            ),
            FormField(name="mind", label="What they care or worry about"),
        ),
        from_text=from_text,
        takes_any_words=True,
        longest=2000,
        from_form=from_form,
        cues=r"(?:ideal )?(?:customers?|clients?)|segments?" if is_first else "",
    )


def _sharper(answers: Answers, index: int, segment: CustomerSegment) -> Question:
    is_vague = segment.avatar is not None and segment.specificity < SPECIFIC_ENOUGH

    def from_text(text: str) -> Patch:
        described = _described(text)
        # "Parents" is still a good name for them; "Everyone" is not, nor is a stray word.
        is_stray = segment.name == segment.avatar and not names_people(segment.name)
        keeps_name = rate_specificity(segment.name, None, has_needs=False) > 1
        name = segment.name if keeps_name and not is_stray else described["name"]
        return _with(answers, index, {"name": name, "avatar": described["who"]})

    return Question(
        topic=f"sharper{index}",
        label=f"more about “{segment.name}”",
        text=sharpen(segment.name),
        why=NEEDS["customerSegments"].why,
        is_open=is_vague,
        is_revisable=is_vague,
        fields=(FormField(name="who", label="Your best client", is_multiline=True),),
        from_text=from_text,
        takes_any_words=True,
        longest=2000,
        from_form=lambda values: from_text(values["who"]) if values.get("who") else {},
        skip_label="Keep it broad",
    )


def _needs(answers: Answers, index: int, segment: CustomerSegment) -> Question:
    known = segment.model_dump()

    def from_text(text: str) -> Patch:
        found: dict[str, list[str]] = {}
        field = "painPoints"
        for entry in lines_of(re.sub(r"(?<=\w)\. +(?=[A-Z])", "\n", text)):
            for name, (_, cue) in _NEEDS.items():
                if heading := re.match(f"(?:{cue}){_END_OF_HEADING}", entry, re.IGNORECASE):
                    field, entry = name, entry[heading.end() :]
            found.setdefault(field, []).extend(lines_of(entry.rstrip(".")))
        return _with(answers, index, dict(found))

    def from_form(values: Values) -> Patch:
        sent: Patch = {name: lines_of(values[name]) for name in _NEEDS if name in values}
        return _with(answers, index, sent)

    return Question(
        topic=f"needs{index}",
        label=f"what “{segment.name}” need",
        text=f"What trouble do “{segment.name}” come to you with? You can add what makes them "
        "book after “Triggers:”, and what makes them hesitate after “Objections:”.",
        why="Your marketing plan is built from these words.",
        is_open=not any(known[name] for name in _NEEDS),
        fields=tuple(
            FormField(
                name=name,
                label=label,
                hint="One a line",
                is_multiline=True,
                value=shown(known[name]),
            )
            for name, (label, _) in _NEEDS.items()
        ),
        from_text=from_text,
        takes_any_words=True,
        longest=2000,
        from_form=from_form,
        cues=r"pain points?|triggers|objections" if index == 0 else "",
    )


def _described(text: str) -> dict[str, str]:
    """A name and an avatar from "Job seekers: managers in their 30s", or from the avatar alone."""
    name, colon, rest = text.partition(":")
    if colon and rest.strip() and len(name.split()) <= _LONGEST_NAME:
        return {"name": capitalised(name.strip()), "who": capitalised(rest.strip())}
    avatar = capitalised(_LEAD_IN.sub("", text))
    return {"name": _name_from(avatar), "who": avatar}


def _name_from(avatar: str) -> str:
    # A name can be shown on the storefront and an avatar never is, so only its subject is taken.
    subject = _END_OF_NAME.split(avatar)[0].split()[:_LONGEST_NAME]
    return capitalised(re.sub(r"(?: (?:and|or|of|for|the|an?|to))+$", "", " ".join(subject)))


def _with(answers: Answers, index: int, changes: Patch) -> Patch:
    segments = [segment.model_dump() for segment in answers.customer_segments]
    if index == len(segments):
        segments.append({})
    segments[index] |= changes
    return {"customerSegments": segments}
