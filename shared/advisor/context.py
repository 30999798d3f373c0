"""All that the advisor knows at the start of a turn, in four reads however much is stored."""

from collections.abc import Sequence
from datetime import timedelta
from decimal import Decimal
from fractions import Fraction

from shared.advisor.changes import PendingChange
from shared.advisor.config import Coaching
from shared.advisor.memories import Memory, by_importance
from shared.advisor.plans import ActionPlan, open_items
from shared.advisor.running_history import RunningHistory
from shared.business.audit import AuditRecord
from shared.business.profile import Profile
from shared.business.workspace import Workspace
from shared.catalog.as_answers import PUBLISHED, with_live
from shared.catalog.branding import DEFAULT_COLOUR
from shared.catalog.editions import load_catalog
from shared.catalog.history import in_a_line
from shared.catalog.live_catalog import LiveCatalog
from shared.catalog.no_year import why_no_year
from shared.catalog.playbook import PlaybookPage
from shared.catalog.playbook_upkeep import as_shown
from shared.catalog.pointer import CatalogPointer, no_catalog
from shared.catalog.wording import described
from shared.chat.conversation import Knowledge
from shared.core.money import to_minor_unit
from shared.core.text import shortened
from shared.pricing.line import Shape
from shared.pricing.outlook import outlook_at
from shared.pricing.what_if import in_brief
from shared.research.claims import Claim, Match, bearing_on
from shared.research.subject import subject_of

# Tools read the rest of each.
_MOST_ACTIVITY, _MOST_MEMORIES, _MOST_ITEMS = 30, 40, 30
_LONGEST_ADVICE, _LONGEST_CHANGE = 160, 400
_MEMORY = {"title", "body", "tags", "importance"}
_PACKAGE = {
    "name",
    "segment_id",
    "tier",
    "price",
    "per",
    "units_per_sale",
    "hours",
    "direct_cost",
    "share",
    *Shape.model_fields,
}


def load_knowledge(workspace: Workspace) -> Knowledge:
    store = workspace.store
    near = store.together(
        CatalogPointer, Claim, Match, PendingChange, RunningHistory, Memory, ActionPlan, Coaching
    )
    pointer = near.find(CatalogPointer)
    if pointer is None:
        raise no_catalog(store)
    live = LiveCatalog(pointer, load_catalog(store, pointer.edition), DEFAULT_COLOUR)
    written = store.together(PlaybookPage, Profile, start=(pointer.proposal_id,))
    records = store.page(AuditRecord, cursor=None, newest_first=True, size=_MOST_ACTIVITY).items

    answers = (written.find(Profile) or Profile()).answers
    days = (near.find(Coaching) or Coaching()).context_days
    since = workspace.now() - timedelta(days=days)
    memories = by_importance(near.all(Memory))[:_MOST_MEMORIES]
    facts = {
        "interview": answers.model_dump(mode="json", exclude_defaults=True, exclude=PUBLISHED),
        **_catalog_facts(live),
        **_playbook_facts(written.all(PlaybookPage), live),
        "running history": (near.find(RunningHistory) or RunningHistory()).points,
        **{f"memory {memory.id}": memory.model_dump(include=_MEMORY) for memory in memories},
        "open action items": [
            {"planId": plan.id, "itemId": item.id, "text": item.text, "due": item.due}
            for plan, item in open_items(near.all(ActionPlan))[:_MOST_ITEMS]
        ],
        "changes waiting for the owner": [_in_short(one, live) for one in near.all(PendingChange)],
        f"latest activity, within {days} days": [
            f"{record.at.date()} {record.actor}: {in_a_line(record, live.currency, live.catalog)}"
            for record in records
            if record.at >= since and not record.action.startswith("memory.")
        ],
    }
    subject = subject_of(with_live(answers, pointer, live.catalog))
    return Knowledge(facts, subject, bearing_on(near.all(Claim), subject, near.all(Match)))


def _in_short(change: PendingChange, live: LiveCatalog) -> str:
    lines = (described(one, live.currency, {}).in_a_line() for one in change.alterations)
    return shortened(". ".join(lines), _LONGEST_CHANGE)


def _catalog_facts(live: LiveCatalog) -> dict[str, object]:
    """One fact for each record, so that an edit is told as that one record."""
    year = live.year()

    def rounded(amount: Fraction | None) -> Decimal | None:
        return None if amount is None else to_minor_unit(amount, live.currency)

    planned = in_brief(year).model_dump(mode="json") if year else why_no_year(live.catalog)
    facts: dict[str, object] = {
        "storefront": live.details.model_dump(mode="json"),
        "what to coach on first": live.pointer.advisor.focus,
        "the plan's terms": live.terms.model_dump(mode="json"),
        "the planned year": planned,
    }
    if year:  # a whole plan, with its warnings, would take most of this function's time
        facts["how it looks"] = {
            "requiredHourlyRate": str(rounded(year.hourly_rate)),
            "isBeforeTax": not live.terms.is_tax_known,
            "outlook": outlook_at(year, [package.price for package in live.catalog.packages]),
        }
    for segment in live.catalog.segments:
        facts[f"segment {segment.id}"] = segment.model_dump(mode="json", exclude={"id"})
    for number, package in enumerate(live.catalog.packages):
        fields = package.model_dump(mode="json", include=_PACKAGE).items()
        fact = {name: value for name, value in fields if value not in (None, False, [])}
        if year:
            line = year.lines[number]
            fact["earnsAnHour"] = rounded(year.earned_an_hour(line, package.price))
            fact["priceAtTheGoalsHourlyRate"] = rounded(year.floor_of(line))
        facts[f"package {package.id}"] = fact
    return facts


def _playbook_facts(pages: Sequence[PlaybookPage], live: LiveCatalog) -> dict[str, object]:
    segment_ids = {segment.id for segment in live.catalog.segments}
    shown = (as_shown(p, live.catalog) for p in pages if p.proposal_id == live.pointer.proposal_id)
    return {
        f"playbook for {page.segment_id}": {
            "platforms": [platform.name for platform in page.platforms],
            "funnel": [shortened(step.action, _LONGEST_ADVICE) for step in page.funnel],
            "calendar": [
                shortened(f"week {post.week}, {post.platform}: {post.idea}", _LONGEST_ADVICE)
                for post in page.calendar
            ],
        }
        for page in shown
        if page.segment_id in segment_ids
    }
