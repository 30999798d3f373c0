"""Claude as the designer. It writes words and estimates hours; code does the rest."""

import json
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, cast

from shared.builder.claude_packages import packages_from_designs
from shared.builder.designer import Focus, PackageDesign, Pages, SegmentChoice
from shared.builder.designs import (
    FocusDesign,
    PlaybookDesign,
    SegmentDesign,
    SegmentsDesign,
    TiersDesign,
)
from shared.builder.market_evidence import kept_claims
from shared.builder.screening import Screen
from shared.builder.withheld import withheld_posts
from shared.business.allowance import charge, check_caps
from shared.business.answers import CustomerSegment
from shared.business.assumptions import Assumption
from shared.business.segment import MOST_SEGMENTS
from shared.business.workspace import Workspace
from shared.catalog.branding import load_branding
from shared.catalog.brief import Brief
from shared.catalog.catalog import Catalog, Package, Segment
from shared.catalog.owners_words import of_services, of_the_business
from shared.catalog.playbook import SegmentPlaybook
from shared.catalog.statements import OwnersWords
from shared.core.config import Limits
from shared.core.model import Model
from shared.core.text import listed
from shared.llm.calls import Call, Claude, from_user, prompt
from shared.llm.models import Job
from shared.llm.structured import ask_for
from shared.research.answering.source_check import KnownSources
from shared.research.claims import fresh
from shared.research.market.benchmarks import benchmarks_of
from shared.research.market.placement import Stance
from shared.research.subject import subject_of
from shared.research.topics import Purpose

D = TypeVar("D", SegmentsDesign, TiersDesign, PlaybookDesign, FocusDesign)
T = TypeVar("T")

# What a designer needs. The goal, tax and revenue are for pricing alone.
_TOLD = {
    "business_name",
    "business_type",
    "location",
    "years_in_business",
    "team_size",
    "current_services",
    "desired_services",
    "signature_offering",
    "differentiator",
    "customer_segments",
    "terms",
}
_OF_A_PACKAGE = {"tier", "name", "category", "is_add_on", "features", "headline"}
_MARKET_TOLD: dict[Job, tuple[Purpose, ...]] = {
    "segments": ("competitors", "pricing", "demand", "trends"),
    "packages": ("competitors", "pricing", "trends"),
    "playbook": ("marketing", "trends", "timing"),
}
_OF_A_CLAIM = {"id", "topic", "quote", "title"}
_CLAIMS_A_TOPIC = 12
_WRITTEN: dict[Job, str] = {
    "segments": "your customer groups",
    "packages": "your packages",
    "playbook": "your marketing",
    "advisor": "what to work on first",
}
_MENDED = "Some of what Claude wrote about {} was missing or unusable. The rest is used."


