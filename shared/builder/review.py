"""The owner's yes or no. Approval is the only way that a proposal goes live."""

from contextlib import ExitStack

from pydantic import JsonValue

from shared.builder.handover import on_approval
from shared.builder.proposal import Proposal
from shared.builder.proposed_playbook import pages_for
from shared.builder.rebuilding import as_published
from shared.builder.saved_edits import load_saved, with_saved
from shared.builder.trial import Edits, Trial
from shared.business.check_ins import first_check_in
from shared.business.journey import Journey, load_journey
from shared.business.mailbox import mailbox_changes
from shared.business.workspace import Workspace
from shared.catalog.answering import Answered
from shared.catalog.brief import load_brief
from shared.catalog.catalog import Catalog
from shared.catalog.editions import load_catalog, new_edition
from shared.catalog.pointer import CatalogPointer
from shared.catalog.slugs import free_slug
from shared.core.errors import Stale
from shared.store.records import Change, Removal, SlugClaim
from shared.store.tenant import again_if_stale

_SUMMARY = {"id", "name", "tier", "price"}


@again_if_stale
def save_edits(workspace: Workspace, proposal_id: str, edits: Edits, typed: str) -> Trial:
    """They replace any that were saved before, and only if they can all be made."""
    undecided = _undecided(workspace, proposal_id)
    assert undecided  # this request decides nothing
    store, proposal = workspace.store, undecided[0]
    trial = Trial.load(store, proposal).edited(edits, proposal)
    if (saved := load_saved(store, proposal.id)).typed != typed:
        store.commit(saved.but(typed=typed))
    return trial


@again_if_stale
def approve(workspace: Workspace, proposal_id: str, edits: Edits | None) -> None:
    """With no edits given, it takes those that were saved."""
    undecided = _undecided(workspace, proposal_id)
    if undecided is None:
        return
    store, (proposal, journey) = workspace.store, undecided
    active = journey.after("approve").but(feedback=None, rejected_edition=None)
    answered, saved = Answered.load(store), load_saved(store, proposal.id)
    trial = Trial.load(store, proposal)
    _check_it_still_fits(trial, answered, journey)
    trial = trial.edited(edits, proposal) if edits else with_saved(trial, proposal, saved)[0]
    proposed, replaced = (
        load_catalog(store, proposal.edition),
        trial.live.pointer if trial.live else None,
    )
    if answered.pointer not in (None, replaced):
        raise Stale
    catalog = as_published(trial.catalog, trial.live.catalog if trial.live else Catalog())
    held = replaced.slug if replaced else journey.kept_slug
    slug = held or free_slug(workspace, trial.details)
    also: list[Change] = [*pages_for(store, proposal, trial), *([] if held else [SlugClaim(slug)])]
    also += [Removal(saved)] if saved.version else []
    with ExitStack() as editions:
        # The catalog gets its own copy: later edits must not rewrite what was approved.
        pointer = CatalogPointer(
            version=replaced.version if replaced else 0,
            slug=slug,
            edition=editions.enter_context(new_edition(workspace, catalog)),
            proposal_id=proposal.id,
            details=trial.details,
            terms=trial.terms,
            advisor=proposal.advisor,
        )
        approved = proposal.but(
            status="approved",
            decided_by=workspace.request_id,
            details=trial.details,
            terms=trial.terms,
            kept_posts=tuple(one.id for one in trial.kept_posts),
        )
        if trial.catalog != proposed:
            edition = editions.enter_context(new_edition(workspace, trial.catalog))
            approved = approved.but(approved_edition=edition)
        record = workspace.audit(
            "proposal.approved",
            _summary(proposal, proposed, replaced),
            _summary(approved, catalog, pointer),
        )
        also += on_approval(answered, load_brief(store, proposal.id), pointer, catalog)
        also += [*first_check_in(workspace), *mailbox_changes(workspace)]
        store.commit(approved, active, pointer, record, *also)


def _check_it_still_fits(trial: Trial, answered: Answered, journey: Journey) -> None:
    if (currency := answered.profile.answers.currency) not in (None, trial.terms.currency):
        why = f"is in {trial.terms.currency}, and your answers are now in {currency}"
    elif trial.clashes_at:
        why = f"would undo your later change to “{trial.clashes_at}”"
    else:
        return
    raise journey.refusal("proposal_stale", f"This proposal {why}. Update it first.")


@again_if_stale
def reject(workspace: Workspace, proposal_id: str, feedback: str) -> None:
    undecided = _undecided(workspace, proposal_id)
    if undecided is None:
        return
    proposal, journey = undecided
    resting = journey.after("reject").but(feedback=feedback, rejected_edition=proposal.edition)
    rejected = proposal.but(status="rejected", decided_by=workspace.request_id, feedback=feedback)
    record = workspace.audit(
        "proposal.rejected",
        {"proposalId": proposal.id, "status": proposal.status},
        {"proposalId": proposal.id, "status": "rejected", "feedback": feedback},
    )
    workspace.store.commit(rejected, resting, record)


def _undecided(workspace: Workspace, proposal_id: str) -> tuple[Proposal, Journey] | None:
    """The proposal to decide, or None where this very request has decided it."""
    # In this order, a decision made between the two reads shows in the proposal.
    journey = load_journey(workspace.store)
    proposal = workspace.store.get(Proposal, proposal_id)
    if proposal.decided_by == workspace.request_id:
        return None
    if proposal.status == "archived":
        raise journey.refusal("archived", "This proposal is archived. Bring it back first.")
    if proposal.status != "pending_review":
        raise journey.refusal("already_decided", f"This proposal is already {proposal.status}.")
    return proposal, journey


def _summary(proposal: Proposal, catalog: Catalog, pointer: CatalogPointer | None) -> JsonValue:
    """Whole catalogs can outgrow an item, so the record names their editions, which are kept."""
    return {
        "proposalId": proposal.id,
        "status": proposal.status,
        "edition": proposal.approved_edition or proposal.edition,
        "packages": [
            package.model_dump(mode="json", include=_SUMMARY) for package in catalog.packages
        ],
        "catalog": pointer.model_dump(mode="json", round_trip=True) if pointer else None,
    }
