"""Putting ideas by, taking them up again, and the person's answer to their risks."""

from typing import Literal

from shared.business.workspace import Workspace
from shared.ideation.assessment import IdeaView, RiskView, assess
from shared.ideation.findings import Stance
from shared.ideation.grounds import Grounds, World
from shared.ideation.idea import Idea, InHand, beginning, recorded, taking_in_hand
from shared.store.records import Change, Page
from shared.store.tenant import again_if_stale


def list_ideas(workspace: Workspace, cursor: str | None) -> Page[IdeaView]:
    """Newest first, without those of which nothing was said."""
    page, world = (
        workspace.store.page(Idea, cursor=cursor, newest_first=True),
        World.load(workspace),
    )
    stated = (
        idea for idea in page.items if idea.candidate != Idea.model_fields["candidate"].default
    )
    return Page(items=tuple(assess(Grounds(idea, world)) for idea in stated), next=page.next)


def moving_on(
    workspace: Workspace, idea: Idea, kept_as: Literal["saved", "discarded"], keeps_person: bool
) -> tuple[Idea, list[Change]]:
    """A new idea in hand, and what to commit. One that was saved or captured stays so."""
    new, changes = beginning(workspace, idea if keeps_person else None)
    if keeps_person and idea.candidate.trade:
        changes[0] = new = new.model_copy(update={"pivoted_from": idea.title})
    put_by = idea.model_copy(update={"kept_as": idea.kept_as or kept_as})
    return new, [*changes, *recorded(workspace, idea, put_by)]


@again_if_stale
def set_status(
    workspace: Workspace, idea_id: str, kept_as: Literal["saved", "discarded"] | None
) -> Idea:
    """With none, it is taken in hand again."""
    store = workspace.store
    idea, pointer = store.get(Idea, idea_id), store.get(InHand)
    after = idea.model_copy(update={"kept_as": kept_as})
    changes = recorded(workspace, idea, after)
    if kept_as is None:
        changes.append(taking_in_hand(store, idea))
    elif kept_as == "discarded" and pointer.idea_id == idea.id:
        changes += beginning(workspace, idea)[1]
    if changes:
        store.commit(*changes)
    return store.get(Idea, idea_id)


def with_stance(idea: Idea, view: IdeaView, status: Literal["addressing", "accepted"]) -> Idea:
    def stance(risk: RiskView) -> Stance:
        held = idea.stances.get(risk.kind)
        return Stance(
            status=status,
            severity=held.severity if held and risk.status != "open" else risk.severity,
        )

    taken = {risk.kind: stance(risk) for risk in view.unsettled}
    return idea.model_copy(update={"stances": idea.stances | taken})