class ClaudeDesigner:
    def __init__(self, workspace: Workspace, claude: Claude, limits: Limits) -> None:
        self._workspace = workspace
        self._claude = claude
        self._limits = limits

    def segments(self, brief: Brief) -> SegmentChoice:
        answer, left_out = self._ask("segments", SegmentsDesign, brief)
        designs = answer.segments
        unused = {segment.name.casefold(): segment for segment in brief.answers.customer_segments}
        named = {name.casefold() for one in brief.answers.services for name in one.segments}
        segments, notes = [], []
        for design in designs:
            source = unused.pop((design.based_on or design.name).casefold(), None)
            id_, cap = (source.id, source.max_sales_per_year) if source else (None, None)
            fields = {name: value for name, value in design if name in CustomerSegment.model_fields}
            if source and source.name.casefold() in named:
                fields["name"] = source.name  # services say by this name whom they are for
            segments.append(CustomerSegment(**fields, id=id_, max_sales_per_year=cap))
            if source is None:
                notes.append(f"“{design.name}” is a suggestion. Check that you want these clients.")
        if unused:
            names = listed([f"“{segment.name}”" for segment in unused.values()])
            notes.append(f"Left out: {names}. To have them back, reject this and say so.")
        sources = self._sources(brief)
        return SegmentChoice(
            segments,
            [*(Assumption(field="segments", detail=note) for note in notes), *left_out],
            [_stance(design, sources) for design in designs],
        )

    def packages(self, brief: Brief, segments: Sequence[Segment]) -> PackageDesign:
        def design(segment: Segment) -> tuple[TiersDesign, list[Assumption]]:
            return self._ask("packages", TiersDesign, brief, segment=_described(segment))

        answers = _side_by_side(design, segments)
        laid = packages_from_designs(
            brief, segments, [one for one, _ in answers], self._said(brief)
        )
        left_out = (note for _, notes in answers for note in notes)
        return laid._replace(assumptions=[*laid.assumptions, *left_out])

    def playbook(self, brief: Brief, catalog: Catalog, segments: Sequence[Segment]) -> Pages:
        words = OwnersWords([*self._said(brief), *of_services(catalog.packages)])

        def design(segment: Segment) -> Pages:
            about = {
                "segment": _described(segment),
                "packages": _listed(catalog.packages_for(segment.id)),
            }
            answer, left_out = self._ask("playbook", PlaybookDesign, brief, **about)
            written = SegmentPlaybook(segment_id=segment.id, **dict(answer))
            page, withheld = withheld_posts(written, words)
            return Pages([page], left_out, withheld)

        each = _side_by_side(design, segments)
        return Pages(
            [page for one in each for page in one.pages],
            [note for one in each for note in one.assumptions],
            [post for one in each for post in one.withheld],
        )

    def focus(self, brief: Brief, catalog: Catalog) -> Focus:
        sold = _listed(catalog.packages)
        answer, left_out = self._ask("advisor", FocusDesign, brief, packages=sold)
        return Focus(answer.focus, left_out)

    def _ask(
        self, job: Job, kind: type[D], brief: Brief, **about: object
    ) -> tuple[D, list[Assumption]]:
        """The design, and a note of each line that was left out of it."""
        check_caps(self._workspace, self._limits)
        sources = self._sources(brief)
        told: dict[str, object] = {
            "owner": brief.answers.model_dump(mode="json", include=_TOLD, exclude_defaults=True)
        }
        if topics := _MARKET_TOLD.get(job):
            told["market"] = [
                claim.model_dump(mode="json", include=_OF_A_CLAIM)
                for topic in topics
                for claim in [c for c in sources.claims if c.topic == topic][:_CLAIMS_A_TOPIC]
            ]
        if brief.feedback:
            told["rejected"] = {"feedback": brief.feedback, "packages": brief.rejected_packages}
        call = Call(
            job,
            f"{prompt('shared.builder', 'designer')}\n{prompt('shared.builder', job)}",
            [from_user(json.dumps(told | about, ensure_ascii=False))],
            lambda usage: charge(self._workspace, usage.cost),
        )
        also = [*self._said(brief), *of_services(brief.live.packages)]

        def blemishes(design: D) -> list[str]:
            trial = Screen(brief.answers, also)
            design.screened(trial)
            return trial.faults

        notes: list[Assumption] = []

        def mended(parts: D) -> D | None:
            notes[:] = [Assumption(field="wording", detail=_MENDED.format(_WRITTEN[job]))]
            return parts.mended(brief.answers)

        written = ask_for(
            self._claude,
            call,
            kind,
            lambda design: design.faults(brief.answers),
            blemishes,
            mended,
        )
        screen: Screen = Screen(brief.answers, also)
        design = written.screened(screen)
        return _with_each_text(design, sources.without_unknown_links), [*notes, *screen.notes]

    def _said(self, brief: Brief) -> list[str]:
        page = load_branding(self._workspace.store).page
        return [*of_the_business(brief.answers, page), brief.feedback or ""]

    def _sources(self, brief: Brief) -> KnownSources:
        subject = subject_of(brief.answers)
        claims = fresh(kept_claims(self._workspace.store, brief.build_id), self._workspace.now())
        given = [brief.answers.model_dump_json(include={*_TOLD, "contact_link"})]
        return KnownSources(claims, benchmarks_of(claims, subject), given, subject.currency)


def _stance(design: SegmentDesign, sources: KnownSources) -> Stance:
    named = (claim for claim in sources.claims if claim.id in design.claim_ids)
    checked = sources.check(design.position)
    return Stance(
        text=design.position,
        claim_ids=tuple(dict.fromkeys(claim.id for claim in (*named, *checked.cited))),
        unsourced=tuple(checked.unsourced),
    )


def _with_each_text(value: T, change: Callable[[str], str]) -> T:
    changed: object = value
    if isinstance(value, str):
        changed = change(value)
    elif isinstance(value, tuple):
        changed = tuple(_with_each_text(item, change) for item in value)
    elif isinstance(value, Model):
        changed = value.but(**{n: _with_each_text(v, change) for n, v in value})
    return cast(T, changed)


def _side_by_side(design: Callable[[Segment], T], segments: Sequence[Segment]) -> list[T]:
    with ThreadPoolExecutor(MOST_SEGMENTS) as pool:
        return list(pool.map(design, segments))


def _described(segment: Segment) -> object:
    return segment.model_dump(mode="json", exclude={"id", "specificity", "max_sales_per_year"})


def _listed(packages: Sequence[Package]) -> object:
    return [
        p.model_dump(mode="json", include=_OF_A_PACKAGE, exclude_defaults=True) for p in packages
    ]
